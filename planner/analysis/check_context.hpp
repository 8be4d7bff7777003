// To add a check, write a function like those below in a file of its own, and list it in check.cpp with its code.
// A system's checks are in its own folder, in a Registration<Check>, and run after these.
#pragma once

#include "planner/analysis/check.hpp"
#include "planner/analysis/conjunctive_query.hpp"
#include "planner/registration.hpp"

namespace agley::analysis {

// What each check is given.
struct CheckContext {
  const play::LoadedWorld& loaded;
  const std::filesystem::path& folder;
  // With the player free to do anything, and the systems' effects as happenings.
  const ReachabilityAnalysis& reachability;
  std::vector<std::string>& undecided;
  pddl::Diagnostics found;
  std::vector<Warning> under_other_codes;

  const world::Situation& start() const { return reachability.state().situation; }
  const pddl::Description& description() const { return loaded.world.description(); }

  void warn(pddl::Place place, std::string message);

  // For a check that has several codes.
  void warn_as(std::string_view code, pddl::Place place, std::string message) {
    under_other_codes.push_back({code, {pddl::Severity::Warning, std::move(place), std::move(message)}});
  }
  // For needs that cannot be met. Adds the reasons to the message.
  void warn_of(const ConjunctiveQuery& needs, pddl::Place place, std::string message);
};

struct Check {
  std::string_view name;  // the code of its warnings
  void (*run)(CheckContext&) = nullptr;
};

// Those that grounding rules out. None if the world is too large to tell.
std::vector<pddl::SchemaId> actions_without_instances(const CheckContext& context);

void check_actions_run(CheckContext& context);
void check_values_are_set(CheckContext& context);
void check_actions_have_motives(CheckContext& context);
void check_player_acts(CheckContext& context);
void check_authors_goal(CheckContext& context);
void check_goal_is_open(CheckContext& context);
void check_characters_goals(CheckContext& context);
void check_witness_is_given(CheckContext& context);
void check_beliefs_are_kept(CheckContext& context);
void check_beliefs_are_consistent(CheckContext& context);
void check_text(CheckContext& context);
void check_translations(CheckContext& context);
void check_file_names(CheckContext& context);
void check_goal_patterns(CheckContext& context);

}  // namespace agley::analysis
