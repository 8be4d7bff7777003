#include "planner/game/directors/live.hpp"

#include <algorithm>

#include "planner/game/directors/enactment.hpp"
#include "planner/game/directors/prediction.hpp"

namespace agley::game {
namespace {

struct RecentSteps {
  std::vector<world::ActionId> players;
  std::vector<world::ActionId> others;  // since the player's last
};

// A step that the world no longer has, after an edit, hides those before it.
RecentSteps recall(const world::Grounding& grounding, world::ObjectId player, std::span<const std::string> texts) {
  RecentSteps recent;
  for (const std::string& text : texts.last(std::min(texts.size(), kRecentSteps))) {
    std::optional<world::ActionId> action;
    try {
      action = grounding.find_action(pddl::read_call(grounding.description(), text));
    } catch (const pddl::InputError&) {
      action.reset();
    }
    if (!action) {
      recent = {};
    } else if (grounding.task().rules[*action].involves(player)) {
      recent.players.push_back(*action);
      recent.others.clear();
    } else {
      recent.others.push_back(*action);
    }
  }
  return recent;
}

// Any one step that the player can take. The planner needs a plan to weave the others' steps into.
std::vector<world::ActionId> stopgap_plan(const world::Situation& situation, world::ObjectId player) {
  const world::Task& task = situation.grounding->task();
  for (world::ActionId action = 0; action < task.first_axiom; ++action) {
    if (task.rules[action].involves(player) && holds(task.rules[action].condition, situation.state)) return {action};
  }
  return {};
}

std::vector<story::Step> opening_steps(const Premise& premise, std::span<const world::ActionId> plan,
                                       std::uint32_t pace, search::Budget& budget) {
  story::Settings settings = premise.settings;
  settings.direction.first = story::First::Any;
  settings.direction.max_others_in_a_row = pace;
  settings.direction.ambient = true;
  std::vector<story::Step> steps = story::thwart(premise.situation, settings, plan, premise.goal, budget).story.steps;
  steps.erase(std::ranges::find(steps, true, &story::Step::by_player), steps.end());
  return steps;
}

}  // namespace

LiveOffer offer_live(Director director, const Premise& premise, const LiveSettings& live,
                     const pddl::Formula& player_goal, std::span<const std::string> recent, search::Budget& budget) {
  require_director(director, premise.script);
  const world::Situation& situation = premise.situation;
  const world::Grounding& grounding = *situation.grounding;
  const world::ObjectId player = premise.settings.player;
  const world::Condition wanted = grounding.compile(player_goal);
  const RecentSteps steps = recall(grounding, player, recent);
  if (director == Director::None || steps.others.size() >= live.pace || holds(wanted, situation.state) ||
      holds(grounding.compile(premise.goal), situation.state)) {
    return {};
  }
  if (director == Director::Scripted) {
    Enactment enactment(premise);
    Cues cues(premise.script, grounding, player);
    enactment.fire(cues, steps.others, std::min(live.pace, premise.script.max_in_a_row), budget);
    return {.story = enactment.finish({}).story};
  }

  LiveOffer offer{.predicted = predict_plan(situation, player, wanted, steps.players, budget)};
  std::vector<world::ActionId> plan = offer.predicted.empty() ? stopgap_plan(situation, player) : offer.predicted;
  if (plan.empty()) return offer;
  plan.resize(std::min<std::size_t>(plan.size(), story::kLongestPlan));
  const auto room = static_cast<std::uint32_t>(live.pace - steps.others.size());
  offer.story.steps = opening_steps(premise, plan, live.pace, budget);
  offer.story.steps.resize(std::min<std::size_t>(offer.story.steps.size(), room));
  return offer;
}

}  // namespace agley::game
