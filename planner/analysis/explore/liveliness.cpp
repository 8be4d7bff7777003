#include "planner/analysis/explore/liveliness.hpp"

#include <algorithm>

#include "planner/play/directors/prediction.hpp"
#include "planner/play/live/errands.hpp"
#include "planner/search/planner.hpp"
#include "planner/story/goal_pattern.hpp"

namespace agley::analysis {

void Liveliness::add(const Liveliness& other) {
  turns += other.turns;
  steps += other.steps;
  idle += other.idle;
  longest_idle = std::max(longest_idle, other.longest_idle);
  undone += other.undone;
}

// It has a new reason if the last plan is done, spoiled or outranked, or if the step itself reaches a goal.
bool LivelinessMeter::is_whim(const play::Playthrough& game, const LastStep& last, const story::Step& step,
                              world::Intention reason) {
  if (!play::undoes(step.before.asserted(step.action), last.asserted)) return false;
  const world::Symbols& symbols = *step.before.symbols;
  const auto rank_of = [&](world::Intention intention) {
    return story::first_match(game.loaded().story.believability.priorities, symbols, intention);
  };
  if (!step.before.is_held(last.reason) || step.before.is_met(last.reason) || step.after.is_met(reason)) return false;
  return rank_of(reason) >= rank_of(last.reason) && !last.rest.empty() && last.rest.front() != step.action &&
         search::reaches(step.before, last.rest, symbols.expression(last.reason.goal));
}

void LivelinessMeter::watch(const play::Playthrough& game, const story::Story& offered) {
  search::Budget unused;
  const play::LiveContext context(game, unused);
  for (const story::Step& step : offered.steps) {
    ++result_.steps;
    for (const world::ObjectId agent : context.symbols().agents(step.action)) {
      moved_.insert(agent);
      const auto last = last_.extract(agent);
      const auto reason = std::ranges::find(step.reasons, agent, &world::Intention::character);
      if (reason == step.reasons.end()) continue;
      if (!last.empty() && is_whim(game, last.mapped(), step, *reason)) ++result_.undone;

      LastStep& now = last_[agent] = {step.before.asserted(step.action), *reason};
      const auto life = context.memory.lives.find(agent);
      const auto plan = life == context.memory.lives.end() ? std::nullopt : context.read(life->second.steps);
      if (plan && !plan->empty() && plan->front() == step.action) now.rest.assign(plan->begin() + 1, plan->end());
    }
  }
}

void LivelinessMeter::end_turn(const play::Playthrough& game) {
  ++result_.turns;
  search::Budget budget;
  play::LiveContext context(game, budget);
  context.recall_bars();
  play::Errands errands(context, true);
  std::map<world::ObjectId, std::int64_t> still_idle;
  for (const world::ObjectId character : errands.characters()) {
    if (moved_.contains(character) || !errands.has_a_way(character)) continue;
    const std::int64_t turns = still_idle[character] = idle_for_[character] + 1;
    result_.longest_idle = std::max(result_.longest_idle, turns);
    if (turns == kLongestIdleness + 1) ++result_.idle;
  }
  idle_for_ = std::move(still_idle);
  moved_.clear();
}

void LivelinessMeter::forget() {
  moved_.clear();
  idle_for_.clear();
  last_.clear();
}

}  // namespace agley::analysis
