#include "planner/play/rules/referee.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/play/players.hpp"
#include "planner/play/rules/outcome.hpp"
#include "planner/play/rules/spoiled_plan.hpp"
#include "planner/play/turn_transaction.hpp"
#include "planner/story/witness.hpp"

namespace agley::play {
namespace {

bool is_defeat(const Outcome& outcome) { return outcome.status != Status::Playing && outcome.status != Status::Won; }

class Referee {
 public:
  Referee(const LoadedWorld& loaded, const Snapshot& snapshot, const ReportedChange& report, Entry& entry)
      : loaded_(loaded),
        snapshot_(snapshot),
        report_(report),
        symbols_(*report.after.symbols),
        entry_(entry),
        party_(party_in(loaded, Notes(snapshot.notes), symbols_)) {}

  bool is_by_player() const { return report_.action && party_.takes(symbols_, *report_.action); }

  void note_action(const world::Action& action) {
    // The number keeps the set in order of time.
    entry_.recent.add.push_back(fmt::format("{:012} {}", entry_.after.reports, symbols_.text(action)));
    if (snapshot_.recent.size() >= kRecentSteps) entry_.recent.remove.push_back(*snapshot_.recent.begin());
  }

  void score_step() {
    if (is_by_player() && !was_over()) {
      entry_.after.score += loaded_.rules.score_per_step;
    }
  }

  // The goals that the step achieves, and those that it was taken for.
  void note_seen(const world::Action& action) {
    const world::Situation& before = report_.before;
    const world::Situation& after = report_.after;
    if (is_by_player() || !story::is_witnessed(loaded_.story.witness, party_, action, before, after)) return;
    const std::vector<world::Intention> achieved = goals_achieved_by(action, before, after);
    for (const world::ObjectId agent : symbols_.agents(action)) {
      for (const world::Intention intention : before.believed_by(agent).intentions(agent)) {
        std::string pair = character_and_goal(symbols_, intention);
        if (std::ranges::count(achieved, intention) == 0 && std::ranges::count(report_.reasons, pair) == 0) continue;
        if (!snapshot_.seen.contains(pair) && std::ranges::count(entry_.seen, pair) == 0)
          entry_.seen.push_back(std::move(pair));
      }
    }
  }

  void count_deeds() {
    Names done;
    for (const Deed& deed : loaded_.rules.deeds) {
      if (!is_done_thus(deed)) continue;
      const std::vector<world::ObjectId>& of_type = symbols_.objects_of(deed.of.type);
      for (const world::ObjectId object : deed.of.object ? std::span(&*deed.of.object, 1) : std::span(of_type)) {
        if (became_true(deed.becomes, object)) done.insert(deed.count + ' ' + symbols_.text(object));
      }
    }
    for (const std::string& deed : done) {
      if (!snapshot_.deeds.contains(deed) && std::ranges::count(entry_.deeds.add, deed) == 0)
        entry_.deeds.add.push_back(deed);
    }
  }

  bool spoils() const { return spoils_plan(snapshot_, report_, is_by_player()); }

  void decide_outcome(bool is_plan_spoiled) {
    entry_.outcome = outcome_in(loaded_, report_.after, report_.notes);
    const bool rewind = asks_rewind(loaded_.rules, entry_.outcome);
    entry_.after.rewind_due = rewind ? entry_.before.rewind_due + 1 : 0;
    for (const Fate& setback : loaded_.rules.setbacks) {
      if (entry_.outcome.status == Status::Playing && became_true(setback.when, loaded_.story.player)) {
        entry_.outcome = {Status::Setback, setback.name};
      }
    }
    if (entry_.outcome.status == Status::Playing && is_plan_spoiled)
      entry_.outcome = {Status::Setback, loaded_.rules.setbacks.back().name};
    if (is_defeat(entry_.outcome) && !is_defeat(outcome_before())) {
      ++entry_.after.thwarts;
      entry_.after.mana_spent = 0;
    }
  }

  void award_achievements() {
    if (was_over()) return;
    for (const Achievement& achievement : loaded_.rules.achievements) {
      if (!is_earned(achievement) || snapshot_.achievements.contains(achievement.name)) continue;
      entry_.achievements.push_back(achievement.name);
      entry_.after.score -= achievement.points;
    }
  }

 private:
  Outcome outcome_before() const { return outcome_in(loaded_, report_.before, Notes(snapshot_.notes)); }

  bool was_over() const {
    const Outcome before = outcome_before();
    return before.status != Status::Playing && !asks_rewind(loaded_.rules, before);
  }

  bool is_done_thus(const Deed& deed) const {
    if (!report_.action) return deed.by == Doer::Anyone && deed.actions.empty();
    if (deed.by == (is_by_player() ? Doer::Others : Doer::Player)) return false;
    return deed.actions.empty() || std::ranges::count(deed.actions, report_.action->schema) > 0;
  }

