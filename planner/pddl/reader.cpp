#include "planner/pddl/reader.hpp"

#include <fmt/core.h>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/includes.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/object_fluents.hpp"
#include "planner/pddl/sections.hpp"
#include "planner/pddl/types.hpp"

namespace agley::pddl {
namespace {

const Node* last_goal(const Sections::List& goals, DiagnosticSink& sink) {
  for (std::size_t index = 1; index < goals.size(); ++index) {
    sink.clash(goals[index]->text, R"*(":goal" is given twice; join the two with "(and ...)")*",
               goals[index - 1]->text);
  }
  return goals.empty() ? nullptr : goals.back();
}

std::vector<const Node*> items_of(const Sections::List& sections) {
  std::vector<const Node*> items;
  for (const Node* section : sections) {
    for (const Node& item : section->rest()) items.push_back(&item);
  }
  return items;
}

// By each fact's canonical text, where it is denied.
using Denials = boost::unordered_flat_map<std::string, std::string_view>;

bool is_denial(const Node& node, const FormulaReader& reader) {
  return node.starts("not") && (node.items.size() != 2 || !reader.is_belief(node.items[1]));
}

// A fact that `:init` leaves out is false anyway, so its negations are only searched for mistakes.
Denials read_denials(const std::vector<const Node*>& facts, Description& description, DiagnosticSink& sink) {
  FormulaReader reader(&description, sink);
  Denials denials;
  for (const Node* node : facts) {
    if (!is_denial(*node, reader)) continue;
    const Formula negation = reader.condition(*node);
    if (negation.kind == Kind::Not) denials.emplace(description.show(negation.parts[0]), node->text);
  }
  return denials;
}

void check_not_denied(const Node& node, const std::string& fact, const Denials& denials, DiagnosticSink& sink) {
  const auto denial = denials.find(fact);
  if (denial != denials.end()) sink.clash(denial->second, fact + " is made both true and false", node.text);
}

bool is_total_cost(const Node& node) { return node.is(kTotalCost) || node.starts(kTotalCost); }

// Finds what `:init` gives two values, in truth or in one character's beliefs.
class InitialValues {
 public:
  InitialValues(const Description& description, DiagnosticSink& sink) : description_(description), sink_(sink) {}

  // Whether it gives anything a value for the first time.
  bool add(const Node& node, const Formula& fact, const std::string& believers = "") {
    if (fact.kind == Kind::Believes) {
      return add(node, fact.parts[1], believers + " as " + description_.show(fact.parts[0]) + " believes it");
    }
    if (fact.kind == Kind::Equal) return set(node, fact.parts[0], believers, description_.show(fact.parts[1]));
    if (fact.notation == Notation::NoValue) return set_fluent(node, fact.parts[0].parts[0], believers, kNoValue);
    if (fact.kind == Kind::And) {
      bool is_new = false;
      for (const Formula& part : fact.parts) is_new |= add(node, part, believers);
      return is_new;
    }
    const bool is_value = fact.kind == Kind::Atom && description_.predicates[fact.index].is_functional;
    if (is_value) set_fluent(node, fact, believers, description_.show(fact.parts.back()));
    if (believers.empty()) return true;
    return set(node, atom_in(fact), believers, fact.kind == Kind::Not ? "false" : "true");
  }

 private:
  bool set_fluent(const Node& node, const Formula& atom, const std::string& believers, std::string_view value) {
    return set_text(node, fluent_text(description_, atom) + believers, value);
  }

  bool set(const Node& node, const Formula& what, const std::string& believers, std::string_view value) {
    return set_text(node, description_.show(what) + believers, value);
  }

  bool set_text(const Node& node, std::string what, std::string_view value) {
    const auto [entry, added] = values_.emplace(std::move(what), value);
    if (entry->second != value)
      sink_.error(node.text, fmt::format("{} was already set to {}", entry->first, entry->second));
    return added;
  }

