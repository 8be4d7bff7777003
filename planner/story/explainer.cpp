#include "planner/story/explainer.hpp"

#include <algorithm>
#include <utility>

namespace agley::story {

using task::ActionId;
using world::ObjectId;

Verdict Explainer::explain(VertexId vertex, ActionId action, Steps sequel, const Frame& frame) {
  Verdict verdict = Verdict::Explained;
  if (!space_.needs_reasons(action)) return verdict;
  for (const ObjectId agent : space_.task().rules[action].agents) {
    if (agent == frame.planner) continue;
    const Verdict answer = ask({space_.believed_by(vertex, agent), action, agent, frame.room}, sequel);
    if (answer != Verdict::Explained) verdict = answer;
    if (answer == Verdict::Refuted) break;
  }
  if (verdict != Verdict::Explained) {
    suspects_.resize(space_.task().first_axiom, false);
    suspects_[action] = true;
  }
  return verdict;
}

std::optional<Explainer::Failure> Explainer::explain_all(VertexId from, Steps steps) {
  const std::vector<VertexId> vertices = space_.walk(from, steps);
  for (std::size_t index = steps.size(); index-- > 0;) {
    const Verdict verdict = explain(vertices[index], steps[index], steps.subspan(index + 1));
    if (verdict != Verdict::Explained) return Failure{index, verdict};
  }
  return std::nullopt;
}

std::int64_t Explainer::nodes_on_offer() const {
  return depth_ == 0 ? allowance_ : (last_node_ - budget_.used()) / motivation_->nested_divisor();
}

// A step cannot vouch for itself, so a question that is still open counts as refuted.
std::optional<Verdict> Explainer::recall(const Question& question) {
  const auto found = answers_.find(question);
  if (found == answers_.end()) return std::nullopt;
  const Entry& entry = found->second;
  if (entry.open_at != 0) {
    leans_on_ = std::min(leans_on_, entry.open_at);
    return Verdict::Refuted;
  }
  if (entry.answer.verdict == Verdict::Unknown && entry.allowed < nodes_on_offer()) return std::nullopt;
  return entry.answer.verdict;
}

Verdict Explainer::ask(const Question& question, Steps sequel) {
  if (const std::optional<Verdict> plain = motivation_->at_a_glance(question)) return *plain;
  if (const std::optional<Verdict> known = recall(question)) return *known;
  if (depth_ == kDeepest) return Verdict::Unknown;
  const std::int64_t allowed = nodes_on_offer();
  const std::int64_t outer_last_node = std::exchange(last_node_, budget_.used() + allowed);
  answers_[question] = {.open_at = ++depth_};
  const std::uint32_t outer_leans_on = std::exchange(leans_on_, kNoDepth);

  Answer answer = motivation_->would_want(*this, question, sequel);

  // A failure that leaned on an outer question, or ran out of that question's nodes, says nothing by itself.
  const Verdict verdict = answer.verdict;
  const bool had_own_nodes = motivation_->nested_divisor() > 1;
  const bool stands = verdict == Verdict::Explained || depth_ == 1 ||
                      ((verdict == Verdict::Refuted || had_own_nodes) && leans_on_ >= depth_);
  leans_on_ = std::min(outer_leans_on, stands ? kNoDepth : leans_on_);
  last_node_ = outer_last_node;
  --depth_;
  if (stands) {
    motivation_->learn(question, verdict);
    answers_[question] = {.answer = std::move(answer), .allowed = allowed};
  } else {
    answers_.erase(question);
  }
  return verdict;
}

const Explanation* Explainer::known(const Question& question) const {
  const auto found = answers_.find(question);
  return found != answers_.end() && found->second.answer.verdict == Verdict::Explained
             ? &found->second.answer.explanation
             : nullptr;
}

const Explanation& Explainer::explanation(VertexId vertex, ActionId action, ObjectId agent, const Frame& frame) const {
  static const Explanation at_a_glance;
  const Explanation* found = known({space_.believed_by(vertex, agent), action, agent, frame.room});
  return found != nullptr ? *found : at_a_glance;
}

bool Explainer::try_harder() {
  constexpr std::int64_t kGrowth = 6;
  constexpr std::int64_t kMostAllowed = std::int64_t{1} << 40;
  if (!motivation_->be_thorough() && allowance_ > std::min(budget_.used() + budget_.left(), kMostAllowed)) return false;
  allowance_ *= kGrowth;
  erase_if(answers_, [](const auto& entry) { return entry.second.answer.verdict == Verdict::Unknown; });
  return true;
}

std::size_t Explainer::bytes() const { return space_.bytes() + (answers_.bucket_count() * sizeof(*answers_.begin())); }

bool Explainer::spend(std::size_t bytes) { return budget_.used() < last_node_ && budget_.spend(bytes + this->bytes()); }

}  // namespace agley::story
