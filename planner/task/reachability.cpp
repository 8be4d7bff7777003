#include "planner/task/reachability.hpp"

#include <algorithm>
#include <utility>

#include "planner/task/action_filter.hpp"
#include "planner/task/belief_scope.hpp"
#include "planner/world/derivation.hpp"
#include "planner/world/progression.hpp"

namespace agley::task {
namespace {

using world::LiftedRule;
using world::Occurrence;
using world::Polarity;
using world::Values;
using world::view;

class Reachability {
 public:
  Reachability(const world::Situation& situation, const GroundingScope& scope, Participants participants,
               world::JoinBudget& effort)
      : situation_(situation.without_beliefs()),
        symbols_(*situation.symbols),
        scope_(scope),
        participants_(participants),
        effort_(effort),
        covers_minds_(needs_beliefs(situation, scope)),
        mistaken_(covers_minds_ ? mistaken_atoms(situation, participants) : world::TupleIndex()),
        filter_(situation, scope, covers_minds_ ? &mistaken_ : nullptr, effort),
        join_(situation_, effort, &relaxation_),
        effects_read_at_(symbols_.rules().rules().size()) {}

  Reachable run() && {
    for (world::TupleId mistake = 0; mistake < mistaken_.size(); ++mistake) {
      const world::Atom atom = mistaken_.atom(mistake);
      assert_atom(atom, world::is_function(atom.head) || !situation_.state.get(atom));
    }
    for (const LiftedRule& rule : symbols_.rules().rules()) {
      // A problem of Sabre's starts before its triggers have fired.
      if (rule.kind == LiftedRule::Kind::Axiom && situation_.description().utilities) match(rule, {});
    }
    for (const world::Action& action : scope_.given) {
      if (!instances_.contains(action.schema, view(action.arguments))) add_instance(action);
    }
    if (scope_.others == GroundingScope::Others::Motivated) {
      const world::State& state = situation_.state;
      state.for_each(state.candidates(world::predicate_head(pddl::kIntends), {}), [&](world::Arguments fact) {
        note_intention(fact);
        return true;
      });
    }
    follow_openings();
    while (follow_changes() || follow_motives() || retry_effects()) continue;
    return std::move(found_);
  }

 private:
  struct Change {
    world::TupleId atom = 0;
    bool truth = true;
  };

  void note_intention(world::Arguments fact) {
    if (fact.size() != 2 || world::is_expression(fact[0]) || !world::is_expression(fact[1])) return;
    if (scope_.party.has(fact[0]) || (scope_.has_motives && !scope_.has_motives(fact[0]))) return;
    motives_.push_back({fact[0], fact[1]});
  }

  // One at a time, so that a world with too many actions is found out before its whole cast has been looked at.
  bool follow_motives() {
    bool woke = false;
    for (const world::Intention intention : std::exchange(motives_, {})) {
      Values none;
      if (!join_.holds(symbols_.expression(intention.goal), none, false)) {
        motives_.push_back(intention);
        continue;
      }
      filter_.add_motive(intention);
      follow_openings();
      follow_changes();
      woke = true;
    }
    return woke;
  }

  void follow_openings() {
    for (ActionFilter::Opening& opening : filter_.take_openings()) {
      match(symbols_.rules().rules()[opening.schema], std::move(opening.bindings));
    }
  }

  // Layer by layer. Returns whether there were any.
  bool follow_changes() {
    const bool any = !changes_.empty();
    while (!changes_.empty()) {
      if (!scope_.horizon.targets.empty() && !is_choosing_ended_) is_choosing_ended_ = is_at_horizon();
      for (const Change change : std::exchange(changes_, {})) spread(change);
      // Otherwise what follows from a conditional effect would come to light only past the horizon.
      if (!scope_.horizon.targets.empty()) retry_effects();
    }
    if (!scope_.horizon.targets.empty() && !found_.has_targets) found_.has_targets = reaches_targets();
    return any;
  }

  bool reaches_targets() {
    Values none;
    return std::ranges::all_of(scope_.horizon.targets,
                               [&](const pddl::Formula* target) { return join_.holds(*target, none); });
  }

