#include "planner/world/progression.hpp"

#include <algorithm>
#include <map>

#include "planner/world/arithmetic.hpp"
#include "planner/world/belief_list.hpp"
#include "planner/world/belief_update.hpp"
#include "planner/world/derivation.hpp"

namespace agley::world {

bool wakes(const Occurrence& occurrence, bool is_write, Polarity change) {
  if (occurrence.in_effect || occurrence.polarity == Polarity::Both || change == Polarity::Both) return true;
  return (occurrence.polarity == change) != is_write;
}

namespace {

void keep_one_for_each_atom(Effects& effects) {
  const auto comes_first = [](const Assignment& a, const Assignment& b) {
    return a.atom == b.atom ? a.content > b.content : a.atom < b.atom;
  };
  std::ranges::sort(effects.facts, comes_first);
  effects.facts.erase(std::ranges::unique(effects.facts, {}, &Assignment::atom).begin(), effects.facts.end());
  std::ranges::sort(effects.beliefs, [&](const Belief& a, const Belief& b) {
    return a.believers == b.believers ? comes_first(a.assignment, b.assignment) : a.believers < b.believers;
  });
  const auto repeats = std::ranges::unique(effects.beliefs, [](const Belief& a, const Belief& b) {
    return a.believers == b.believers && a.assignment.atom == b.assignment.atom;
  });
  effects.beliefs.erase(repeats.begin(), repeats.end());
}

// The actions are the first of the rules, and most of them.
RuleIndex::Occurrences without_actions(RuleIndex::Occurrences all) {
  const auto is_actions = [](const Occurrence* each) { return each->rule->kind == LiftedRule::Kind::Action; };
  return {std::ranges::partition_point(all, is_actions), all.end()};
}

// The characters whose minds may differ between the two.
std::set<ObjectId> changed_minds(const State& before, const State& after) {
  std::set<ObjectId> characters;
  for (const auto& [one, other] : {std::pair(&before, &after), std::pair(&after, &before)}) {
    for (const State::Mind& mind : one->minds()) {
      if (other->believed_by(mind.character) != mind.state.get()) characters.insert(mind.character);
    }
  }
  return characters;
}

// Appends each atom that differs between the two in some mind.
void add_changes_of_mind(const State& before, const State& after, std::vector<Assignment>& changes) {
  for (const ObjectId character : changed_minds(before, after)) {
    const State* old = before.believed_by(character);
    const State* now = after.believed_by(character);
    const State earlier = old != nullptr ? *old : before.without_minds();
    const State later = now != nullptr ? *now : after.without_minds();
    for (Assignment& change : earlier.changes_to(later)) changes.push_back({std::move(change.atom), kTrue});
    add_changes_of_mind(earlier, later, changes);
  }
}

}  // namespace

Effects effects_of(const Situation& situation, const pddl::Formula& effect, Values bindings, JoinBudget& budget) {
  const Symbols& symbols = *situation.symbols;
  Join join(situation, budget);
  Effects effects;
  std::map<std::pair<Believers, Atom>, arithmetic::Update> updates;
  join.for_each_effect(effect, bindings, [&](const pddl::Formula& leaf, bool truth, Values& values) {
    const bool is_fact = leaf.kind == pddl::Kind::Atom;
    Atom atom = symbols.atom(is_fact ? leaf : leaf.parts[0], view(values));
    if (symbols.is_derived(atom.head) || symbols.mentions_removed(view(atom.arguments)) ||
        situation.viewpoint.depth + join.believers().size() > situation.description().belief_depth)
      return;
    if (is_fact) {
      effects.add({join.believers(), {std::move(atom), truth ? kTrue : std::nullopt}});
      return;
    }
    const double amount = join.value(leaf.parts[1], values);
    const bool is_integer = situation.description().functions[leaf.parts[0].index].is_integer;
    const auto entry =
        updates.try_emplace({join.believers(), std::move(atom)}, join.value(leaf.parts[0], values), is_integer).first;
    entry->second.apply(leaf.kind != pddl::Kind::Assign, leaf.kind == pddl::Kind::Decrease ? -amount : amount);
  });
  keep_one_for_each_atom(effects);
  for (const auto& [fluent, update] : updates) {
    const pddl::Function& function = situation.description().functions[index_of(fluent.second.head)];
    effects.add({fluent.first, {fluent.second, update.within(function.minimum, function.maximum)}});
  }
  return effects;
}

bool Progression::changes_nothing(const Assignment& assignment) const {
  const Head head = assignment.atom.head;
  const Content now = situation_.state.get(assignment.atom);
  if (now || !is_function(head)) return now == assignment.content;
  return assignment.content == situation_.symbols->unset_value(index_of(head));
}

void Progression::assign(std::vector<Assignment> assignments) {
  std::erase_if(assignments, [&](const Assignment& each) { return changes_nothing(each); });
  if (assignments.empty()) return;
  situation_.state.assign(assignments);
  follow(std::move(assignments));
}

void Progression::assign(Effects effects) {
  if (!effects.beliefs.empty()) {
    const State before = situation_.state;
    for (const ObjectId character : holders_of(effects.beliefs)) {
      if (situation_.symbols->is_character(character))
        persuade(situation_, character, held_by(effects.beliefs, character), budget_);
    }
    follow_minds(before);
  }
  assign(std::move(effects.facts));
}

void Progression::keep_changes(Effects& effects) const {
  std::erase_if(effects.facts, [&](const Assignment& each) { return changes_nothing(each); });
  std::erase_if(effects.beliefs, [&](const Belief& belief) {
    const auto& [atom, content] = belief.assignment;
    const State* believed = &situation_.state;
    for (const ObjectId character : belief.believers) {
      if (believed->believed_by(character) == nullptr) break;
      believed = believed->believed_by(character);
    }
    const Content now = believed->get(atom);
    return content == (now || !is_function(atom.head) ? now : situation_.symbols->unset_value(index_of(atom.head)));
  });
}

void Progression::follow_minds(const State& before) {
  const BeliefUsage& usage = situation_.symbols->rules().beliefs();
  if (!usage.settling_mentions_them) return;
  for (const ObjectId character : changed_minds(before, situation_.state)) wake_perceptions(character);
  if (scope_ == Scope::Perceptions || (usage.other_axioms.empty() && !usage.definitions_mention_them)) return;
  Effects distinct;
  add_changes_of_mind(before, situation_.state, distinct.facts);
  keep_one_for_each_atom(distinct);
  for (const Assignment& change : distinct.facts) wake_for_belief(change.atom);
  if (!usage.definitions_mention_them) return;
  const std::size_t causes = distinct.facts.size();
  derive(situation_, distinct.facts, {}, budget_);
  for (const Assignment& derived : std::span(distinct.facts).subspan(causes)) wake(derived);
}

// One mind may have gained what another has lost, so the polarity says nothing.
void Progression::wake_for_belief(const Atom& atom) {
  const Symbols& symbols = *situation_.symbols;
  for (const auto occurrences : {symbols.rules().readers(atom.head), symbols.rules().writers(atom.head)}) {
    for (const Occurrence* each : occurrences) {
      if (!each->is_believed || each->rule->kind != LiftedRule::Kind::Axiom || each->rule->perceiver != nullptr)
        continue;
      if (auto bindings = trigger(symbols, *each, view(atom.arguments))) wake(*each->rule, std::move(*bindings));
    }
  }
}

void Progression::wake_perceptions(ObjectId character) {
  for (const LiftedRule* perception : situation_.symbols->rules().beliefs().perceptions) {
    Values bindings;
    if (bind_perceiver(*perception, character, bindings)) wake_matches(*perception, std::move(bindings));
  }
}

// False if the instances with these bindings are someone else's.
bool Progression::bind_perceiver(const LiftedRule& perception, ObjectId character, Values& bindings) const {
  const pddl::Formula& term = *perception.perceiver;
  if (term.kind == pddl::Kind::Object) return term.index == character;
  bindings.resize(perception.schema->parameters.size(), kUnbound);
  const Value given = std::exchange(bindings[term.index], character);
  return (given == kUnbound || given == character) &&
         situation_.symbols->is_of_type(character, perception.schema->parameters[term.index].type);
}

void Progression::perceive(ObjectId character) {
  scope_ = Scope::Perceptions;
  wake_perceptions(character);
  settle();
}

bool Progression::settle_facts() {
  for (const LiftedRule* axiom : situation_.symbols->rules().beliefs().other_axioms) wake(*axiom, {});
  return run_rounds();
}

void Progression::settle_with(std::span<const Belief> listed) {
  const BeliefUsage& usage = situation_.symbols->rules().beliefs();
  if (!listed.empty() || usage.settling_mentions_them)
    build_minds(situation_, listed, std::vector(awake_.begin(), awake_.end()), budget_);
  if (usage.definitions_mention_them) {
    const State before = situation_.state;
    derive_all(situation_, budget_);
    follow(before.changes_to(situation_.state));
  }
  for (const auto* axioms : {&usage.perceptions, &usage.other_axioms}) {
    for (const LiftedRule* axiom : *axioms) wake(*axiom, {});
  }
  settle();
  merge_minds(situation_);
}

void Progression::follow(std::vector<Assignment> changes, std::span<const ObjectId> objects) {
  derive(situation_, changes, objects, budget_);
  for (const Assignment& change : changes) wake(change);
  if (objects.empty()) return;
  for (const LiftedRule& rule : situation_.symbols->rules().rules()) {
    if (rule.kind == LiftedRule::Kind::Axiom) wake_for(rule, objects);
  }
}

// An object can matter with no fact about it: as a new argument, or to a quantifier over its type.
void Progression::wake_for(const LiftedRule& axiom, std::span<const ObjectId> objects) {
  const Symbols& symbols = *situation_.symbols;
  const pddl::Schema& schema = *axiom.schema;
  if (quantifies_over(symbols, schema.condition, objects) || quantifies_over(symbols, schema.effect, objects)) {
    wake(axiom, {});
    return;
  }
  for (const pddl::Variable& parameter : schema.parameters) {
    for (const ObjectId object : objects) {
      Values bindings(schema.parameters.size(), kUnbound);
      bindings[parameter.slot] = object;
      if (symbols.is_of_type(object, parameter.type)) wake(axiom, std::move(bindings));
    }
  }
  // An effect on an object that is named outright starts or stops with it.
  const auto names_one = [&](const Occurrence& write) {
    return std::ranges::any_of(write.formula->parts, [&](const pddl::Formula& term) {
      return term.kind != pddl::Kind::Variable &&
             (term.kind != pddl::Kind::Object || std::ranges::count(objects, term.index) > 0);
    });
  };
  if (std::ranges::any_of(axiom.writes, names_one) &&
      std::ranges::any_of(objects, [&](ObjectId object) { return object < symbols.rules().object_count(); })) {
    wake(axiom, {});
  }
}

void Progression::wake(const Assignment& change) {
  const Symbols& symbols = *situation_.symbols;
  const Head head = change.atom.head;
  has_perceived_change_ |= symbols.rules().beliefs().is_perceived(head);
  const Polarity polarity = is_function(head) ? Polarity::Both : polarity_of(change.content.has_value());
  Instance last{~0U};  // an axiom may read one atom many times, as a timed event does the clock
  for (const bool is_write : {false, true}) {
    for (const Occurrence* each :
         without_actions(is_write ? symbols.rules().writers(head) : symbols.rules().readers(head))) {
      if (each->rule->kind != LiftedRule::Kind::Axiom || !wakes(*each, is_write, polarity)) continue;
      if (last.schema == each->rule->number && each->rule->schema->parameters.empty()) continue;
      std::optional<Values> bindings = trigger(symbols, *each, view(change.atom.arguments));
      if (!bindings || (last.schema == each->rule->number && last.arguments == *bindings)) continue;
      last = {each->rule->number, *bindings};
      wake(*each->rule, std::move(*bindings));
    }
  }
}

// In the deepest states, which are most of them, a perception can change only what the owner believes.
void Progression::wake(const LiftedRule& axiom, Values bindings) {
  const std::optional<ObjectId>& owner = situation_.viewpoint.owner;
  const bool is_for_the_owner = axiom.perceiver != nullptr && (scope_ == Scope::Facts || !situation_.keeps_beliefs());
  if (!is_for_the_owner || (owner && bind_perceiver(axiom, *owner, bindings))) wake_matches(axiom, std::move(bindings));
}

void Progression::wake_matches(const LiftedRule& axiom, Values bindings) {
  budget_.blame(*axiom.schema);
  const auto wake_instance = [&] {
    Instance instance{axiom.number, bindings};
    if (!awake_.contains(instance) && !changes_by(instance).empty()) awake_.insert(std::move(instance));
    return true;
  };
  Join join(situation_, budget_);
  if (bindings.size() < axiom.schema->parameters.size() || std::ranges::count(bindings, kUnbound) > 0) {
    join.for_each(axiom.schema->parameters, axiom.schema->condition, true, bindings, wake_instance);
  } else if (join.holds(axiom.schema->condition, bindings)) {
    wake_instance();
  }
}

std::vector<Progression::Instance> Progression::wake_all() {
  derive_all(situation_, budget_);
  for (const LiftedRule& rule : situation_.symbols->rules().rules()) {
    if (rule.kind == LiftedRule::Kind::Axiom) wake(rule, {});
  }
  return {awake_.begin(), awake_.end()};
}

Effects Progression::changes_by(const Instance& instance) {
  constexpr std::int64_t kStepsForEffects = 8;
  budget_.step(kStepsForEffects);
  const pddl::Schema& axiom = *situation_.symbols->rules().rules()[instance.schema].schema;
  Effects changes = effects_of(situation_, axiom.effect, instance.arguments, budget_);
  keep_changes(changes);
  return changes;
}

// False where `settle_facts` must give up.
bool Progression::fire(Instance& instance, int round, std::set<const pddl::Schema*>& restless) {
  const pddl::Schema& axiom = *situation_.symbols->rules().rules()[instance.schema].schema;
  budget_.blame(axiom);
  if (situation_.symbols->mentions_removed(view(instance.arguments)) ||
      !Join(situation_, budget_).holds(axiom.condition, instance.arguments))
    return true;
  Effects changes = changes_by(instance);
  if (changes.empty()) return true;
  if (scope_ == Scope::Facts && !changes.beliefs.empty()) return false;
  if (round >= kRestlessAxiomRounds) restless.insert(&axiom);
  if (round >= kMaxAxiomRounds) {
    const Assignment& first = changes.facts.empty() ? changes.beliefs.front().assignment : changes.facts.front();
    throw UnsettledAxioms(restless, situation_.symbols->text(first.atom));
  }
  assign(std::move(changes));
  return scope_ != Scope::Facts || !has_perceived_change_;
}

bool Progression::run_rounds() {
  std::set<const pddl::Schema*> restless;
  for (int round = 0; !awake_.empty(); ++round) {
    // An instance that wakes behind the one firing waits for the next round.
    for (auto next = awake_.begin(); next != awake_.end();) {
      Instance instance = std::move(awake_.extract(next).value());
      if (!fire(instance, round, restless)) return false;
      next = awake_.upper_bound(instance);
    }
  }
  return true;
}

void Progression::settle() {
  // Sabre's triggers fire only in a task, which keeps beliefs deeper than a world could afford to.
  if (situation_.description().utilities) awake_.clear();
  run_rounds();
}

}  // namespace agley::world
