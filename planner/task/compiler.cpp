#include "planner/task/compiler.hpp"

#include <algorithm>
#include <utility>

#include "planner/task/grounding_scope.hpp"

namespace agley::task {
namespace {

using pddl::Formula;
using pddl::Kind;
using world::Values;
using world::view;

const StateView kNoState{std::span<const Word>()};

bool is_constant(const Quantity& quantity) { return quantity.kind == Quantity::Kind::Constant; }

bool is_undefined(const Quantity& quantity) { return std::isnan(quantity.constant); }

Quantity combine(Quantity::Kind kind, Quantity left, Quantity right) {
  if (is_undefined(left) || is_undefined(right)) return {.constant = pddl::kUndefined};
  const bool known = is_constant(left) && is_constant(right);
  Quantity result{.kind = kind};
  result.parts.reserve(2);  // an initializer list would copy both trees
  result.parts.push_back(std::move(left));
  result.parts.push_back(std::move(right));
  if (!known) return result;
  return {.constant = evaluate(result, kNoState)};
}

// `sign` is positive if the quantity should rise, negative if it should fall, and zero if any change may help.
void set_leans(Quantity& quantity, int sign) {
  const auto sign_of = [](const Quantity& factor) {
    if (!is_constant(factor) || factor.constant == 0) return 0;
    return factor.constant > 0 ? 1 : -1;
  };
  switch (quantity.kind) {
    case Quantity::Kind::Add:
    case Quantity::Kind::Subtract:
      set_leans(quantity.parts[0], sign);
      set_leans(quantity.parts[1], quantity.kind == Quantity::Kind::Add ? sign : -sign);
      break;
    case Quantity::Kind::Multiply:
    case Quantity::Kind::Divide:
    case Quantity::Kind::Quotient:
      set_leans(quantity.parts[0], sign * sign_of(quantity.parts[1]));
      set_leans(quantity.parts[1], quantity.kind == Quantity::Kind::Multiply ? sign * sign_of(quantity.parts[0]) : 0);
      break;
    default:
      quantity.lean = static_cast<std::int8_t>(sign);
  }
}

bool has_weights(const Quantity& quantity) {
  return quantity.kind == Quantity::Kind::Weighted || std::ranges::any_of(quantity.parts, has_weights);
}

// `helpers` is scratch memory.
void find_helpers(Comparison& comparison, int sign, std::vector<Literal>& helpers) {
  set_leans(comparison.left, sign);
  set_leans(comparison.right, -sign);
  helpers.clear();
  add_helpers(comparison.left, helpers);
  add_helpers(comparison.right, helpers);
  comparison.weighs = has_weights(comparison.left) || has_weights(comparison.right);
  if (comparison.weighs) {
    std::ranges::sort(helpers);
    helpers.erase(std::ranges::unique(helpers).begin(), helpers.end());
  }
  comparison.helped_by.assign(helpers.begin(), helpers.end());
}

bool is_weighted_sum(const Formula& formula) {
  return formula.kind == Kind::Weighted || formula.kind == Kind::Sum ||
         (formula.kind == Kind::Add && std::ranges::any_of(formula.parts, is_weighted_sum));
}

// A fact that is both added and deleted ends up true.
void drop_overruled(Literals& literals) {
  std::ranges::sort(literals);
  const auto same_fact = [](Literal a, Literal b) { return a.fact() == b.fact(); };
  literals.erase(std::ranges::unique(literals, same_fact).begin(), literals.end());
}

// Whether the formula may have that truth value by one branch while another is there to be relied on.
bool has_branches(const Formula& formula, bool truth) {
  if (formula.kind == Kind::Not) return has_branches(formula.parts[0], !truth);
  if (formula.kind == Kind::Atom || formula.kind == Kind::Same) return false;
  return formula.kind != (truth ? Kind::And : Kind::Or) ||
         std::ranges::any_of(formula.parts, [&](const Formula& part) { return has_branches(part, truth); });
}

}  // namespace

Compiler::Compiler(const world::Situation& situation, const world::TupleIndex& atoms, std::span<const FactId> facts,
                   FactId first_movement, const BeliefFacts& beliefs, world::JoinBudget& effort)
    : situation_(situation),
      symbols_(*situation.symbols),
      atoms_(atoms),
      facts_(facts),
      first_movement_(first_movement),
      beliefs_(beliefs),
      effort_(effort),
      without_beliefs_(situation.state.may_have_minds() ? std::optional(situation.without_beliefs()) : std::nullopt),
      open_{atoms, atoms},
      join_(without_beliefs_ ? *without_beliefs_ : situation, effort, &open_) {}

// With minds in the task, the same rules run in each of them, so who owns the state is not known yet.
template <typename Visit>
void Compiler::within(const Formula& belief, world::Arguments bindings, Visit visit) {
  const world::Believers outer = believers_;
  world::add_believer(believers_, symbols_.find(belief.parts[0], bindings),
                      beliefs_.characters.empty() ? situation_.viewpoint.owner : std::nullopt);
  visit(belief.parts[1]);
  believers_ = outer;
}

// Either truth value may be asked for, and one may be settled before the other has read every belief.
void Compiler::enter_beliefs_of(const Formula& query) {
  if (!world::mentions_beliefs(query)) return;
  for (const bool truth : {true, false}) condition(query, {}, truth);
}

void Compiler::count_literal() { effort_.limit(++literals_, kMaxGroundLiterals, "ground literals"); }

Condition Compiler::condition(const Formula& formula, world::Arguments bindings, bool truth) {
  Values values(bindings.begin(), bindings.end());
  Condition whole;
  add_condition(formula, values, truth, whole);
  return whole;
}

void Compiler::add_condition(const Formula& formula, Values& bindings, bool truth, Condition& whole) {
  if (whole.is_never()) return;
  effort_.step();
  switch (formula.kind) {
    case Kind::Atom:
      add_atom(formula, bindings, truth, whole);
      break;
    case Kind::Variable:
      require(whole, condition(symbols_.expression(bindings[formula.index]), {}, truth));
      break;
    case Kind::Not:
      add_condition(formula.parts[0], bindings, !truth, whole);
      break;
    case Kind::Believes:
      within(formula, view(bindings), [&](const Formula& inside) { add_condition(inside, bindings, truth, whole); });
      break;
    case Kind::Same:
      if (!join_.holds(formula, bindings, truth)) whole = Condition::never();
      break;
    case Kind::And:
    case Kind::Or:
    case Kind::Imply:
    case Kind::Forall:
    case Kind::Exists:
      add_junction(formula, bindings, truth, whole);
      break;
    case Kind::Defined:
      add_defined(formula.parts[0], bindings, truth, whole);
      break;
    default:
      add_comparison(formula, bindings, truth, whole);
  }
}

void Compiler::add_junction(const Formula& formula, Values& bindings, bool truth, Condition& whole) {
  const bool needs_all = (formula.kind == Kind::And || formula.kind == Kind::Forall) == truth;
  Choice choice;
  const auto add_part = [&](const Formula& part, Values& values, bool part_truth) {
    if (needs_all) {
      add_condition(part, values, part_truth, whole);
      return !whole.is_never();
    }
    Condition option;
    add_condition(part, values, part_truth, option);
    offer(choice, std::move(option));
    return true;
  };
  if (formula.kind == Kind::Forall || formula.kind == Kind::Exists) {
    // Of options, only those that can be true matter. Of requirements, only those that mention the task's facts or are
    // false; but one that is sure to be met may still rely on another branch.
    static const Formula always;
    const Formula& body = formula.parts[0];
    const bool takes_all = needs_all && has_branches(body, truth);
    for (Values& each :
         join_.instances(formula, takes_all ? always : body, takes_all || truth != needs_all, view(bindings))) {
      if (!add_part(body, each, truth)) break;
    }
  } else {
    for (const Formula& part : formula.parts) {
      if (!add_part(part, bindings, truth != formula.has_premise(part))) break;
    }
  }
  if (!needs_all) require(whole, std::move(choice));
}

void Compiler::add_atom(const Formula& atom, const Values& bindings, bool truth, Condition& whole) {
  const world::Atom fact = symbols_.atom(atom, view(bindings));
  if (const std::optional<FactId> id = find(fact)) {
    count_literal();
    whole.literals.emplace_back(*id, truth);
  } else if (unchanging(fact).has_value() != truth) {
    whole = Condition::never();
  }
}

std::optional<FactId> Compiler::find(const world::Atom& atom, bool is_written) {
  if (!without_beliefs_ && symbols_.rules().is_static(atom.head)) return std::nullopt;
  const world::TupleId tuple = atoms_.find(atom.head, view(atom.arguments));
  if (tuple == world::kNoTuple) return std::nullopt;
  if (believers_.empty() || (!is_written && !situation_.may_be_mistaken())) return facts_[tuple];
  const auto is_kept = [&](ObjectId believer) { return std::ranges::binary_search(beliefs_.characters, believer); };
  if (!std::ranges::all_of(believers_, is_kept)) return std::nullopt;
  if (entered_ == nullptr) {
    const auto found = beliefs_.entries.find({tuple, believers_});
    const bool is_there = found != beliefs_.entries.end() && found->second.use != BeliefFact::Use::Perception;
    return is_there ? found->second.fact : std::nullopt;
  }
  BeliefFacts::Entry& entry = entered_->entries[{tuple, believers_}];
  entry.use = std::max(entry.use, is_written ? BeliefFact::Use::Perception : use_of_reads_);
  if (world::is_function(atom.head)) entry.use = BeliefFact::Use::Read;
  // A new one means that everything is compiled again. Until then its subject stands in, so that nothing is folded.
  return entry.fact.value_or(facts_[tuple]);
}

world::Content Compiler::unchanging(const world::Atom& atom) const {
  const world::State* state = &situation_.state;
  for (const ObjectId believer : believers_) {
    if (state->believed_by(believer) == nullptr) break;
    state = state->believed_by(believer);
  }
  return state->get(atom);
}

void Compiler::add_comparison(const Formula& formula, const Values& bindings, bool truth, Condition& whole) {
  using Relation = Comparison::Relation;
  const BeliefFact::Use use = std::exchange(use_of_reads_, BeliefFact::Use::Read);
  Comparison comparison{.left = quantity(formula.parts[0], view(bindings)),
                        .right = quantity(formula.parts[1], view(bindings)),
                        .holds_if_undefined = formula.holds_if_undefined == truth};
  use_of_reads_ = use;
  int sign = 0;
  if (formula.kind == Kind::Equal) {
    comparison.relation = truth ? Relation::Equal : Relation::Unequal;
  } else {
    const bool strict = formula.kind == Kind::Less || formula.kind == Kind::Greater;
    const bool greater = formula.kind == Kind::Greater || formula.kind == Kind::GreaterOrEqual;
    comparison.relation = strict == truth ? Relation::Above : Relation::AtLeast;
    if (greater != truth) std::swap(comparison.left, comparison.right);
    sign = 1;
  }
  add_test(std::move(comparison), sign, whole);
}

void Compiler::add_defined(const Formula& number, const Values& bindings, bool truth, Condition& whole) {
  Quantity tested = quantity(number, view(bindings));
  if (!may_be_undefined(tested)) tested = {};
  add_test({.left = std::move(tested), .relation = Comparison::Relation::Definedness, .holds_if_undefined = !truth}, 0,
           whole);
}

void Compiler::add_test(Comparison comparison, int sign, Condition& whole) {
  if (is_undefined(comparison.left) || is_undefined(comparison.right)) {
    if (!comparison.holds_if_undefined) whole = Condition::never();
    return;
  }
  find_helpers(comparison, sign, helpers_);
  if (!comparison.helped_by.empty()) {
    count_literal();
    whole.comparisons.push_back(std::move(comparison));
  } else if (!holds(comparison, kNoState)) {
    whole = Condition::never();
  }
}

Quantity Compiler::quantity(const Formula& formula, world::Arguments bindings) {
  if (formula.kind == Kind::Number) return {.constant = formula.number};
  if (formula.kind == Kind::Fluent) {
    const world::Atom fluent = symbols_.atom(formula, bindings);
    const std::optional<FactId> movement = find(fluent);
    if (!movement) return {.constant = unchanging(fluent).value_or(symbols_.unset_value(formula.index))};
    return {.kind = Quantity::Kind::Fluent, .fluent = *movement - first_movement_, .movement = *movement};
  }
  if (formula.kind == Kind::Believes) {
    Quantity believed;
    within(formula, bindings, [&](const Formula& inside) { believed = quantity(inside, bindings); });
    return believed;
  }
  if (is_weighted_sum(formula)) {
    Values values(bindings.begin(), bindings.end());
    std::vector<Weight> weights;
    add_weights(formula, values, weights);
    return weighted_sum(0, std::move(weights));
  }
  Quantity::Kind kind = Quantity::Kind::Add;
  if (formula.kind == Kind::Subtract) kind = Quantity::Kind::Subtract;
  if (formula.kind == Kind::Multiply) kind = Quantity::Kind::Multiply;
  if (formula.kind == Kind::Divide) kind = Quantity::Kind::Divide;
  if (formula.kind == Kind::Quotient) kind = Quantity::Kind::Quotient;
  Quantity result = quantity(formula.parts[0], bindings);
  if (formula.kind == Kind::Subtract && formula.parts.size() == 1) return combine(kind, {}, std::move(result));
  for (const Formula& part : std::span(formula.parts).subspan(1)) {
    result = combine(kind, std::move(result), quantity(part, bindings));
  }
  return result;
}

void Compiler::add_weights(const Formula& formula, Values& bindings, std::vector<Weight>& weights) {
  effort_.step();
  if (formula.kind == Kind::Add) {
    if (weights.empty()) weights.reserve(formula.parts.size());
    for (const Formula& part : formula.parts) add_weights(part, bindings, weights);
    return;
  }
  if (formula.kind == Kind::Sum) {
    for (Values& each : join_.guarded_instances(formula, view(bindings))) add_weights(formula.parts[0], each, weights);
    return;
  }
  Weight weight;
  if (formula.kind == Kind::Weighted) {
    add_condition(formula.parts[0], bindings, true, weight.when);
    if (weight.when.is_never()) return;
  }
  weight.amount = quantity(formula.kind == Kind::Weighted ? formula.parts[1] : formula, view(bindings));
  set_leans(weight.amount, 1);
  count_literal();
  weights.push_back(std::move(weight));
}

Rule Compiler::rule(const pddl::Schema& schema, world::Arguments arguments) {
  effort_.blame(schema);
  Rule result{.condition = condition(schema.condition, arguments)};
  if (!result.condition.is_never()) result.effects = effects(schema.effect, arguments);
  return result;
}

std::vector<Effect> Compiler::effects(const Formula& formula, world::Arguments bindings) {
  Values values(bindings.begin(), bindings.end());
  std::vector<Effect> result(1);
  add_effect(formula, values, true, 0, result);
  std::erase_if(result, [](const Effect& effect) { return effect.literals.empty() && effect.updates.empty(); });
  for (Effect& effect : result) drop_overruled(effect.literals);
  return result;
}

void Compiler::add_effect(const Formula& formula, Values& bindings, bool truth, std::size_t into,
                          std::vector<Effect>& effects) {
  effort_.step();
  switch (formula.kind) {
    case Kind::Atom: {
      const std::optional<FactId> fact = find(symbols_.atom(formula, view(bindings)), true);
      if (!fact || symbols_.description().predicates[formula.index].derived) break;
      count_literal();
      effects[into].literals.emplace_back(*fact, truth);
      break;
    }
    case Kind::Variable: {
      Values none;
      add_effect(symbols_.expression(bindings[formula.index]), none, truth, into, effects);
      break;
    }
    case Kind::Not:
      add_effect(formula.parts[0], bindings, !truth, into, effects);
      break;
    case Kind::And:
      for (const Formula& part : formula.parts) add_effect(part, bindings, truth, into, effects);
      break;
    case Kind::Forall:
      for (Values& each : join_.guarded_instances(formula, view(bindings))) {
        add_effect(formula.parts[0], each, truth, into, effects);
      }
      break;
    case Kind::Believes:
      within(formula, view(bindings),
             [&](const Formula& inside) { add_effect(inside, bindings, truth, into, effects); });
      break;
    case Kind::When: {
      Condition when = condition(formula.parts[0], view(bindings));
      if (when.is_never()) break;
      if (!when.is_empty()) {
        require(when, effects[into].when);
        into = effects.size();
        effects.push_back({.when = std::move(when)});
      }
      add_effect(formula.parts[1], bindings, truth, into, effects);
      break;
    }
    default:
      add_update(formula, bindings, effects[into]);
  }
}

// Where only the target is a belief, the amount is as things are.
std::optional<FactId> Compiler::find_written(const Formula& fluent, world::Arguments bindings) {
  if (fluent.kind != Kind::Believes) return find(symbols_.atom(fluent, bindings), true);
  std::optional<FactId> movement;
  within(fluent, bindings, [&](const Formula& inside) { movement = find_written(inside, bindings); });
  return movement;
}

void Compiler::add_update(const Formula& formula, const Values& bindings, Effect& effect) {
  const std::optional<FactId> movement = find_written(formula.parts[0], view(bindings));
  if (!movement) return;  // grounding found that this effect never happens
  Quantity amount = quantity(formula.parts[1], view(bindings));
  if (formula.kind == Kind::Decrease) amount = combine(Quantity::Kind::Subtract, {}, std::move(amount));
  count_literal();
  effect.updates.push_back({*movement - first_movement_, formula.kind != Kind::Assign, std::move(amount), ++updates_});
}

}  // namespace agley::task
