#include "planner/systems/quests/log/availability.hpp"

#include <algorithm>
#include <random>
#include <sstream>

namespace agley::quests {
namespace {

constexpr std::uint64_t kGivingPurpose = 0x9E57;

bool suits_intent(const authored::Quest& quest, std::string_view intent) {
  std::string type;
  std::string subject;
  std::istringstream(pddl::lower_case(intent)) >> type >> subject;
  return type.empty() || has_intent(quest, {type, subject});
}

bool is_given_by_moves(const TurnTransaction& game, const authored::Quest& quest) {
  const auto* dialogue = game.loaded().systems.find<systems::DialogueProvider>();
  const auto suits = [&](const std::string& intent) { return suits_intent(quest, intent); };
  return dialogue != nullptr && std::ranges::any_of(dialogue->quest_intents(), suits);
}

bool is_free(const TurnTransaction& game, const authored::Quest& quest) {
  return !find_record(game.notes(), LogSection::Offered, quest.name) && rest_left(game, quest.name) == 0;
}

authored::Phase phase_of(const TurnTransaction& game) {
  authored::Phase phase{.turn = turn_of(game)};
  const auto* plot = game.loaded().systems.find<systems::PlotProvider>();
  if (plot == nullptr) return phase;
  for (const systems::Tagged& point : plot->recently_revealed(game)) {
    phase.recent.push_back(pddl::lower_case(point.name));
    for (const std::string& tag : point.tags) phase.recent.push_back(pddl::lower_case(tag));
  }
  return phase;
}

// Those of positive weight, the weightiest first. The seed orders equals.
std::vector<authored::Casting> by_weight(const TurnTransaction& game, const std::vector<authored::Casting>& castings,
                                         std::uint64_t seed) {
  if (castings.empty()) return {};
  const authored::Phase phase = phase_of(game);
  std::mt19937_64 lots(seed);
  std::vector<std::tuple<std::int64_t, std::uint64_t, std::size_t>> ranks;
  for (std::size_t index = 0; index < castings.size(); ++index) {
    const std::int64_t weight = authored::weight_of(castings[index], game.now(), phase);
    if (weight > 0) ranks.emplace_back(-weight, lots(), index);
  }
  std::ranges::sort(ranks);
  std::vector<authored::Casting> ordered;
  ordered.reserve(ranks.size());
  for (const auto& rank : ranks) ordered.push_back(castings[std::get<2>(rank)]);
  return ordered;
}

template <typename Test>
std::vector<authored::Casting> castings_where(const TurnTransaction& game, std::optional<world::ObjectId> giver,
                                              Test test) {
  std::vector<authored::Casting> found;
  for (const authored::Quest& quest : book_of(game.loaded()).quests) {
    if (!test(quest) || !is_free(game, quest)) continue;
    std::ranges::move(authored::castings(quest, game.now(), game.player(), giver), std::back_inserter(found));
  }
  std::erase_if(found, [party = game.party()](const authored::Casting& each) { return party.has(each.giver()); });
  return found;
}

}  // namespace

std::vector<QuestInstance> authored_offers(const TurnTransaction& game, std::uint64_t seed,
                                           std::optional<world::ObjectId> giver) {
  if (book_of(game.loaded()).quests.size() == 0 || !has_room(game, true)) return {};
  std::vector<QuestInstance> offers = instances_in(game, LogSection::Offered);
  std::erase_if(offers, [&](const QuestInstance& offer) {
    return !offer.casting || giver.value_or(offer.giver()) != offer.giver() || !offer.casting->is_open(game.now());
  });
  const auto is_asked_for = [&](const authored::Quest& quest) { return !is_given_by_moves(game, quest); };
  for (const authored::Casting& casting : by_weight(game, castings_where(game, giver, is_asked_for), seed)) {
    const auto is_same = [&](const QuestInstance& offer) { return offer.casting->quest == casting.quest; };
    if (std::ranges::none_of(offers, is_same)) offers.push_back(instantiate(game, casting));
  }
  return offers;
}

bool is_on_offer(const TurnTransaction& game, const authored::Casting& casting) {
  return has_room(game, true) && !is_given_by_moves(game, *casting.quest) && is_free(game, *casting.quest) &&
         casting.is_open(game.now()) && authored::weight_of(casting, game.now(), phase_of(game)) > 0;
}

std::optional<authored::Casting> quest_to_give(const TurnTransaction& game, world::ObjectId giver,
                                               std::string_view intent) {
  if (book_of(game.loaded()).quests.size() == 0 || !has_room(game, true)) return std::nullopt;
  const auto suits = [&](const authored::Quest& quest) { return suits_intent(quest, intent); };
  const auto ranked = by_weight(game, castings_where(game, giver, suits), game.seed(kGivingPurpose));
  return ranked.empty() ? std::nullopt : std::optional(ranked.front());
}

std::int64_t rest_left(const TurnTransaction& game, const std::string& key) {
  const std::optional<QuestRecord> past = find_record(game.notes(), LogSection::Past, key);
  return past ? std::max<std::int64_t>(past->turn + 1 + book_of(game.loaded()).rest_turns - turn_of(game), 0) : 0;
}

bool has_room(const TurnTransaction& game, bool for_authored) {
  const authored::Book& book = book_of(game.loaded());
  if (for_authored && authored::count_active(book, game.now()) >= book.most_authored) return false;
  return instances_in(game, LogSection::Open).size() < book.most_active;
}

bool has_quest_with_intent(const authored::Book& book, std::string_view intent) {
  return std::ranges::any_of(book.quests, [&](const auto& quest) { return suits_intent(quest, intent); });
}

}  // namespace agley::quests
