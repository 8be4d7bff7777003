// Another's obvious answer to a step, and whether it keeps a character from taking that step.
//
// An obvious answer is one step by others, none of them a player, that can run at once and by itself reaches a goal of
// each of its agents, as they see it and at no cost to a goal that they rank higher. It deters a step that is taken for
// some goal if it would undo another, which the character intends, which is true, and which ranks above that one. A
// danger that was there already deters the step only if the character could get out of it by some step instead.
//
// The answers that could undo a goal are found by regressing it through the axioms and definitions to partly bound
// actions, so a test costs a few joins however many characters there are. Nothing here is ground, so it is as exact for
// someone whom a partial grounding left out.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "planner/story/settings.hpp"
#include "planner/world/situation.hpp"

namespace agley::story {

struct Deterrent {
  world::Action answer;
  world::Intention at_stake;
};

// Situations are as the character believes them to be, and all have the same symbols.
class Foresight {
 public:
  // The rules must outlive this. Unless they have `foresight`, nothing deters anyone.
  Foresight(const Believability& rules, world::Party party) : rules_(rules), party_(std::move(party)) {}

  // Whether the character has a goal that an answer could cost it, while it acts for this one.
  bool has_more_to_lose(const world::Situation& now, world::Intention reason) const {
    return !goals_above(now, reason).empty();
  }

  // Whether there is such an answer now. If not, no step that leads here is deterred.
  bool is_threatened(const world::Situation& now, world::Intention reason) const;

  // For the step that leads from the one situation to the other.
  std::optional<Deterrent> deterrent(const world::Situation& before, const world::Situation& after,
                                     world::Intention reason) const;
  // Nothing if the step cannot run.
  std::optional<Deterrent> deterrent(const world::Situation& before, const world::Action& step,
                                     world::Intention reason) const;

 private:
  std::vector<world::Intention> goals_above(const world::Situation& now, world::Intention reason) const;
  std::optional<world::Action> answer_against(const world::Situation& now, world::Intention goal) const;
  bool would_answer(const world::Situation& now, world::ObjectId agent, const world::Action& answer) const;
  bool can_escape(const world::Situation& now, world::Intention goal) const;

  const Believability& rules_;
  world::Party party_;
  mutable std::map<world::Value, std::vector<world::Action>> threats_;  // by goal, with kUnbound for any argument
};

}  // namespace agley::story
