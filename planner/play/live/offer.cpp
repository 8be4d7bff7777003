#include "planner/play/live/offer.hpp"

#include <algorithm>
#include <utility>

#include "planner/play/directors/scripted_story.hpp"
#include "planner/play/live/goal_recognition.hpp"
#include "planner/play/live/schemer.hpp"
#include "planner/play/live/step_queue.hpp"
#include "planner/search/planner.hpp"

namespace agley::play {
namespace {

// Brings the memory up to date with the turn.
LiveCause take_note(LiveContext& context, const TurnTransaction& game, const Turn& turn) {
  LiveMemory& memory = context.memory;
  const std::int64_t turn_before = memory.turn;
  for (const PerformedStep& step : turn.performed) memory.follow(game, step);
  const bool has_stepped = memory.turn != turn_before;
  const EntryKind kind = turn.entry.kind;
  if (kind == EntryKind::Tick) memory.begin_turn();
  if (kind == EntryKind::Failure) {
    for (const std::string& step : turn.entry.plan) context.bar(context.read(step).value(), false);
  }
  context.recall_bars();
  if (has_stepped) return LiveCause::PlayerStep;
  const bool is_others = kind == EntryKind::Tick || kind == EntryKind::Action || kind == EntryKind::Batch;
  return is_others || kind == EntryKind::Failure ? LiveCause::Others : LiveCause::Engine;
}

void queue_script(LiveContext& context, StepQueue& queue) {
  if (context.shows_mercy) return;
  const LoadedWorld& loaded = context.loaded();
  const DirectorInput input{context.game.situation(), context.settings, context.stakes, loaded.script};
  ScriptedStory scripted(input, [&](const world::Action& step) { return !context.is_barred(step); });
  scripted.fire(context.read(context.memory.row).value_or(std::vector<world::Action>()),
                std::min(loaded.live.pace, loaded.script.max_in_a_row), context.budget);
  for (const story::Step& step : scripted.finish({}).story.steps) {
    if (queue.is_applying() && queue.add({.action = step.action})) continue;
    queue.stop_applying();
    if (!queue.add({.action = step.action})) return;
  }
}

class PlannedTurn {
 public:
  PlannedTurn(LiveContext& context, StepQueue& queue, Errands& errands, Schemer& schemer)
      : context_(context), queue_(queue), errands_(errands), schemer_(schemer) {}

  void run() {
    errands_.review();
    schemed_ = schemer_.review(errands_);
    const std::set<world::ObjectId> cast = schemer_.cast();
    errands_.plan(cast);
    own_ = errands_.next_steps();
    if (queue_.is_applying()) add_all();
    queue_.stop_applying();
    add_all();
    note_waiting(cast);
  }

 private:
  void add_all() {
    add_triggered();
    while (schemed_taken_ < schemed_.size() && keeps_the_pace(schemed_[schemed_taken_].action) &&
           queue_.add(schemed_[schemed_taken_], true)) {
      ++schemed_taken_;
    }
    for (const Errands::NextStep& step : own_) add_own(step);
  }

  void add_triggered() {
    std::vector<world::Action> refused;
    const auto is_allowed = [&](const world::Action& step) {
      return context_.is_open_to_others(step) && std::ranges::count(refused, step) == 0;
    };
    while (auto step = next_step_beside_planner(context_.loaded().script, queue_.end(), queue_.taken(), is_allowed)) {
      if (!queue_.add({.action = *step})) refused.push_back(*step);
    }
  }

  bool keeps_the_pace(const world::Action& step) const {
    return queue_.row().size() < context_.loaded().live.pace &&
           keeps_pace(context_.symbols(), context_.settings.direction, queue_.row(), step);
  }

