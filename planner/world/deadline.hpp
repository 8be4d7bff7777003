#pragma once

#include <chrono>
#include <stop_token>

#include "planner/world/refusal.hpp"

namespace agley::world {

using Clock = std::chrono::steady_clock;

// When work for a request must end. The default never does.
struct Deadline {
  Clock::time_point time = Clock::time_point::max();
  std::stop_token cancellation;

  // Throws Refusal if the request was cancelled, because then nobody wants a partial result.
  bool passed() const {
    if (cancellation.stop_requested()) throw Refusal(Refusal::Code::Cancelled, "", "the request was cancelled");
    return Clock::now() >= time;
  }
};

}  // namespace agley::world
