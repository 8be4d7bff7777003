// Refutes a condition by cases, as an analytic tableau does. An `exists` names an unknown object in place of trying
// them all, and a `forall` is tried only on the terms that its case has named. So the work follows the condition's size
// and not the world's. Each step only weakens the case, so one that is refuted is false in every state.
#include <algorithm>
#include <set>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/systems/quests/authored/ties.hpp"

namespace agley::quests::authored {
namespace {

using pddl::Formula;
using pddl::Kind;

constexpr int kMostCases = 10'000;

std::uint32_t slots_in(const Formula& formula) {
  std::uint32_t slots = 0;
  for (const pddl::Variable& variable : formula.variables) slots = std::max(slots, variable.slot + 1);
  for (const Formula& part : formula.parts) slots = std::max(slots, slots_in(part));
  return slots;
}

Formula with_term(Formula formula, std::uint32_t variable, const Formula& term) {
  if (formula.kind == Kind::Variable && formula.index == variable) return term;
  for (Formula& part : formula.parts) part = with_term(std::move(part), variable, term);
  return formula;
}

bool are_alike(const Formula& one, const Formula& other) {
  return one.kind == other.kind && one.index == other.index && one.number == other.number &&
         std::ranges::equal(one.parts, other.parts, are_alike);
}

struct Claim {
  Formula formula;
  bool truth = true;
};

// One branch of the tableau: claims that must all hold.
class Case {
 public:
  Case(const world::Situation& situation, const Formula& condition)
      : situation_(&situation), first_unknown_(slots_in(condition)) {
    add({condition, true});
  }

  bool is_refuted(int& cases) {
    if (is_closed()) return true;
    if (++cases > kMostCases) return false;
    if (choices_.empty()) return try_universals() && is_refuted(cases);
    const std::vector<Claim> options = std::move(choices_.back());
    choices_.pop_back();
    return std::ranges::all_of(options, [&](const Claim& option) {
      Case narrowed = *this;
      narrowed.add(option);
      return narrowed.is_refuted(cases);
    });
  }

 private:
  void add(Claim claim) {
    const Kind kind = claim.formula.kind;
    std::vector<Formula>& parts = claim.formula.parts;
    if (kind == Kind::Not) {
      add({std::move(parts[0]), !claim.truth});
    } else if (kind == Kind::Believes && parts[1].kind == Kind::Not) {  // a character is certain
      add({pddl::belief(std::move(parts[0]), std::move(parts[1].parts[0])), !claim.truth});
    } else if (kind == Kind::And || kind == Kind::Or || kind == Kind::Imply) {
      add_junction(std::move(claim));
    } else if (kind == (claim.truth ? Kind::Exists : Kind::Forall)) {
      for (pddl::Variable unknown : claim.formula.variables) {
        const std::uint32_t bound = std::exchange(unknown.slot, first_unknown_ + unknowns_.size());
        parts[0] = with_term(std::move(parts[0]), bound, pddl::variable_term(unknown.slot));
        unknowns_.push_back(std::move(unknown));
      }
      add({std::move(parts[0]), claim.truth});
    } else {
      (kind == Kind::Exists || kind == Kind::Forall ? universals_ : literals_).push_back(std::move(claim));
    }
  }

  void add_junction(Claim claim) {
    const Kind kind = claim.formula.kind;
    std::vector<Claim> parts;
    parts.reserve(claim.formula.parts.size());
    for (Formula& part : claim.formula.parts) {
      const bool is_premise = kind == Kind::Imply && parts.empty();
      parts.push_back({std::move(part), claim.truth != is_premise});
    }
    if ((kind == Kind::And) != claim.truth && parts.size() != 1) {
      choices_.push_back(std::move(parts));
      return;
    }
    for (Claim& part : parts) add(std::move(part));
  }

  // Gives the first variable of each `forall` every term of its type. Returns whether there was any `forall`.
  bool try_universals() {
    std::set<std::pair<Kind, std::uint32_t>> terms;
    for (const Claim& literal : literals_) add_terms(literal.formula, terms);
    const std::vector<Claim> tried = std::exchange(universals_, {});
    for (Claim rest : tried) {
      if (rest.formula.variables.empty()) continue;
      const pddl::Variable variable = rest.formula.variables.front();
      rest.formula.variables.erase(rest.formula.variables.begin());
      const Formula& body = rest.formula.variables.empty() ? rest.formula.parts[0] : rest.formula;
      for (const auto& [kind, index] : terms) {
        if (situation_->description().is_a(type_of(kind, index), variable.type)) {
          add({with_term(body, variable.slot, {kind, index}), rest.truth});
        }
      }
    }
    return !tried.empty();
  }

