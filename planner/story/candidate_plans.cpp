#include "planner/story/candidate_plans.hpp"

#include <algorithm>

#include "planner/search/means_ends.hpp"
#include "planner/task/regression.hpp"
#include "planner/world/limits.hpp"

namespace agley::story {
namespace {

using search::MeansEnds;
using task::OperatorId;

constexpr std::uint32_t kIntendedSteps = 12;  // how far a plan may go on after the story's end
constexpr std::size_t kTriesForOneWidth = 4;
constexpr std::uint32_t kStaticMatches = 64;
constexpr std::int64_t kRulesForOneCandidate = 10'000;
constexpr std::int64_t kLiftedWorkForARule = 20;
constexpr std::int64_t kRulesForAFreshStart = 50;  // what setting out costs, even if nothing comes of it

class CandidateBuilder {
 public:
  CandidateBuilder(const task::Grounding& grounding, const pddl::Formula& goal, const CandidatePlanner::Query& query)
      : grounding_(grounding),
        query_(query),
        goal_(grounding.compile(goal)),
        means_ends_(grounding, std::vector<search::Cost>(grounding.task().first_axiom, 1)) {}

  std::vector<OperatorId> achievers(const pddl::Formula& goal) {
    std::vector<task::Literal> literals;
    add_mentioned(grounding_.compile(goal), literals);
    return means_ends_.achievers(literals, kTriesForOneWidth * query_.width);
  }

  // The shortest plans for the goal that need one of these operators, as often as it takes to make `aim` true.
  std::vector<CandidatePlan> by_way_of(std::span<const OperatorId> operators, const pddl::Formula& aim = {}) {
    aim_ = grounding_.compile(aim);
    return shortest(operators, [&](MeansEnds::Path& path) {
      const std::size_t executed = path.steps.size();
      return means_ends_.achieve(goal_, path, executed + kIntendedSteps) && !is_detour(path.steps, executed - 1);
    });
  }

  // An order is as good as the goal: whoever is given it sees to the rest.
  std::vector<CandidatePlan> direct() {
    const std::optional<task::IntentionId> own = grounding_.find(query_.intention);
    std::vector<task::Literal> ends;
    if (own) {
      ends.assign(grounding_.relaxed().chain_ends[*own].begin(), grounding_.relaxed().chain_ends[*own].end());
    } else {
      add_mentioned(goal_, ends);
    }
    const auto is_order = [&](task::Literal end) {
      return grounding_.head(end.fact()) == world::predicate_head(pddl::kDelegated);
    };
    const auto finishes = [&](MeansEnds::Path& path) {
      return std::ranges::any_of(ends, [&](task::Literal end) { return is_order(end) && path.end.holds(end); }) ||
             means_ends_.achieve(goal_, path, query_.depth);
    };
    return shortest(means_ends_.achievers(ends, std::max(query_.width, 1U)), finishes, true);
  }

 private:
  template <typename Finish>
  std::vector<CandidatePlan> shortest(std::span<const OperatorId> operators, Finish finish, bool executes_all = false) {
    std::vector<CandidatePlan> candidates;
    std::size_t longest = query_.depth;
    for (const OperatorId op : operators) {
      try {
        MeansEnds::Path path = means_ends_.start();
        if (!means_ends_.fire(op, path, longest)) continue;
        if (!executes_all) means_ends_.follow_through(op, aim_, path, longest);
        MeansEnds::Path executed = path;
        if (!finish(path)) continue;
        if (executes_all) executed = path;
        if (!executes_all) longest = executed.steps.size();
        candidates.push_back({grounding_.actions(path.steps), executed.steps.size(), outcome_of(executed)});
      } catch (const task::UnsettledAxioms&) {
        continue;  // no story can go that way
      }
    }
    std::ranges::stable_sort(candidates, {}, &CandidatePlan::executed);
    return candidates;
  }

