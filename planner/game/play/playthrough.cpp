#include "planner/game/play/playthrough.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "planner/game/play/author_edit.hpp"
#include "planner/game/play/fit.hpp"
#include "planner/game/play/referee.hpp"
#include "planner/game/play/standing.hpp"
#include "planner/game/systems/system.hpp"

namespace agley::game {
namespace {

// As `fit` will order them after a restart, so that the same save tells the same stories.
world::StateEdit with_sorted_objects(world::StateEdit edit) {
  std::ranges::stable_sort(edit.objects, IgnoringCase(), &std::pair<std::string, std::string>::first);
  return edit;
}

[[noreturn]] void refuse_action(const world::Situation& situation, const pddl::Call& call) {
  std::vector<std::string> unmet = situation.grounding->unmet(call, situation.state);
  const std::string message =
      fmt::format("{} cannot run: it needs {}", situation.grounding->call_text(call), fmt::join(unmet, " and "));
  throw world::Refusal(world::Refusal::Code::ActionInvalid, "/action", message, std::move(unmet));
}

bool can_run(const world::Situation& situation, world::ActionId action) {
  return holds(situation.grounding->task().rules[action].condition, situation.state);
}

}  // namespace

NewGame new_game(const LoadedWorld& loaded, std::uint64_t seed, const world::StateEdit& state,
                 const world::Deadline& deadline) {
  Snapshot snapshot{.seed = seed, .origin = starting_facts(loaded.world)};
  Draft draft(loaded, snapshot, loaded.world.situate(with_sorted_objects(state), deadline), deadline);
  for (const System* system : systems_of(loaded)) system->open(draft);
  draft.settle();
  snapshot.facts = fact_names(draft.now());
  snapshot.objects = added_objects(loaded.world, draft.now());
  change(snapshot.notes, draft.notes().changes());
  return {std::move(snapshot), draft.news()};
}

std::vector<std::string> reasons_of(const world::Grounding& grounding, const story::Step& step) {
  std::vector<std::string> reasons;
  reasons.reserve(step.reasons.size());
  for (const world::IntentionId reason : step.reasons) reasons.push_back(character_and_goal(grounding, reason));
  return reasons;
}

Playthrough::Playthrough(const LoadedWorld& loaded, Snapshot snapshot, const world::Deadline& deadline)
    : loaded_(&loaded), snapshot_(std::move(snapshot)) {
  Names origin = snapshot_.origin;
  Names facts = snapshot_.facts;
  follow_author(loaded.world, origin, facts);
  situation_ = fit(loaded.world, facts, snapshot_.objects, deadline);
  revision_ = {changes_between(snapshot_.origin, origin), changes_between(snapshot_.facts, facts)};
}

Aside Playthrough::aside() const {
  Aside aside{.facts = changes_between(fact_names(situation_), revised().facts).add};
  const pddl::Description& description = situation_.grounding->description();
  auto saved = snapshot_.objects.begin();
  for (const auto& [name, type] : declarations(snapshot_.objects)) {
    const auto object = description.objects.find(name);
    if (!object || description.types.find(type) != description.objects[*object].type) aside.objects.push_back(*saved);
    ++saved;
  }
  std::ranges::copy_if(snapshot_.achievements, std::back_inserter(aside.achievements),
                       [&](const std::string& name) { return find_achievement(loaded_->rules, name) == nullptr; });
  return aside;
}

Outcome Playthrough::outcome() const { return standing(*loaded_, situation_); }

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

world::Situation Playthrough::situate(const world::StateEdit& edit, const world::Deadline& deadline,
                                      std::span<const std::string> calls) const {
  const bool edited = edit.facts || !edit.add.empty() || !edit.remove.empty() || !edit.objects.empty();
  const auto passes_literal = [](const std::string& call) { return std::ranges::count(call, '(') > 1; };
  if (!edited && std::ranges::none_of(calls, passes_literal)) return situation_;

  world::StateEdit whole = edit;
  if (!whole.facts) whole.facts = without_derived(loaded_->world.description(), situation_.facts());
  const auto earlier = declarations(added_objects(loaded_->world, situation_));
  whole.objects.insert(whole.objects.begin(), earlier.begin(), earlier.end());
  return loaded_->world.situate(with_sorted_objects(std::move(whole)), deadline, calls);
}

Turn Playthrough::report(const std::string& action, const world::Deadline& deadline,
                         const ReportOptions& options) const {
  const world::Situation before = situate({}, deadline, std::span(&action, 1));
  const pddl::Call call = world::read_or_refuse(
      world::Refusal::Code::ActionInvalid, [] { return "/action"; },
      [&] { return pddl::read_call(before.grounding->description(), action); });
  const std::optional<world::ActionId> id = before.grounding->find_action(call);
  if (!id || !can_run(before, *id)) refuse_action(before, call);
  return take(before, *id, options, deadline);
}

Turn Playthrough::report(world::ActionId action, const ReportOptions& options) const {
  const world::Grounding& grounding = *situation_.grounding;
  if (!can_run(situation_, action)) {
    refuse_action(situation_, pddl::read_call(grounding.description(), grounding.action_text(action)));
  }
  return take(situation_, action, options, {});
}

Turn Playthrough::take(const world::Situation& before, world::ActionId action, const ReportOptions& options,
                       const world::Deadline& deadline) const {
  Draft draft(*loaded_, snapshot_, before, deadline);
  draft.perform(action);
  Entry entry = begin(EntryKind::Action);
  entry.action = before.grounding->action_text(action);
  return conclude(std::move(entry), before, draft, options);
}

Turn Playthrough::decide(std::string name, const std::function<void(Draft&)>& take, const world::Deadline& deadline,
                         const ReportOptions& options) const {
  Draft draft = view(deadline);
  take(draft);
  draft.settle();
  Entry entry = begin(EntryKind::Decision);
  entry.action = std::move(name);
  return conclude(std::move(entry), situation_, draft, options);
}

Turn Playthrough::overrule(const world::StateEdit& edit, const world::Deadline& deadline) const {
  world::Situation edited = situate(edit, deadline);
  Entry entry = begin(EntryKind::Overrule);
  entry.objects.add = changes_between(snapshot_.objects, added_objects(loaded_->world, edited)).add;
  Snapshot after = revised();
  const Names before = after.facts;
  change(after.facts, changes_between(fact_names(situation_), fact_names(edited)));
  // A fact that was aside for want of an object comes back with that object.
  if (!entry.objects.add.empty()) {
    change(after.objects, entry.objects);
    edited = fit(loaded_->world, after.facts, after.objects, deadline);
  }
  Draft draft(*loaded_, snapshot_, std::move(edited), deadline);
  draft.settle();
  Turn turn = conclude(std::move(entry), situation_, draft, {});
  change(after.facts, turn.entry.facts);
  turn.entry.facts = changes_between(before, after.facts);
  return turn;
}

// The entry's facts are those that changed since the draft began.
Turn Playthrough::conclude(Entry entry, const world::Situation& before, Draft& draft,
                           const ReportOptions& options) const {
  const auto action = draft.performed().empty() ? std::nullopt : std::optional(draft.performed().front().action);
  for (const System* system : systems_of(*loaded_)) system->follow(draft);
  world::Difference changes = difference(draft.grounding(), draft.before(), draft.now().state);
  entry.facts = {std::move(changes.add), std::move(changes.remove)};
  entry.notes = draft.notes().changes();
  referee(*loaded_, snapshot_, {before, draft.now(), action, options.live, options.reasons}, entry);
  return {std::move(entry), draft.now(), {draft.performed().begin(), draft.performed().end()}, draft.news()};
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
  const Snapshot now = revised();
  Snapshot then = now;
  for (std::size_t left = undone.size(); left > 0; --left) {
    const Entry& report = undone[left - 1];
    change_back(then.facts, report.facts);
    change_back(then.objects, report.objects);
    change_back(then.deeds, report.deeds);
    change_back(then.recent, report.recent);
    change_back(then.notes, report.notes);
  }
  Turn turn{begin(EntryKind::Rewind), fit(loaded_->world, then.facts, then.objects, deadline)};
  Entry& entry = turn.entry;
  entry.facts = changes_between(now.facts, then.facts);
  entry.objects = changes_between(now.objects, then.objects);
  entry.deeds = changes_between(now.deeds, then.deeds);
  entry.recent = changes_between(now.recent, then.recent);
  entry.notes = changes_between(now.notes, then.notes);
  entry.after.mana_spent = 0;
  ++entry.after.rewinds;
  entry.after.reports -= steps;
  entry.after.rewind_due = undone.front().before.rewind_due;
  entry.outcome = game::standing(*loaded_, turn.after);

  then.seed = snapshot_.seed;
  then.tally = entry.after;
  Draft draft(*loaded_, then, turn.after, deadline);
  for (const System* system : systems_of(*loaded_)) system->rewound(draft, view(deadline));
  turn.news = draft.news();
  return turn;
}

void Playthrough::apply(const Turn& turn) {
  replay(snapshot_, turn.entry);
  revision_ = {};
  situation_ = turn.after;
}

Entry Playthrough::begin(EntryKind kind) const {
  return {.kind = kind, .revision = revision_, .before = tally(), .after = tally()};
}

Snapshot Playthrough::revised() const {
  Snapshot snapshot{.facts = snapshot_.facts,
                    .objects = snapshot_.objects,
                    .deeds = snapshot_.deeds,
                    .recent = snapshot_.recent,
                    .notes = snapshot_.notes};
  change(snapshot.facts, revision_.facts);
  return snapshot;
}

Entry MemoryGame::apply(const Turn& turn) {
  game_.apply(turn);
  keep_standing(standing_, turn.entry);
  return turn.entry;
}

}  // namespace agley::game
