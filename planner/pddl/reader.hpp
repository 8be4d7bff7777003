// From text to a Description, and from the PDDL strings in requests and JSON files to formulas over one.
// Every function here throws InputError for bad text.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "planner/pddl/description.hpp"

namespace agley::pddl {

// Reports all the errors that it can find at once, with the warnings among them. Without errors, the warnings are
// appended to `warnings`.
Description read_description(const std::shared_ptr<const Source>& domain, const std::shared_ptr<const Source>& problem,
                             Diagnostics& warnings, Strictness strictness = Strictness::Lenient);

// The same, but after an error `description` is left with what could be read. That is fit only for looking up names: a
// variable in it may be of `kAnyType`, and a formula may lack parts.
void read_description_into(Description& description, const std::shared_ptr<const Source>& domain,
                           const std::shared_ptr<const Source>& problem, Diagnostics& warnings, Strictness strictness);

// An action with its arguments: objects, or ground literals for parameters of type `expression`.
struct Call {
  SchemaId schema = 0;
  std::vector<Formula> arguments;
};

// Declares one more object. Naming an existing object again with its own type changes nothing.
void declare_object(Description& description, std::string_view name, std::string_view type);

// What `:init` may hold: a well-typed ground Atom, an Equal of a Fluent and a Number within its bounds, or a belief
// as in `Description::initial`. That an object fluent is `undefined` is an And of Nots, one for each value.
Formula read_fact(const Description& description, std::string_view text);

// `scope` lists the variables that may be free, with slots 0, 1, ...
Formula read_condition(const Description& description, std::string_view text, std::span<const Variable> scope = {});
Formula read_effect(const Description& description, std::string_view text, std::span<const Variable> scope = {});
Formula read_quantity(const Description& description, std::string_view text, std::span<const Variable> scope = {});

// A condition in which `?self` is slot 0. Any other variable may be free, in place of a term, a number or a condition,
// and gets a later slot.
Formula read_pattern(const Description& description, std::string_view text);

Call read_call(const Description& description, std::string_view text);

// The steps of a `(define (plan ...))` file, in order, without those marked `non-executed`.
std::vector<Call> read_plan(const Description& description, const std::shared_ptr<const Source>& source);

}  // namespace agley::pddl
