// What the values in facts and actions stand for: a world's objects, as one game has them, and its goals.
//
// A goal that the world did not start with is numbered when it is first met. So such a value, and an Atom, Action or
// Intention that has one, means something only to the Symbols that numbered it, and to later copies of those. Each
// call of World::start or World::situate gives new Symbols. Pass text between unrelated situations.
#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "planner/pddl/reader.hpp"
#include "planner/world/expressions.hpp"
#include "planner/world/rule_index.hpp"

namespace agley::world {

// What a function that has a default starts at; see Symbols::unset_value.
inline double default_value(const pddl::Function& function) {
  return std::clamp(0.0, function.minimum, function.maximum);
}

// Safe to share between threads.
class Symbols {
 public:
  explicit Symbols(const std::shared_ptr<const pddl::Description>& description);

  // The same rules and goals, for a description that differs only by further or hidden objects.
  Symbols(const Symbols& other, std::shared_ptr<const pddl::Description> description);

  // A removed object keeps its place in `objects`; ask `exists`.
  const pddl::Description& description() const { return *objects_->description; }
  const RuleIndex& rules() const { return *rules_; }

  // Whether no effect mentions it.
  bool is_static_predicate(pddl::PredicateId predicate) const { return rules_->is_static(predicate_head(predicate)); }
  bool is_static_function(pddl::FunctionId function) const { return rules_->is_static(function_head(function)); }
  // What is read where nothing has set the function: its default, or else pddl::kUndefined.
  double unset_value(pddl::FunctionId id) const {
    const pddl::Function& function = description().functions[id];
    return is_static_function(id) && !function.is_meter ? pddl::kUndefined : default_value(function);
  }
  bool is_derived(Head head) const { return !is_function(head) && description().predicates[index_of(head)].derived; }

  // Patterns, with kUnbound for any object. No other fact that fits one can be true together with this fact. Where the
  // fact itself has kUnbound, these are the patterns that some object there might have.
  std::vector<Atom> exclusive_with(const Atom& fact) const;
  bool is_functional(Head head) const {
    return !is_function(head) && description().predicates[index_of(head)].is_functional;
  }

  // A removed object is of no type, and no fact mentions it.
  bool exists(ObjectId object) const { return is_of_type(object, pddl::kObjectType); }
  bool mentions_removed(Arguments arguments) const { return objects_->any_removed && names_removed(arguments); }
  const std::vector<ObjectId>& objects_of(pddl::TypeId type) const { return objects_->by_type[type]; }
  bool is_of_type(Value value, pddl::TypeId type) const {
    if (is_expression(value)) return type == pddl::kExpressionType && is_literal(value);
    return objects_->membership[(std::size_t{type} * objects_->count) + value] != 0;
  }

  // Those who have beliefs: whoever can be an agent, an observer or a believer.
  bool is_character(Value value) const { return std::ranges::binary_search(*characters_, ObjectId(value)); }
  const std::vector<ObjectId>& characters() const { return *characters_; }  // in rising order

  // The formula with its free variables replaced by their values.
  pddl::Formula substitute(const pddl::Formula& formula, Arguments bindings) const;

  // The value of a term or goal. `find` gives kUnbound for a goal that was never interned.
  Value intern(const pddl::Formula& term, Arguments bindings = {}) const;
  Value find(const pddl::Formula& term, Arguments bindings = {}) const {
    if (term.kind == pddl::Kind::Variable) return bindings[term.index];
    return term.kind == pddl::Kind::Object ? term.index : find_goal(term, bindings);
  }

  // For an Atom or a Fluent.
  Atom atom(const pddl::Formula& formula, Arguments bindings = {}) const;
  Action action(const pddl::Call& call) const;

  // Their inverses.
  pddl::Formula formula(Value value) const;
  pddl::Formula formula(const Atom& atom) const;
  pddl::Call call(const Action& action) const;
  const pddl::Formula& expression(Value value) const { return expressions_[value].formula; }

  const pddl::Schema& schema(const Action& action) const { return description().actions[action.schema]; }
  Agents agents(const Action& action) const;  // each once; none for a happening
  bool involves(const Action& action, ObjectId character) const;

  const std::string& text(Value value) const;  // an object's name, or a goal's text
  std::string text(const std::string& head, Arguments arguments) const;
  std::string text(const Atom& atom) const;
  std::string text(const Atom& fluent, double value) const;  // `(= (gold thief) 3)`
  std::string text(const Action& action) const;  // `(walk tom home)`, or `walk(Tom, Home)` in a problem of Sabre's
  std::vector<std::string> texts(std::span<const Action> actions) const;

  // For World, once it has loaded.
  void freeze();

 private:
  struct Objects {
    explicit Objects(std::shared_ptr<const pddl::Description> declared);
    Objects(const Objects& earlier, std::shared_ptr<const pddl::Description> declared);

    void update(ObjectId object);

    std::shared_ptr<const pddl::Description> description;
    std::size_t count = 0;
    std::vector<std::vector<ObjectId>> by_type;
    std::vector<std::uint8_t> membership;  // by type, then object
    bool any_removed = false;
  };

  using GoalNumbers = boost::unordered_flat_map<const pddl::Formula*, Value>;

  std::vector<ObjectId> find_characters() const;
  Value find_goal(const pddl::Formula& goal, Arguments bindings) const;
  bool is_literal(Value value) const;
  bool names_removed(Arguments arguments) const;
  bool names_removed(const pddl::Formula& formula) const;
  Expressions::Key key_of(const pddl::Formula& goal, Arguments bindings, bool interning) const;

  std::shared_ptr<const RuleIndex> rules_;
  std::shared_ptr<const Objects> objects_;
  std::shared_ptr<const std::vector<ObjectId>> characters_;
  mutable Expressions expressions_;
  std::shared_ptr<const GoalNumbers> quoted_goals_;  // those that the rules spell out in full, which need no text
};

// Calls `visit` with each binding of the variables added to `bindings`, the last variable changing fastest, until it
// returns false. Returns whether it never did. This is the product of the types, for where every instance is wanted.
// To find those that meet a condition, use Situation::matches.
template <typename Visit>
bool for_each_binding(const Symbols& symbols, std::span<const pddl::Variable> variables, Values& bindings,
                      Visit visit) {
  if (variables.empty()) return visit();
  const std::size_t scope = bindings.size();
  const pddl::Variable& variable = variables.front();
  if (scope <= variable.slot) bindings.resize(variable.slot + 1, kUnbound);
  const bool finished = std::ranges::all_of(symbols.objects_of(variable.type), [&](ObjectId object) {
    bindings[variable.slot] = object;
    return for_each_binding(symbols, variables.subspan(1), bindings, visit);
  });
  bindings.resize(scope);
  return finished;
}

}  // namespace agley::world
