#pragma once

#include <set>
#include <stdexcept>
#include <string>
#include <string_view>

#include "planner/pddl/description.hpp"
#include "planner/world/refusal.hpp"

namespace agley::world {

inline constexpr int kMaxAxiomRounds = 1000;
// Axioms that fire from this round on are taken to be the cause. Any one round may show only a part of a cycle.
inline constexpr int kRestlessAxiomRounds = kMaxAxiomRounds / 2;

// Thrown when axioms still fire after kMaxAxiomRounds rounds. `what()` names them with their places, and a fact that
// goes on changing.
class UnsettledAxioms : public std::runtime_error {
 public:
  // The axioms are those of one description.
  UnsettledAxioms(const std::set<const pddl::Schema*>& axioms, std::string_view fact);

  // The same, naming the step that set them off, unless it names one already.
  UnsettledAxioms after(std::string_view step) const;

  Refusal refusal(Refusal::Code code = Refusal::Code::BadRequest, std::string where = "/world") const;

  pddl::Place place;  // of the first axiom

 private:
  UnsettledAxioms(pddl::Place first, const std::string& message);
};

}  // namespace agley::world
