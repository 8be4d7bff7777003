#include "tests/oracle/terms.hpp"

#include <algorithm>
#include <map>

#include "planner/pddl/reader.hpp"

namespace agley::oracle {

using pddl::Kind;

Terms::Terms(const pddl::Description& description)
    : description_(description),
      asserted_(description.predicates.size(), false),
      updated_(description.functions.size(), false) {
  for (const pddl::Schema& action : description.actions) note_changes(action.effect);
  for (const pddl::Schema& axiom : description.axioms) note_changes(axiom.effect);
  for (const pddl::Schema& intervention : description.interventions) note_changes(intervention.effect);
  for (const pddl::Schema& definition : description.definitions) note_changes(definition.effect);
  for (pddl::ObjectId object = 0; object < description.objects.size(); ++object) {
    terms_.push_back(
        {.kind = Kind::Object, .index = object, .text = pddl::lower_case(description.objects[object].name)});
  }
}

bool Terms::is_of_type(pddl::ObjectId object, pddl::TypeId type) const {
  std::vector<pddl::TypeId> ancestors{description_.objects[object].type, pddl::kObjectType};
  for (std::size_t next = 0; next < ancestors.size(); ++next) {
    for (const pddl::TypeId parent : description_.types[ancestors[next]].parents) {
      if (std::ranges::count(ancestors, parent) == 0) ancestors.push_back(parent);
    }
  }
  const std::vector<pddl::TypeId>& options = description_.types[type].options;
  return std::ranges::count(ancestors, type) > 0 || std::ranges::find_first_of(ancestors, options) != ancestors.end();
}

void Terms::note_changes(const pddl::Formula& effect) {
  switch (effect.kind) {
    case Kind::Atom:
      asserted_[effect.index] = true;
      break;
    case Kind::Variable:  // stands for any literal
      asserted_.assign(asserted_.size(), true);
      break;
    case Kind::Increase:
    case Kind::Decrease:
    case Kind::Assign:
      updated_[effect.parts[0].index] = true;
      break;
    case Kind::When:
    case Kind::Believes:
      note_changes(effect.parts[1]);
      break;
    default:
      for (const pddl::Formula& part : effect.parts) note_changes(part);
  }
}

TermId Terms::intern(Term term) const {
  auto& ids = term.kind == Kind::Fluent ? fluent_ids_ : ids_;
  const auto [entry, added] = ids.try_emplace(term.text, static_cast<TermId>(terms_.size()));
  if (added) terms_.push_back(std::move(term));
  return entry->second;
}

std::string Terms::head_of(Kind kind, std::uint32_t index) const {
  static const std::map<Kind, std::string> keywords{{Kind::Not, "not"},
                                                    {Kind::And, "and"},
                                                    {Kind::Or, "or"},
                                                    {Kind::Imply, "imply"},
                                                    {Kind::Forall, "forall"},
                                                    {Kind::Exists, "exists"},
                                                    {Kind::Same, "="},
                                                    {Kind::Equal, "="},
                                                    {Kind::Less, "<"},
                                                    {Kind::LessOrEqual, "<="},
                                                    {Kind::Greater, ">"},
                                                    {Kind::GreaterOrEqual, ">="},
                                                    {Kind::Add, "+"},
                                                    {Kind::Subtract, "-"},
                                                    {Kind::Multiply, "*"},
                                                    {Kind::Divide, "/"},
                                                    {Kind::Increase, "increase"},
                                                    {Kind::Decrease, "decrease"},
                                                    {Kind::Assign, "assign"},
                                                    {Kind::When, "when"},
                                                    {Kind::Weighted, "when"},
                                                    {Kind::Sum, "sum"},
                                                    {Kind::Quotient, "/"},
                                                    {Kind::Defined, "defined"},
                                                    {Kind::Believes, "believes"}};
  if (kind == Kind::Atom) return pddl::lower_case(description_.predicates[index].name);
  if (kind == Kind::Fluent) return pddl::lower_case(description_.functions[index].name);
  return keywords.at(kind);
}

TermId Terms::compose(Kind kind, std::uint32_t index, std::vector<TermId> parts) const {
  Term term{.kind = kind, .index = index, .parts = std::move(parts), .text = "(" + head_of(kind, index)};
  term.varies = (kind == Kind::Atom && asserted_[index]) || (kind == Kind::Fluent && updated_[index]);
  for (const TermId part : term.parts) {
    term.text.append(" ").append(terms_[part].text);
    term.varies = term.varies || terms_[part].varies;
  }
  term.text += ')';
  if (kind == Kind::Atom && description_.predicates[index].is_functional) {
    const std::string& value = terms_[term.parts.back()].text;
    term.text = "(= " + term.text.substr(0, term.text.size() - value.size() - 2) + ") " + value + ")";
  }
  return intern(std::move(term));
}

TermId Terms::quantify(const pddl::Formula& formula, const Bindings& bindings) {
  Bindings open = bindings;
  std::string declared;
  for (const pddl::Variable& variable : formula.variables) {
    if (open.size() <= variable.slot) open.resize(variable.slot + 1);
    open[variable.slot] = intern({.kind = Kind::Variable, .text = pddl::lower_case(variable.name)});
    if (!declared.empty()) declared += ' ';
    declared += pddl::lower_case(variable.name + " - " + description_.types[variable.type].name);
  }
  Term term{.kind = formula.kind, .parts = {ground(formula.parts[0], open)}};
  term.text = "(" + head_of(formula.kind, 0) + " (" + declared + ") " + terms_[term.parts[0]].text + ")";
  term.varies = terms_[term.parts[0]].varies;
  if (const auto known = ids_.find(term.text); known != ids_.end()) return known->second;
  for (const Bindings& each : assignments(formula.variables, bindings)) {
    term.instances.push_back(ground(formula.parts[0], each));
  }
  return intern(std::move(term));
}

TermId Terms::ground(const pddl::Formula& formula, const Bindings& bindings) {
  switch (formula.kind) {
    case Kind::Object:
      return formula.index;
    case Kind::Variable:
      return bindings.at(formula.index);
    case Kind::Number:
      return intern({.kind = Kind::Number, .number = formula.number, .text = pddl::number_text(formula.number)});
    case Kind::Forall:
    case Kind::Exists:
    case Kind::Sum:
      return quantify(formula, bindings);
    default:
      std::vector<TermId> parts;
      parts.reserve(formula.parts.size());
      for (const pddl::Formula& part : formula.parts) parts.push_back(ground(part, bindings));
      return compose(formula.kind, formula.index, std::move(parts));
  }
}

std::vector<Bindings> Terms::assignments(std::span<const pddl::Variable> variables, const Bindings& outer,
                                         std::span<const TermId> expressions) const {
  std::vector<Bindings> all{outer};
  for (const pddl::Variable& variable : variables) {
    std::vector<TermId> values;
    if (variable.type == pddl::kExpressionType) values.assign(expressions.begin(), expressions.end());
    for (pddl::ObjectId object = 0; object < description_.objects.size(); ++object) {
      if (description_.objects.is_hidden(object)) continue;
      if (is_of_type(object, variable.type)) values.push_back(object);
    }
    std::vector<Bindings> longer;
    for (Bindings& bindings : all) {
      if (bindings.size() <= variable.slot) bindings.resize(variable.slot + 1);
      for (const TermId value : values) {
        bindings[variable.slot] = value;
        longer.push_back(bindings);
      }
    }
    all = std::move(longer);
  }
  return all;
}

std::vector<TermId> Terms::atoms_of(pddl::PredicateId predicate) {
  std::vector<TermId> atoms;
  if (predicate == pddl::kIntends || predicate == pddl::kDelegated) return atoms;
  for (const auto& signature : description_.predicates[predicate].signatures) {
    for (const Bindings& arguments : assignments(signature)) atoms.push_back(compose(Kind::Atom, predicate, arguments));
  }
  return atoms;
}

std::vector<TermId> Terms::fluents_of(pddl::FunctionId function) {
  std::vector<TermId> fluents;
  for (const Bindings& arguments : assignments(description_.functions[function].parameters)) {
    fluents.push_back(compose(Kind::Fluent, function, arguments));
  }
  return fluents;
}

TermId Terms::negation_of(TermId term) { return compose(Kind::Not, 0, {term}); }

TermId Terms::belief(pddl::ObjectId character, TermId term) const {
  const auto [entry, added] = beliefs_.try_emplace({character, term});
  if (added) entry->second = compose(Kind::Believes, 0, {character, term});
  return entry->second;
}

TermId Terms::subject_of(TermId term) const {
  return terms_[term].kind == Kind::Believes ? subject_of(terms_[term].parts[1]) : term;
}

TermId Terms::read(std::string_view text) {
  const auto known = ids_.find(pddl::lower_case(text));
  return known != ids_.end() ? known->second : ground(pddl::read_condition(description_, text));
}

std::optional<TermId> Terms::find_fluent(std::string_view text) const {
  const auto known = fluent_ids_.find(pddl::lower_case(text));
  return known == fluent_ids_.end() ? std::nullopt : std::optional(known->second);
}

std::optional<Literal> Terms::as_literal(TermId term) const {
  const bool negated = terms_[term].kind == Kind::Not;
  const TermId atom = negated ? terms_[term].parts[0] : term;
  if (terms_[atom].kind == Kind::Believes) {
    const std::optional<Literal> believed = as_literal(terms_[atom].parts[1]);
    if (believed) return Literal{belief(terms_[atom].parts[0], believed->fact), believed->truth != negated};
  }
  return terms_[atom].kind == Kind::Atom ? std::optional(Literal{atom, !negated}) : std::nullopt;
}

// The text in place of the term's subject.
std::string Terms::inside_beliefs(TermId term, std::string text) const {
  if (terms_[term].kind != Kind::Believes) return text;
  const std::vector<TermId>& parts = terms_[term].parts;
  return "(believes " + terms_[parts[0]].text + " " + inside_beliefs(parts[1], std::move(text)) + ")";
}

std::string Terms::text(Literal literal) const {
  const std::string& atom = terms_[subject_of(literal.fact)].text;
  return inside_beliefs(literal.fact, literal.truth ? atom : "(not " + atom + ")");
}

std::string Terms::text(TermId fluent, double value) const {
  return inside_beliefs(fluent, "(= " + terms_[subject_of(fluent)].text + " " + pddl::number_text(value) + ")");
}

}  // namespace agley::oracle
