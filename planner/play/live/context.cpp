#include "planner/play/live/context.hpp"

#include "planner/play/rules/outcome.hpp"
#include "planner/play/saves/fit.hpp"

namespace agley::play {

LiveContext::LiveContext(const Playthrough& playthrough, search::Budget& allowed)
    : game(playthrough),
      budget(allowed),
      settings(playthrough.settings()),
      party(settings.party()),
      stakes(play::stakes(playthrough.loaded(), playthrough.situation())),
      shows_mercy(playthrough.shows_mercy()),
      memory(playthrough.view()) {}

std::optional<world::Action> LiveContext::read(const std::string& step) const {
  std::optional<world::Action> plain = loaded().world.canonical_text().step(symbols(), step);
  return plain ? plain : read_saved_action(symbols(), step);
}

std::optional<std::vector<world::Action>> LiveContext::read(std::span<const std::string> steps) const {
  std::vector<world::Action> actions;
  for (const std::string& step : steps) {
    std::optional<world::Action> action = read(step);
    if (!action) return std::nullopt;
    actions.push_back(std::move(*action));
  }
  return actions;
}

void LiveContext::bar(const world::Action& step, bool is_mistake) {
  memory.bar({symbols().text(step), memory.turn + loaded().live.retry_after, is_mistake});
  barred_.push_back(step);
}

bool LiveContext::is_deterred(const world::Situation& truth, const world::Action& step, world::Intention reason) const {
  return settings.believability.foresight &&
         foresight.deterrent(*BelievedSituation(truth, reason.character), step, reason).has_value();
}

// Minds must go on sharing the true state's table.
void LiveContext::compact_footing() {
  if (!compacted_ && !game.situation().may_be_mistaken()) compacted_.emplace(game.situation()).state.compact();
}

void LiveContext::recall_bars() {
  barred_.clear();
  std::erase_if(memory.bars, [&](const Bar& each) {
    std::optional<world::Action> step = read(each.action);
    if (!step || (each.is_mistake && game.situation().can_run(*step))) return true;
    barred_.push_back(std::move(*step));
    return false;
  });
}

}  // namespace agley::play
