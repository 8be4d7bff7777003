// The first half of grounding: which of the scope's actions can ever run, and which axioms and derived facts they can
// set off, if every literal that was once true stayed available. It is semi-naive: each literal that can become true is
// joined, once, with the rules that mention it. The situation is settled, so an axiom or a derived fact needs such a
// literal to change anything, and whatever the scope leaves untouched is never looked at.
//
// Where beliefs matter, it covers every mind at once. Whatever anyone is mistaken about may be true or false from the
// start, and a belief is read and written as the fact itself. So nothing that anyone could think possible is left out.
#pragma once

#include <optional>
#include <vector>

#include "planner/task/belief_scope.hpp"
#include "planner/task/grounding_scope.hpp"
#include "planner/world/join.hpp"

namespace agley::task {

struct Reachable {
  std::vector<world::Action> actions;
  std::vector<world::Action> axioms;  // each has its rule's number as its schema
  world::TupleIndex atoms;   // all that those assert, true already or not, and the derived facts that may change
  bool has_targets = false;  // whether those of the horizon were reached
};

// Nothing past the scope's limit, or the deadline. With `participants`, it covers only their minds, and has no axiom
// whose subject is another character.
std::optional<Reachable> find_reachable(const world::Situation& situation, const GroundingScope& scope,
                                        const world::Deadline& deadline, Participants participants = nullptr);

// Runs a stage of grounding, and gives nothing if that goes past a limit or the deadline.
template <typename Stage>
auto within_limits(Stage stage) -> std::optional<decltype(stage())> {
  try {
    return stage();
  } catch (const world::LimitExceeded&) {
    return std::nullopt;
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::OutOfTime) throw;
    return std::nullopt;
  }
}

}  // namespace agley::task
