#include "tests/oracle/scene.hpp"

#include <cmath>

namespace agley::oracle {

std::string to_string(const Rank& rank) {
  return "achieved " + std::to_string(rank.goals_achieved) + ", executed " + std::to_string(rank.plan_executed) +
         ", length " + std::to_string(rank.length) + ", attempted " + std::to_string(rank.goals_attempted);
}

Scene::Scene(const pddl::Description& description, const pddl::Formula& authors_goal, story::StorySettings chosen,
             std::span<const std::string> players_plan, const std::optional<std::vector<std::string>>& facts,
             Rivalry rivalry)
    : world(description, std::move(rivalry)),
      settings(std::move(chosen)),
      start(facts ? world.read_state(*facts) : world.initial_state()),
      goal(world.terms.ground(authors_goal)) {
  for (const std::string& step : players_plan) plan.push_back(world.read_action(step));
  for (pddl::ObjectId actor = 0; settings.witness && actor < description.objects.size(); ++actor) {
    witness_.emplace_back();
    for (const pddl::ObjectId player : settings.party().members)
      witness_.back().push_back(world.terms.ground(*settings.witness, {player, actor}));
  }
}

bool Scene::is_players(const Action& action) const {
  const auto is_agent = [&](pddl::ObjectId player) { return action.involves(player); };
  return has_player() && (is_agent(settings.player) || std::ranges::any_of(settings.companions, is_agent));
}

bool Scene::is_over(const State* state, std::uint32_t played) const {
  return world.holds(goal, state) || (settings.direction.thwart == story::Thwart::Plan && played < plan.size() &&
                                      !world.holds(plan[played]->condition, state));
}

bool Scene::is_in_turn(const Action* action, std::uint32_t played) const {
  if (is_players(*action)) return played < plan.size() && plan[played] == action;
  return !has_player() || played > 0 || settings.direction.first == story::First::Any;
}

std::optional<std::string> Scene::count(const Action& action, Tally& tally) const {
  if (is_players(action)) {
    tally = {.cast = tally.cast};
    return std::nullopt;
  }
  const story::Direction& direction = settings.direction;
  if (direction.max_others_in_a_row && ++tally.others_in_a_row > *direction.max_others_in_a_row) {
    return "others take too many steps in a row";
  }
  // No story that the oracle can search comes near the loosest limits.
  for (const pddl::ObjectId agent : action.agents) {
    if (direction.max_steps_each < story::kLoosestPace && ++tally.steps[agent] > direction.max_steps_each) {
      return world.terms[agent].text + " takes too many steps while the player takes none";
    }
    if (direction.max_cast < story::kLoosestPace) tally.cast.insert(agent);
  }
  if (tally.cast.size() > direction.max_cast) return "the cast is too large";
  return std::nullopt;
}

std::vector<Intention> Scene::intentions(pddl::ObjectId character, const State* state) const {
  std::vector<Intention> held;
  for (const TermId fact : state->believed_by(character)->facts) {
    const Term& atom = world.terms[fact];
    if (atom.index == pddl::kIntends && atom.parts.size() == 2 && atom.parts[0] == character) held.push_back(fact);
  }
  return held;
}

bool Scene::wants_anything(pddl::ObjectId character, const State* state) const {
  return std::ranges::any_of(intentions(character, state), [&](Intention intention) {
    return !world.holds(goal_of(intention), state->believed_by(character));
  });
}

bool Scene::is_witnessed(const Transition& step) const {
  if (witness_.empty() || step.action->agents.empty()) return true;
  return std::ranges::any_of(step.action->agents, [&](pddl::ObjectId actor) {
    return std::ranges::any_of(
        witness_[actor], [&](TermId seen) { return world.holds(seen, step.before) || world.holds(seen, step.after); });
  });
}

bool Scene::matches(const pddl::Formula& pattern, TermId term, pddl::ObjectId self) const {
  using pddl::Kind;
  if (pattern.kind == Kind::Variable) return pattern.index != 0 || term == self;
  const Term& found = world.terms[term];
  const bool named = pattern.kind == Kind::Object || pattern.kind == Kind::Atom || pattern.kind == Kind::Fluent;
  if (pattern.kind != found.kind || (named && pattern.index != found.index) || pattern.number != found.number) {
    return false;
  }
  return std::ranges::equal(pattern.parts, found.parts,
                            [&](const pddl::Formula& part, TermId other) { return matches(part, other, self); });
}

bool Scene::matches(const story::GoalPattern& pattern, Intention intention) const {
  const pddl::ObjectId self = character_of(intention);
  const bool applies = pattern.character ? *pattern.character == self : world.terms.is_of_type(self, pattern.type);
  return applies && matches(pattern.goal, goal_of(intention), self);
}

bool Scene::is_avoided(Intention intention) const {
  return std::ranges::any_of(settings.direction.avoid,
                             [&](const story::GoalPattern& pattern) { return matches(pattern, intention); });
}

std::size_t Scene::priority(Intention intention) const {
  const std::vector<story::GoalPattern>& patterns = settings.believability.priorities;
  std::size_t place = 0;
  while (place < patterns.size() && !matches(patterns[place], intention)) ++place;
  return place;
}

std::vector<Intention> Scene::achievements(const Transition& step) const {
  std::vector<Intention> achieved;
  if (is_players(*step.action) || !is_witnessed(step)) return achieved;
  for (const pddl::ObjectId agent : step.action->agents) {
    for (const Intention intention : intentions(agent, step.before)) {
      if (makes_true(step, goal_of(intention)) && !is_avoided(intention)) achieved.push_back(intention);
    }
  }
  return achieved;
}

bool Scene::is_better(const Rank& one, const Rank& other) const {
  constexpr double kRounding = 1e-9;
  const double aim = settings.direction.plan_share * static_cast<double>(plan.size());
  const double nearer_by = std::abs(other.plan_executed - aim) - std::abs(one.plan_executed - aim);
  if (one.goals_achieved != other.goals_achieved) return one.goals_achieved > other.goals_achieved;
  if (std::abs(nearer_by) > kRounding) return nearer_by > 0;
  return one.length < other.length;
}

}  // namespace agley::oracle
