// How much characters want to make each move, whether it would be accepted, and by which rules.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "planner/social/cast.hpp"
#include "planner/world/world.hpp"

namespace agley::social {

inline constexpr std::size_t kMostInfluences = 200;

// A move that its initiator can make and wants to.
struct Candidate {
  world::ActionId action = 0;
  const Move* move = nullptr;
  std::optional<world::ObjectId> responder;
  std::int64_t volition = 0;
};

// One binding of one rule.
struct Influence {
  const Rule* rule = nullptr;
  world::Values values;
};

struct Score {
  std::int64_t total = 0;
  std::int64_t matches = 0;
  std::vector<Influence> influences;  // the strongest first, for or against, and at most kMostInfluences
};

struct Appraisal {
  const Move* move = nullptr;
  Score volition;
  Score acceptance;
  bool accepted = true;
  const Outcome* outcome = nullptr;  // if any matches
};

// Owns scratch memory, so each request has its own. The settings and the state must outlive it.
class Appraiser {
 public:
  // Throws Refusal if the rules are too large for the grounding's objects, or at the deadline.
  Appraiser(const Settings& settings, std::shared_ptr<const world::Grounding> grounding, world::StateView state,
            const world::Deadline& deadline = {});

  // To be called whenever the state has changed.
  void look_at(world::StateView state);

  const std::vector<world::ObjectId>& characters() const { return cast_->patterns.characters().objects; }

  // What the theories make of each intent towards each of the characters: intent by intent, in their order.
  const std::vector<std::int64_t>& volitions(world::ObjectId initiator);

  // The strongest volition first, and otherwise in the order of the file and of the objects.
  std::vector<Candidate> candidates(world::ObjectId initiator);

  // The action must be a move.
  Appraisal appraise(world::ActionId action);

 private:
  Score score(std::initializer_list<std::span<const Use>> rules, const world::Values& arguments);

  const Settings& settings_;
  std::shared_ptr<const world::Grounding> grounding_;
  std::shared_ptr<const Cast> cast_;
  world::StateView state_;
  Matcher matcher_;
  std::vector<std::int64_t> volitions_;
};

// Keeps the first `count` for each responder, counting a move once however its other roles are filled.
std::vector<Candidate> best_for_each_responder(const std::vector<Candidate>& candidates, std::size_t count);

}  // namespace agley::social
