// A story and its intended worlds, executed into one tree.
#pragma once

#include <vector>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/scene.hpp"
#include "tests/oracle/tale.hpp"

namespace agley::oracle {

struct Telling {
  Graph tree;
  Path story;
  std::vector<Path> intended;  // each without the steps that it shares with the story
};

// Throws Invalid if a step cannot run, or is out of turn.
Telling execute(Scene& scene, const Tale& tale);

// Throws Invalid if a conflict of the tale is none, or if it leaves out the one that stops the player's next step.
void check_conflicts(Scene& scene, const Tale& tale, const Telling& telling);

}  // namespace agley::oracle
