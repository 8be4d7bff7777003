#include "planner/story/intention_motivation.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/explanation_search.hpp"

namespace agley::story {

using task::ActionId;
using task::IntentionId;

Explainer::Explainer(SearchContext& context, search::Budget& budget)
    : Explainer(std::make_unique<IntentionMotivation>(context), budget) {}

Explainer refusing_detours(SearchContext& context, Explainer& lenient) {
  constexpr std::int64_t kAllowanceToAvoidADetour = 75;
  return {std::make_unique<IntentionMotivation>(context, lenient), lenient.budget(), kAllowanceToAvoidADetour};
}

// The same step with the same possible reasons. What someone failed to think of, they may once they know better.
std::uint64_t IntentionMotivation::kind_of(const Question& question) const {
  std::uint64_t kind =
      scramble(question.action + (context_.task().beliefs ? std::uint64_t{question.vertex} << 32U : 0));
  for (const IntentionId reason : context_.possible_reasons(question.vertex, question.action, question.agent)) {
    kind = scramble(kind + reason + 1);
  }
  return kind;
}

// A step that is deterred here says nothing of the same step elsewhere, so it must not count among the failures.
std::optional<Verdict> IntentionMotivation::at_a_glance(const Question& question) {
  if (!context_.problem().believability.foresight) return std::nullopt;
  const Intentions reasons = context_.possible_reasons(question.vertex, question.action, question.agent);
  const auto is_deterred = [&](IntentionId reason) {
    return !context_.priorities().above(reason).empty() &&
           context_.is_deterred(reason, question.vertex, context_.step(question.vertex, question.action));
  };
  return !reasons.empty() && std::ranges::all_of(reasons, is_deterred) ? std::optional(Verdict::Refuted) : std::nullopt;
}

Answer IntentionMotivation::would_want(Explainer& explainer, const Question& question, Steps sequel) {
  std::optional<Explanation> given = context_.task().beliefs ? read_off(explainer, question, foreseen(question, sequel))
                                                             : read_off(explainer, question, sequel);
  if (const Explanation* lent = given || lenient_ == nullptr ? nullptr : lenient_->known(question))
    given = read_off(explainer, question, lent->steps);
  if (given) return {Verdict::Explained, std::move(*given)};
  if (!thorough_ && failures_[kind_of(question)] >= kFailuresToGiveUp) return {};
  ExplanationSearch search(explainer, *this, question);
  const Verdict verdict = search.run();
  return {verdict, search.take_explanation()};
}

void IntentionMotivation::learn(const Question& question, Verdict verdict) {
  int& failures = failures_[kind_of(question)];
  failures = verdict == Verdict::Explained || failures < 0 ? -1 : failures + 1;
}

bool IntentionMotivation::be_thorough() {
  erase_if(dead_ends_, [](const auto& entry) { return entry.second == Verdict::Unknown; });
  return !std::exchange(thorough_, true);
}

std::optional<std::size_t> IntentionMotivation::achieves(IntentionalPath path, Steps steps) {
  std::size_t taken = 0;
  while (path.status == PathStatus::Going && taken < steps.size()) tracker_.advance(path, steps[taken++]);
  return path.status == PathStatus::Achieved ? std::optional(taken) : std::nullopt;
}

// What truly follows a step may be impossible to its agent.
std::vector<ActionId> IntentionMotivation::foreseen(const Question& question, Steps sequel) {
  if (sequel.empty() || !context_.allows(question.vertex, question.action)) return {};
  return context_.foreseeable(context_.step(question.vertex, question.action), sequel);
}

// Follows the sequel. Wherever it has a later step of the same agent, that step's own explanation may finish the plan.
std::optional<Explanation> IntentionMotivation::read_off(Explainer& explainer, const Question& question, Steps sequel) {
  std::optional<Explanation> shortest;
  const auto consider = [&](IntentionId intention, Steps first, Steps then) {
    if (shortest && shortest->steps.size() <= first.size() + then.size()) return;
    shortest = Explanation{intention, {first.begin(), first.end()}};
    shortest->steps.insert(shortest->steps.end(), then.begin(), then.end());
  };
  for (const IntentionId intention : context_.possible_reasons(question.vertex, question.action, question.agent)) {
    IntentionalPath path = tracker_.begin(question.vertex, question.action, intention, Repeats::Refused);
    std::size_t taken = 0;
    for (bool finished = false; !finished && path.status == PathStatus::Going && taken < sequel.size();) {
      const Explanation* later = explainer.known({path.vertex, sequel[taken], question.agent});
      tracker_.advance(path, sequel[taken++]);
      if (later == nullptr) continue;
      const Explanation& rest = *later;
      const std::optional<std::size_t> more = rest.intention == intention ? achieves(path, rest.steps) : std::nullopt;
      if (more) consider(intention, sequel.first(taken), Steps(rest.steps).first(*more));
      finished = more.has_value();
    }
    if (path.status == PathStatus::Achieved) consider(intention, sequel.first(taken), {});
  }
  if (!shortest) return std::nullopt;
  const VertexId after = context_.step(question.vertex, question.action);
  return explainer.explain_all(after, shortest->steps) ? std::nullopt : shortest;
}

std::optional<Explanation> IntentionMotivation::explanation_in(const Question& question, Steps sequel) {
  std::optional<Explanation> shortest;
  for (const IntentionId intention : context_.possible_reasons(question.vertex, question.action, question.agent)) {
    const std::optional<std::size_t> length =
        achieves(tracker_.begin(question.vertex, question.action, intention, Repeats::Refused), sequel);
    if (!length || (shortest && shortest->steps.size() <= *length)) continue;
    shortest = Explanation{intention, {sequel.begin(), sequel.first(*length).end()}};
  }
  return shortest;
}

Explanation IntentionMotivation::best_explanation(Explainer& explainer, const Question& question, Explanation best,
                                                  Steps sequel) {
  const bool is_imagined = context_.task().beliefs != nullptr;
  const std::vector<ActionId> imagined = is_imagined ? foreseen(question, sequel) : std::vector<ActionId>();
  if (is_imagined) sequel = imagined;
  const auto told = [&](IntentionId intention) {
    const IntentionalPath path = tracker_.begin(question.vertex, question.action, intention, Repeats::Refused);
    const std::optional<std::size_t> length = achieves(path, sequel);
    // The story's steps are explained as things are, which need not be as this agent thinks.
    return length && is_imagined && explainer.explain_all(path.vertex, sequel.first(*length)) ? std::nullopt : length;
  };
  const Intentions reasons = context_.possible_reasons(question.vertex, question.action, question.agent);
  if (reasons.size() > 1 && !best.steps.empty()) {
    for (const IntentionId intention : reasons) {
      const std::optional<std::size_t> length = told(intention);
      if (length && *length < best.steps.size()) best = {intention, {sequel.begin(), sequel.first(*length).end()}};
    }
    explainer.aside(Explainer::kFirstAllowance, [&] {
      ExplanationSearch search(explainer, *this, question, best.steps.size());
      if (search.run() == Verdict::Explained) best = search.take_explanation();
    });
  }
  if (best.steps.size() > sequel.size() || !std::ranges::equal(best.steps, sequel.first(best.steps.size()))) {
    if (const std::optional<std::size_t> length = told(best.intention)) {
      best.steps.assign(sequel.begin(), sequel.first(*length).end());
    }
  }
  return best;
}

}  // namespace agley::story
