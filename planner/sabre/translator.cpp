#include "planner/sabre/translator.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "planner/pddl/object_fluents.hpp"
#include "planner/sabre/checker.hpp"

namespace agley::sabre {
namespace {

using pddl::compound;
using pddl::Formula;
using pddl::Formulas;
using pddl::Kind;

Formula constant_truth(bool truth) { return truth ? pddl::conjunction({}) : pddl::disjunction({}); }
Formula signed_as(Formula formula, bool truth) {
  return truth ? std::move(formula) : pddl::negation(std::move(formula));
}

// An initializer list would copy both trees.
Formula pair(Kind kind, Formula first, Formula second) {
  Formula both{.kind = kind, .offset = first.offset};
  both.parts.push_back(std::move(first));
  both.parts.push_back(std::move(second));
  return both;
}

bool is_term(const Expression& expression) {
  return expression.form == Form::Entity || expression.form == Form::Variable;
}

bool can_be_undefined(const Formula& number) {
  return std::isnan(number.number) || std::ranges::any_of(number.parts, can_be_undefined);
}

Kind arithmetic_kind(Form form) {
  if (form == Form::Add) return Kind::Add;
  if (form == Form::Subtract) return Kind::Subtract;
  return form == Form::Multiply ? Kind::Multiply : Kind::Divide;
}

}  // namespace

void Translator::start(std::size_t count) {
  scope_ = pddl::variable_terms(count);
  slots_ = static_cast<std::uint32_t>(count);
}

void Translator::count(const Expression& expression) {
  if (++size_ > pddl::kMaxElements) {
    throw pddl::InputError(sink_.place(expression.text),
                           fmt::format("with its products and conditionals written out, this problem is over the limit "
                                       "of {} expressions",
                                       pddl::kMaxElements));
  }
}

template <typename Body>
Formula Translator::quantified(Kind kind, pddl::TypeId type, std::string_view name, const Body& body) {
  Formula whole{.kind = kind, .variables = {{fmt::format("?{}", name), type, slots_}}};
  whole.parts.push_back(body(pddl::variable_term(slots_++)));
  --slots_;
  return whole;
}

template <typename Body>
Formula Translator::over_variable(Kind kind, const Expression& quantifier, const Body& body) {
  return quantified(kind, quantifier.type, quantifier.name, [&](const Formula& variable) {
    scope_.push_back(variable);
    Formula result = body(quantifier.parts[0]);
    scope_.pop_back();
    return result;
  });
}

// Each branch, joined to the condition under which it is the one taken.
template <typename Branch>
Formulas Translator::branches(Kind joint, const Expression& conditional, const Branch& branch) {
  Formulas all;
  for (std::size_t index = 0; index < conditional.parts.size(); index += 2) {
    const bool is_else = index + 1 == conditional.parts.size();
    Formulas guard;
    for (std::size_t earlier = 0; earlier < index; earlier += 2) {
      // A number has some case even where a comparison and its opposite both fail.
      const Expression& failed = conditional.parts[earlier];
      guard.push_back(joint == Kind::Weighted ? pddl::negation(condition(failed)) : condition(failed, false));
    }
    if (!is_else) guard.push_back(condition(conditional.parts[index]));
    all.push_back(
        pair(joint, pddl::conjunction(std::move(guard)), branch(conditional.parts[is_else ? index : index + 1])));
  }
  return all;
}

Formula Translator::term(const Expression& expression) {
  return expression.form == Form::Variable ? scope_[expression.index] : pddl::object_term(expression.index);
}

Formula Translator::call(Kind kind, std::uint32_t index, const Expression& property) {
  Formula result{.kind = kind, .index = index, .offset = sink_.offset(property.text)};
  for (const Expression& argument : property.parts) result.parts.push_back(term(argument));
  return result;
}

Formula Translator::condition(const Expression& expression, bool truth) {
  count(expression);
  const auto inner = [&](const Expression& part) { return condition(part, truth); };
  switch (expression.form) {
    case Form::Truth:
      return constant_truth((expression.number != 0) == truth);
    case Form::Variable:
      return pddl::equality(term(expression), pddl::object_term(truth ? Vocabulary::kTrue : Vocabulary::kFalse));
    case Form::Property:
      return signed_as(call(Kind::Atom, vocabulary_.properties()[expression.index].index, expression), truth);
    case Form::Believes:
      return pair(Kind::Believes, term(expression.parts[0]), inner(expression.parts[1]));
    case Form::Not:
      return condition(expression.parts[0], !truth);
    case Form::And:
    case Form::Or: {
      Formula junction{.kind = (expression.form == Form::And) == truth ? Kind::And : Kind::Or};
      for (const Expression& part : expression.parts) junction.parts.push_back(inner(part));
      return junction;
    }
    case Form::If:
      return pddl::disjunction(branches(Kind::And, expression, inner));
    case Form::Forall:
    case Form::Exists:
      return over_variable((expression.form == Form::Forall) == truth ? Kind::Forall : Kind::Exists, expression, inner);
    case Form::IsA:
      return signed_as(type_test(expression), truth);
    case Form::Equal:
    case Form::Unequal:
      return equality(expression.parts[0], expression.parts[1], (expression.form == Form::Equal) == truth);
    default:
      return ordering(expression, truth);
  }
}

Formula Translator::ordering(const Expression& comparison, bool truth) {
  const bool is_strict = (comparison.form == Form::Less || comparison.form == Form::Greater) == truth;
  const bool is_less = (comparison.form == Form::Less || comparison.form == Form::LessOrEqual) == truth;
  const Kind strict = is_less ? Kind::Less : Kind::Greater;
  const Kind loose = is_less ? Kind::LessOrEqual : Kind::GreaterOrEqual;
  return pair(is_strict ? strict : loose, number(comparison.parts[0]), number(comparison.parts[1]));
}

Formula Translator::equality(const Expression& left, const Expression& right, bool truth) {
  if (right.sort == Sort::Unknown) return truth ? is_unknown(left) : is_known(left);
  if (left.sort == Sort::Unknown) return truth ? is_unknown(right) : is_known(right);
  if (left.sort != right.sort) return constant_truth(!truth);
  if (left.sort == Sort::Boolean) {
    if (right.form == Form::Truth) return condition(left, (right.number != 0) == truth);
    return pair(Kind::Or, pair(Kind::And, condition(left), condition(right, truth)),
                pair(Kind::And, condition(left, false), condition(right, !truth)));
  }
  if (is_term(right)) return signed_as(is(left, term(right)), truth);
  if (is_term(left)) return signed_as(is(right, term(left)), truth);
  Formula same = left.sort == Sort::Number ? pair(Kind::Equal, number(left), number(right))
                                           : quantified(Kind::Exists, left.type, "value", [&](const Formula& value) {
                                               return pair(Kind::And, is(left, value), is(right, value));
                                             });
  if (left.sort == Sort::Entity || (can_be_undefined(same.parts[0]) && can_be_undefined(same.parts[1])))
    same = pair(Kind::Or, std::move(same), pair(Kind::And, is_unknown(left), is_unknown(right)));
  return signed_as(std::move(same), truth);
}

Formula Translator::type_test(const Expression& test) {
  const Expression& tested = test.parts[0];
  if (tested.sort == Sort::Boolean) return constant_truth(test.type == Vocabulary::kBoolean);
  if (tested.sort == Sort::Number) return constant_truth(test.type == Vocabulary::kNumber);
  return quantified(Kind::Exists, test.type, "value", [&](const Formula& value) { return is(tested, value); });
}

Formula Translator::is(const Expression& entity, const Formula& value) {
  count(entity);
  if (is_term(entity)) return pddl::equality(term(entity), value);
  if (entity.form == Form::Unknown) return constant_truth(false);
  if (entity.form == Form::Believes) return pair(Kind::Believes, term(entity.parts[0]), is(entity.parts[1], value));
  if (entity.form == Form::If)
    return pddl::disjunction(branches(Kind::And, entity, [&](const Expression& branch) { return is(branch, value); }));
  Formula atom = call(Kind::Atom, vocabulary_.properties()[entity.index].index, entity);
  atom.parts.push_back(value);
  return atom;
}

Formula Translator::is_unknown(const Expression& expression) {
  if (expression.sort == Sort::Number) return pddl::negation(compound(Kind::Defined, {number(expression)}));
  if (expression.sort != Sort::Entity) return constant_truth(expression.sort == Sort::Unknown);
  Formula none = pddl::negation(
      quantified(Kind::Exists, expression.type, "value", [&](const Formula& value) { return is(expression, value); }));
  if (expression.form == Form::Property) none.notation = pddl::Notation::NoValue;
  return none;
}

// This counts the values and names none, so that it cannot tell a surprised observer which it is.
Formula Translator::is_known(const Expression& expression) {
  if (expression.sort != Sort::Entity) return pddl::negation(is_unknown(expression));
  Formula values = quantified(Kind::Sum, expression.type, "value", [&](const Formula& value) {
    return pair(Kind::Weighted, is(expression, value), pddl::number_term(1));
  });
  return pair(Kind::Greater, std::move(values), pddl::number_term(0));
}

Formula Translator::number(const Expression& expression) {
  count(expression);
  if (expression.sort == Sort::Unknown) return pddl::number_term(pddl::kUndefined);
  if (expression.sort == Sort::Boolean) {
    return pair(Kind::Add, pair(Kind::Weighted, condition(expression), pddl::number_term(1)),
                pair(Kind::Weighted, pddl::negation(condition(expression)), pddl::number_term(0)));
  }
  const auto inner = [&](const Expression& part) { return number(part); };
  switch (expression.form) {
    case Form::Number:
      return pddl::number_term(expression.number);
    case Form::Property: {
      const Property& property = vocabulary_.properties()[expression.index];
      Formula value = call(Kind::Fluent, property.index, expression);
      if (!property.unknown_when) return value;
      const Formula flag = call(Kind::Atom, *property.unknown_when, expression);
      return pair(Kind::Add, pair(Kind::Weighted, pddl::negation(flag), std::move(value)),
                  pair(Kind::Weighted, flag, pddl::number_term(pddl::kUndefined)));
    }
    case Form::Believes:
      return pair(Kind::Believes, term(expression.parts[0]), inner(expression.parts[1]));
    case Form::If:
      return compound(Kind::Add, branches(Kind::Weighted, expression, inner));
    case Form::Sum:
      return over_variable(Kind::Sum, expression, inner);
    case Form::Product:
      return product(expression);
    default: {
      Formula arithmetic{.kind = arithmetic_kind(expression.form), .offset = sink_.offset(expression.text)};
      for (const Expression& part : expression.parts) arithmetic.parts.push_back(inner(part));
      return arithmetic;
    }
  }
}

Formula Translator::product(const Expression& quantifier) {
  Formulas factors{pddl::number_term(1), pddl::number_term(1)};
  for (const pddl::ObjectId object : vocabulary_.objects_of(quantifier.type)) {
    scope_.push_back(pddl::object_term(object));
    factors.push_back(number(quantifier.parts[0]));
    scope_.pop_back();
  }
  return compound(Kind::Multiply, std::move(factors));
}

Formula Translator::effect(const Expression& expression) {
  count(expression);
  const auto inner = [&](const Expression& part) { return effect(part); };
  switch (expression.form) {
    case Form::Assign:
      return assignment(expression.parts[0], expression.parts[1]);
    case Form::Believes:
      return pair(Kind::Believes, term(expression.parts[0]), inner(expression.parts[1]));
    case Form::If:
      return pddl::conjunction(branches(Kind::When, expression, inner));
    case Form::Forall:
      return over_variable(Kind::Forall, expression, inner);
    default: {
      Formula all;
      for (const Expression& part : expression.parts) all.parts.push_back(inner(part));
      return all;
    }
  }
}

// In `believes(c, x()) = y()`, only the property is c's belief, and `y()` is as it really is.
Formula Translator::as_believed(const Expression& target, Formula formula) {
  if (target.form != Form::Believes) return formula;
  return pair(Kind::Believes, term(target.parts[0]), as_believed(target.parts[1], std::move(formula)));
}

Formula Translator::assignment(const Expression& target, const Expression& value) {
  if (target.sort == Sort::Boolean) return truth_assignment(target, value);
  return target.sort == Sort::Number ? number_assignment(target, value) : entity_assignment(target, value);
}

Formula Translator::truth_assignment(const Expression& target, const Expression& value) {
  const auto set = [&](bool truth) { return as_believed(target, condition(believed_in(target), truth)); };
  if (value.form == Form::Truth) return set(value.number != 0);
  return pair(Kind::And, pair(Kind::When, condition(value), set(true)),
              pair(Kind::When, condition(value, false), set(false)));
}

Formula Translator::number_assignment(const Expression& target, const Expression& value) {
  const Expression& named = believed_in(target);
  const Property& property = vocabulary_.properties()[named.index];
  const auto set = [&](Formula amount) {
    return pair(Kind::Assign, as_believed(target, call(Kind::Fluent, property.index, named)), std::move(amount));
  };
  if (!property.unknown_when) return set(number(value));
  const auto flag = [&](bool truth) {
    return as_believed(target, signed_as(call(Kind::Atom, *property.unknown_when, named), truth));
  };
  return pair(Kind::And, pair(Kind::When, is_unknown(value), pair(Kind::And, flag(true), set(pddl::number_term(0)))),
              pair(Kind::When, pddl::negation(is_unknown(value)), pair(Kind::And, flag(false), set(number(value)))));
}

Formula Translator::entity_assignment(const Expression& target, const Expression& value) {
  const Expression& named = believed_in(target);
  const pddl::Variable old =
      pddl::value_variable(vocabulary_.description(), vocabulary_.properties()[named.index].index, slots_);
  const auto set = is_term(value) ? std::optional(is(named, term(value))) : std::nullopt;
  Formula change = as_believed(target, pddl::assign_value(old, is(named, pddl::variable_term(slots_)), set));
  if (is_term(value) || value.sort == Sort::Unknown) return change;
  return pair(Kind::And, std::move(change), quantified(Kind::Forall, named.type, "value", [&](const Formula& each) {
                return pair(Kind::When, is(value, each), as_believed(target, is(named, each)));
              }));
}

}  // namespace agley::sabre
