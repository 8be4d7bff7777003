// From a goal to an offer: the player's cheapest plan at a giver's prices, its words, and its motivation.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "planner/systems/quests/generation/giver.hpp"
#include "planner/systems/quests/generation/goals.hpp"
#include "planner/systems/quests/generation/offers.hpp"

namespace agley::quests {

// What kind of step each is: one of kVerbs, or empty.
std::vector<std::string_view> verbs_of(const OfferConfig& config, std::span<const world::Action> steps);

struct Asking {
  world::ObjectId giver = 0;
  world::ObjectId player = 0;
  bool is_to_keep = false;
  text::Wording wording = text::Wording::Next;
};

// One part of a goal, in the giver's words.
text::Text request_for(const text::Narrator& narrator, const world::Situation& situation, const Goal::Part& part,
                       const Asking& asking);

// It plans in each giver's situation, which must all be of one moment. Givers who cannot be mistaken share one planner.
// The references must outlive it.
class ErrandPlanner {
 public:
  ErrandPlanner(const OfferConfig& config, const text::Narrator& narrator, world::ObjectId player,
                world::Deadline deadline = {});

  // A way to the goal that spares what the giver holds sacred.
  search::Plan plan(const Giver& giver, const pddl::Formula& goal, search::Budget& budget);

  // The way to a goal that was offered earlier. It spares what is sacred if half the budget finds a way that does, and
  // is impossible only if no way leaves both the giver and the player alive.
  search::Plan plan_again(const Giver& giver, const pddl::Formula& goal, search::Budget& budget);

  // Whether the steps put something that the giver intends beyond anyone's reach for good.
  bool dashes_hopes(const Giver& giver, std::span<const world::Action> steps);

  // Whether a goal that holds could ever cease to.
  bool can_lapse(const Giver& giver, const pddl::Formula& goal);

  // Both are without scores.
  Offer errand(const Giver& giver, const Goal& goal, const search::Plan& plan) const;
  Offer vigil(const Giver& giver, const Goal& goal) const;  // for a goal of one part, whose wish has a `keep`

 private:
  search::Plan plan_at_prices(const Giver& giver, const pddl::Formula& goal, search::Budget& budget);
  Offer ask(const Giver& giver, const Goal& goal, bool to_keep) const;

  const OfferConfig& config_;
  const text::Narrator& narrator_;
  world::ObjectId player_;
  world::Deadline deadline_;
  std::map<std::optional<world::ObjectId>, search::Planner> planners_;  // by whose belief they plan in
};

}  // namespace agley::quests
