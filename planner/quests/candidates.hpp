// The goals that characters might ask for in one situation, before any planning.
#pragma once

#include <vector>

#include "planner/quests/offers.hpp"

namespace agley::quests {

struct Candidate {
  world::ObjectId giver = 0;
  pddl::Formula goal;  // without free variables
  std::string goal_text;
  const Wish* wish = nullptr;  // none for an intention
  world::Condition target;     // the goal, and all that the giver would not have it cost
};

// In the seed's order, in which every giver has a turn before any has a second. Goals that are true already, or absurd,
// are only counted.
std::vector<Candidate> find_candidates(const world::Situation& situation, const Settings& settings,
                                       const OfferOptions& options, Tally& tally);

}  // namespace agley::quests
