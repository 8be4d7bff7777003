#include "server/sessions/log.hpp"

#include <algorithm>
#include <utility>

#include "protocol/limits.hpp"
#include "server/sessions/compression.hpp"
#include "server/sessions/records.hpp"

namespace agley::sessions {
namespace {

play::Entry entry_stored_as(const std::string& record) {
  return read_stored([&] { return decode_log_record(expand_text(record)).entry; });
}

bool stands_at(const LogRow& row, std::int64_t seq) { return row.is_report && row.rewound_by.value_or(seq + 1) > seq; }

}  // namespace

Error unknown_session() {
  return {ErrorCode::UnknownSession, "/session", "there is no such session: it was deleted, or is in another store"};
}

// An answer tells again what its record says.
LogRow compressed(const LogRow& row) {
  return {row.seq,
          row.is_report,
          row.rewound_by,
          row.request,
          compress_text(row.record),
          compress_text(row.answer, row.record)};
}

LogRow expanded(LogRow stored) {
  return read_stored([&] {
    stored.record = expand_text(std::move(stored.record));
    stored.answer = expand_text(std::move(stored.answer), stored.record);
    return std::move(stored);
  });
}

std::vector<LogRow> read_log(Store& store, const std::string& id, std::int64_t from, Portion portion) {
  std::vector<LogRow> rows;
  std::size_t bytes = 0;
  for (LogRow& stored : store.log(id, from, portion)) {
    const LogRow& row = rows.emplace_back(expanded(std::move(stored)));
    bytes += row.record.size() + row.answer.size();
    if (bytes > portion.bytes) break;
  }
  return rows;
}

void for_each_stored_row(Store& store, const Listing& listing, const std::function<bool(LogRow&)>& visit) {
  for (std::int64_t from = 0; from <= listing.seq;) {
    std::vector<LogRow> rows = store.log(listing.id, from, {listing.seq + 1 - from, kPortionBytes});
    if (rows.empty()) throw unknown_session();
    std::erase_if(rows, [&](const LogRow& row) { return row.seq > listing.seq; });
    if (rows.empty()) return;
    from = rows.back().seq + 1;
    if (!std::ranges::all_of(rows, visit)) return;
  }
}

std::vector<play::Entry> standing_entries(Store& store, const std::string& id, std::int64_t count) {
  std::vector<play::Entry> entries;
  std::size_t bytes = 0;
  for (const std::string& stored : store.standing(id, {count, protocol::kMaxRewoundBytes})) {
    const std::string record = read_stored([&] { return expand_text(stored); });
    entries.push_back(entry_stored_as(record));
    bytes += record.size();
    if (bytes > protocol::kMaxRewoundBytes) break;
  }
  std::ranges::reverse(entries);
  return entries;
}

play::ReportLog standing_reports(Store& store, const Listing& listing) {
  return [&store, listing](const auto& visit) {
    for_each_stored_row(store, listing, [&](const LogRow& row) {
      if (stands_at(row, listing.seq)) visit(entry_stored_as(row.record));
      return true;
    });
  };
}

play::ReportLog standing_reports(std::span<const LogRow> log) {
  return [log](const auto& visit) {
    for (const LogRow& row : log) {
      if (stands_at(row, log.back().seq)) visit(entry_stored_as(row.record));
    }
  };
}

std::string_view events_of(const LogRow& row) {
  if (row.seq == 0) return {};
  const std::size_t done = row.answer.rfind("\n{\"type\":\"done\"");  // an imported answer has none
  return std::string_view(row.answer).substr(0, done == std::string::npos ? done : done + 1);
}

}  // namespace agley::sessions
