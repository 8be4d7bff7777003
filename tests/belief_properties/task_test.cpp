// A ground task and a subtask of it against the oracle's interpreter, in every mind that they keep, on random walks.
#include <numeric>
#include <ranges>

#include "planner/search/subtask.hpp"
#include "planner/task/grounding.hpp"
#include "planner/task/stepper.hpp"
#include "tests/belief_properties/worlds.hpp"

namespace agley::belief_properties {
namespace {

constexpr int kTaskWalkLength = 10;

class TaskWalk {
 public:
  // Walks the subtask, if there is one.
  TaskWalk(const task::Grounding& grounding, const search::Subtask* subtask, oracle::Interpreter& twin,
           const oracle::State* start)
      : grounding_(grounding),
        subtask_(subtask),
        task_(subtask != nullptr ? subtask->task() : grounding.task()),
        twin_(twin),
        state_(subtask != nullptr ? subtask->start() : grounding.start()),
        there_(start) {
    for (task::FactId fact = 0; fact < task_.fact_count; ++fact) {
      places_.push_back(place_of(subtask != nullptr ? subtask->original({fact, true}).fact() : fact));
    }
  }

  // Each of the actions must be in the task if it can run. Now and then the walk goes on inside someone's mind.
  void run(const std::vector<const oracle::Action*>& actions, oracle::Random& random) {
    task::Stepper stepper(task_);
    std::string walked = subtask_ != nullptr ? "in the subtask, after" : "in the whole task, after";
    for (int left = kTaskWalkLength; left > 0; --left) {
      SCOPED_TRACE(walked);
      ASSERT_NO_FATAL_FAILURE(compare(state_, there_, ""));
      if (task_.beliefs && !task_.beliefs->characters.empty() && random.percent(12)) walked += enter(random);
      const std::vector<const oracle::Action*> possible = applicable(actions);
      if (possible.empty()) return;
      const oracle::Action* action = random.pick(possible);
      task::State traced = state_;
      task::Trace trace;
      stepper.apply(*find(*action), traced, &trace);
      stepper.apply(*find(*action), state_);
      ASSERT_TRUE(traced == state_) << action->text << " ends elsewhere if it is traced";
      there_ = twin_.step(action, there_)->after;
      walked += " " + action->text;
    }
  }

 private:
  oracle::TermId place_of(task::FactId fact) {
    const std::string text = grounding_.symbols().text(grounding_.atom(fact));
    oracle::TermId place = grounding_.task().is_movement(fact)
                               ? twin_.terms[twin_.terms.read("(= " + text + " 0)")].parts[0]
                               : twin_.terms.read(text);
    for (const world::Value believer : std::views::reverse(grounding_.believers_of(fact))) {
      place = twin_.terms.belief(believer, place);
    }
    return place;
  }

  std::optional<task::ActionId> find(const oracle::Action& action) const {
    const std::optional<task::ActionId> id = grounding_.find(lifted(grounding_.situation(), action));
    return id && subtask_ != nullptr ? subtask_->find(*id) : id;
  }

  void compare(task::StateView state, const oracle::State* expected, const std::string& mind) const {
    for (task::FactId fact = 0; fact < task_.fact_count; ++fact) {
      ASSERT_EQ(task_.value(fact, state), oracle::Evaluator(twin_.terms, *expected).content_of(places_[fact]))
          << twin_.terms[places_[fact]].text << " in the mind of" << mind;
    }
    for (task::MindId id = 0; task_.beliefs && id < task_.beliefs->characters.size(); ++id) {
      const pddl::ObjectId character = task_.beliefs->characters[id];
      if (!expected->minds.contains(character)) continue;
      ASSERT_NO_FATAL_FAILURE(compare(task_.beliefs->believed(state, id), expected->believed_by(character),
                                      mind + " " + twin_.terms[character].text));
    }
  }

  std::string enter(oracle::Random& random) {
    const task::MindId id = random.below(task_.beliefs->characters.size());
    const pddl::ObjectId character = task_.beliefs->characters[id];
    state_ = task::State(task_.beliefs->believed(state_, id));
    there_ = there_->believed_by(character);
    return " as " + twin_.terms[character].text + " believes";
  }

  std::vector<const oracle::Action*> applicable(const std::vector<const oracle::Action*>& actions) const {
    std::vector<const oracle::Action*> possible;
    for (const oracle::Action* action : actions) {
      const std::optional<task::ActionId> id = find(*action);
      const bool can_run = id && holds(task_.rules[*id].condition, state_);
      EXPECT_EQ(can_run, twin_.can_run(action, there_)) << action->text << (id ? "" : " is not in the task");
      if (can_run && twin_.can_run(action, there_)) possible.push_back(action);
    }
    return possible;
  }

  const task::Grounding& grounding_;
  const search::Subtask* subtask_;
  const task::Task& task_;
  oracle::Interpreter& twin_;
  task::State state_;
  const oracle::State* there_;
  std::vector<oracle::TermId> places_;  // by fact
};

TEST(BeliefProperty, ATaskAndItsSubtaskStepAsTheOracleDoesInEveryMind) {
  oracle::Share kept("tasks that keep beliefs");
  for_belief_worlds([&](const oracle::RandomWorld& sample, oracle::Random& random) {
    using Others = task::GroundingScope::Others;
    world::Situation start = world::World(sample.description).start();
    oracle::Interpreter twin(sample.description, sample.rivalry);
    const oracle::State* there = twin.initial_state();
    // A quest's giver plans from the state that they believe in.
    if (!there->minds.empty() && random.percent(25)) {
      const pddl::ObjectId believer = random.pick(there->minds).first;
      start = start.believed_by(believer);
      there = there->believed_by(believer);
    }
    SCOPED_TRACE(there->owner ? "from the mind of " + twin.terms[*there->owner].text : "from the true state");
    task::GroundingScope scope{.others = random.percent(60) ? Others::All : Others::None,
                               .goal = &sample.description.goal,
                               .explains = random.percent(80)};
    std::vector<const oracle::Action*> actions = twin.all_actions();
    if (scope.others == Others::None) {
      std::erase_if(actions, [&](const oracle::Action*) { return random.percent(30); });
      for (const oracle::Action* action : actions) scope.given.push_back(lifted(start, *action));
    }
    SCOPED_TRACE(std::string(scope.explains ? "to explain" : "to plan") + ", given " +
                 testing::PrintToString(start.symbols->texts(scope.given)));
    const task::Grounding grounding = task::Grounding::of(start, scope).value();
    kept.count(grounding.task().beliefs != nullptr);
    ASSERT_NO_FATAL_FAILURE(TaskWalk(grounding, nullptr, twin, there).run(actions, random));

    search::RelaxedReachability reach(grounding, grounding.start());
    for (task::ActionId action = 0; action < grounding.task().first_axiom; ++action) reach.allow(action);
    std::vector<task::IntentionId> intentions(grounding.task().intentions.size());
    std::iota(intentions.begin(), intentions.end(), 0U);
    const search::Subtask subtask(grounding, reach, intentions);
    TaskWalk(grounding, &subtask, twin, there).run(actions, random);
  });
  EXPECT_TRUE(kept.is_at_least(75));
}

}  // namespace
}  // namespace agley::belief_properties
