#include "planner/sabre/initial_state.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace agley::sabre {

using pddl::Formula;
using pddl::ObjectId;

void InitialState::count(const Expression& expression) {
  if (++steps_ > pddl::kMaxElements) {
    throw pddl::InputError(
        sink_.place(expression.text),
        fmt::format("the initial state is over the limit of {} steps to work out", pddl::kMaxElements));
  }
}

template <typename Visit>
void InitialState::for_each_value(const Expression& quantifier, const Visit& visit) {
  for (const ObjectId each : vocabulary_.objects_of(quantifier.type)) {
    scope_.push_back(each);
    visit(quantifier.parts[0]);
    scope_.pop_back();
  }
}

ObjectId InitialState::object(const Expression& term) const {
  return term.form == Form::Variable ? scope_[term.index] : ObjectId(term.index);
}

InitialState::Cell InitialState::cell(const Expression& property) const {
  Cell found{.believers = believers_};
  const Expression* inner = &property;
  for (; inner->form == Form::Believes; inner = &inner->parts[1]) found.believers.push_back(object(inner->parts[0]));
  found.property = inner->index;
  for (const Expression& argument : inner->parts) found.arguments.push_back(object(argument));
  return found;
}

const Expression* InitialState::branch(const Expression& conditional) {
  const std::vector<Expression>& parts = conditional.parts;
  for (std::size_t index = 0; index + 1 < parts.size(); index += 2) {
    if (holds(parts[index])) return &parts[index + 1];
  }
  return parts.size() % 2 == 1 ? &parts.back() : nullptr;
}

void InitialState::run(const Expression& effect) {
  count(effect);
  if (effect.form == Form::Assign) {
    const Value value = evaluate(effect.parts[1]);
    const Cell target = cell(effect.parts[0]);
    if (target.believers.size() > pddl::kMaxBeliefDepth) {
      throw pddl::InputError(sink_.place(effect.text),
                             fmt::format("a belief at the start may nest at most {} deep", pddl::kMaxBeliefDepth));
    }
    depth_ = std::max(depth_, static_cast<std::uint32_t>(target.believers.size()));
    values_[target] = value;
  } else if (effect.form == Form::Believes) {
    believers_.push_back(object(effect.parts[0]));
    run(effect.parts[1]);
    believers_.pop_back();
  } else if (effect.form == Form::Forall) {
    for_each_value(effect, [&](const Expression& body) { run(body); });
  } else if (effect.form == Form::And) {
    for (const Expression& part : effect.parts) run(part);
  } else if (const Expression* taken = branch(effect)) {
    run(*taken);
  }
}

InitialState::Value InitialState::look_up(Cell cell) const {
  for (;; cell.believers.pop_back()) {
    if (const auto found = values_.find(cell); found != values_.end()) return found->second;
    if (cell.believers.empty())
      return vocabulary_.properties()[cell.property].sort == Sort::Entity ? pddl::kUndefined : 0;
  }
}

InitialState::Value InitialState::evaluate(const Expression& expression) {
  count(expression);
  switch (expression.form) {
    case Form::Entity:
    case Form::Variable:
    case Form::Truth:
      return expression.form == Form::Truth ? expression.number : static_cast<Value>(object(expression));
    case Form::Number:
      return expression.number;
    case Form::Unknown:
      return pddl::kUndefined;
    case Form::Property:
      return look_up(cell(expression));
    case Form::If:
      return evaluate(*branch(expression));
    case Form::Believes: {
      believers_.push_back(object(expression.parts[0]));
      const Value value = evaluate(expression.parts[1]);
      believers_.pop_back();
      return value;
    }
    default:
      if (expression.sort == Sort::Number) return total(expression);
      return holds(expression) ? 1 : 0;
  }
}

InitialState::Value InitialState::total(const Expression& expression) {
  const Form form = expression.form;
  if (form == Form::Subtract) return evaluate(expression.parts[0]) - evaluate(expression.parts[1]);
  if (form == Form::Divide) {
    const Value divisor = evaluate(expression.parts[1]);
    return divisor == 0 ? pddl::kUndefined : evaluate(expression.parts[0]) / divisor;
  }
  const bool adds = form == Form::Add || form == Form::Sum;
  Value result = adds ? 0 : 1;
  const auto take = [&](const Expression& part) { result = adds ? result + evaluate(part) : result * evaluate(part); };
  if (form == Form::Sum || form == Form::Product) {
    for_each_value(expression, take);
  } else {
    std::ranges::for_each(expression.parts, take);
  }
  return result;
}

