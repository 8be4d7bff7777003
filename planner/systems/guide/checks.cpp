// Parts of the game master's tree and policy that can have no effect.
#include <fmt/core.h>

#include <algorithm>

#include "planner/analysis/check_context.hpp"
#include "planner/systems/guide/lines.hpp"

namespace agley::analysis {
namespace {

// The survey knows what the systems' own effects can bring about, so nothing that it rules out can happen.
void check_guide_conditions(CheckContext& context) {
  const GlobalTask* global_task = context.reachability.global_task();
  if (global_task == nullptr) return;
  const guide::Tree& tree = guide::config_of(context.loaded).tree;
  const auto examine = [&](const auto& node, const std::optional<pddl::Formula>& condition, std::string_view key) {
    if (!condition || !global_task->compile(*condition).is_never()) return;
    context.warn(node.place, fmt::format(R"(the "{}" of "{}" can never hold)", key, node.name));
  };
  for (const guide::Goal& goal : tree.goals) examine(goal, goal.done, "done");
  for (const guide::Plan& plan : tree.plans) {
    examine(plan, plan.when, "when");
    examine(plan, plan.done, "done");
  }
}

void check_guide_obligations(CheckContext& context) {
  const guide::GuideConfig& settings = guide::config_of(context.loaded);
  for (const guide::Norm& norm : settings.policy.norms) {
    const auto has_it = [&](const guide::Plan& plan) {
      return std::ranges::count(plan.actions, norm.about.action) > 0;
    };
    if (norm.duty != guide::Duty::Oblige || norm.within || std::ranges::any_of(settings.tree.plans, has_it)) continue;
    context.warn({std::make_shared<pddl::Source>(pddl::Source{(context.folder / "guide.txt").string(), ""})},
                 fmt::format(R"("{}" never binds, because no plan has that action; add it to a plan's "actions", )"
                             R"(or set a deadline with "within")",
                             guide::line_of(settings, norm)));
  }
}

const Registration<Check> kGuideChecks{{"plan_never_holds", check_guide_conditions},
                                       {"obligation_never_binds", check_guide_obligations}};

}  // namespace
}  // namespace agley::analysis
