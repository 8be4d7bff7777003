// Live mode, for games that move a step at a time. A turn begins with a step of the player's or a tick, and each of the
// others then gets a step: from a trigger, from the scheme against the player, or from a plan of their own. Steps are
// only offered, and count once the game reports them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/play/playthrough.hpp"

namespace agley::play {

struct LiveOptions {
  Director director = Director::Planner;
  bool others_move = true;
  bool applies_unseen = false;  // the steps that no player would witness are taken, and not offered
};

struct LiveOffer {
  std::vector<std::string> predicted;           // the player's plan; empty if none was found, or none was needed
  std::optional<pddl::Formula> predicted_goal;  // which of their goals it leads to
  std::vector<world::Action> applied;
  story::Story story;  // only the offered steps, in an order in which they run; often none
};

// `turn` is the last that `game` had applied. Both are extended by what live mode remembers, and by the applied steps.
// Nothing is offered once the game is over.
LiveOffer answer_live(Playthrough& game, Turn& turn, const LiveOptions& options, search::Budget& budget);

}  // namespace agley::play
