#include "planner/play/directors/script.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/play/directors/glossary.hpp"

namespace agley::play {
namespace {

class TriggerReader {
 public:
  TriggerReader(const pddl::Description& description, pddl::ObjectId player, const Glossary& glossary)
      : description_(description), player_(player), glossary_(glossary) {}

  std::optional<Trigger> read(const json::Value& entry) const {
    entry.with_keys({"name", "note", "vars", "when", "do", "always"});
    const bool always = entry["always"].boolean().value_or(false);
    entry["note"].string();
    const auto name = entry.required("name").string();
    const json::Value action = entry.required("do");
    const auto variables = entry["vars"] ? entry["vars"].parse([&](std::string_view text) { return read_vars(text); })
                                         : std::optional(read_vars("()"));
    if (!variables) return std::nullopt;
    auto trigger = action.parse([&](std::string_view text) { return read_action(text, *variables); });
    auto when = entry["when"].parse([&](std::string_view text) {
      return glossary_.condition(text, *variables,
                                 trigger ? unused(*trigger, *variables) : std::vector<pddl::Variable>{});
    });
    if (!trigger || !name) return std::nullopt;
    trigger->name = *name;
    trigger->scope = variables->size();
    trigger->always = always;
    const pddl::Formula& precondition = description_.actions[trigger->action].condition;
    trigger->condition.parts = {std::move(when).value_or(pddl::Formula{}),
                                pddl::rescope(precondition, trigger->arguments, variables->size())};
    return trigger;
  }

 private:
  std::vector<pddl::Variable> read_vars(std::string_view text) const {
    pddl::DiagnosticSink report(text);
    if (!text.empty() && text.find('(') == std::string_view::npos) {
      report.stop(text, fmt::format(R"*(expected variables in parentheses, as in "({})")*", text));
    }
    return glossary_.scope(pddl::parse_fragment(text, report).items, report);
  }

  Trigger read_action(std::string_view text, const std::vector<pddl::Variable>& variables) const {
    pddl::note_text(pddl::TextRole::Call, text, variables);
    pddl::DiagnosticSink report(text);
    const pddl::Node node = pddl::parse_fragment(text, report);
    if (!node.has_head()) report.stop(node.text, R"*(expected an action, such as "(walk ?who ?from ?to)")*");
    const auto id = description_.actions.find(node.head());
    if (!id) report.stop(node.head(), pddl::unknown("action", node.head(), pddl::names_of(description_.actions)));
    pddl::note_use(pddl::SymbolKind::Action, node.head());
    const pddl::Schema& action = description_.actions[*id];
    if (node.rest().size() != action.parameters.size()) {
      report.stop(node.text, fmt::format(R"("{}" takes {}, not {})", action.name,
                                         pddl::counted(action.parameters.size(), "argument"), node.rest().size()));
    }
    Trigger trigger{.action = *id};
    for (const pddl::Variable& parameter : action.parameters) {
      trigger.arguments.push_back(read_argument(node.rest()[parameter.slot], parameter, variables, report));
    }
    std::ranges::copy_if(variables, std::back_inserter(trigger.variables), [&](const pddl::Variable& variable) {
      return std::ranges::any_of(trigger.arguments, [&](const pddl::Formula& argument) {
        return argument.kind == pddl::Kind::Variable && argument.index == variable.slot;
      });
    });
    for (const pddl::Formula& term : action.agents) {
      const pddl::Formula& agent = term.kind == pddl::Kind::Variable ? trigger.arguments[term.index] : term;
      if (agent.kind == pddl::Kind::Object && agent.index == player_) {
        report.stop(node.text, "this is a step of the player, and a trigger cannot take one");
      }
    }
    return trigger;
  }

  pddl::Formula read_argument(const pddl::Node& item, const pddl::Variable& parameter,
                              std::span<const pddl::Variable> variables, pddl::DiagnosticSink& report) const {
    if (parameter.type == pddl::kExpressionType && item.is_list()) {
      return pddl::FormulaReader(description_, report).literal(item);
    }
    pddl::FormulaReader reader(description_, report, variables);
    pddl::Formula argument = reader.term(item);
    if (const auto why = reader.misfit(argument, parameter.type)) {
      report.stop(item.text, fmt::format("{} {}", parameter.name, *why));
    }
    const bool is_player = argument.kind == pddl::Kind::Variable && argument.index == 0;
    return is_player ? pddl::object_term(player_) : argument;
  }

  // The variables that the action leaves open.
  static std::vector<pddl::Variable> unused(const Trigger& trigger, std::span<const pddl::Variable> variables) {
    std::vector<pddl::Variable> open;
    std::ranges::copy_if(variables.subspan(1), std::back_inserter(open), [&](const pddl::Variable& variable) {
      return std::ranges::count(trigger.variables, variable.slot, &pddl::Variable::slot) == 0;
    });
    return open;
  }

  const pddl::Description& description_;
  pddl::ObjectId player_;
  const Glossary& glossary_;
};

}  // namespace

Script read_script(const pddl::Description& description, pddl::ObjectId player, const json::Value& file) {
  Script script;
  if (!file) return script;
  file.with_keys({"max_in_a_row", "terms", "triggers"});
  script.max_in_a_row = file["max_in_a_row"].integer(1U, kMostFiringsInARow).value_or(script.max_in_a_row);
  const std::vector<json::Member> terms = file["terms"].members();
  const std::vector<json::Value> entries = file.required("triggers").items();
  if (std::max(terms.size(), entries.size()) > kMaxTriggers) {
    file.error(fmt::format("over the limit of {0} triggers and {0} terms", kMaxTriggers));
    return script;
  }

  Glossary glossary(description, player);
  for (const json::Member& term : terms) glossary.define(term);
  const TriggerReader reader(description, player, glossary);
  for (const json::Value& entry : entries) {
    std::optional<Trigger> trigger = reader.read(entry);
    if (!trigger) continue;
    if (trigger->name.empty()) entry["name"].error("a trigger's name cannot be empty");
    if (std::ranges::find(script.triggers, trigger->name, &Trigger::name) != script.triggers.end()) {
      entry["name"].error(fmt::format(R"(another trigger is named "{}")", trigger->name));
    }
    script.triggers.push_back(std::move(*trigger));
  }
  return script;
}

}  // namespace agley::play
