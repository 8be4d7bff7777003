#include "planner/story/rescheduling.hpp"

#include <algorithm>

namespace agley::story {
namespace {

using task::ActionId;

class Rescheduler {
 public:
  Rescheduler(SearchContext& context, const RankBound& rank_bound, std::vector<ActionId> steps)
      : context_(context),
        rank_bound_(rank_bound),
        steps_(std::move(steps)),
        most_(context.problem().settings->direction.max_steps_each) {}

  // From the last gap to the first, since what one sheds the one before it must take.
  std::optional<std::vector<ActionId>> run() && {
    for (std::size_t end = steps_.size();;) {
      std::size_t begin = end;
      while (begin > 0 && !context_.is_players(steps_[begin - 1])) --begin;
      if (const std::optional<std::size_t> surplus = first_surplus(begin, end)) {
        if (begin == 0 || !move_back(begin - 1, *surplus)) return std::nullopt;
      } else if (begin == 0) {
        return std::move(steps_);
      } else {
        end = begin - 1;
      }
    }
  }

 private:
  std::optional<std::size_t> first_surplus(std::size_t begin, std::size_t end) const {
    const auto gap = std::span(steps_).subspan(begin, end - begin);
    const auto is_hurried = [&](world::ObjectId agent) {
      const auto is_its = [&](ActionId step) { return context_.task().rules[step].involves(agent); };
      return std::cmp_greater(std::ranges::count_if(gap, is_its), most_);
    };
    for (std::size_t index = begin; gap.size() > most_ && index < end; ++index) {
      if (std::ranges::any_of(context_.task().rules[steps_[index]].agents, is_hurried)) return index;
    }
    return std::nullopt;
  }

  // Alone, or else with the steps between, which it may depend on.
  bool move_back(std::size_t players, std::size_t step) {
    if (!objective_) objective_ = rank_bound_.objective_of(steps_);
    for (const std::size_t first : {step, players + 1}) {
      std::vector<ActionId> moved = steps_;
      const auto at = [&](std::size_t index) { return moved.begin() + static_cast<std::ptrdiff_t>(index); };
      std::rotate(at(players), at(first), at(step + 1));
      if (!is_story(context_, moved) || rank_bound_.objective_of(moved) != objective_) continue;
      steps_ = std::move(moved);
      return true;
    }
    return false;
  }

  SearchContext& context_;
  const RankBound& rank_bound_;
  std::vector<ActionId> steps_;
  std::uint32_t most_;
  std::optional<Objective> objective_;
};

}  // namespace

bool is_story(SearchContext& context, Steps steps) {
  VertexId vertex = context.start();
  for (const ActionId step : steps) {
    if (context.is_over(vertex) || !context.allows(vertex, step)) return false;
    const VertexId before = std::exchange(vertex, context.step(vertex, step));
    if (context.is_too_dear(step, before, vertex)) return false;
  }
  return context.is_over(vertex);
}

std::optional<std::vector<ActionId>> reschedule(SearchContext& context, const RankBound& rank_bound,
                                                std::vector<ActionId> steps) {
  return Rescheduler(context, rank_bound, std::move(steps)).run();
}

}  // namespace agley::story
