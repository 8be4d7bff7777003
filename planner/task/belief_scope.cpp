#include "planner/task/belief_scope.hpp"

#include <algorithm>
#include <set>

#include "planner/task/reachability.hpp"
#include "planner/task/regression.hpp"

namespace agley::task {
namespace {

using world::LiftedRule;
using world::Occurrence;

bool is_intention(const pddl::Formula& formula) {
  return formula.kind == pddl::Kind::Atom && formula.index == pddl::kIntends && !formula.parts.empty() &&
         formula.parts[0].is_term();
}

void add_mistaken(const world::State& state, Participants participants, std::set<const world::State*>& seen,
                  world::TupleIndex& atoms) {
  const auto add = [&](const world::State* believed) {
    // One that was met elsewhere differs from the truth only in what has been added already.
    if (believed == nullptr || !seen.insert(believed).second) return;
    for (const world::Assignment& each : state.changes_to(*believed))
      atoms.insert(each.atom.head, world::view(each.atom.arguments));
    add_mistaken(*believed, participants, seen, atoms);
  };
  if (participants == nullptr) {
    for (const world::State::Mind& mind : state.minds()) add(mind.state.get());
  } else {
    for (const ObjectId character : *participants) add(state.believed_by(character));
  }
}

// Whether an instance of the rule could be among the scope's.
bool may_be_ground(const world::Symbols& symbols, const GroundingScope& scope, const LiftedRule& rule) {
  if (rule.kind != LiftedRule::Kind::Action || std::ranges::count(scope.given, rule.number, &world::Action::schema) > 0)
    return true;
  if (scope.others == GroundingScope::Others::None) return false;
  return !scope.character || rule.schema->agents.empty() ||
         !open_patterns(symbols, *rule.schema, scope.character).empty();
}

class BelieverFinder {
 public:
  BelieverFinder(const world::Symbols& symbols, bool finds_intenders)
      : symbols_(symbols), finds_intenders_(finds_intenders) {}

  void add(const pddl::Formula& formula, world::Arguments bindings) {
    if (formula.kind == pddl::Kind::Believes || (finds_intenders_ && is_intention(formula)))
      add_character(formula.parts[0], bindings);
    if (finds_intenders_ && formula.kind == pddl::Kind::Variable && formula.index < bindings.size() &&
        world::is_expression(bindings[formula.index]))
      add(symbols_.expression(bindings[formula.index]), {});
    if (formula.kind == pddl::Kind::Atom) return;
    for (const pddl::Formula& part : formula.parts) add(part, bindings);
  }

  void add(const world::Action& instance) {
    const LiftedRule& rule = symbols_.rules().rules()[instance.schema];
    if (!rule.mentions_beliefs && !finds_intenders_) return;
    add(rule.schema->condition, world::view(instance.arguments));
    add(rule.schema->effect, world::view(instance.arguments));
    if (rule.schema->observers) add(rule.schema->observers->condition, world::view(instance.arguments));
  }

  std::set<ObjectId> found;

 private:
  void add_character(const pddl::Formula& term, world::Arguments bindings) {
    if (term.kind == pddl::Kind::Object || term.index < bindings.size()) {
      found.insert(symbols_.find(term, bindings));
    } else if (!std::exchange(has_everyone_, true)) {
      std::ranges::copy(symbols_.characters(), std::inserter(found, found.end()));
    }
  }

