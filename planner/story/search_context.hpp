// Everything that the searches for one story share: the world narrowed to who can matter, what could be explained when,
// and the states met so far. Ids here are the subtask's.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/relevance.hpp"
#include "planner/search/state_registry.hpp"
#include "planner/search/subtask.hpp"
#include "planner/story/cast_analysis.hpp"
#include "planner/story/foresight_check.hpp"
#include "planner/story/iterative_widening.hpp"
#include "planner/story/motive_relevance.hpp"
#include "planner/story/priorities.hpp"
#include "planner/story/state_space.hpp"

namespace agley::story {

using Intentions = boost::container::small_vector<task::IntentionId, 4>;

class SearchContext final : public StateSpace {
 public:
  // The grounding is one of the problem's IterativeWidening. The plan is cut short before a step that can never run.
  SearchContext(const StoryProblem& problem, const task::Grounding& grounding, search::Budget& budget);

  const StoryProblem& problem() const { return problem_; }
  const task::Grounding& grounding() const override { return grounding_; }
  const search::Subtask& subtask() const { return subtask_; }
  const task::Task& task() const override { return subtask_.task(); }
  const task::RelaxedGraph& relaxed() const { return relaxed_; }
  const MotiveRelevance& motive_relevance() const { return motive_relevance_; }
  const Priorities& priorities() const { return priorities_; }
  search::Timeline& timeline() { return timeline_; }

  const std::vector<world::ObjectId>& characters() const { return cast_.characters; }

  // To and from the world's terms. Nothing if the action can never run, or never be explained.
  std::optional<task::ActionId> find(const world::Action& action) const;
  const world::Action& lift(task::ActionId action) const override {
    return grounding_.action(subtask_.original(action));
  }
  task::FactId lift_fact(task::FactId fact) const override {
    return subtask_.original(task::Literal(fact, true)).fact();
  }
  world::Intention lift_intention(task::IntentionId id) const { return grounding_.intention(cast_.intentions[id]); }

  std::span<const task::ActionId> plan() const { return plan_; }
  bool is_players(task::ActionId action) const {
    return timeline_.schedule().advances[relaxed_.first_operator[action]] != 0;
  }
  // False for happenings and for the player's steps, whoever joins in them.
  bool needs_reasons(task::ActionId action) const override { return !relaxed_.gates[action].empty(); }

  const task::Condition& goal() const { return queries_[kGoal]; }
  task::NodeId goal_node() const { return relaxed_.query_nodes[kGoal]; }
  task::NodeId not_goal_node() const { return relaxed_.query_nodes[kNotGoal]; }
  // How many of the plan's steps end the story if they cannot run in their turn, which is all or none.
  std::uint32_t spoilable_steps() const {
    return problem_.ends_if_spoiled() ? static_cast<std::uint32_t>(plan_.size()) : 0;
  }
  task::NodeId spoiled_node(std::uint32_t position) const {
    return relaxed_.query_nodes[queries_.size() - spoilable_steps() + position];
  }
  task::NodeId witness_node(world::ObjectId actor) const { return relaxed_.query_nodes[witness_query(actor)]; }

  const task::Condition& witness_condition(world::ObjectId actor) const { return queries_[witness_query(actor)]; }

  // For a step that is not the player's.
  bool witnessed(task::ActionId action, VertexId before, VertexId after) const;

  // The vertex as the character believes it to be. If nobody knows the plan, it is at the plan's end, where the only
  // steps of the players' are those that they would have reasons for.
  VertexId believed_by(VertexId vertex, world::ObjectId character) override;
  task::StateView believed_state(VertexId vertex, world::ObjectId character) const;

  // As many of the steps as can follow each other from a believed vertex, each as it is imagined there.
  std::vector<task::ActionId> foreseeable(VertexId from, std::span<const task::ActionId> steps);

  VertexId start() const { return start_; }
  task::StateView state(VertexId vertex) const override { return registry_.state(vertex); }
  std::uint32_t position(VertexId vertex) const { return registry_.position(vertex); }
  bool goal_holds(VertexId vertex) const { return holds(goal(), state(vertex)); }
  bool is_over(VertexId vertex) const {
    const std::uint32_t next = position(vertex);
    return goal_holds(vertex) ||
           (next < spoilable_steps() && !holds(task().rules[plan_[next]].condition, state(vertex)));
  }
  // Whether the intention's goal becomes true between the two.
  bool achieves(task::IntentionId id, VertexId from, VertexId to) const {
    return holds(task().intentions[id].goal, state(to)) && !holds(task().intentions[id].goal, state(from));
  }
  std::size_t bytes() const override { return registry_.bytes(); }

  VertexId step(VertexId from, task::ActionId action, task::Trace* trace = nullptr) override {
    return registry_.step(from, action, is_players(action), trace);
  }

  // The steps without the one at `index` and those that then cannot run.
  std::vector<task::ActionId> without(VertexId from, std::span<const task::ActionId> steps, std::size_t index);

  // Replaces `actions` with the steps that can run and could be explained, the player's first.
  void moves(VertexId vertex, std::vector<task::ActionId>& actions) const;

  // Whether the step is one of those. A player's step must be their next.
  bool allows(VertexId vertex, task::ActionId action) const;

  // Whether the step alone costs one of its agents more than any reason for it is worth.
  bool is_too_dear(task::ActionId action, VertexId before, VertexId after) const;

  // Makes whatever decides that relevant, so that leaving out irrelevant steps never changes it.
  void want_priorities(search::Relevance& relevance) const;

  // Whether foresight keeps the intention's character from a step of its own, between two vertices that it believes in.
  bool is_deterred(task::IntentionId intention, VertexId before, VertexId after) {
    return problem_.believability.foresight && !priorities_.above(intention).empty() &&
           foresight_.deters(intention, before, after);
  }

  // The intentions that could explain the action here.
  Intentions possible_reasons(VertexId vertex, task::ActionId action, world::ObjectId agent) const;

 private:
  static constexpr std::size_t kGoal = 0;
  static constexpr std::size_t kNotGoal = 1;

  CastAnalysis cast_for_plan(search::Budget& budget);
  std::vector<task::ActionId> imaginable_steps() const;
  task::ActionId as_imagined(task::ActionId action) const;
  MotiveRelevance find_motive_relevance(search::Budget& budget);
  std::vector<task::ActionId> translate_plan() const;
  std::vector<task::Condition> translate_queries();
  task::RelaxedGraph relax() const;
  world::Lists<task::Literal> precluded_by_plan() const;
  search::Timeline start_timeline() const;
  std::size_t witness_query(world::ObjectId actor) const;
  bool could_be_explained(VertexId vertex, task::ActionId action) const;
  bool thinks_possible(VertexId vertex, task::ActionId action, world::ObjectId agent) const {
    return !task().beliefs || holds(task().rules[action].condition, believed_state(vertex, agent));
  }
  bool is_open(const task::RelaxedGraph::Gate& gate, VertexId vertex, world::ObjectId agent) const;

  StoryProblem problem_;
  const task::Grounding& grounding_;
  std::vector<task::ActionId> ground_plan_;
  CastAnalysis cast_;
  search::Subtask subtask_;
  std::vector<task::ActionId> plan_;
  // The author's goal, its negation, each character's witness condition, and that each spoilable step cannot run.
  std::vector<task::Condition> queries_;
  task::RelaxedGraph relaxed_;
  Priorities priorities_;
  search::Timeline timeline_;
  MotiveRelevance motive_relevance_;
  search::StateRegistry registry_;
  VertexId start_;
  ForesightCheck foresight_{*this, problem_.believability, problem_.party()};
};

}  // namespace agley::story
