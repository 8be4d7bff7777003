#include "planner/play/time/routines.hpp"

#include <algorithm>
#include <iterator>
#include <optional>
#include <string>
#include <vector>

#include "planner/json/names.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/formula_reader.hpp"

namespace agley::play {
namespace {

struct Routine {
  std::vector<pddl::Variable> variables;
  pddl::Formula intention;  // (intends WHO GOAL)
  pddl::Formula where;
  pddl::Formula when;
  pddl::Place place;
};

std::optional<std::vector<pddl::Variable>> read_routine_scope(const pddl::Description& description,
                                                              const json::Value& vars, pddl::TypeId own_type) {
  std::vector<pddl::Variable> scope{{"?self", own_type, 0}};
  if (!vars) return scope;
  return vars.parse([&](std::string_view text) {
    pddl::DiagnosticSink report(text);
    const pddl::Node list = pddl::parse_fragment(text, report);
    for (const pddl::Node& item : list.items) {
      if (item.is("?self")) report.stop(item.text, R"("?self" is always the character, and is not declared)");
    }
    const std::vector<pddl::Variable> declared = pddl::FormulaReader(description, report, scope).bind_list(list);
    scope.insert(scope.end(), declared.begin(), declared.end());
    return scope;
  });
}

// With the one character in place of `?self`, a change to anyone else wakes neither axiom.
void name_character(Routine& routine, pddl::ObjectId character) {
  routine.variables.erase(routine.variables.begin());
  for (pddl::Variable& variable : routine.variables) --variable.slot;
  pddl::Formulas terms = pddl::variable_terms(routine.variables.size());
  terms.insert(terms.begin(), pddl::object_term(character));
  for (pddl::Formula* formula : {&routine.intention, &routine.where, &routine.when}) {
    *formula = pddl::rescope(std::move(*formula), terms, routine.variables.size());
  }
}

std::optional<Routine> read_routine(const pddl::Description& description, const json::Value& entry) {
  entry.with_keys({"who", "vars", "where", "when", "goal", "note"});
  entry["note"].string();
  const json::Value wanted = entry.required("goal");
  const std::optional<json::Group> who = json::read_group(entry.required("who"), description);
  if (!who) return std::nullopt;
  const pddl::TypeId type = who->object ? description.objects[*who->object].type : who->type;
  const auto scope = read_routine_scope(description, entry["vars"], type);
  if (!scope) return std::nullopt;
  const auto condition = [&](const json::Value& value) { return json::read_condition(value, description, *scope); };
  const std::optional<pddl::Formula> goal = condition(wanted);
  Routine routine{.variables = *scope,
                  .where = condition(entry["where"]).value_or(pddl::Formula{}),
                  .when = condition(entry["when"]).value_or(pddl::Formula{}),
                  .place = wanted.place()};
  if (!goal) return std::nullopt;
  routine.intention = pddl::atom(pddl::kIntends, {pddl::variable_term(0), *goal});
  routine.intention.offset = routine.place.offset;
  if (who->object) name_character(routine, *who->object);
  return routine;
}

pddl::PredicateId in_force_predicate(pddl::Description& description) {
  const std::string name = "routine-time";
  if (const auto known = description.predicates.find(name)) return *known;
  return description.predicates.add({name, {{{"?when", pddl::kExpressionType, 0}}}});
}

// One that keeps (routine-time WHEN). If WHEN is the same for everyone, one instance does for all whom it covers.
pddl::Schema time_axiom(const Routine& routine, pddl::Formulas condition, pddl::Formula effect) {
  const bool is_shared = !routine.variables.empty() && pddl::slots_in(routine.when, routine.variables.size()).empty();
  condition.push_back(is_shared ? pddl::exists(routine.variables, routine.where) : routine.where);
  return {.parameters = is_shared ? std::vector<pddl::Variable>() : routine.variables,
          .condition = pddl::conjunction(std::move(condition)),
          .effect = std::move(effect),
          .place = routine.place};
}

// Finds when one routine gives the very intention that another names, as a condition in the other's variables.
class RoutineOverlap {
 public:
  RoutineOverlap(const pddl::Description& description, const Routine& giver, const Routine& other)
      : description_(description), giver_(giver), other_(other), terms_(giver.variables.size()) {}

