// The part of a GameMaster that holds the player to the norms.
#include <algorithm>

#include "planner/systems/guide/lines.hpp"
#include "planner/systems/guide/master.hpp"

namespace agley::guide {
namespace {

bool calls_for(const Plan& leaf, pddl::SchemaId action) { return std::ranges::count(leaf.actions, action) > 0; }

}  // namespace

void GameMaster::watch(const world::Action& step) {
  const bool is_called_for = !state_.path.empty() && calls_for(tree_.plans[state_.path.back()], step.schema);
  if (is_called_for) state_.taken.insert(step.schema);

  bool counting = false;  // steps are counted only while a deadline runs, so that most turns change no progress
  for (const Norm& norm : policy_.norms) {
    const bool is_about_it = world_.matches(norm.about, step);
    if (norm.duty == Duty::Prohibit && is_about_it) punish(norm);
    if (norm.duty == Duty::Oblige && is_about_it && is_called_for && !norm.about.arguments.empty())
      state_.obeyed.insert(text_of(config_, norm.about));
    if (!norm.within || *norm.within <= state_.steps || state_.met.contains(text_of(config_, norm.about))) continue;
    counting = true;
    if (is_about_it) {
      state_.met.insert(text_of(config_, norm.about));
    } else if (*norm.within == state_.steps + 1) {
      punish(norm);
    }
  }
  if (counting) ++state_.steps;
}

void GameMaster::punish_omissions(const Plan& leaf) {
  for (const Norm& norm : policy_.norms) {
    if (norm.duty != Duty::Oblige || norm.within || !calls_for(leaf, norm.about.action)) continue;
    const bool is_met = norm.about.arguments.empty() ? state_.taken.contains(norm.about.action)
                                                     : state_.obeyed.contains(text_of(config_, norm.about));
    if (!is_met) punish(norm);
  }
}

void GameMaster::punish(const Norm& norm) {
  const Sanction& sanction = config_.sanctions[norm.sanction];
  const bool punished = !sanction.when || holds(sanction.when);
  if (punished && sanction.effect) world_.apply(*sanction.effect);
  events_.emplace_back(Violation{norm, punished});
}

}  // namespace agley::guide
