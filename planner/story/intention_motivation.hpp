// The rule of Ware and Young's Glaive: an agent wants a step if there is an intentional path from it to one of their
// goals, in some possible world, whose other steps are explained too. An explanation is found as if every step in it
// could be explained, and then each of those is explained in turn.
//
// At first a search takes other characters' steps only where they plainly help, and is not made at all for a step that
// has only ever failed.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <optional>
#include <vector>

#include "planner/story/explainer.hpp"
#include "planner/story/explanation_heuristic.hpp"

namespace agley::story {

class IntentionMotivation final : public Motivation {
 public:
  explicit IntentionMotivation(SearchContext& context) : context_(context), tracker_(context) {}
  IntentionMotivation(SearchContext& context, const Explainer& lenient)
      : context_(context), tracker_(context, true), lenient_(&lenient) {}

  StateSpace& space() override { return context_; }
  std::optional<Verdict> at_a_glance(const Question& question) override;
  Answer would_want(Explainer& explainer, const Question& question, Steps sequel) override;
  void learn(const Question& question, Verdict verdict) override;
  bool be_thorough() override;
  std::optional<Explanation> explanation_in(const Question& question, Steps sequel) override;
  Explanation best_explanation(Explainer& explainer, const Question& question, Explanation best, Steps sequel) override;

 private:
  friend class ExplanationSearch;

  static constexpr int kFailuresToGiveUp = 3;

  std::uint64_t kind_of(const Question& question) const;
  std::optional<Explanation> read_off(Explainer& explainer, const Question& question, Steps sequel);
  std::vector<task::ActionId> foreseen(const Question& question, Steps sequel);
  std::optional<std::size_t> achieves(IntentionalPath path, Steps steps);
  ExplanationHeuristic& estimator() { return estimator_ ? *estimator_ : estimator_.emplace(context_); }

  SearchContext& context_;
  PathTracker tracker_;
  const Explainer* lenient_ = nullptr;
  std::optional<ExplanationHeuristic> estimator_;
  boost::unordered_flat_map<PathKey, Verdict> dead_ends_;
  boost::unordered_flat_map<std::uint64_t, int> failures_;  // by `kind_of`; negative once one was explained
  bool thorough_ = false;
};

// One that refuses detours, whatever the problem says. It first tries the explanations that the lenient one has found,
// which must outlive it. Whatever it explains, the lenient one could.
Explainer refusing_detours(SearchContext& context, Explainer& lenient);

}  // namespace agley::story
