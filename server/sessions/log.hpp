// A session's log, read from its store. A store holds each row compressed, so no row goes in or out but through here.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/saves/author_edit.hpp"
#include "server/sessions/protocol_names.hpp"
#include "server/sessions/store.hpp"

namespace agley::sessions {

// How much of a log is read at once, so that other requests get their turns at the store.
inline constexpr std::size_t kPortionBytes = std::size_t{1024} * 1024;

Error unknown_session();

// Runs a reader of stored records. A fault in one of them is the store's and not the request's.
template <typename Read>
auto read_stored(Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(ErrorCode::StoreFailed, "/session", std::string("the stored session is damaged: ") + error.what());
  }
}

// As a Store takes it.
LogRow compressed(const LogRow& row);
LogRow expanded(LogRow stored);

// As Store::log, with the bytes counted once they are expanded.
std::vector<LogRow> read_log(Store& store, const std::string& id, std::int64_t from, Portion portion = {});

// Every row that is kept, up to the listing's seq, still compressed, until `visit` returns false.
void for_each_stored_row(Store& store, const Listing& listing, const std::function<bool(LogRow&)>& visit);

// The last so many reports that stand, oldest first; fewer if they are too large to hold at once.
std::vector<play::Entry> standing_entries(Store& store, const std::string& id, std::int64_t count);

// The store, or the compressed rows, must outlive these.
play::ReportLog standing_reports(Store& store, const Listing& listing);
play::ReportLog standing_reports(std::span<const LogRow> log);

// The events of a row's turn, without its `done`. Row 0 is no turn.
std::string_view events_of(const LogRow& row);

}  // namespace agley::sessions
