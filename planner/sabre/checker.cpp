#include "planner/sabre/checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace agley::sabre {
namespace {

std::string_view noun_for(Sort sort) {
  constexpr std::array kNouns{"a condition", "a number", "an entity", R"("?")"};
  return kNouns.at(static_cast<std::size_t>(sort));
}

bool can_be(Sort actual, Sort wanted) {
  return actual == wanted || (actual == Sort::Unknown && wanted != Sort::Boolean);
}

void require_sort(Expression& expression, Sort wanted) {
  if (!can_be(expression.sort, wanted))
    throw Mistake{expression.text, fmt::format("expected {}, not {}", noun_for(wanted), noun_for(expression.sort))};
}

bool is_branch(const Expression& conditional, std::size_t part) {
  return part % 2 == 1 || part + 1 == conditional.parts.size();
}

Expression truth_value(bool truth, std::string_view text) {
  return {.form = Form::Truth, .text = text, .number = truth ? 1.0 : 0.0};
}

bool is_same(const Expression& one, const Expression& other) {
  return one.form == other.form && one.index == other.index && one.number == other.number && one.type == other.type &&
         std::ranges::equal(one.parts, other.parts, is_same);
}

void check_consistent(const Expression& conjunction) {
  constexpr std::ptrdiff_t kMostCompared = 100;  // keeps the work in proportion to the text
  for (auto part = conjunction.parts.begin(); part != conjunction.parts.end(); ++part) {
    const auto contradicts = [&](const Expression& earlier) {
      return earlier.form == Form::Assign && part->form == Form::Assign && is_same(earlier.parts[0], part->parts[0]) &&
             !is_same(earlier.parts[1], part->parts[1]);
    };
    if (std::any_of(part - std::min(part - conjunction.parts.begin(), kMostCompared), part, contradicts))
      throw Mistake{part->text, "this effect has already given that property another value"};
  }
}

}  // namespace

void Checker::check(Expression& expression, Sort wanted) {
  check(expression);
  require_sort(expression, wanted);
}

void Checker::check(Expression& expression) {
  switch (expression.form) {
    case Form::Name:
      resolve_name(expression);
      break;
    case Form::Number:
      expression.sort = Sort::Number;
      break;
    case Form::Unknown:
      expression.sort = Sort::Unknown;
      break;
    case Form::Property:
      resolve_property(expression);
      break;
    case Form::Believes:
      check_character(expression.parts[0]);
      check(expression.parts[1]);
      expression.sort = expression.parts[1].sort;
      expression.type = expression.parts[1].type;
      break;
    case Form::If:
      check_conditional(expression);
      break;
    case Form::Forall:
    case Form::Exists:
    case Form::Sum:
    case Form::Product:
      expression.sort = expression.form == Form::Sum || expression.form == Form::Product ? Sort::Number : Sort::Boolean;
      enter(expression);
      check(expression.parts[0], expression.sort);
      scope_.pop_back();
      break;
    case Form::IsA:
      check(expression.parts[0]);
      expression.type = vocabulary_.type(expression.type_name);
      break;
    case Form::Add:
    case Form::Subtract:
    case Form::Multiply:
    case Form::Divide:
      expression.sort = Sort::Number;
      [[fallthrough]];
    case Form::Not:
    case Form::And:
    case Form::Or:
      for (Expression& part : expression.parts) check(part, expression.sort);
      break;
    default:
      check_comparison(expression);
  }
}

void Checker::enter(Expression& quantifier) {
  if (scope_.size() >= pddl::kMaxVariablesInScope)
    throw Mistake{quantifier.name, fmt::format("over the limit of {} variables at once", pddl::kMaxVariablesInScope)};
  quantifier.type = vocabulary_.variable_type(quantifier.type_name);
  bind(quantifier.name, quantifier.type);
}

