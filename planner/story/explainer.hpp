// Decides whether a step is explained, and keeps the answers: they depend only on the vertex that the step is taken in.
// A step is explained if each of its agents would want it, which is for a Motivation to say.
//
// The recursion is tabled. A question that meets itself fails, since a step cannot vouch for itself, and a failure that
// rested on such an open question is not kept.
//
// Where characters may be mistaken, each question is asked in the state that its agent believes in, and those about the
// steps of an explanation in what that agent believes of theirs. Most true states share such a state, and so the
// answer.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "planner/story/motivation.hpp"
#include "planner/story/search_context.hpp"

namespace agley::story {

class Explainer {
 public:
  static constexpr std::int64_t kFirstAllowance = 150;

  Explainer(std::unique_ptr<Motivation> motivation, search::Budget& budget, std::int64_t allowance = kFirstAllowance)
      : motivation_(std::move(motivation)), space_(motivation_->space()), budget_(budget), allowance_(allowance) {}

  // By the characters' intentions.
  Explainer(SearchContext& context, search::Budget& budget);

  StateSpace& space() { return space_; }
  search::Budget& budget() { return budget_; }

  // `sequel` is what might come next. If it explains the step, no node is spent.
  Verdict explain(VertexId vertex, task::ActionId action, Steps sequel = {}, const Frame& frame = {});

  // The same for one of its agents.
  Verdict explain_for(VertexId vertex, task::ActionId action, world::ObjectId agent, Steps sequel = {}) {
    return ask({space_.believed_by(vertex, agent), action, agent}, sequel);
  }

  struct Failure {
    std::size_t index = 0;
    Verdict verdict = Verdict::Unknown;
  };

  // Explains the steps that follow `from`, the last first, and stops at one that it cannot.
  std::optional<Failure> explain_all(VertexId from, Steps steps);

  // For a step that was explained.
  const Explanation& explanation(VertexId vertex, task::ActionId action, world::ObjectId agent,
                                 const Frame& frame = {}) const;

  // For a step of a story that was explained: the reason with the shortest explanation, and the story's own steps as
  // that explanation if they are one.
  Explanation best_explanation(VertexId vertex, task::ActionId action, world::ObjectId agent, Steps sequel) {
    return motivation_->best_explanation(*this, {space_.believed_by(vertex, agent), action, agent},
                                         explanation(vertex, action, agent), sequel);
  }

  // The shortest explanation that the steps which follow give, supposing that they are all explained themselves.
  std::optional<Explanation> explanation_in(VertexId vertex, task::ActionId action, world::ObjectId agent,
                                            Steps sequel) {
    return motivation_->explanation_in({vertex, action, agent}, sequel);
  }

  // A question may spend only so many nodes before its verdict is Unknown. With more, it is asked again.
  void allow(std::int64_t nodes) { allowance_ = nodes; }

  // Raises that limit, and has the motivation give up its short cuts. Returns false if the whole budget was allowed
  // already, so that it would not help.
  bool try_harder();

  // Whether the action has turned out unexplained somewhere, which makes it worth checking before relying on it.
  bool is_suspect(task::ActionId action) const { return action < suspects_.size() && suspects_[action]; }

  // The rest is for a Motivation in the middle of an answer.

  bool spend(std::size_t bytes);
  std::size_t bytes() const;
  std::optional<Verdict> recall(const Question& question);
  const Explanation* known(const Question& question) const;  // null unless it was explained
  bool is_outermost() const { return depth_ == 1; }
  bool leans_on_open_question() const { return leans_on_ != kNoDepth; }

  // Runs a search as if for an outermost question with this allowance, and keeps no verdict.
  template <typename Search>
  void aside(std::int64_t nodes, const Search& search) {
    last_node_ = budget_.used() + nodes;
    ++depth_;
    search();
    --depth_;
    leans_on_ = kNoDepth;
  }

 private:
  struct Entry {
    Answer answer;
    std::uint32_t open_at = 0;  // the depth at which it is being asked, or 0 once it is answered
    std::int64_t allowed = 0;   // the nodes that it had
  };

  static constexpr std::uint32_t kNoDepth = ~0U;
  static constexpr std::uint32_t kDeepest = 48;

  Verdict ask(const Question& question, Steps sequel);
  std::int64_t nodes_on_offer() const;

  std::unique_ptr<Motivation> motivation_;
  StateSpace& space_;
  search::Budget& budget_;
  boost::unordered_flat_map<Question, Entry> answers_;
  std::vector<bool> suspects_;
  std::int64_t allowance_;
  std::int64_t last_node_ = 0;  // of the budget, for the innermost open question
  std::uint32_t depth_ = 0;
  std::uint32_t leans_on_ = kNoDepth;  // the outermost open question that the present one has met again
};

}  // namespace agley::story
