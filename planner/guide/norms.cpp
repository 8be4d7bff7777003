// The part of a Master that holds the player to the norms.
#include <algorithm>

#include "planner/guide/master.hpp"

namespace agley::guide {
namespace {

bool calls_for(const Plan& leaf, pddl::SchemaId action) { return std::ranges::count(leaf.actions, action) > 0; }

}  // namespace

void Master::watch(pddl::SchemaId action) {
  if (!progress_.path.empty() && calls_for(tree_.plans[progress_.path.back()], action)) progress_.taken.insert(action);

  bool counting = false;  // steps are counted only while a deadline runs, so that most turns change no progress
  for (const Norm& norm : policy_.norms) {
    if (norm.duty == Duty::Prohibit && norm.action == action) punish(norm);
    if (!norm.within || *norm.within <= progress_.steps || progress_.met.contains(norm.action)) continue;
    counting = true;
    if (norm.action == action) {
      progress_.met.insert(action);
    } else if (*norm.within == progress_.steps + 1) {
      punish(norm);
    }
  }
  if (counting) ++progress_.steps;
}

void Master::punish_omissions(const Plan& leaf) {
  for (const Norm& norm : policy_.norms) {
    const bool binds = norm.duty == Duty::Oblige && !norm.within && calls_for(leaf, norm.action);
    if (binds && !progress_.taken.contains(norm.action)) punish(norm);
  }
}

void Master::punish(const Norm& norm) {
  const Sanction& sanction = settings_.sanctions[norm.sanction];
  const bool punished = !sanction.when || holds(sanction.when);
  if (punished && sanction.effect) stage_.apply(*sanction.effect);
  events_.emplace_back(Violation{norm, punished});
}

}  // namespace agley::guide
