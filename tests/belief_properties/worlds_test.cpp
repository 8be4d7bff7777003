// The random worlds must make beliefs matter, or the other tests would pass in vain.
#include "tests/belief_properties/worlds.hpp"

#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/explanation.hpp"
#include "tests/oracle/validator.hpp"

namespace agley::belief_properties {
namespace {

using oracle::Share;

TEST(BeliefWorlds, CoverTheLanguageAndTheSettings) {
  std::map<std::string, Share> shares;
  for (const char* text :
       {":observers", ":effect (believes", ":implies (believes", ":implies (intends", "(:derived",
        "(believes ann (believes bob", "(intends bob (believes", "(believes ann (= (", "(location",
        "(believes ann (not (road", "knowledge witnessed", "belief_depth 1", "belief_depth 3", "no_detours"}) {
    shares.emplace(text, text);
  }
  for_belief_worlds([&](const oracle::RandomWorld& world, oracle::Random&) {
    const std::string whole = to_string(world);
    for (auto& [text, share] : shares) share.count(whole.find(text) != std::string::npos);
  });
  for (const auto& entry : shares) EXPECT_TRUE(entry.second.is_at_least(2));
}

bool rests_on_a_mistake(oracle::Scene& scene, oracle::BruteForce& search, oracle::EdgeId id) {
  for (const std::vector<oracle::Intention>& reasons : search.plainest_reasons(id)) {
    std::int64_t effort = 1'000'000;
    const oracle::Path path = shortest_explanation(scene, search.graph(), id, reasons[0], effort).value();
    if (!mistakes_of(scene, search.graph(), path, reasons[0], search.graph().edges[id].step->before).empty())
      return true;
  }
  return false;
}

TEST(BeliefWorlds, OftenHaveMistakesAndSurprisesAndTheBestStoryIsValid) {
  Share possible("with a story");
  Share impossible("without a story");
  Share mistaken("stories with a mistaken reason");
  Share surprising("stories with a surprise");
  Share unseen("stories with a step that someone misses");
  Share nested("stories with a plan imagined for another");
  for_belief_worlds([&](const oracle::RandomWorld& world, oracle::Random&) {
    oracle::Scene scene = world.with_player();
    oracle::BruteForce search(scene, oracle::kMostNodes, oracle::Steps::WithOpenIntentions);
    const std::optional<oracle::BestStory> best = best_story(scene, search);
    possible.count(best.has_value());
    impossible.count(!best);
    if (!best) return;
    const oracle::Tale tale = search.tell(best->path);
    SCOPED_TRACE(to_string(tale));
    const oracle::Verdict verdict = validate(scene, tale);
    EXPECT_FALSE(scene.is_better(verdict.rank, best->rank) || scene.is_better(best->rank, verdict.rank));
    mistaken.count(std::ranges::any_of(best->path, [&](auto id) { return rests_on_a_mistake(scene, search, id); }));
    surprising.count(
        std::ranges::any_of(verdict.steps, [&](auto* step) { return surprises_anyone(scene.world, *step); }));
    unseen.count(std::ranges::any_of(verdict.steps, [&](const oracle::Transition* step) {
      return std::ranges::any_of(scene.world.characters(),
                                 [&](auto who) { return !scene.world.observes(who, step->action, step->before); });
    }));
    nested.count(std::ranges::any_of(tale.intended, [](const auto& each) { return each.believers.size() > 1; }));
  });
  EXPECT_TRUE(possible.is_at_least(50));
  EXPECT_TRUE(impossible.is_at_least(10));
  EXPECT_TRUE(mistaken.is_at_least(10));
  EXPECT_TRUE(surprising.is_at_least(10));
  EXPECT_TRUE(unseen.is_at_least(30));
  EXPECT_TRUE(nested.is_at_least(1));
}

}  // namespace
}  // namespace agley::belief_properties
