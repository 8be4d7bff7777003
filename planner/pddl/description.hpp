// A domain and a problem, read and checked together: a domain may name an object that only the problem declares.
// Names keep the author's spelling and are found in any letter case.
#pragma once

#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "planner/pddl/diagnostics.hpp"
#include "planner/pddl/formula.hpp"
#include "planner/pddl/limits.hpp"
#include "planner/pddl/number.hpp"

namespace agley::pddl {

std::string lower_case(std::string_view text);

// What two spellings of one name share: A to Z in lower case, and an accent composed with its letter, since editors
// differ in that.
std::string name_key(std::string_view name);

// Things with a `name`, in the order of their declaration.
template <typename Entry, typename Index = std::uint32_t>
class Table {
 public:
  Index add(Entry entry) {
    indices_.emplace(name_key(entry.name), size());
    entries_.push_back(std::move(entry));
    return size() - 1;
  }

  std::optional<Index> find(std::string_view name) const {
    const std::string key = name_key(name);
    if (const auto found = indices_.find(key); found != indices_.end()) return found->second;
    if (!shared_indices_) return std::nullopt;
    const auto found = shared_indices_->find(key);
    return found == shared_indices_->end() || is_hidden(found->second) ? std::nullopt : std::optional(found->second);
  }

  // Lets later copies share the index of the names so far, which is most of what a copy costs.
  void share() {
    if (!shared_indices_) shared_indices_ = std::make_shared<const Indices>(std::exchange(indices_, {}));
  }

  // A hidden entry keeps its index, and is no longer found by its name.
  void hide(Index index) {
    indices_.erase(name_key(entries_[index].name));
    hidden_.insert(index);
  }
  void unhide(Index index) {
    indices_.emplace(name_key(entries_[index].name), index);
    hidden_.erase(index);
  }
  bool is_hidden(Index index) const { return hidden_.contains(index); }
  const std::set<Index>& hidden() const { return hidden_; }

  std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
  const Entry& operator[](Index index) const { return entries_[index]; }
  Entry& operator[](Index index) { return entries_[index]; }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  using Indices = boost::unordered_flat_map<std::string, Index>;

  std::vector<Entry> entries_;
  std::shared_ptr<const Indices> shared_indices_;
  Indices indices_;
  std::set<Index> hidden_;
};

struct Type {
  std::string name;
  std::vector<TypeId> parents;
  std::vector<TypeId> options;    // for `(either a b)`, which is a type of that name
  std::bitset<kMaxTypes> covers;  // the named types whose objects are of this type
};

// How a game wants an object spoken of, with the keys of an entry in text.json's "names".
struct Wording {
  std::optional<std::string> name;
  std::optional<std::string> pronoun;
  std::optional<bool> plural;

  bool operator==(const Wording&) const = default;
};

struct Object {
  std::string name;
  TypeId type = kObjectType;
  std::shared_ptr<const Wording> wording;  // only if a request gave one
};

struct Predicate {
  std::string name;
  std::vector<std::vector<Variable>> signatures;  // several if it is overloaded
  bool derived = false;
  bool is_functional = false;  // an object fluent: its last argument is its value, of which it has at most one
};

// Declared as `(gold ?c - character) - (integer 0 100)`; `- integer`, `- number` or nothing gives the widest bounds.
struct Function {
  std::string name;
  std::vector<Variable> parameters;
  double minimum = -kLargestInteger;
  double maximum = kLargestInteger;
  // For a shorthand that a system declares: the numeric expression, without quantifiers, that is read in its place.
  std::optional<Formula> meaning;
  bool is_integer = true;
  bool is_meter = false;  // a system shows it for everyone, so it has a default even if no effect changes it
};

// Who observes an action, besides its agents: those for whom the condition holds just before it.
struct Observers {
  Variable who;  // its slot is the first after the action's parameters
  Formula condition;
};

// An action, an axiom, or one definition of a derived predicate, whose `effect` is then the atom that it defines.
struct Schema {
  std::string name;  // an axiom may have none
  std::vector<Variable> parameters;
  Formula condition;
  Formula effect;               // without its increases of `total-cost`
  std::vector<Formula> agents;  // terms
  std::optional<Formula> cost;  // their sum
  std::uint32_t stratum = 0;    // a definition negates only derived predicates of lower strata
  Place place;
  std::optional<Observers> observers;
  bool is_withheld = false;                                // a happening that no story may choose
  std::vector<std::shared_ptr<const Source>> extended_in;  // the other files that have an `:extend` of it

  // Of a part of one of its formulas, whose offset counts on through those files as if they followed its own.
  Place place_at(std::uint32_t offset) const;
};

// What everyone wants in a problem of Sabre's, in place of intentions and a goal: numeric expressions to be raised. In
// them, outside a condition, a Weighted stands only in an Add of nothing else, of whose conditions exactly one holds.
struct Utilities {
  TypeId characters = kObjectType;  // the type of those who have beliefs
  Formula of_author{.kind = Kind::Number};
  std::vector<std::pair<ObjectId, Formula>> of_characters;  // anyone else wants nothing
};

struct Description {
  std::string domain_name;
  std::string problem_name;
  Table<Type, TypeId> types;
  Table<Object, ObjectId> objects;  // the domain's constants, then the problem's objects
  Table<Predicate, PredicateId> predicates;
  Table<Function, FunctionId> functions;  // never `total-cost`
  Table<Schema, SchemaId> actions;
  std::vector<Schema> axioms;
  std::vector<Schema> definitions;
  // Effects that a system applies and no character chooses, such as a reward. They are in no task, but what they
  // can change is not static. Their names differ from each other's and from the actions'.
  std::vector<Schema> interventions;
  bool has_object_fluents = false;
  bool has_costs = false;  // if so an action without a cost is free; if not, each costs 1
  // Ground: an Atom, an Equal of a Fluent and a Number, or a Believes. What is believed is one of those three, a Not of
  // an Atom, or an And of any of them.
  std::vector<Formula> initial;
  std::vector<std::pair<std::size_t, std::shared_ptr<const Source>>> initial_files;  // each with its first fact's index
  Formula goal;
  Place goal_place;
  // Set only if characters know just what they witness: whether slot 0 sees a step that slot 1 takes.
  std::optional<Formula> witness;
  // How deep beliefs are kept. Below it, a character takes others to believe what they themselves believe.
  std::uint32_t belief_depth = kDefaultBeliefDepth;
  // Set only for a problem in Sabre's language, whose steps then follow Sabre's rules where those differ.
  std::optional<Utilities> utilities;

  // The files that the domain and the problem include, the library's among them, in the order of their sections.
  std::vector<std::shared_ptr<const Source>> included;

  bool is_a(TypeId narrow, TypeId wide) const;

  // Where an element of `initial` was written.
  Place place_of_initial(const Formula& fact) const;

  // Canonical text: single spaces, the author's spelling. `scope` names the formula's free variables, by slot.
  std::string show(const Formula& formula, std::span<const Variable> scope = {}) const;
};

}  // namespace agley::pddl