  // Past the horizon no action is added, but the axioms are followed to their end.
  bool is_at_horizon() {
    if (!found_.has_targets) found_.has_targets = reaches_targets();
    if (found_.has_targets) ++layers_past_targets_;
    // A relaxed plan takes the nearest of everything, and a real one may do better with something a little further.
    return ++layers_ >= scope_.horizon.depth || layers_past_targets_ > scope_.horizon.width;
  }

  // The conditions of their effects may have come true since.
  bool retry_effects() {
    for (auto& [instance, produced_at] : conditional_) {
      const std::uint32_t rule = instances_.head(instance);
      if (std::exchange(produced_at, spreads_) < effects_read_at_[rule])
        produce(rule, instances_.copy_arguments(instance));
    }
    return !changes_.empty();
  }

  void spread(Change change) {
    const world::Atom atom = found_.atoms.atom(change.atom);
    (change.truth ? gained_ : lost_).insert(atom.head, view(atom.arguments));
    const bool is_intention = atom.head == world::predicate_head(pddl::kIntends) && change.truth;
    if (is_intention && scope_.others == GroundingScope::Others::Motivated) note_intention(view(atom.arguments));
    const bool goes_either_way = world::is_function(atom.head) || change.atom < mistaken_.size();
    const Polarity polarity = goes_either_way ? Polarity::Both : world::polarity_of(change.truth);
    ++spreads_;
    world::Action last{~0U};  // a sum may read one atom many times
    for (const bool is_write : {false, true}) {
      for (const Occurrence* each :
           is_write ? symbols_.rules().writers(atom.head) : symbols_.rules().readers(atom.head)) {
        if (each->in_effect) effects_read_at_[each->rule->number] = spreads_;
        if (!is_set_off(*each, is_write, polarity)) continue;
        std::optional<Values> bindings = trigger(symbols_, *each, view(atom.arguments));
        if (!bindings || (last.schema == each->rule->number && last.arguments == *bindings)) continue;
        last = {each->rule->number, *bindings};
        match(*each->rule, std::move(*bindings));
      }
    }
  }

  bool is_set_off(const Occurrence& occurrence, bool is_write, Polarity change) const {
    if (occurrence.rule->kind == LiftedRule::Kind::Axiom) return wakes(occurrence, is_write, change);
    if (occurrence.rule->kind == LiftedRule::Kind::Definition) return !is_write;
    return !is_write && !occurrence.in_effect && overlap(occurrence.polarity, change) && !is_choosing_ended_ &&
           filter_.is_open(occurrence.rule->number);
  }

  void match(const LiftedRule& rule, Values bindings) {
    const pddl::Schema& schema = *rule.schema;
    effort_.blame(schema);
    if (rule.kind == LiftedRule::Kind::Definition) {
      match_definition(schema, std::move(bindings));
      return;
    }
    const pddl::Formula* subject = participants_ != nullptr ? subject_of(rule) : nullptr;
    if (subject == nullptr) {
      match_instances(rule, std::move(bindings));
    } else {
      match_for_participants(rule, *subject, std::move(bindings));
    }
  }

  void match_for_participants(const LiftedRule& axiom, const pddl::Formula& subject, Values bindings) {
    bindings.resize(axiom.schema->parameters.size(), world::kUnbound);
    const world::Value given = symbols_.find(subject, view(bindings));
    if (given != world::kUnbound) {
      if (!symbols_.is_character(given) || std::ranges::binary_search(*participants_, ObjectId(given)))
        match_instances(axiom, std::move(bindings));
      return;
    }
    for (const ObjectId each : symbols_.objects_of(axiom.schema->parameters[subject.index].type)) {
      bindings[subject.index] = each;
      match_for_participants(axiom, subject, bindings);
    }
  }

  void match_instances(const LiftedRule& rule, Values bindings) {
    const pddl::Schema& schema = *rule.schema;
    const bool is_action = rule.kind == LiftedRule::Kind::Action;
    if (is_action && !filter_.narrow(rule.number, bindings)) return;
    if (bindings.size() == schema.parameters.size() && instances_.contains(rule.number, view(bindings))) return;
    join_.for_each(schema.parameters, schema.condition, true, bindings, [&] {
      if (instances_.contains(rule.number, view(bindings))) return true;
      const world::Action instance{rule.number, bindings};
      if (!is_action || filter_.admits(instance)) add_instance(instance);
      return !is_action || filter_.is_open(rule.number);
    });
  }

