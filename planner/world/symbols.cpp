#include "planner/world/symbols.hpp"

#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

bool has_variables(const Formula& formula) {
  return formula.kind == Kind::Variable || std::ranges::any_of(formula.parts, has_variables);
}

}  // namespace

Symbols::Objects::Objects(std::shared_ptr<const pddl::Description> declared)
    : description(std::move(declared)),
      count(description->objects.size()),
      by_type(description->types.size()),
      membership(by_type.size() * count, 0) {
  std::vector<std::vector<pddl::TypeId>> wider(by_type.size());
  for (ObjectId object = 0; object < count; ++object) {
    if (description->objects.is_hidden(object)) {
      any_removed = true;
      continue;
    }
    const pddl::TypeId type = description->objects[object].type;
    for (pddl::TypeId wanted = wider[type].empty() ? 0 : description->types.size(); wanted < by_type.size(); ++wanted) {
      if (description->is_a(type, wanted)) wider[type].push_back(wanted);
    }
    for (const pddl::TypeId ancestor : wider[type]) {
      by_type[ancestor].push_back(object);
      membership[(ancestor * count) + object] = 1;
    }
  }
}

Symbols::Objects::Objects(const Objects& earlier, std::shared_ptr<const pddl::Description> declared)
    : description(std::move(declared)),
      count(description->objects.size()),
      by_type(earlier.by_type),
      membership(by_type.size() * count, 0),
      any_removed(!description->objects.hidden().empty()) {
  for (std::size_t type = 0; type < by_type.size(); ++type) {
    std::ranges::copy(std::span(earlier.membership).subspan(type * earlier.count, earlier.count),
                      std::span(membership).subspan(type * count).begin());
  }
  for (const ObjectId object : earlier.description->objects.hidden()) update(object);
  for (const ObjectId object : description->objects.hidden()) update(object);
  for (auto object = static_cast<ObjectId>(earlier.count); object < count; ++object) update(object);
}

void Symbols::Objects::update(ObjectId object) {
  const bool is_there = !description->objects.is_hidden(object);
  for (pddl::TypeId type = 0; type < by_type.size(); ++type) {
    std::uint8_t& member = membership[(type * count) + object];
    if ((member != 0) == is_there || !description->is_a(description->objects[object].type, type)) continue;
    const auto place = std::ranges::lower_bound(by_type[type], object);
    is_there ? by_type[type].insert(place, object) : by_type[type].erase(place);
    member = is_there ? 1 : 0;
  }
}

Symbols::Symbols(const std::shared_ptr<const pddl::Description>& description)
    : rules_(std::make_shared<const RuleIndex>(description)),
      objects_(std::make_shared<const Objects>(description)),
      characters_(std::make_shared<const std::vector<ObjectId>>(find_characters())),
      quoted_goals_(std::make_shared<const GoalNumbers>()) {}

Symbols::Symbols(const Symbols& other, std::shared_ptr<const pddl::Description> description)
    : rules_(other.rules_),
      objects_(std::make_shared<const Objects>(*other.objects_, std::move(description))),
      characters_(std::make_shared<const std::vector<ObjectId>>(find_characters())),
      expressions_(other.expressions_),
      quoted_goals_(other.quoted_goals_) {}

void Symbols::freeze() {
  GoalNumbers numbers;
  const auto add_goals_of = [&](const Occurrence& fact) {
    for (const Formula& goal : fact.formula->parts) {
      if (!goal.is_term() && !has_variables(goal)) numbers.emplace(&goal, intern(goal));
    }
  };
  for (const LiftedRule& rule : rules_->rules()) {
    std::ranges::for_each(rule.reads, add_goals_of);
    std::ranges::for_each(rule.writes, add_goals_of);
  }
  quoted_goals_ = std::make_shared<const GoalNumbers>(std::move(numbers));
  expressions_.freeze();
}

Value Symbols::find_goal(const Formula& goal, Arguments bindings) const {
  const auto quoted = quoted_goals_->find(&goal);
  return quoted != quoted_goals_->end() ? quoted->second : expressions_.find(key_of(goal, bindings, false));
}

std::vector<Atom> Symbols::exclusive_with(const Atom& fact) const {
  std::vector<Atom> patterns;
  for (const Invariant& invariant : rules_->invariants()) invariant.add_rivals(description(), fact, patterns);
  return patterns;
}

std::vector<ObjectId> Symbols::find_characters() const {
  std::vector<ObjectId> all;
  std::ranges::copy_if(rules_->beliefs().named_characters, std::back_inserter(all),
                       [&](ObjectId object) { return exists(object); });
  for (const pddl::TypeId type : rules_->beliefs().character_types) {
    const std::vector<ObjectId> earlier = std::exchange(all, {});
    all.reserve(earlier.size() + objects_of(type).size());
    std::ranges::set_union(earlier, objects_of(type), std::back_inserter(all));
  }
  return all;
}

