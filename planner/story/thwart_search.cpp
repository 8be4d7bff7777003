#include "planner/story/thwart_search.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/rescheduling.hpp"

namespace agley::story {
namespace {

using search::SearchGraph;
using task::ActionId;

// Most searches end sooner than this, and are quickest if they only follow the bound.
constexpr std::int64_t kPatience = 300;

// Once the nodes are spent, an ending can still pass if the story itself explains its steps.
constexpr int kFailuresWithoutNodes = 64;

}  // namespace

ThwartSearch::ThwartSearch(SearchContext& context, RankBound& rank_bound, Explainer& explainer, AllyCheck& allies,
                           Scope scope, search::Budget& budget, Incumbent& best)
    : context_(context),
      rank_bound_(rank_bound),
      scope_(scope),
      budget_(budget),
      best_(best),
      explainer_(explainer),
      allies_(allies),
      pace_(context.problem().settings->direction, context.task(),
            scope != Scope::AnyPace || context.problem().settings->direction.max_others_in_a_row),
      graph_(context.start(), {}),
      validator_(graph_, explainer),
      infos_(1) {
  enqueue_changes();
}

bool ThwartSearch::is_guided() const { return expansions_ > kPatience || context_.task().first_axiom > kCrowd; }

bool ThwartSearch::is_current(const search::OpenList::Entry& entry) const {
  return entry.stamp == infos_[entry.node].stamp && graph_.node(entry.node).cost != search::kUnreachable;
}

void ThwartSearch::enqueue(Index node) {
  NodeInfo& info = infos_[node];
  const search::Cost cost = graph_.node(node).cost;
  if (info.status == Status::Ending) {
    endings_.push({info.bound.grade, cost, node, ++info.stamp});
  } else if (info.status != Status::Closed && best_case(node) <= best_.objective) {
    const search::Cost remaining = std::max<search::Cost>(info.estimate, info.bound.steps);
    open_[info.bound.grade].push({cost + remaining, remaining, node, ++info.stamp});
  }
}

void ThwartSearch::enqueue_changes() {
  graph_.take_changes([&](Index node) {
    if (std::exchange(infos_[node].player_waits, false)) infos_[node].status = Status::Bounded;
    enqueue(node);
  });
}

search::OpenList* ThwartSearch::next_list() {
  open_.erase(open_.upper_bound(best_.objective.grade), open_.end());
  while (!open_.empty()) {
    const bool others_turn = is_guided() && expansions_ % 2 == 1;
    auto list = others_turn ? open_.upper_bound(last_turn_) : open_.begin();
    if (list == open_.end()) list = open_.begin();
    if (!list->second.empty()) return &list->second;
    open_.erase(list);
  }
  return nullptr;
}

std::optional<ThwartSearch::Index> ThwartSearch::better_ending() {
  while (!endings_.empty() && !is_current(endings_.top())) endings_.pop();
  if (endings_.empty() || best_case(endings_.top().node) >= best_.objective) return std::nullopt;
  return endings_.top().node;
}

// Endings wait in a list of their own, since `run` chooses when to validate them.
std::optional<search::OpenList::Entry> ThwartSearch::select() {
  search::OpenList* list = next_list();
  return list == nullptr ? std::nullopt : std::optional(list->pop());
}

bool ThwartSearch::evaluate(Index node) {
  if (best_case(node) > best_.objective) return false;
  if (infos_[node].status == Status::Fresh && !bound(node)) return false;
  if (probing_ || validator_.last_step_passes(node)) return true;
  enqueue_changes();
  return false;
}

// Gives the node a bound of its own. Returns whether it is still as good as its parent's made it seem.
bool ThwartSearch::bound(Index node) {
  NodeInfo& info = infos_[node];
  const SearchGraph::Node& at = graph_.node(node);
  const std::optional<RankBound::Bound> own = rank_bound_.bound(at.vertex, at.past.set);
  info.status = own ? Status::Bounded : Status::Closed;
  if (!own) return false;
  const NodeInfo guess = info;
  info.bound = *own;
  info.estimate = 0;
  if (is_guided() && best_case(node) <= best_.objective) {
    info.estimate = rank_bound_.estimate(at.vertex, at.past.set);
    info.helpful = helpful_.size();
    helpful_.push_back(rank_bound_.helpful_actions());
  }
  if (own->grade == guess.bound.grade && own->steps <= guess.bound.steps && info.estimate <= guess.estimate)
    return true;
  enqueue(node);
  return false;
}

bool ThwartSearch::is_tried(ActionId action, const SearchGraph::Node& from) const {
  const std::uint32_t position = context_.position(from.vertex);
  if (reduction_) return reduction_->is_due(action, position);
  return scope_ == Scope::EveryStep || search::contains(rank_bound_.relevant_steps()[action], position);
}

// Whether the player's step could as well come before one of those that the others have taken since their last.
bool ThwartSearch::could_come_sooner(Index node, ActionId players_step) {
  latest_steps_.assign(1, players_step);
  for (Index edge = graph_.node(node).parent;
       edge != SearchGraph::kNone && !context_.is_players(graph_.edge(edge).action); edge = graph_.node(node).parent) {
    latest_steps_.push_back(graph_.edge(edge).action);
    node = graph_.edge(edge).from;
  }
  std::ranges::reverse(latest_steps_);
  return latest_steps_.size() > 1 &&
         reduction_->can_postpone_one(graph_.node(node).vertex, graph_.node(node).past.set, latest_steps_);
}

void ThwartSearch::expand(Index node) {
  const SearchGraph::Node from = graph_.node(node);
  const NodeInfo parent = infos_[node];
  infos_[node].status = Status::Closed;
  const bool guided = parent.estimate > 0;
  const auto helps = [&](ActionId action) {
    return context_.is_players(action) || std::ranges::count(helpful_[parent.helpful], action) > 0;
  };
  if (++expansions_ % 2 == 0) last_turn_ = parent.bound.grade;
  if (expansions_ == context_.problem().settings->nodes_in_every_order && scope_ == Scope::AnyPace &&
      !pace_.limits_gaps()) {
    reduction_.emplace(context_, rank_bound_, rank_bound_.relevant_steps());
  }
  context_.moves(from.vertex, moves_);
  for (const ActionId action : moves_) {
    const bool by_player = context_.is_players(action);
    if (!by_player && !is_tried(action, from)) continue;
    if (by_player && reduction_ && could_come_sooner(node, action)) {
      infos_[node].player_waits = true;
      continue;
    }
    const Pace::Tally tally = by_player ? pace_.after_player(from.past.count) : pace_.after(from.past.count, action);
    if (tally == Pace::kExceeded) continue;
    const VertexId vertex = context_.step(from.vertex, action);
    if (context_.is_too_dear(action, from.vertex, vertex)) continue;
    const bool ends = context_.is_over(vertex);
    if (!ends && context_.position(vertex) == context_.plan().size()) continue;
    const SearchGraph::Past past{rank_bound_.after(from.past.set, action, from.vertex, vertex), tally};
    if (graph_.link(node, action, 1, vertex, past) < infos_.size()) continue;
    if (ends) {
      all_endings_.push_back(static_cast<Index>(infos_.size()));
      infos_.push_back({Status::Ending, {rank_bound_.grade(past.set, context_.position(vertex)), 0}});
    } else {
      infos_.push_back({Status::Fresh,
                        {parent.bound.grade, parent.bound.steps - 1},
                        parent.estimate - (guided && helps(action) ? 1 : 0)});
    }
  }
  enqueue_changes();
}

// Cuts the first step on the way to the ending that an ally would stop.
bool ThwartSearch::is_stopped(Index ending) {
  const std::vector<Index> edges = graph_.edges_to(ending);
  const std::optional<std::size_t> blow = allies_.first_stopped(graph_.actions_of(edges));
  if (!blow) return false;
  validator_.refute(edges[*blow]);
  budget_.in_time();  // asking spends no nodes
  return true;
}

bool ThwartSearch::validate(Index ending) {
  const std::vector<ActionId> found = graph_.actions_of(graph_.edges_to(ending));
  std::optional<std::vector<ActionId>> paced = reschedule(context_, rank_bound_, found);
  bool passes = !paced || validator_.passes(ending);
  const bool is_explained = passes && paced && (*paced == found || !explainer_.explain_all(context_.start(), *paced));
  if (is_explained) allies_.keep_if_best(best_case(ending), *paced);
  passes = passes && !is_stopped(ending);
  if (passes && (!is_explained || allies_.first_stopped(*paced))) {
    passes = false;
    best_too_fast_ = std::min(best_too_fast_, best_case(ending));
    ++infos_[ending].stamp;
  }
  if (passes) best_ = {best_case(ending), std::move(*paced)};
  enqueue_changes();
  return passes;
}

void ThwartSearch::run_to_first(std::int64_t nodes) {
  for (const std::int64_t last_node = budget_.used() + nodes; budget_.used() < last_node && budget_.in_time();) {
    const std::optional<Index> ending = better_ending();
    if (ending ? validate(*ending) : !work()) return;
  }
}

bool ThwartSearch::run(std::int64_t last_node) {
  enqueue_changes();
  std::int64_t validated_at = budget_.used();
  int late_failures = 0;
  for (bool working = true;; working = budget_.in_time() && budget_.used() < last_node && work()) {
    // An ending waits while a better grade may come, since explaining it would then be wasted; but not for long.
    while (const std::optional<Index> ending = better_ending()) {
      const bool overdue = budget_.used() - validated_at >= std::min(kPatience, budget_.left() / 2);
      const bool outranked = !open_.empty() && open_.begin()->first < infos_[*ending].bound.grade;
      if (working && outranked && !overdue) break;
      if (validate(*ending)) {
        validated_at = budget_.used();
      } else if (budget_.ended() &&
                 (budget_.stopped_by() == search::Stop::Time || ++late_failures > kFailuresWithoutNodes)) {
        return false;
      }
    }
    if (working) continue;
    if (budget_.ended() || budget_.used() >= last_node) return false;
    if (next_list() == nullptr) return true;
  }
}

bool ThwartSearch::nothing_better_at_all() {
  // With beliefs, a step that was left out can also help by putting someone where they see another.
  if (was_too_fast() || context_.task().beliefs) return false;
  probing_ = true;
  validator_.restore_doubtful();
  validator_.restore_refuted();
  enqueue_changes();
  while (!better_ending() && budget_.in_time()) {
    if (!work()) return true;
  }
  return false;
}

std::vector<ThwartSearch::Index> ThwartSearch::tied_endings() const {
  std::vector<Index> tied;
  std::ranges::copy_if(all_endings_, std::back_inserter(tied),
                       [&](Index node) { return best_case(node) == best_.objective; });
  return tied;
}

}  // namespace agley::story
