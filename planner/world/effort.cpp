#include "planner/world/effort.hpp"

#include <fmt/core.h>

#include <utility>

#include "planner/world/limits.hpp"

namespace agley::world {
namespace {

constexpr std::int64_t kStepsBetweenChecks = 4096;

}  // namespace

Effort::Effort(const pddl::Description& description, Deadline deadline, std::int64_t most_steps)
    : description_(description),
      deadline_(std::move(deadline)),
      most_steps_(most_steps),
      next_check_(kStepsBetweenChecks) {}

void Effort::add_literal() {
  step();
  limit(++literals_, kMaxGroundLiterals, "ground literals");
}

void Effort::limit(std::int64_t count, std::int64_t most, std::string_view things) const {
  if (count <= most) return;
  if (culprit_ == nullptr) {
    throw pddl::InputError(description_.goal_place,
                           fmt::format("too large to ground: past the limit of {} {}", most, things));
  }
  const std::string name = culprit_->name.empty() ? "this axiom" : fmt::format("\"{}\"", culprit_->name);
  throw pddl::InputError(culprit_->place,
                         fmt::format("{} takes the world past the limit of {} {}; give its variables narrower types, "
                                     "or conditions that tie them together",
                                     name, most, things));
}

void Effort::check_steps() {
  next_check_ = steps_ + kStepsBetweenChecks;
  limit(steps_, most_steps_, "steps of grounding");
  if (deadline_.passed()) {
    throw Refusal(Refusal::Code::OutOfTime, "/budget/ms",
                  "the time ended while the world was ground for this state; raise the budget's ms, or send fewer new "
                  "objects and facts");
  }
}

}  // namespace agley::world
