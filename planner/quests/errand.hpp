// From a goal to an offer: the player's cheapest plan at a giver's prices, its words, and its motivation.
#pragma once

#include <optional>
#include <vector>

#include "planner/quests/giver.hpp"
#include "planner/quests/goals.hpp"
#include "planner/quests/offers.hpp"
#include "planner/search/reach.hpp"
#include "planner/world/stepper.hpp"

namespace agley::quests {

// What kind of step each is: one of kVerbs, or empty.
std::vector<std::string_view> verbs_of(const world::Grounding& grounding, const Settings& settings,
                                       std::span<const OfferStep> steps);

class Errands {
 public:
  Errands(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
          world::ObjectId player);

  // A way to the goal after which `also` holds too.
  search::Plan plan(const Giver& giver, world::Condition goal, const world::Condition& also, search::Budget& budget);

  // Whether the steps put something that the giver intends beyond anyone's reach for good.
  bool dashes_hopes(const Giver& giver, std::span<const world::ActionId> steps);

  std::vector<OfferStep> orders(std::span<const world::ActionId> steps);

  // Both are without scores.
  Offer errand(const Giver& giver, const Goal& goal, const search::Plan& plan);
  Offer vigil(const Giver& giver, const Goal& goal) const;  // for a goal of one part, whose wish has a `keep`

 private:
  search::Reach reach_from(world::StateView state) const;
  const Goal::Part& last_reached(const Goal& goal, std::span<const world::ActionId> steps);
  world::Text speak(const Goal::Part& part, const world::text::Template& words, std::string key) const;
  Offer ask(const Giver& giver, const Goal& goal, bool to_keep) const;

  const world::Grounding& grounding_;
  world::StateView start_;
  const Settings& settings_;
  const world::Narrator& narrator_;
  world::ObjectId player_;
  world::Stepper stepper_;
  std::vector<search::PricedAction> allowed_;
  std::optional<search::Reach> reachable_;  // from the start
};

}  // namespace agley::quests
