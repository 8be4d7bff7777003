#include "planner/story/foresight.hpp"

#include <algorithm>
#include <set>

#include "planner/story/goal_pattern.hpp"
#include "planner/story/possible_step.hpp"
#include "planner/world/derivation.hpp"
#include "planner/world/limits.hpp"
#include "planner/world/progression.hpp"

namespace agley::story {
namespace {

// Finds the actions that could make a goal false, by their own effects or through the rules that those set off.
class ThreatFinder {
 public:
  explicit ThreatFinder(const world::Symbols& symbols) : symbols_(symbols) {}

  std::vector<world::Action> against(const pddl::Formula& goal) && {
    for (const world::Occurrence& read : world::reads_of(goal)) regress(read, {}, world::Polarity::Negative);
    return {threats_.begin(), threats_.end()};
  }

 private:
  // `wanted` is the change that is sought in the condition that has the read.
  void regress(const world::Occurrence& read, world::Arguments bindings, world::Polarity wanted) {
    using world::Polarity;
    if (read.is_any_literal()) {
      for (pddl::SchemaId schema = 0; schema < symbols_.description().actions.size(); ++schema)
        threats_.insert(world::Action{schema, {}});
      return;
    }
    const bool is_either = read.in_effect || read.polarity == Polarity::Both || wanted == Polarity::Both;
    const Polarity change = is_either ? Polarity::Both : world::polarity_of(read.polarity == wanted);
    const world::Atom fact{world::head_of(*read.formula), world::pattern_of(symbols_, *read.formula, bindings)};
    if (!seen_.emplace(fact, change).second) return;
    for (const world::Occurrence* write : symbols_.rules().writers(fact.head)) {
      if (overlap(write->polarity, change)) follow(*write, fact, change);
    }
  }

  void follow(const world::Occurrence& write, const world::Atom& fact, world::Polarity change) {
    using Kind = world::LiftedRule::Kind;
    const std::optional<world::Values> bindings = world::trigger(symbols_, write, world::view(fact.arguments));
    if (!bindings) return;
    if (write.rule->kind == Kind::Action) {
      threats_.insert(world::Action{write.rule->number, *bindings});
      return;
    }
    for (const world::Occurrence& read : write.rule->reads)
      regress(read, world::view(*bindings), write.rule->kind == Kind::Axiom ? world::Polarity::Positive : change);
  }

  const world::Symbols& symbols_;
  std::set<std::pair<world::Atom, world::Polarity>> seen_;
  std::set<world::Action> threats_;
};

// A search follows the axioms that give intentions only for those whom it has a use for, so a bystander's may still be
// due. In a settled situation this changes nothing.
world::Situation with_intentions_due(world::Situation now, world::ObjectId character) {
  const world::Symbols& symbols = *now.symbols;
  world::JoinBudget effort(now.description(), world::kMaxJoinSteps);
  for (const world::Occurrence* write : symbols.rules().writers(world::predicate_head(pddl::kIntends))) {
    const world::LiftedRule& rule = *write->rule;
    if (rule.kind != world::LiftedRule::Kind::Axiom || rule.mentions_beliefs || rule.writes.size() != 1) continue;
    const auto given = world::trigger(symbols, *write, world::bindings_of(character, world::kUnbound));
    if (!given) continue;
    for (world::Values& each : now.matches(rule.schema->parameters, rule.schema->condition, world::view(*given)))
      now.state.assign(world::effects_of(now, rule.schema->effect, std::move(each), effort).facts);
  }
  return now;
}

}  // namespace

std::vector<world::Intention> Foresight::goals_above(const world::Situation& now, world::Intention reason) const {
  const std::size_t rank = rules_.foresight ? first_match(rules_.priorities, *now.symbols, reason) : 0;
  if (rank == 0) return {};
  std::vector<world::Intention> goals = now.intentions(reason.character);
  std::erase_if(goals, [&](world::Intention goal) {
    return first_match(rules_.priorities, *now.symbols, goal) >= rank || !now.is_met(goal);
  });
  return goals;
}

bool Foresight::would_answer(const world::Situation& now, world::ObjectId agent, const world::Action& answer) const {
  const world::Situation believed = with_intentions_due(now.believed_by(agent), agent);
  std::vector<world::Intention> wants = believed.intentions(agent);
  std::erase_if(wants, [&](world::Intention each) { return believed.is_met(each); });
  const std::optional<world::Situation> after = wants.empty() ? std::nullopt : after_if_possible(believed, answer);
  return after && std::ranges::any_of(wants, [&](world::Intention motive) {
           return after->is_met(motive) && !goal_given_up(rules_.priorities, believed, *after, motive);
         });
}

std::optional<world::Action> Foresight::answer_against(const world::Situation& now, world::Intention goal) const {
  const world::Symbols& symbols = *now.symbols;
  const auto [threats, is_new] = threats_.try_emplace(goal.goal);
  if (is_new) threats->second = ThreatFinder(symbols).against(symbols.expression(goal.goal));
  for (const world::Action& threat : threats->second) {
    if (symbols.schema(threat).agents.empty()) continue;
    for (const world::Action& answer : now.applicable(threat.schema, world::view(threat.arguments))) {
      const auto is_willing = [&](world::ObjectId agent) {
        return agent != goal.character && !party_.has(agent) && would_answer(now, agent, answer);
      };
      if (!std::ranges::all_of(symbols.agents(answer), is_willing)) continue;
      const std::optional<world::Situation> after = after_if_possible(now, answer);
      if (after && !after->is_met(goal)) return answer;
    }
  }
  return std::nullopt;
}

bool Foresight::can_escape(const world::Situation& now, world::Intention goal) const {
  return std::ranges::any_of(now.actions_of(goal.character), [&](const world::Action& step) {
    const auto after = now.symbols->agents(step).size() == 1 ? after_if_possible(now, step) : std::nullopt;
    return after && after->is_met(goal) && !answer_against(*after, goal);
  });
}

bool Foresight::is_threatened(const world::Situation& now, world::Intention reason) const {
  return std::ranges::any_of(goals_above(now, reason),
                             [&](world::Intention goal) { return answer_against(now, goal).has_value(); });
}

std::optional<Deterrent> Foresight::deterrent(const world::Situation& before, const world::Situation& after,
                                              world::Intention reason) const {
  for (const world::Intention goal : goals_above(after, reason)) {
    std::optional<world::Action> answer = answer_against(after, goal);
    if (answer && (!before.is_met(goal) || !answer_against(before, goal) || can_escape(before, goal)))
      return Deterrent{std::move(*answer), goal};
  }
  return std::nullopt;
}

std::optional<Deterrent> Foresight::deterrent(const world::Situation& before, const world::Action& step,
                                              world::Intention reason) const {
  const auto after = has_more_to_lose(before, reason) ? after_if_possible(before, step) : std::nullopt;
  return after ? deterrent(before, *after, reason) : std::nullopt;
}

}  // namespace agley::story
