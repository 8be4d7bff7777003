#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "planner/analysis/check_context.hpp"
#include "planner/analysis/unreachability.hpp"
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
  context.warn_of(needs, {action.place.source, needs.parts.front().offset},
                  fmt::format("{}: {} {}", heading, listed(needs.texts(context.description())),
                              needs.parts.size() == 1 ? "is never true" : "are never true together"));
}

// As the global task has them.
std::vector<world::ObjectId> unwilling_agents(const CheckContext& context, ActionId action) {
  const task::Rule& rule = context.reachability.global_task()->grounding().task().rules[action];
  std::vector<world::ObjectId> unwilling;
  if (!context.folder.empty() && context.loaded.story.party().has_any(rule.agents)) return unwilling;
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

// An abstraction's instance is no example, since it may stand for none that can run.
void warn_of_half_wanted(CheckContext& context, const pddl::Schema& action, ActionId instance) {
  std::string message = fmt::format(R"(the agents of "{}" could never all have a reason for it)", action.name);
  if (context.reachability.is_exact()) {
    const task::Grounding& grounding = context.reachability.global_task()->grounding();
    message += fmt::format(": {}, for one, leads to no goal that {} could intend and reach",
                           grounding.symbols().text(grounding.action(instance)),
                           names_of(context, unwilling_agents(context, instance)));
  }
  context.warn(action.place, std::move(message));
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

// Warns unless all the agents of some instance could want it.
void warn_if_unwanted(CheckContext& context, const pddl::Schema& action, std::span<const ActionId> instances) {
  const task::Task& task = context.reachability.global_task()->grounding().task();
  std::vector<world::ObjectId> unwilling;
  std::optional<ActionId> half_wanted;
  const std::set<world::ObjectId> allies = likely_allies(context);
  for (const ActionId instance : instances) {
    const std::vector<world::ObjectId> agents = unwilling_agents(context, instance);
    if (agents.empty() || (task.rules[instance].agents.size() == 1 && allies.contains(agents.front()))) return;
    if (!half_wanted && agents.size() < task.rules[instance].agents.size()) half_wanted = instance;
    for (const world::ObjectId agent : agents) {
      if (std::ranges::count(unwilling, agent) == 0) unwilling.push_back(agent);
    }
  }
  if (half_wanted) {
    warn_of_half_wanted(context, action, *half_wanted);
  } else {
    context.warn(action.place, fmt::format(R"(nobody could ever have a reason for "{}": it leads to no goal that )"
                                           "{} could intend and reach",
                                           action.name, names_of(context, unwilling)));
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
  for (pddl::SchemaId id = 0; id < instances.size(); ++id) {
    if (context.loaded.systems.owns_action(id)) continue;  // its system gives the reasons
    const std::vector<ActionId> running = runnable(context, instances[id]);
    if (!running.empty()) warn_if_unwanted(context, context.description().actions[id], running);
  }
}

}  // namespace agley::analysis