  world::Situation outcome_of(const MeansEnds::Path& path) const {
    world::Situation now = query_.situation;
    if (!now.may_be_mistaken() || now.viewpoint.owner == query_.intention.character)
      return grounding_.follow(std::move(now), grounding_.start(), path.end);
    for (const task::ActionId step : path.steps) {
      if (!now.can_run(grounding_.action(step))) break;
      now.apply(grounding_.action(step));
    }
    return now;
  }

  bool is_detour(std::span<const task::ActionId> steps, std::size_t left_out) const {
    task::State state = grounding_.start();
    task::Stepper(grounding_.task()).apply_without(steps, left_out, state);
    return holds(goal_, state);
  }

  const task::Grounding& grounding_;
  const CandidatePlanner::Query& query_;
  task::Condition goal_;
  task::Condition aim_;
  MeansEnds means_ends_;
};

const pddl::Formula& goal_of(const CandidatePlanner::Query& query) {
  return query.situation.symbols->expression(query.intention.goal);
}

// The kinds of step that the character could take towards a goal, whatever the state.
std::vector<task::Regression::Demand> means_to(const pddl::Formula& goal, const CandidatePlanner::Query& query) {
  world::JoinBudget effort(query.situation.description(), world::kMaxSettlingSteps);
  return task::Regression(query.situation, query.intention.character, task::Regression::Purpose::Reasons, effort)
      .want(goal);
}

// Whether the rule may give somebody an intention, itself or by an axiom that it sets off.
bool may_motivate(const world::RuleIndex& rules, const world::LiftedRule& rule, std::vector<bool>& seen) {
  if (seen[rule.number]) return false;
  seen[rule.number] = true;
  return std::ranges::any_of(rule.writes, [&](const world::Occurrence& write) {
    if (write.is_any_literal() || world::head_of(*write.formula) == world::predicate_head(pddl::kIntends)) return true;
    return std::ranges::any_of(rules.readers(world::head_of(*write.formula)), [&](const world::Occurrence* read) {
      return read->rule->kind != world::LiftedRule::Kind::Action && may_motivate(rules, *read->rule, seen);
    });
  });
}

bool may_motivate(const CandidatePlanner::Query& query) {
  const world::RuleIndex& rules = query.situation.symbols->rules();
  std::vector<bool> seen(rules.rules().size(), false);
  return std::ranges::any_of(means_to(goal_of(query), query),
                             [&](const auto& means) { return may_motivate(rules, rules.rules()[means.schema], seen); });
}

}  // namespace

std::optional<task::Grounding> CandidatePlanner::ground(const Query& query, std::vector<const pddl::Formula*> targets,
                                                        std::vector<world::Action> given) {
  std::int64_t& rules_left = query.width > kNarrowWidth || query.static_matches > 0 ? wide_rules_left_ : rules_left_;
  if (is_spent() || rules_left <= 0) return std::nullopt;
  task::GroundingScope scope{std::move(given), task::GroundingScope::Others::Nearest, query.intention.character};
  scope.most_rules = kRulesForOneCandidate;
  scope.horizon = {std::move(targets), query.depth + 1, query.width, true};
  scope.horizon.static_matches = query.static_matches;
  scope.party = problem_.party();
  std::optional<task::Grounding> grounding =
      task::Grounding::of(query.situation.believed_by(query.intention.character), scope, budget_.deadline());
  rules_left -= kRulesForAFreshStart + (grounding ? std::ssize(grounding->task().rules) : kRulesForOneCandidate);
  return grounding;
}

CandidatePlanner::Candidates CandidatePlanner::find(const Query& query) {
  std::vector<const pddl::Formula*> targets{&goal_of(query), &problem_.goal};
  if (means_to(problem_.goal, query).empty()) {
    if (!may_motivate(query)) return {};
    targets.pop_back();
  }
  const std::optional<task::Grounding> grounding = ground(query, std::move(targets));
  if (!grounding) return {};
  CandidateBuilder builder(*grounding, goal_of(query), query);
  Candidates found{builder.by_way_of(builder.achievers(problem_.goal), problem_.goal), builder.direct()};
  if (query.width <= kNarrowWidth || !found.thwarting.empty() || !found.direct.empty()) return found;
  // Perhaps the way needs one particular thing, such as the key that fits. That is dear, so it comes last.
  return find({query.situation, query.intention, query.depth, kNarrowWidth, kStaticMatches});
}

std::optional<CandidatePlan> CandidatePlanner::errand(const Query& query) {
  if (problem_.situation.may_be_mistaken()) return lifted_errand(query);
  const std::optional<task::Grounding> grounding = ground(query, {&goal_of(query)});
  if (!grounding) return std::nullopt;
  std::vector<CandidatePlan> candidates = CandidateBuilder(*grounding, goal_of(query), query).direct();
  return candidates.empty() ? std::nullopt : std::optional(std::move(candidates.front()));
}

// Characters who see only some steps plan again and again, which is too often to ground a task each time.
std::optional<search::LiftedPlanner::Path> CandidatePlanner::sketch(const world::Situation& believed,
                                                                    world::ObjectId character,
                                                                    const pddl::Formula& goal, std::size_t longest) {
  if (is_spent()) return std::nullopt;
  if (!lifted_) lifted_.emplace(problem_.situation);
  const std::int64_t work = lifted_->work();
  std::optional<search::LiftedPlanner::Path> path = lifted_->plan(
      {believed, character, goal, [&](const world::Action& step) { return believed.symbols->agents(step).size() == 1; },
       [](const world::Situation& /*after*/) { return true; }, longest});
  rules_left_ -= 1 + (lifted_->work() - work) / kLiftedWorkForARule;
  return path;
}

std::optional<CandidatePlan> CandidatePlanner::lifted_errand(const Query& query) {
  const world::ObjectId character = query.intention.character;
  const std::optional<search::LiftedPlanner::Path> path =
      sketch(query.situation.believed_by(character), character, goal_of(query), query.depth);
  if (!path || path->steps.empty()) return std::nullopt;
  CandidatePlan plan{path->steps, path->steps.size(), query.situation.without_beliefs()};
  for (auto step = plan.steps.begin(); step != plan.steps.end() && plan.end.can_run(*step); ++step)
    plan.end.apply(*step);
  return plan;
}

std::vector<CandidatePlan> CandidatePlanner::through(const Query& query, const world::Action& step) {
  const world::Symbols& symbols = *query.situation.symbols;
  const pddl::Formula needs = symbols.substitute(symbols.schema(step).condition, world::view(step.arguments));
  const std::optional<task::Grounding> grounding = ground(query, {&goal_of(query), &needs}, {step});
  if (!grounding) return {};
  const OperatorId op = grounding->relaxed().first_operator[grounding->find(step).value()];
  return CandidateBuilder(*grounding, goal_of(query), query).by_way_of({&op, 1});
}

std::vector<CandidatePlan> CandidatePlanner::mishaps(const world::Situation& situation, std::uint32_t depth,
                                                     std::uint32_t width) {
  const auto is_happening = [](const pddl::Schema& action) { return action.agents.empty() && !action.is_withheld; };
  if (is_spent() || std::ranges::none_of(situation.description().actions, is_happening)) return {};
  task::GroundingScope scope{.others = task::GroundingScope::Others::Nearest, .most_rules = kRulesForOneCandidate};
  scope.horizon = {{&problem_.goal}, depth, width};
  scope.allows = [&](const world::Action& action) { return is_happening(situation.symbols->schema(action)); };
  const std::optional<task::Grounding> grounding = task::Grounding::of(situation, scope, budget_.deadline());
  rules_left_ -= kRulesForAFreshStart + (grounding ? std::ssize(grounding->task().rules) : kRulesForOneCandidate);
  if (!grounding) return {};
  const Query query{situation, {}, depth, width};
  return CandidateBuilder(*grounding, problem_.goal, query).direct();
}

}  // namespace agley::story
