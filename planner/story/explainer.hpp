// Decides whether a step is explained, and keeps the answers: they depend only on the vertex that the step is taken in.
// An explanation is found as if every step in it could be explained, and then each of those is explained in turn.
//
// The rule is that of Ware and Young's Glaive: each agent of the step has an intentional path from it to one of its
// goals, in some possible world, whose other steps are explained too. The recursion is tabled. A question that meets
// itself fails, since a step cannot vouch for itself, and a failure that rested on such an open question is not kept.
//
// Where characters may be mistaken, each question is asked in the state that its agent believes in, and those about the
// steps of an explanation in what that agent believes of theirs. Most true states share such a state, and so the
// answer.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "planner/story/explanation_heuristic.hpp"

namespace agley::story {

enum class Verdict : std::uint8_t { Explained, Refuted, Unknown };

struct Explanation {
  task::IntentionId intention = 0;
  std::vector<task::ActionId> steps;  // those after the explained one, up to the one that achieves the goal
};

using Steps = std::span<const task::ActionId>;

class Explainer {
 public:
  Explainer(SearchContext& context, search::Budget& budget) : context_(context), budget_(budget), tracker_(context) {}

  // One that refuses detours, whatever the problem says. It first tries the explanations that this one has found, so
  // this must outlive it. Whatever it explains, this one could.
  Explainer refusing_detours() const { return {*this, PathTracker(context_, true)}; }

  // `sequel` is what might come next. If it explains the step, no node is spent.
  Verdict explain(VertexId vertex, task::ActionId action, Steps sequel = {});

  // The same for one of its agents.
  Verdict explain_for(VertexId vertex, task::ActionId action, world::ObjectId agent, Steps sequel = {}) {
    return ask({context_.believed_by(vertex, agent), action, agent}, sequel);
  }

  struct Failure {
    std::size_t index = 0;
    Verdict verdict = Verdict::Unknown;
  };

  // Explains the steps that follow `from`, the last first, and stops at one that it cannot.
  std::optional<Failure> explain_all(VertexId from, Steps steps);

  // For a step that was explained.
  const Explanation& explanation(VertexId vertex, task::ActionId action, world::ObjectId agent) const;

  // For a step of a story that was explained: the reason with the shortest explanation, and the story's own steps as
  // that explanation if they are one.
  Explanation best_explanation(VertexId vertex, task::ActionId action, world::ObjectId agent, Steps sequel);

  // The shortest explanation that the steps which follow give, supposing that they are all explained themselves.
  std::optional<Explanation> explanation_in(VertexId vertex, task::ActionId action, world::ObjectId agent,
                                            Steps sequel);

  // At first a search takes other characters' steps only where they plainly help, may spend only so many nodes before
  // its verdict is Unknown, and is not made at all for a step that has only ever failed. This lifts or raises those
  // limits, and forgets those verdicts. Returns false if the whole budget was allowed already, so that it would not
  // help.
  bool try_harder();

  // Whether the action has turned out unexplained somewhere, which makes it worth checking before relying on it.
  bool is_suspect(task::ActionId action) const { return action < suspects_.size() && suspects_[action]; }

 private:
  friend class ExplanationSearch;

  struct Question {
    VertexId vertex = 0;
    task::ActionId action = 0;
    world::ObjectId agent = 0;

    bool operator==(const Question&) const = default;
    friend std::size_t hash_value(const Question& question) {
      return (std::size_t{question.vertex} << 32U) ^ (std::size_t{question.agent} << 20U) ^ question.action;
    }
  };

  struct Answer {
    Verdict verdict = Verdict::Unknown;
    std::uint32_t open_at = 0;  // the depth at which it is being asked, or 0 once it is answered
    Explanation explanation;
  };

  static constexpr std::int64_t kFirstAllowance = 150;
  static constexpr std::int64_t kAllowanceToAvoidADetour = 75;
  static constexpr int kFailuresToGiveUp = 3;
  static constexpr std::uint32_t kNoDepth = ~0U;
  static constexpr std::uint32_t kDeepest = 48;

  Explainer(const Explainer& lenient, PathTracker tracker)
      : context_(lenient.context_),
        budget_(lenient.budget_),
        tracker_(std::move(tracker)),
        lenient_(&lenient),
        allowance_(kAllowanceToAvoidADetour) {}

  std::uint64_t kind_of(const Question& question) const;
  Verdict ask(const Question& question, Steps sequel);
  std::optional<Verdict> recall(const Question& question);
  std::optional<Explanation> read_off(const Question& question, Steps sequel);
  std::vector<task::ActionId> foreseen(const Question& question, Steps sequel);
  std::optional<Explanation> borrow(const Question& question);
  std::optional<std::size_t> achieves(IntentionalPath path, Steps steps);
  bool spend(std::size_t bytes);
  ExplanationHeuristic& estimator();

  SearchContext& context_;
  search::Budget& budget_;
  PathTracker tracker_;
  const Explainer* lenient_ = nullptr;
  std::optional<ExplanationHeuristic> estimator_;
  boost::unordered_flat_map<Question, Answer> answers_;
  boost::unordered_flat_map<PathKey, Verdict> dead_ends_;
  std::vector<bool> suspects_;
  boost::unordered_flat_map<std::uint64_t, int> failures_;  // by `kind_of`; negative once one was explained
  bool thorough_ = false;
  std::int64_t allowance_ = kFirstAllowance;
  std::int64_t last_node_ = 0;  // of the budget, for the outermost open question
  std::uint32_t depth_ = 0;
  std::uint32_t leans_on_ = kNoDepth;  // the outermost open question that the present one has met again
};

}  // namespace agley::story