  void add_own(const Errands::NextStep& next) {
    const world::ObjectId character = next.intention.character;
    const world::Agents agents = context_.symbols().agents(next.action);
    if (std::ranges::any_of(agents, [&](world::ObjectId each) { return queue_.taken().characters.contains(each); }))
      return;
    if (next.is_hostile && !keeps_the_pace(next.action) && !errands_.is_overdue(character)) return;
    if (!is_still_worth_it(next)) return;
    story::Step step{.action = next.action};
    for (const world::ObjectId agent : agents) {
      const auto reason = agent == character ? next.intention : goal_reached_by(queue_.end(), agent, next.action);
      if (!reason || context_.is_deterred(queue_.end(), next.action, *reason)) return;
      step.reasons.push_back(*reason);
    }
    if (queue_.end().may_be_mistaken()) add_mistakes(step, character);
    queue_.add(std::move(step), next.is_hostile);
  }

  // Whoever joins in counts on this step alone.
  void add_mistakes(story::Step& step, world::ObjectId leader) const {
    const std::vector<world::Action> alone{step.action};
    const std::vector<world::Action> plan = context_.read(context_.memory.lives.at(leader).steps).value_or(alone);
    for (const world::Intention reason : step.reasons) {
      const bool is_planned = reason.character == leader && !plan.empty() && plan.front() == step.action;
      step.mistaken.push_back(mistakes_behind(queue_.end(), reason.character, is_planned ? plan : alone));
    }
  }

  // After the steps that come before it in this turn. Otherwise two who seek each other would swap places for ever.
  bool is_still_worth_it(const Errands::NextStep& next) const {
    const BelievedSituation believed(queue_.end(), next.intention.character);
    if (believed->is_met(next.intention) || !believed->is_held(next.intention)) return false;
    const Life& life = context_.memory.lives.at(next.intention.character);
    if (next.steps_left != 2 || next.is_under_way || life.is_partial) return true;
    const auto steps = context_.read(life.steps);
    return steps && search::reaches(*believed, *steps, context_.symbols().expression(next.intention.goal));
  }

  void note_waiting(std::set<world::ObjectId> waiting) {
    for (const Errands::NextStep& step : own_) waiting.insert(step.intention.character);
    LiveMemory& memory = context_.memory;
    for (auto& [character, life] : memory.lives) {
      if (!waiting.contains(character)) {
        life.waiting_since.reset();
      } else if (!life.waiting_since && !queue_.taken().characters.contains(character)) {
        life.waiting_since = memory.turn;
      }
    }
  }

  LiveContext& context_;
  StepQueue& queue_;
  Errands& errands_;
  Schemer& schemer_;
  std::vector<story::Step> schemed_;
  std::size_t schemed_taken_ = 0;
  std::vector<Errands::NextStep> own_;
};

}  // namespace

LiveOffer answer_live(Playthrough& game, Turn& turn, const LiveOptions& options, search::Budget& budget) {
  require_director(options.director, game.loaded().script);
  if (options.director == Director::None) return {};
  LiveContext context(game, budget);
  context.memory.is_scripted = options.director == Director::Scripted;
  TurnTransaction sequel = game.view(budget.deadline());
  const LiveCause cause = take_note(context, sequel, turn);

  LiveOffer offer;
  if (game.outcome().status == Status::Playing) {
    Schemer schemer(context, cause);
    if (options.director == Director::Planner) {
      const std::optional<pddl::Formula> goal = recognise_goal(context, turn.performed, cause != LiveCause::Others);
      schemer.predict(goal);
      if (!context.memory.scheme.predicted.empty()) offer.predicted_goal = goal;
    }
    offer.predicted = context.memory.scheme.predicted;
    StepQueue queue(context, sequel, options.applies_unseen);
    if (options.others_move && options.director == Director::Planner) {
      Errands errands(context, cause != LiveCause::Others || turn.entry.kind == EntryKind::Tick);
      PlannedTurn(context, queue, errands, schemer).run();
    } else if (options.others_move) {
      queue_script(context, queue);
    }
    offer.story = std::move(queue).finish();
    for (const PerformedStep& step : sequel.performed()) offer.applied.push_back(step.action);
  }
  // Only a report can be rewound, so nothing else may change the notes.
  if (!turn.entry.is_report()) return offer;
  context.memory.store(sequel);
  game.extend(turn, std::move(sequel));
  return offer;
}

}  // namespace agley::play