bool InitialState::holds(const Expression& condition, bool truth) {
  count(condition);
  const auto is_met = [&](const Expression& part) { return holds(part, truth); };
  switch (condition.form) {
    case Form::Not:
      return holds(condition.parts[0], !truth);
    case Form::And:
    case Form::Or:
      return (condition.form == Form::And) == truth ? std::ranges::all_of(condition.parts, is_met)
                                                    : std::ranges::any_of(condition.parts, is_met);
    case Form::Forall:
    case Form::Exists: {
      const bool needs_all = (condition.form == Form::Forall) == truth;
      bool result = needs_all;
      for_each_value(condition, [&](const Expression& body) { result = result == needs_all ? is_met(body) : result; });
      return result;
    }
    case Form::IsA: {
      const Expression& tested = condition.parts[0];
      if (tested.sort == Sort::Boolean) return (condition.type == Vocabulary::kBoolean) == truth;
      if (tested.sort == Sort::Number) return (condition.type == Vocabulary::kNumber) == truth;
      const Value value = evaluate(tested);
      const auto members = vocabulary_.objects_of(condition.type);
      return (!std::isnan(value) && std::ranges::binary_search(members, ObjectId(static_cast<std::uint32_t>(value)))) ==
             truth;
    }
    default:
      return condition.form >= Form::Equal ? compares(condition, truth) : (evaluate(condition) != 0) == truth;
  }
}

bool InitialState::compares(const Expression& comparison, bool truth) {
  const Value left = evaluate(comparison.parts[0]);
  const Value right = evaluate(comparison.parts[1]);
  const bool are_known = !std::isnan(left) && !std::isnan(right);
  const int order = are_known ? pddl::compare_numbers(left, right) : 0;
  if (comparison.form == Form::Equal || comparison.form == Form::Unequal) {
    const bool is_equal = are_known ? order == 0 && comparison.parts[0].sort == comparison.parts[1].sort
                                    : std::isnan(left) == std::isnan(right);
    return is_equal == ((comparison.form == Form::Equal) == truth);
  }
  if (order == 0)
    return are_known && truth == (comparison.form == Form::LessOrEqual || comparison.form == Form::GreaterOrEqual);
  return (order < 0) == (truth == (comparison.form == Form::Less || comparison.form == Form::LessOrEqual));
}

// A conjunction, of which the true state needs only the positive parts.
Formula InitialState::fact(const Cell& cell, Value value) const {
  const Property& property = vocabulary_.properties()[cell.property];
  pddl::Formulas terms;
  for (const ObjectId argument : cell.arguments) terms.push_back(pddl::object_term(argument));
  Formula all;
  const auto state = [&](Formula atom, bool truth) {
    if (truth || !cell.believers.empty())
      all.parts.push_back(truth ? std::move(atom) : pddl::negation(std::move(atom)));
  };
  if (property.sort == Sort::Boolean) {
    state(pddl::atom(property.index, terms), value != 0);
  } else if (property.sort == Sort::Number) {
    const Value kept =
        std::isnan(value) ? 0 : pddl::rounded(std::clamp(value, -pddl::kLargestNumber, pddl::kLargestNumber));
    state(pddl::compound(pddl::Kind::Equal, {pddl::fluent(property.index, terms), pddl::number_term(kept)}), true);
    if (property.unknown_when) state(pddl::atom(*property.unknown_when, terms), std::isnan(value));
  } else {
    Value was = pddl::kUndefined;
    if (!cell.believers.empty())
      was = look_up({{cell.believers.begin(), cell.believers.end() - 1}, cell.property, cell.arguments});
    const bool is_known = !std::isnan(value);
    if (!is_known && std::isnan(was)) return all;
    terms.push_back(pddl::object_term(static_cast<std::uint32_t>(is_known ? value : was)));
    state(pddl::atom(property.index, terms), is_known);
  }
  return all;
}

pddl::Formulas InitialState::facts() const {
  pddl::Formulas facts;
  for (const auto& [cell, value] : values_) {
    for (Formula& each : fact(cell, value).parts) {
      for (const ObjectId believer : std::views::reverse(cell.believers))
        each = pddl::belief(pddl::object_term(believer), std::move(each));
      facts.push_back(std::move(each));
    }
  }
  return facts;
}

}  // namespace agley::sabre
