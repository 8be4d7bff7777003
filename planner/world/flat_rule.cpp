#include "planner/world/flat_rule.hpp"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

class RuleFlattener {
 public:
  explicit RuleFlattener(FlatRule& rule) : rule_(rule) {}

  std::vector<std::uint32_t> declare(std::span<const pddl::Variable> variables) {
    std::vector<std::uint32_t> numbers;
    for (const pddl::Variable& variable : variables) {
      if (variable.slot >= numbers_.size()) numbers_.resize(variable.slot + 1);
      numbers_[variable.slot] = numbers.emplace_back(static_cast<std::uint32_t>(rule_.types.size()));
      rule_.types.push_back(variable.type);
    }
    return numbers;
  }

  void condition(const Formula& formula, bool truth, std::vector<FlatRule::Literal>& conjuncts) {
    if (formula.kind == Kind::Not) {
      condition(formula.parts[0], !truth, conjuncts);
    } else if (formula.kind == (truth ? Kind::And : Kind::Or)) {
      for (const Formula& part : formula.parts) condition(part, truth, conjuncts);
    } else {
      const bool is_universal = formula.kind == (truth ? Kind::Forall : Kind::Exists);
      conjuncts.push_back((is_universal ? absence(formula, truth) : literal(formula, truth))
                              .value_or(FlatRule::Literal{.truth = truth, .opaque = &formula}));
    }
  }

  void effect(const Formula& formula, bool truth, FlatRule::Effect context) {
    switch (formula.kind) {
      case Kind::Atom:
        if (auto fact = literal(formula, true)) {
          context.fact = std::move(*fact);
          (truth ? rule_.adds : rule_.deletes).push_back(std::move(context));
        }
        break;
      case Kind::Variable:
        rule_.adds_anything = true;
        break;
      case Kind::Not:
        effect(formula.parts[0], !truth, std::move(context));
        break;
      case Kind::When:
        condition(formula.parts[0], true, context.guard);
        effect(formula.parts[1], truth, std::move(context));
        break;
      case Kind::And:
      case Kind::Forall:
        for (const std::uint32_t variable : declare(formula.variables)) context.variables.push_back(variable);
        for (const Formula& part : formula.parts) effect(part, truth, context);
        break;
      default:  // a number or a belief
        break;
    }
  }

 private:
  std::optional<FlatRule::Literal> literal(const Formula& formula, bool truth) const {
    if (formula.kind != Kind::Atom && formula.kind != Kind::Same) return std::nullopt;
    if (!std::ranges::all_of(formula.parts, &Formula::is_term)) return std::nullopt;
    FlatRule::Literal found{formula.kind, truth, formula.index};
    for (const Formula& term : formula.parts) {
      const bool is_variable = term.kind == Kind::Variable;
      found.terms.push_back({is_variable, is_variable ? numbers_[term.index] : term.index});
    }
    return found;
  }

  // For a claim about all objects: the fact that it says is false of each, if that is all that it says.
  std::optional<FlatRule::Literal> absence(const Formula& quantifier, bool truth) {
    declare(quantifier.variables);
    std::vector<FlatRule::Literal> body;
    condition(quantifier.parts[0], truth, body);
    return body.size() == 1 && body[0].is_atom(false) ? std::optional(body[0]) : std::nullopt;
  }

  FlatRule& rule_;
  std::vector<std::uint32_t> numbers_;  // by slot
};

}  // namespace

FlatRule::FlatRule(const pddl::Schema& schema) : parameters(schema.parameters.size()) {
  RuleFlattener flattener(*this);
  flattener.declare(schema.parameters);
  flattener.condition(schema.condition, true, precondition);
  flattener.effect(schema.effect, true, {});
}

}  // namespace agley::world
