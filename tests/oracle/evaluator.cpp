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

double to_six_places(double value) { return std::round(value * 1e6) / 1e6 + 0.0; }

double within_bounds(const Terms& terms, TermId fluent, double value) {
  const pddl::Function& function = terms.description().functions[terms[terms.subject_of(fluent)].index];
  return to_six_places(std::clamp(value, function.minimum, function.maximum));
}

double unset_value(const Terms& terms, TermId fluent) {
  return terms.has_default(terms[fluent].index) ? within_bounds(terms, fluent, 0) : std::nan("");
}

double calculate(Kind operation, double left, double right) {
  if (operation == Kind::Add) return left + right;
  if (operation == Kind::Subtract) return left - right;
  if (operation == Kind::Multiply) return left * right;
  if (to_six_places(right) == 0) return std::nan("");
  return operation == Kind::Divide ? left / right : std::trunc(left / right);
}

}  // namespace

void set_value(const Terms& terms, State& state, TermId fluent, double value) {
  state.values[fluent] = within_bounds(terms, fluent, value);
  if (state.values[fluent] == unset_value(terms, fluent)) state.values.erase(fluent);
}

Evaluator Evaluator::with_undefined_as(bool truth) const {
  Evaluator other = *this;
  other.undefined_holds_ = truth;
  return other;
}

Evaluator Evaluator::inside(const Term& belief) const {
  return Evaluator(terms_, *state_.believed_by(belief.parts[0])).with_undefined_as(undefined_holds_);
}

std::optional<TermId> Evaluator::place_of(TermId term) const {
  const Term& belief = terms_[term];
  if (belief.kind != Kind::Believes) return term;
  const pddl::ObjectId believer = belief.parts[0];
  if (state_.owner == believer) return place_of(belief.parts[1]);
  const auto place = state_.minds.contains(believer) ? inside(belief).place_of(belief.parts[1]) : std::nullopt;
  return place ? std::optional(terms_.belief(believer, *place)) : std::nullopt;
}

double Evaluator::content_of(TermId place) const {
  if (terms_[terms_.subject_of(place)].kind == Kind::Fluent) return value(place);
  return holds(place) ? 1 : 0;
}

TermId Evaluator::resolved(TermId term) const {
  const Term& belief = terms_[term];
  if (belief.kind != Kind::Believes) return term;
  const TermId believed = inside(belief).resolved(belief.parts[1]);
  return state_.minds.contains(belief.parts[0]) ? terms_.belief(belief.parts[0], believed) : believed;
}

Literals Evaluator::resolved(const Literals& written) const {
  Literals literals;
  for (const Literal literal : written) literals.insert({resolved(literal.fact), literal.truth});
  return literals;
}

// To believe that one believes a thing is to believe it.
void Evaluator::add_believed(const Term& belief, const Literals& believed, Literals& support) const {
  for (const Literal literal : believed) {
    const Term& inner = terms_[literal.fact];
    const bool repeats = inner.kind == Kind::Believes && inner.parts[0] == belief.parts[0];
    support.insert({repeats ? literal.fact : terms_.belief(belief.parts[0], literal.fact), literal.truth});
  }
}

double Evaluator::value(TermId expression) const {
  const Term& term = terms_[expression];
  if (term.kind == Kind::Number) return term.number;
  if (term.kind == Kind::Believes) return inside(term).value(term.parts[1]);
  if (term.kind == Kind::Fluent) {
    const auto set = state_.values.find(expression);
    return set == state_.values.end() ? unset_value(terms_, expression) : set->second;
  }
  if (term.kind == Kind::Weighted) return with_undefined_as(false).holds(term.parts[0]) ? value(term.parts[1]) : 0;
  if (term.kind == Kind::Sum) {
    double sum = 0;
    for (const TermId member : term.members()) sum += value(member);
    return sum;
  }
  double result = value(term.parts[0]);
  if (term.kind == Kind::Subtract && term.parts.size() == 1) return -result;
  for (std::size_t i = 1; i < term.parts.size(); ++i) result = calculate(term.kind, result, value(term.parts[i]));
  return result;
}

