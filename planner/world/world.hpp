// A world's rules and its own starting state, and the way from a request's `state` to a situation. A world is never
// ground: loading it costs what its facts cost, and an edit costs what it changes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/world/canonical_text.hpp"
#include "planner/world/deadline.hpp"
#include "planner/world/fact_edits.hpp"
#include "planner/world/situation.hpp"

namespace agley::world {

// A request's `state`, applied in this order.
struct StateEdit {
  std::vector<std::pair<std::string, std::string>> objects;  // name and type. A removed one may come back
  std::map<std::string, pddl::Wording> wordings;             // for some of those, by name
  std::optional<std::vector<std::string>> facts;             // in place of all the facts
  std::vector<std::string> remove;
  std::vector<std::string> add;
  std::vector<std::string> set;             // as `add`, and the facts that are exclusive with each become false
  std::vector<std::string> effects;         // each sees what those before it did. Axioms fire only after the whole edit
  std::vector<std::string> remove_objects;  // each goes with every fact that mentions it
  // For a save: in place of all the beliefs, as the texts of shared_beliefs.hpp.
  std::optional<std::vector<std::string>> beliefs;

  bool empty() const {
    return !facts && !beliefs && objects.empty() && remove.empty() && add.empty() && set.empty() && effects.empty() &&
           remove_objects.empty();
  }
};

// Safe to share between threads.
class World {
 public:
  // Throws InputError if its axioms never settle, or take too many steps to; and Refusal at the deadline.
  explicit World(pddl::Description description, const Deadline& deadline = {});

  const pddl::Description& description() const { return symbols_->description(); }
  const Symbols& symbols() const { return *symbols_; }  // to ask about the world's own objects and rules

  // Each call gives symbols of its own, so keep the result. The start's state is valid with any of this world's.
  Situation start() const;

  // The first edits the problem's `:init`, before any axiom has fired. Both throw Refusal, pointing into `/state`.
  Situation situate(const StateEdit& edit, const Deadline& deadline = {}) const;
  Situation situate(const Situation& from, const StateEdit& edit, const Deadline& deadline = {}) const;

  // The start, with these facts made false and then those made true. It is a quick way to open a session, and gives
  // nothing unless each is written as Symbols would write it, and the result has no beliefs and is settled already.
  std::optional<Situation> restore(std::span<const std::string> remove, std::span<const std::string> add,
                                   const Deadline& deadline = {}) const;

  // The same with these beliefs, which are texts of shared_beliefs.hpp, for a state that has settled in this very
  // world. It takes that on trust, since trying every axiom in every mind would cost more than the request.
  std::optional<Situation> restore_settled(std::span<const std::string> remove, std::span<const std::string> add,
                                           std::span<const std::string> beliefs, const Deadline& deadline = {}) const;

  const CanonicalText& canonical_text() const { return canonical_text_; }

 private:
  std::optional<Assignment> read_canonical(const Symbols& symbols, const std::string& fact) const;
  std::optional<std::vector<Assignment>> read_changes(const Symbols& symbols, std::span<const std::string> remove,
                                                      std::span<const std::string> add) const;
  Situation edited(Situation from, std::span<const Belief> listed, const StateEdit& edit, std::span<const Action> awake,
                   const Deadline& deadline) const;

  std::shared_ptr<const Symbols> symbols_;
  std::shared_ptr<const pddl::Description> without_facts_;  // to copy when the objects change
  State initial_;                                           // not settled
  std::vector<Belief> initial_beliefs_;
  std::vector<Action> awake_;  // the axioms that can fire in that, by their rule's number
  State start_;
  CanonicalText canonical_text_;
  KnownFacts known_facts_;  // those of the start
};

}  // namespace agley::world
