// A story and its intended worlds, executed into one tree. With beliefs the tree is laid out again in each mind that
// needs it, and only its explained steps are usable.
#pragma once

#include <optional>
#include <vector>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/scene.hpp"
#include "tests/oracle/tale.hpp"

namespace agley::oracle {

struct Telling {
  Graph tree;
  Path story;
  // Each without the steps that it shares with the story. With beliefs, nothing if one cannot run or is not explained.
  std::vector<std::optional<Path>> intended;
};

// Throws Invalid if a step cannot run, or is out of turn.
Telling execute(Scene& scene, const Tale& tale);

// Throws Invalid if a conflict of the tale is none, or if it leaves out the one that stops the player's next step.
void check_conflicts(Scene& scene, const Tale& tale, const Telling& telling);

}  // namespace agley::oracle
