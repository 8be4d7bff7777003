// How a world adapts rules that it has included: by replacing, dropping or extending them.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/library.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/object_fluents.hpp"
#include "planner/pddl/sections.hpp"

namespace agley::pddl {
namespace {

// Empty for a section that has none.
std::string_view name_of_rule(const Node* section) {
  const bool named = section->items.size() > 1 && !section->items[1].is_list() && !section->items[1].is_key();
  return named ? section->items[1].text : std::string_view();
}

bool is_librarys(const Node* section, const DiagnosticSink& sink) { return is_from_library(sink.place(section->text)); }

// A replacement takes the same position, since axioms fire in order.
void replace_by_own(Sections::List& rules, const DiagnosticSink& sink) {
  for (std::size_t index = 0; index < rules.size(); ++index) {
    if (!is_librarys(rules[index], sink)) continue;
    const auto own = std::ranges::find_if(rules, [&](const Node* other) {
      return same_name(name_of_rule(other), name_of_rule(rules[index])) && !is_librarys(other, sink);
    });
    if (own == rules.end()) continue;
    const bool is_later = own > rules.begin() + static_cast<std::ptrdiff_t>(index);
    rules[index] = *own;
    rules.erase(own);
    if (!is_later) --index;
  }
}

std::vector<std::string> rules_of_library(const Sections& sections, const DiagnosticSink& sink) {
  std::vector<std::string> names;
  for (const Sections::List* rules : {&sections.actions, &sections.axioms}) {
    for (const Node* rule : *rules) {
      if (is_librarys(rule, sink)) names.emplace_back(name_of_rule(rule));
    }
  }
  return names;
}

void drop_rules(Sections& sections, DiagnosticSink& sink) {
  const std::vector<std::string> known = rules_of_library(sections, sink);
  for (const Node* section : sections.omissions) {
    if (section->rest().empty()) sink.error(section->text, "expected what to leave out, as in (:without kill rob)");
    for (const Node& name : section->rest()) {
      if (std::ranges::none_of(known, [&](const std::string& rule) { return name.is(rule); })) {
        sink.error(name.text, fmt::format(R"(nothing included from the library has an action or axiom "{}"{})",
                                          name.text, did_you_mean(name.text, known)));
      }
      const auto is_named = [&](const Node* rule) { return name.is(name_of_rule(rule)) && is_librarys(rule, sink); };
      std::erase_if(sections.actions, is_named);
      std::erase_if(sections.axioms, is_named);
    }
  }
}

void shift_offsets(Formula& formula, std::uint32_t by) {
  formula.offset += by;
  for (Formula& part : formula.parts) shift_offsets(part, by);
}

// Flat, since the planner and its messages take a conjunction's parts one by one.
void conjoin(Formula& whole, Formula more, std::uint32_t shift) {
  const auto is_list = [](const Formula& each) { return each.kind == Kind::And && each.notation == Notation::Plain; };
  shift_offsets(more, shift);
  if (!is_list(whole)) whole = Formula{.offset = whole.offset, .parts = {whole}};
  if (!is_list(more)) more = conjunction({more});
  whole.parts.insert(whole.parts.end(), more.parts.begin(), more.parts.end());
  if (!whole.parts.empty()) whole.number = 0;
}

// Where the offsets of this file's formulas start. See Schema::place_at.
std::uint32_t join_file(Schema& action, const std::shared_ptr<const Source>& file) {
  if (file == action.place.source) return 0;
  if (std::ranges::count(action.extended_in, file) == 0) action.extended_in.push_back(file);
  std::size_t start = action.place.source->text.size();
  for (auto earlier = action.extended_in.begin(); *earlier != file; ++earlier) start += (*earlier)->text.size();
  return static_cast<std::uint32_t>(start);
}

void extend_action(const Node& section, Schema& action, Description& description, DiagnosticSink& sink) {
  const std::array<std::string, 2> keys{":precondition", ":effect"};
  const auto values = keyed_values(section.rest().subspan(1), keys, sink);
  const std::uint32_t shift = join_file(action, sink.place(section.text).source);
  FormulaReader reader(&description, sink, action.parameters);
  std::vector<Formula> costs;
  if (values[0] != nullptr) conjoin(action.condition, reader.condition(*values[0]), shift);
  if (values[1] != nullptr) conjoin(action.effect, reader.action_effect(*values[1], costs), shift);
  use_known_values(action);
  for (Formula& cost : costs) {
    shift_offsets(cost, shift);
    const std::uint32_t offset = cost.offset;
    action.cost = action.cost ? Formula{.kind = Kind::Add, .offset = offset, .parts = {*action.cost, cost}} : cost;
    description.has_costs = true;
  }
}

}  // namespace

void adapt_library(Sections& sections, DiagnosticSink& sink) {
  drop_rules(sections, sink);
  replace_by_own(sections.actions, sink);
  replace_by_own(sections.axioms, sink);
}

void read_extension(const Node& section, Description& description, DiagnosticSink& sink) {
  const std::string_view name = name_of_rule(&section);
  if (name.empty()) {
    sink.error(section.text, R"(expected an action's name after ":extend")");
  } else if (const auto action = description.actions.find(name)) {
    note_use(SymbolKind::Action, name);
    extend_action(section, description.actions[*action], description, sink);
  } else {
    sink.undeclared("action", name, names_of(description.actions));
  }
}

}  // namespace agley::pddl
