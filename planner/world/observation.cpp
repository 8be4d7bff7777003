#include "planner/world/observation.hpp"

#include <algorithm>
#include <set>

#include "planner/pddl/keywords.hpp"
#include "planner/world/derivation.hpp"
#include "planner/world/progression.hpp"

namespace agley::world {
namespace {

using pddl::Formula;
using pddl::Kind;

// Who is in sight just after a step is judged as if nobody were mistaken, since their beliefs depend on the answer.
Situation glance_ahead(const Situation& before, const Action& action, JoinBudget& budget) {
  Situation after = before.without_beliefs();
  Effects effects = effects_of(after, after.symbols->schema(action).effect, action.arguments, budget);
  if (!after.symbols->rules().beliefs().witness_needs_settling) {
    after.state.assign(effects.facts);
    return after;
  }
  Progression progression(after, budget);
  progression.assign(std::move(effects.facts));
  progression.settle();
  return after;
}

// Compares two states, and goes into the same minds of both wherever a formula does.
class Surprise {
 public:
  Surprise(const Situation& actual, const Situation& believed, JoinBudget& budget, Effects& corrections,
           Believers believers = {})
      : actual_(actual),
        believed_(believed),
        symbols_(*actual.symbols),
        budget_(budget),
        join_(actual, budget),
        corrections_(corrections),
        believers_(std::move(believers)) {}

  // The condition has that truth value in the actual state.
  void add_support(const Formula& condition, Values& bindings, bool truth) {
    budget_.step();
    if (condition.kind == Kind::Atom) {
      add_literal(symbols_.atom(condition, view(bindings)));
    } else if (condition.kind == Kind::Variable) {
      Values none;
      add_support(symbols_.expression(bindings[condition.index]), none, truth);
    } else if (condition.kind == Kind::Believes) {
      within(condition, bindings, [&](Surprise& inner) { inner.add_support(condition.parts[1], bindings, truth); });
    } else if (pddl::is_numeric_test(condition.kind)) {
      if (!Join(believed_, budget_).holds(condition, bindings, truth)) add_read(condition, bindings);
    } else if (!condition.variables.empty()) {
      for (Values& each : join_.instances(condition, condition.parts[0], truth, view(bindings))) {
        add_support(condition.parts[0], each, truth);
      }
    } else if (condition.kind != Kind::Same) {
      for (const Formula& part : condition.parts) {
        const bool wanted = truth != (condition.kind == Kind::Not || condition.has_premise(part));
        if (join_.holds(part, bindings, wanted)) add_support(part, bindings, wanted);
      }
    }
  }

  // The conditions of the effects that apply. Returns whether any does.
  bool add_conditions(const Formula& effect, Values& bindings) {
    bool applies = false;
    if (effect.kind == Kind::When) {
      applies = join_.holds(effect.parts[0], bindings) && add_conditions(effect.parts[1], bindings);
      if (applies) add_support(effect.parts[0], bindings, true);
    } else if (effect.kind == Kind::Forall) {
      for (Values& each : join_.guarded_instances(effect, view(bindings)))
        applies |= add_conditions(effect.parts[0], each);
    } else if (effect.kind == Kind::Believes) {
      within(effect, bindings, [&](Surprise& inner) { applies = inner.add_conditions(effect.parts[1], bindings); });
    } else if (effect.kind == Kind::And) {
      for (const Formula& part : effect.parts) applies |= add_conditions(part, bindings);
    } else {
      applies = true;
    }
    return applies;
  }

 private:
  template <typename Visit>
  void within(const Formula& belief, const Values& bindings, Visit visit) {
    const ObjectId character = symbols_.find(belief.parts[0], view(bindings));
    const Situation actual = actual_.believed_by(character);
    const Situation believed = believed_.believed_by(character);
    Believers believers = believers_;
    add_believer(believers, character, believed_.viewpoint.owner);
    Effects too_deep;
    const bool is_kept = believed_.keeps_beliefs() || character == believed_.viewpoint.owner;
    Surprise inner(actual, believed, budget_, is_kept ? corrections_ : too_deep, std::move(believers));
    visit(inner);
  }

