// The search for one agent's reason for one step, over all that anyone could do next. It is guided towards the agent's
// goals, but leaves nothing out, so running dry refutes the step.
#pragma once

#include <boost/unordered/unordered_flat_set.hpp>
#include <optional>
#include <vector>

#include "planner/search/open_list.hpp"
#include "planner/story/intention_motivation.hpp"

namespace agley::story {

class ExplanationSearch {
 public:
  // With `fewer_than`, it looks for the shortest explanation that has fewer steps than that.
  ExplanationSearch(Explainer& explainer, IntentionMotivation& motivation, Question question,
                    std::optional<std::size_t> fewer_than = {});

  Verdict run();
  Explanation take_explanation() { return std::move(found_); }

 private:
  struct Node {
    IntentionalPath path;
    std::uint32_t parent = 0;
    task::ActionId action = 0;
    std::uint32_t depth = 0;
  };

  enum class Next : std::uint8_t { GoOn, Restart, Found, GiveUp };

  Next attempt();
  Next visit(Node node);
  Next check(const Node& last);
  std::vector<task::ActionId> trimmed(const IntentionalPath& path);
  bool is_barred(VertexId vertex, task::ActionId action);

  Explainer& explainer_;
  IntentionMotivation& motivation_;
  SearchContext& context_;
  Question question_;
  std::optional<std::size_t> fewer_than_;
  Repeats repeats_ = Repeats::Ignored;
  bool in_doubt_ = false;  // whether something was skipped without being refuted
  boost::unordered_flat_set<std::pair<VertexId, task::ActionId>> barred_;
  Explanation found_;

  std::vector<Node> nodes_;
  search::OpenList open_;  // an entry is a node and, as its stamp, the action to take there
  boost::unordered_flat_set<PathKey> seen_;
  std::vector<task::ActionId> moves_;
};

}  // namespace agley::story
