// Quest offers: a character, a goal that it wants and that is false now, and the player's cheapest way to that goal.
//
// All of that is as the giver believes it to be.
//
// Givers take turns. In its turn a giver draws a few candidate goals (goals.hpp), each is planned at the giver's prices
// (errand.hpp) and scored (steering.hpp), and the best is offered.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/appeal.hpp"
#include "planner/search/planner.hpp"
#include "planner/systems/quests/generation/config.hpp"
#include "planner/text/narrator.hpp"
#include "planner/world/party.hpp"
#include "planner/world/world.hpp"

namespace agley::quests {

// One of the things that a goal asks for.
struct OfferPart {
  std::string goal;
  std::string source;  // `wish.KEY`, `template.KEY` or `intention`
  text::Text request;
  world::Values bindings;  // of its wish's variables
};

// Its values are those of the situation's symbols.
struct Offer {
  world::ObjectId giver = 0;
  std::string goal;       // as PDDL, which pddl::read_condition turns into `formula` again
  pddl::Formula formula;  // without free variables
  std::vector<OfferPart> parts;
  std::uint32_t keep_turns = 0;  // above 0, the goal holds and is to be kept true so long, and there are no steps
  std::vector<world::Action> steps;
  std::int64_t cost = 0;
  std::string_view motivation;  // one of the nine, or "unclassified"
  text::Text request;           // in the giver's words: those of all the parts
  // "taste", "mix", "acceptance", and those from OfferOptions::weigh. The candidate with the highest sum is offered.
  // An action that the giver likes is worth 1 more than a usual one.
  std::vector<play::NamedScore> scores;
};

// What one player has been offered so far.
struct History {
  using Counts = std::map<std::string, std::uint32_t, std::less<>>;  // by motivation

  Counts offered;
  Counts accepted;
  std::vector<std::string> goals;  // as in Offer::goal. None of them is offered again, by anyone
};

struct OfferOptions {
  world::ObjectId player = 0;
  world::Party party;       // nobody whom people control gives a quest
  std::uint32_t count = 0;  // at most kMostOffers
  std::uint64_t seed = 0;
  std::optional<world::ObjectId> giver;     // asks only this one
  std::optional<std::uint32_t> candidates;  // in place of the world's number
  bool may_keep = false;                    // whether the caller counts turns, and so takes goals to keep true
  History history;
  std::function<std::vector<play::NamedScore>(const Offer& candidate)> weigh;  // optional: further scores
};

// What became of the goals that were looked at.
struct OfferCounts {
  std::uint32_t offered = 0;
  std::uint32_t passed_over = 0;  // planned, but another candidate was better
  std::uint32_t repeated = 0;
  std::uint32_t already_true = 0;
  std::uint32_t absurd = 0;
  std::uint32_t impossible = 0;
  std::uint32_t out_of_budget = 0;
};

// Each count with its name.
inline constexpr std::array<std::pair<std::string_view, std::uint32_t OfferCounts::*>, 7> kOfferCountNames = {{
    {"offered", &OfferCounts::offered},
    {"passed_over", &OfferCounts::passed_over},
    {"repeated", &OfferCounts::repeated},
    {"already_true", &OfferCounts::already_true},
    {"absurd", &OfferCounts::absurd},
    {"impossible", &OfferCounts::impossible},
    {"out_of_budget", &OfferCounts::out_of_budget},
}};

// Hands over each offer as it is found, until there are `count` or the goals or the budget run out.
OfferCounts make_offers(const world::Situation& situation, const OfferConfig& config, const text::Narrator& narrator,
                        const OfferOptions& options, search::Budget& budget,
                        const std::function<void(const Offer&)>& take);

}  // namespace agley::quests
