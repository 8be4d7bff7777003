#include "planner/pddl/reader.hpp"

#include <fmt/core.h>

#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/rules.hpp"
#include "planner/pddl/types.hpp"
#include "planner/pddl/vocabulary.hpp"

namespace agley::pddl {
namespace {

const Node* last_section(const Sections::List& sections, Report& report) {
  if (sections.empty()) return nullptr;
  const Node* last = sections.back();
  if (sections.size() > 1) report.warn(last->text, fmt::format(R"(this "{}" replaces an earlier one)", last->head()));
  return last;
}

bool is_total_cost(const Node& node) { return node.is(kTotalCost) || node.starts(kTotalCost); }

void read_initial_state(const Node& section, Description& description, Report& report) {
  FormulaReader reader(&description, report);
  boost::unordered_flat_map<std::string, std::int32_t> values;
  for (const Node& node : section.rest()) {
    if (node.starts("not")) {  // it is false anyway, so this only looks for mistakes
      reader.condition(node);
      continue;
    }
    if (node.starts("=") && node.items.size() == 3 && is_total_cost(node.items[1])) {
      if (read_integer(node.items[2], report).value_or(0) != 0) report.warn(node.text, "total-cost always starts at 0");
      continue;
    }
    const std::size_t errors_before = report.errors();
    Formula fact = reader.fact(node);
    if (report.errors() > errors_before) continue;
    if (fact.kind == Kind::Equal) {
      const auto [entry, added] = values.emplace(description.show(fact.parts[0]), fact.parts[1].number);
      if (entry->second != fact.parts[1].number) {
        report.error(node.text, fmt::format("{} was already set to {}", entry->first, entry->second));
      }
      if (!added) continue;
    }
    description.initial.push_back(std::move(fact));
  }
}

void read_goal(const Node& section, Description& description, Report& report) {
  description.goal_place = report.place(section.text);
  if (section.rest().size() != 1) {
    report.error(section.text, R"*(":goal" takes one condition; join several with "(and ...)")*");
    return;
  }
  description.goal_place = report.place(section.items[1].text);
  description.goal = FormulaReader(&description, report).condition(section.items[1]);
}

void read_problem(const Node& root, const Sections& sections, Description& description, Report& report) {
  for (const Node* section : sections.domain_names) {
    if (section->items.size() == 2 && section->items[1].is(description.domain_name)) continue;
    if (description.domain_name.empty()) continue;
    report.warn(section->text, fmt::format(R"(the domain is called "{}")", description.domain_name));
  }
  if (const Node* initial = last_section(sections.initial, report)) read_initial_state(*initial, description, report);
  if (const Node* goal = last_section(sections.goals, report)) {
    read_goal(*goal, description, report);
  } else {
    description.goal_place = report.place(root.text);
    report.warn(root.text, "this problem has no :goal");
  }
  for (const Node* metric : sections.metrics) {
    description.has_costs = true;
    if (metric->items.size() == 3 && metric->items[1].is("minimize") && is_total_cost(metric->items[2])) continue;
    report.error(metric->text, R"*(metrics other than "(:metric minimize (total-cost))" are not supported)*");
  }
}

}  // namespace

Description read_description(const std::shared_ptr<const Source>& domain, const std::shared_ptr<const Source>& problem,
                             Diagnostics& warnings) {
  Report report({domain, problem});
  const std::optional<Node> domain_root = parse_file(domain->text, report);
  const std::optional<Node> problem_root = parse_file(problem->text, report);
  // Each file uses names from the other, so with one unread, the rest of the errors would be false ones.
  report.throw_if_failed();

  Description description;
  description.domain_name = defined_name(*domain_root, "domain", report);
  description.problem_name = defined_name(*problem_root, "problem", report);
  Sections sections;
  gather_sections(*domain_root, sections, report);
  gather_sections(*problem_root, sections, report);
  declare_types_and_objects(sections, description, report);
  declare_predicates(sections, description, report);
  declare_functions(sections, description, report);
  read_rules(sections, description, report);
  stratify(description, report);
  read_problem(*problem_root, sections, description, report);
  for (Diagnostic& warning : report.finish()) warnings.push_back(std::move(warning));
  return description;
}

}  // namespace agley::pddl
