#include "planner/analysis/explore/simulation.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "planner/analysis/explore/roamer.hpp"
#include "planner/play/directors/ways_out.hpp"
#include "planner/play/live/offer.hpp"

namespace agley::analysis {
namespace {

constexpr std::int64_t kTurnsToWaitForAPlan = 10;
constexpr std::int64_t kTurnsOfRest = 10;  // after which a bystander knows that nothing more will happen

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
    if (context_.directing.is_live) return run_live();
    if (kind_ != PlayerKind::Roamer) play_plans();
    std::mt19937_64 random(seed_);
    if (kind_ == PlayerKind::Roamer || (record_.stuck && has_options(context_.loaded))) {
      play_turns([&] { return roam(*game_, random); });
    }
    return finish();
  }

  GameRecord run(const GuestPlayer& guest) {
    const std::unique_ptr<TurnPlayer> player = guest.make(seed_, *game_, context_.searches);
    const auto next_turn = [&] { return player->next_turn(); };
    context_.directing.is_live ? play_live(next_turn) : play_turns(next_turn);
    player->finish(game_->outcome());
    return finish();
  }

 private:
  GameRecord finish() {
    record_.outcome = game_->outcome();
    record_.tally = game_->tally();
    record_.liveliness = meter_.result();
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

  GameRecord run_live() {
    std::mt19937_64 random(seed_);
    play_live([&]() -> std::optional<play::Turn> {
      if (kind_ == PlayerKind::Bystander) return std::nullopt;
      return kind_ == PlayerKind::Roamer ? roam(*game_, random) : follow_plan();
    });
    return finish();
  }

  std::optional<play::Turn> follow_plan() {
    const bool is_stuck = plan_.empty() || !game_->situation().can_run(plan_.front());
    if (is_stuck) plan_ = meter_.result().turns < plan_after_ ? Steps() : player_.make_plan();
    if (plan_.empty()) {
      if (meter_.result().turns >= plan_after_) plan_after_ = meter_.result().turns + kTurnsToWaitForAPlan;
      return std::nullopt;
    }
    const world::Action step = plan_.front();
    plan_.erase(plan_.begin());
    return game_->report(step, {.live = true});
  }

  // A turn in which the player has nothing to do is a tick.
  void play_live(const std::function<std::optional<play::Turn>()>& next_turn) {
    const std::int64_t most_defeats = kind_ == PlayerKind::Bystander ? 1 : kMostPlansInAGame;
    std::int64_t quiet_turns = 0;
    while (game_->outcome().status == play::Status::Playing && game_->tally().thwarts < most_defeats &&
           meter_.result().turns < context_.directing.live_turns && quiet_turns < kTurnsOfRest) {
      std::optional<play::Turn> turn = next_turn();
      story::Story offered = apply_live(turn ? std::move(*turn) : game_->tick(), {});
      const bool is_quiet = kind_ == PlayerKind::Bystander && offered.steps.empty() && !context_.loaded.clock.is_read;
      quiet_turns = is_quiet ? quiet_turns + 1 : 0;
      while (!offered.steps.empty()) offered = show_together(offered);
      meter_.end_turn(*game_);
      if (const std::int64_t due = game_->rewind_due(); due > 0) {
        game_.rewind(due);
        meter_.forget();
        plan_.clear();
      }
    }
  }

  // Returns what is offered next.
  story::Story show_together(const story::Story& offered) {
    meter_.watch(*game_, offered);
    play::ReportOptions options{.live = true};
    play::TurnTransaction trial = game_->view();
    Steps steps;
    std::vector<std::vector<world::Intention>> reasons;
    for (const story::Step& step : offered.steps) {
      // A system may answer one step with a change that the next cannot run after.
      if (!trial.now().can_run(step.action)) break;
      trial.perform(steps.emplace_back(step.action));
      reasons.push_back(step.reasons);
      std::ranges::move(play::reasons_of(trial.symbols(), step), std::back_inserter(options.reasons));
    }
    return apply_live(game_->report_batch(steps, options), reasons);
  }

  story::Story apply_live(play::Turn turn, const std::vector<std::vector<world::Intention>>& reasons) {
    search::Budget budget(context_.directing.nodes);
    story::Story offered;
    game_.apply(turn, [&](play::Playthrough& game) {
      offered = play::answer_live(game, turn, {context_.directing.director}, budget).story;
    });
    note(turn, reasons);
    return offered;
  }

  void play(const Steps& plan) {
    std::vector<std::string> texts = game_->situation().symbols->texts(plan);
    search::Budget budget(context_.directing.nodes);
    play::CommitResult committed = game_->commit(texts, budget, {.director = context_.directing.director});
    if (committed.result.thwarted && !committed.result.ways_out) measure_ways_out(committed);
    if (context_.directing.director != play::Director::None && !committed.turn.entry.spared &&
        game_->tally().plans == 0)
      note_if_safe(texts, committed.result);
    record_.schemes.add(committed.result);
    player_.learn_from(committed.result, plan);
    game_.apply(committed.turn);

    const std::span<const story::Step> steps = committed.result.story.steps;
    std::int64_t shown = 0;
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

  // For a world whose director does not look for them.
  void measure_ways_out(play::CommitResult& committed) const {
    const story::StorySettings settings = game_->settings();
    search::Budget budget(context_.directing.nodes);
    committed.result.ways_out =
        play::find_ways_out(game_->view(), {game_->situation(), settings, committed.goal, context_.loaded.script},
                            committed.plan, committed.result, budget);
  }

  void show(const story::Step& step) {
    const play::Turn turn =
        game_->report(step.action, {.reasons = play::reasons_of(*game_->situation().symbols, step)});
    game_.apply(turn);
    note(turn, {step.reasons});
  }

  // `reasons` are those of the turn's first actions.
  void note(const play::Turn& turn, const std::vector<std::vector<world::Intention>>& reasons) {
    auto next_reasons = reasons.begin();
    for (const play::PerformedStep& done : turn.performed) {
      const story::Step step{
          .action = done.action,
          .before = done.before,
          .after = done.after,
          .by_player = game_->party().takes(*turn.after.symbols, done.action),
          .reasons = next_reasons == reasons.end() ? std::vector<world::Intention>() : *next_reasons++};
      // Listing every goal after each of a town's daily walks would take longer than the game.
      const bool is_routine = context_.directing.is_live && !step.reasons.empty() &&
                              !noted_.emplace(step.action.schema, step.reasons).second;
      if (is_routine && &done != &turn.performed.back()) continue;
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
    record_.safe_plan = {plan, result.proven || context_.directing.director == play::Director::Scripted};
  }

  const SimulationContext& context_;
  PlayerKind kind_;
  std::uint64_t seed_;
  play::InMemoryGame game_;
  SimulatedPlayer player_;
  GameRecord record_;

  // For live mode.
  LivelinessMeter meter_;
  Steps plan_;
  std::set<std::pair<pddl::SchemaId, std::vector<world::Intention>>> noted_;  // actions, with their reasons
  std::int64_t plan_after_ = 0;  // the turn before which the player does not look for one again
};

}  // namespace

std::vector<PlayerKind> players_for(const SimulationContext& context) {
  if (context.directing.is_live) {
    std::vector kinds{PlayerKind::Bystander, PlayerKind::Honest, PlayerKind::Rogue, PlayerKind::Wanderer};
    if (has_options(context.loaded)) kinds.push_back(PlayerKind::Roamer);
    return kinds;
  }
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
