#include "planner/analysis/check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "planner/analysis/check_context.hpp"
#include "planner/analysis/unreachability.hpp"
#include "planner/pddl/declarations.hpp"
#include "planner/pddl/library.hpp"

namespace agley::analysis {
namespace {

constexpr std::array kChecks{
    Check{"action_never_runs", check_actions_run},
    Check{"value_missing", check_values_are_set},
    Check{"action_without_motive", check_actions_have_motives},
    Check{"player_never_acts", check_player_acts},
    Check{"goal_unreachable", check_authors_goal},
    Check{"goal_holds", check_goal_is_open},
    Check{"intention_unreachable", check_characters_goals},
    Check{"witness_missing", check_witness_is_given},
    Check{"belief_too_deep", check_beliefs_are_kept},
    Check{"belief_contradictory", check_beliefs_are_consistent},
    Check{"text_missing", check_text},
    Check{"translation_missing", check_translations},
    Check{"file_misnamed", check_file_names},
    Check{"pattern_never_matches", check_goal_patterns},
};

// What a system's effect brings about is possible too.
world::Situation with_systems_acting(const world::World& world) {
  if (world.description().interventions.empty()) return world.start();
  return world::World(pddl::with_interventions_as_actions(world.description())).start();
}

std::string what_was_left_out(const ReachabilityAnalysis& reachability) {
  if (reachability.global_task() == nullptr && reachability.state().situation.may_be_mistaken()) {
    return "this world has beliefs, and either is too large to check or negates a parameter of type expression, so "
           "nothing "
           "was decided about which actions can run, which goals can be reached or who could have a reason for what";
  }
  if (reachability.global_task() == nullptr) {
    return "this world is too large to check, even with its objects merged, so nothing was decided about which actions "
           "can run, which goals can be reached or who could have a reason for what";
  }
  const auto count = [](const world::Symbols& symbols) { return symbols.objects_of(pddl::kObjectType).size(); };
  return fmt::format(
      "this world is too large to check object by object, so its {} objects were merged into {} classes of like ones. "
      "Each warning is true, but a fault may have been missed if it depends on a number, or on which of two like "
      "objects is meant",
      count(reachability.state().symbols()), count(reachability.representatives()));
}

}  // namespace

CheckResult check(const play::LoadedWorld& loaded, const std::filesystem::path& folder) {
  const StoryState start{with_systems_acting(loaded.world),
                         {.player = loaded.story.player, .companions = loaded.story.companions}};
  const ReachabilityAnalysis reachability(start, start.description().goal);
  CheckResult report;
  if (!reachability.keeps_objects_apart()) report.undecided.push_back(what_was_left_out(reachability));
  const auto run = [&](const Check& each) {
    CheckContext context{loaded, folder, reachability, report.undecided};
    each.run(context);
    for (pddl::Diagnostic& found : context.found) report.warnings.push_back({each.name, std::move(found)});
    std::ranges::move(context.under_other_codes, std::back_inserter(report.warnings));
  };
  std::ranges::for_each(kChecks, run);
  std::ranges::for_each(Registration<Check>::all(), run);
  return report;
}

void CheckContext::warn(pddl::Place place, std::string message) {
  // A world need not use all of the library that it includes.
  if (found.size() > pddl::kMaxWarnings || pddl::is_from_library(place)) return;
  if (found.size() == pddl::kMaxWarnings) {
    message = fmt::format("more than {} warnings of this kind; the rest are left out", pddl::kMaxWarnings);
  }
  found.push_back({pddl::Severity::Warning, std::move(place), std::move(message)});
}

void CheckContext::warn_of(const ConjunctiveQuery& needs, pddl::Place place, std::string message) {
  if (found.size() < pddl::kMaxWarnings && !pddl::is_from_library(place)) {
    const std::vector<Text> reasons = explain_unreachable(reachability, needs);
    if (!reasons.empty()) message += '.';
    for (const Text& sentence : reasons) message.append(" ").append(sentence.text);
  }
  warn(std::move(place), std::move(message));
}

// The loader itself lists the gaps in a text.json that exists.
void check_text(CheckContext& context) {
  const std::filesystem::path file = context.folder / "text.json";
  if (context.folder.empty() || pddl::source_exists(file)) return;
  const std::vector<std::string> missing = context.loaded.narrator.missing(context.loaded.world.start());
  if (missing.empty()) return;
  context.warn({std::make_shared<pddl::Source>(pddl::Source{file.string(), ""})},
               "this file does not exist, so there is no text for " + listed(missing));
}

}  // namespace agley::analysis
