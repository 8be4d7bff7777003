#include "planner/play/directors/glossary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"
#include "planner/pddl/keywords.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/reader.hpp"

namespace agley::play {

// Writes out the terms of one condition. Each quantifier is given fresh slots, so that a term's cannot capture the
// variables that it is used with.
class Glossary::Expansion {
 public:
  using Formula = pddl::Formula;
  using Kind = pddl::Kind;

  struct Frame {
    std::vector<Formula> terms;  // what each slot of the formula being read stands for
    std::uint32_t free_slot = 0;
  };

  explicit Expansion(const Glossary& glossary) : glossary_(glossary) {}

  Formula expand(const Formula& formula, const Frame& frame) {
    if (++parts_ > kMaxConditionParts) {
      throw pddl::InputError({}, fmt::format("with its terms written out, this condition is over the limit of {} parts",
                                             kMaxConditionParts));
    }
    if (formula.kind == Kind::Variable) return frame.terms[formula.index];
    if (formula.kind == Kind::Atom && formula.index >= glossary_.first_term_) return write_out(formula, frame);
    Formula result = formula.without_parts();
    Frame inner = frame;
    for (pddl::Variable& variable : result.variables) {
      inner.terms.resize(std::max<std::size_t>(inner.terms.size(), variable.slot + 1));
      inner.terms[variable.slot] = pddl::variable_term(inner.free_slot);
      variable.slot = inner.free_slot++;
    }
    for (const Formula& part : formula.parts) result.parts.push_back(expand(part, inner));
    return result;
  }

 private:
  // A term is false of an object that does not have its parameter's type, as a derived predicate is.
  Formula write_out(const Formula& use, const Frame& frame) {
    Frame inner{{pddl::object_term(glossary_.player_)}, frame.free_slot};
    Formula result;
    const std::vector<pddl::Variable>& parameters = glossary_.vocabulary_.predicates[use.index].signatures[0];
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const Formula& argument = inner.terms.emplace_back(expand(use.parts[index], frame));
      if (parameters[index].type == pddl::kExpressionType) continue;
      result.parts.push_back(pddl::exists({{parameters[index].name, parameters[index].type, frame.free_slot}},
                                          pddl::equality(pddl::variable_term(frame.free_slot), argument)));
    }
    result.parts.push_back(expand(glossary_.meanings_[use.index - glossary_.first_term_], inner));
    return result;
  }

  const Glossary& glossary_;
  std::int64_t parts_ = 0;
};

Glossary::Glossary(const pddl::Description& description, pddl::ObjectId player)
    : vocabulary_(description), first_term_(description.predicates.size()), player_(player) {}

void Glossary::define(const json::Member& term) {
  pddl::Predicate predicate;
  const auto variables =
      term.key.parse([&](std::string_view heading) { return read_heading(heading, predicate.name); });
  if (!variables) return;
  auto meaning = term.value.parse([&](std::string_view text) { return condition(text, *variables); });
  // A term with a faulty meaning is still defined, or each use of it would be one more error.
  meanings_.push_back(std::move(meaning).value_or(pddl::Formula{}));
  predicate.signatures.emplace_back(variables->begin() + 1, variables->end());
  vocabulary_.predicates.add(std::move(predicate));
}

std::vector<pddl::Variable> Glossary::read_heading(std::string_view heading, std::string& name) const {
  pddl::DiagnosticSink report(heading);
  const pddl::Node node = pddl::parse_fragment(heading, report);
  if (!node.has_head() || node.items[0].is_variable()) {
    report.stop(node.text, R"*(expected a term and its parameters, such as "(criminal ?who - person)")*");
  }
  name = node.head();
  const auto is_named = [&](const pddl::Keyword& keyword) { return node.starts(keyword.text); };
  if (vocabulary_.predicates.find(name) || vocabulary_.functions.find(name) ||
      std::ranges::any_of(pddl::kKeywords, is_named)) {
    report.stop(node.head(), fmt::format(R"("{}" already has a meaning; give this term another name)", name));
  }
  pddl::note_declaration(pddl::SymbolKind::Predicate, node.head());
  return scope(node.rest(), report);
}

std::vector<pddl::Variable> Glossary::scope(std::span<const pddl::Node> typed_list,
                                            pddl::DiagnosticSink& report) const {
  std::vector<pddl::Variable> variables{{"?player", pddl::kObjectType, 0}};
  for (const pddl::Node& item : typed_list) {
    if (item.is("?player")) report.stop(item.text, R"("?player" is always the player, and is not declared)");
  }
  const std::vector<pddl::Variable> declared = pddl::FormulaReader(vocabulary_, report, variables).bind(typed_list);
  variables.insert(variables.end(), declared.begin(), declared.end());
  return variables;
}

pddl::Formula Glossary::condition(std::string_view text, std::span<const pddl::Variable> scope,
                                  std::vector<pddl::Variable> hidden) const {
  pddl::Formula formula = pddl::read_condition(vocabulary_, text, scope);
  if (!hidden.empty()) formula = pddl::exists(std::move(hidden), std::move(formula));
  Expansion::Frame frame{.terms = {pddl::object_term(player_)}, .free_slot = static_cast<std::uint32_t>(scope.size())};
  for (const pddl::Variable& variable : scope.subspan(1)) frame.terms.push_back(pddl::variable_term(variable.slot));
  return Expansion(*this).expand(formula, frame);
}

}  // namespace agley::play
