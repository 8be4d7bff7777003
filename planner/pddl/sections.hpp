// The sections of a domain and a problem, sorted by what they declare. Either file may hold any section, in any order.
#pragma once

#include <string>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/pddl/syntax.hpp"

namespace agley::pddl {

struct Sections {
  using List = std::vector<const Node*>;
  List types, objects, predicates, functions, definitions, actions, axioms, initial, goals, metrics, domain_names;
  List extensions, omissions;
  List includes;      // which an IncludeReader has followed
  List requirements;  // never read: no feature has to be asked for
};

// The NAME of `(define (KIND NAME) ...)`.
std::string defined_name(const Node& root, std::string_view kind, DiagnosticSink& sink);

// An included file may call itself a domain or a problem, by any name, or have no `define`.
void check_title(const Node& root, DiagnosticSink& sink);

void gather_sections(const Node& root, Sections& sections, DiagnosticSink& sink);

// The value of each of these keys in `:key value ...`, or null. `:observers` has two, and the first is given.
std::vector<const Node*> keyed_values(std::span<const Node> items, std::span<const std::string> keys,
                                      DiagnosticSink& sink);

// These are in adaptation.cpp, vocabulary.cpp, rules.cpp and strata.cpp.

// Takes out the library's actions and axioms that the world does `:without`, or has its own of.
void adapt_library(Sections& sections, DiagnosticSink& sink);
// `(:extend ACTION :precondition CONDITION :effect EFFECT)`, once all the actions have been read.
void read_extension(const Node& section, Description& description, DiagnosticSink& sink);

// Also marks the predicates that have a `:derived`, and declares those that have nothing else.
void declare_predicates(const Sections& sections, Description& description, DiagnosticSink& sink);
void declare_functions(const Sections& sections, Description& description, DiagnosticSink& sink);
// If the rules or the problem use it.
void declare_clock_if_used(const Sections& sections, Description& description);

void read_rules(const Sections& sections, Description& description, DiagnosticSink& sink);

// Gives each definition its stratum, or reports a predicate that depends on its own negation.
void stratify(Description& description, DiagnosticSink& sink);

}  // namespace agley::pddl
