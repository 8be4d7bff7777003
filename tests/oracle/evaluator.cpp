#include "tests/oracle/evaluator.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace agley::oracle {
namespace {

using pddl::Kind;

constexpr int kUp = 1;
constexpr int kDown = -1;
constexpr int kEitherWay = 0;

std::int32_t within_bounds(const Terms& terms, TermId fluent, std::int64_t value) {
  const pddl::Function& function = terms.description().functions[terms[fluent].index];
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, function.minimum, function.maximum));
}

// Results stay far enough inside 64 bits that the next sum cannot overflow.
std::int64_t calculate(Kind operation, std::int64_t left, std::int64_t right) {
  constexpr std::int64_t kHuge = std::int64_t{1} << 61;
  if (operation == Kind::Add) return std::clamp(left + right, -kHuge, kHuge);
  if (operation == Kind::Subtract) return std::clamp(left - right, -kHuge, kHuge);
  if (right == 0) return 0;
  if (operation == Kind::Divide) return left / right;
  if (std::abs(left) <= kHuge / std::abs(right)) return left * right;
  return (left < 0) == (right < 0) ? kHuge : -kHuge;
}

}  // namespace

void set_integer(const Terms& terms, State& state, TermId fluent, std::int64_t value) {
  state.integers[fluent] = within_bounds(terms, fluent, value);
  if (state.integers[fluent] == within_bounds(terms, fluent, 0)) state.integers.erase(fluent);
}

std::int64_t Evaluator::value(TermId expression) const {
  const Term& term = terms_[expression];
  if (term.kind == Kind::Number) return term.number;
  if (term.kind == Kind::Fluent) {
    const auto set = state_.integers.find(expression);
    return set == state_.integers.end() ? within_bounds(terms_, expression, 0) : set->second;
  }
  if (term.kind == Kind::Weighted) return holds(term.parts[0]) ? value(term.parts[1]) : 0;
  if (term.kind == Kind::Sum) {
    std::int64_t sum = 0;
    for (const TermId member : term.members()) sum = calculate(Kind::Add, sum, value(member));
    return sum;
  }
  std::int64_t result = value(term.parts[0]);
  if (term.kind == Kind::Subtract && term.parts.size() == 1) return -result;
  for (std::size_t i = 1; i < term.parts.size(); ++i) result = calculate(term.kind, result, value(term.parts[i]));
  return result;
}

bool Evaluator::holds(TermId condition) const {
  const Term& term = terms_[condition];
  const auto is_true = [this](TermId member) { return holds(member); };
  switch (term.kind) {
    case Kind::Atom:
      return state_.facts.contains(condition);
    case Kind::Not:
      return !holds(term.parts[0]);
    case Kind::And:
    case Kind::Forall:
      return std::ranges::all_of(term.members(), is_true);
    case Kind::Or:
    case Kind::Exists:
      return std::ranges::any_of(term.members(), is_true);
    case Kind::Imply:
      return !holds(term.parts[0]) || holds(term.parts[1]);
    case Kind::Same:
      return term.parts[0] == term.parts[1];
    case Kind::Equal:
      return value(term.parts[0]) == value(term.parts[1]);
    case Kind::Less:
      return value(term.parts[0]) < value(term.parts[1]);
    case Kind::LessOrEqual:
      return value(term.parts[0]) <= value(term.parts[1]);
    case Kind::Greater:
      return value(term.parts[0]) > value(term.parts[1]);
    case Kind::GreaterOrEqual:
      return value(term.parts[0]) >= value(term.parts[1]);
    default:
      throw std::logic_error(term.text + " is not a condition");
  }
}

void Evaluator::add_support(TermId condition, Literals& support) const {
  const Term& term = terms_[condition];
  const bool truth = holds(condition);
  switch (term.kind) {
    case Kind::Atom:
      support.insert({condition, truth});
      break;
    case Kind::Same:
      break;
    case Kind::Not:
      add_support(term.parts[0], support);
      break;
    case Kind::Imply:
      if (holds(term.parts[0]) != truth) add_support(term.parts[0], support);
      if (holds(term.parts[1]) == truth) add_support(term.parts[1], support);
      break;
    case Kind::And:
    case Kind::Forall:
    case Kind::Or:
    case Kind::Exists:
      for (const TermId member : term.members()) {
        if (holds(member) == truth) add_support(member, support);
      }
      break;
    default:
      add_comparison(term, truth, support);
  }
}

void Evaluator::add_comparison(const Term& comparison, bool truth, Literals& support) const {
  const bool left_is_larger = (comparison.kind == Kind::Greater || comparison.kind == Kind::GreaterOrEqual) == truth;
  int direction = left_is_larger ? kUp : kDown;
  if (comparison.kind == Kind::Equal) direction = kEitherWay;
  add_movements(comparison.parts[0], direction, support);
  add_movements(comparison.parts[1], -direction, support);
}

