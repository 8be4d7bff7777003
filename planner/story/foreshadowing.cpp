#include "planner/story/foreshadowing.hpp"

#include <algorithm>
#include <ranges>

#include "planner/story/pace.hpp"

namespace agley::story {
namespace {

using task::ActionId;

constexpr std::size_t kStepsRetimed = 3;  // the villain's last before the blow
constexpr std::size_t kFurthestShift = 6;

enum class Warning : std::uint8_t { None, AtTheLastMoment, InTime };

class Retiming {
 public:
  Retiming(const TieGraph& ties, world::ObjectId villain) : ties_(ties), context_(ties.context), villain_(villain) {}

  void improve(ExplainedPlan& best) {
    const std::vector<ActionId> steps = best.steps;
    const Objective objective = ties_.rank_bound.objective_of(steps);
    Warning given = warning_in(steps);
    int tries = 0;
    for (const std::vector<ActionId>& order : orders_of(steps)) {
      if (given == Warning::InTime || tries == kMostTiesTried) return;
      if (!keeps_pace(order) || !is_story(context_, order)) continue;
      const Warning warning = warning_in(order);
      if (warning <= given || ties_.rank_bound.objective_of(order) != objective) continue;
      ++tries;
      std::optional<ExplainedPlan> explained_plan = ties_.explained(order);
      if (!explained_plan) continue;
      given = warning;
      best = std::move(*explained_plan);
    }
  }

 private:
  // Without the blow, which is the last.
  std::vector<std::size_t> preparations(Steps steps) const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < steps.size(); ++index) {
      if (!context_.is_players(steps[index]) && context_.task().rules[steps[index]].involves(villain_))
        found.push_back(index);
    }
    found.pop_back();
    return found;
  }

  Warning warning_in(Steps steps) const {
    const std::vector<VertexId> vertices = context_.walk(context_.start(), steps);
    for (const std::size_t index : preparations(steps)) {
      if (!context_.witnessed(steps[index], vertices[index], vertices[index + 1])) continue;
      const auto is_players = [&](ActionId step) { return context_.is_players(step); };
      return std::ranges::any_of(steps.subspan(index), is_players) ? Warning::InTime : Warning::AtTheLastMoment;
    }
    return Warning::None;
  }

  // Each order moves one preparation, and with it those that it would otherwise pass.
  std::vector<std::vector<ActionId>> orders_of(const std::vector<ActionId>& steps) const {
    std::vector<std::vector<ActionId>> orders;
    const std::vector<std::size_t> own = preparations(steps);
    const auto is_own = [&](std::size_t index) { return std::ranges::binary_search(own, index); };
    const auto add = [&](std::size_t first, std::size_t last, bool earlier) {
      std::vector<std::size_t> indices;
      std::ranges::copy(std::views::iota(first, last + 1), std::back_inserter(indices));
      std::ranges::stable_partition(indices, [&](std::size_t index) { return is_own(index) == earlier; });
      std::ranges::transform(indices, orders.emplace_back(steps).begin() + static_cast<std::ptrdiff_t>(first),
                             [&](std::size_t index) { return steps[index]; });
    };
    for (std::size_t shift = 1; shift <= kFurthestShift; ++shift) {
      for (const std::size_t index : std::span(own).last(std::min(own.size(), kStepsRetimed))) {
        if (index + shift + 1 < steps.size() && context_.is_players(steps[index + shift]))
          add(index, index + shift, false);
        if (index >= shift && context_.is_players(steps[index - shift])) add(index - shift, index, true);
      }
    }
    return orders;
  }

  bool keeps_pace(Steps steps) const {
    Pace pace(context_.problem().settings->direction, context_.task());
    Pace::Tally tally = Pace::kStart;
    return std::ranges::all_of(steps, [&](ActionId step) {
      tally = context_.is_players(step) ? pace.after_player(tally) : pace.after(tally, step);
      return tally != Pace::kExceeded;
    });
  }

  const TieGraph& ties_;
  SearchContext& context_;
  world::ObjectId villain_;
};

}  // namespace

void foreshadow(const TieGraph& ties, ExplainedPlan& best) {
  const auto backwards = std::views::reverse(best.steps);
  const auto blow = std::ranges::find_if(backwards, [&](ActionId step) { return ties.context.needs_reasons(step); });
  if (blow != backwards.end()) Retiming(ties, ties.context.task().rules[*blow].agents.front()).improve(best);
}

}  // namespace agley::story