void Checker::resolve_name(Expression& name) const {
  const auto variable =
      std::ranges::find_if(scope_.rbegin(), scope_.rend(), [&](const auto& each) { return each.first == name.name; });
  if (variable != scope_.rend()) {
    name.form = Form::Variable;
    name.index = static_cast<std::uint32_t>(scope_.rend() - variable - 1);
    name.type = variable->second;
  } else if (const std::optional<pddl::ObjectId> entity = vocabulary_.find_entity(name.name)) {
    name.form = *entity <= Vocabulary::kTrue ? Form::Truth : Form::Entity;
    name.number = *entity == Vocabulary::kTrue ? 1 : 0;
    name.index = *entity;
    name.type = vocabulary_.description().objects[*entity].type;
  } else if (std::ranges::count(vocabulary_.properties(), name.name, &Property::name) > 0) {
    throw Mistake{name.text, fmt::format(R"*(a property needs parentheses, as in "{}()")*", name.name)};
  } else {
    std::vector<std::string> known = vocabulary_.entity_names();
    for (const auto& each : scope_) known.emplace_back(each.first);
    throw Mistake{name.text, pddl::unknown("entity or variable", name.name, known)};
  }
  name.sort = name.type == Vocabulary::kBoolean ? Sort::Boolean : Sort::Entity;
}

void Checker::check_term(Expression& term) {
  if (term.form == Form::Number) {
    term.form = Form::Name;
    term.name = term.text;
  }
  if (term.form != Form::Name) throw Mistake{term.text, "expected the name of an entity or a variable"};
  resolve_name(term);
}

void Checker::check_character(Expression& term) {
  check_term(term);
  if (!vocabulary_.description().is_a(term.type, Vocabulary::kCharacter))
    throw Mistake{term.text, fmt::format(R"("{}" is not of the type character)", term.name)};
}

bool Checker::fits(const Property& property, const Expression& call) const {
  if (property.name != call.name || property.parameters.size() != call.parts.size()) return false;
  return std::ranges::all_of(property.parameters, [&](const pddl::Variable& parameter) {
    const Expression& argument = call.parts[parameter.slot];
    const std::optional<pddl::ObjectId> only = property.constants[parameter.slot];
    if (only) return argument.form != Form::Variable && *only == argument.index;
    return vocabulary_.description().is_a(argument.type, parameter.type);
  });
}

// Of the properties that fit, the first that was declared is meant.
void Checker::resolve_property(Expression& call) {
  const std::vector<Property>& properties = vocabulary_.properties();
  if (std::ranges::count(properties, call.name, &Property::name) == 0)
    throw Mistake{call.name, pddl::unknown("property", call.name, pddl::names_of(properties))};
  for (Expression& argument : call.parts) check_term(argument);
  const auto found = std::ranges::find_if(properties, [&](const Property& each) { return fits(each, call); });
  if (found == properties.end()) {
    const pddl::Description& description = vocabulary_.description();
    std::vector<std::string> signatures;
    for (const Property& property : properties) {
      if (property.name != call.name) continue;
      std::vector<std::string_view> takes;
      takes.reserve(property.parameters.size());
      for (const pddl::Variable& parameter : property.parameters) {
        const std::optional<pddl::ObjectId> only = property.constants[parameter.slot];
        takes.emplace_back(only ? description.objects[*only].name : description.types[parameter.type].name);
      }
      signatures.push_back(fmt::format("{}({})", property.name, fmt::join(takes, ", ")));
    }
    throw Mistake{call.text, fmt::format("these arguments do not fit {}", fmt::join(signatures, " or "))};
  }
  call.index = static_cast<std::uint32_t>(found - properties.begin());
  call.sort = found->sort;
  call.type = found->value_type;
}

void Checker::check_conditional(Expression& conditional) {
  conditional.sort = Sort::Unknown;
  conditional.type = Vocabulary::kEntity;
  for (std::size_t index = 0; index < conditional.parts.size(); ++index) {
    Expression& part = conditional.parts[index];
    check(part);
    if (conditional.sort == Sort::Unknown && is_branch(conditional, index)) conditional.sort = part.sort;
  }
  for (std::size_t index = 0; index < conditional.parts.size(); ++index)
    require_sort(conditional.parts[index], is_branch(conditional, index) ? conditional.sort : Sort::Boolean);
  if (conditional.parts.size() % 2 == 1) return;
  if (conditional.sort != Sort::Boolean) throw Mistake{conditional.text, R"(this conditional needs an "else")"};
  conditional.parts.push_back(truth_value(true, conditional.text));
}