bool Symbols::is_literal(Value value) const { return pddl::atom_in(expression(value)).kind == Kind::Atom; }

bool Symbols::names_removed(Arguments arguments) const {
  return std::ranges::any_of(
      arguments, [&](Value value) { return is_expression(value) ? names_removed(expression(value)) : !exists(value); });
}

bool Symbols::names_removed(const Formula& formula) const {
  if (formula.kind == Kind::Object) return !exists(formula.index);
  return std::ranges::any_of(formula.parts, [&](const Formula& part) { return names_removed(part); });
}

Formula Symbols::formula(Value value) const {
  return is_expression(value) ? expression(value) : pddl::object_term(value);
}

Formula Symbols::formula(const Atom& atom) const {
  Formula result{.kind = is_function(atom.head) ? Kind::Fluent : Kind::Atom, .index = index_of(atom.head)};
  result.parts.reserve(atom.arguments.size());
  for (const Value value : atom.arguments) result.parts.push_back(formula(value));
  return result;
}

pddl::Call Symbols::call(const Action& action) const {
  return {action.schema, formula(Atom{.arguments = action.arguments}).parts};
}

Formula Symbols::substitute(const Formula& formula, Arguments bindings) const {
  return pddl::replace_variables(formula, [&](const Formula& variable) {
    const bool bound = variable.index < bindings.size() && bindings[variable.index] != kUnbound;
    return bound ? this->formula(bindings[variable.index]) : variable;
  });
}

// Most goals are literals, which need no text to be told apart.
Expressions::Key Symbols::key_of(const Formula& goal, Arguments bindings, bool interning) const {
  const bool denied = goal.kind == Kind::Not;
  const Formula& core = denied ? goal.parts[0] : goal;
  if (core.kind == Kind::Variable) return key_of(substitute(goal, bindings), {}, interning);
  if (core.kind != Kind::Atom) return {.text = pddl::lower_case(description().show(substitute(goal, bindings)))};
  Expressions::Key key{.head = (2 * core.index) + (denied ? 1 : 0)};
  for (const Formula& term : core.parts) {
    key.arguments.push_back(interning ? intern(term, bindings) : find(term, bindings));
  }
  return key;
}

Value Symbols::intern(const Formula& term, Arguments bindings) const {
  if (const Value known = find(term, bindings); known != kUnbound || term.kind == Kind::Variable) return known;
  Formula goal = substitute(term, bindings);
  std::string text = description().show(goal);
  return expressions_.add(key_of(term, bindings, true), {std::move(goal), std::move(text)});
}

Atom Symbols::atom(const Formula& formula, Arguments bindings) const {
  Atom result{head_of(formula), {}};
  for (const Formula& term : formula.parts) {
    result.arguments.push_back(term.kind == Kind::Variable ? bindings[term.index] : intern(term, bindings));
  }
  return result;
}

Action Symbols::action(const pddl::Call& call) const {
  Action result{call.schema, {}};
  for (const Formula& argument : call.arguments) result.arguments.push_back(intern(argument));
  return result;
}

Agents Symbols::agents(const Action& action) const {
  Agents found;
  for (const Formula& term : schema(action).agents) {
    const Value agent = find(term, view(action.arguments));
    if (std::ranges::find(found, agent) == found.end()) found.push_back(agent);
  }
  return found;
}

bool Symbols::involves(const Action& action, ObjectId character) const {
  return std::ranges::any_of(schema(action).agents,
                             [&](const Formula& term) { return find(term, view(action.arguments)) == character; });
}

const std::string& Symbols::text(Value value) const {
  return is_expression(value) ? expressions_[value].text : description().objects[value].name;
}

std::string Symbols::text(const std::string& head, Arguments arguments) const {
  std::string result = "(" + head;
  for (const Value value : arguments) result.append(" ").append(text(value));
  result += ')';
  return result;
}

std::string Symbols::text(const Atom& atom) const {
  if (is_functional(atom.head)) return description().show(formula(atom));
  const std::uint32_t index = index_of(atom.head);
  return text(is_function(atom.head) ? description().functions[index].name : description().predicates[index].name,
              view(atom.arguments));
}

std::string Symbols::text(const Atom& fluent, double value) const {
  return "(= " + text(fluent) + " " + pddl::number_text(value) + ")";
}

std::string Symbols::text(const Action& action) const {
  if (!description().utilities) return text(schema(action).name, view(action.arguments));
  std::string result = schema(action).name + "(";
  for (const Value value : action.arguments) result.append(result.ends_with('(') ? "" : ", ").append(text(value));
  return result + ")";
}

std::vector<std::string> Symbols::texts(std::span<const Action> actions) const {
  std::vector<std::string> all;
  all.reserve(actions.size());
  for (const Action& action : actions) all.push_back(text(action));
  return all;
}

}  // namespace agley::world
