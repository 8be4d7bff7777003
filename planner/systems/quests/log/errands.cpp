#include "planner/systems/quests/log/errands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "planner/systems/quests/generation/errand.hpp"
#include "planner/systems/quests/log/availability.hpp"
#include "planner/systems/quests/log/errand_wording.hpp"
#include "planner/systems/quests/log/history.hpp"
#include "planner/systems/quests/log/recognition.hpp"

namespace agley::quests {
namespace {

// Ample, since the request that made the offer may have had more than the usual budget.
constexpr std::int64_t kNodesForAnAnswer = 200'000;

// Candidates get the world's own words, so that only an offer that is made uses up one of the game's wordings.
ErrandPlanner errands_in(const TurnTransaction& game) {
  return {config_of(game.loaded()), game.loaded().narrator, game.player(), game.deadline()};
}

QuestInstance instantiate_offer(const TurnTransaction& game, const Offer& offer) {
  Errand errand{offer.giver, offer.formula};
  if (offer.keep_turns > 0) errand.turns = offer.keep_turns;
  const std::string id = errand_id(game.symbols(), errand);
  QuestRecord record{.key = id,
                     .id = id,
                     .status = QuestStatus::Offered,
                     .turn = turn_of(game),
                     .motivation = std::string(offer.motivation),
                     .source = offer.parts.size() == 1 ? offer.parts.front().source : "",
                     .text = offer.request.text,
                     .text_key = offer.request.key,
                     .text_args = offer.request.args,
                     .turns_left = errand.turns,
                     .steps = game.symbols().texts(offer.steps)};
  QuestInstance quest = instantiate(game, std::move(record), std::move(errand));
  word_offer(game, offer, quest);
  quest.scores = offer.scores;
  return quest;
}

// Those of the quests that the player is on, or that have just ended.
std::vector<std::string> barred_goals(const TurnTransaction& game) {
  std::vector<std::string> goals;
  for (const LogSection section : {LogSection::Open, LogSection::Past}) {
    for (const QuestInstance& quest : instances_in(game, section)) {
      if (section == LogSection::Open || rest_left(game, quest.record.key) > 0)
        goals.push_back(game.description().show(quest.goal));
    }
  }
  return goals;
}

}  // namespace

std::string errand_id(const world::Symbols& symbols, const Errand& errand) {
  return fmt::format("{} {}{}", symbols.text(errand.giver), errand.turns ? fmt::format("keep {} ", *errand.turns) : "",
                     symbols.description().show(errand.goal));
}

std::optional<Errand> read_errand(const world::Situation& situation, const std::string& id) {
  const std::size_t goal = id.find('(');
  if (goal == std::string::npos) return std::nullopt;
  std::istringstream words(pddl::lower_case(id.substr(0, goal)));
  std::string name;
  std::string kind;
  std::string turns;
  words >> name >> kind >> turns;
  const auto giver = situation.description().objects.find(name);
  const bool is_kept = kind == "keep" && read_count(turns) > 0;
  if (!giver || (!kind.empty() && !is_kept) || words >> name) return std::nullopt;
  try {
    Errand errand{*giver, pddl::read_condition(situation.description(), id.substr(goal))};
    situation.holds(errand.goal);  // refuses one that is too large
    if (is_kept) errand.turns = read_count(turns);
    return errand;
  } catch (const pddl::InputError&) {
    return std::nullopt;
  }
}

OfferCounts offer_errands(const TurnTransaction& game, OfferOptions options, search::Budget& budget,
                          const std::function<void(QuestInstance)>& take) {
  options.player = game.player();
  options.party = game.party();
  options.history = history_in(game.notes());
  const bool has_past = !options.history.goals.empty();
  std::vector<std::string> barred = barred_goals(game);
  options.history.goals.insert(options.history.goals.end(), barred.begin(), barred.end());
  const auto make = [&] {
    return make_offers(game.now(), config_of(game.loaded()), game.loaded().narrator, options, budget,
                       [&](const Offer& offer) {
                         barred.push_back(offer.goal);
                         take(instantiate_offer(game, offer));
                       });
  };
  OfferCounts tally = make();
  if (!has_past || tally.repeated == 0 || tally.offered == options.count) return tally;

  // A world with few goals would otherwise fall silent for good.
  options.count -= tally.offered;
  options.history.goals = barred;
  const std::uint32_t again = make().offered;
  tally.offered += again;
  tally.repeated -= std::min(again, tally.repeated);
  return tally;
}

std::optional<QuestInstance> errand_on_offer(const TurnTransaction& game, const Errand& errand) {
  const OfferConfig& config = config_of(game.loaded());
  const auto goal = recognise(game, errand.giver, errand.goal);
  if (!goal || errand.giver == game.player()) return std::nullopt;
  const Giver giver(seen_by(game.now(), errand.giver), config, errand.giver, game.player());
  if (!game.holds(config.living, world::bindings_of(errand.giver)) || giver.finds_absurd(errand.goal) ||
      giver.situation().holds(errand.goal) != errand.turns.has_value()) {
    return std::nullopt;
  }

  ErrandPlanner errands = errands_in(game);
  if (errand.turns) {
    const Wish* wish = goal->parts.size() == 1 ? goal->parts.front().wish : nullptr;
    if (wish == nullptr || !wish->keep || wish->keep->turns != *errand.turns) return std::nullopt;
    if (!errands.can_lapse(giver, errand.goal)) return std::nullopt;
    return instantiate_offer(game, errands.vigil(giver, *goal));
  }
  search::Budget budget(kNodesForAnAnswer, game.deadline());
  const search::Plan plan = errands.plan(giver, errand.goal, budget);
  if (budget.stopped_by() == search::Stop::Time) {
    throw world::Refusal(world::Refusal::Code::OutOfTime, "/budget/ms", "there was no time to plan this quest");
  }
  if (plan.outcome != search::Outcome::Solved || errands.dashes_hopes(giver, plan.steps)) return std::nullopt;
  return instantiate_offer(game, errands.errand(giver, *goal, plan));
}

search::Plan plan_errand(const TurnTransaction& game, const QuestInstance& quest, search::Budget& budget) {
  const Giver giver(game.now(), config_of(game.loaded()), quest.giver(), game.player());
  ErrandPlanner errands = errands_in(game);
  search::Plan plan = errands.plan_again(giver, quest.goal, budget);
  if (plan.outcome != search::Outcome::Impossible || !game.now().may_be_mistaken()) return plan;
  // A wild goose chase lasts for as long as the giver believes in it.
  const Giver hopeful(game.now().believed_by(quest.giver()), config_of(game.loaded()), quest.giver(), game.player());
  return hopeful.situation().holds(quest.goal) ? plan : errands.plan_again(hopeful, quest.goal, budget);
}

std::string motivation_of(const TurnTransaction& game, std::span<const world::Action> steps) {
  const OfferConfig& config = config_of(game.loaded());
  return std::string(classify(config.classifier, verbs_of(config, steps)));
}

}  // namespace agley::quests
