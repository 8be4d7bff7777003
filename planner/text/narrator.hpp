// Sentences for steps, goals and reasons, from the templates of a world's text.json or their translations. Whatever has
// no template gets plain text made from its PDDL names. Cheap to copy, and valid for every situation of its world. A
// world's own narrator is immutable. One with a memory of its wordings shares it with its copies, and is for one
// thread.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "planner/json/value.hpp"
#include "planner/text/wordings.hpp"
#include "planner/world/situation.hpp"

namespace agley::text {

struct Languages;
struct Lexicon;
struct Phrasebook;
struct Translation;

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

  const Lexicon& lexicon() const { return *lexicon_; }
  const Languages& languages() const { return *languages_; }
  const std::vector<std::string>& language_tags() const;  // the world's own first
  const std::string& language() const;                    // the one of those that it speaks
  std::string_view full_stop() const;
  WordingMemory* memory() const { return memory_.get(); }

  // These give a narrator who is otherwise the same. A canonical tag that none serves gets the world's own language.
  Narrator with_languages(Languages languages) const;
  Narrator speaking(const std::string& tag) const;
  Narrator with_memory(WordingMemory memory) const;

  // "The goblin walks to the bridge."
  Text step(const world::Situation& before, const world::Action& action, Wording wording = Wording::Next) const;

  // "Walk to the bridge", for menus and quest logs. A step that someone else leads is "Have the witch ...".
  Text order(const world::Situation& before, const world::Action& action, pddl::ObjectId listener) const;

  // "The bandit has the hair tonic." The goal is any condition without free variables.
  Text goal(const world::Symbols& symbols, const pddl::Formula& goal) const;

  // "The bandit wants to have the hair tonic."
  // With literals that are wrongly taken for granted, it goes on ", thinking that the tonic is at the tower."
  Text reason(const world::Symbols& symbols, world::Intention intention, std::span<const pddl::Formula> mistaken = {},
              Wording wording = Wording::Next) const;

  // "The guard goes to the mill, thinking that the thief is there." There must be at least one literal.
  Text thinking(const world::Situation& before, const world::Action& action, pddl::ObjectId character,
                std::span<const pddl::Formula> mistaken) const;

  // "I want to have the nightshade.", as the speaker says it to the listener.
  Text request(const world::Symbols& symbols, const pddl::Formula& goal, pddl::ObjectId speaker,
               pddl::ObjectId listener, Wording wording = Wording::Next) const;

  // A line from another file of the world, whose two parameters are its speaker and its listener.
  Text line(const world::Situation& situation, const Template& words, std::string key, pddl::ObjectId speaker,
            pddl::ObjectId listener, Wording wording = Wording::Next) const;

  // The same, for a line with any parameters. `values` are theirs, in order.
  Text line(const world::Situation& situation, const Template& words, std::string key,
            std::span<const pddl::Variable> parameters, std::span<const world::Value> values,
            Wording wording = Wording::Next) const;

  // A string that is no template, such as a title.
  std::string label(const std::string& key, const std::string& own) const;

  // "Kill the wolf and give the pelt to the witch", from the steps that meet a quest's goal. Without any, "See that the
  // witch has the pelt", or for a goal to keep true, "Make sure that ...". Its key and arguments are the goal's.
  Text title(const world::Situation& situation, const pddl::Formula& goal, pddl::ObjectId listener,
             std::span<const world::Action> steps = {}, bool is_to_keep = false) const;

  // "The goblin cannot walk to the bridge."
  Text cannot(const world::Situation& before, const world::Action& action, pddl::ObjectId who) const;

  // The same for a happening, which nobody takes.
  std::string cannot_happen(const world::Symbols& symbols) const;

  // "Your gold falls from 3 to 1." The fluent is ground, and the numbers are as facts spell them.
  Text change(const world::Symbols& symbols, const pddl::Formula& fluent, const std::string& before,
              const std::string& after, bool rises) const;

  // "the hair tonic"
  std::string name(const world::Symbols& symbols, pddl::ObjectId object) const;

  // What players could be shown but has no template, as `action "walk"`, `predicate "has"` or `object "tonic"`.
  std::vector<std::string> missing(const world::Situation& start) const;

 private:
  explicit Narrator(Lexicon lexicon);

  Phrasebook phrasebook(Wording wording) const;

  std::shared_ptr<const Lexicon> lexicon_;
  std::shared_ptr<const Languages> languages_;
  const Translation* translation_ = nullptr;  // one of those, if any
  std::shared_ptr<WordingMemory> memory_;
};

}  // namespace agley::text
