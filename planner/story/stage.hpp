// Everything that the searches for one story share: the world narrowed to who can matter, what could be explained when,
// and the states met so far. Ids here are the subtask's.
#pragma once

#include <boost/container/small_vector.hpp>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/relevance.hpp"
#include "planner/search/state_space.hpp"
#include "planner/search/subtask.hpp"
#include "planner/story/casting.hpp"
#include "planner/story/priorities.hpp"
#include "planner/story/prospects.hpp"
#include "planner/story/witness.hpp"

namespace agley::story {

using search::VertexId;

// What a story is asked to be. Ids here are the grounding's.
struct Brief {
  const world::Situation& situation;
  const pddl::Formula& goal;
  const Believability& believability;
  const Settings* settings = nullptr;  // null without a player
  std::span<const world::ActionId> plan;
};

using Intentions = boost::container::small_vector<world::IntentionId, 4>;

class Stage {
 public:
  Stage(const Brief& brief, search::Budget& budget);
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;

  const Brief& brief() const { return brief_; }
  const world::Grounding& grounding() const { return *brief_.situation.grounding; }
  const search::Subtask& subtask() const { return subtask_; }
  const world::Task& task() const { return subtask_.task(); }
  const world::RelaxedGraph& relaxed() const { return relaxed_; }
  const Prospects& prospects() const { return prospects_; }
  const Priorities& priorities() const { return priorities_; }
  search::Timeline& timeline() { return timeline_; }
  Witness& witness() { return witness_; }
  world::IntentionId original_intention(world::IntentionId id) const { return casting_.intentions[id]; }

  std::span<const world::ActionId> plan() const { return plan_; }
  bool is_players(world::ActionId action) const {
    return timeline_.schedule().advances[relaxed_.first_operator[action]] != 0;
  }
  bool needs_reasons(world::ActionId action) const { return !relaxed_.gates[action].empty(); }

  const world::Condition& goal() const { return queries_[kGoal]; }
  world::NodeId goal_node() const { return relaxed_.query_nodes[kGoal]; }
  world::NodeId not_goal_node() const { return relaxed_.query_nodes[kNotGoal]; }
  world::NodeId witness_node(world::ObjectId actor) const { return relaxed_.query_nodes[witness_query(actor)]; }

  const world::Condition& witness_condition(world::ObjectId actor) const { return queries_[witness_query(actor)]; }

  // For a step that is not the player's.
  bool witnessed(world::ActionId action, VertexId before, VertexId after) const;

  VertexId start() const { return start_; }
  world::StateView state(VertexId vertex) const { return space_.state(vertex); }
  std::uint32_t position(VertexId vertex) const { return space_.position(vertex); }
  bool goal_holds(VertexId vertex) const { return holds(goal(), state(vertex)); }
  std::size_t bytes() const { return space_.bytes(); }

  VertexId step(VertexId from, world::ActionId action, world::Trace* trace = nullptr) {
    return space_.step(from, action, is_players(action), trace);
  }

  // The vertices before each step, and after the last.
  std::vector<VertexId> walk(VertexId from, std::span<const world::ActionId> steps);

  // The steps without the one at `index` and those that then cannot run.
  std::vector<world::ActionId> without(VertexId from, std::span<const world::ActionId> steps, std::size_t index);

  // Replaces `actions` with the steps that can run and could be explained, the player's first.
  void moves(VertexId vertex, std::vector<world::ActionId>& actions) const;

  // Whether the step is one of those. A player's step must be their next.
  bool allows(VertexId vertex, world::ActionId action) const;

  // Whether the step alone costs one of its agents more than any reason for it is worth.
  bool is_too_dear(world::ActionId action, VertexId before, VertexId after) const;

  // Makes whatever decides that relevant, so that leaving out irrelevant steps never changes it.
  void want_priorities(search::Relevance& relevance) const;

  // The intentions that could explain the action here.
  Intentions possible_reasons(VertexId vertex, world::ActionId action, world::ObjectId agent) const;

 private:
  static constexpr std::size_t kGoal = 0;
  static constexpr std::size_t kNotGoal = 1;

  std::vector<world::ActionId> translate_plan() const;
  std::vector<world::Condition> translate_queries();
  world::RelaxedGraph relax() const;
  world::Lists<world::Literal> precluded_by_plan() const;
  search::Timeline start_timeline() const;
  std::size_t witness_query(world::ObjectId actor) const;
  bool could_be_explained(VertexId vertex, world::ActionId action) const;
  bool is_open(const world::RelaxedGraph::Gate& gate, VertexId vertex, world::ObjectId agent) const;

  Brief brief_;
  Witness witness_;
  Casting casting_;
  search::Subtask subtask_;
  std::vector<world::ActionId> plan_;
  std::vector<world::Condition> queries_;  // the author's goal, its negation, and each character's witness condition
  world::RelaxedGraph relaxed_;
  Priorities priorities_;
  search::Timeline timeline_;
  Prospects prospects_;
  search::StateSpace space_;
  VertexId start_;
};

}  // namespace agley::story
