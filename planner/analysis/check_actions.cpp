#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "planner/analysis/check_context.hpp"
#include "planner/analysis/delegation.hpp"
#include "planner/analysis/unreachability.hpp"
#include "planner/pddl/library.hpp"
#include "planner/play/story_settings.hpp"
#include "planner/story/allies.hpp"

namespace agley::analysis {
namespace {

using task::ActionId;

// By schema: its instances in the global task. None if there is no global task.
std::vector<std::vector<ActionId>> instances_by_schema(const CheckContext& context) {
  if (context.reachability.global_task() == nullptr) return {};
  const task::Grounding& grounding = context.reachability.global_task()->grounding();
  std::vector<std::vector<ActionId>> instances(context.description().actions.size());
  for (ActionId action = 0; action < grounding.task().first_axiom; ++action) {
    const pddl::SchemaId schema = grounding.action(action).schema;
    const bool is_authors = schema < instances.size();
    if (is_authors && !grounding.task().rules[action].condition.is_never()) instances[schema].push_back(action);
  }
  return instances;
}

std::vector<ActionId> runnable(const CheckContext& context, std::vector<ActionId> instances) {
  std::erase_if(instances, [&](ActionId action) { return !context.reachability.can_run(action); });
  return instances;
}

void warn_never_runs(CheckContext& context, const pddl::Schema& action) {
  const std::string heading = fmt::format(R"("{}" can never run)", action.name);
  if (const pddl::Variable* empty = parameter_without_objects(*context.start().symbols, action)) {
    context.warn(action.place, fmt::format("{}: no object is of type {}, as {} must be", heading,
                                           context.description().types[empty->type].name, empty->name));
    return;
  }
  ConjunctiveQuery needs{.scope = action.parameters};
  needs.add(action.condition);
  if (can_be_met(context.reachability, needs)) {
    context.warn(action.place, heading + ": its precondition is never true");
    return;
  }
  needs = unmeetable_core(context.reachability, std::move(needs));
  // What a world has added to an action of the library's comes last.
  const pddl::Formula& blamed = pddl::is_from_library(action.place) ? needs.parts.back() : needs.parts.front();
  context.warn_of(needs, action.place_at(blamed.offset),
                  fmt::format("{}: {} {}", heading, listed(needs.texts(context.description())),
                              needs.parts.size() == 1 ? "is never true" : "are never true together"));
}

// Bare PDDL files name none.
world::Party players_in(const CheckContext& context) {
  return context.folder.empty() ? world::Party() : context.loaded.story.party();
}

// As the global task has them.
std::vector<world::ObjectId> unwilling_agents(const CheckContext& context, ActionId action) {
  const task::Rule& rule = context.reachability.global_task()->grounding().task().rules[action];
  std::vector<world::ObjectId> unwilling;
  if (players_in(context).has_any(rule.agents)) return unwilling;
  std::ranges::copy_if(rule.agents, std::back_inserter(unwilling),
                       [&](world::ObjectId agent) { return !context.reachability.could_want(action, agent); });
  return unwilling;
}

// Everyone whom those stand for.
std::string names_of(const CheckContext& context, std::span<const world::ObjectId> representatives) {
  const world::Symbols& symbols = *context.start().symbols;
  std::vector<std::string> names;
  for (const world::ObjectId representative : representatives) {
    for (const world::ObjectId object : symbols.objects_of(symbols.description().objects[representative].type)) {
      if (context.reachability.global_task()->representative(object) == representative)
        names.push_back(symbols.text(object));
    }
  }
  return listed(names);
}

// A sentence to end a warning with, or nothing.
std::string advice_to_delegate(const CheckContext& context, DelegationFinder& finder,
                               std::span<const ActionId> instances) {
  const task::Grounding& grounding = context.reachability.global_task()->grounding();
  for (const ActionId instance : instances) {
    const std::vector<world::ObjectId> agents = unwilling_agents(context, instance);
    const auto has_lead = [&](world::ObjectId agent) { return finder.find(instance, agent).has_value(); };
    if (agents.empty() || !std::ranges::all_of(agents, has_lead)) continue;
    if (!context.reachability.is_exact())
      return ". But it could lead someone else to such a goal, and a (delegated ...) in its effect would give a reason";
    return fmt::format(". But {} could lead someone else to such a goal, and {} in its effect would give a reason",
                       grounding.symbols().text(grounding.action(instance)),
                       finder.fact_of(*finder.find(instance, agents.front())));
  }
  return "";
}

// An abstraction's instance is no example, since it may stand for none that can run.
std::string words_for_half_wanted(const CheckContext& context, const pddl::Schema& action, ActionId instance) {
  std::string message = fmt::format(R"(the agents of "{}" could never all have a reason for it)", action.name);
  if (context.reachability.keeps_objects_apart()) {
    const task::Grounding& grounding = context.reachability.global_task()->grounding();
    message += fmt::format(": {}, for one, leads to no goal that {} could intend and reach",
                           grounding.symbols().text(grounding.action(instance)),
                           names_of(context, unwilling_agents(context, instance)));
  }
  return message;
}

// The representatives of those who start out on the player's side. Any step of their own might stop a blow.
std::set<world::ObjectId> likely_allies(const CheckContext& context) {
  const story::StorySettings& settings = context.loaded.story;
  if (!settings.believability.allies) return {};
  const pddl::Formula goal = play::authors_goal(context.description());
  const story::Allies allies(settings, goal, context.start(), {});
  std::set<world::ObjectId> found;
  for (const world::Intention intention : context.start().intentions()) {
    if (allies.is_on_players_side(intention) || context.start().is_held({settings.player, intention.goal}))
      found.insert(context.reachability.global_task()->representative(intention.character));
  }
  return found;
}

// Warns unless all the agents of some instance could want it. An action that only a player would take is no fault,
// unless it is plain that the others lack nothing but a `delegated`.
void warn_if_unwanted(CheckContext& context, DelegationFinder& finder, const pddl::Schema& action,
                      std::span<const ActionId> instances) {
  const task::Task& task = context.reachability.global_task()->grounding().task();
  std::vector<world::ObjectId> unwilling;
  std::optional<ActionId> half_wanted;
  bool has_players_step = false;
  const std::set<world::ObjectId> allies = likely_allies(context);
  for (const ActionId instance : instances) {
    const bool is_players = players_in(context).has_any(task.rules[instance].agents);
    has_players_step = has_players_step || is_players;
    if (is_players) continue;
    const std::vector<world::ObjectId> agents = unwilling_agents(context, instance);
    if (agents.empty() || (task.rules[instance].agents.size() == 1 && allies.contains(agents.front()))) return;
    if (!half_wanted && agents.size() < task.rules[instance].agents.size()) half_wanted = instance;
    for (const world::ObjectId agent : agents) {
      if (std::ranges::count(unwilling, agent) == 0) unwilling.push_back(agent);
    }
  }
  if (has_players_step && !context.reachability.is_exact()) return;
  const std::string advice = advice_to_delegate(context, finder, instances);
  if (has_players_step && advice.empty()) return;
  if (half_wanted && !has_players_step) {
    context.warn(action.place, words_for_half_wanted(context, action, *half_wanted) + advice);
  } else {
    context.warn(
        action.place,
        fmt::format(
            R"(nobody{} could ever have a reason for "{}": it leads to no goal that {} could intend and reach{})",
            has_players_step ? " but a player" : "", action.name, names_of(context, unwilling), advice));
  }
}

}  // namespace

std::vector<pddl::SchemaId> actions_without_instances(const CheckContext& context) {
  const auto instances = instances_by_schema(context);
  std::vector<pddl::SchemaId> actions;
  for (pddl::SchemaId id = 0; id < instances.size(); ++id) {
    if (instances[id].empty()) actions.push_back(id);
  }
  return actions;
}

void check_actions_run(CheckContext& context) {
  const auto instances = instances_by_schema(context);
  for (pddl::SchemaId id = 0; id < instances.size() && context.found.size() <= pddl::kMaxWarnings; ++id) {
    if (context.loaded.systems.owns_action(id) || !runnable(context, instances[id]).empty()) continue;
    warn_never_runs(context, context.description().actions[id]);
  }
}

void check_actions_have_motives(CheckContext& context) {
  const auto instances = instances_by_schema(context);
  if (instances.empty()) return;
  DelegationFinder finder(context.reachability, players_in(context));
  for (pddl::SchemaId id = 0; id < instances.size(); ++id) {
    if (context.loaded.systems.owns_action(id)) continue;  // its system gives the reasons
    const std::vector<ActionId> running = runnable(context, instances[id]);
    if (!running.empty()) warn_if_unwanted(context, finder, context.description().actions[id], running);
  }
}

}  // namespace agley::analysis
