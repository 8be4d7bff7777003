// From a problem in the language of Ware and Siler's Sabre planner to a Description. Properties become predicates,
// functions and object fluents, triggers become axioms, and consenting characters become agents. There is no goal:
// the author has a utility, as each character does.
//
// The text goes through tokens, statements and expressions to a tree; the vocabulary and the checker resolve its
// names; and the translator and the initial state turn it into formulas.
#pragma once

#include <memory>

#include "planner/pddl/description.hpp"

namespace agley::sabre {

// Throws InputError with all the errors that it can find. Without errors, the warnings are appended to `warnings`.
pddl::Description read_problem(const std::shared_ptr<const pddl::Source>& source, pddl::Diagnostics& warnings);

}  // namespace agley::sabre
