// Which actions a request grounds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "planner/world/party.hpp"
#include "planner/world/tuple.hpp"

namespace agley::task {

// What one request may ground. docs/language.md lists these for authors.
inline constexpr std::int64_t kMaxGroundRules = 200'000;
inline constexpr std::int64_t kMaxGroundLiterals = 6'000'000;  // in all conditions and effects, quantifiers expanded
inline constexpr std::int64_t kStepsForAGroundRule = 100;      // of joins, on average

// How far a partial grounding looks.
struct Horizon {
  std::vector<const pddl::Formula*> targets;  // it stops soon after all of these are reached
  std::uint32_t depth = 0;                    // the most steps in a row
  std::uint32_t width = 0;           // how many objects are tried where any would do, and layers past the targets
  bool needs_consent = false;        // then whoever joins in a step must want one of its effects
  std::uint32_t static_matches = 0;  // a static condition that so few facts match is tried with each of them
};

struct GroundingScope {
  // Which actions are ground beside the given ones.
  enum class Others : std::uint8_t {
    None,
    Motivated,  // the happenings, and what each agent could have a reason for. Never an action of `party`
    Relevant,   // whatever could help to make `goal` true; only the actions of `character`, if there is one
    All,        // only the actions of `character`, if there is one
    Nearest,  // some ways to the horizon's targets. With a `character`, its actions, and happenings if it needs consent
  };

  std::vector<world::Action> given;  // each is ground whether or not it can ever run
  Others others = Others::None;
  std::optional<world::ObjectId> character;
  world::Party party;                                // agents of no action but the given ones
  std::function<bool(world::ObjectId)> has_motives;  // if there is one, Motivated passes over everyone else's
  const pddl::Formula* goal = nullptr;
  std::int64_t most_rules = kMaxGroundRules;  // actions and axioms
  Horizon horizon;
  std::function<bool(const world::Action&)> allows;  // if there is one, it can forbid any but the given and Motivated
  // Facts whose change sets off no rule. They are still in the task, which is exact up to the step that changes one and
  // not after it. So this is sound only for a goal that no state with such a change can lead to.
  std::vector<world::Atom> inviolable;
  // Whether steps are to be explained in it, which needs the beliefs of their agents.
  bool explains = false;
  // Where beliefs matter and only the given actions are ground: whether to leave out the mistakes and the intentions of
  // those whom no action, axiom, goal or query is about. The task is then exact in everything but their intentions.
  bool leaves_out_bystanders = false;
  // Conditions that will be compiled later, beside the goal and the targets. Only their beliefs can change in the task.
  std::vector<const pddl::Formula*> queries;
  // For a problem of Sabre's: the depth of the deepest states in which steps will be taken.
  std::uint32_t stepping_depth = 0;
};

}  // namespace agley::task
