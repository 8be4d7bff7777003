#include "planner/play/menu.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "planner/play/characters.hpp"
#include "planner/play/rehearsal.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/text/strings.hpp"

namespace agley::play {
namespace {

struct PlainRemark {
  const char* key;
  std::string_view words;
};

constexpr PlainRemark kOutOfSight{"out_of_sight", "{player} cannot see {self} from here"};
constexpr PlainRemark kPlainLook{"look", "{player} [see] {self}"};
constexpr PlainRemark kPlainTalk{"talk", "{self} [have] nothing to say"};

world::ObjectId find_object(const world::Situation& situation, std::string_view name) {
  const auto& objects = situation.description().objects;
  if (const auto object = objects.find(name)) return *object;
  throw world::Refusal(world::Refusal::Code::BadRequest, "/object",
                       pddl::unknown("object", name, pddl::names_of(objects)));
}

std::optional<text::Text> remark_on(const LoadedWorld& loaded, const text::Narrator& narrator,
                                    const world::Situation& situation, const std::vector<Remark>& remarks,
                                    world::ObjectId object) {
  for (const Remark& remark : remarks) {
    if (!remark.about.includes(situation.description(), object)) continue;
    if (remark.when && !is_true(loaded, situation, *remark.when, object)) continue;
    return narrator.line(situation, remark.text, remark.key, object, loaded.story.player);
  }
  return std::nullopt;
}

text::Text plain_remark(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                        const PlainRemark& remark, world::ObjectId object) {
  return narrator.line(situation, text::read_template(remark.words, self_and_player()), remark.key, object,
                       loaded.story.player);
}

// The dead are silent, so that an author's lines need not each say so. A talking door was never alive.
bool can_speak(const LoadedWorld& loaded, const world::Situation& situation, world::ObjectId object) {
  if (is_true(loaded, situation, loaded.rules.living, object)) return true;
  if (object >= loaded.world.description().objects.size()) return false;
  const auto is_its_own = [&](const Remark& remark) { return remark.about.object == object; };
  return std::ranges::any_of(loaded.rules.talk, is_its_own) &&
         !is_true(loaded, loaded.world.start(), loaded.rules.living, object);
}

// Whether it can act, wants something, or has lines.
bool is_character(const Rules& rules, const world::Situation& situation, world::ObjectId object) {
  const auto is_about_it = [&](const Remark& remark) { return remark.about.includes(situation.description(), object); };
  return may_act(situation, object) || std::ranges::any_of(rules.talk, is_about_it) ||
         !situation.intentions(object).empty();
}

// Those that the author wrote come first, in that order.
std::optional<world::Intention> first_unmet_wish(const LoadedWorld& loaded, const world::Situation& truth,
                                                 world::ObjectId character) {
  const world::Situation situation = truth.believed_by(character);
  std::vector<world::Intention> unmet = situation.intentions(character);
  std::erase_if(unmet, [&](world::Intention wish) { return situation.is_met(wish); });
  if (unmet.empty()) return std::nullopt;
  for (const pddl::Formula& fact : loaded.world.description().initial) {
    if (fact.kind != pddl::Kind::Atom || fact.index != pddl::kIntends || fact.parts[0].index != character) continue;
    const world::Intention wish{character, situation.symbols->find(fact.parts[1])};
    if (std::ranges::count(unmet, wish) > 0) return wish;
  }
  return unmet.front();
}

bool is_hidden(const LoadedWorld& loaded, const world::Action& action) {
  return std::ranges::any_of(loaded.systems.used(),
                             [&](const System* system) { return system->hides_action(action.schema); });
}

MenuItem menu_item(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                   const world::Action& action) {
  const world::ObjectId player = loaded.story.player;
  MenuItem item{.action = action, .text = narrator.order(situation, action, player)};
  for (const world::Value value : action.arguments) {
    if (world::is_expression(value) || value == player || std::ranges::count(item.objects, value) > 0) continue;
    item.objects.emplace_back(value);
  }
  return item;
}

bool is_hidden(const LoadedWorld& loaded, const world::Situation& situation, world::ObjectId object) {
  const auto has_it = [&](std::string_view name) {
    const auto type = situation.description().types.find(name);
    return type && situation.symbols->is_of_type(object, *type);
  };
  return std::ranges::any_of(loaded.systems.all(),
                             [&](const auto& system) { return std::ranges::any_of(system->hidden_types(), has_it); });
}

std::vector<world::ObjectId> objects_in_sight(const LoadedWorld& loaded, const world::Situation& situation,
                                              const world::Party& party) {
  const std::array<pddl::Variable, 1> self = {{{.name = "?self"}}};
  std::set<world::ObjectId> objects;
  for (const world::ObjectId player : party.members) {
    for (const world::Values& match :
         situation.matches(self, loaded.rules.in_sight, world::bindings_of(world::kUnbound, player))) {
      if (!is_hidden(loaded, situation, match[0])) objects.emplace(match[0]);
    }
  }
  return {objects.begin(), objects.end()};
}

bool reaches_a_goal(const TurnTransaction& game, const PlanPreview& preview) {
  const std::optional<pddl::Formula> goal = player_goal(game.loaded(), game.now(), game.notes());
  if (!goal || preview.outcome.status == Status::Won) return true;
  const auto is_served = [&](const System* system) {
    return system->is_served_by(game, preview.end, preview.plan.size());
  };
  return preview.outcome.status == Status::Playing &&
         (preview.end.holds(*goal) || std::ranges::any_of(game.loaded().systems.used(), is_served));
}

}  // namespace

PlanPreview preview_plan(const TurnTransaction& game, std::span<const std::string> plan, const world::Party& party) {
  const LoadedWorld& loaded = game.loaded();
  const world::Situation& situation = game.now();
  const std::uint32_t mana = loaded.rules.mana;
  if (plan.size() > mana) {
    throw world::Refusal(world::Refusal::Code::PlanInvalid, "/plan",
                         fmt::format("the plan has {} steps, and there is mana for {}", plan.size(), mana));
  }
  PlanPreview preview{.end = situation, .mana = mana - static_cast<std::uint32_t>(plan.size())};
  story::StorySettings settings{.max_plan_steps = loaded.story.max_plan_steps};
  settings.set_party(party);
  if (!plan.empty()) std::tie(preview.plan, preview.end) = read_plan_in(game, settings, plan);
  preview.outcome = outcome_in(loaded, preview.end, game.notes());
  preview.reaches_goal = reaches_a_goal(game, preview);
  return preview;
}

Menu menu(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
          const world::Party& party) {
  Menu result{.look = objects_in_sight(loaded, situation, party)};
  world::Party listed;  // a step that two players share comes once
  for (const world::ObjectId player : party.members) {
    for (const world::Action& action : situation.actions_of(player)) {
      if (is_hidden(loaded, action) || listed.takes(*situation.symbols, action)) continue;
      result.actions.push_back(menu_item(loaded, narrator, situation, action));
    }
    listed.members.push_back(player);
  }
  std::ranges::copy_if(result.look, std::back_inserter(result.talk), [&](world::ObjectId object) {
    return object != party.members.front() && is_character(loaded.rules, situation, object) &&
           can_speak(loaded, situation, object);
  });
  return result;
}

bool is_in_sight(const LoadedWorld& loaded, const world::Situation& situation, const world::Party& party,
                 std::string_view object) {
  const world::ObjectId id = find_object(situation, object);
  return !is_hidden(loaded, situation, id) && std::ranges::any_of(party.members, [&](world::ObjectId player) {
    return situation.holds(loaded.rules.in_sight, world::bindings_of(id, player));
  });
}

text::Text cannot_see(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                      std::string_view object) {
  return plain_remark(loaded, narrator, situation, kOutOfSight, find_object(situation, object));
}

text::Text look_at(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                   std::string_view object) {
  const world::ObjectId id = find_object(situation, object);
  if (auto text = remark_on(loaded, narrator, situation, loaded.rules.look, id)) return std::move(*text);
  return plain_remark(loaded, narrator, situation, kPlainLook, id);
}

text::Text talk_to(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                   std::string_view object) {
  const world::ObjectId id = find_object(situation, object);
  if (can_speak(loaded, situation, id)) {
    if (auto text = remark_on(loaded, narrator, situation, loaded.rules.talk, id)) return std::move(*text);
    const world::ObjectId player = loaded.story.player;
    if (const auto wish = id == player ? std::nullopt : first_unmet_wish(loaded, situation, id)) {
      return narrator.request(*situation.symbols, situation.symbols->expression(wish->goal), id, player);
    }
  }
  return plain_remark(loaded, narrator, situation, kPlainTalk, id);
}

void list_remark_strings(const Rules& rules, text::StringList& strings) {
  for (const Remark& remark : rules.look)
    strings.add(remark.key, remark.text, self_and_player(), "When {player} looks at {self}.");
  for (const Remark& remark : rules.talk)
    strings.add(remark.key, remark.text, self_and_player(), "When {player} talks to {self}.");
  for (const PlainRemark& remark : {kPlainLook, kPlainTalk, kOutOfSight}) {
    strings.add(remark.key, text::read_template(remark.words, self_and_player()), self_and_player(),
                "When {player} looks at or talks to {self}, and the world has nothing to say.");
  }
}

}  // namespace agley::play
