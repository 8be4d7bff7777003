#pragma once

#include <gtest/gtest.h>

#include "planner/quests/offers.hpp"
#include "planner/world/stepper.hpp"
#include "tests/game/scratch_folder.hpp"

namespace agley::quests {

// In a copy of the goblin's world.
class Offers : public ::testing::Test {
 protected:
  // Each offer as "giver goal".
  std::vector<std::string> ask(const world::StateEdit& edit = {}, std::uint32_t count = kMostOffers,
                               std::uint64_t seed = 0, std::int64_t nodes = 100'000) {
    if (!loaded) loaded.emplace(folder.load());
    situation = loaded->world.situate(edit);
    budget = search::Budget(nodes);
    offers.clear();
    std::vector<std::string> found;
    options.player = loaded->story.player;
    options.count = count;
    options.seed = seed;
    tally = make_offers(situation, loaded->quests, loaded->narrator, options, budget, [&](const Offer& offer) {
      offers.push_back(offer);
      found.push_back(situation.grounding->object_name(offer.giver) + " " + offer.goal);
    });
    return found;
  }

  void use(std::string_view quests) {
    folder.write("quests.json", quests);
    loaded.reset();
  }

  std::vector<std::string> orders() const {
    std::vector<std::string> texts;
    for (const OfferStep& step : offers.at(0).steps) texts.push_back(step.order.text);
    return texts;
  }

  bool holds_in(const std::string& condition, world::StateView state) const {
    const world::Grounding& grounding = *situation.grounding;
    return holds(grounding.compile(pddl::read_condition(grounding.description(), condition)), state);
  }

  // That the offer's steps are the player's, run, and reach a goal that was false, with both parties alive.
  void expect_sound(const Offer& offer) const {
    const world::Grounding& grounding = *situation.grounding;
    world::Stepper stepper(grounding.task());
    world::State state = situation.state;
    EXPECT_FALSE(holds_in(offer.goal, state)) << offer.goal;
    for (const OfferStep& step : offer.steps) {
      const world::Rule& rule = grounding.task().rules[step.action];
      ASSERT_TRUE(rule.involves(options.player) && holds(rule.condition, state));
      stepper.apply(rule, state);
    }
    EXPECT_TRUE(holds_in(offer.goal, state)) << offer.goal;
    for (const world::ObjectId party : {offer.giver, options.player}) {
      EXPECT_TRUE(holds(grounding.compile(loaded->quests.living, std::array{party}), state)) << offer.goal;
    }
  }

  game::ScratchFolder folder{game::kDomains / "goblin"};
  std::optional<game::LoadedWorld> loaded;
  OfferOptions options;
  world::Situation situation;
  search::Budget budget;
  std::vector<Offer> offers;
  Tally tally;
};

}  // namespace agley::quests