  std::optional<pddl::Formula> condition() && {
    if (!match(giver_.intention, other_.intention)) return std::nullopt;
    std::vector<pddl::Variable> free;
    pddl::Formulas terms;
    for (const pddl::Variable& variable : giver_.variables) {
      const std::optional<pddl::Formula>& term = terms_[variable.slot];
      if (term && description_.is_a(type_of(*term), variable.type)) {
        terms.push_back(*term);
        continue;
      }
      const auto slot = static_cast<std::uint32_t>(other_.variables.size() + free.size());
      free.push_back({variable.name, variable.type, slot});
      terms.push_back(pddl::variable_term(slot));
      if (term) parts_.push_back(pddl::equality(terms.back(), *term));
    }
    parts_.push_back(pddl::rescope(giver_.when, terms, other_.variables.size() + free.size()));
    parts_.push_back(pddl::rescope(giver_.where, terms, other_.variables.size() + free.size()));
    pddl::Formula all = pddl::conjunction(std::move(parts_));
    return free.empty() ? all : pddl::exists(std::move(free), std::move(all));
  }

 private:
  static bool is_free_term(const pddl::Formula& formula, const Routine& routine) {
    return formula.kind == pddl::Kind::Object || (formula.is_term() && formula.index < routine.variables.size());
  }

  pddl::TypeId type_of(const pddl::Formula& term) const {
    return term.kind == pddl::Kind::Object ? description_.objects[term.index].type : other_.variables[term.index].type;
  }

  bool match(const pddl::Formula& given, const pddl::Formula& named) {
    if (is_free_term(given, giver_) != is_free_term(named, other_)) return false;
    if (!is_free_term(given, giver_)) {
      const auto match_parts = [&](const pddl::Formula& one, const pddl::Formula& another) {
        return match(one, another);
      };
      return given.kind == named.kind && (given.is_term() || given.index == named.index) &&
             given.number == named.number && std::ranges::equal(given.parts, named.parts, match_parts);
    }
    if (given.kind == pddl::Kind::Variable && !terms_[given.index]) terms_[given.index] = named;
    const pddl::Formula& term = given.kind == pddl::Kind::Variable ? *terms_[given.index] : given;
    if (pddl::same_formula(term, named)) return true;
    parts_.push_back(pddl::equality(term, named));
    return term.kind != pddl::Kind::Object || named.kind != pddl::Kind::Object;
  }

  const pddl::Description& description_;
  const Routine& giver_;
  const Routine& other_;
  std::vector<std::optional<pddl::Formula>> terms_;  // the other's, by the giver's slots
  pddl::Formulas parts_;
};

}  // namespace

void add_routines(pddl::Description& description, std::span<const json::Value> entries) {
  std::vector<Routine> routines;
  for (const json::Value& entry : entries) {
    if (auto routine = read_routine(description, entry)) routines.push_back(std::move(*routine));
  }
  std::vector<pddl::Schema> resets;  // they come last, once every routine that has ended has taken its goals away
  for (const Routine& routine : routines) {
    const auto axiom = [&](pddl::Formulas condition, pddl::Formula effect) {
      return pddl::Schema{.parameters = routine.variables,
                          .condition = pddl::conjunction(std::move(condition)),
                          .effect = std::move(effect),
                          .place = routine.place};
    };
    description.axioms.push_back(axiom({routine.when, routine.where}, routine.intention));
    if (pddl::conjuncts_of(routine.when).empty()) continue;

    const pddl::Formula in_force = pddl::atom(in_force_predicate(description), {routine.when});
    pddl::Formulas is_over{in_force, pddl::negation(routine.when), routine.intention, routine.where};
    for (const Routine& giver : routines) {
      auto gives_it = RoutineOverlap(description, giver, routine).condition();
      if (gives_it) is_over.push_back(pddl::negation(std::move(*gives_it)));
    }
    description.axioms.push_back(time_axiom(routine, {routine.when, pddl::negation(in_force)}, in_force));
    description.axioms.push_back(axiom(std::move(is_over), pddl::negation(routine.intention)));
    resets.push_back(time_axiom(routine, {in_force, pddl::negation(routine.when)}, pddl::negation(in_force)));
  }
  std::ranges::move(resets, std::back_inserter(description.axioms));
}

}  // namespace agley::play