  void add_read(const Formula& formula, Values& bindings) {
    if (formula.kind == Kind::Atom || formula.kind == Kind::Fluent) {
      add_literal(symbols_.atom(formula, view(bindings)));
    } else if (formula.kind == Kind::Believes) {
      within(formula, bindings, [&](Surprise& inner) { inner.add_read(formula.parts[1], bindings); });
    } else {
      for_each_binding(symbols_, formula.variables, bindings, [&] {
        budget_.step();
        for (const Formula& part : formula.parts) add_read(part, bindings);
        return true;
      });
    }
  }

  void add_literal(const Atom& atom) {
    const Content content = actual_.content_of(atom);
    if (content == believed_.content_of(atom) || !seen_.insert(atom).second) return;
    if (symbols_.is_derived(atom.head)) {
      add_definitions(atom, content.has_value());
      return;
    }
    corrections_.add({believers_, {atom, content}});
    if (!content || is_function(atom.head)) return;
    for (const Atom& pattern : symbols_.exclusive_with(atom)) {
      for (Atom& rival : believed_.state.matching(pattern.head, view(pattern.arguments))) {
        if (!actual_.state.get(rival)) corrections_.add({believers_, {std::move(rival), std::nullopt}});
      }
    }
  }

  void add_definitions(const Atom& fact, bool truth) {
    for (const Occurrence* write : symbols_.rules().writers(fact.head)) {
      if (write->rule->kind != LiftedRule::Kind::Definition) continue;
      std::optional<Values> bindings = trigger(symbols_, *write, view(fact.arguments));
      const Formula& condition = write->rule->schema->condition;
      if (bindings && join_.holds(condition, *bindings, truth)) add_support(condition, *bindings, truth);
    }
  }

  const Situation& actual_;
  const Situation& believed_;
  const Symbols& symbols_;
  JoinBudget& budget_;
  Join join_;
  Effects& corrections_;
  Believers believers_;
  std::set<Atom> seen_;
};

}  // namespace

std::vector<ObjectId> observers_of(const Situation& before, const Action& action, JoinBudget& budget) {
  const Symbols& symbols = *before.symbols;
  const std::optional<pddl::Observers>& written = symbols.schema(action).observers;
  const std::optional<Formula>& witness = before.description().witness;
  const Agents agents = symbols.agents(action);
  if (!written && (!witness || agents.empty())) return symbols.characters();

  std::vector<ObjectId> found(agents.begin(), agents.end());
  const auto add = [&](const Situation& situation, const pddl::Variable& who, const Formula& sees, Values bindings) {
    Join(situation, budget).for_each({&who, 1}, sees, true, bindings, [&] {
      if (symbols.is_character(bindings[who.slot])) found.emplace_back(bindings[who.slot]);
      return true;
    });
  };
  if (written) {
    add(before, written->who, written->condition, action.arguments);
  } else {
    const Situation after = glance_ahead(before, action, budget);
    for (const ObjectId actor : agents) {
      for (const Situation* moment : {&before, &after}) add(*moment, {}, *witness, {kUnbound, actor});
    }
  }
  std::ranges::sort(found);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

Effects surprise(const Situation& actual, const Situation& believed, const Action& action, JoinBudget& budget) {
  const pddl::Schema& schema = actual.symbols->schema(action);
  Effects corrections;
  Values bindings = action.arguments;
  Surprise comparison(actual, believed, budget, corrections);
  // A game may report a step that could not run, and that relied on nothing.
  if (Join(actual, budget).holds(schema.condition, bindings)) comparison.add_support(schema.condition, bindings, true);
  comparison.add_conditions(schema.effect, bindings);
  return corrections;
}

}  // namespace agley::world
