#include "planner/quests/offers.hpp"

#include <algorithm>
#include <utility>

#include "planner/quests/candidates.hpp"
#include "planner/quests/motivation.hpp"
#include "planner/search/cheapest_plan.hpp"
#include "planner/world/stepper.hpp"

namespace agley::quests {
namespace {

// On its first try, a goal may have one part in this many of the nodes that are left.
constexpr std::int64_t kSharesOfBudget = 3;

class Offerer {
 public:
  Offerer(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
          world::ObjectId player)
      : grounding_(*situation.grounding),
        start_(situation.state),
        settings_(settings),
        narrator_(narrator),
        player_(player),
        stepper_(grounding_.task()) {
    const auto actions = grounding_.task().actions();
    for (world::ActionId action = 0; action < actions.size(); ++action) {
      if (actions[action].involves(player)) allowed_.push_back({.action = action});
    }
  }

  search::Plan plan(const Candidate& candidate, search::Budget& budget) {
    std::vector<std::int32_t> costs(grounding_.description().actions.size(), kUsualCost);
    for (const Preference& preference : settings_.preferences) {
      if (preference.who.includes(grounding_.description(), candidate.giver))
        costs[preference.action] = preference.cost;
    }
    for (search::PricedAction& priced : allowed_) priced.cost = costs[schema_of(priced.action)];
    return search::cheapest_plan(grounding_, start_, candidate.target, allowed_, budget);
  }

  search::Plan plan_within_share(const Candidate& candidate, search::Budget& budget) {
    search::Budget share = budget.share(budget.left() / kSharesOfBudget);
    search::Plan found = plan(candidate, share);
    budget.charge(share);
    return found;
  }

  Offer describe(const Candidate& candidate, const search::Plan& plan) {
    Offer offer{.giver = candidate.giver, .goal = candidate.goal_text, .cost = plan.cost};
    std::vector<std::string_view> verbs;
    world::State state(start_);
    for (const world::ActionId action : plan.steps) {
      offer.steps.push_back({action, narrator_.order(grounding_, action, state, player_)});
      verbs.push_back(settings_.verbs[schema_of(action)]);
      stepper_.apply(grounding_.task().rules[action], state);
    }
    const Wish* wish = candidate.wish;
    offer.motivation = wish != nullptr && wish->motivation ? *wish->motivation : classify(verbs);
    offer.request = wish != nullptr && wish->text
                        ? narrator_.line(grounding_, start_, *wish->text, "wish." + wish->key, candidate.giver, player_)
                        : narrator_.request(grounding_, candidate.goal, candidate.giver, player_);
    return offer;
  }

 private:
  pddl::SchemaId schema_of(world::ActionId action) const { return grounding_.symbols().actions[action].head; }

  const world::Grounding& grounding_;
  world::StateView start_;
  const Settings& settings_;
  const world::Narrator& narrator_;
  world::ObjectId player_;
  world::Stepper stepper_;
  std::vector<search::PricedAction> allowed_;
};

}  // namespace

Tally make_offers(const world::Situation& situation, const Settings& settings, const world::Narrator& narrator,
                  const OfferOptions& options, search::Budget& budget, const std::function<void(const Offer&)>& take) {
  Tally tally;
  if (options.count == 0) return tally;
  const std::vector<Candidate> candidates = find_candidates(situation, settings, options, tally);
  Offerer offerer(situation, settings, narrator, options.player);

  const auto wants_more = [&] { return tally.offered < options.count && budget.in_time(); };
  const auto is_decided = [&](const Candidate& candidate, const search::Plan& plan) {
    if (plan.outcome == search::Outcome::Impossible) ++tally.impossible;
    if (plan.outcome == search::Outcome::Solved) {
      ++tally.offered;
      take(offerer.describe(candidate, plan));
    }
    return plan.outcome != search::Outcome::OutOfBudget;
  };

  // One hard goal must not starve the easy ones after it, so it waits until they have had their turn.
  std::vector<const Candidate*> hard;
  for (auto each = candidates.begin(); each != candidates.end() && wants_more(); ++each) {
    const bool alone = hard.empty() && each + 1 == candidates.end();
    const search::Plan plan = alone ? offerer.plan(*each, budget) : offerer.plan_within_share(*each, budget);
    if (!is_decided(*each, plan)) hard.push_back(&*each);
  }
  for (const Candidate* each : hard) {
    if (!wants_more() || !is_decided(*each, offerer.plan(*each, budget))) ++tally.out_of_budget;
  }
  return tally;
}

}  // namespace agley::quests
