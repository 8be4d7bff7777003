#include "planner/story/explainer.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/explanation_search.hpp"

namespace agley::story {

using task::ActionId;
using task::IntentionId;
using world::ObjectId;

Verdict Explainer::explain(VertexId vertex, ActionId action, Steps sequel) {
  Verdict verdict = Verdict::Explained;
  if (!context_.needs_reasons(action)) return verdict;
  for (const ObjectId agent : context_.task().rules[action].agents) {
    const Verdict answer = explain_for(vertex, action, agent, sequel);
    if (answer != Verdict::Explained) verdict = answer;
    if (answer == Verdict::Refuted) break;
  }
  if (verdict != Verdict::Explained) {
    suspects_.resize(context_.task().first_axiom, false);
    suspects_[action] = true;
  }
  return verdict;
}

std::optional<Explainer::Failure> Explainer::explain_all(VertexId from, Steps steps) {
  const std::vector<VertexId> vertices = context_.walk(from, steps);
  for (std::size_t index = steps.size(); index-- > 0;) {
    const Verdict verdict = explain(vertices[index], steps[index], steps.subspan(index + 1));
    if (verdict != Verdict::Explained) return Failure{index, verdict};
  }
  return std::nullopt;
}

// A step cannot vouch for itself, so a question that is still open counts as refuted.
std::optional<Verdict> Explainer::recall(const Question& question) {
  const auto found = answers_.find(question);
  if (found == answers_.end()) return std::nullopt;
  if (found->second.open_at == 0) return found->second.verdict;
  leans_on_ = std::min(leans_on_, found->second.open_at);
  return Verdict::Refuted;
}

// The same step with the same possible reasons. What someone failed to think of, they may once they know better.
std::uint64_t Explainer::kind_of(const Question& question) const {
  std::uint64_t kind =
      scramble(question.action + (context_.task().beliefs ? std::uint64_t{question.vertex} << 32U : 0));
  for (const IntentionId reason : context_.possible_reasons(question.vertex, question.action, question.agent)) {
    kind = scramble(kind + reason + 1);
  }
  return kind;
}

Verdict Explainer::ask(const Question& question, Steps sequel) {
  if (const std::optional<Verdict> known = recall(question)) return *known;
  if (depth_ == kDeepest) return Verdict::Unknown;
  if (depth_ == 0) last_node_ = budget_.used() + allowance_;
  answers_[question].open_at = ++depth_;
  const std::uint32_t outer_leans_on = std::exchange(leans_on_, kNoDepth);

  Answer answer;
  const std::uint64_t kind = kind_of(question);
  std::optional<Explanation> given =
      context_.task().beliefs ? read_off(question, foreseen(question, sequel)) : read_off(question, sequel);
  if (!given) given = borrow(question);
  if (given) {
    answer = {.verdict = Verdict::Explained, .explanation = std::move(*given)};
  } else if (thorough_ || failures_[kind] < kFailuresToGiveUp) {
    ExplanationSearch search(*this, question);
    answer.verdict = search.run();
    answer.explanation = search.take_explanation();
  }

  // A failure that leaned on an outer question, or ran out of that question's nodes, says nothing by itself.
  const Verdict verdict = answer.verdict;
  const bool stands =
      verdict == Verdict::Explained || depth_ == 1 || (verdict == Verdict::Refuted && leans_on_ >= depth_);
  leans_on_ = std::min(outer_leans_on, stands ? kNoDepth : leans_on_);
  --depth_;
  if (stands) {
    int& failures = failures_[kind];
    failures = verdict == Verdict::Explained || failures < 0 ? -1 : failures + 1;
    answers_[question] = std::move(answer);
  } else {
    answers_.erase(question);
  }
  return verdict;
}

std::optional<std::size_t> Explainer::achieves(IntentionalPath path, Steps steps) {
  std::size_t taken = 0;
  while (path.status == PathStatus::Going && taken < steps.size()) tracker_.advance(path, steps[taken++]);
  return path.status == PathStatus::Achieved ? std::optional(taken) : std::nullopt;
}

// What truly follows a step may be impossible to its agent.
std::vector<ActionId> Explainer::foreseen(const Question& question, Steps sequel) {
  if (sequel.empty() || !context_.allows(question.vertex, question.action)) return {};
  return context_.foreseeable(context_.step(question.vertex, question.action), sequel);
}

// Follows the sequel. Wherever it has a later step of the same agent, that step's own explanation may finish the plan.
std::optional<Explanation> Explainer::read_off(const Question& question, Steps sequel) {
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
      const auto later = answers_.find({path.vertex, sequel[taken], question.agent});
      tracker_.advance(path, sequel[taken++]);
      if (later == answers_.end() || later->second.verdict != Verdict::Explained) continue;
      const Explanation& rest = later->second.explanation;
      const std::optional<std::size_t> more = rest.intention == intention ? achieves(path, rest.steps) : std::nullopt;
      if (more) consider(intention, sequel.first(taken), Steps(rest.steps).first(*more));
      finished = more.has_value();
    }
    if (path.status == PathStatus::Achieved) consider(intention, sequel.first(taken), {});
  }
  if (!shortest) return std::nullopt;
  const VertexId after = context_.step(question.vertex, question.action);
  return explain_all(after, shortest->steps) ? std::nullopt : shortest;
}

