#include "planner/quests/candidates.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace agley::quests {
namespace {

bool contradict(const world::Condition& one, const world::Condition& other) {
  return std::ranges::any_of(one.literals, [&](world::Literal literal) {
    return std::ranges::find(other.literals, !literal) != other.literals.end();
  });
}

// Where a goal falls in the seed's order. It depends on names alone, so offers keep their order as the world changes.
std::uint64_t lot_of(std::uint64_t seed, std::string_view giver, std::string_view goal) {
  const auto mix = [](std::uint64_t bits) {  // SplitMix64
    bits += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EB;
    return bits ^ (bits >> 31U);
  };
  std::uint64_t lot = mix(seed);
  for (const std::string_view text : {giver, goal}) {
    for (const char byte : text) lot = mix(lot ^ static_cast<unsigned char>(byte));
  }
  return lot;
}

// One character, asked what it wants of the player.
class Giver {
 public:
  Giver(const world::Situation& situation, const Settings& settings, world::ObjectId self, world::ObjectId player,
        std::span<const world::IntentionId> intentions)
      : grounding_(*situation.grounding),
        state_(situation.state),
        settings_(settings),
        bindings_{self, player},
        intentions_(intentions) {}

  // Its wishes come first, since a wish has words of its own for a goal that may be an intention too.
  std::vector<Candidate> wants() const {
    std::vector<Candidate> wanted;
    const auto want = [&](pddl::Formula goal, const Wish* wish) {
      std::string text = grounding_.description().show(goal);
      if (std::ranges::find(wanted, text, &Candidate::goal_text) != wanted.end()) return;
      wanted.push_back({.giver = self(), .goal = std::move(goal), .goal_text = std::move(text), .wish = wish});
    };
    for (const Wish& wish : settings_.wishes) {
      if (!is_in(wish.giver) || (wish.when && !holds(grounding_.compile(*wish.when, bindings_), state_))) continue;
      want(grounding_.symbols().substitute(wish.goal, bindings_), &wish);
    }
    if (std::ranges::none_of(settings_.givers, [&](const auto& group) { return is_in(group); })) return wanted;
    for (const world::IntentionId id : intentions_) {
      if (state_.holds(intention(id).held)) want(grounding_.goal_formula(id), nullptr);
    }
    return wanted;
  }

  bool lives() const { return holds(life_of(self()), state_); }

  // What must still hold when a quest is over: both live, what the giver intends and has is kept, and the way there
  // has not turned the giver against any of that.
  world::Condition sacred() const {
    world::Condition kept = life_of(self());
    require(kept, life_of(player()));
    for (const world::IntentionId id : intentions_) {
      if (state_.holds(intention(id).held) && holds(intention(id).goal, state_)) require(kept, intention(id).goal);
    }
    world::Condition unprovoked;
    for (const world::IntentionId id : intentions_) {
      const world::Intention& possible = intention(id);
      if (!state_.holds(possible.held) && contradict(possible.goal, kept))
        unprovoked.literals.push_back(!possible.held);
    }
    require(kept, std::move(unprovoked));
    return kept;
  }

  bool intends_otherwise(const world::Condition& goal) const {
    return std::ranges::any_of(intentions_, [&](world::IntentionId id) {
      return state_.holds(intention(id).held) && contradict(intention(id).goal, goal);
    });
  }

  bool wants_player_dead() const { return intends_otherwise(life_of(player())); }

 private:
  world::ObjectId self() const { return bindings_[0]; }
  world::ObjectId player() const { return bindings_[1]; }
  bool is_in(const world::json::Group& group) const { return group.includes(grounding_.description(), self()); }
  const world::Intention& intention(world::IntentionId id) const { return grounding_.task().intentions[id]; }
  world::Condition life_of(world::ObjectId who) const { return grounding_.compile(settings_.living, std::array{who}); }

  const world::Grounding& grounding_;
  world::StateView state_;
  const Settings& settings_;
  std::array<world::Value, 2> bindings_;
  std::span<const world::IntentionId> intentions_;
};

world::Lists<world::IntentionId> intentions_by_character(const world::Grounding& grounding) {
  std::vector<world::Lists<world::IntentionId>::Entry> entries;
  const auto& intentions = grounding.task().intentions;
  entries.reserve(intentions.size());
  for (world::IntentionId id = 0; id < intentions.size(); ++id) entries.emplace_back(intentions[id].character, id);
  return {grounding.description().objects.size(), entries};
}

std::vector<Candidate> in_turns(std::vector<Candidate> candidates, const world::Grounding& grounding,
                                std::uint64_t seed) {
  struct Ticket {
    std::uint32_t turn = 0;
    std::uint64_t lot = 0;
    Candidate* candidate = nullptr;
  };
  std::vector<Ticket> tickets;
  tickets.reserve(candidates.size());
  for (Candidate& each : candidates) {
    tickets.push_back({.lot = lot_of(seed, grounding.object_name(each.giver), each.goal_text), .candidate = &each});
  }
  std::ranges::stable_sort(tickets, {}, &Ticket::lot);
  std::map<world::ObjectId, std::uint32_t> turns;
  for (Ticket& ticket : tickets) ticket.turn = turns[ticket.candidate->giver]++;
  std::ranges::stable_sort(tickets, {}, &Ticket::turn);

  std::vector<Candidate> ordered;
  ordered.reserve(tickets.size());
  for (const Ticket& ticket : tickets) ordered.push_back(std::move(*ticket.candidate));
  return ordered;
}

}  // namespace

std::vector<Candidate> find_candidates(const world::Situation& situation, const Settings& settings,
                                       const OfferOptions& options, Tally& tally) {
  const world::Grounding& grounding = *situation.grounding;
  const auto intentions = intentions_by_character(grounding);
  std::vector<Candidate> candidates;
  for (world::ObjectId character = 0; character < intentions.size(); ++character) {
    if (character == options.player) continue;
    const Giver giver(situation, settings, character, options.player, intentions[character]);
    std::vector<Candidate> wanted = giver.wants();
    if (wanted.empty() || !giver.lives()) continue;

    const world::Condition sacred = giver.sacred();
    const bool hostile = giver.wants_player_dead();
    for (Candidate& candidate : wanted) {
      candidate.target = grounding.compile(candidate.goal);
      if (holds(candidate.target, situation.state)) {
        ++tally.already_true;
      } else if (hostile || contradict(candidate.target, sacred) || giver.intends_otherwise(candidate.target)) {
        ++tally.absurd;
      } else {
        require(candidate.target, sacred);
        candidates.push_back(std::move(candidate));
      }
    }
  }
  return in_turns(std::move(candidates), grounding, options.seed);
}

}  // namespace agley::quests
