#include "planner/play/directors/director.hpp"

#include <algorithm>

#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/play/directors/scripted_story.hpp"

namespace agley::play {

void require_director(Director director, const Script& script) {
  if (director != Director::Scripted || !script.triggers.empty()) return;
  throw world::Refusal(world::Refusal::Code::BadRequest, "/director",
                       "the scripted director needs triggers, and this world has none in a triggers.json");
}

story::ThwartResult direct(Director director, const DirectorInput& input, std::span<const world::Action> plan,
                           search::Budget& budget) {
  require_director(director, input.script);
  const story::StorySettings& settings = input.settings;
  if (director == Director::Planner && input.script.foreseen_turns) return thwart_beside_triggers(input, plan, budget);
  if (director == Director::Planner) return story::thwart(input.situation, settings, plan, input.goal, budget);

  ScriptedStory scripted(input);
  const std::uint32_t in_a_row =
      std::min(input.script.max_in_a_row, settings.direction.max_others_in_a_row.value_or(kMostFiringsInARow));
  bool others_may_act = settings.direction.first == story::First::Any;
  for (const world::Action& step : plan) {
    if (director == Director::Scripted && others_may_act) scripted.fire({}, in_a_row, budget);
    if (scripted.is_thwarted() || !scripted.can_take(step)) break;
    scripted.take(step);
    others_may_act = true;
  }
  return scripted.finish(plan);
}

}  // namespace agley::play
