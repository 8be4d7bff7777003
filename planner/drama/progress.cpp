#include "planner/drama/progress.hpp"

#include <algorithm>

#include "planner/drama/rules.hpp"

namespace agley::drama {
namespace {

constexpr std::size_t kMostKeptGroundings = 16;

CompiledPlots::Conditions compile_plot(const Settings& settings,
                                       const std::shared_ptr<const world::Grounding>& grounding) {
  CompiledPlots::Conditions conditions{grounding};
  for (const Point& point : settings.points) {
    conditions.revealed.push_back(grounding->compile(fact_about(settings.revealed, point)));
    conditions.closed.push_back(grounding->compile(fact_about(settings.closed, point)));
    try {
      conditions.available.push_back(grounding->compile(point.condition));
    } catch (const pddl::InputError& error) {
      throw pddl::InputError(point.place, error.what());
    }
  }
  for (const Storyline& storyline : settings.storylines)
    conditions.leads.push_back(grounding->compile(storyline.leads));
  return conditions;
}

}  // namespace

std::shared_ptr<const CompiledPlots::Conditions> CompiledPlots::find(
    const Settings& settings, const std::shared_ptr<const world::Grounding>& grounding) {
  std::unique_lock lock(mutex_);
  std::erase_if(kept_, [](const auto& kept) { return kept->grounding.expired(); });
  const auto found = std::ranges::find(kept_, grounding, [](const auto& kept) { return kept->grounding.lock(); });
  if (found != kept_.end()) {
    std::rotate(found, found + 1, kept_.end());
    return kept_.back();
  }
  lock.unlock();
  auto made = std::make_shared<const Conditions>(compile_plot(settings, grounding));
  lock.lock();
  if (kept_.size() == kMostKeptGroundings) kept_.erase(kept_.begin());
  kept_.push_back(made);
  return made;
}

}  // namespace agley::drama
