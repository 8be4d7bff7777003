#include "planner/analysis/story_state.hpp"

#include <algorithm>
#include <utility>

#include "planner/story/thwart.hpp"
#include "planner/world/belief_list.hpp"

namespace agley::analysis {
namespace {

template <typename Change>
void settle_or_refuse(Change change) {
  try {
    change();
  } catch (const world::UnsettledAxioms& error) {
    throw error.refusal();
  }
}

// A state of the same game, from which nothing is known yet but its size.
StoryState starting_at(const world::Situation& situation, const StoryState& like) {
  StoryState state{situation, like.settings, like.has_player};
  state.origin->is_large = like.origin->is_large;
  return state;
}

}  // namespace

bool StoryState::is_in_turn(const world::Action& action) const {
  if (is_players(action)) return !plan.empty() && plan.front() == action;
  return !has_player || settings.direction.first == story::First::Any;
}

bool StoryState::is_open(world::Intention intention) const {
  const world::Situation believed = situation.believed_by(intention.character);
  return believed.is_held(intention) && !believed.is_met(intention);
}

void StoryState::take(const world::Action& action) {
  settle_or_refuse([&] { situation.apply(action); });
  past.push_back(action);
  if (!is_players(action) || !is_in_turn(action)) return;
  plan.erase(plan.begin());
  settings.direction.first = story::First::Any;
}

std::vector<world::Intention> StoryState::intentions(world::ObjectId character) const {
  std::vector<world::Intention> held = situation.believed_by(character).intentions(character);
  auto rest = held.begin();
  for (const pddl::Formula& fact : description().initial) {
    if (fact.kind != pddl::Kind::Atom || fact.index != pddl::kIntends || fact.parts.size() != 2) continue;
    if (fact.parts[0].index != character) continue;
    const auto found = std::find(rest, held.end(), world::Intention{character, symbols().find(fact.parts[1])});
    if (found != held.end()) std::rotate(rest++, found, found + 1);
  }
  return held;
}

std::vector<world::Intention> StoryState::wants(world::ObjectId character) const {
  std::vector<world::Intention> open = intentions(character);
  std::erase_if(open, [&](world::Intention intention) { return !is_open(intention); });
  return open;
}

StoryState StoryState::moved_to(const world::Situation& other) const {
  StoryState moved = starting_at(other, *this);
  moved.plan = plan;
  return moved;
}

StoryState StoryState::believed_by(world::ObjectId character) const {
  if (!situation.may_be_mistaken()) return *this;
  StoryState believed = moved_to(situation.believed_by(character));
  if (description().witness) {
    believed.has_player = false;
    believed.plan.clear();
  }
  return believed;
}

StoryState StoryState::given(std::vector<pddl::Formula> facts) const {
  world::Situation changed = situation;
  settle_or_refuse([&] { changed.apply(pddl::Formula{.parts = std::move(facts)}); });
  return moved_to(changed);
}

pddl::Description StoryState::description_from_here() const {
  pddl::Description edited = description();
  edited.initial.clear();
  for (const world::Assignment& each : situation.state.all()) {
    if (symbols().is_derived(each.atom.head)) continue;
    edited.initial.push_back(world::belief_formula(symbols(), {{}, each}));
  }
  for (const world::Belief& belief : world::list_beliefs(situation)) {
    edited.initial.push_back(world::belief_formula(symbols(), belief));
  }
  return edited;
}

StoryState StoryState::in_world(pddl::Description edited, const world::Deadline& deadline) const {
  const world::Situation start = world::read_or_refuse(
      world::Refusal::Code::TooLarge, [] { return "/world"; },
      [&] { return world::World(std::move(edited), deadline).start(); });
  StoryState other = starting_at(start, *this);
  other.plan.reserve(plan.size());
  for (const world::Action& step : plan) other.plan.push_back(other.symbols().action(symbols().call(step)));
  return other;
}

StoryState first_state(const world::Situation& situation, story::StorySettings settings,
                       std::span<const std::string> plan) {
  StoryState state{situation, std::move(settings), !plan.empty()};
  if (state.has_player) state.plan = story::read_player_plan(situation, state.settings, plan);
  return state;
}

}  // namespace agley::analysis