void Evaluator::add_weight(const Term& weight, int direction, Literals& support) const {
  const bool counts = holds(weight.parts[0]);
  const std::int64_t lost_if_it_flipped = counts ? value(weight.parts[1]) : -value(weight.parts[1]);
  if ((lost_if_it_flipped > 0 && direction != kDown) || (lost_if_it_flipped < 0 && direction != kUp)) {
    add_deciders(weight.parts[0], support);
  }
  if (counts) add_movements(weight.parts[1], direction, support);
}

// The facts and comparisons of which each alone, if it were otherwise at its place, would change the condition's truth.
void Evaluator::add_deciders(TermId condition, Literals& support) const {
  const Term& term = terms_[condition];
  const bool any = term.kind == Kind::Or || term.kind == Kind::Exists;
  if (term.kind == Kind::Not) {
    add_deciders(term.parts[0], support);
  } else if (term.kind == Kind::Imply) {
    if (!holds(term.parts[1])) add_deciders(term.parts[0], support);
    if (holds(term.parts[0])) add_deciders(term.parts[1], support);
  } else if (any || term.kind == Kind::And || term.kind == Kind::Forall) {
    const auto settles = [&](TermId member) { return holds(member) == any; };
    const auto settling = std::ranges::count_if(term.members(), settles);
    for (const TermId member : term.members()) {
      if (settling == (settles(member) ? 1 : 0)) add_deciders(member, support);
    }
  } else {
    add_support(condition, support);
  }
}

// Which way one part of a product or quotient must move for the whole to move in `direction`.
int Evaluator::direction_through(const Term& product, std::size_t part, int direction) const {
  if (product.kind == Kind::Divide && part > 0) return kEitherWay;
  for (std::size_t other = 0; other < product.parts.size(); ++other) {
    if (other == part) continue;
    if (terms_[product.parts[other]].varies || value(product.parts[other]) == 0) return kEitherWay;
    if (value(product.parts[other]) < 0) direction = -direction;
  }
  return direction;
}

void Evaluator::add_movements(TermId expression, int direction, Literals& support) const {
  const Term& term = terms_[expression];
  if (!term.varies) return;
  if (term.kind == Kind::Fluent) {
    if (direction != kDown) support.insert({expression, true});
    if (direction != kUp) support.insert({expression, false});
    return;
  }
  if (term.kind == Kind::Weighted) {
    add_weight(term, direction, support);
    return;
  }
  for (std::size_t part = 0; part < term.members().size(); ++part) {
    int needed = direction;
    if (term.kind == Kind::Subtract && (part > 0 || term.parts.size() == 1)) needed = -direction;
    if (term.kind == Kind::Multiply || term.kind == Kind::Divide) needed = direction_through(term, part, direction);
    add_movements(term.members()[part], needed, support);
  }
}

struct Evaluator::Changes {
  struct Update {
    std::optional<std::int64_t> assigned;
    std::int64_t added = 0;
  };

  Literals needs;
  Literals asserted;
  std::map<TermId, Update> updates;
};

// Returns whether any part of the effect fired.
bool Evaluator::gather(TermId effect, bool truth, Changes& changes) const {
  const Term& term = terms_[effect];
  bool fired = false;
  switch (term.kind) {
    case Kind::Atom:
      changes.asserted.insert({effect, truth});
      return true;
    case Kind::Not:
      return gather(term.parts[0], !truth, changes);
    case Kind::And:
    case Kind::Forall:
      for (const TermId member : term.members()) fired = gather(member, truth, changes) || fired;
      return fired;
    case Kind::When:
      fired = holds(term.parts[0]) && gather(term.parts[1], truth, changes);
      if (fired) add_support(term.parts[0], changes.needs);
      return fired;
    default:
      Changes::Update& update = changes.updates[term.parts[0]];
      const std::int64_t amount = value(term.parts[1]);
      if (term.kind == Kind::Assign) {
        update.assigned = amount;
      } else {
        update.added = calculate(term.kind == Kind::Increase ? Kind::Add : Kind::Subtract, update.added, amount);
      }
      add_movements(term.parts[1], kEitherWay, changes.needs);
      return true;
  }
}

std::pair<Event, State> Evaluator::fire(TermId condition, TermId effect) const {
  Changes changes;
  add_support(condition, changes.needs);
  gather(effect, true, changes);

  Event event{.needs = std::move(changes.needs)};
  State next = state_;
  for (const Literal literal : changes.asserted) {
    if (literal.truth) {
      next.facts.insert(literal.fact);
    } else if (changes.asserted.contains(!literal)) {
      continue;
    } else {
      next.facts.erase(literal.fact);
    }
    event.gives.insert(literal);
    event.cuts.insert(!literal);
  }
  for (const auto& [fluent, update] : changes.updates) {
    const std::int64_t before = value(fluent);
    const std::int64_t after = within_bounds(terms_, fluent, update.assigned.value_or(before) + update.added);
    set_integer(terms_, next, fluent, after);
    if (after != before) event.gives.insert({fluent, after > before});
    if (update.assigned) event.cuts.insert({{fluent, true}, {fluent, false}});
  }
  return {std::move(event), std::move(next)};
}

}  // namespace agley::oracle
