#include <algorithm>

#include "planner/play/rules/outcome.hpp"
#include "planner/systems/social/parties.hpp"
#include "planner/systems/social/system.hpp"

namespace agley::social {
namespace {

constexpr std::uint64_t kForTurnOrder = 0x50C2'0000;
constexpr std::uint64_t kForTies = 0x50C3'0000;

// Whoever the player spoke to answers first. The rest follow in their order, from a place that the seed chooses.
std::vector<world::ObjectId> turn_order(const TurnTransaction& turn, std::vector<world::ObjectId> others,
                                        std::optional<world::ObjectId> partner) {
  const world::Party party = turn.party();
  std::erase_if(others, [&](world::ObjectId each) { return party.has(each) || each == partner; });
  if (!others.empty()) {
    std::ranges::rotate(others, others.begin() + static_cast<std::ptrdiff_t>(turn.seed(kForTurnOrder) % others.size()));
  }
  if (partner) others.insert(others.begin(), *partner);
  return others;
}

// Takes moves from the strongest down, and lets the seed choose among the equals of the first that can be made.
std::optional<world::Action> strongest_move(const TurnTransaction& turn, Appraiser& appraiser,
                                            world::ObjectId initiator) {
  std::vector<Candidate> best;
  for (const Candidate& each : appraiser.candidates(initiator)) {
    if (!best.empty() && each.volition < best.front().volition) break;
    if (can_be_made(turn, *each.move, each.action)) best.push_back(each);
  }
  if (best.empty()) return std::nullopt;
  return best[turn.seed(kForTies + initiator) % best.size()].action;
}

}  // namespace

void take_social_turn(TurnTransaction& turn, const world::Action& action) {
  const SocialConfig& config = social_config(turn.loaded());
  const Move* const move = config.move_of(action.schema);
  const auto partner = move == nullptr ? std::nullopt : players_partner(turn, *move, action);
  turn.perform(action);

  Appraiser appraiser(config, turn.now(), turn.deadline());
  std::uint32_t left = config.others_per_turn;
  for (const world::ObjectId other : turn_order(turn, appraiser.characters(), partner)) {
    if (left == 0) break;
    const std::optional<world::Action> chosen = strongest_move(turn, appraiser, other);
    if (!chosen) continue;
    if (play::outcome_in(turn.loaded(), turn.now(), turn.notes()).status != play::Status::Playing) break;
    turn.perform(*chosen);
    appraiser.look_at(turn.now());
    --left;
  }
}

}  // namespace agley::social
