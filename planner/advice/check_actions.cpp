#include <fmt/core.h>

#include <algorithm>

#include "planner/advice/check.hpp"
#include "planner/advice/trail.hpp"

namespace agley::advice {
namespace {

using world::ActionId;

// By schema: its instances that can run.
std::vector<std::vector<ActionId>> runnable_instances(const Inspection& inspection) {
  const world::Tuples& actions = inspection.grounding().symbols().actions;
  std::vector<std::vector<ActionId>> instances(inspection.description().actions.size());
  for (ActionId action = 0; action < actions.size(); ++action) {
    const bool is_intervention = actions[action].head >= instances.size();
    if (!is_intervention && inspection.possible.can_run(action)) instances[actions[action].head].push_back(action);
  }
  return instances;
}

bool is_social_move(const Inspection& inspection, pddl::SchemaId id) {
  return inspection.loaded.social && inspection.loaded.social->move_of(id) != nullptr;
}

// A move may wait for a trait that the player has yet to choose. Grounding allows for that, so it alone is asked.
void warn_if_never_made(Inspection& inspection, pddl::SchemaId id) {
  const world::Tuples& actions = inspection.grounding().symbols().actions;
  if (std::ranges::find(actions, id, &world::Tuple::head) != actions.end()) return;
  const pddl::Schema& move = inspection.description().actions[id];
  inspection.warn(move.place, fmt::format(R"("{}" can never be made: its conditions never hold, or it is the player's )"
                                          "and its volition is never above 0",
                                          move.name));
}

void warn_never_runs(Inspection& inspection, const pddl::Schema& action) {
  const std::string heading = fmt::format(R"("{}" can never run)", action.name);
  if (const pddl::Variable* empty = parameter_without_objects(inspection.grounding().symbols(), action)) {
    inspection.warn(action.place, fmt::format("{}: no object is of type {}, as {} must be", heading,
                                              inspection.description().types[empty->type].name, empty->name));
    return;
  }
  Needs needs{.scope = action.parameters};
  needs.add(action.condition);
  if (can_be_met(inspection.possible, needs)) {
    inspection.warn(action.place, heading + ": its precondition is never true");
    return;
  }
  needs = unmeetable_core(inspection.possible, std::move(needs));
  inspection.warn_of(needs, {action.place.source, needs.parts.front().offset},
                     fmt::format("{}: {} {}", heading, listed(needs.texts(inspection.description())),
                                 needs.parts.size() == 1 ? "is never true" : "are never true together"));
}

std::vector<std::string> unwilling_agents(const Inspection& inspection, ActionId action) {
  const world::Rule& rule = inspection.grounding().task().rules[action];
  std::vector<std::string> names;
  if (!inspection.folder.empty() && rule.involves(inspection.loaded.story.player)) return names;
  for (const world::ObjectId agent : rule.agents) {
    if (!inspection.possible.could_want(action, agent)) names.push_back(inspection.grounding().object_name(agent));
  }
  return names;
}

// Warns unless all the agents of some instance could want it.
void warn_if_unwanted(Inspection& inspection, const pddl::Schema& action, std::span<const ActionId> instances) {
  std::vector<std::string> unwilling;
  std::optional<ActionId> half_wanted;
  for (const ActionId instance : instances) {
    const std::vector<std::string> names = unwilling_agents(inspection, instance);
    if (names.empty()) return;
    if (!half_wanted && names.size() < inspection.grounding().task().rules[instance].agents.size()) {
      half_wanted = instance;
    }
    for (const std::string& name : names) {
      if (std::ranges::count(unwilling, name) == 0) unwilling.push_back(name);
    }
  }
  if (half_wanted) {
    inspection.warn(action.place,
                    fmt::format(R"(the agents of "{}" could never all have a reason for it: {}, for one, leads to no )"
                                "goal that {} could intend and reach",
                                action.name, inspection.grounding().action_text(*half_wanted),
                                listed(unwilling_agents(inspection, *half_wanted))));
  } else {
    inspection.warn(action.place, fmt::format(R"(nobody could ever have a reason for "{}": it leads to no goal that )"
                                              "{} could intend and reach",
                                              action.name, listed(unwilling)));
  }
}

}  // namespace

void check_actions_run(Inspection& inspection) {
  const auto instances = runnable_instances(inspection);
  for (pddl::SchemaId id = 0; id < instances.size() && inspection.found.size() <= pddl::kMaxWarnings; ++id) {
    if (is_social_move(inspection, id)) {
      warn_if_never_made(inspection, id);
    } else if (instances[id].empty()) {
      warn_never_runs(inspection, inspection.description().actions[id]);
    }
  }
}

void check_actions_have_motives(Inspection& inspection) {
  const auto instances = runnable_instances(inspection);
  for (pddl::SchemaId id = 0; id < instances.size(); ++id) {
    if (is_social_move(inspection, id)) continue;  // in a session, its volition is reason enough
    if (!instances[id].empty()) warn_if_unwanted(inspection, inspection.description().actions[id], instances[id]);
  }
}

}  // namespace agley::advice
