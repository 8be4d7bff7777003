#include "planner/systems/quests/log/instance.hpp"

#include <algorithm>
#include <utility>

#include "planner/play/saves/fit.hpp"
#include "planner/systems/quests/log/errands.hpp"

namespace agley::quests {
namespace {

const authored::Contract& contract_for(const TurnTransaction& game, world::ObjectId giver, const QuestRecord& record) {
  return *std::ranges::find_if(book_of(game.loaded()).contracts, [&](const authored::Contract& each) {
    return each.giver.includes(game.description(), giver) &&
           each.motivation.value_or(record.motivation) == record.motivation &&
           (each.source.empty() || each.source == pddl::lower_case(record.source));
  });
}

}  // namespace

std::optional<std::size_t> QuestInstance::aim() const {
  return casting ? authored::find_branch(casting->quest->completions, record.aim) : std::nullopt;
}

bool QuestInstance::is_met(const TurnTransaction& game) const {
  if (casting) return casting->completion(game.now()).has_value();
  return record.turns_left ? *record.turns_left == 0 : game.holds(goal);
}

pddl::Formula QuestInstance::presence(const TurnTransaction& game) const {
  return game.symbols().substitute(casting ? casting->quest->present : book_of(game.loaded()).present,
                                   world::view(bindings));
}

std::vector<play::Amount> QuestInstance::play(TurnTransaction& turn, const authored::Scene& scene) const {
  const world::Situation before = turn.now();
  turn.apply(scene.effect, world::view(bindings));
  return play::amounts_between(turn.narrator(), before, turn.now());
}

QuestInstance instantiate(const TurnTransaction& game, const authored::Casting& casting) {
  return {.record = {.key = casting.quest->name,
                     .id = casting.id(game.symbols()),
                     .status = QuestStatus::Offered,
                     .turn = turn_of(game),
                     .motivation = std::string(casting.quest->motivation.value_or(""))},
          .bindings = casting.bindings,
          .goal = casting.goal(game.symbols()),
          .casting = casting};
}

QuestInstance instantiate(const TurnTransaction& game, QuestRecord record, Errand errand) {
  const authored::Contract& contract = contract_for(game, errand.giver, record);
  return {std::move(record), {errand.giver, game.player()}, std::move(errand.goal), {}, &contract};
}

std::optional<QuestInstance> instantiate(const TurnTransaction& game, QuestRecord record) {
  if (auto errand = read_errand(game.now(), record.id); errand && errand->giver != game.player()) {
    return instantiate(game, std::move(record), std::move(*errand));
  }
  const auto casting = authored::find_casting(book_of(game.loaded()), game.symbols(), game.player(), record.id);
  if (!casting) return std::nullopt;
  return QuestInstance{std::move(record), casting->bindings, casting->goal(game.symbols()), casting};
}

std::vector<QuestInstance> instances_in(const TurnTransaction& game, LogSection section) {
  std::vector<QuestInstance> found;
  for (QuestRecord& record : records_in(game.notes(), section)) {
    if (auto quest = instantiate(game, std::move(record))) found.push_back(std::move(*quest));
  }
  return found;
}

TurnTransaction once_accepted(const TurnTransaction& game, const QuestInstance& quest) {
  TurnTransaction after(game.loaded(), game.snapshot(), game.now(), game.deadline());
  if (quest.record.status == QuestStatus::Offered && quest.casting && quest.casting->is_open(game.now())) {
    after.apply(quest.casting->quest->starts[quest.casting->start].scene.effect, world::view(quest.bindings));
  }
  return after;
}

std::vector<world::Action> steps_of(const TurnTransaction& game, const QuestRecord& record) {
  std::vector<world::Action> steps;
  for (const std::string& text : record.steps) {
    const std::optional<world::Action> action = play::read_saved_action(game.symbols(), text);
    action ? steps.push_back(*action) : steps.clear();
  }
  return steps;
}

}  // namespace agley::quests
