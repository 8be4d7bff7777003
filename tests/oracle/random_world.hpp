// Seeded small worlds for property tests: abstract rules for even seeds, little maps for odd ones.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "tests/oracle/scene.hpp"

namespace agley::oracle {

struct RandomWorld {
  std::string domain;
  std::string problem;
  pddl::Description description;  // its goal is false at the start
  std::vector<std::string> plan;  // the player's; it runs, and is never empty
  story::StorySettings settings;
  std::string settings_text;
  Rivalry rivalry;

  Scene with_player() const { return {description, description.goal, settings, plan, {}, rivalry}; }
  Scene without_player() const {
    return {description, description.goal, {.believability = settings.believability}, {}, {}, rivalry};
  }
};

RandomWorld random_world(std::uint64_t seed);

// The same two kinds, smaller, with characters who can be mistaken.
RandomWorld belief_world(std::uint64_t seed, const std::function<Rivalry(const pddl::Description&)>& find_rivalry);

// Everything that is needed to try the world by hand.
std::string to_string(const RandomWorld& world);

// Throws pddl::InputError.
pddl::Description describe(const std::string& domain, const std::string& problem);

}  // namespace agley::oracle
