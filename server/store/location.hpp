// From `--store` to a store.
#pragma once

#include <memory>
#include <string>

#include "protocol/sessions/store.hpp"

namespace agley::store {

// An empty `location` is agley/sessions.db in the user's data folder, which is not looked at until a request needs it.
// Throws std::runtime_error if any other location cannot be a store, or holds something else.
std::unique_ptr<protocol::Store> open_store(const std::string& location);

}  // namespace agley::store