  const world::Symbols& symbols_;
  bool finds_intenders_;
  bool has_everyone_ = false;
};

void add_goals(const world::Situation& situation, const world::TupleIndex& atoms, ObjectId agent,
               BelieverFinder& finder) {
  const world::Symbols& symbols = *situation.symbols;
  for (const world::Intention intention : situation.intentions(agent))
    finder.add(symbols.expression(intention.goal), {});
  const auto among =
      atoms.candidates(world::predicate_head(pddl::kIntends), world::bindings_of(agent, world::kUnbound));
  for (world::TupleId fact = among.first; fact != world::kNoTuple; fact = atoms.next(fact, among)) {
    const world::Arguments arguments = atoms.arguments(fact);
    if (arguments.size() == 2 && arguments[0] == agent && world::is_expression(arguments[1]))
      finder.add(symbols.expression(arguments[1]), {});
  }
}

// What one character notices may rest on what another has, so this goes on until nobody is added.
void keep_perceptions(const world::Symbols& symbols, std::vector<world::Action> waiting, BelieverFinder& finder,
                      std::vector<world::Action>& axioms) {
  const auto is_needed = [&](const world::Action& instance) {
    BelieverFinder changed(symbols, false);
    changed.add(symbols.rules().rules()[instance.schema].schema->effect, world::view(instance.arguments));
    if (std::ranges::none_of(changed.found, [&](ObjectId each) { return finder.found.contains(each); })) return false;
    finder.add(axioms.emplace_back(instance));
    return true;
  };
  while (std::erase_if(waiting, is_needed) > 0) continue;
}

}  // namespace

std::vector<const pddl::Formula*> conditions_of(const GroundingScope& scope) {
  std::vector<const pddl::Formula*> conditions = scope.horizon.targets;
  conditions.insert(conditions.end(), scope.queries.begin(), scope.queries.end());
  if (scope.goal != nullptr) conditions.push_back(scope.goal);
  return conditions;
}

bool is_perception(const LiftedRule& axiom) {
  return axiom.kind == LiftedRule::Kind::Axiom && std::ranges::all_of(axiom.writes, &Occurrence::is_believed);
}

bool needs_beliefs(const world::Situation& situation, const GroundingScope& scope) {
  if (situation.description().utilities) return true;
  if (!situation.may_be_mistaken()) return false;
  // What the owner notices changes the facts themselves.
  const auto reads_beliefs = [&](const LiftedRule& rule) {
    return std::ranges::any_of(rule.reads, &Occurrence::is_believed) &&
           (situation.viewpoint.owner || !is_perception(rule)) && may_be_ground(*situation.symbols, scope, rule);
  };
  return scope.explains || std::ranges::any_of(situation.symbols->rules().rules(), reads_beliefs) ||
         std::ranges::any_of(conditions_of(scope), [](const auto* each) { return world::mentions_beliefs(*each); });
}

const pddl::Formula* subject_of(const LiftedRule& axiom) {
  if (axiom.perceiver != nullptr) return axiom.perceiver;
  if (axiom.kind != LiftedRule::Kind::Axiom || axiom.mentions_beliefs || axiom.writes.size() != 1 ||
      !is_intention(*axiom.writes.front().formula))
    return nullptr;
  const pddl::Formula& holder = axiom.writes.front().formula->parts[0];
  return holder.kind == pddl::Kind::Object || holder.index < axiom.schema->parameters.size() ? &holder : nullptr;
}

world::TupleIndex mistaken_atoms(const world::Situation& situation, Participants participants) {
  world::TupleIndex atoms;
  std::set<const world::State*> seen;
  add_mistaken(situation.state, participants, seen, atoms);
  return atoms;
}

std::vector<ObjectId> choose_believers(const world::Situation& situation, const GroundingScope& scope,
                                       Reachable& reachable) {
  const world::Symbols& symbols = *situation.symbols;
  BelieverFinder finder(symbols, scope.leaves_out_bystanders);
  std::set<ObjectId> agents;
  for (const world::Action& action : reachable.actions) {
    finder.add(action);
    if (scope.explains) std::ranges::copy(symbols.agents(action), std::inserter(agents, agents.end()));
  }
  finder.found.insert(agents.begin(), agents.end());
  for (const ObjectId agent : agents) add_goals(situation, reachable.atoms, agent, finder);
  for (const pddl::Formula* condition : conditions_of(scope)) finder.add(*condition, {});
  for (const pddl::Schema& definition : situation.description().definitions) finder.add(definition.condition, {});
  if (situation.description().witness) finder.add(*situation.description().witness, {});
  // What the owner notices changes the facts themselves.
  if (situation.viewpoint.owner && symbols.rules().beliefs().settling_mentions_them)
    finder.found.insert(*situation.viewpoint.owner);

  std::vector<world::Action> perceptions;
  for (world::Action& axiom : std::exchange(reachable.axioms, {})) {
    if (is_perception(symbols.rules().rules()[axiom.schema])) {
      perceptions.push_back(std::move(axiom));
    } else {
      finder.add(reachable.axioms.emplace_back(std::move(axiom)));
    }
  }
  keep_perceptions(symbols, std::move(perceptions), finder, reachable.axioms);
  std::erase_if(finder.found, [&](ObjectId each) { return !symbols.is_character(each); });
  return {finder.found.begin(), finder.found.end()};
}

}  // namespace agley::task
