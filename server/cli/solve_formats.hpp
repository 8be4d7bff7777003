// The ways in which `agley solve` shows what it found.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/story/solve.hpp"
#include "protocol/events/advice.hpp"
#include "protocol/events/story.hpp"
#include "server/cli/json.hpp"

namespace agley::cli {

struct SolveReport {
  const world::Situation& situation;
  const text::Narrator& narrator;
  const story::Solution& solution;
  protocol::SearchStats effort;
  std::optional<protocol::Diagnosis> diagnosis;  // if there is no story, and the problem is not one of Sabre's

  const world::Symbols& symbols() const { return *situation.symbols; }
  const pddl::Description& description() const { return situation.description(); }

  // Each as a `story` event with `detail` and its `steps`. Prose, plans and pictures are made from these.
  std::vector<Json> stories() const;
};

// Only JSON has anything to show if there is no story.
std::string as_json(const SolveReport& report);
std::string unsearched_json(const protocol::SearchStats& effort);  // if time ran out before there was a world to search
std::string as_prose(const SolveReport& report);
std::string as_plan(const SolveReport& report);
std::string as_dot(const SolveReport& report);

}  // namespace agley::cli
