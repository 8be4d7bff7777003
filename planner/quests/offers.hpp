// Quest offers: a character, a goal that it wants and that is false now, and the player's cheapest way to that goal.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/quests/settings.hpp"
#include "planner/search/budget.hpp"
#include "planner/world/narrator.hpp"
#include "planner/world/world.hpp"

namespace agley::quests {

struct OfferStep {
  world::ActionId action = 0;
  world::Text order;  // "Walk to the forest"
};

// Its ids are those of the situation's grounding.
struct Offer {
  world::ObjectId giver = 0;
  std::string goal;  // as PDDL
  std::vector<OfferStep> steps;
  std::int64_t cost = 0;
  std::string_view motivation;  // one of the nine, or "unclassified"
  world::Text request;          // in the giver's words
};

struct OfferOptions {
  world::ObjectId player = 0;
  std::uint32_t count = 0;  // at most kMostOffers
  std::uint64_t seed = 0;
};

// What became of the goals that were looked at.
struct Tally {
  std::uint32_t offered = 0;
  std::uint32_t already_true = 0;
  std::uint32_t absurd = 0;
  std::uint32_t impossible = 0;
  std::uint32_t out_of_budget = 0;
};

// Hands over each offer as it is found, until there are `count` or the goals or the budget run out.
Tally make_offers(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
                  const OfferOptions& options, search::Budget& budget, const std::function<void(const Offer&)>& take);

}  // namespace agley::quests
