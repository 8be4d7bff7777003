#include "planner/game/explore/simulation.hpp"

#include <algorithm>

namespace agley::game {
namespace {

class Simulation {
 public:
  Simulation(const Table& table, PlayerKind kind, std::uint64_t seed)
      : table_(table), game_(table.loaded, seed), player_(kind, seed, *game_, table.searches) {}

  GameRecord run() {
    while (game_->outcome().status == Status::Playing && game_->tally().plans < kMostPlansInAGame) {
      const Steps plan = player_.make_plan();
      record_.stuck = plan.empty();
      if (record_.stuck) break;
      play(plan);
    }
    record_.outcome = game_->outcome();
    record_.tally = game_->tally();
    return std::move(record_);
  }

 private:
  void play(const Steps& plan) {
    std::vector<std::string> texts = step_texts(*game_->situation().grounding, plan);
    // The commit only keeps the score. The story comes from the searches that all games share.
    search::Budget unused;
    Commitment commitment = game_->commit(texts, unused, {.director = Director::None});
    if (table_.director != Director::None && !game_->shows_mercy()) {
      commitment.result = table_.searches.story_for(*game_, plan);
      if (game_->tally().plans == 0) note_if_safe(texts, commitment.result);
    }
    player_.learn_from(commitment.result);
    game_.apply(commitment.turn);

    const std::span<const story::Step> steps = commitment.result.story.steps;
    std::int64_t shown = 0;
    while (shown < std::ssize(steps) && game_->outcome().status == Status::Playing) show(steps[shown++]);
    if (const std::int64_t due = game_->rewind_due(); due > 0) {
      game_.rewind(due);
      shown = std::max<std::int64_t>(shown - due, 0);
    }
    texts.erase(texts.begin(), texts.begin() + std::ranges::count(steps.first(shown), true, &story::Step::by_player));
    player_.remember(std::move(texts));
  }

  void show(const story::Step& step) {
    const Entry entry =
        game_.apply(game_->report(step.action, {.reasons = reasons_of(*game_->situation().grounding, step)}));
    for (const ContentKind& kind : table_.content) {
      for (std::string& item : kind.reached({*game_, step, entry})) record_.reached.emplace(kind.name, std::move(item));
      if (!kind.in_play) continue;
      for (std::string& item : kind.in_play({*game_, step, entry})) record_.in_play.emplace(kind.name, std::move(item));
    }
  }

  // A script has only one answer to a plan, so that answer is its own proof.
  void note_if_safe(const std::vector<std::string>& plan, const story::Thwarting& result) {
    if (result.thwarted || result.rank.plan_executed < plan.size()) return;
    record_.safe_plan = {plan, result.proven || table_.director == Director::Scripted};
  }

  const Table& table_;
  MemoryGame game_;
  SimulatedPlayer player_;
  GameRecord record_;
};

}  // namespace

GameRecord simulate(const Table& table, PlayerKind kind, std::uint64_t seed) {
  return Simulation(table, kind, seed).run();
}

}  // namespace agley::game
