// The random worlds with beliefs, which all the tests of this program share.
#pragma once

#include <algorithm>
#include <map>

#include "planner/pddl/reader.hpp"
#include "planner/world/world.hpp"
#include "tests/oracle/rivalry.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::belief_properties {

inline constexpr std::uint64_t kWorlds = 100;

inline oracle::RandomWorld cached_world(std::uint64_t seed) {
  static std::map<std::uint64_t, oracle::RandomWorld> worlds;
  if (const auto known = worlds.find(seed); known != worlds.end()) return known->second;
  return worlds[seed] = oracle::belief_world(
             seed, [](const pddl::Description& description) { return oracle::rivalry_of(description); });
}

inline void for_belief_worlds(const oracle::WorldCheck& check) { oracle::for_worlds(cached_world, kWorlds, check); }

inline world::Action lifted(const world::Situation& situation, const oracle::Action& action) {
  return situation.symbols->action(pddl::read_call(situation.description(), action.text));
}

inline bool surprises_anyone(oracle::Interpreter& world, const oracle::Transition& step) {
  return std::ranges::any_of(step.before->minds, [&](const auto& mind) {
    return world.observes(mind.first, step.action, step.before) && !world.can_run(step.action, mind.second);
  });
}

}  // namespace agley::belief_properties