  const Description& description_;
  DiagnosticSink& sink_;
  boost::unordered_flat_map<std::string, std::string> values_;
};

void note_file_of_next_fact(const Place& place, Description& description) {
  auto& files = description.initial_files;
  if (files.empty() || files.back().second != place.source)
    files.emplace_back(description.initial.size(), place.source);
}

void read_initial_state(const Sections::List& sections, Description& description, DiagnosticSink& sink) {
  FormulaReader reader(&description, sink);
  InitialValues values(description, sink);
  const std::vector<const Node*> facts = items_of(sections);
  const Denials denials = read_denials(facts, description, sink);
  for (const Node* item : facts) {
    const Node& node = *item;
    if (is_denial(node, reader)) continue;
    if (node.starts("=") && node.items.size() == 3 && is_total_cost(node.items[1])) {
      if (read_number(node.items[2], sink).value_or(0) != 0) sink.warn(node.text, "total-cost always starts at 0");
      continue;
    }
    const std::size_t errors_before = sink.errors();
    Formula fact = reader.fact(node);
    if (sink.errors() > errors_before) continue;
    if (!denials.empty()) check_not_denied(node, description.show(fact), denials, sink);
    // An And says that a fluent is undefined, as it is anyway.
    if (!values.add(node, fact) || fact.kind == Kind::And) continue;
    note_file_of_next_fact(sink.place(node.text), description);
    description.initial.push_back(std::move(fact));
  }
}

void read_goal(const Node& section, Description& description, DiagnosticSink& sink) {
  description.goal_place = sink.place(section.text);
  if (section.rest().size() != 1) {
    sink.error(section.text, R"*(":goal" takes one condition; join several with "(and ...)")*");
    return;
  }
  description.goal_place = sink.place(section.items[1].text);
  description.goal = FormulaReader(&description, sink).condition(section.items[1]);
}

void read_problem(const Node& root, const Sections& sections, Description& description, DiagnosticSink& sink) {
  for (const Node* section : sections.domain_names) {
    if (section->items.size() == 2 && section->items[1].is(description.domain_name)) continue;
    if (description.domain_name.empty()) continue;
    sink.warn(section->text, fmt::format(R"(the domain is called "{}")", description.domain_name));
  }
  read_initial_state(sections.initial, description, sink);
  if (const Node* goal = last_goal(sections.goals, sink)) {
    read_goal(*goal, description, sink);
  } else {
    description.goal_place = sink.place(root.text);
    sink.warn(root.text, "this problem has no :goal");
  }
  for (const Node* metric : sections.metrics) {
    description.has_costs = true;
    if (metric->items.size() == 3 && metric->items[1].is("minimize") && is_total_cost(metric->items[2])) continue;
    sink.error(metric->text, R"*(metrics other than "(:metric minimize (total-cost))" are not supported)*");
  }
}

}  // namespace

Description read_description(const std::shared_ptr<const Source>& domain, const std::shared_ptr<const Source>& problem,
                             Diagnostics& warnings, Strictness strictness) {
  Description description;
  read_description_into(description, domain, problem, warnings, strictness);
  return description;
}

void read_description_into(Description& description, const std::shared_ptr<const Source>& domain,
                           const std::shared_ptr<const Source>& problem, Diagnostics& warnings, Strictness strictness) {
  DiagnosticSink sink({domain, problem}, strictness);
  const std::optional<Node> domain_root = parse_file(domain->text, sink);
  const std::optional<Node> problem_root = parse_file(problem->text, sink);
  if (domain_root) description.domain_name = defined_name(*domain_root, "domain", sink);
  if (problem_root) description.problem_name = defined_name(*problem_root, "problem", sink);
  Sections sections;
  IncludeReader files({domain, problem}, sections, sink);
  if (domain_root) files.gather(domain, *domain_root);
  if (problem_root) files.gather(problem, *problem_root);
  description.included = files.included();
  // Each file uses names from the others, so with a declaration unread, the rest of the errors would be false ones.
  if (!domain_root || !problem_root || files.has_gaps()) sink.silence();

  adapt_library(sections, sink);
  declare_types_and_objects(sections, description, sink);
  declare_predicates(sections, description, sink);
  declare_functions(sections, description, sink);
  declare_clock_if_used(sections, description);
  read_rules(sections, description, sink);
  stratify(description, sink);
  if (problem_root) read_problem(*problem_root, sections, description, sink);
  for (Diagnostic& warning : sink.finish()) warnings.push_back(std::move(warning));
}

}  // namespace agley::pddl
