#include "planner/story/threats.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "planner/pddl/clock.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/task/regression.hpp"
#include "planner/world/limits.hpp"

namespace agley::story {
namespace {

using world::LiftedRule;
using world::Occurrence;
using world::Polarity;

// The actions that can bring some literals about, by themselves or through axioms and definitions.
class CauseFinder {
 public:
  explicit CauseFinder(const world::Symbols& symbols)
      : is_cause(symbols.description().actions.size(), false), symbols_(symbols) {
    // Every action moves the clock, but only when the player takes it.
    if (const auto clock = pddl::find_clock(symbols.description())) clock_ = world::function_head(*clock);
  }

  void want(world::Head head, Polarity polarity) {
    if (head == clock_ || !wanted_.emplace(head, polarity).second) return;
    for (const Occurrence* write : symbols_.rules().writers(head)) {
      const LiftedRule& rule = *write->rule;
      if (!overlap(write->polarity, polarity)) continue;
      if (rule.kind == LiftedRule::Kind::Action) {
        is_cause[rule.number] = true;
        continue;
      }
      for (const Occurrence& read : rule.reads) want(read, rule.kind == LiftedRule::Kind::Definition);
    }
  }

  void want(const Occurrence& read, bool either_way) {
    if (read.is_any_literal()) {
      is_cause.assign(is_cause.size(), true);
    } else {
      want(world::head_of(*read.formula), either_way ? Polarity::Both : read.polarity);
    }
  }

  std::vector<bool> is_cause;  // by schema

 private:
  const world::Symbols& symbols_;
  std::optional<world::Head> clock_;
  std::set<std::pair<world::Head, Polarity>> wanted_;
};

}  // namespace

bool informs(const world::Symbols& symbols, pddl::SchemaId action) {
  return std::ranges::any_of(symbols.rules().rules()[action].writes, &Occurrence::is_believed);
}

Threats::Threats(const world::Situation& situation, const pddl::Formula& authors_goal,
                 std::set<world::ObjectId> at_stake)
    : situation_(situation), at_stake_(std::move(at_stake)) {
  const world::Symbols& symbols = *situation.symbols;
  CauseFinder blows(symbols);
  for (const Occurrence& read : world::reads_of(authors_goal)) blows.want(read, false);
  CauseFinder motives(symbols);
  motives.want(world::predicate_head(pddl::kIntends), Polarity::Positive);
  CauseFinder orders(symbols);
  orders.want(world::predicate_head(pddl::kDelegated), Polarity::Positive);
  for (pddl::SchemaId id = 0; id < symbols.description().actions.size(); ++id) {
    const pddl::Schema& action = symbols.description().actions[id];
    by_schema_.push_back({blows.is_cause[id], motives.is_cause[id] || informs(symbols, id),
                          action.agents.size() > 1 || orders.is_cause[id]});
    has_happenings_ |= action.agents.empty() && !action.is_withheld;
  }
}

// A goal that names nothing else, such as to be rich, may be met at anyone's cost.
bool Threats::is_concerned(world::Intention intention) const {
  std::set<world::ObjectId> named;
  pddl::add_named_objects(situation_.symbols->expression(intention.goal), named);
  named.erase(intention.character);
  return named.empty() || std::ranges::any_of(named, [&](world::ObjectId each) { return at_stake_.contains(each); });
}

Threats::Outlook Threats::outlook(world::Intention intention) {
  if (const auto known = known_.find(intention); known != known_.end()) return known->second;
  if (!is_concerned(intention)) return known_[intention] = {};
  world::JoinBudget effort(situation_.description(), world::kMaxSettlingSteps);
  task::Regression regression(situation_, intention.character, task::Regression::Purpose::Reasons, effort);
  Outlook found{.needs_others = has_happenings_};
  for (const task::Regression::Demand& means : regression.want(situation_.symbols->expression(intention.goal))) {
    const Outlook& of_step = by_schema_[means.schema];
    found = {found.strikes || of_step.strikes, found.stirs || of_step.stirs,
             found.needs_others || of_step.needs_others};
  }
  return known_[intention] = found;
}

}  // namespace agley::story
