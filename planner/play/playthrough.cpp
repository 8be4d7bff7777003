#include "planner/play/playthrough.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "planner/play/committed_story.hpp"
#include "planner/play/directors/persistence.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "planner/play/rules/referee.hpp"
#include "planner/play/rules/spoiled_plan.hpp"
#include "planner/play/saves/fit.hpp"
#include "planner/play/saves/renaming.hpp"
#include "planner/play/saves/wordings.hpp"

namespace agley::play {
namespace {

// The objects are sorted as `fit` will order them after a restart, so that the same save tells the same stories.
world::StateEdit vetted_edit(const LoadedWorld& loaded, world::StateEdit edit) {
  for (std::size_t index = 0; index < edit.remove_objects.size(); ++index) {
    if (loaded.world.description().objects.find(edit.remove_objects[index]) != loaded.story.player) continue;
    throw world::Refusal(
        world::Refusal::Code::BadRequest, fmt::format("/state/remove_objects/{}", index),
        fmt::format(R"("{}" is the player, who cannot be removed)", loaded.world.symbols().text(loaded.story.player)));
  }
  for (const auto& [name, type] : edit.objects) {
    const std::string new_name = loaded.renames(NameKind::Object, name);
    if (new_name == name) continue;
    throw world::Refusal(world::Refusal::Code::BadRequest, "/state/objects",
                         fmt::format(R"("{}" is the old name of "{}", and cannot be used again)", name, new_name));
  }
  std::ranges::stable_sort(edit.objects, IgnoringCase(), &std::pair<std::string, std::string>::first);
  return edit;
}

// A goal that the request brought is tried now, while the request can be blamed and before a session keeps it.
void vet_goals(const LoadedWorld& loaded, const world::Situation& situation, const world::State& state,
               std::set<world::Value>& tried) {
  const std::array anyones = {world::kUnbound, world::kUnbound};
  for (const world::State::Mind& mind : state.minds()) vet_goals(loaded, situation, *mind.state, tried);
  state.for_each(state.candidates(world::predicate_head(pddl::kIntends), anyones), [&](world::Arguments intention) {
    if (!world::is_expression(intention[1])) return true;
    const pddl::Formula& goal = situation.symbols->expression(intention[1]);
    if (goal.kind == pddl::Kind::Atom || !tried.insert(intention[1]).second) return true;
    if (loaded.world.symbols().find(goal) != world::kUnbound) return true;
    world::read_or_refuse(
        world::Refusal::Code::TooLarge, [] { return "/state"; }, [&] { return situation.holds(goal); });
    return true;
  });
}

world::Situation with_vetted_goals(const LoadedWorld& loaded, world::Situation situation) {
  std::set<world::Value> tried;
  vet_goals(loaded, situation, situation.state, tried);
  return situation;
}

[[noreturn]] void refuse_action(const world::Situation& situation, const world::Action& action,
                                const std::string& where = "/action") {
  std::vector<std::string> unmet = situation.unmet(action);
  const std::string message =
      fmt::format("{} cannot run: it needs {}", situation.symbols->text(action), fmt::join(unmet, " and "));
  throw world::Refusal(world::Refusal::Code::ActionInvalid, where, message, std::move(unmet));
}

NewGame start_game(const LoadedWorld& loaded, Snapshot snapshot, world::Situation situation,
                   const world::Deadline& deadline, const Amendment& amend, const text::Narrator* narrator) {
  change(snapshot.notes, watch_plan(snapshot, {}));
  snapshot.origin = loaded.baseline.origin;
  TurnTransaction transaction(loaded, snapshot, std::move(situation), deadline, narrator);
  forget_story(transaction.notes());
  forget_schemes(transaction.notes());
  keep_wordings(transaction.description(), transaction.notes());
  if (amend) amend(transaction);
  for (const System* system : loaded.systems.used()) system->open(transaction);
  transaction.settle();
  snapshot.facts = fact_names(loaded, transaction.now());
  snapshot.objects = added_objects(loaded.world, transaction.now());
  snapshot.removed = removed_objects(loaded.world, transaction.now());
  change(snapshot.notes, transaction.notes().changes());
  return {std::move(snapshot), transaction.take_events()};
}

// A fact that a report added and that is no longer there was taken away by an edit, which may have put another in its
// place. Undoing the report would leave that one beside the fact that comes back.
void take_back_report(Snapshot& snapshot, const Entry& entry, MissingNameFinder& finder) {
  for (const std::string& fact : entry.facts.add) {
    if (!snapshot.facts.contains(fact)) finder.add_lost_fact(fact);
  }
  take_back(snapshot, entry);
}

}  // namespace

world::Situation situate(const LoadedWorld& loaded, const world::StateEdit& edit, const world::Deadline& deadline) {
  if (edit.empty()) return loaded.world.start();
  return with_vetted_goals(loaded, loaded.world.situate(vetted_edit(loaded, edit), deadline));
}

NewGame new_game(const LoadedWorld& loaded, std::uint64_t seed, const world::StateEdit& state,
                 const world::Deadline& deadline, const Amendment& amend, const text::Narrator* narrator) {
  return start_game(loaded, {.seed = seed}, situate(loaded, state, deadline), deadline, amend, narrator);
}

NewGame new_game_from(const Playthrough& source, std::uint64_t seed, const world::Situation& situation,
                      const world::Deadline& deadline, const Amendment& amend, const text::Narrator* narrator) {
  Snapshot past = without_history(source.snapshot());
  return start_game(
      source.loaded(),
      {.seed = seed, .notes = std::move(past.notes), .tally = {.earlier_reports = past.tally.earlier_reports}},
      situation, deadline, amend, narrator);
}

std::vector<std::string> reasons_of(const world::Symbols& symbols, const story::Step& step) {
  std::vector<std::string> reasons;
  reasons.reserve(step.reasons.size());
  for (const world::Intention reason : step.reasons) reasons.push_back(character_and_goal(symbols, reason));
  return reasons;
}

Playthrough::Playthrough(const LoadedWorld& loaded, Snapshot snapshot, const world::Deadline& deadline,
                         const ReportLog& reports, LastPlayed last_played)
    : loaded_(&loaded), snapshot_(std::move(snapshot)) {
  rebase(snapshot_, loaded.baseline);
  const bool renames = !loaded.renames.renames_nothing();
  const Snapshot saved = renames ? snapshot_ : Snapshot{.origin = snapshot_.origin, .facts = snapshot_.facts};
  if (renames) rename(loaded, snapshot_);
  renamed_silently_ = follow_author(loaded, snapshot_.origin, snapshot_.facts, reports);
  situation_ = fit(loaded, snapshot_, deadline, last_played);
  revision_ = renames ? revision_between(saved, snapshot_)
                      : Revision{changes_between(saved.origin, snapshot_.origin),
                                 changes_between(saved.facts, snapshot_.facts)};
}

Aside Playthrough::aside() const {
  Aside aside{.facts = one_by_one(changes_between(fact_names(*loaded_, situation_), snapshot_.facts).add)};
  const pddl::Description& description = situation_.description();
  auto saved = snapshot_.objects.begin();
  for (const auto& [name, type] : declarations(snapshot_.objects)) {
    const auto object = description.objects.find(name);
    const bool fits = object && description.types.find(type) == description.objects[*object].type;
    if (!fits && !snapshot_.removed.contains(name)) aside.objects.push_back(*saved);
    ++saved;
  }
  std::ranges::copy_if(snapshot_.achievements, std::back_inserter(aside.achievements),
                       [&](const std::string& name) { return find_achievement(loaded_->rules, name) == nullptr; });
  return aside;
}

MissingNames Playthrough::missing_names() const {
  MissingNameFinder finder(*loaded_, situation_.description());
  const Aside misfits = aside();
  for (const std::string& object : misfits.objects) finder.add_misfit_object(object);
  for (const std::string& fact : misfits.facts) finder.add_misfit_fact(fact);
  for (const std::string& fact : renamed_silently_) finder.add_misfit_fact(fact);
  finder.add_notes(snapshot_.notes);
  return finder.found();
}

std::optional<pddl::Formula> Playthrough::goal() const {
  return player_goal(*loaded_, situation_, Notes(snapshot_.notes));
}

std::optional<pddl::Formula> Playthrough::heading() const { return heading_in(situation_, Notes(snapshot_.notes)); }

Outcome Playthrough::outcome() const { return outcome_in(*loaded_, situation_, Notes(snapshot_.notes)); }

std::int64_t Playthrough::mana() const { return std::max<std::int64_t>(loaded_->rules.mana - tally().mana_spent, 0); }

std::int64_t Playthrough::rewind_due() const {
  if (!asks_rewind(loaded_->rules, outcome())) return 0;
  // The tally knows nothing of a death that an edit to the rules has made one.
  return std::min(std::max<std::int64_t>(tally().rewind_due, 1), tally().reports);
}

std::vector<std::string> Playthrough::recent() const {
  std::vector<std::string> actions;
  actions.reserve(snapshot_.recent.size());
  for (const std::string& numbered : snapshot_.recent) actions.push_back(numbered.substr(numbered.find(' ') + 1));
  return actions;
}

world::Situation Playthrough::situate(const world::StateEdit& edit, const world::Deadline& deadline) const {
  if (edit.empty()) return situation_;
  return with_vetted_goals(*loaded_, loaded_->world.situate(situation_, vetted_edit(*loaded_, edit), deadline));
}

world::Action Playthrough::read_action(const std::string& text, const std::string& where) const {
  return situation_.symbols->action(world::read_or_refuse(
      world::Refusal::Code::ActionInvalid, [&] { return where; },
      [&] { return pddl::read_call(situation_.description(), text); }));
}

Turn Playthrough::report(const std::string& action, const world::Deadline& deadline,
                         const ReportOptions& options) const {
  return report(read_action(action), options, deadline);
}

Turn Playthrough::report(const world::Action& action, const ReportOptions& options,
                         const world::Deadline& deadline) const {
  if (!situation_.can_run(action)) refuse_action(situation_, action);
  TurnTransaction transaction = view(deadline);
  transaction.perform(action);
  Entry entry = begin(EntryKind::Action);
  entry.action = situation_.symbols->text(action);
  return conclude(std::move(entry), transaction, options);
}

Turn Playthrough::report_batch(std::span<const world::Action> actions, const ReportOptions& options,
                               const world::Deadline& deadline) const {
  TurnTransaction transaction = view(deadline);
  for (std::size_t index = 0; index < actions.size(); ++index) {
    if (!transaction.now().can_run(actions[index]))
      refuse_action(transaction.now(), actions[index], fmt::format("/actions/{}", index));
    transaction.perform(actions[index]);
  }
  Entry entry = begin(EntryKind::Batch);
  entry.plan = situation_.symbols->texts(actions);
  return conclude(std::move(entry), transaction, options);
}

Turn Playthrough::report_failure(std::span<const world::Action> actions, const ReportOptions& options,
                                 const world::Deadline& deadline) const {
  TurnTransaction transaction = view(deadline);
  Entry entry = begin(EntryKind::Failure);
  entry.plan = situation_.symbols->texts(actions);
  return conclude(std::move(entry), transaction, options);
}

Turn Playthrough::tick(const world::Deadline& deadline) const {
  TurnTransaction transaction = view(deadline);
  transaction.tick();
  Entry entry = begin(EntryKind::Tick);
  ++entry.after.ticks;
  return conclude(std::move(entry), transaction, {});
}

Turn Playthrough::decide(std::string name, const std::function<void(TurnTransaction&)>& take,
                         const world::Deadline& deadline, const ReportOptions& options) const {
  TurnTransaction transaction = view(deadline);
  take(transaction);
  transaction.settle();
  Entry entry = begin(EntryKind::Decision);
  entry.action = std::move(name);
  return conclude(std::move(entry), transaction, options);
}

Turn Playthrough::overrule(const world::StateEdit& edit, const world::Deadline& deadline,
                           const ReportOptions& options) const {
  world::Situation edited = situate(edit, deadline);
  Entry entry = begin(EntryKind::Overrule);
  Snapshot after = snapshot_;
  const Facts before = after.facts;
  change(after.facts, changes_between(situation_, edited));

  const world::World& world = loaded_->world;
  change(after.objects, changes_between(added_objects(world, situation_), added_objects(world, edited)));
  for (const auto& object : edit.objects) after.removed.erase(object.first);
  after.removed.merge(removed_objects(world, edited));
  entry.objects = changes_between(snapshot_.objects, after.objects);
  entry.removed = changes_between(snapshot_.removed, after.removed);
  Notes notes(snapshot_.notes);
  if (!edit.objects.empty() || !edit.remove_objects.empty()) {
    keep_wordings(edited.description(), notes);
    keep_goal_readable(situation_, edited, notes);
    change(after.notes, notes.changes());
  }
  // The added objects take their order, and a fact that was aside for want of an object comes back with that object.
  if (!entry.objects.empty()) edited = fit(*loaded_, after, deadline);

  TurnTransaction transaction(*loaded_, snapshot_, std::move(edited), deadline, narrator_.get());
  transaction.notes() = std::move(notes);
  transaction.settle();
  Turn turn = conclude(std::move(entry), transaction, options);
  change(after.facts, turn.entry.facts);
  turn.entry.facts = changes_between(before, after.facts);
  return turn;
}

// The entry's facts are those that changed since the transaction began.
Turn Playthrough::conclude(Entry entry, TurnTransaction& transaction, const ReportOptions& options) const {
  const auto action =
      transaction.performed().empty() ? std::nullopt : std::optional(transaction.performed().front().action);
  if (options.amend) {
    options.amend(transaction);
    transaction.settle();
  }
  for (const System* system : loaded_->systems.used()) system->follow(transaction);
  follow_story(transaction);
  try {
    transaction.now().settle_minds();
  } catch (const world::UnsettledAxioms& error) {
    throw world::Refusal(world::Refusal::Code::ActionInvalid, "/action", error.what());
  }
  entry.facts = changes_between(transaction.before(), transaction.now());
  entry.notes = transaction.notes().changes();
  entry.note_edits = extract_edits(entry.notes);
  const ReportedChange report{situation_, transaction.now(), transaction.notes(),
                              action,     options.live,      options.reasons};
  if (entry.kind == EntryKind::Batch) {
    ++entry.after.reports;
    ++entry.after.other_reports;
    referee_steps(*loaded_, snapshot_, report, transaction.performed(), entry);
  } else {
    referee(*loaded_, snapshot_, report, entry);
  }
  return {std::move(entry),
          transaction.now(),
          {transaction.performed().begin(), transaction.performed().end()},
          transaction.take_events()};
}

Turn Playthrough::rewind(std::int64_t steps, std::span<const Entry> standing, const world::Deadline& deadline) const {
  const std::int64_t most = std::min(tally().reports, static_cast<std::int64_t>(standing.size()));
  if (steps < 1 || steps > most) {
    throw world::Refusal(world::Refusal::Code::BadRequest, "/steps",
                         tally().reports == 0 ? "there is no report to undo"
                                              : fmt::format("a rewind can undo from 1 to {} reports here, not {}",
                                                            tally().reports, steps));
  }
  const std::span<const Entry> undone = standing.last(steps);
  const Snapshot& now = snapshot_;
  Snapshot then = now;
  MissingNameFinder finder(*loaded_, situation_.description());
  for (std::size_t left = undone.size(); left > 0; --left) {
    take_back_report(then, renamed(*loaded_, undone[left - 1]), finder);
  }
  Turn turn{begin(EntryKind::Rewind), fit(*loaded_, then, deadline)};
  Entry& entry = turn.entry;
  entry.facts = changes_between(now.facts, then.facts);
  entry.objects = changes_between(now.objects, then.objects);
  entry.removed = changes_between(now.removed, then.removed);
  entry.deeds = changes_between(now.deeds, then.deeds);
  entry.recent = changes_between(now.recent, then.recent);
  entry.notes = changes_between(now.notes, then.notes);
  entry.note_edits = extract_edits(entry.notes);
  entry.after.mana_spent = 0;
  ++entry.after.rewinds;
  entry.after.reports -= steps;
  entry.after.other_reports = undone.front().before.other_reports;
  entry.after.ticks = undone.front().before.ticks;
  entry.after.rewind_due = undone.front().before.rewind_due;
  entry.outcome = play::outcome_in(*loaded_, turn.after, Notes(then.notes));

  Playthrough rewound = *this;
  rewound.apply(turn);
  MissingNames missing = rewound.missing_names();
  missing.insert(finder.found().begin(), finder.found().end());
  for (const auto& [name, use] : missing_names()) missing.erase(name);
  if (!missing.empty()) throw IncompatibleSave(missing);

  then.tally = entry.after;
  TurnTransaction transaction(*loaded_, then, turn.after, deadline, narrator_.get());
  for (const System* system : loaded_->systems.used()) system->rewound(transaction, view(deadline));
  turn.events = transaction.take_events();
  return turn;
}

void Playthrough::apply(const Turn& turn) {
  replay(snapshot_, turn.entry);
  revision_ = {};
  renamed_silently_.clear();
  situation_ = turn.after;
}

void Playthrough::extend(Turn& turn, TurnTransaction sequel) {
  Entry more{.before = turn.entry.before, .after = tally()};
  if (!sequel.performed().empty()) {
    for (const System* system : loaded_->systems.used()) system->follow(sequel);
    more.facts = changes_between(situation_, sequel.now());
    referee_steps(*loaded_, snapshot_, {situation_, sequel.now(), sequel.notes()}, sequel.performed(), more);
    if (more.outcome.status != Status::Playing) turn.entry.outcome = more.outcome;
    turn.after = situation_ = sequel.now();
    turn.performed.insert(turn.performed.end(), sequel.performed().begin(), sequel.performed().end());
  }
  std::ranges::move(sequel.take_events(), std::back_inserter(turn.events));
  more.notes = sequel.notes().changes();
  replay_as_part(snapshot_, std::move(more), turn.entry);
}

void Playthrough::extend_for_good(Turn& turn, const Changes& notes) {
  change(snapshot_.notes, notes);
  add_changes(turn.entry.revision.notes, notes);
}

Entry Playthrough::begin(EntryKind kind) const {
  return {.kind = kind, .revision = revision_, .before = tally(), .after = tally()};
}

void InMemoryGame::apply(Turn& turn, const std::function<void(Playthrough&)>& go_on) {
  game_.apply(turn);
  go_on(game_);
  keep_standing(standing_, turn.entry);
}

Entry InMemoryGame::apply(const Turn& turn) {
  game_.apply(turn);
  keep_standing(standing_, turn.entry);
  return turn.entry;
}

}  // namespace agley::play
