#include "planner/pddl/formula_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/definedness.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/object_fluents.hpp"

namespace agley::pddl {

Formula FormulaReader::condition(const Node& node) {
  return with_lookups(node, &FormulaReader::bare_condition, condition_on_value);
}

Formula FormulaReader::effect(const Node& node) {
  return with_lookups(node, &FormulaReader::bare_effect, effect_on_value);
}

Formula FormulaReader::bare_condition(const Node& node) {
  if (!node.has_head()) return headless(node, "a condition");
  if (is_belief(node)) return belief(node, &FormulaReader::condition);
  const auto kind = keyword_of(node);
  if (node.starts(kDefined) && !description_.predicates.find(kDefined)) {
    return has_operands(node, 1) ? compound(Kind::Defined, node, &FormulaReader::number) : make(Kind::And, node);
  }
  if (!kind) return atom(node);
  switch (*kind) {
    case Kind::And:
    case Kind::Or:
      return compound(*kind, node, &FormulaReader::condition);
    case Kind::Not:
    case Kind::Imply: {
      if (!has_operands(node, kind == Kind::Not ? 1 : 2)) return make(Kind::And, node);
      Formula negating = compound(*kind, node, &FormulaReader::condition);
      note_negation(negating.parts[0]);
      return negating;
    }
    case Kind::Forall:
    case Kind::Exists:
      return quantified(*kind, node, &FormulaReader::condition);
    case Kind::Equal:
      return equality(node);
    case Kind::Less:
    case Kind::LessOrEqual:
    case Kind::Greater:
    case Kind::GreaterOrEqual:
      return has_operands(node, 2) ? compound(*kind, node, &FormulaReader::number) : make(Kind::And, node);
    default:
      return fail(node, fmt::format(R"("{}" cannot be used as a condition{})", node.head(),
                                    kind == Kind::When ? R"(; did you mean "imply"?)" : ""));
  }
}

Formula FormulaReader::bare_effect(const Node& node) {
  if (is_belief(node)) return belief(node, &FormulaReader::effect);
  const auto kind = node.has_head() ? keyword_of(node) : std::nullopt;
  if (kind == Kind::And) return compound(Kind::And, node, &FormulaReader::effect);
  if (kind == Kind::Forall) return quantified(Kind::Forall, node, &FormulaReader::effect);
  if (kind && changes_number(*kind)) return change(*kind, node);
  if (kind == Kind::When) return conditional(Kind::When, node, &FormulaReader::effect);
  return kind == Kind::Not ? deletion(node) : asserted(node);
}

Formula FormulaReader::deletion(const Node& list) {
  if (!has_operands(list, 1)) return make(Kind::And, list);
  const Node& deleted = list.items[1];
  if (is_belief(deleted)) return disbelief(list, &FormulaReader::effect);
  if (deleted.has_head() && keyword_of(deleted).value_or(Kind::Equal) != Kind::Equal) {
    return fail(deleted, fmt::format(R"(in an effect, "not" takes one fact, and no "{}")", deleted.head()));
  }
  const std::size_t outer = lookups_.size();
  look_up_inside(deleted);
  const bool is_value = compared_fluent(deleted) != nullptr;
  Formula negation = compound(Kind::Not, list, is_value ? &FormulaReader::value_test : &FormulaReader::asserted);
  const Kind kind = negation.parts[0].kind;
  if (kind == Kind::Not) negation = fail(deleted, R"(an effect gives a value with "assign")");
  if (kind == Kind::And) negation = make(Kind::And, list);
  return wrapped(std::move(negation), outer, effect_on_value);
}

Formula FormulaReader::action_effect(const Node& node, std::vector<Formula>& costs) {
  const auto is_cost = [](const Node& part) {
    return part.starts("increase") && part.items.size() == 3 &&
           (part.items[1].is(kTotalCost) || (part.items[1].starts(kTotalCost) && part.items[1].rest().empty()));
  };
  Formula all = make(Kind::And, node);
  if (is_cost(node)) {
    costs.push_back(number_with_lookups(node.items[2]));
    return all;
  }
  if (!node.starts("and")) return effect(node);
  for (const Node& item : node.rest()) {
    Formula part = action_effect(item, costs);
    if (!is_cost(item)) all.parts.push_back(std::move(part));
  }
  return all;
}

Formula FormulaReader::fact(const Node& node) {
  if (!node.has_head()) return fail(node, R"*(expected a fact in parentheses, such as "(at hero castle)")*");
  const auto kind = keyword_of(node);
  if (is_belief(node)) return belief(node, &FormulaReader::believed_fact);
  if (kind == Kind::Not && node.items.size() == 2 && is_belief(node.items[1])) {
    return disbelief(node, &FormulaReader::believed_fact);
  }
  if (kind == Kind::Equal) return compared_fluent(node) == nullptr ? initial_value(node) : value_fact(node);
  if (kind) return fail(node, fmt::format(R"(expected a single fact, without "{}")", node.head()));
  // A client may send back all the facts that it was told, and the derived ones among them are then computed afresh.
  return sink_.is_fragment() ? atom(node) : asserted(node);
}

Formula FormulaReader::literal(const Node& node) {
  const Node& positive = node.starts("not") && node.items.size() == 2 ? node.items[1] : node;
  if (positive.has_head() && (!keyword_of(positive) || compared_fluent(positive) != nullptr)) {
    Formula read = condition(node);
    const Kind kind = atom_in(read).kind;
    if (kind == Kind::Atom || kind == Kind::And) return read;  // an And is what an error leaves
  }
  return fail(node, R"*(expected a fact or its negation, such as "(not (alive dragon))")*");
}

Formula FormulaReader::asserted(const Node& node) {
  if (!node.has_head()) return headless(node, "an effect");
  const auto kind = keyword_of(node);
  if (kind == Kind::Equal) {
    const Kind compared = equality(node).kind;
    if (compared != Kind::Same && compared != Kind::And) {
      return fail(node, R"("=" cannot be used as an effect; did you mean "assign"?)");
    }
    if (compared == Kind::Same) sink_.loss(node.text, R"("=" changes nothing as an effect)");
    return make(Kind::And, node);
  }
  if (kind) {
    return fail(node, fmt::format(R"("{}" cannot be used as an effect{})", node.head(),
                                  kind == Kind::Imply ? R"(; did you mean "when"?)" : ""));
  }
  Formula fact = atom(node);
  if (fact.kind == Kind::Atom && description_.predicates[fact.index].derived) {
    return fail(node, fmt::format(R"("{}" is derived from other facts, so it cannot be set)", node.head()));
  }
  return fact;
}

// `()`, a variable that stands for a literal, or an error.
Formula FormulaReader::headless(const Node& node, std::string_view expected) {
  if (node.is_list()) {
    if (!node.items.empty())
      return fail(node, fmt::format(R"(expected {}, but this list starts with a list; is "and" missing?)", expected));
    Formula empty = make(Kind::And, node);
    empty.number = 1;
    return empty;
  }
  if (find_variable(node) == nullptr && !node.is_variable()) {
    return fail(node, fmt::format(R"(expected {} in parentheses, not "{}")", expected, node.text));
  }
  Formula variable = term(node);
  if (fits(variable, kExpressionType)) return variable;
  return fail(node, fmt::format(R"(expected {}, but "{}" is not of type expression)", expected, node.text));
}

Formula FormulaReader::equality(const Node& list) {
  if (!has_operands(list, 2)) return make(Kind::And, list);
  if (compared_fluent(list) != nullptr) return value_test(list);
  if (is_numeric(list.items[1]) || is_numeric(list.items[2]))
    return compound(Kind::Equal, list, &FormulaReader::number);
  return compound(Kind::Same, list, &FormulaReader::term);
}

Formula FormulaReader::quantified(Kind kind, const Node& list, Read read) {
  if (list.items.size() != 3) {
    return fail(list, fmt::format(R"*(expected "({} (VARIABLES) FORMULA)", with one formula)*", list.head()));
  }
  Formula formula = make(kind, list);
  formula.variables = bind_list(list.items[1]);
  for (const Variable& variable : formula.variables) {
    if (variable.type != kExpressionType) continue;
    sink_.error(list.items[1].text,
                fmt::format(R"("{}" cannot be of type expression: a quantifier ranges over objects)", variable.name));
  }
  formula.parts.push_back((this->*read)(list.items[2]));
  scope_.resize(scope_.size() - formula.variables.size());
  return formula;
}

Formula FormulaReader::conditional(Kind kind, const Node& list, Read read) {
  if (!has_operands(list, 2)) return make(Kind::And, list);
  Formula when = make(kind, list);
  when.parts.push_back(condition(list.items[1]));
  when.parts.push_back((this->*read)(list.items[2]));
  return when;
}

Formula FormulaReader::compound(Kind kind, const Node& list, Read read) {
  Formula formula = make(kind, list);
  formula.parts.reserve(list.rest().size());
  for (const Node& item : list.rest()) formula.parts.push_back((this->*read)(item));
  return formula;
}

// A domain may well have a predicate called `assign` or `exists`. The arguments tell which is meant.
std::optional<Kind> FormulaReader::keyword_of(const Node& list) const {
  const auto kind = keyword_kind(list.head());
  if (!kind || !may_name_predicate(*kind) || !description_.predicates.find(list.head())) return kind;
  const bool is_keyword = changes_number(*kind)
                              ? !list.rest().empty() && (is_numeric(list.items[1]) || object_fluent(list.items[1]))
                              : std::ranges::any_of(list.rest(), &Node::is_list);
  return is_keyword ? kind : std::nullopt;
}

bool FormulaReader::has_operands(const Node& list, std::size_t count) {
  if (list.rest().size() == count) return true;
  sink_.error(list.text,
              fmt::format(R"("{}" takes {}, not {})", list.head(), counted(count, "argument"), list.rest().size()));
  return false;
}

Formula FormulaReader::make(Kind kind, const Node& node, std::uint32_t index) const {
  return {.kind = kind, .index = index, .offset = sink_.offset(node.text)};
}

Formula FormulaReader::undeclared(std::string_view what, const Node& name, std::span<const std::string> known) {
  sink_.undeclared(what, name.text, known);
  return make(Kind::And, name);
}

Formula FormulaReader::fail(const Node& node, std::string message) {
  sink_.error(node.text, std::move(message));
  return make(Kind::And, node);
}

}  // namespace agley::pddl