  // Whatever the definition gave may be lost, since one of its grounds has changed.
  void match_definition(const pddl::Schema& definition, Values bindings) {
    const Values pattern = pattern_of(symbols_, definition.effect, view(bindings));
    for (const world::Atom& fact : situation_.state.matching(world::head_of(definition.effect), view(pattern))) {
      assert_atom(fact, false);
    }
    join_.for_each(definition.parameters, definition.condition, true, bindings, [&] {
      const world::Atom fact = symbols_.atom(definition.effect, view(bindings));
      if (!situation_.state.get(fact)) assert_atom(fact, true);
      return true;
    });
  }

  void add_instance(const world::Action& instance) {
    const LiftedRule& rule = symbols_.rules().rules()[instance.schema];
    const world::TupleId number = instances_.insert(instance.schema, view(instance.arguments)).first;
    effort_.limit(instances_.size(), scope_.most_rules, "ground actions and axioms");
    (rule.kind == LiftedRule::Kind::Action ? found_.actions : found_.axioms).push_back(instance);
    if (rule.has_conditional_effects) conditional_.emplace_back(number, spreads_);
    produce(instance.schema, instance.arguments);
  }

  void produce(std::uint32_t rule, Values bindings) {
    const pddl::Formula& effect = symbols_.rules().rules()[rule].schema->effect;
    join_.for_each_effect(effect, bindings, [&](const pddl::Formula& leaf, bool truth, const Values& values) {
      if (!covers_minds_ && !join_.believers().empty()) return;
      const world::Atom atom = symbols_.atom(leaf.kind == pddl::Kind::Atom ? leaf : leaf.parts[0], view(values));
      if (!symbols_.is_derived(atom.head) && !symbols_.mentions_removed(view(atom.arguments))) assert_atom(atom, truth);
    });
  }

  // An atom has one change at most: to the opposite of what it starts as. The join sees it only once it is spread.
  void assert_atom(const world::Atom& atom, bool truth) {
    const auto [number, is_new] = found_.atoms.insert(atom.head, view(atom.arguments));
    if (is_new) changed_by_.push_back(world::polarity_of(world::is_function(atom.head) || !situation_.state.get(atom)));
    if (changed_by_[number] != world::polarity_of(truth)) return;
    changed_by_[number] = Polarity::Both;
    if (covers_minds_ || std::ranges::count(scope_.inviolable, atom) == 0) changes_.push_back({number, truth});
  }

  world::Situation situation_;
  const world::Symbols& symbols_;
  const GroundingScope& scope_;
  Participants participants_;
  world::JoinBudget& effort_;
  bool covers_minds_;
  world::TupleIndex mistaken_;  // the first of the atoms that are found
  ActionFilter filter_;
  world::TupleIndex gained_;
  world::TupleIndex lost_;
  world::Relaxation relaxation_{gained_, lost_};
  world::Join join_;

  Reachable found_;
  world::TupleTable instances_;
  std::uint32_t spreads_ = 0;                                          // the clock of the next two
  std::vector<std::pair<world::TupleId, std::uint32_t>> conditional_;  // each with when its effects were last produced
  std::vector<std::uint32_t> effects_read_at_;  // by rule: the last change to something that its effects read
  std::vector<Polarity> changed_by_;            // by atom; Both once it has changed
  std::vector<Change> changes_;
  std::vector<world::Intention> motives_;  // those that may be held, but not yet unmet
  std::uint32_t layers_ = 0;
  std::uint32_t layers_past_targets_ = 0;
  bool is_choosing_ended_ = false;
};

}  // namespace

std::optional<Reachable> find_reachable(const world::Situation& situation, const GroundingScope& scope,
                                        const world::Deadline& deadline, Participants participants) {
  constexpr std::int64_t kFewestRulesToPayFor = 1000;
  world::JoinBudget effort(situation.description(),
                           kStepsForAGroundRule * std::max(scope.most_rules, kFewestRulesToPayFor), &deadline);
  return within_limits([&] { return Reachability(situation, scope, participants, effort).run(); });
}

}  // namespace agley::task
