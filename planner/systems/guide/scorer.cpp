#include "planner/systems/guide/scorer.hpp"

#include <algorithm>

namespace agley::guide {

Chances chances_of_action(const Tree& tree, pddl::SchemaId action) {
  return tree.propagate([&](const Plan& plan) { return std::ranges::count(plan.actions, action) > 0; });
}

Scorer::Scorer(const GuideConfig& config, const Policy& policy)
    : config_(config), policy_(policy), risks_(config.themes.size()) {
  for (const Norm& norm : policy.norms) {
    for (const auto& [theme, value] : config.sanctions[norm.sanction].themes) {
      risks_[theme].push_back({action_chances_.size(), value});
    }
    action_chances_.push_back(chances_of_action(config.tree, norm.about.action).of_plan);
  }
}

// Formula 2 would leave a theme whose chance is 1 untouched by a value of -1, so negative values are subtracted
// instead.
double Scorer::presence(PlanId plan, ThemeId theme) const {
  double missed = 1 - config_.themes[theme].chances.of_plan[plan];
  double hindrance = 0;
  for (const Risk& risk : risks_[theme]) {
    const double share = risk.value * action_chances_[risk.norm][plan];
    if (share > 0) {
      missed *= 1 - share;
    } else {
      hindrance -= share;
    }
  }
  return std::clamp(1 - missed - hindrance, -1.0, 1.0);
}

double Scorer::score(PlanId plan) const {
  double sum = 0;
  for (const auto& [theme, weight] : policy_.preferences) sum += weight * presence(plan, theme);
  return sum;
}

}  // namespace agley::guide
