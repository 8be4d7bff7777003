#include "planner/analysis/causal_chain.hpp"

#include <algorithm>

#include "planner/analysis/replay.hpp"

namespace agley::analysis {
namespace {

using task::Literal;

class ChainFinder {
 public:
  ChainFinder(const task::Grounding& grounding, task::IntentionId intention)
      : grounding_(grounding), task_(grounding.task()), graph_(grounding.relaxed()), intention_(intention) {}

  void add_step(std::uint32_t step, bool consents, const task::Trace& trace) {
    for (std::size_t index = 0; index < trace.size(); ++index) {
      const task::Trace::Event event = trace[index];
      events_.push_back({step,
                         index > 0,
                         index > 0 || consents,
                         {event.needs.begin(), event.needs.end()},
                         {event.gives.begin(), event.gives.end()},
                         {event.cuts.begin(), event.cuts.end()}});
    }
  }

  // Breadth first, with the goal as one last event.
  std::vector<CausalLink> find(task::StateView end) {
    Event& goal = events_.emplace_back();
    add_support(task_.intentions[intention_].goal, end, goal.needs);
    for (const task::Delegation& delegation : task_.delegations) {
      if (std::ranges::count(delegation.intentions, intention_) > 0) goal.needs.push_back(delegation.fact);
    }
    for (const Literal literal : events_.front().gives) extend(kNoParent, 0, literal);
    for (std::size_t next = 0; next < ends_.size(); ++next) {
      if (reaches_goal(next)) return links_to(next);
    }
    return {};
  }

 private:
  struct Event {
    std::uint32_t step = 0;
    bool is_axiom = false;
    bool carries = true;
    std::vector<Literal> needs;
    std::vector<Literal> gives;
    std::vector<Literal> cuts;
  };

  struct End {
    std::size_t parent = 0;
    std::size_t event = 0;
    Literal fact;
    std::vector<task::FactId> used;  // in rising order
  };

  static constexpr std::size_t kNoParent = ~std::size_t{0};
  static constexpr std::size_t kMostEnds = 5000;

  world::ObjectId character() const { return task_.intentions[intention_].character; }

  bool asks_for(Literal delegation, Literal need) const {
    return std::ranges::any_of(graph_.orders[need.index()], [&](const task::RelaxedGraph::Order& order) {
      return order.character == character() && order.delegation == delegation;
    });
  }

  // Otherwise, extends the chain through each later event that relies on it.
  bool reaches_goal(std::size_t end) {
    const Literal fact = ends_[end].fact;
    const bool is_order = std::ranges::count(task_.delegations, fact, &task::Delegation::fact) > 0;
    bool intact = true;
    for (std::size_t index = ends_[end].event + 1; index < events_.size() && (intact || is_order); ++index) {
      const Event& event = events_[index];
      const bool is_goal = index + 1 == events_.size();
      const bool relies = std::ranges::any_of(
          event.needs, [&](Literal need) { return (need == fact && (intact || is_goal)) || asks_for(fact, need); });
      if (relies && is_goal) return true;
      if (relies && event.carries) {
        for (const Literal given : event.gives) extend(end, index, given);
      }
      intact &= std::ranges::count(event.cuts, fact) == 0;
    }
    return false;
  }

  void extend(std::size_t parent, std::size_t event, Literal fact) {
    End end{parent, event, fact, parent == kNoParent ? std::vector<task::FactId>() : ends_[parent].used};
    if (std::ranges::binary_search(end.used, fact.fact()) || ends_.size() == kMostEnds) return;
    end.used.insert(std::ranges::lower_bound(end.used, fact.fact()), fact.fact());
    const auto is_as_good = [&](const End& other) {
      return other.event == event && other.fact == fact && std::ranges::includes(end.used, other.used);
    };
    if (std::ranges::none_of(ends_, is_as_good)) ends_.push_back(std::move(end));
  }

  std::vector<CausalLink> links_to(std::size_t end) const {
    std::vector<CausalLink> links;
    for (; end != kNoParent; end = ends_[end].parent) {
      const Event& event = events_[ends_[end].event];
      links.push_back({event.step, event.is_axiom, grounding_.text(ends_[end].fact)});
    }
    std::ranges::reverse(links);
    return links;
  }

  const task::Grounding& grounding_;
  const task::Task& task_;
  const task::RelaxedGraph& graph_;
  task::IntentionId intention_;
  std::vector<Event> events_;
  std::vector<End> ends_;
};

}  // namespace

std::vector<CausalLink> causal_chain(const StoryState& state, const IntentionalPlan& intended) {
  StoryState now = state;
  for (const world::Action& step : intended.steps) {
    if (!now.is_open(intended.intention)) return {};
    now.take(step);
  }
  Replay replay(state.situation, intended.steps, state.symbols().expression(intended.intention.goal));
  const std::optional<task::IntentionId> intention = replay.grounding().find(intended.intention);
  if (!intention) return {};
  ChainFinder finder(replay.grounding(), *intention);
  for (std::uint32_t step = 0; step < intended.steps.size(); ++step) {
    finder.add_step(step, state.symbols().involves(intended.steps[step], intended.intention.character),
                    replay.advance());
  }
  return finder.find(replay.state());
}

}  // namespace agley::analysis
