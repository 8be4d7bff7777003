// English for steps, goals and reasons, from the templates of a world's text.json. Whatever has no template gets plain
// text made from its PDDL names. Immutable, cheap to copy, and valid for every situation of its world.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/world/situation.hpp"

namespace agley::text {

struct Lexicon;
struct Template;

// `key` and `args` let a game say the same in another language. The arguments are PDDL names, by parameter.
struct Text {
  std::string text;
  std::string key;
  std::vector<std::pair<std::string, std::string>> args;
};

class Narrator {
 public:
  Narrator();  // with no templates

  // Compiles text.json, and reports its errors through `file`.
  Narrator(const pddl::Description& description, const json::Value& file)
      : Narrator(description, std::span(&file, 1)) {}
  // The same for several such files, of which a later one's entry replaces an earlier one's.
  Narrator(const pddl::Description& description, std::span<const json::Value> files);

  // "The goblin walks to the bridge."
  Text step(const world::Situation& before, const world::Action& action) const;

  // "Walk to the bridge", for menus and quest logs. A step that someone else leads is "Have the witch ...".
  Text order(const world::Situation& before, const world::Action& action, pddl::ObjectId listener) const;

  // "The bandit has the hair tonic." The goal is any condition without free variables.
  Text goal(const world::Symbols& symbols, const pddl::Formula& goal) const;

  // "The bandit wants to have the hair tonic."
  // With literals that are wrongly taken for granted, it goes on ", thinking that the tonic is at the tower."
  Text reason(const world::Symbols& symbols, world::Intention intention,
              std::span<const pddl::Formula> mistaken = {}) const;

  // "The guard goes to the mill, thinking that the thief is there." There must be at least one literal.
  Text thinking(const world::Situation& before, const world::Action& action, pddl::ObjectId character,
                std::span<const pddl::Formula> mistaken) const;

  // "I want to have the nightshade.", as the speaker says it to the listener.
  Text request(const world::Symbols& symbols, const pddl::Formula& goal, pddl::ObjectId speaker,
               pddl::ObjectId listener) const;

  // A line from another file of the world, whose two parameters are its speaker and its listener.
  Text line(const world::Situation& situation, const Template& words, std::string key, pddl::ObjectId speaker,
            pddl::ObjectId listener) const;

  // The same, for a line with any parameters. `values` are theirs, in order.
  Text line(const world::Situation& situation, const Template& words, std::string key,
            std::span<const pddl::Variable> parameters, std::span<const world::Value> values) const;

  // "The goblin cannot walk to the bridge."
  Text cannot(const world::Situation& before, const world::Action& action, pddl::ObjectId who) const;

  // "Your gold falls from 3 to 1." The fluent is ground, and the numbers are as facts spell them.
  Text change(const world::Symbols& symbols, const pddl::Formula& fluent, const std::string& before,
              const std::string& after, bool rises) const;

  // "the hair tonic"
  std::string name(const world::Symbols& symbols, pddl::ObjectId object) const;

  // What players could be shown but has no template, as `action "walk"`, `predicate "has"` or `object "tonic"`.
  std::vector<std::string> missing(const world::Situation& start) const;

 private:
  std::shared_ptr<const Lexicon> lexicon_;
};

}  // namespace agley::text
