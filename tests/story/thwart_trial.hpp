// The main search and the oracle's brute force, on one random world.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/story/thwart.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/random.hpp"
#include "tests/oracle/random_world.hpp"

namespace agley::story {

class ThwartTrial {
 public:
  explicit ThwartTrial(const oracle::RandomWorld& sample)
      : sample_(sample),
        start_(world::World(sample.description).start()),
        plan_(read_player_plan(start_, sample.settings, sample.plan)),
        scene_(sample.with_player()),
        brute_force_(scene_, oracle::kMostNodes, oracle::Steps::WithOpenIntentions),
        best_(oracle::best_story(scene_, brute_force_)) {}

  const std::optional<oracle::BestStory>& best() const { return best_; }

  ThwartResult run(search::Budget& budget) const {
    return thwart(start_, sample_.settings, plan_, sample_.description.goal, budget);
  }

  // What holds of an answer whatever the budget was.
  void expect_sound(const ThwartResult& result) const {
    ASSERT_TRUE(oracle::is_valid(start_, sample_.settings, plan_, sample_.description.goal, result));
    ASSERT_FALSE(result.thwarted && (!best_ || scene_.is_better(oracle::rank_of(result.rank), best_->rank)))
        << "the oracle missed a valid story\n"
        << compared(result);
    EXPECT_TRUE(!result.proven || is_best(result)) << "wrongly proven\n" << compared(result);
  }

  bool is_best(const ThwartResult& result) const {
    return !best_ || (result.thwarted && !scene_.is_better(best_->rank, oracle::rank_of(result.rank)));
  }

  std::string text(const ThwartResult& result) const {
    return to_string(oracle::rank_of(result.rank)) + (result.proven ? ", proven\n" : "\n") +
           to_string(oracle::tale_of(*start_.symbols, result.story, !result.thwarted));
  }

  std::string compared(const ThwartResult& result) const {
    return "the planner: " + text(result) + "the oracle: " +
           (best_ ? to_string(best_->rank) + "\n" + to_string(brute_force_.tell(best_->path)) : "no story");
  }

  // Takes the latest step whose `depends_on` are done, again and again, as the boldest client might.
  void expect_same_end_in_another_order(const Story& story) {
    const oracle::Tale tale = oracle::tale_of(*start_.symbols, story);
    const oracle::State* in_order = scene_.start;
    const oracle::State* reordered = scene_.start;
    std::vector<bool> done(story.steps.size(), false);
    const auto is_done = [&](std::uint32_t index) -> bool { return done.at(index); };
    for (const oracle::Tale::Step& told : tale.steps) {
      in_order = scene_.world.step(scene_.world.read_action(told.action), in_order)->after;
      std::size_t next = done.size() - 1;
      while (done.at(next) || !std::ranges::all_of(story.steps[next].depends_on, is_done)) --next;
      const oracle::Transition* step = scene_.world.step(scene_.world.read_action(tale.steps[next].action), reordered);
      ASSERT_NE(step, nullptr) << "step " << next << " depends on more than it says\n" << to_string(tale);
      reordered = step->after;
      done[next] = true;
    }
    EXPECT_EQ(scene_.world.facts_of(reordered), scene_.world.facts_of(in_order)) << to_string(tale);
  }

 private:
  const oracle::RandomWorld& sample_;
  world::Situation start_;
  std::vector<world::Action> plan_;
  oracle::Scene scene_;
  oracle::BruteForce brute_force_;
  std::optional<oracle::BestStory> best_;
};

}  // namespace agley::story
