// Templates guessed from PDDL names, for whatever a world gives no text.
#pragma once

#include "planner/text/template.hpp"

namespace agley::text {

// "Goblin walks from tower to bridge", "Bandit attacks goblin with sword at bridge"
Template plain_action(const pddl::Description& description, const pddl::Schema& action);

// "goblin is alive", "goblin has tonic", "goblin is at tower"
Template plain_fact(const pddl::Description& description, pddl::PredicateId predicate, std::size_t arity);

// "thief's gold"
Template plain_fluent(std::string_view name, std::size_t arity);

// "thief's location is mill", from the words for an object fluent with so many parameters.
Template plain_value(Template fluent, std::size_t arity);

}  // namespace agley::text
