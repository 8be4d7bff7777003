// Lazy validation of edges, as in Bohlin and Kavraki's Lazy PRM. A story search takes every step that could be
// explained, and this explains only those on the path of a story that it would return. A step that fails is cut from
// the graph, and the search goes on along the next cheapest path.
//
// A story is returned only once all its steps have passed. A verdict depends on the step and its vertex alone, so a
// refuted edge is in no valid story. An undecided edge is restored before anything is called proven.
#pragma once

#include <vector>

#include "planner/search/search_graph.hpp"
#include "planner/story/explainer.hpp"

namespace agley::story {

class LazyValidator {
 public:
  using Index = search::SearchGraph::Index;

  LazyValidator(search::SearchGraph& graph, Explainer& explainer) : graph_(graph), explainer_(explainer) {}

  // Whether every step on the cheapest path to the node is explained.
  bool passes(Index node) {
    const std::vector<Index> edges = graph_.edges_to(node);
    const std::vector<task::ActionId> steps = graph_.actions_of(edges);
    const auto failure = explainer_.explain_all(graph_.node(search::SearchGraph::kRoot).vertex, steps);
    if (failure) cut(edges[failure->index], failure->verdict);
    return !failure;
  }

  // Whether the last step of that path is explained, or at least has never been found wanting.
  bool last_step_passes(Index node) {
    const Index edge = graph_.node(node).parent;
    if (edge == search::SearchGraph::kNone || !explainer_.is_suspect(graph_.edge(edge).action)) return true;
    const Verdict verdict = explainer_.explain(graph_.node(graph_.edge(edge).from).vertex, graph_.edge(edge).action);
    if (verdict != Verdict::Explained) cut(edge, verdict);
    return verdict == Verdict::Explained;
  }

  // For a step that no valid story takes from its vertex, for some other reason than a want of motive.
  void refute(Index edge) { cut(edge, Verdict::Refuted); }

  const search::SearchGraph::Edge& last_cut() const { return graph_.edge(last_cut_); }

  // These put cut steps back, and return whether there were any.
  bool restore_doubtful() { return restore(doubtful_); }
  bool restore_refuted() { return restore(refuted_); }

 private:
  void cut(Index edge, Verdict verdict) {
    graph_.cut(last_cut_ = edge);
    (verdict == Verdict::Refuted ? refuted_ : doubtful_).push_back(edge);
  }

  bool restore(std::vector<Index>& edges) {
    for (const Index edge : edges) graph_.restore(edge);
    return !std::exchange(edges, {}).empty();
  }

  search::SearchGraph& graph_;
  Explainer& explainer_;
  Index last_cut_ = 0;
  std::vector<Index> refuted_;
  std::vector<Index> doubtful_;
};

}  // namespace agley::story
