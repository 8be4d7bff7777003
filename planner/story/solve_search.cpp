#include "planner/story/solve_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

namespace agley::story {
namespace {

using search::Cost;
using search::kUnreachable;
using search::RelaxedPlanner;
using search::SearchGraph;
using task::ActionId;

constexpr Cost kHaste = 3;

// Of stories about as long, one with fewer joint actions needs fewer reasons, and plainer ones.
constexpr Cost kStepPrice = 8;

constexpr Cost kDistrust = 8 * kStepPrice;

// How long to go on looking for a shorter story, in nodes taken from the lists.
constexpr std::int64_t kTurnsToShorten = 300;

// So many expansions without a lower estimate are a plateau.
constexpr std::int64_t kPlateau = 32;

// A shorter search for any story would not repay the work of finding which objects are interchangeable. A proof must
// exhaust whatever it generates, so it prunes from the start.
constexpr std::int64_t kExpansionsBeforeSymmetry = 32;

std::vector<search::Positions> usable_within(const SearchContext& context, std::span<const search::Positions> windows) {
  std::vector<search::Positions> usable = context.motive_relevance().by_operator();
  for (ActionId action = 0; action < windows.size(); ++action) {
    for (const task::OperatorId op : context.relaxed().operators_of(action)) usable[op] &= windows[action];
  }
  return usable;
}

Cost in_millionths(double cost) { return std::llround(cost * pddl::kMillionths); }

// The largest that divides every cost, since small prices make for a faster queue.
Cost cost_unit_of(const task::Task& task) {
  Cost unit = 0;
  for (const task::Rule& action : task.actions()) {
    unit = action.varying_cost ? 1 : std::gcd(unit, in_millionths(action.least_cost));
  }
  return std::max<Cost>(unit, 1);
}

std::vector<Cost> prices_for(const task::Task& task, Aim aim, Cost unit) {
  std::vector<Cost> prices;
  prices.reserve(task.first_axiom);
  for (const task::Rule& action : task.actions()) {
    if (aim == Aim::AnyStory) {
      prices.push_back(kStepPrice + std::max<Cost>(std::ssize(action.agents) - 1, 0));
    } else {
      prices.push_back(aim == Aim::Cheapest ? in_millionths(action.least_cost) / unit : 1);
    }
  }
  return prices;
}

}  // namespace

SolveSearch::SolveSearch(SearchContext& context, Explainer& explainer, Aim aim, Steps required,
                         std::vector<search::Positions> windows, search::Budget& budget)
    : context_(context),
      aim_(aim),
      required_(required),
      windows_(std::move(windows)),
      budget_(budget),
      cost_unit_(aim == Aim::Cheapest ? cost_unit_of(context.task()) : 1),
      prices_(prices_for(context.task(), aim, cost_unit_)),
      usable_(usable_within(context, windows_)),
      planner_(context.task(), context.relaxed(), prices_,
               aim == Aim::AnyStory ? RelaxedPlanner::Combine::Sum : RelaxedPlanner::Combine::Largest),
      counters_(context.task(), context.relaxed(), prices_, usable_),
      graph_(context.start(), {}),
      validator_(graph_, explainer),
      infos_(1) {
  if (aim != Aim::AnyStory && required.empty()) landmarks_.emplace(context.task(), context.relaxed(), prices_, usable_);
  if (context.goal_holds(context.start())) infos_[0].status = required.empty() ? Status::Ending : Status::Closed;
}

Cost SolveSearch::price_of(Steps steps) const {
  Cost sum = 0;
  for (const ActionId action : steps) sum += prices_[action];
  return sum;
}

Cost SolveSearch::price_in(VertexId vertex, ActionId action) const {
  const task::Rule& rule = context_.task().rules[action];
  return aim_ == Aim::Cheapest && rule.varying_cost ? in_millionths(rule.cost(context_.state(vertex)))
                                                    : prices_[action];
}

void SolveSearch::enqueue(Index node) {
  NodeInfo& info = infos_[node];
  if (info.status == Status::Closed) return;
  const Cost cost = graph_.node(node).cost;
  careful_.push({cost + info.estimate, info.estimate, node, ++info.stamp});
  if (aim_ != Aim::AnyStory) return;
  hasty_.push({cost + kHaste * info.estimate, info.estimate, node, info.stamp});
  early_.push({cost, info.status == Status::Fresh ? 0 : info.estimate, node, info.stamp});
  if (info.preferred) preferred_.push({info.estimate, cost, node, info.stamp});
  if (info.novel) novel_.push({info.estimate, cost, node, info.stamp});
}

search::OpenList& SolveSearch::next_exploring_list() {
  const std::array lists{&careful_, &hasty_, &preferred_, &novel_};
  search::OpenList& list = *lists[expansions_ % (expansions_ - last_progress_ < kPlateau ? 2 : 4)];
  return list.empty() ? careful_ : list;
}

// Null if nothing is left that could cost less.
search::OpenList* SolveSearch::next_list(Cost below) {
  const bool is_dry = careful_.empty() || careful_.top().priority >= below;
  if (aim_ != Aim::AnyStory || careful_.empty()) return is_dry ? nullptr : &careful_;
  if (below == kUnreachable) return &next_exploring_list();
  if (++turns_to_shorten_ > kTurnsToShorten) return nullptr;
  if (!is_dry && (turns_to_shorten_ % 2 == 0 || early_.empty())) return &careful_;
  return early_.empty() ? nullptr : &early_;
}

Cost SolveSearch::estimate(Index node) {
  const Steps still_required = required_.subspan(graph_.node(node).past.count);
  const task::NodeId goal = context_.goal_node();
  planned_for_ = node;
  const task::StateView state = context_.state(graph_.node(node).vertex);
  search::Landmarks found;
  if (landmarks_) {
    const Cost repeats = counters_.cost_of_repeats(state, goal, found);
    return landmark_sum_ = std::min(repeats + landmarks_->estimate(state, goal, found), kUnreachable);
  }
  planner_.explore(state, usable_, still_required.empty() ? goal : RelaxedPlanner::kEverything);
  Cost farthest = planner_.cost(goal);
  for (const ActionId action : still_required) {
    farthest = std::max(farthest, planner_.cost_of_firing(context_.relaxed().first_operator[action]));
  }
  if (farthest == kUnreachable || aim_ != Aim::AnyStory) return farthest;
  for (const ActionId action : still_required) planner_.plan_to_fire(context_.relaxed().first_operator[action]);
  planner_.plan_for(goal);
  return planner_.plan_cost() + counters_.cost_of_repeats(state, goal, found);
}

void SolveSearch::find_moves(VertexId vertex) {
  context_.moves(vertex, moves_);
  std::erase_if(moves_, [&](ActionId action) { return windows_[action] == 0; });
  if (!symmetry_ && !context_.task().beliefs && (aim_ != Aim::AnyStory || expansions_ > kExpansionsBeforeSymmetry)) {
    // A required step stands only for itself, and one that is left out for none that is not.
    std::vector<std::uint32_t> colours(windows_.size());
    std::ranges::transform(windows_, colours.begin(), [](search::Positions window) { return window == 0 ? 0 : 1; });
    for (const ActionId action : required_) colours[action] = 2 + action;
    symmetry_.emplace(context_, colours, budget_);
  }
  if (!symmetry_ || symmetry_->empty()) return;
  if (aim_ == Aim::AnyStory)
    std::ranges::stable_partition(moves_, [&](ActionId move) { return planner_.in_plan(move); });
  symmetry_->prune(context_.state(vertex), moves_);
}

void SolveSearch::expand(Index node) {
  if ((aim_ == Aim::AnyStory || landmarks_) && planned_for_ != node) estimate(node);
  const SearchGraph::Node from = graph_.node(node);
  const Cost remaining = infos_[node].estimate;
  infos_[node].status = Status::Closed;
  ++expansions_;
  if (remaining < least_estimate_) {
    least_estimate_ = remaining;
    last_progress_ = expansions_;
  }
  find_moves(from.vertex);
  for (const ActionId action : moves_) {
    const VertexId vertex = context_.step(from.vertex, action);
    if (context_.is_too_dear(action, from.vertex, vertex)) continue;
    const bool is_next = from.past.count < required_.size() && required_[from.past.count] == action;
    const SearchGraph::Past past{.count = from.past.count + (is_next ? 1 : 0)};
    const bool ends = context_.goal_holds(vertex);
    if (ends && past.count < required_.size()) continue;
    const Index child = graph_.link(node, action, price_in(from.vertex, action), vertex, past);
    if (child == infos_.size())
      infos_.push_back(ends ? NodeInfo{Status::Ending} : first_info(remaining, action, vertex));
    if (aim_ == Aim::AnyStory && planner_.in_plan(action)) prefer(child);
  }
}

SolveSearch::NodeInfo SolveSearch::first_info(Cost before, ActionId action, VertexId vertex) {
  if (aim_ != Aim::AnyStory) {
    return {.estimate =
                std::max(before - prices_[action], landmarks_ ? landmark_sum_ - landmarks_->paid_by(action) : 0)};
  }
  return {.estimate = std::max<Cost>(before - (planner_.in_plan(action) ? prices_[action] : 0), 0),
          .novel = seen_[before].add(context_.state(vertex), context_.task())};
}

void SolveSearch::prefer(Index node) {
  NodeInfo& info = infos_[node];
  // One that was never enqueued is about to be.
  if (std::exchange(info.preferred, true) || info.stamp == 0) return;
  preferred_.push({info.estimate, graph_.node(node).cost, node, info.stamp});
}

// Whether a symmetric node, with as many of the required steps behind it, was reached as cheaply.
bool SolveSearch::is_shadowed(Index node) {
  if (!symmetry_ || symmetry_->empty()) return false;
  const SearchGraph::Node& own = graph_.node(node);
  const std::pair orbit(symmetry_->canonical_digest(context_.state(own.vertex)), own.past.count);
  Index& cheapest = cheapest_of_orbit_.try_emplace(orbit, node).first->second;
  if (own.cost < graph_.node(cheapest).cost) cheapest = node;
  if (cheapest != node) shadowed_.emplace_back(node, cheapest);
  return cheapest != node;
}

// A cut is all that makes a path dearer, and so all that can bring a node out of another's shadow.
void SolveSearch::learn_from_cut() {
  std::erase_if(shadowed_, [&](const std::pair<Index, Index>& nodes) {
    const bool is_free = graph_.node(nodes.first).cost < graph_.node(nodes.second).cost;
    if (is_free) enqueue(nodes.first);
    return is_free;
  });
  distrust_failed_motives();
}

// A motive that looked good enough and was not will look so again. From now on, relaxed plans seek another.
void SolveSearch::distrust_failed_motives() {
  if (aim_ != Aim::AnyStory) return;
  const SearchGraph::Edge& failed = validator_.last_cut();
  const task::StateView state = context_.state(graph_.node(failed.from).vertex);
  for (const task::RelaxedGraph::Gate& gate : context_.relaxed().gates[failed.action]) {
    if (state.holds(context_.task().intentions[gate.intention].held)) planner_.discourage(gate.op, kDistrust);
  }
}

std::optional<search::OpenList::Entry> SolveSearch::select() {
  graph_.take_changes([&](Index node) { enqueue(node); });
  search::OpenList* list = next_list(below_);
  is_from_early_ = list == &early_;
  return list == nullptr ? std::nullopt : std::optional(list->pop());
}

bool SolveSearch::is_current(const search::OpenList::Entry& entry) const {
  const NodeInfo& info = infos_[entry.node];
  return entry.stamp == info.stamp && info.status != Status::Closed && graph_.node(entry.node).cost < below_;
}

bool SolveSearch::evaluate(Index node) {
  if (is_shadowed(node)) return false;
  if (NodeInfo& info = infos_[node]; info.status == Status::Fresh) {
    const Cost guess = std::exchange(info.estimate, estimate(node));
    info.status = info.estimate == kUnreachable ? Status::Closed : Status::Estimated;
    if (info.estimate > guess || is_from_early_) {
      enqueue(node);
      return false;
    }
  }
  if (validator_.last_step_passes(node)) return true;
  learn_from_cut();
  return false;
}

std::size_t SolveSearch::bytes() const {
  return context_.bytes() + graph_.bytes() + careful_.bytes() + hasty_.bytes() + preferred_.bytes();
}

std::optional<SolveSearch::Found> SolveSearch::next(Cost below, std::int64_t last_node) {
  below_ = below;
  for (;; learn_from_cut()) {
    const auto [kind, node] = search::best_first(*this, budget_, last_node);
    ran_dry_ = kind == search::SearchStatus::Kind::Exhausted;
    if (kind != search::SearchStatus::Kind::Solved) return std::nullopt;
    if (validator_.passes(node)) return Found{graph_.actions_of(graph_.edges_to(node)), graph_.node(node).cost};
  }
}

}  // namespace agley::story
