// The lifted world against the oracle's interpreter, in every mind, on random walks.
#include <algorithm>
#include <iterator>
#include <set>

#include "planner/world/belief_list.hpp"
#include "planner/world/shared_beliefs.hpp"
#include "planner/world/world.hpp"
#include "tests/belief_properties/worlds.hpp"

namespace agley::belief_properties {
namespace {

using Texts = std::vector<std::string>;

constexpr int kSituationWalkLength = 6;

class MindWalk {
 public:
  explicit MindWalk(const oracle::RandomWorld& sample)
      : world_(sample.description),
        twin_(sample.description, sample.rivalry),
        here_(world_.start()),
        unread_(here_),
        there_(twin_.initial_state()) {}

  // Each of its minds has all the walk to catch up on.
  void compare_unread() { compare(unread_, there_, ", first read after" + walked_ + ","); }

  // Now and then it goes on inside someone's mind.
  void run(oracle::Random& random, oracle::Share& surprising) {
    for (int left = kSituationWalkLength; left > 0; --left) {
      SCOPED_TRACE("after" + walked_);
      ASSERT_NO_FATAL_FAILURE(compare(here_, there_, ""));
      if (!there_->owner) {
        ASSERT_NO_FATAL_FAILURE(compare_listing());
      }
      if (!there_->minds.empty() && random.percent(8)) enter(random.pick(there_->minds).first);
      const std::vector<const oracle::Action*> actions = applicable();
      if (actions.empty()) return;
      const oracle::Action* action = random.pick(actions);
      surprising.count(surprises_anyone(twin_, *twin_.step(action, there_)));
      ASSERT_NO_FATAL_FAILURE(take(action));
    }
  }

 private:
  void compare(const world::Situation& situation, const oracle::State* state, const std::string& mind) {
    oracle::State told;
    for (const std::string& fact : situation.facts()) {
      if (!fact.starts_with("(believes ")) twin_.add_fact(twin_.terms.read(fact), told);
    }
    const oracle::State own{state->facts, state->values};
    ASSERT_EQ(twin_.facts_of(&told), twin_.facts_of(&own)) << "in the mind of" << mind;
    const pddl::Formula& goal = situation.description().goal;
    ASSERT_EQ(situation.holds(goal), twin_.holds(twin_.terms.ground(goal), state)) << "in the mind of" << mind;
    for (const auto& [character, believed] : state->minds) {
      ASSERT_NO_FATAL_FAILURE(
          compare(situation.believed_by(character), believed, mind + " " + twin_.terms[character].text));
    }
  }

  // The listed beliefs bring back the whole state, and none of them is the default.
  void compare_listing() {
    const Texts facts = here_.facts();
    SCOPED_TRACE("listed as " + testing::PrintToString(facts));
    ASSERT_EQ(twin_.facts_of(twin_.read_state(facts)), twin_.facts_of(there_));
    const Texts differences = twin_.facts_of(there_);
    for (const std::string& belief : here_.belief_facts())
      ASSERT_EQ(std::ranges::count(differences, belief), 1) << belief;
    const world::Situation again = world_.situate({.facts = facts});
    ASSERT_NO_FATAL_FAILURE(compare(again, there_, ", once read again,"));
    ASSERT_EQ(again.facts(), facts);
    compare_restored();
  }

  // As a session is opened.
  void compare_restored() {
    const Texts first = world_.start().facts(0);
    const Texts last = here_.facts(0);
    Texts removed;
    Texts added;
    std::ranges::set_difference(first, last, std::back_inserter(removed));
    std::ranges::set_difference(last, first, std::back_inserter(added));
    const Texts beliefs = world::shared_texts(*here_.symbols, world::list_beliefs(here_));
    const std::optional<world::Situation> restored = world_.restore_settled(removed, added, beliefs);
    ASSERT_EQ(restored.has_value(), !here_.symbols->rules().beliefs().definitions_mention_them);
    if (restored) compare(*restored, there_, ", once restored,");
  }

  void enter(pddl::ObjectId character) {
    here_ = here_.believed_by(character);
    unread_ = unread_.believed_by(character);
    there_ = there_->believed_by(character);
    walked_ += " as " + twin_.terms[character].text + " believes";
  }

  std::vector<const oracle::Action*> applicable() {
    std::vector<const oracle::Action*> actions;
    std::set<world::Action> expected;
    for (const oracle::Action* action : twin_.all_actions()) {
      if (!twin_.can_run(action, there_)) continue;
      actions.push_back(action);
      expected.insert(lifted(here_, *action));
    }
    std::set<world::Action> found;
    for (pddl::SchemaId schema = 0; schema < here_.description().actions.size(); ++schema) {
      for (const world::Action& action : here_.applicable(schema)) found.insert(action);
    }
    EXPECT_EQ(here_.symbols->texts(std::vector(found.begin(), found.end())),
              here_.symbols->texts(std::vector(expected.begin(), expected.end())));
    return actions;
  }

  void take(const oracle::Action* action) {
    SCOPED_TRACE("at " + action->text);
    const world::Action step = lifted(here_, *action);
    const std::vector<world::ObjectId> observers = here_.observers(step);
    for (const auto& mind : there_->minds) {
      ASSERT_EQ(std::ranges::count(observers, mind.first) > 0, twin_.observes(mind.first, action, there_))
          << twin_.terms[mind.first].text;
    }
    const world::Situation before = here_;
    const oracle::State* was = there_;
    here_.apply(step);
    unread_.apply(step);
    there_ = twin_.step(action, there_)->after;
    walked_ += " " + action->text;
    ASSERT_NO_FATAL_FAILURE(compare(here_, there_, ""));
    if (there_->owner) return;

    // A session stores the difference, and a rewind undoes it.
    const world::Difference change = difference(before, here_);
    SCOPED_TRACE("adding " + testing::PrintToString(change.add) + ", removing " +
                 testing::PrintToString(change.remove));
    ASSERT_NO_FATAL_FAILURE(
        compare(world_.situate(before, {.remove = change.remove, .add = change.add}), there_, ", once redone,"));
    compare(world_.situate(here_, {.remove = change.add, .add = change.remove}), was, ", once undone,");
  }

  world::World world_;
  oracle::Interpreter twin_;
  world::Situation here_;
  world::Situation unread_;  // it takes the same steps
  const oracle::State* there_;
  std::string walked_;
};

TEST(BeliefProperty, ASituationAgreesWithTheOracleInEveryMind) {
  oracle::Share surprising("steps that surprise someone");
  for_belief_worlds([&](const oracle::RandomWorld& sample, oracle::Random& random) {
    MindWalk walk(sample);
    ASSERT_NO_FATAL_FAILURE(walk.run(random, surprising));
    walk.compare_unread();
  });
  EXPECT_TRUE(surprising.is_at_least(5));
}

}  // namespace
}  // namespace agley::belief_properties