bool Evaluator::is_defined(TermId effect) const {
  const Term& term = terms_[effect];
  switch (term.kind) {
    case Kind::And:
    case Kind::Forall:
      return std::ranges::all_of(term.members(), [this](TermId member) { return is_defined(member); });
    case Kind::When:
      return holds(term.parts[0]) ? is_defined(term.parts[1]) : !opposite().holds(term.parts[0]);
    case Kind::Believes:
      return inside(term).is_defined(term.parts[1]);
    case Kind::Increase:
    case Kind::Decrease:
    case Kind::Assign:
      return !std::isnan(value(term.parts[1]));
    default:
      return true;
  }
}

bool Evaluator::compare(const Term& comparison) const {
  const double excess = to_six_places(value(comparison.parts[0]) - value(comparison.parts[1]));
  if (std::isnan(excess)) return undefined_holds_;
  switch (comparison.kind) {
    case Kind::Equal:
      return excess == 0;
    case Kind::Less:
      return excess < 0;
    case Kind::LessOrEqual:
      return excess <= 0;
    case Kind::Greater:
      return excess > 0;
    default:
      return excess >= 0;
  }
}

bool Evaluator::holds(TermId condition) const {
  const Term& term = terms_[condition];
  const auto is_true = [this](TermId member) { return holds(member); };
  switch (term.kind) {
    case Kind::Atom:
      return state_.facts.contains(condition);
    case Kind::Believes:
      return inside(term).holds(term.parts[1]);
    case Kind::Not:
      return !opposite().holds(term.parts[0]);
    case Kind::And:
    case Kind::Forall:
      return std::ranges::all_of(term.members(), is_true);
    case Kind::Or:
    case Kind::Exists:
      return std::ranges::any_of(term.members(), is_true);
    case Kind::Imply:
      return !opposite().holds(term.parts[0]) || holds(term.parts[1]);
    case Kind::Same:
      return term.parts[0] == term.parts[1];
    case Kind::Defined:
      return !std::isnan(value(term.parts[0]));
    case Kind::Equal:
    case Kind::Less:
    case Kind::LessOrEqual:
    case Kind::Greater:
    case Kind::GreaterOrEqual:
      return compare(term);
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
    case Kind::Believes: {
      Literals believed;
      inside(term).add_support(term.parts[1], believed);
      add_believed(term, believed, support);
      break;
    }
    case Kind::Same:
    case Kind::Defined:
      break;
    case Kind::Not:
      opposite().add_support(term.parts[0], support);
      break;
    case Kind::Imply:
      if (opposite().holds(term.parts[0]) != truth) opposite().add_support(term.parts[0], support);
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
  const bool counts = with_undefined_as(false).holds(weight.parts[0]);
  const double lost_if_it_flipped = counts ? value(weight.parts[1]) : -value(weight.parts[1]);
  if ((lost_if_it_flipped > 0 && direction != kDown) || (lost_if_it_flipped < 0 && direction != kUp)) {
    with_undefined_as(false).add_deciders(weight.parts[0], support);
  }
  if (counts) add_movements(weight.parts[1], direction, support);
}

// The facts and comparisons of which each alone, if it were otherwise at its place, would change the condition's truth.
void Evaluator::add_deciders(TermId condition, Literals& support) const {
  const Term& term = terms_[condition];
  const bool any = term.kind == Kind::Or || term.kind == Kind::Exists;
  if (term.kind == Kind::Not) {
    opposite().add_deciders(term.parts[0], support);
  } else if (term.kind == Kind::Believes) {
    Literals believed;
    inside(term).add_deciders(term.parts[1], believed);
    add_believed(term, believed, support);
  } else if (term.kind == Kind::Imply) {
    if (!holds(term.parts[1])) opposite().add_deciders(term.parts[0], support);
    if (opposite().holds(term.parts[0])) add_deciders(term.parts[1], support);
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
  if (product.kind != Kind::Multiply && part > 0) return kEitherWay;
  for (std::size_t other = 0; other < product.parts.size(); ++other) {
    if (other == part) continue;
    if (terms_[product.parts[other]].varies || value(product.parts[other]) == 0) return kEitherWay;
    if (value(product.parts[other]) < 0) direction = -direction;
  }
  return direction;
}

void Evaluator::add_movements(TermId expression, int direction, Literals& support) const {
  const Term& term = terms_[expression];
  if (!term.varies && !state_.has_beliefs()) return;  // a belief about anything can change
  if (term.kind == Kind::Believes) {
    Literals believed;
    inside(term).add_movements(term.parts[1], direction, believed);
    add_believed(term, believed, support);
    return;
  }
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
    if (term.kind == Kind::Multiply || term.kind == Kind::Divide || term.kind == Kind::Quotient)
      needed = direction_through(term, part, direction);
    add_movements(term.members()[part], needed, support);
  }
}

struct Evaluator::Changes {
  struct Update {
    std::optional<double> assigned;
    double added = 0;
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
    case Kind::Believes:
      return gather_belief(term, truth, changes);
    default:
      return gather_update(term, changes);
  }
}

bool Evaluator::gather_belief(const Term& belief, bool truth, Changes& changes) const {
  const pddl::ObjectId believer = belief.parts[0];
  Changes believed;
  const bool fired = inside(belief).gather(belief.parts[1], truth, believed);
  add_believed(belief, believed.needs, changes.needs);
  const bool is_own = state_.owner == believer;
  if (!is_own && !state_.minds.contains(believer)) return fired;  // too deep to be kept
  const auto place = [&](TermId term) { return is_own ? term : terms_.belief(believer, term); };
  for (const Literal literal : believed.asserted) changes.asserted.insert({place(literal.fact), literal.truth});
  for (const auto& [fluent, update] : believed.updates) {
    Changes::Update& whole = changes.updates[place(fluent)];
    if (update.assigned) whole.assigned = update.assigned;
    whole.added += update.added;
  }
  return fired;
}

bool Evaluator::gather_update(const Term& update, Changes& changes) const {
  const double exact = value(update.parts[1]);
  if (std::isnan(exact)) return false;  // only a system's effect applies in spite of that
  Changes::Update& whole = changes.updates[update.parts[0]];
  const bool is_integer = terms_.description().functions[terms_[update.parts[0]].index].is_integer;
  const double amount = is_integer ? std::trunc(to_six_places(exact)) : exact;
  if (update.kind == Kind::Assign) {
    whole.assigned = amount;
  } else {
    whole.added = calculate(update.kind == Kind::Increase ? Kind::Add : Kind::Subtract, whole.added, amount);
  }
  add_movements(update.parts[1], kEitherWay, changes.needs);
  return true;
}

Firing Evaluator::fire(TermId condition, TermId effect, Firer firer) const {
  Changes changes;
  add_support(condition, changes.needs);
  gather(effect, true, changes);
  // Whoever is given an intention by a step knows of it.
  for (const Literal literal : Literals(changes.asserted)) {
    const Term& atom = terms_[literal.fact];
    if (firer != Firer::Action || atom.kind != Kind::Atom || atom.index != pddl::kIntends) continue;
    if (state_.minds.contains(atom.parts[0])) {
      changes.asserted.insert({terms_.belief(atom.parts[0], literal.fact), literal.truth});
    }
  }

  Firing firing{.event = {.needs = resolved(changes.needs), .written = changes.needs}, .state = state_};
  for (const Literal literal : changes.asserted) {
    if (!literal.truth && changes.asserted.contains(!literal)) continue;
    if (terms_[literal.fact].kind == Kind::Believes) {
      firing.beliefs[literal.fact] = literal.truth ? 1 : 0;
    } else if (literal.truth) {
      firing.state.facts.insert(literal.fact);
    } else {
      firing.state.facts.erase(literal.fact);
    }
    firing.event.gives.insert(literal);
    firing.event.cuts.insert(!literal);
  }
  for (const auto& [fluent, update] : changes.updates) {
    const double before = value(fluent);
    const double after = within_bounds(terms_, fluent, update.assigned.value_or(before) + update.added);
    if (terms_[fluent].kind == Kind::Believes) {
      firing.beliefs[fluent] = after;
    } else {
      set_value(terms_, firing.state, fluent, after);
    }
    if (after != before) firing.event.gives.insert({fluent, after > before});
    if (update.assigned) firing.event.cuts.insert({{fluent, true}, {fluent, false}});
  }
  return firing;
}

}  // namespace agley::oracle
