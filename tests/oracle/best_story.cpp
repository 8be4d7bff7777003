// A breadth-first search of explained steps. Two stories that end at the same Point have the same futures and score
// alike on the first two criteria, so only the shortest can be best; their Histories settle the fourth.
#include <deque>

#include "tests/oracle/brute_force.hpp"

namespace agley::oracle {
namespace {

constexpr std::size_t kMostHistories = 200'000;

struct Point {
  NodeId node = 0;
  Tally tally;
  std::set<Intention> achieved;

  auto operator<=>(const Point&) const = default;
};

struct History {
  std::set<std::vector<Intention>> ties;  // for each agent of a witnessed step, the reasons that may be given
  std::set<TermId> made_true;

  auto operator<=>(const History&) const = default;
};

struct Arrival {
  Path path;
  std::set<History> histories;
};

class StorySearch {
 public:
  StorySearch(const Scene& scene, BruteForce& search, const StepFilter& allows)
      : scene_(scene), allows_(allows), search_(search), graph_(search.graph()) {
    for (const Node& node : graph_.nodes) {
      for (const TermId fact : node.state->facts) {
        if (scene.world.terms[fact].index == pddl::kIntends) goals_.insert(scene.goal_of(fact));
      }
    }
  }

  std::optional<BestStory> run() {
    if (scene_.world.holds(scene_.goal, scene_.start)) return std::nullopt;
    arrivals_[{}] = {{}, {History{}}};
    for (queue_.emplace_back(); !queue_.empty(); queue_.pop_front()) {
      const Point& point = queue_.front();
      const Node& node = graph_.nodes[point.node];
      if (scene_.is_over(node.state, node.played)) {
        consider(point);
      } else if (node.played < scene_.plan.size()) {
        for (const EdgeId id : node.edges) extend(point, id);
      }
    }
    return best_;
  }

 private:
  void extend(const Point& point, EdgeId id) {
    const Edge& edge = graph_.edges[id];
    if (!edge.usable) return;
    Point next{edge.to, point.tally, point.achieved};
    if (scene_.count(*edge.step->action, next.tally)) return;
    for (const Intention intention : scene_.achievements(*edge.step)) next.achieved.insert(intention);

    const Arrival& from = arrivals_.at(point);
    if (allows_ && !allows_(from.path, id)) return;
    const auto [entry, added] = arrivals_.try_emplace(next, Arrival{from.path});
    if (added) {
      entry->second.path.push_back(id);
      queue_.push_back(next);
    }
    if (entry->second.path.size() != from.path.size() + 1) return;
    for (const History& history : from.histories) entry->second.histories.insert(after(history, id));
  }

  History after(History history, EdgeId id) {
    if (++histories_made_ > kMostHistories) throw GaveUp();
    const Transition& step = *graph_.edges[id].step;
    for (const TermId goal : goals_) {
      if (scene_.makes_true(step, goal)) history.made_true.insert(goal);
    }
    if (scene_.is_witnessed(step)) {
      for (const std::vector<Intention>& tie : search_.plainest_reasons(id)) history.ties.insert(tie);
    }
    return history;
  }

  // The values of `goals_attempted` that some choice of reasons gives.
  std::set<std::uint32_t> attempts(const History& history) const {
    std::set<std::set<Intention>> choices{std::set<Intention>{}};
    for (const std::vector<Intention>& tie : history.ties) {
      std::set<std::set<Intention>> longer;
      for (const Intention reason : tie) {
        const bool counts = !scene_.is_avoided(reason) && !history.made_true.contains(scene_.goal_of(reason));
        for (std::set<Intention> choice : choices) {
          if (counts) choice.insert(reason);
          longer.insert(std::move(choice));
        }
      }
      choices = std::move(longer);
    }
    std::set<std::uint32_t> counts;
    for (const std::set<Intention>& choice : choices) counts.insert(static_cast<std::uint32_t>(choice.size()));
    return counts;
  }

  void consider(const Point& end) {
    const Arrival& arrival = arrivals_.at(end);
    const Rank rank{static_cast<std::uint32_t>(end.achieved.size()), graph_.nodes[end.node].played,
                    static_cast<std::uint32_t>(arrival.path.size())};
    if (best_ && scene_.is_better(best_->rank, rank)) return;
    if (!best_ || scene_.is_better(rank, best_->rank)) best_ = {rank, 0, arrival.path};
    for (const History& history : arrival.histories) {
      const std::set<std::uint32_t> counts = attempts(history);
      best_->surely_attempted = std::max(best_->surely_attempted, *counts.begin());
      best_->rank.goals_attempted = std::max(best_->rank.goals_attempted, *counts.rbegin());
    }
  }

  const Scene& scene_;
  const StepFilter& allows_;
  BruteForce& search_;
  const Graph& graph_;
  std::set<TermId> goals_;  // that anyone ever intends
  std::map<Point, Arrival> arrivals_;
  std::deque<Point> queue_;
  std::size_t histories_made_ = 0;
  std::optional<BestStory> best_;
};

}  // namespace

std::optional<BestStory> best_story(const Scene& scene, BruteForce& search, const StepFilter& allows) {
  return StorySearch(scene, search, allows).run();
}

}  // namespace agley::oracle