void Checker::check_comparison(Expression& comparison) {
  if (comparison.form == Form::Assign)
    throw Mistake{comparison.text, R"(only an effect can assign; to compare, write "==")"};
  const bool is_equality = comparison.form == Form::Equal || comparison.form == Form::Unequal;
  for (Expression& side : comparison.parts) is_equality ? check(side) : check(side, Sort::Number);
}

void Checker::check_effect(Expression& effect, bool truth) {
  const Form form = effect.form;
  if (form == Form::Not) {
    Expression negated = std::move(effect.parts[0]);
    effect = std::move(negated);
    check_effect(effect, !truth);
  } else if (form == (truth ? Form::And : Form::Or)) {
    effect.form = Form::And;
    for (Expression& part : effect.parts) check_effect(part, truth);
    check_consistent(effect);
  } else if (form == (truth ? Form::Forall : Form::Exists)) {
    effect.form = Form::Forall;
    enter(effect);
    check_effect(effect.parts[0], truth);
    scope_.pop_back();
  } else if (form == Form::If) {
    for (std::size_t index = 0; index < effect.parts.size(); ++index)
      is_branch(effect, index) ? check_effect(effect.parts[index], truth) : check(effect.parts[index], Sort::Boolean);
  } else if (form == Form::Believes) {
    check_character(effect.parts[0]);
    check_effect(effect.parts[1], truth);
  } else if (form == Form::Name && effect.name == (truth ? "True" : "False")) {
    effect = {.text = effect.text};
  } else {
    check_assignment(effect, truth);
  }
}

void Checker::check_assignment(Expression& effect, bool truth) {
  if (effect.form == Form::Property) {
    check(effect, Sort::Boolean);
    const std::string_view text = effect.text;
    effect = {.form = Form::Assign, .text = text, .parts = {std::move(effect), truth_value(truth, text)}};
    return;
  }
  if (effect.form != Form::Assign && effect.form != Form::Equal && effect.form != Form::Unequal)
    throw Mistake{effect.text, "this cannot be an effect, since it does not say what value a property gets"};
  Expression& target = effect.parts[0];
  Expression& value = effect.parts[1];
  check(target);
  if (believed_in(target).form != Form::Property) throw Mistake{target.text, "only a property can be given a value"};
  check(value, target.sort);
  check_value(believed_in(target), value);
  const bool is_denied = truth == (effect.form == Form::Unequal);
  effect.form = Form::Assign;
  if (!is_denied) return;
  if (target.sort != Sort::Boolean)
    throw Mistake{effect.text, "an effect must say what a value is, not what it is not"};
  value = {.form = Form::Not, .text = value.text, .parts = {std::move(value)}};
}

void Checker::check_value(const Expression& target, Expression& value) {
  const pddl::Description& description = vocabulary_.description();
  if (target.sort == Sort::Number) {
    note_sources(target.index, value);
  } else if (value.form == Form::If) {
    for (std::size_t index = 0; index < value.parts.size(); ++index) {
      if (is_branch(value, index)) check_value(target, value.parts[index]);
    }
  } else if (value.sort == Sort::Entity && !description.is_a(value.type, target.type)) {
    throw Mistake{value.text, fmt::format(R"("{}" takes a value of the type {}, not {})", target.name,
                                          description.types[target.type].name, description.types[value.type].name)};
  }
}

void Checker::note_sources(std::uint32_t property, const Expression& value) {
  if (value.sort == Sort::Unknown) made_unknown_.insert(property);
  if (value.sort != Sort::Number) return;
  if (value.form == Form::Property) flows_.emplace(value.index, property);
  for (const Expression& part : value.parts) note_sources(property, part);
}

std::set<std::uint32_t> Checker::numbers_that_may_be_unknown() const {
  std::set<std::uint32_t> found = made_unknown_;
  for (std::vector<std::uint32_t> waiting(found.begin(), found.end()); !waiting.empty();) {
    const std::uint32_t source = waiting.back();
    waiting.pop_back();
    for (auto flow = flows_.lower_bound({source, 0}); flow != flows_.end() && flow->first == source; ++flow) {
      if (found.insert(flow->second).second) waiting.push_back(flow->second);
    }
  }
  return found;
}

}  // namespace agley::sabre
