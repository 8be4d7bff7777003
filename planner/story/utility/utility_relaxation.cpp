#include "planner/story/utility/utility_relaxation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>
#include <utility>

namespace agley::story {
namespace {

using search::Cost;
using search::kUnreachable;
using task::Literal;
using task::NodeId;
using task::OperatorId;
using task::Quantity;
using Term = UtilityRelaxation::Term;

constexpr double kBoundless = std::numeric_limits<double>::infinity();

// Whether no other case could be worse, so that coming to it is never a gain.
bool is_worst_case(const Term& cases, const Term& part, bool rises) {
  return std::ranges::all_of(cases.parts, [&](const Term& other) {
    return part.kind == Term::Kind::Constant && other.kind == Term::Kind::Constant &&
           (rises ? other.constant >= part.constant : other.constant <= part.constant);
  });
}

}  // namespace

UtilityRelaxation::UtilityRelaxation(const UtilitySpace& space) : beliefs_(*space.task().beliefs) {
  const task::Task& whole = space.task();
  task_.fact_count = whole.fact_count;
  task_.fluents = whole.fluents;
  task_.first_axiom = whole.first_axiom;
  const auto changes_facts = [&](const task::Effect& effect) {
    return std::ranges::any_of(effect.literals, [&](Literal literal) { return !is_belief(literal); }) ||
           std::ranges::any_of(effect.updates, [&](const task::Update& update) {
             return !is_belief({whole.fluents[update.fluent].movement, true});
           });
  };
  for (task::RuleId rule = 0; rule < whole.rules.size(); ++rule) {
    if (whole.is_action(rule) || std::ranges::any_of(whole.rules[rule].effects, changes_facts))
      rests_on_beliefs_.push_back(drop_beliefs(task_.rules.emplace_back(whole.rules[rule])));
  }
  task_.first_derived = static_cast<task::RuleId>(task_.rules.size());
  for (const Quantity& utility : space.utilities()) utilities_.push_back(term_of(utility, true));
  changes_.resize(task_.fluents.size());
  for (task::RuleId rule = 0; rule < task_.rules.size(); ++rule) add_changes(rule);
  std::vector<const task::Condition*> queries;
  queries.reserve(guards_.size());
  for (const task::Condition& guard : guards_) queries.push_back(&guard);
  graph_ = task::RelaxedGraph(task_, queries);
  for (std::vector<Change>& changes : changes_) {
    for (Change& change : changes) change.op = change.op + graph_.first_operator[change.rule];
  }
  for (std::size_t planner = 0; planner < utilities_.size(); ++planner) {
    const bool is_on_beliefs = reads_beliefs(space.utilities()[planner]);
    const std::vector<bool> all(task_.first_axiom, true);
    raising_.push_back(is_on_beliefs ? all : actions_behind(utilities_[planner], false));
    leading_.push_back(is_on_beliefs ? all : actions_behind(utilities_[planner], true));
  }
}

bool UtilityRelaxation::reads_beliefs(const Quantity& quantity) const {
  std::vector<Literal> read;
  add_read(quantity, read);
  return std::ranges::any_of(read, [&](Literal literal) { return is_belief(literal); });
}

// These return whether any was read.
bool UtilityRelaxation::drop_beliefs(task::Condition& condition) const {
  const auto dropped = std::ranges::remove_if(condition.literals, [&](Literal literal) { return is_belief(literal); });
  bool any = !dropped.empty();
  condition.literals.erase(dropped.begin(), dropped.end());
  any |= std::erase_if(condition.comparisons, [&](const task::Comparison& test) {
           return reads_beliefs(test.left) || reads_beliefs(test.right);
         }) > 0;
  for (task::Choice& choice : condition.choices) {
    for (task::Condition& option : choice.options) any |= drop_beliefs(option);
  }
  return any;
}

bool UtilityRelaxation::drop_beliefs(task::Rule& rule) const {
  bool any = drop_beliefs(rule.condition);
  for (task::Effect& effect : rule.effects) {
    any |= drop_beliefs(effect.when);
    const auto dropped = std::ranges::remove_if(effect.literals, [&](Literal literal) { return is_belief(literal); });
    effect.literals.erase(dropped.begin(), dropped.end());
    for (const task::Update& update : effect.updates) any |= reads_beliefs(update.amount);
  }
  return any;
}

Term UtilityRelaxation::term_of(const Quantity& quantity, bool has_cases) {
  Term term{.kind = Term::Kind::Unbounded};
  switch (quantity.kind) {
    case Quantity::Kind::Constant:
      return {.constant = quantity.constant};
    case Quantity::Kind::Fluent:
      return reads_beliefs(quantity) ? term : Term{.kind = Term::Kind::Fluent, .fluent = quantity.fluent};
    case Quantity::Kind::Weighted:
      return has_cases ? cases_of(*quantity.weights, true) : sum_of(quantity);
    default:
      for (const Quantity& part : quantity.parts) term.parts.push_back(term_of(part, has_cases));
  }
  if (quantity.kind == Quantity::Kind::Add) term.kind = Term::Kind::Add;
  if (quantity.kind == Quantity::Kind::Subtract) term.kind = Term::Kind::Subtract;
  if (quantity.kind == Quantity::Kind::Multiply) term.kind = Term::Kind::Multiply;
  if (quantity.kind == Quantity::Kind::Divide && term.parts[1].kind == Term::Kind::Constant &&
      term.parts[1].constant != 0) {
    term.kind = Term::Kind::Multiply;
    term.parts[1].constant = 1 / term.parts[1].constant;
  }
  return term;
}

Term UtilityRelaxation::cases_of(std::span<const task::Weight> weights, bool has_cases) {
  Term cases{.kind = Term::Kind::Cases};
  for (const task::Weight& weight : weights) {
    cases.guards.push_back(static_cast<std::uint32_t>(guards_.size()));
    drop_beliefs(guards_.emplace_back(weight.when));
    cases.parts.push_back(term_of(weight.amount, has_cases));
  }
  return cases;
}

// Here any of the weights may count together, and one with a condition may always fail to.
Term UtilityRelaxation::sum_of(const Quantity& weighted) {
  Term sum{.kind = Term::Kind::Add, .parts = {{.constant = weighted.constant}}};
  for (const task::Weight& weight : *weighted.weights) {
    sum.parts.push_back(weight.when.is_empty() ? term_of(weight.amount, false)
                                               : cases_of(std::array{weight, task::Weight()}, false));
  }
  return sum;
}

// Until there is a graph, each has its operator's place among those of its rule.
void UtilityRelaxation::add_changes(task::RuleId rule) {
  std::uint32_t conditional = 0;
  for (const task::Effect& effect : task_.rules[rule].effects) {
    const OperatorId place = effect.when.is_empty() ? 0 : ++conditional;
    // Sabre's effects only assign.
    for (const task::Update& update : effect.updates)
      changes_[update.fluent].push_back({rule, place, term_of(update.amount, false)});
  }
}

void UtilityRelaxation::add_helpers(const Term& term, bool rises, std::vector<NodeId>& nodes) const {
  if (term.kind == Term::Kind::Fluent) nodes.emplace_back(Literal(task_.fluents[term.fluent].movement, rises).index());
  for (std::size_t index = 0; index < term.parts.size(); ++index) {
    const Term& part = term.parts[index];
    const bool is_opposed = term.kind == Term::Kind::Subtract && index == 1;
    add_helpers(part, rises != is_opposed, nodes);
    if (term.kind == Term::Kind::Multiply || term.kind == Term::Kind::Unbounded) add_helpers(part, !rises, nodes);
    if (term.kind == Term::Kind::Cases && !is_worst_case(term, part, rises))
      nodes.push_back(graph_.query_nodes[term.guards[index]]);
  }
}

std::vector<bool> UtilityRelaxation::actions_behind(const Term& utility, bool through_actions) const {
  std::vector<bool> found(task_.first_axiom, false);
  std::vector<bool> seen(graph_.node_count(), false);
  std::vector<NodeId> open;
  for (add_helpers(utility, true, open); !open.empty();) {
    const NodeId node = open.back();
    open.pop_back();
    if (seen[node]) continue;
    seen[node] = true;
    for (const OperatorId op : graph_.producers[node]) {
      const task::RuleId rule = graph_.rule[op];
      if (task_.is_action(rule)) found[rule] = true;
      if (task_.is_action(rule) && !through_actions) continue;
      // Any step may change a belief, and so set this off.
      if (rule != task::kNoRule && !task_.is_action(rule) && rests_on_beliefs_[rule])
        return std::vector(found.size(), true);
      for (const auto* lists : {&graph_.inputs, &graph_.relies})
        open.insert(open.end(), (*lists)[op].begin(), (*lists)[op].end());
      // A trigger also fires again when its effect is undone, or when an amount that it assigns changes.
      if (rule != task::kNoRule && !task_.is_action(rule)) {
        std::vector<Literal> wakers;
        add_wakers(task_, task_.rules[rule], wakers);
        for (const Literal waker : wakers) open.emplace_back(waker.index());
      }
    }
  }
  return found;
}

Cost UtilityBound::cost_to_exceed(const Term& utility, double value) {
  for (within_ = 1; within_ != kUnreachable; within_ = next_cost_) {
    next_cost_ = kUnreachable;
    if (exceeds(most(utility, 1, false), value)) return within_;
  }
  return kUnreachable;
}

std::vector<task::ActionId> UtilityBound::plan(const Term& utility, Cost within) {
  within_ = within;
  planned_.assign(graph_.node_count(), false);
  most(utility, 1, true);
  return std::move(plan_);
}

double UtilityBound::most(const Term& term, int sign, bool plans) {
  switch (term.kind) {
    case Term::Kind::Constant:
      return std::isnan(term.constant) ? -kBoundless : sign * term.constant;
    case Term::Kind::Fluent:
      return most_of_fluent(term.fluent, sign, plans);
    case Term::Kind::Cases:
      return most_of_cases(term, sign, plans);
    case Term::Kind::Multiply:
      return most_of_product(term, sign, plans);
    case Term::Kind::Unbounded:
      return kBoundless;
    default: {
      double sum = 0;
      for (const Term& part : term.parts) {
        const bool is_opposed = term.kind == Term::Kind::Subtract && &part != term.parts.data();
        const double value = most(part, is_opposed ? -sign : sign, plans);
        if (value == -kBoundless) return value;
        sum += value;
      }
      return sum;
    }
  }
}

double UtilityBound::most_of_cases(const Term& cases, int sign, bool plans) {
  std::pair<double, Cost> best(-kBoundless, -kUnreachable);  // the value, and the negative of its cost
  std::optional<std::size_t> chosen;
  for (std::size_t index = 0; index < cases.parts.size(); ++index) {
    const NodeId guard = graph_.query_nodes[cases.guards[index]];
    const Cost cost = costs_.cost(guard);
    if (rival_ != nullptr && cost > 0 && cost >= rival_->cost(guard)) continue;
    if (cost > within_) {
      next_cost_ = std::min(next_cost_, cost);
    } else if (const std::pair option(most(cases.parts[index], sign, false), -cost); option > best) {
      best = option;
      chosen = index;
    }
  }
  if (plans && chosen) {
    plan_for(graph_.query_nodes[cases.guards[*chosen]]);
    most(cases.parts[*chosen], sign, true);
  }
  return best.first;
}

// It is greatest with each factor at one of its ends.
double UtilityBound::most_of_product(const Term& product, int sign, bool plans) {
  const std::array lefts{-most(product.parts[0], -1, false), most(product.parts[0], 1, false)};
  const std::array rights{-most(product.parts[1], -1, false), most(product.parts[1], 1, false)};
  std::tuple<double, int, int> best(-kBoundless, 1, 1);
  for (const int left : {0, 1}) {
    for (const int right : {0, 1}) {
      const double value = lefts[left] == 0 || rights[right] == 0 ? 0 : sign * lefts[left] * rights[right];
      best = std::max(best, {value, (2 * left) - 1, (2 * right) - 1});
    }
  }
  if (plans) {
    most(product.parts[0], std::get<1>(best), true);
    most(product.parts[1], std::get<2>(best), true);
  }
  return std::get<0>(best);
}

// An update that reads its own fluent sees the present value. If nothing improves on that, nothing ever will; if
// something does, it may do so again and again.
double UtilityBound::most_of_fluent(task::FluentId fluent, int sign, bool plans) {
  constexpr std::size_t kMostOpen = 3;
  const double now = sign * state_.value(fluent);
  if (Open* open = std::ranges::find(open_, fluent, &Open::fluent); open != open_.end()) {
    open->is_read = true;
    return open->sign == sign ? now : kBoundless;
  }
  if (open_.size() == kMostOpen) return kBoundless;
  open_.push_back({fluent, sign});
  std::pair<double, Cost> best(now, 0);
  const UtilityRelaxation::Change* chosen = nullptr;
  for (const UtilityRelaxation::Change& change : relaxation_.changes(fluent)) {
    const Cost cost = costs_.cost_of_firing(change.op);
    if (rival_ != nullptr && cost >= rival_->cost_of_firing(change.op)) continue;
    if (cost > within_) {
      next_cost_ = std::min(next_cost_, cost);
    } else if (const std::pair option(most(change.value, sign, false), -cost); option > best) {
      best = option;
      chosen = &change;
    }
  }
  if (plans && chosen != nullptr) {
    plan_to_fire(chosen->op);
    most(chosen->value, sign, true);
  }
  const bool repeats = open_.back().is_read && best.first > now;
  open_.pop_back();
  return repeats ? kBoundless : best.first;
}

// Of the operators that reach it soonest, FF's choice: the one whose inputs cost least together.
void UtilityBound::plan_for(NodeId node) {
  if (costs_.cost(node) == 0 || planned_[node]) return;
  planned_[node] = true;
  std::pair<Cost, OperatorId> easiest(kUnreachable, 0);
  for (const OperatorId op : graph_.producers[node]) {
    if (costs_.cost_of_firing(op) != costs_.cost(node)) continue;
    Cost difficulty = 0;
    for (const NodeId input : graph_.inputs[op]) difficulty += costs_.cost(input);
    easiest = std::min(easiest, {difficulty, op});
  }
  if (easiest.first != kUnreachable) plan_to_fire(easiest.second);
}

void UtilityBound::plan_to_fire(OperatorId op) {
  const task::RuleId rule = graph_.rule[op];
  if (relaxation_.task().is_action(rule) && std::ranges::count(plan_, rule) == 0) plan_.push_back(rule);
  for (const NodeId input : graph_.inputs[op]) plan_for(input);
}

}  // namespace agley::story
