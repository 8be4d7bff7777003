#include "planner/analysis/explore/simulation.hpp"

#include <algorithm>
#include <utility>

#include "planner/analysis/explore/roamer.hpp"

namespace agley::analysis {
namespace {

bool has_options(const play::LoadedWorld& loaded) {
  return std::ranges::any_of(loaded.systems.used(), &play::System::has_options);
}

class Simulation {
 public:
  Simulation(const SimulationContext& context, PlayerKind kind, std::uint64_t seed)
      : context_(context),
        kind_(kind),
        seed_(seed),
        game_(context.loaded, seed),
        player_(kind, seed, *game_, context.searches) {}

  GameRecord run() {
    if (kind_ != PlayerKind::Roamer) play_plans();
    std::mt19937_64 random(seed_);
    if (kind_ == PlayerKind::Roamer || (record_.stuck && has_options(context_.loaded))) {
      play_turns([&] { return roam(*game_, random); });
    }
    return finish();
  }

  GameRecord run(const GuestPlayer& guest) {
    const std::unique_ptr<TurnPlayer> player = guest.make(seed_, *game_, context_.searches);
    play_turns([&] { return player->next_turn(); });
    player->finish(game_->outcome());
    return finish();
  }

 private:
  GameRecord finish() {
    record_.outcome = game_->outcome();
    record_.tally = game_->tally();
    return std::move(record_);
  }

  void play_plans() {
    while (game_->outcome().status == play::Status::Playing && game_->tally().plans < kMostPlansInAGame) {
      const Steps plan = player_.make_plan();
      record_.stuck = plan.empty();
      if (record_.stuck) break;
      play(plan);
    }
  }

  void play_turns(const std::function<std::optional<play::Turn>()>& next_turn) {
    for (std::int64_t turns = 0; game_->outcome().status == play::Status::Playing && turns < kMostTurnsInAGame;
         ++turns) {
      const std::optional<play::Turn> turn = next_turn();
      record_.stuck = !turn;
      if (record_.stuck) break;
      game_.apply(*turn);
      note(*turn, {});
      if (const std::int64_t due = game_->rewind_due(); due > 0) game_.rewind(due);
    }
  }

  void play(const Steps& plan) {
    std::vector<std::string> texts = game_->situation().symbols->texts(plan);
    // The commit only keeps the score. The story comes from the searches that all games share.
    search::Budget unused;
    play::CommitResult committed = game_->commit(texts, unused, {.director = play::Director::None});
    if (context_.director != play::Director::None && !game_->shows_mercy()) {
      committed.result = context_.searches.story_for(*game_, plan);
      if (game_->tally().plans == 0) note_if_safe(texts, committed.result);
    }
    player_.learn_from(committed.result);
    game_.apply(committed.turn);

    const std::span<const story::Step> steps = committed.result.story.steps;
    std::int64_t shown = 0;
    // A story does not foresee the systems, which may change a fact that its next step needs.
    while (shown < std::ssize(steps) && game_->outcome().status == play::Status::Playing &&
           game_->situation().can_run(steps[shown].action)) {
      show(steps[shown++]);
    }
    if (const std::int64_t due = game_->rewind_due(); due > 0) {
      game_.rewind(due);
      shown = std::max<std::int64_t>(shown - due, 0);
    }
    texts.erase(texts.begin(), texts.begin() + std::ranges::count(steps.first(shown), true, &story::Step::by_player));
    player_.remember(std::move(texts));
  }

  void show(const story::Step& step) {
    const play::Turn turn =
        game_->report(step.action, {.reasons = play::reasons_of(*game_->situation().symbols, step)});
    game_.apply(turn);
    note(turn, step.reasons);
  }

  // `reasons` are those of the turn's first action.
  void note(const play::Turn& turn, std::vector<world::Intention> reasons) {
    for (const play::PerformedStep& done : turn.performed) {
      const story::Step step{.action = done.action,
                             .before = done.before,
                             .after = done.after,
                             .by_player = game_->party().takes(*turn.after.symbols, done.action),
                             .reasons = std::exchange(reasons, {})};
      for (const play::ContentKind& kind : context_.content) {
        if (kind.reached) add(record_.reached, kind, kind.reached({*game_, step}));
        if (kind.in_play) add(record_.in_play, kind, kind.in_play({*game_, step}));
      }
    }
    for (const play::ContentKind& kind : context_.content) {
      if (kind.reached_in_turn) add(record_.reached, kind, kind.reached_in_turn(turn));
    }
  }

  static void add(std::set<ContentItem>& found, const play::ContentKind& kind, std::vector<std::string> items) {
    for (std::string& item : items) found.emplace(kind.name, std::move(item));
  }

  // A script has only one answer to a plan, so that answer is its own proof.
  void note_if_safe(const std::vector<std::string>& plan, const story::ThwartResult& result) {
    if (result.thwarted || result.rank.plan_executed < plan.size()) return;
    record_.safe_plan = {plan, result.proven || context_.director == play::Director::Scripted};
  }

  const SimulationContext& context_;
  PlayerKind kind_;
  std::uint64_t seed_;
  play::InMemoryGame game_;
  SimulatedPlayer player_;
  GameRecord record_;
};

}  // namespace

std::vector<PlayerKind> players_for(const SimulationContext& context) {
  std::vector kinds{PlayerKind::Resender, PlayerKind::Honest, PlayerKind::Rogue, PlayerKind::Schemer,
                    PlayerKind::Wanderer};
  if (!has_options(context.loaded)) return kinds;
  const play::InMemoryGame game(context.loaded, 0);
  if (SimulatedPlayer(PlayerKind::Resender, 0, *game, context.searches).preferred_plan().empty()) kinds.clear();
  kinds.push_back(PlayerKind::Roamer);
  return kinds;
}

GameRecord simulate(const SimulationContext& context, PlayerKind kind, std::uint64_t seed) {
  return Simulation(context, kind, seed).run();
}

GameRecord simulate(const SimulationContext& context, const GuestPlayer& guest, std::uint64_t seed) {
  return Simulation(context, PlayerKind::Roamer, seed).run(guest);
}

}  // namespace agley::analysis
