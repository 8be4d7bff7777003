// The limit on how many sessions a store keeps.
#pragma once

#include <cstdint>
#include <string>

#include "protocol/error.hpp"

namespace agley::store {

inline void require_room(std::int64_t sessions, std::int64_t capacity) {
  if (sessions < capacity) return;
  throw protocol::Error(
      protocol::ErrorCode::StoreFailed, "",
      "the store is at its limit of " + std::to_string(capacity) + " sessions: delete some, or raise --max-sessions");
}

}  // namespace agley::store
