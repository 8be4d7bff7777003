// The rule that no story has a blow which an ally plainly stops, as a search applies it.
//
// Like being explained, that depends only on the step and its vertex. So it is asked lazily, of the stories that would
// be returned, and a step that fails is cut as a refuted one is. No bound knows of the rule, so all of them still hold.
// A vertex may lack an ally's beliefs, though. So where those can be mistaken, each path is asked about afresh, and a
// cut may lose a story that came another way.
//
// The best story that was turned down is kept. If no other thwarts the plan, it is told as far as the blow, which then
// gives way to the rescue and the rest of the plan.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "planner/story/allies.hpp"
#include "planner/story/explainer.hpp"
#include "planner/story/rank_bound.hpp"
#include "planner/story/thwart.hpp"

namespace agley::story {

class AllyCheck {
 public:
  explicit AllyCheck(SearchContext& context);

  // The index of the first of a story's steps that an ally would stop.
  std::optional<std::size_t> first_stopped(Steps steps);

  // Whether a step was stopped that might not have been after other steps to its vertex.
  bool may_have_lost_stories() const;

  // Takes a story that would be valid but for that.
  void keep_if_best(Objective objective, Steps steps);

  // The one that was kept; empty if none was.
  const std::vector<task::ActionId>& averted() const { return averted_; }

  // From that story as it would have been told, the one in which the plan succeeds.
  ThwartResult tell_rescue(Story averted);

 private:
  // A vertex, and steps from it of which the last is asked about.
  using Question = std::pair<VertexId, std::vector<task::ActionId>>;

  Question question(VertexId vertex, Steps steps, std::size_t index) const;
  const Rescue& rescue_in(Steps steps, std::size_t index);

  SearchContext& context_;
  Allies allies_;
  bool may_have_allies_ = false;
  std::map<Question, std::optional<Rescue>> rescues_;
  std::vector<task::ActionId> averted_;
  std::pair<bool, Objective> averted_rank_{true, {}};  // first whether the player would miss the rescue
};

}  // namespace agley::story
