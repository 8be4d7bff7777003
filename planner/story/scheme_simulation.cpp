#include "planner/story/scheme_simulation.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

namespace agley::story {
namespace {

using world::ObjectId;

constexpr std::size_t kMostSuspects = 48;

}  // namespace

SchemeSimulation::SchemeSimulation(const StoryProblem& problem, CandidatePlanner& candidates,
                                   std::span<const world::Situation> alone, Threats threats,
                                   std::function<void(std::uint32_t)> aim_at)
    : problem_(problem),
      candidates_(candidates),
      alone_(alone),
      aim_at_(std::move(aim_at)),
      threats_(std::move(threats)),
      first_(problem.settings->direction.first == First::Player ? 1 : 0),
      goes_by_rank_(problem.settings->direction.variety == 0 && !problem.settings->takes_any_story) {}

void SchemeSimulation::follow_plan() {
  for (std::uint32_t position = 1; position < std::min(alone_.size(), problem_.plan.size()); ++position) {
    const world::Action& step = problem_.plan[position - 1];
    for (const ObjectId character : audience_of(alone_[position - 1], step)) {
      exposures_[character].positions.push_back(position);
      exposures_[character].is_told |= informs(*problem_.situation.symbols, step.schema);
    }
    for (const auto& [fact, content] : alone_[position - 1].state.changes_to(alone_[position].state)) {
      if (fact.head == world::predicate_head(pddl::kIntends) && content && world::is_expression(fact.arguments.back()))
        exposures_[fact.arguments[0]].goals.emplace_back(position, fact.arguments.back());
    }
  }
}

void SchemeSimulation::start(const std::function<const Neighbourhood&()>& neighbourhood) {
  if (first_ >= std::min(alone_.size(), problem_.plan.size())) return;
  follow_plan();
  std::vector<ObjectId> suspects;
  const world::Party party = problem_.party();
  std::ranges::copy_if(problem_.situation.symbols->characters(), std::back_inserter(suspects),
                       [&](ObjectId each) { return !party.has(each) && problem_.may_act(each); });
  const auto sees_nothing = [&](ObjectId each) { return exposures_[each].positions.empty(); };
  if (suspects.size() > kMostSuspects) {
    std::erase_if(suspects, [&](ObjectId each) { return !could_threaten(each); });
    std::ranges::stable_sort(
        suspects, {}, [&](ObjectId each) { return std::pair(sees_nothing(each), neighbourhood().distance(each)); });
    suspects.resize(std::min(suspects.size(), kMostSuspects));
  }
  std::vector<std::pair<std::uint64_t, ObjectId>> lots;
  lots.reserve(suspects.size());
  for (const ObjectId suspect : suspects) lots.emplace_back(problem_.lot_of(suspect), suspect);
  std::ranges::stable_sort(lots, {}, [](const auto& each) { return each.first; });
  for (const auto& [lot, suspect] : lots) trials_.insert(trials_.end(), {{suspect, false}, {suspect, true}});
  if (goes_by_rank_) std::ranges::stable_sort(trials_, {}, &Trial::is_of_errands);
}

// Without working out their mind, which is what costs.
bool SchemeSimulation::could_threaten(ObjectId character) {
  const Exposure& exposure = exposures_[character];
  const auto is_threat = [&](world::Value goal) { return threats_.outlook({character, goal}).is_threat(); };
  const auto has_threat = [&](const world::Situation& situation) {
    return std::ranges::any_of(situation.intentions(character), is_threat, &world::Intention::goal);
  };
  return exposure.is_told || has_threat(problem_.situation) || has_threat(problem_.situation.believed_by(character)) ||
         std::ranges::any_of(exposure.goals, [&](const auto& gained) { return is_threat(gained.second); });
}

std::vector<Outset> SchemeSimulation::sights(ObjectId character) {
  const Exposure& exposure = exposures_[character];
  std::vector<Outset> outsets{{first_}};
  const auto add = [&](std::uint32_t position) {
    if (std::ranges::count(outsets, position, &Outset::position) == 0) outsets.push_back({position});
  };
  std::ranges::for_each(exposure.positions, add);
  for (const auto& [position, goal] : exposure.goals) {
    if (threats_.outlook({character, goal}).is_threat()) add(position);
  }
  return outsets;
}

std::vector<Outset> SchemeSimulation::errands(ObjectId character) {
  std::vector<Outset> outsets;
  const auto add = [&](std::uint32_t position, world::Intention errand) {
    if (!alone_[position].is_met(errand) && !threats_.outlook(errand).is_threat())
      outsets.push_back({position, errand.goal});
  };
  for (const world::Intention held : problem_.situation.believed_by(character).intentions(character)) add(first_, held);
  for (const auto& [position, goal] : exposures_[character].goals) add(position, {character, goal});
  return outsets;
}

void SchemeSimulation::run(Trial trial) {
  if (!could_threaten(trial.character)) return;
  const std::vector<Outset> outsets = trial.is_of_errands ? errands(trial.character) : sights(trial.character);
  std::ranges::move(play_out({problem_, candidates_, threats_, alone_, aim_at_}, trial.character, outsets),
                    std::back_inserter(blows_));
  std::ranges::stable_sort(blows_, {}, [](const Blow& each) { return std::tie(each.miss, each.executed); });
}

std::vector<world::Action> SchemeSimulation::next() {
  const auto may_find_better = [&] {
    return goes_by_rank_ && !trials_.front().is_of_errands && blows_.front().miss > kNearestMiss;
  };
  for (; !trials_.empty() && !candidates_.is_spent() && (blows_.empty() || may_find_better()); trials_.pop_front())
    run(trials_.front());
  if (blows_.empty()) return {};
  std::vector<world::Action> steps = std::move(blows_.front().steps);
  blows_.pop_front();
  return steps;
}

}  // namespace agley::story