  // Nothing becomes true of an object that has only just been added, or removed: a corpse placed in the scene is no
  // kill.
  bool became_true(const pddl::Formula& condition, world::ObjectId object) const {
    if (!symbols_.exists(object) || !is_true(loaded_, report_.after, condition, object)) return false;
    const auto earlier = report_.before.description().objects.find(symbols_.text(object));
    return earlier && !is_true(loaded_, report_.before, condition, earlier);
  }

  std::int64_t count(const std::string& name) const {
    if (name == "plans") return entry_.after.plans;
    if (name == "thwarts") return entry_.after.thwarts;
    if (name == "rewinds") return entry_.after.rewinds;
    const Names& deeds = snapshot_.deeds;
    return std::distance(deeds.lower_bound(name + ' '), deeds.lower_bound(name + '!')) +
           std::ranges::count_if(entry_.deeds.add,
                                 [&](const std::string& deed) { return deed.starts_with(name + ' '); });
  }

  bool is_earned(const Achievement& achievement) const {
    const auto reached = [&](const CountLimit& limit) { return count(limit.count) >= limit.bound; };
    const auto kept = [&](const CountLimit& limit) { return count(limit.count) <= limit.bound; };
    return (!achievement.on_winning || entry_.outcome.status == Status::Won) &&
           std::ranges::all_of(achievement.at_least, reached) && std::ranges::all_of(achievement.at_most, kept) &&
           is_true(loaded_, report_.after, achievement.when);
  }

  const LoadedWorld& loaded_;
  const Snapshot& snapshot_;
  const ReportedChange& report_;
  const world::Symbols& symbols_;
  Entry& entry_;
  world::Party party_;
};

std::optional<story::GoalPattern> read_seen_pair(const pddl::Description& description, std::string_view pair) {
  const std::size_t end = std::min(pair.find(' '), pair.size());
  const auto character = description.objects.find(pair.substr(0, end));
  if (!character) return std::nullopt;
  try {
    return story::GoalPattern{.character = character, .goal = pddl::read_pattern(description, pair.substr(end))};
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::string character_and_goal(const world::Symbols& symbols, world::Intention intention) {
  return symbols.text(intention.character) + ' ' + symbols.text(intention.goal);
}

std::vector<world::Intention> goals_achieved_by(const world::Action& action, const world::Situation& before,
                                                const world::Situation& after) {
  std::vector<world::Intention> achieved;
  for (const world::ObjectId agent : after.symbols->agents(action)) {
    for (const world::Intention intention : before.believed_by(agent).intentions(agent)) {
      if (!before.is_met(intention) && after.is_met(intention)) achieved.push_back(intention);
    }
  }
  return achieved;
}

void referee(const LoadedWorld& loaded, const Snapshot& snapshot, const ReportedChange& report, Entry& entry) {
  ++entry.after.reports;
  Referee judge(loaded, snapshot, report, entry);
  if (!judge.is_by_player()) ++entry.after.other_reports;
  if (report.action) {
    // A town's errands would crowd the player's steps out.
    if (!report.live || judge.is_by_player()) judge.note_action(*report.action);
    if (report.live) judge.score_step();
    judge.note_seen(*report.action);
  }
  judge.count_deeds();
  judge.decide_outcome(judge.spoils());
  judge.award_achievements();
}

void referee_steps(const LoadedWorld& loaded, const Snapshot& snapshot, const ReportedChange& report,
                   std::span<const PerformedStep> steps, Entry& entry) {
  bool is_plan_spoiled = false;
  std::int64_t players_steps = 0;
  for (const PerformedStep& step : steps) {
    const world::Situation& after = &step == &steps.back() ? report.after : std::next(&step)->before;
    const ReportedChange part{step.before, after,          report.notes, step.action,
                              report.live, report.reasons, players_steps};
    Referee judge(loaded, snapshot, part, entry);
    is_plan_spoiled = is_plan_spoiled || judge.spoils();
    if (judge.is_by_player()) {
      ++players_steps;
      --entry.after.other_reports;
      entry.recent = {};  // a report's number has room for one
      judge.note_action(step.action);
    }
    if (report.live) judge.score_step();
    judge.note_seen(step.action);
    judge.count_deeds();
  }
  Referee judge(loaded, snapshot, report, entry);
  judge.decide_outcome(is_plan_spoiled);
  judge.award_achievements();
}

void avoid_seen(const pddl::Description& description, const Names& seen, std::vector<story::GoalPattern>& avoid) {
  for (const std::string& pair : seen) {
    if (auto pattern = read_seen_pair(description, pair)) avoid.push_back(std::move(*pattern));
  }
}

}  // namespace agley::play
