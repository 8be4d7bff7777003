#include "planner/game/play/menu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/game/play/standing.hpp"
#include "planner/story/thwart.hpp"
#include "planner/world/stepper.hpp"

namespace agley::game {
namespace {

world::ObjectId find_object(const world::Situation& situation, std::string_view name) {
  const auto& objects = situation.grounding->description().objects;
  if (const auto object = objects.find(name)) return *object;
  throw world::Refusal(world::Refusal::Code::BadRequest, "/object",
                       pddl::unknown("object", name, pddl::names_of(objects)));
}

std::optional<world::Text> remark_on(const LoadedWorld& loaded, const world::Situation& situation,
                                     const std::vector<Remark>& remarks, world::ObjectId object) {
  for (const Remark& remark : remarks) {
    if (!remark.about.includes(situation.grounding->description(), object)) continue;
    if (remark.when && !is_true(loaded, situation, *remark.when, object)) continue;
    return loaded.narrator.line(*situation.grounding, situation.state, remark.text, remark.key, object,
                                loaded.story.player);
  }
  return std::nullopt;
}

world::Text plain_remark(const LoadedWorld& loaded, const world::Situation& situation, std::string key,
                         std::string_view words, world::ObjectId object) {
  const std::array<pddl::Variable, 2> scope = {{{.name = "?self"}, {.name = "?player", .slot = 1}}};
  return loaded.narrator.line(*situation.grounding, situation.state, world::text::read_template(words, scope),
                              std::move(key), object, loaded.story.player);
}

// The dead are silent, so that an author's lines need not each say so. A talking door was never alive.
bool can_speak(const LoadedWorld& loaded, const world::Situation& situation, world::ObjectId object) {
  if (is_true(loaded, situation, loaded.quests.living, object)) return true;
  if (object >= loaded.world.description().objects.size()) return false;
  const auto is_its_own = [&](const Remark& remark) { return remark.about.object == object; };
  return std::ranges::any_of(loaded.rules.talk, is_its_own) &&
         !is_true(loaded, loaded.world.start(), loaded.quests.living, object);
}

// By object: whether it can act, want something, or has lines.
std::vector<bool> find_characters(const Rules& rules, const world::Grounding& grounding) {
  std::vector<bool> characters(grounding.description().objects.size(), false);
  for (const world::Rule& action : grounding.task().actions()) {
    for (const world::ObjectId agent : action.agents) characters[agent] = true;
  }
  for (const world::Intention& intention : grounding.task().intentions) characters[intention.character] = true;
  for (const Remark& remark : rules.talk) {
    if (remark.about.object) {
      characters[*remark.about.object] = true;
    } else {
      for (const world::ObjectId object : grounding.symbols().objects_of(remark.about.type)) characters[object] = true;
    }
  }
  return characters;
}

// Where no social turns are counted, passing one in a plan would only waste mana.
bool is_idle_pass(const LoadedWorld& loaded, const world::Grounding& grounding, world::ActionId action) {
  return loaded.social && !loaded.social->turn && grounding.symbols().actions[action].head == loaded.social->pass;
}

MenuItem menu_item(const LoadedWorld& loaded, const world::Situation& situation, world::ActionId action) {
  const world::ObjectId player = loaded.story.player;
  MenuItem item{.action = action, .text = loaded.narrator.order(*situation.grounding, action, situation.state, player)};
  for (const world::Value value : situation.grounding->symbols().actions[action].arguments) {
    if (world::is_expression(value) || value == player || std::ranges::count(item.objects, value) > 0) continue;
    item.objects.push_back(value);
  }
  return item;
}

// Plot points and quests are objects so that facts can mention them. To list them would give the story away.
bool is_only_a_name(const pddl::Description& description, world::ObjectId object) {
  return std::ranges::any_of(std::array{"plot-point", "quest", "quest-state"}, [&](std::string_view name) {
    const auto type = description.types.find(name);
    return type && description.is_a(description.objects[object].type, *type);
  });
}

}  // namespace

Rehearsal rehearse(const LoadedWorld& loaded, const world::Situation& situation, std::span<const std::string> plan) {
  const std::uint32_t mana = loaded.rules.mana;
  if (plan.size() > mana) {
    throw world::Refusal(world::Refusal::Code::PlanInvalid, "/plan",
                         fmt::format("the plan has {} steps, and there is mana for {}", plan.size(), mana));
  }
  Rehearsal rehearsal{.end = situation, .mana = mana - static_cast<std::uint32_t>(plan.size())};
  if (!plan.empty()) rehearsal.plan = story::read_player_plan(situation, loaded.story, plan);
  const world::Task& task = situation.grounding->task();
  world::Stepper stepper(task);
  for (const world::ActionId action : rehearsal.plan) stepper.apply(task.rules[action], rehearsal.end.state);
  rehearsal.outcome = standing(loaded, rehearsal.end);
  rehearsal.reaches_goal = !loaded.rules.goal || rehearsal.outcome.status == Status::Won;
  return rehearsal;
}

std::vector<world::ActionId> available_actions(const world::Situation& situation, world::ObjectId player) {
  const std::span<const world::Rule> actions = situation.grounding->task().actions();
  std::vector<world::ActionId> available;
  for (world::ActionId id = 0; id < actions.size(); ++id) {
    if (actions[id].involves(player) && holds(actions[id].condition, situation.state)) available.push_back(id);
  }
  const world::Tuples& calls = situation.grounding->symbols().actions;
  std::ranges::sort(available, [&](world::ActionId a, world::ActionId b) { return calls[a] < calls[b]; });
  return available;
}

Menu menu(const LoadedWorld& loaded, const world::Situation& situation) {
  Menu result;
  for (const world::ActionId action : available_actions(situation, loaded.story.player)) {
    if (!is_idle_pass(loaded, *situation.grounding, action))
      result.actions.push_back(menu_item(loaded, situation, action));
  }
  const std::vector<bool> characters = find_characters(loaded.rules, *situation.grounding);
  for (world::ObjectId object = 0; object < characters.size(); ++object) {
    if (is_only_a_name(situation.grounding->description(), object)) continue;
    if (!is_true(loaded, situation, loaded.rules.in_sight, object)) continue;
    result.look.push_back(object);
    if (characters[object] && object != loaded.story.player && can_speak(loaded, situation, object)) {
      result.talk.push_back(object);
    }
  }
  return result;
}

world::Text look_at(const LoadedWorld& loaded, const world::Situation& situation, std::string_view object) {
  const world::ObjectId id = find_object(situation, object);
  if (auto text = remark_on(loaded, situation, loaded.rules.look, id)) return std::move(*text);
  return plain_remark(loaded, situation, "look", "{player} [see] {self}", id);
}

world::Text talk_to(const LoadedWorld& loaded, const world::Situation& situation, std::string_view object) {
  const world::ObjectId id = find_object(situation, object);
  if (can_speak(loaded, situation, id)) {
    if (auto text = remark_on(loaded, situation, loaded.rules.talk, id)) return std::move(*text);
    const world::Grounding& grounding = *situation.grounding;
    for (world::IntentionId wish = 0; id != loaded.story.player && wish < grounding.task().intentions.size(); ++wish) {
      const world::Intention& intention = grounding.task().intentions[wish];
      if (intention.character == id && situation.state.holds(intention.held) &&
          !holds(intention.goal, situation.state)) {
        return loaded.narrator.request(grounding, grounding.goal_formula(wish), id, loaded.story.player);
      }
    }
  }
  return plain_remark(loaded, situation, "talk", "{self} [have] nothing to say", id);
}

}  // namespace agley::game
