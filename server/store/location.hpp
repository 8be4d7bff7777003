// From `--store` to a store.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "protocol/sessions/store.hpp"

namespace agley::store {

struct Opened {
  std::unique_ptr<protocol::Store> store;
  std::optional<std::string> absence;  // why its database could not be reached, though it may be later
};

// An empty `location` is agley/sessions.db in the user's data folder, which is not looked at until a request needs it.
// Throws std::runtime_error if any other location cannot be a store, or holds something else. A `capacity` of zero is
// no limit.
Opened open_store(const std::string& location, std::int64_t capacity);

}  // namespace agley::store
