#include "planner/play/rules/outcome.hpp"

#include <algorithm>

#include "planner/pddl/characters.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/play/story_settings.hpp"
#include "planner/text/strings.hpp"

namespace agley::play {
namespace {

const auto* find_named(const auto& all, const std::string& name) {
  const auto found = std::ranges::find_if(all, [&](const auto& each) { return pddl::same_name(each.name, name); });
  return found == all.end() ? nullptr : &*found;
}

const Fate* find_fate(const Rules& rules, const Outcome& outcome) {
  switch (outcome.status) {
    case Status::Won:
      return find_named(rules.wins, outcome.name);
    case Status::Lost:
      return find_named(rules.losses, outcome.name);
    case Status::Died:
      return &rules.death;
    case Status::Setback:
      return find_named(rules.setbacks, outcome.name);
    default:
      return nullptr;
  }
}

std::string fate_key(Status status, const Fate& fate) {
  if (status == Status::Died) return "death";
  return (status == Status::Setback ? "setback." : "ending.") + fate.name;
}

std::string title_key(const Chapter& chapter) { return "chapter." + chapter.name + ".title"; }
std::string achievement_key(const Achievement& achievement) { return "achievement." + achievement.name; }

}  // namespace

bool is_true(const LoadedWorld& loaded, const world::Situation& situation, const pddl::Formula& condition,
             std::optional<world::ObjectId> self) {
  const auto bindings = world::bindings_of(self.value_or(loaded.story.player), loaded.story.player);
  return situation.holds(condition, bindings);
}

Outcome outcome_in(const LoadedWorld& loaded, const world::Situation& situation, const Notes& notes) {
  const Rules& rules = loaded.rules;
  const auto has_come = [&](const Fate& fate) { return is_true(loaded, situation, fate.when); };
  if (has_come(rules.death)) return {Status::Died, rules.death.name};
  for (const Fate& loss : rules.losses) {
    if (has_come(loss)) return {Status::Lost, loss.name};
  }
  for (const Fate& setback : rules.setbacks) {
    if (setback.rewind && has_come(setback)) return {Status::Setback, setback.name};
  }
  const std::optional<pddl::Formula> goal = player_goal(loaded, situation, notes);
  if (!goal || !is_last_goal(rules, notes) || !situation.holds(*goal)) return {};
  return {Status::Won, std::ranges::find_if(rules.wins, has_come)->name};
}

bool asks_rewind(const Rules& rules, const Outcome& outcome) {
  const Fate* fate = find_fate(rules, outcome);
  return fate != nullptr && fate->rewind;
}

pddl::Formula stakes(const LoadedWorld& loaded, const world::Situation& situation) {
  const pddl::Formula goal = authors_goal(loaded.world.description());
  pddl::Formula any{.kind = pddl::Kind::Or, .parts = goal.kind == pddl::Kind::Or ? goal.parts : std::vector{goal}};
  const std::span setbacks(loaded.rules.setbacks);
  for (const Fate& setback : setbacks.first(setbacks.size() - 1)) any.parts.push_back(setback.when);
  std::erase_if(any.parts, [&](const pddl::Formula& part) { return situation.holds(part); });
  return any.parts.size() == 1 && goal.kind != pddl::Kind::Or ? any.parts.front() : any;
}

std::optional<text::Text> outcome_text(const LoadedWorld& loaded, const text::Narrator& narrator,
                                       const world::Situation& situation, const Outcome& outcome) {
  const Fate* fate = find_fate(loaded.rules, outcome);
  if (fate == nullptr) return std::nullopt;
  const world::ObjectId player = loaded.story.player;
  return narrator.line(situation, fate->text, fate_key(outcome.status, *fate), player, player);
}

text::Text chapter_text(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                        const Chapter& chapter) {
  std::string key = "chapter." + chapter.name;
  if (!chapter.text) return {title_of(narrator, chapter), std::move(key)};
  return narrator.line(situation, *chapter.text, std::move(key), loaded.story.player, loaded.story.player,
                       text::Wording::Fixed);
}

std::string title_of(const text::Narrator& narrator, const Chapter& chapter) {
  return narrator.label(title_key(chapter), chapter.title);
}

std::string title_of(const text::Narrator& narrator, const Achievement& achievement) {
  return narrator.label(achievement_key(achievement) + ".title", achievement.title);
}

text::Text achievement_text(const text::Narrator& narrator, const Achievement& achievement) {
  return {narrator.label(achievement_key(achievement), achievement.text), achievement_key(achievement)};
}

void list_outcome_strings(const Rules& rules, text::StringList& strings) {
  for (const Chapter& chapter : rules.chapters) {
    strings.add_plain(title_key(chapter), chapter.title, "The title of a chapter.");
    strings.add("chapter." + chapter.name, chapter.text, self_and_player(), "Opens that chapter.");
  }
  const auto add_fates = [&](Status status, std::span<const Fate> fates, std::string_view note) {
    for (const Fate& fate : fates) strings.add(fate_key(status, fate), fate.text, self_and_player(), note);
  };
  add_fates(Status::Died, {&rules.death, 1}, "When {player} dies.");
  add_fates(Status::Setback, rules.setbacks, "When {player} suffers a setback.");
  add_fates(Status::Won, rules.wins, "When {player} wins.");
  add_fates(Status::Lost, rules.losses, "When {player} loses.");
  for (const Achievement& achievement : rules.achievements) {
    strings.add_plain(achievement_key(achievement) + ".title", achievement.title, "The title of an achievement.");
    strings.add_plain(achievement_key(achievement), achievement.text, "How to earn that achievement.");
  }
}

const Achievement* find_achievement(const Rules& rules, const std::string& name) {
  return find_named(rules.achievements, name);
}

}  // namespace agley::play
