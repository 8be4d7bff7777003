#include "planner/story/iterative_widening.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/action_selector.hpp"
#include "planner/world/random.hpp"

namespace agley::story {
namespace {

constexpr std::int64_t kRulesForCandidates = 15'000;

// A request that may search for longer may ground more.
std::int64_t scaled(std::int64_t rules, const search::Budget& budget) {
  const std::int64_t nodes =
      std::clamp(budget.used() + budget.left(), search::kDefaultNodes, task::kMaxGroundRules * 10);
  return std::min(rules * nodes / search::kDefaultNodes, task::kMaxGroundRules);
}

std::vector<world::Action> given_by(const StoryProblem& problem) {
  std::vector<world::Action> given(problem.plan.begin(), problem.plan.end());
  given.insert(given.end(), problem.required.begin(), problem.required.end());
  return given;
}

}  // namespace

bool StoryProblem::may_act(world::ObjectId character) const {
  return settings == nullptr || settings->casting.admits(character) || party().has(character);
}

std::uint64_t StoryProblem::lot_of(world::ObjectId character) const {
  if (settings == nullptr || settings->seed == 0) return 0;
  return world::SplitMix64(settings->seed, situation.description().objects[character].name).next();
}

IterativeWidening::IterativeWidening(const StoryProblem& problem, search::Budget& budget)
    : problem_(problem), budget_(budget) {}

IterativeWidening::~IterativeWidening() = default;

const task::Grounding* IterativeWidening::next() {
  std::int64_t at_first = scaled(problem_.believability.rules_at_first, budget_);
  std::int64_t at_last = scaled(kRulesAtLast, budget_);
  if (problem_.settings != nullptr && problem_.settings->is_large && at_last == kRulesAtLast) {
    // The request's own state may still be a small one, but not if everyone's mind must be searched as well.
    at_last = problem_.hides_plan() ? 0 : at_first;
    at_first = 0;
  }
  if (phase_ == Phase::Small) {
    phase_ = Phase::Partial;
    if (at_first > 0 && ground_all(at_first)) return &*grounding_;
  }
  if (phase_ == Phase::Partial) {
    if (!selector_)
      selector_ = std::make_unique<ActionSelector>(problem_, budget_, scaled(kRulesForCandidates, budget_));
    if (budget_.in_time() && budget_.left() > 0 && ground_part(selector_->next())) return &*grounding_;
    phase_ = Phase::Done;
    if (at_last > at_first && budget_.in_time() && ground_all(at_last)) return &*grounding_;
  }
  budget_.in_time();
  return nullptr;
}

bool IterativeWidening::was_cut_short() const { return selector_ && selector_->is_spent(); }

bool IterativeWidening::ground_all(std::int64_t most_rules) {
  task::GroundingScope scope{given_by(problem_), task::GroundingScope::Others::Motivated};
  scope.party = problem_.known_to_follow_plan();
  scope.has_motives = [this](world::ObjectId character) { return problem_.may_act(character); };
  scope.explains = true;
  scope.queries = {&problem_.goal};
  scope.most_rules = most_rules;
  grounding_ = task::Grounding::of(problem_.situation, scope, budget_.deadline());
  complete_ = grounding_.has_value();
  if (complete_) phase_ = Phase::Done;
  return complete_;
}

const task::Grounding* IterativeWidening::with_subplots(const Story& story) {
  std::vector<world::Action> actions = selector_->subplots(story);
  if (actions.empty()) return nullptr;
  for (const Step& step : story.steps) actions.push_back(step.action);
  for (const IntendedWorld& world : story.intended)
    actions.insert(actions.end(), world.steps.begin(), world.steps.end());
  return ground_part(std::move(actions)) ? &*grounding_ : nullptr;
}

bool IterativeWidening::ground_part(std::vector<world::Action> actions) {
  if (actions.empty()) return false;
  std::ranges::move(given_by(problem_), std::back_inserter(actions));
  const task::GroundingScope scope{
      .given = std::move(actions), .explains = true, .leaves_out_bystanders = true, .queries = {&problem_.goal}};
  grounding_ = task::Grounding::of(problem_.situation, scope, budget_.deadline());
  return grounding_.has_value();
}

}  // namespace agley::story
