#include "protocol/events/status.hpp"

#include <algorithm>

#include "planner/play/rules/outcome.hpp"
#include "protocol/enum_names.hpp"
#include "protocol/events/story.hpp"

namespace agley::protocol {
void write_outcome(Writer& out, const play::LoadedWorld& loaded, const world::Situation& situation,
                   const play::Outcome& outcome) {
  out.field("status", name_of(outcome.status, play::kStatusNames));
  out.object_or_null("outcome", play::outcome_text(loaded, situation, outcome), [&](const text::Text& text) {
    out.field("name", outcome.name);
    write_text(out, text);
  });
}

void write_status(Writer& out, const play::Playthrough& game, const play::Outcome& outcome) {
  const play::Tally& tally = game.tally();
  write_outcome(out, game.loaded(), game.situation(), outcome);
  out.field("score", tally.score);
  out.field("mana", game.mana());
  out.field("plans", tally.plans);
  out.field("thwarts", tally.thwarts);
  out.field("rewinds", tally.rewinds);
  out.field("reports", tally.reports);
  out.field("steps", std::max<std::int64_t>(tally.reports - tally.other_reports, 0));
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

void write_achievement(Writer& out, const play::Achievement& achievement) {
  out.field("name", achievement.name);
  out.field("title", achievement.title);
  write_text(out, {achievement.text, "achievement." + achievement.name});
  out.field("points", achievement.points);
}

void write_achievements(Writer& out, std::string_view field, const play::Rules& rules,
                        std::span<const std::string> names) {
  out.list(field, names, [&](const std::string& name) {
    if (const play::Achievement* known = play::find_achievement(rules, name)) {
      out.object([&] { write_achievement(out, *known); });
    }
  });
}

void write_plan(Writer& out, const play::LoadedWorld& loaded, const world::Situation& start,
                std::span<const world::Action> plan) {
  world::Situation now = start;
  out.objects("plan", plan, [&](const world::Action& action) {
    out.field("action", start.symbols->text(action));
    write_text(out, loaded.narrator.order(now, action, loaded.story.player));
    now.apply(action);
  });
}

}  // namespace agley::protocol
