// The rank of stories with a player: what a step earns, and an optimistic bound on the best story through a vertex.
// The criteria, in order, are the most goals seen achieved, the player's steps nearest to `plan_share`, the fewest
// steps, and the most goals seen attempted.
//
// The bound is a delete relaxation. It runs the Timeline from the vertex, and counts each goal that some step could
// achieve in the player's sight before a position at which the author's goal could hold or, where that counts, the
// player's next step could fail to run. Every real continuation is in the timeline, and a goal is left out only if it
// needs something that the ending or a rival goal uses up for good. So no story through the vertex ranks better, and
// branch and bound may drop it. The estimate is FF's, and only orders nodes.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/search/relaxed_planner.hpp"
#include "planner/story/search_context.hpp"

namespace agley::story {

// A set of the goals that can earn rank.
using Goals = std::uint64_t;

// The first two criteria as one number. The smaller is the better.
using Grade = std::uint32_t;

// The first three criteria.
struct Objective {
  Grade grade = ~Grade{0};
  search::Cost length = 0;

  auto operator<=>(const Objective&) const = default;
};

class RankBound {
 public:
  // With no goals counted, every story is as good as another that ends at the same position.
  enum class Counting : std::uint8_t { Everything, Nothing };

  explicit RankBound(SearchContext& context, Counting counting = Counting::Everything);

  Objective objective_of(std::span<const task::ActionId> steps) const;

  // The goals won once this step is taken.
  Goals after(Goals won, task::ActionId action, VertexId from, VertexId to) const;

  Grade grade(Goals won, std::uint32_t position) const;

  struct Bound {
    Grade grade = 0;
    std::uint32_t steps = 0;  // the fewest more that a story of that grade needs
  };

  // Nothing if no story goes through the vertex.
  std::optional<Bound> bound(VertexId vertex, Goals won);

  // A guess at the steps to a story of the last bound's grade.
  search::Cost estimate(VertexId vertex, Goals won);

  // The actions that the last estimate counted on.
  std::span<const task::ActionId> helpful_actions() const { return planner_->plan(); }

  // By action: when taking it can bring about the end, earn rank or make way for a step that does.
  const std::vector<search::Positions>& relevant_steps() const { return relevant_; }

  // By action: when taking it may earn rank.
  const std::vector<search::Positions>& scoring_steps() const { return scoring_; }

  // Whether the story is over once the operator fires.
  bool ends(task::OperatorId op) const { return timeline_.ends(op); }

  // Whether the rule needs something that would have ended the story.
  bool follows_the_end(const task::Rule& rule) const;

  // False if there are more goals than a set holds, so that some do not count and nothing is proven.
  bool counts_every_goal() const { return counts_every_goal_; }

  bool is_avoided(task::IntentionId intention) const { return avoided_[intention]; }

 private:
  // Sets of literals that nothing makes true again, such as being alive.
  struct Perishing {
    std::uint64_t needs = 0;
    std::uint64_t destroys = 0;
  };

  // An operator whose outputs, through axioms alone, may make goals of its agents true.
  struct Finisher {
    task::OperatorId op = 0;
    task::ActionId action = 0;
    Goals goals = 0;
    boost::container::small_vector<task::NodeId, 2> witnesses;
    Perishing perishing;
  };

  // An operator that ends the story.
  struct Ender {
    task::OperatorId op = 0;
    std::uint64_t needs = 0;  // as in Perishing
  };

  void grade_positions();
  void keep_pace(std::vector<search::Positions>& windows) const;
  void end_timeline();
  std::vector<Goals> choose_goals();
  Goals reached_by(task::OperatorId op, std::span<const Goals> leads_to) const;
  void find_finishers();
  void find_perishing();
  search::Positions ending_positions() const;
  void find_relevant_steps();
  void slim_timeline();
  search::Positions scoring_positions(const Finisher& finisher, unsigned goal) const;
  Goals winnable_before(std::uint32_t end, Goals won, std::uint64_t kept) const;
  Goals winnable_by(std::uint32_t end, Goals won) const;

  SearchContext& context_;
  search::Timeline timeline_;  // of the story itself, which stops at the author's goal and at the plan's end
  std::vector<task::Literal> endings_;
  bool has_other_endings_ = true;
  std::vector<bool> avoided_;
  std::vector<task::IntentionId> goals_;
  bool counts_every_goal_ = true;
  std::vector<Finisher> finishers_;
  std::vector<Ender> enders_;
  std::vector<Goals> finished_by_;  // by action
  int most_in_one_step_ = 1;
  std::vector<std::uint32_t> distances_;  // by position: how many positions are nearer to the share aimed for
  std::vector<search::Positions> relevant_;
  std::vector<search::Positions> scoring_;

  // Of the last bound.
  struct Chance {
    Goals goal = 0;
    search::Positions positions = 0;
    const Finisher* finisher = nullptr;
  };
  std::vector<Chance> chances_;
  std::uint32_t end_ = 0;
  Goals hoped_ = 0;
  std::optional<search::RelaxedPlanner> planner_;
  std::vector<search::Positions> usable_;
};

}  // namespace agley::story
