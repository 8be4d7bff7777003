#include "planner/systems/quests/log/progress.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/systems/quests/log/errands.hpp"
#include "planner/systems/quests/log/obstacles.hpp"
#include "planner/systems/quests/log/wording.hpp"

namespace agley::quests {
namespace {

using Change = QuestUpdate::Kind;

// After a search that ran out of nodes, so that a hard quest does not make every report slow.
constexpr std::int64_t kTurnsBetweenHardSearches = 5;

std::optional<std::size_t> shortest_tail(const TurnTransaction& game, std::span<const world::Action> steps,
                                         const pddl::Formula& target) {
  for (std::size_t length = 0; length <= steps.size(); ++length) {
    if (search::reaches(game.now(), steps.last(length), target)) return length;
  }
  return std::nullopt;
}

void search_again(const TurnTransaction& game, QuestInstance& quest, const pddl::Formula& target,
                  search::Budget& budget) {
  QuestRecord& record = quest.record;
  const bool is_errand = !quest.casting && record.status == QuestStatus::Active;
  const search::Plan plan =
      is_errand ? plan_errand(game, quest, budget)
                : search::Planner(game.now(), game.player()).plan(target, budget, {}, search::Optimality::Any);
  record.planning = plan.steps.size() > kMostPlanSteps ? search::Outcome::OutOfBudget : plan.outcome;
  record.plan_after = record.planning == search::Outcome::OutOfBudget ? turn_of(game) + kTurnsBetweenHardSearches : 0;
  record.steps.clear();
  if (record.planning != search::Outcome::Solved) return;
  record.steps = game.symbols().texts(plan.steps);
  if (record.motivation.empty()) record.motivation = motivation_of(game, plan.steps);
}

void file_ending(TurnTransaction& turn, QuestRecord& record, QuestStatus status) {
  record.status = status;
  record.turn = turn_of(turn);
  record.steps.clear();
  record.planning = search::Outcome::Solved;
  record.plan_after = 0;
  record.slot.reset();
  if (status != QuestStatus::Completed) record.completion.clear();
  file_record(turn.notes(), record);
}

void fail_quest(TurnTransaction& turn, QuestInstance quest, std::string reason) {
  authored::Scene scene = quest.terms().failed;
  if (!lives(turn, quest.giver())) scene.lines.clear();
  quest.record.reason = std::move(reason);
  end_quest(turn, std::move(quest), QuestStatus::Failed, scene);
}

void end_if_over(TurnTransaction& turn, QuestInstance quest) {
  const auto& casting = quest.casting;
  const authored::Closing closing = quest.terms().closing;
  if (casting && !casting->holds(casting->quest->starts[casting->start].begun, turn.now())) {
    quest.record.reason = "overruled";
    end_quest(turn, std::move(quest), QuestStatus::Failed, {});
  } else if (!lives(turn, quest.giver())) {
    fail_quest(turn, std::move(quest), "giver_dead");
  } else if (casting && casting->holds(casting->quest->fails, turn.now())) {
    fail_quest(turn, std::move(quest), "fails_when");
  } else if (!quest.is_met(turn)) {
    if (quest.record.turns_left && !turn.holds(quest.goal)) fail_quest(turn, std::move(quest), "not_kept");
  } else if (closing == authored::Closing::Goal ||
             (closing == authored::Closing::Meeting && turn.holds(quest.presence(turn)))) {
    complete_quest(turn, std::move(quest));
  }
}

// A game may begin in the middle of a quest, and any effect or reported state may start one.
void take_up_active(TurnTransaction& turn) {
  for (const authored::Quest& written : book_of(turn.loaded()).quests) {
    const auto casting = authored::casting_under_way(written, turn.now(), turn.player());
    if (!casting) continue;
    const auto record = find_record(turn.notes(), LogSection::Open, written.name);
    if (record && instantiate(turn, *record)) continue;
    QuestInstance quest = instantiate(turn, *casting);
    quest.record.status = QuestStatus::Active;
    give_slot(turn.notes(), quest.record);
    replan(turn, quest);
    file_record(turn.notes(), quest.record);
    turn.emit(describe_quest(turn, quest, Change::Accepted));
  }
}

// The game as it would be read if no object had been removed.
TurnTransaction with_removed_objects(const TurnTransaction& game) {
  auto description = std::make_shared<pddl::Description>(game.description());
  for (const world::ObjectId object : game.description().objects.hidden()) description->objects.unhide(object);
  auto symbols = std::make_shared<const world::Symbols>(game.symbols(), std::move(description));
  return {game.loaded(), game.snapshot(), {std::move(symbols), game.now().state}, game.deadline(), &game.narrator()};
}

// A quest fails when an object that its id names is removed. No scene is played, since it might need that object.
void fail_orphans(TurnTransaction& turn) {
  if (turn.description().objects.hidden().empty()) return;
  for (QuestRecord& record : records_in(turn.notes(), LogSection::Open)) {
    if (instantiate(turn, record)) continue;
    const TurnTransaction whole = with_removed_objects(turn);
    std::optional<QuestInstance> quest = instantiate(whole, std::move(record));
    if (!quest) continue;
    quest->record.reason = "overruled";
    file_ending(turn, quest->record, QuestStatus::Failed);
    turn.emit(describe_quest(whole, *quest, Change::Failed));
    if (!quest->casting) continue;
    for (const pddl::Formula& bond : quest->casting->quest->starts[quest->casting->start].begun.parts) {
      turn.apply(pddl::negation(bond), world::view(quest->bindings));
    }
  }
}

std::string reason_to_withdraw(const TurnTransaction& game, const QuestInstance& offer) {
  if (!lives(game, offer.giver())) return "giver_dead";
  if (const auto& casting = offer.casting) {
    const authored::Book& book = book_of(game.loaded());
    if (casting->holds(casting->quest->fails, game.now())) return "fails_when";
    if (casting->completion(game.now())) return "already_done";
    if (authored::count_active(book, game.now()) >= book.most_authored) return "log_full";
  }
  return "no_longer_wanted";
}

void withdraw_stale_offers(TurnTransaction& turn) {
  for (QuestInstance& offer : instances_in(turn, LogSection::Offered)) {
    if (offer.casting && offer.casting->is_open(turn.now())) continue;
    offer.record.status = QuestStatus::None;
    offer.record.reason = reason_to_withdraw(turn, offer);
    offer.record.steps.clear();
    file_record(turn.notes(), offer.record);
    turn.emit(describe_quest(turn, offer, Change::Withdrawn));
  }
}

// Nothing if a client would see no difference.
std::optional<Change> change_between(const QuestRecord& before, const QuestRecord& after, bool on_course) {
  if (after.status == QuestStatus::Ready && (before.status != after.status || before.completion != after.completion))
    return Change::Ready;
  if (before.status != after.status || before.planning != after.planning) return Change::Replanned;
  if (before.steps == after.steps) return std::nullopt;
  return on_course && after.steps.size() < before.steps.size() ? Change::Advanced : Change::Replanned;
}

// Returns whether the quest has failed, which can change the world for the others.
bool follow_quest(TurnTransaction& turn, QuestInstance quest, bool player_acted) {
  const QuestRecord before = quest.record;
  const bool on_course = replan(turn, quest) || player_acted;
  if (!quest.casting && quest.record.status == QuestStatus::Active &&
      quest.record.planning == search::Outcome::Impossible && is_lost_for_good(turn.now(), quest.goal)) {
    fail_quest(turn, std::move(quest), "impossible");
    return true;
  }
  give_slot(turn.notes(), quest.record);  // a save of format 1 has none
  if (quest.record != before) file_record(turn.notes(), quest.record);
  if (const auto change = change_between(before, quest.record, on_course))
    turn.emit(describe_change(turn, quest, *change, before));
  return false;
}

void count_turn(TurnTransaction& turn) {
  bool is_due = false;
  for (QuestRecord& record : records_in(turn.notes(), LogSection::Open)) {
    if (record.turns_left.value_or(0) == 0) continue;
    is_due |= --*record.turns_left == 0;
    file_record(turn.notes(), record);
    const auto quest = instantiate(turn, record);
    if (quest && *record.turns_left > 0) turn.emit(describe_change(turn, *quest, Change::Advanced, record));
  }
  if (is_due) turn.settle();
}

}  // namespace

pddl::Formula destination(const TurnTransaction& game, const QuestInstance& quest) {
  pddl::Formula target;
  if (quest.casting) {
    const auto now = quest.casting->completion(game.now());
    const auto aim = quest.aim() ? quest.aim() : now;
    target = quest.casting->target(game.symbols(), aim);
    if (!now || aim != now) return target;
  } else {
    if (!quest.record.turns_left) target = quest.goal;
    if (!quest.is_met(game)) return target;
  }
  return pddl::conjunction({std::move(target), quest.presence(game)});
}

void settle_quests(TurnTransaction& turn) {
  fail_orphans(turn);
  take_up_active(turn);
  for (QuestInstance& quest : instances_in(turn, LogSection::Open)) {
    if (lives(turn, turn.player())) end_if_over(turn, std::move(quest));
  }
}

void follow_quests(TurnTransaction& turn) {
  const auto is_players = [&](const play::PerformedStep& step) {
    return turn.party().takes(turn.symbols(), step.action);
  };
  const bool player_acted = std::ranges::any_of(turn.performed(), is_players);
  const bool has_quests = !records_in(turn.notes(), LogSection::Open).empty();
  // A death is usually rewound, and with it all would be as it was.
  if (has_quests && lives(turn, turn.player())) {
    if (player_acted || turn.is_tick()) count_turn(turn);
    const auto ends = [&](const QuestInstance& quest) { return follow_quest(turn, quest, player_acted); };
    while (std::ranges::any_of(instances_in(turn, LogSection::Open), ends)) turn.settle();
  }
  withdraw_stale_offers(turn);
}

bool is_served_by(const TurnTransaction& game, const QuestInstance& quest, const world::Situation& end,
                  std::size_t steps) {
  if (!quest.casting && !end.holds(quest.goal)) return false;
  if (quest.casting) {
    const auto completion = quest.casting->completion(end);
    if (completion != quest.casting->completion(game.now()) || !completion) return completion.has_value();
  } else if (!quest.is_met(game)) {
    return static_cast<std::int64_t>(steps) >= quest.record.turns_left.value_or(0);
  }
  const pddl::Formula target = destination(game, quest);
  return !game.holds(target) && end.holds(target);
}

bool replan(const TurnTransaction& game, QuestInstance& quest) {
  search::Budget budget(book_of(game.loaded()).nodes, game.deadline());
  return replan(game, quest, budget);
}

bool replan(const TurnTransaction& game, QuestInstance& quest, search::Budget& budget) {
  QuestRecord& record = quest.record;
  const TurnTransaction stage = once_accepted(game, quest);
  if (record.status != QuestStatus::Offered) {
    const QuestStatus status = quest.is_met(stage) ? QuestStatus::Ready : QuestStatus::Active;
    if (std::exchange(record.status, status) != status) record.plan_after = 0;
    const auto completion = quest.casting ? quest.casting->completion(stage.now()) : std::nullopt;
    record.completion = completion ? quest.casting->quest->completions[*completion].name : "";
  }
  const pddl::Formula target = destination(stage, quest);
  const std::optional<std::size_t> left = shortest_tail(stage, steps_of(stage, record), target);
  if (left) {
    record.steps.erase(record.steps.begin(), record.steps.end() - static_cast<std::ptrdiff_t>(*left));
    record.planning = search::Outcome::Solved;
    record.plan_after = 0;
  } else if (turn_of(game) >= record.plan_after) {
    search_again(stage, quest, target, budget);
  }
  return left.has_value();
}

void end_quest(TurnTransaction& turn, QuestInstance quest, QuestStatus status, const authored::Scene& scene) {
  file_ending(turn, quest.record, status);
  static constexpr std::array kEndings{Change::Completed, Change::Failed, Change::Declined, Change::Abandoned};
  const Change change =
      kEndings.at(static_cast<std::size_t>(status) - static_cast<std::size_t>(QuestStatus::Completed));
  QuestUpdate event = describe_quest(turn, quest, change, scene);
  event.amounts = quest.play(turn, scene);
  if (status == QuestStatus::Completed) turn.emit(systems::QuestCompleted{event.quest, event.motivation});
  turn.emit(std::move(event));
}

void complete_quest(TurnTransaction& turn, QuestInstance quest) {
  if (!quest.casting) {
    end_quest(turn, quest, QuestStatus::Completed, quest.contract->completed);
    return;
  }
  const authored::Completion& completion =
      quest.casting->quest->completions[quest.casting->completion(turn.now()).value()];
  quest.record.completion = completion.name;
  end_quest(turn, quest, QuestStatus::Completed, completion.scenes[quest.casting->start]);
}

}  // namespace agley::quests
