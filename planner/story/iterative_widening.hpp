// The groundings in which one request looks for its answer, from the first to try to the widest.
//
// If all that anyone could have a reason for is little, that is the only one. It is complete: it has every action of
// every valid story and explanation, so what a search proves in it is true of the world. Otherwise partial groundings
// come first, each around a few characters' own plans. What is found in one is valid, but nothing is proven by it. If
// none of those has an answer, the complete grounding is tried once more with a far higher limit.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "planner/search/budget.hpp"
#include "planner/story/settings.hpp"
#include "planner/story/story.hpp"
#include "planner/task/grounding.hpp"

namespace agley::story {

// What a story is asked to be. It refers to its parts, which must outlive it.
struct StoryProblem {
  const world::Situation& situation;
  const pddl::Formula& goal;
  const Believability& believability;
  const StorySettings* settings = nullptr;  // null without a player
  std::span<const world::Action> plan;      // at most kWindowSteps
  std::span<const world::Action> required;  // others' steps that are asked for or about. Every grounding has them

  world::Party party() const { return settings == nullptr ? world::Party() : settings->party(); }
  bool ends_if_spoiled() const { return settings != nullptr && settings->direction.thwart == Thwart::Plan; }

  bool may_act(world::ObjectId character) const;
  // Orders characters by the seed, and does not if there is none.
  std::uint64_t lot_of(world::ObjectId character) const;

  // Whether nobody knows the plan. In what others imagine, the players are then characters like any other.
  bool hides_plan() const { return situation.may_be_mistaken() && situation.description().witness.has_value(); }
  world::Party known_to_follow_plan() const { return hides_plan() ? world::Party() : party(); }
};

inline constexpr std::int64_t kRulesAtLast = 30'000;          // for the default budget
inline constexpr std::int64_t kShareOfAPartialGrounding = 4;  // one part in so many of the nodes left

class ActionSelector;

class IterativeWidening {
 public:
  IterativeWidening(const StoryProblem& problem, search::Budget& budget);
  ~IterativeWidening();
  IterativeWidening(const IterativeWidening&) = delete;
  IterativeWidening& operator=(const IterativeWidening&) = delete;

  // Null if there is no other, or if the time has ended. It lasts until the next call.
  const task::Grounding* next();

  // After a story was found in a partial grounding: one for that story and for some bystanders who might raise its
  // rank. Null if there are none.
  const task::Grounding* with_subplots(const Story& story);

  // Whether a larger budget would have given more partial groundings.
  bool was_cut_short() const;

  // Whether the last one was complete.
  bool is_complete() const { return complete_; }

 private:
  enum class Phase : std::uint8_t { Small, Partial, Done };

  bool ground_all(std::int64_t most_rules);
  bool ground_part(std::vector<world::Action> actions);

  StoryProblem problem_;
  search::Budget& budget_;
  Phase phase_ = Phase::Small;
  std::unique_ptr<ActionSelector> selector_;
  std::optional<task::Grounding> grounding_;
  bool complete_ = false;
};

}  // namespace agley::story
