// A whole session as one text, for `export` and `import`. Unpacked, it is JSON lines: a heading, the opening, and then
// each entry followed by the events that answered it. The snapshot is not in it, since replaying the entries gives
// that.
#pragma once

#include <stop_token>
#include <string>
#include <vector>

#include "protocol/limits.hpp"
#include "server/sessions/session.hpp"

namespace agley::sessions {

// 1 had no removed objects, renamings, edits to notes or offered steps, and listed integers that were never set.
// 2 had no ticks, batches or failures.
inline constexpr int kSaveFormat = 3;

struct WrittenSave {
  std::string packed;
  bool has_history = true;
};

// If the log is more than `read_save` would take, or has forgotten rows, the save starts from where the game stands.
WrittenSave write_save(Store& store, const Head& head, std::size_t most_unpacked = protocol::kMaxUnpackedSaveBytes);

// A session that is in no store yet, and has no id.
struct Save {
  Session session;
  std::vector<LogRow> log;  // compressed
};

// Needs no world. Throws Error, at `/save`, with the line of the fault.
Save read_save(std::string packed, const std::stop_token& cancellation = {});

}  // namespace agley::sessions