  void add_terms(const Formula& formula, std::set<std::pair<Kind, std::uint32_t>>& terms) const {
    const bool is_unknown = formula.kind == Kind::Variable && formula.index >= first_unknown_;
    if (is_unknown || formula.kind == Kind::Object) terms.emplace(formula.kind, formula.index);
    for (const Formula& part : formula.parts) add_terms(part, terms);
  }

  pddl::TypeId type_of(Kind kind, std::uint32_t index) const {
    return kind == Kind::Object ? situation_->description().objects[index].type
                                : unknowns_[index - first_unknown_].type;
  }

  bool is_closed() const {
    const std::vector<Claim> claims = with_equals_merged();
    const auto is_denied = [&](const Claim& one) {
      return std::ranges::any_of(claims, [&](const Claim& other) {
        return one.truth != other.truth && pddl::believed_in(one.formula).kind == Kind::Atom &&
               are_alike(one.formula, other.formula);
      });
    };
    return std::ranges::any_of(
               claims,
               [&](const Claim& claim) { return is_denied(claim) || leaves_no_value(claim.formula, claims); }) ||
           !fits_static_facts();
  }

  std::vector<Claim> with_equals_merged() const {
    std::vector<Claim> claims = literals_;
    for (const Claim& claim : claims) {
      if (!claim.truth || claim.formula.kind != Kind::Same) continue;
      std::vector<Formula> sides = claim.formula.parts;
      if (sides[0].kind != Kind::Variable) std::swap(sides[0], sides[1]);
      if (sides[0].kind != Kind::Variable) continue;
      for (Claim& each : claims) each.formula = with_term(std::move(each.formula), sides[0].index, sides[1]);
    }
    return claims;
  }

  // The integer that a comparison has on one side, if it has a constant on the other.
  static const Formula* bounded_by(const Formula& formula) {
    if (!pddl::is_comparison(formula.kind)) return nullptr;
    const std::size_t side = formula.parts[0].kind == Kind::Fluent ? 0 : 1;
    const bool is_bound = formula.parts[side].kind == Kind::Fluent && formula.parts[1 - side].kind == Kind::Number;
    return is_bound ? &formula.parts[side] : nullptr;
  }

  // If any value meets all the bounds of an integer, then one beside a constant does.
  bool leaves_no_value(const Formula& formula, const std::vector<Claim>& claims) const {
    const Formula* integer = bounded_by(formula);
    if (integer == nullptr) return false;
    std::vector<Claim> bounds;
    std::ranges::copy_if(claims, std::back_inserter(bounds), [&](const Claim& claim) {
      const Formula* other = bounded_by(claim.formula);
      return other != nullptr && are_alike(*integer, *other);
    });
    const pddl::Function& range = situation_->description().functions[integer->index];
    const auto fits = [&](double near) {
      const double value = std::clamp(near, range.minimum, range.maximum);
      const auto side = [&](const Formula& part) { return part.kind == Kind::Number ? part.number : value; };
      return std::ranges::all_of(bounds, [&](const Claim& bound) {
        return pddl::compares(bound.formula.kind, side(bound.formula.parts[0]), side(bound.formula.parts[1])) ==
               bound.truth;
      });
    };
    return std::ranges::none_of(bounds, [&](const Claim& bound) {
      const std::vector<Formula>& sides = bound.formula.parts;
      const double constant = sides[sides[0].kind == Kind::Number ? 0 : 1].number;
      const double nearest = range.is_integer ? std::round(constant) : pddl::rounded(constant);
      const double step = range.is_integer ? 1 : 1 / pddl::kMillionths;
      return fits(nearest - step) || fits(nearest) || fits(nearest + step);
    });
  }

  // Whether some objects meet all the claims that no effect can change.
  bool fits_static_facts() const {
    const auto is_static = [&](const world::Occurrence& read) {
      return !read.is_believed && !read.is_any_literal() &&
             situation_->symbols->rules().is_static(world::head_of(*read.formula));
    };
    Formula fixed = pddl::conjunction({});
    for (const Claim& literal : literals_) {
      if (std::ranges::all_of(world::reads_of(literal.formula, unknowns_), is_static)) {
        fixed.parts.push_back(literal.truth ? literal.formula : pddl::negation(literal.formula));
      }
    }
    if (unknowns_.empty()) return situation_->holds(fixed);
    return situation_->holds(pddl::exists(unknowns_, std::move(fixed)));
  }

  const world::Situation* situation_;
  std::uint32_t first_unknown_;  // a slot that no quantifier of the condition has
  std::vector<pddl::Variable> unknowns_;
  std::vector<Claim> literals_;
  std::vector<Claim> universals_;
  std::vector<std::vector<Claim>> choices_;
};

}  // namespace

bool contradicts_itself(const world::Situation& situation, const pddl::Formula& condition, world::Arguments bindings) {
  int cases = 0;
  return Case(situation, situation.symbols->substitute(condition, bindings)).is_refuted(cases);
}

}  // namespace agley::quests::authored
