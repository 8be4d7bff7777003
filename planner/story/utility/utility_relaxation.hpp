// A problem of Sabre's with deletes and beliefs ignored: whatever a rule asks of a belief is taken to hold. In the
// state that a plan is made in, facts change only by the rules' plain effects, so every real plan is still a relaxed
// one.
//
// A utility is bounded by what is reached within some cost. A conditional is worth its best case that is reached, and
// a number the best value that a reached rule could give it. That never underestimates.
#pragma once

#include <cstdint>
#include <deque>
#include <vector>

#include "planner/search/relaxed_planner.hpp"
#include "planner/story/utility/utility_space.hpp"

namespace agley::story {

class UtilityRelaxation {
 public:
  struct Term {
    enum class Kind : std::uint8_t { Constant, Fluent, Cases, Add, Subtract, Multiply, Unbounded };

    Kind kind = Kind::Constant;
    double constant = 0;
    task::FluentId fluent = 0;
    std::vector<Term> parts;
    std::vector<std::uint32_t> guards;  // of Cases, by part: the number of the graph's query
  };

  // An update of a fluent, by the value that it leaves.
  struct Change {
    task::RuleId rule = 0;
    task::OperatorId op = 0;
    Term value;
  };

  explicit UtilityRelaxation(const UtilitySpace& space);

  const task::Task& task() const { return task_; }  // with the same facts and actions
  const task::RelaxedGraph& graph() const { return graph_; }
  const Term& utility(std::size_t planner) const { return utilities_[planner]; }
  const std::vector<Change>& changes(task::FluentId fluent) const { return changes_[fluent]; }

  // False only if the action and its triggers can never raise that utility.
  bool may_raise(std::size_t planner, task::ActionId action) const { return raising_[planner][action]; }
  // Whether it is on a chain of causal links that may. One that is not can still help, by what others make of it.
  bool leads_to_rise(std::size_t planner, task::ActionId action) const { return leading_[planner][action]; }

 private:
  bool is_belief(task::Literal literal) const { return beliefs_.find(literal.fact()) != nullptr; }
  bool reads_beliefs(const task::Quantity& quantity) const;
  bool drop_beliefs(task::Condition& condition) const;
  bool drop_beliefs(task::Rule& rule) const;
  Term term_of(const task::Quantity& quantity, bool has_cases);
  Term cases_of(std::span<const task::Weight> weights, bool has_cases);
  Term sum_of(const task::Quantity& weighted);
  void add_changes(task::RuleId rule);
  void add_helpers(const Term& term, bool rises, std::vector<task::NodeId>& nodes) const;
  std::vector<bool> actions_behind(const Term& utility, bool through_actions) const;

  const task::Beliefs& beliefs_;
  task::Task task_;
  std::deque<task::Condition> guards_;
  task::RelaxedGraph graph_;
  std::vector<Term> utilities_;
  std::vector<std::vector<Change>> changes_;  // by fluent
  std::vector<bool> rests_on_beliefs_;        // by rule
  std::vector<std::vector<bool>> raising_;    // by planner, then action
  std::vector<std::vector<bool>> leading_;
};

// The bound, for one exploration of the relaxed graph.
class UtilityBound {
 public:
  // With a `rival`, a change counts only if it is cheaper than there.
  UtilityBound(const UtilityRelaxation& relaxation, task::StateView state, const search::RelaxedPlanner& costs,
               const search::RelaxedPlanner* rival = nullptr)
      : relaxation_(relaxation), graph_(relaxation.graph()), state_(state), costs_(costs), rival_(rival) {}

  // The least cost, from 1, within which the utility may exceed the value. kUnreachable if there is none.
  search::Cost cost_to_exceed(const UtilityRelaxation::Term& utility, double value);

  // The actions of a relaxed plan for the most that the utility can be within that cost.
  std::vector<task::ActionId> plan(const UtilityRelaxation::Term& utility, search::Cost within);

 private:
  using Term = UtilityRelaxation::Term;

  // A fluent whose value is being bounded, since its updates may read it again.
  struct Open {
    task::FluentId fluent = 0;
    int sign = 0;
    bool is_read = false;
  };

  // These give the most that `sign` times the term can be, and add to the plan if `plans`.
  double most(const Term& term, int sign, bool plans);
  double most_of_cases(const Term& cases, int sign, bool plans);
  double most_of_product(const Term& product, int sign, bool plans);
  double most_of_fluent(task::FluentId fluent, int sign, bool plans);
  void plan_for(task::NodeId node);
  void plan_to_fire(task::OperatorId op);

  const UtilityRelaxation& relaxation_;
  const task::RelaxedGraph& graph_;
  task::StateView state_;
  const search::RelaxedPlanner& costs_;
  const search::RelaxedPlanner* rival_;
  search::Cost within_ = 0;
  search::Cost next_cost_ = 0;  // the least that was found to be over `within_`
  world::InlineVector<Open, 4> open_;
  std::vector<bool> planned_;  // by node
  std::vector<task::ActionId> plan_;
};

}  // namespace agley::story
