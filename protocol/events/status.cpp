#include "protocol/events/status.hpp"

#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "protocol/enum_names.hpp"
#include "protocol/events/story.hpp"

namespace agley::protocol {
void write_outcome(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                   const world::Situation& situation, const play::Outcome& outcome) {
  out.field("status", name_of(outcome.status, play::kStatusNames));
  out.object_or_null("outcome", play::outcome_text(loaded, narrator, situation, outcome), [&](const text::Text& text) {
    out.field("name", outcome.name);
    write_text(out, text);
  });
}

void write_status(Writer& out, const play::Playthrough& game, const play::Outcome& outcome) {
  const play::Tally& tally = game.tally();
  write_outcome(out, game.loaded(), game.narrator(), game.situation(), outcome);
  out.field("score", tally.score);
  out.field("mana", game.mana());
  out.field("plans", tally.plans);
  out.field("thwarts", tally.thwarts);
  out.field("rewinds", tally.rewinds);
  out.field("reports", tally.reports);
  out.field("steps", tally.steps());
  out.field("clock", game.loaded().clock.time(game.situation(), tally));
  out.field("rewind_due", game.rewind_due());
}

void write_players(Writer& out, const world::Symbols& symbols, const world::Party& party) {
  out.list("players", party.members, [&](world::ObjectId player) { out.value(symbols.text(player)); });
}

void write_obstacle(Writer& out, const play::Obstacle& obstacle) {
  out.field("action", obstacle.action);
  out.list("unmet", obstacle.unmet);
  write_text(out, obstacle.text);
}

void write_goal(Writer& out, std::string_view field, const text::Narrator& narrator, const world::Symbols& symbols,
                const std::optional<pddl::Formula>& goal) {
  out.object_or_null(field, goal, [&](const pddl::Formula& condition) {
    out.field("goal", symbols.description().show(condition));
    write_text(out, narrator.goal(symbols, condition));
  });
}

void write_chapter(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                   const world::Situation& situation, std::size_t index) {
  const play::Chapter& chapter = loaded.rules.chapters[index];
  out.field("name", chapter.name);
  out.field("number", index + 1);
  out.field("title", play::title_of(narrator, chapter));
  write_text(out, play::chapter_text(loaded, narrator, situation, chapter));
}

void write_goal_and_chapter(Writer& out, const play::Playthrough& game, const play::Playthrough* before) {
  const play::LoadedWorld& loaded = game.loaded();
  const play::Notes now(game.snapshot().notes);
  const play::Notes then(before == nullptr ? game.snapshot().notes : before->snapshot().notes);
  const std::optional<std::size_t> chapter = play::chapter_in(loaded.rules, now);
  const bool is_new_chapter = before == nullptr || chapter != play::chapter_in(loaded.rules, then);
  if (is_new_chapter || now.find(play::kGoalNote) != then.find(play::kGoalNote))
    write_goal(out, "goal", game.narrator(), *game.situation().symbols, game.goal());
  if (!is_new_chapter) return;
  out.object_or_null("chapter", chapter,
                     [&](std::size_t index) { write_chapter(out, loaded, game.narrator(), game.situation(), index); });
}

void write_achievement(Writer& out, const text::Narrator& narrator, const play::Achievement& achievement) {
  out.field("name", achievement.name);
  out.field("title", play::title_of(narrator, achievement));
  write_text(out, play::achievement_text(narrator, achievement));
  out.field("points", achievement.points);
}

void write_achievements(Writer& out, std::string_view field, const play::Playthrough& game,
                        std::span<const std::string> names) {
  out.list(field, names, [&](const std::string& name) {
    if (const play::Achievement* known = play::find_achievement(game.loaded().rules, name)) {
      out.object([&] { write_achievement(out, game.narrator(), *known); });
    }
  });
}

void write_plan(Writer& out, const play::LoadedWorld& loaded, const text::Narrator& narrator,
                const world::Situation& start, std::span<const world::Action> plan) {
  world::Situation now = start;
  out.objects("plan", plan, [&](const world::Action& action) {
    out.field("action", start.symbols->text(action));
    write_text(out, narrator.order(now, action, loaded.story.player));
    now.apply(action);
  });
}

}  // namespace agley::protocol
