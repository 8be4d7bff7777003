#pragma once

#include <cstdint>
#include <string_view>

#include "planner/pddl/description.hpp"
#include "planner/world/deadline.hpp"

namespace agley::world {

// Keeps grounding within limits.hpp and its deadline. Past a limit it throws InputError at the rule that it was told
// to blame; past the deadline, Refusal.
class Effort {
 public:
  Effort(const pddl::Description& description, Deadline deadline, std::int64_t most_steps);

  void blame(const pddl::Schema& schema) { culprit_ = &schema; }
  void blame_nobody() { culprit_ = nullptr; }

  void step(std::int64_t count = 1) {
    steps_ += count;
    if (steps_ >= next_check_) check_steps();
  }

  void add_literal();
  void limit(std::int64_t count, std::int64_t most, std::string_view things) const;

 private:
  void check_steps();

  const pddl::Description& description_;
  Deadline deadline_;
  std::int64_t most_steps_;
  const pddl::Schema* culprit_ = nullptr;
  std::int64_t steps_ = 0;
  std::int64_t next_check_ = 0;
  std::int64_t literals_ = 0;
};

}  // namespace agley::world
