// What could ever happen from one moment if everybody were willing and nothing were ever undone. What this rules out is
// physically impossible; what it leaves may still be.
#pragma once

#include <vector>

#include "planner/advice/moment.hpp"
#include "planner/search/cheapest_plan.hpp"
#include "planner/search/reach.hpp"

namespace agley::advice {

class Possibilities {
 public:
  // The moment must outlive this. If it has a player, the player takes only the steps of the plan.
  explicit Possibilities(const Moment& moment);

  const world::Grounding& grounding() const { return moment_.grounding(); }
  const world::Situation& situation() const { return moment_.situation; }

  bool can_hold(const world::Condition& condition) const;
  bool can_run(world::ActionId action) const { return reach_.fired(grounding().relaxed().first_operator[action]); }

  // Whether the rule with these values, of which some may be unbound, is a step of the player's that the plan lacks.
  bool is_unplanned(const pddl::Schema& rule, const world::Values& values) const;

  // Whether the agent could come to have a goal that can be reached, and that the action could lead to.
  bool could_want(world::ActionId action, world::ObjectId agent) const;

  // The actions that can run. Each costs 1, and kPriceOfNoMotive more for each agent who could never want it.
  std::vector<search::PricedAction> priced_by_motive() const;

  static constexpr std::int32_t kPriceOfNoMotive = 10;

 private:
  const Moment& moment_;
  search::Reach reach_;
  std::vector<world::Agents> willing_;  // by action
};

}  // namespace agley::advice
