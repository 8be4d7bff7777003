#include "planner/task/surprise.hpp"

#include <algorithm>

namespace agley::task {
namespace {

// The same mind in two states.
struct Contrast {
  StateView actual;
  StateView believed;
  MindPath believers;
};

class SurpriseFinder {
 public:
  explicit SurpriseFinder(const Task& task) : task_(task), beliefs_(*task.beliefs) {}

  void add_if_true(const Condition& condition, const Contrast& states) {
    if (holds(condition, states.actual)) add_all(condition, states);
  }

  void add_all(const Condition& condition, const Contrast& states) {
    for (const Literal literal : condition.literals) add(literal.fact(), states);
    for (const Choice& choice : condition.choices) {
      for (const Condition& option : choice.options) add_if_true(option, states);
    }
    for (const Comparison& comparison : condition.comparisons) {
      const bool tells_values = !beliefs_.follows_sabre || comparison.relation == Comparison::Relation::Equal;
      if (!tells_values || holds(comparison, states.believed)) continue;
      std::vector<Literal> read;
      add_read(comparison.left, read);
      add_read(comparison.right, read);
      for (const Literal literal : read) add(literal.fact(), states);
    }
  }

  std::vector<BeliefChange> changes;

 private:
  void add(FactId fact, const Contrast& states) {
    if (const BeliefFact* belief = beliefs_.find(fact)) {
      add_inside(*belief, states);
      return;
    }
    const double value = task_.value(fact, states.actual);
    if (value == task_.value(fact, states.believed)) return;
    if (const RuleId definition = beliefs_.definitions[fact]) {
      add_definition(definition, states);
      return;
    }
    changes.push_back({states.believers, fact, value});
    if (value == 0) return;
    for (const FactId rival : beliefs_.exclusive[fact]) {
      if (states.believed.holds({rival, true}) && states.actual.holds({rival, false}))
        changes.push_back({states.believers, rival, 0});
    }
  }

  void add_inside(const BeliefFact& belief, Contrast states) {
    for (const MindId mind : belief.believers) {
      states.actual = beliefs_.believed(states.actual, mind);
      if (mind == beliefs_.owner(states.believed)) continue;
      if (beliefs_.depth_left(states.believed) == 0) return;
      states.believed = beliefs_.believed(states.believed, mind);
      states.believers.push_back(mind);
    }
    add(belief.subject, states);
  }

  void add_definition(RuleId definition, const Contrast& states) {
    const std::pair key(definition, states.believers);
    if (std::ranges::count(followed_, key) > 0) return;
    followed_.push_back(key);
    for (const Effect& effect : task_.rules[definition].effects) add_if_true(effect.when, states);
  }

  const Task& task_;
  const Beliefs& beliefs_;
  std::vector<std::pair<RuleId, MindPath>> followed_;  // definitions may be recursive
};

}  // namespace

std::vector<BeliefChange> surprise(const Task& task, const Rule& action, StateView actual, StateView believed) {
  SurpriseFinder finder(task);
  if (task.beliefs->follows_sabre) {
    // The state above may itself have been surprised, and not have learnt enough to think the step possible.
    finder.add_all(action.condition, {actual, believed});
  } else {
    finder.add_if_true(action.condition, {actual, believed});
    for (const Effect& effect : action.effects) finder.add_if_true(effect.when, {actual, believed});
  }
  return std::move(finder.changes);
}

}  // namespace agley::task
