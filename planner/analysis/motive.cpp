#include "planner/analysis/motive.hpp"

#include <algorithm>

#include "planner/analysis/ignorance.hpp"
#include "planner/analysis/near_miss.hpp"
#include "planner/analysis/step_verdict.hpp"

namespace agley::analysis {
namespace {

using story::Verdict;
using world::Action;
using world::Intention;

constexpr BudgetShare kFirstTry{4, 1000};
constexpr BudgetShare kLastTryInALargeWorld{1, search::kDefaultNodes};  // more would only ground more, in vain
constexpr BudgetShare kShareOfIgnorance{2, 20'000};
constexpr BudgetShare kShareOfANearMiss{3, 3000};

StepVerdict judge_within(BudgetShare share, const StoryState& state, const Action& action, BudgetPool& pool) {
  return pool.share(share, [&](search::Budget& budget) { return judge_step(state, action, budget); });
}

// One agent's part in one step, as that agent believes things to be. `step` is how that is shown, which for a solo step
// is as the joint one.
class MotiveAnalysis {
 public:
  MotiveAnalysis(const StoryState& state, const Action& action, world::ObjectId agent, std::string step)
      : truth_(state),
        state_(state.believed_by(agent)),
        agent_(agent),
        action_(action),
        step_(std::move(step)),
        wants_(state.wants(agent)) {
    answer_.character = state.symbols().text(agent);
    answer_.wants = goal_texts(wants_);
  }

  // If not, that is proven without a search.
  bool could_have_a_reason(const world::Deadline& deadline) {
    if (truth_.situation.may_be_mistaken()) return true;  // if it knew more
    return has_candidates(deadline);
  }

  bool has_candidates(const world::Deadline& deadline) {
    if (!wants_.empty() && !reachability_) {
      after_.emplace(state_).take(action_);
      reachability_.emplace(*after_, question(), deadline);
      std::ranges::copy_if(wants_, std::back_inserter(candidates_),
                           [&](Intention intention) { return reachability_->could_serve(action_, intention); });
    }
    return !candidates_.empty();
  }

  AgentAnswer explained_by(const IntentionalPlan& intended) {
    show(state_, intended);
    if (!intended.mistaken.empty()) {
      answer_.mistaken = literal_texts(intended.mistaken);
      return conclude(Missing::Nothing, "why.mistaken_reason",
                      "{character} wants {goal}, and thinks that {step} leads to it, wrongly believing {mistaken}.",
                      {{"mistaken", listed(answer_.mistaken)}});
    }
    return conclude(Missing::Nothing, "why.reason", "{character} wants {goal}, and {step} leads to it.");
  }

  AgentAnswer without_candidates() {
    if (answer_.wants.empty()) {
      return conclude(Missing::Intention, "why.no_intention",
                      "{character} has no unmet intention, so no reason for {step}.");
    }
    return conclude(Missing::Link, "why.no_link",
                    "{character} wants only {wants}, and no steps of {character}'s lead there from {step}.",
                    {{"wants", listed(answer_.wants)}});
  }

  AgentAnswer undecided() {
    if (answer_.too_large) {
      return conclude(Missing::Budget, "why.not_found",
                      "{character} wants {wants}. No plan for that through {step} was found nearby, and the world is "
                      "too large to try every plan.",
                      {{"wants", listed(answer_.wants)}});
    }
    return conclude(Missing::Budget, "why.budget",
                    "The budget ended before a reason of {character}'s for {step} was found or ruled out.");
  }

  // For a step of this agent alone.
  AgentAnswer after(const StepVerdict& first_try, BudgetPool& pool) {
    if (first_try.verdict == Verdict::Explained) return explained_by(first_try.explanations.front());
    const std::optional<Ignorance> ignorance = pool.delegate(
        kShareOfIgnorance, [&](BudgetPool& part) { return find_ignorance(truth_, action_, agent_, part); });
    const bool seems_possible = state_.situation.can_run(action_);
    if (!ignorance) return seems_possible ? as_believed(first_try, pool) : seeming_impossible();
    if (first_try.verdict == Verdict::Refuted || !seems_possible) return not_knowing(*ignorance);
    AgentAnswer believed = as_believed(first_try, pool);
    if (believed.missing == Missing::Nothing) return believed;
    answer_ = {.character = believed.character, .wants = believed.wants, .too_large = believed.too_large};
    return believed.is_refuted() ? not_knowing(*ignorance) : unproven(not_knowing(*ignorance));
  }

 private:
  using Args = std::vector<std::pair<std::string, std::string>>;

  // Ruling out every plan can take the whole budget, so the near miss comes before that.
  AgentAnswer as_believed(const StepVerdict& first_try, BudgetPool& pool) {
    if (!has_candidates(pool.deadline())) return without_candidates();
    const bool is_open = first_try.verdict == Verdict::Unknown;
    const NearMiss miss = pool.delegate(
        is_open ? kShareOfANearMiss : BudgetShare{1, kShareOfANearMiss.most},
        [&](BudgetPool& part) { return find_near_miss(state_, action_, *reachability_, candidates_, part); });
    if (!is_open || miss.missing == Missing::Way) return with_near_miss(miss);
    if (const std::optional<NearMiss> deterred = deterred_outright(state_, action_, candidates_))
      return with_near_miss(miss.missing == Missing::Foresight ? miss : *deterred);

    const bool is_large = reachability_->is_large();
    const BudgetShare rest = is_large ? kLastTryInALargeWorld : BudgetShare{};
    const StepVerdict judgement =
        is_large && first_try.too_large ? first_try : judge_within(rest, truth_, action_, pool);
    if (judgement.verdict == Verdict::Explained) return explained_by(judgement.explanations.front());
    if (judgement.verdict == Verdict::Refuted) return with_near_miss(miss);
    answer_.too_large = is_large && judgement.too_large;
    return miss.intended ? unproven(with_near_miss(miss)) : undecided();
  }

  static AgentAnswer unproven(AgentAnswer answer) {
    answer.missing = Missing::Budget;
    answer.text.key += answer.too_large ? ".too_large" : ".undecided";
    answer.text.text += answer.too_large ? " The world is too large to rule out every other plan."
                                         : " The budget ended before every other plan was ruled out.";
    return answer;
  }

  AgentAnswer not_knowing(const Ignorance& ignorance) {
    answer_.unknown = literal_texts(ignorance.unknown);
    show(ignorance.informed.believed_by(agent_), ignorance.intended);
    return conclude(Missing::Knowledge, "why.does_not_know",
                    "{character} does not know {unknown}, and otherwise would take {step} for {goal}.",
                    {{"unknown", listed(answer_.unknown)}});
  }

  AgentAnswer seeming_impossible() {
    answer_.unknown = state_.situation.unmet(action_);
    return conclude(Missing::Knowledge, "why.seems_impossible",
                    "{character} does not know {unknown}, and so believes that {step} cannot run.",
                    {{"unknown", listed(answer_.unknown)}});
  }

  std::vector<std::string> goal_texts(std::span<const Intention> intentions) const {
    std::vector<std::string> texts;
    texts.reserve(intentions.size());
    for (const Intention intention : intentions) texts.push_back(state_.symbols().text(intention.goal));
    return texts;
  }

  std::vector<std::string> literal_texts(std::span<const pddl::Formula> literals) const {
    std::vector<std::string> texts;
    texts.reserve(literals.size());
    for (const pddl::Formula& literal : literals) texts.push_back(state_.description().show(literal));
    return texts;
  }

  // Names the objects of the step and of the goals.
  pddl::Formula question() const {
    pddl::Formula all{.parts = state_.symbols().call(action_).arguments};
    for (const Intention intention : wants_) all.parts.push_back(state_.symbols().expression(intention.goal));
    return all;
  }

  void show(const StoryState& believed, const IntentionalPlan& intended) {
    answer_.goal = state_.symbols().text(intended.intention.goal);
    answer_.intended = state_.symbols().texts(std::span(intended.steps).subspan(1));
    for (const CausalLink& link : causal_chain(believed, intended)) {
      answer_.chain.push_back(
          {link.step, link.step == 0 ? step_ : answer_.intended[link.step - 1], link.by_axiom, link.fact});
    }
  }

  AgentAnswer with_near_miss(const NearMiss& miss) {
    if (miss.intended) show(state_, *miss.intended);
    switch (miss.missing) {
      case Missing::Priority:
        return conclude(miss.missing, "why.priority",
                        "{step} would lead to {goal}, but that plan goes against {higher}, which {character} ranks "
                        "higher.",
                        {{"higher", state_.symbols().text(miss.dearer.goal)}});
      case Missing::Foresight:
        return conclude(miss.missing, "why.foresight",
                        "{character} wants {goal}, but foresees that {risk} would be answered by {answer}. That "
                        "undoes {higher}, which {character} ranks higher.",
                        {{"risk", miss.risked == action_ ? step_ : state_.symbols().text(miss.risked)},
                         {"answer", state_.symbols().text(miss.answer)},
                         {"higher", state_.symbols().text(miss.dearer.goal)}});
      case Missing::Directness:
        return conclude(miss.missing, "why.detour",
                        "{step} would be a detour for {character}: the plan for {goal} works as well without it.");
      case Missing::Help:
        return conclude(miss.missing, "why.counts_on",
                        "{step} would lead {character} to {goal}, but that plan counts on {other}, which is not "
                        "explained.",
                        {{"other", state_.symbols().text(miss.counted_on)}});
      case Missing::Way:
        return conclude(miss.missing, "why.out_of_reach",
                        "{step} could serve {character} only for {goals}, which after it can never be true.",
                        {{"goals", listed(goal_texts(candidates_))}});
      default:
        return conclude(miss.missing, "why.no_plan",
                        "{character} wants {wants}, but from here no plan of explained steps gets there through "
                        "{step}.",
                        {{"wants", listed(answer_.wants)}});
    }
  }

  AgentAnswer conclude(Missing missing, std::string key, std::string_view pattern, Args args = {}) {
    if (!answer_.goal.empty()) args.insert(args.begin(), {"goal", answer_.goal});
    args.insert(args.begin(), {{"character", answer_.character}, {"step", step_}});
    answer_.missing = missing;
    answer_.text = say(std::move(key), pattern, std::move(args));
    return std::move(answer_);
  }

  const StoryState& truth_;
  StoryState state_;
  world::ObjectId agent_;
  const Action& action_;
  std::string step_;
  std::vector<Intention> wants_;
  std::optional<StoryState> after_;
  std::optional<ReachabilityAnalysis> reachability_;  // after the step
  std::vector<Intention> candidates_;
  AgentAnswer answer_;
};

// Nothing if the time ends first.
std::optional<AgentAnswer> analyse_alone(const StoryState& state, const Action& action, world::ObjectId agent,
                                         BudgetPool& pool) {
  try {
    const SoloStep solo = as_solo(state, action, agent, pool.deadline());
    return MotiveAnalysis(solo.state, solo.action, agent, state.symbols().text(action))
        .after(judge_within(kFirstTry, solo.state, solo.action, pool), pool);
  } catch (const world::Refusal& refusal) {
    if (refusal.code != world::Refusal::Code::OutOfTime) throw;
    return std::nullopt;
  }
}

}  // namespace

std::vector<AgentAnswer> motives_for(const StoryState& state, const Action& action, BudgetPool& pool) {
  const world::Agents agents = state.symbols().agents(action);
  const StepVerdict judgement = judge_within(kFirstTry, state, action, pool);
  std::vector<AgentAnswer> answers;
  for (const world::ObjectId agent : agents) {
    MotiveAnalysis motives(state, action, agent, state.symbols().text(action));
    if (judgement.verdict == Verdict::Explained) {
      answers.push_back(motives.explained_by(judgement.explanations[answers.size()]));
    } else if (agents.size() == 1 || !motives.could_have_a_reason(pool.deadline())) {
      answers.push_back(motives.after(judgement, pool));
    } else {
      std::optional<AgentAnswer> alone =
          pool.delegate({std::ssize(agents) - std::ssize(answers)},
                        [&](BudgetPool& part) { return analyse_alone(state, action, agent, part); });
      answers.push_back(alone ? std::move(*alone) : motives.undecided());
    }
  }
  return answers;
}

}  // namespace agley::analysis
