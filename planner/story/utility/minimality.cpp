#include "planner/story/utility/minimality.hpp"

#include <boost/unordered/unordered_flat_set.hpp>
#include <utility>

namespace agley::story {
namespace {

// Depth first. A step is explained only once the steps are known to reach the utility, which few do.
class SubsequenceSearch {
 public:
  SubsequenceSearch(UtilitySpace& space, Explainer& explainer, Steps plan, const Frame& frame, double above)
      : space_(space), explainer_(explainer), plan_(plan), frame_(frame), above_(above) {}

  ShorterPlan run(VertexId from) && {
    extend(from, 0);
    return std::move(found_);
  }

 private:
  static constexpr int kMostVisits = 50'000;

  // Returns whether some steps from `next` on may reach the utility, explained or not.
  bool extend(VertexId vertex, std::size_t next) {
    if (++visits_ > kMostVisits || !explainer_.budget().in_time()) {
      found_.verdict = Verdict::Unknown;
      return true;
    }
    const bool is_shorter = found_.steps.size() < next;
    if (is_shorter && hopeless_.contains({vertex, next})) return false;
    bool reaches = found_.steps.size() < plan_.size() && !found_.steps.empty() &&
                   exceeds(space_.utility(frame_.planner, vertex), above_);
    if (reaches) judge();
    for (std::size_t index = next; index < plan_.size() && found_.verdict != Verdict::Explained; ++index) {
      if (!space_.can_run(vertex, plan_[index])) continue;
      found_.steps.push_back(plan_[index]);
      vertices_.push_back(vertex);
      reaches |= extend(space_.step(vertex, plan_[index]), index + 1);
      if (found_.verdict == Verdict::Explained) break;
      found_.steps.pop_back();
      vertices_.pop_back();
    }
    if (is_shorter && !reaches) hopeless_.emplace(vertex, next);
    return reaches;
  }

  void judge() {
    Verdict all = Verdict::Explained;
    for (std::size_t index = 0; index < vertices_.size(); ++index) {
      const Verdict verdict =
          explainer_.explain(vertices_[index], found_.steps[index], {}, frame_.after(frame_.planner ? index : 0));
      if (verdict == Verdict::Refuted) return;
      if (verdict == Verdict::Unknown) all = verdict;
    }
    found_.verdict = all;
  }

  UtilitySpace& space_;
  Explainer& explainer_;
  Steps plan_;
  Frame frame_;
  double above_;
  ShorterPlan found_;
  std::vector<VertexId> vertices_;  // before each of its steps
  boost::unordered_flat_set<std::pair<VertexId, std::size_t>> hopeless_;
  int visits_ = 0;
};

}  // namespace

ShorterPlan find_shorter_plan(UtilitySpace& space, Explainer& explainer, VertexId from, Steps plan, const Frame& frame,
                              double above) {
  return SubsequenceSearch(space, explainer, plan, frame, above).run(from);
}

}  // namespace agley::story