std::optional<Explanation> Explainer::borrow(const Question& question) {
  if (lenient_ == nullptr) return std::nullopt;
  const auto found = lenient_->answers_.find(question);
  if (found == lenient_->answers_.end() || found->second.verdict != Verdict::Explained) return std::nullopt;
  return read_off(question, found->second.explanation.steps);
}

const Explanation& Explainer::explanation(VertexId vertex, ActionId action, ObjectId agent) const {
  return answers_.at({context_.believed_by(vertex, agent), action, agent}).explanation;
}

std::optional<Explanation> Explainer::explanation_in(VertexId vertex, ActionId action, ObjectId agent, Steps sequel) {
  std::optional<Explanation> shortest;
  for (const IntentionId intention : context_.possible_reasons(vertex, action, agent)) {
    const std::optional<std::size_t> length =
        achieves(tracker_.begin(vertex, action, intention, Repeats::Refused), sequel);
    if (!length || (shortest && shortest->steps.size() <= *length)) continue;
    shortest = Explanation{intention, {sequel.begin(), sequel.first(*length).end()}};
  }
  return shortest;
}

Explanation Explainer::best_explanation(VertexId vertex, ActionId action, ObjectId agent, Steps sequel) {
  Explanation best = explanation(vertex, action, agent);
  vertex = context_.believed_by(vertex, agent);
  const bool is_imagined = context_.task().beliefs != nullptr;
  const std::vector<ActionId> imagined =
      is_imagined ? foreseen({vertex, action, agent}, sequel) : std::vector<ActionId>();
  if (is_imagined) sequel = imagined;
  const auto told = [&](IntentionId intention) {
    const IntentionalPath path = tracker_.begin(vertex, action, intention, Repeats::Refused);
    const std::optional<std::size_t> length = achieves(path, sequel);
    // The story's steps are explained as things are, which need not be as this agent thinks.
    return length && is_imagined && explain_all(path.vertex, sequel.first(*length)) ? std::nullopt : length;
  };
  const Intentions reasons = context_.possible_reasons(vertex, action, agent);
  if (reasons.size() > 1 && !best.steps.empty()) {
    for (const IntentionId intention : reasons) {
      const std::optional<std::size_t> length = told(intention);
      if (length && *length < best.steps.size()) best = {intention, {sequel.begin(), sequel.first(*length).end()}};
    }
    last_node_ = budget_.used() + kFirstAllowance;
    ++depth_;
    ExplanationSearch search(*this, {vertex, action, agent}, best.steps.size());
    if (search.run() == Verdict::Explained) best = search.take_explanation();
    --depth_;
    leans_on_ = kNoDepth;
  }
  if (best.steps.size() > sequel.size() || !std::ranges::equal(best.steps, sequel.first(best.steps.size()))) {
    if (const std::optional<std::size_t> length = told(best.intention)) {
      best.steps.assign(sequel.begin(), sequel.first(*length).end());
    }
  }
  return best;
}

bool Explainer::try_harder() {
  constexpr std::int64_t kGrowth = 6;
  constexpr std::int64_t kMostAllowed = std::int64_t{1} << 40;
  if (std::exchange(thorough_, true) && allowance_ > std::min(budget_.used() + budget_.left(), kMostAllowed))
    return false;
  allowance_ *= kGrowth;
  erase_if(answers_, [](const auto& entry) { return entry.second.verdict == Verdict::Unknown; });
  erase_if(dead_ends_, [](const auto& entry) { return entry.second == Verdict::Unknown; });
  return true;
}

bool Explainer::spend(std::size_t bytes) {
  return budget_.used() < last_node_ && budget_.spend(bytes + context_.bytes());
}

ExplanationHeuristic& Explainer::estimator() { return estimator_ ? *estimator_ : estimator_.emplace(context_); }

}  // namespace agley::story
