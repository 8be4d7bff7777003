#include "server/store/sqlite_store.hpp"

#include <fmt/core.h>

#include <system_error>
#include <utility>

#include "protocol/error.hpp"
#include "server/store/capacity.hpp"
#include "server/store/schema.hpp"

namespace agley::store {
namespace {

namespace fs = std::filesystem;

using protocol::Head;
using protocol::Listing;
using protocol::LogRow;
using protocol::Portion;

std::string in_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

// Whoever can read the file has every session's id, so a folder that is made for it is its owner's alone.
void make_folder_for(const fs::path& file) {
  std::error_code failure;
  if (fs::create_directories(file.parent_path(), failure)) {
    fs::permissions(file.parent_path(), fs::perms::owner_all, failure);
  } else if (failure) {
    throw protocol::Error(
        protocol::ErrorCode::StoreFailed, "",
        fmt::format(R"(the store's folder "{}" cannot be made: {})", in_utf8(file.parent_path()), failure.message()));
  }
}

// From the first columns.
Listing read_listing(const Rows& rows) {
  return {rows.text(0),    rows.text(1),    rows.text(2), rows.integer(3),
          rows.integer(4), rows.integer(5), rows.text(6), rows.integer(7)};
}

void insert_row(Database& database, const std::string& id, const LogRow& row) {
  database.run("INSERT INTO log VALUES ((SELECT number FROM sessions WHERE id = ?), ?, ?, ?, ?, ?, ?)", id, row.seq,
               row.is_report ? 1 : 0, row.rewound_by, row.request, row.record, row.answer);
}

}  // namespace

// An absolute path, because SQLite would take one that starts with "file:" for a URI.
SqliteStore::SqliteStore(fs::path file, std::int64_t capacity, std::chrono::milliseconds patience)
    : file_(file.empty() || file == kInMemory ? std::move(file) : fs::absolute(file)),
      capacity_(capacity),
      patience_(patience) {}

bool SqliteStore::open_if_present() {
  std::error_code unreadable;  // which opening will report
  if (!database_ && file_.is_absolute() && fs::status(file_, unreadable).type() != fs::file_type::not_found) open();
  return database_.has_value();
}

void SqliteStore::open() {
  if (file_.empty()) {
    throw protocol::Error(protocol::ErrorCode::StoreFailed, "",
                          "the server's user has no data folder to keep sessions in; start it with --store");
  }
  if (file_ != kInMemory) make_folder_for(file_);
  Database database(in_utf8(file_), patience_);
  set_up(database);
  database_ = std::move(database);
}

void SqliteStore::write(const auto& work) {
  database_->transact([&] {
    refuse_if_newer(*database_);
    work(*database_);
  });
}

void SqliteStore::check() {
  const std::scoped_lock lock(mutex_);
  open_if_present();
}

void SqliteStore::create(const Head& head, std::span<const LogRow> log) {
  const std::scoped_lock lock(mutex_);
  if (!database_) open();
  write([&](Database& database) {
    if (capacity_ > 0) require_room(database.integer("SELECT count(*) FROM sessions"), capacity_);
    const Listing& session = head.listing;
    database.run("INSERT INTO sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", session.id, session.world,
                 session.label, session.created, session.updated, session.seq, session.status, session.score,
                 head.progress);
    for (const LogRow& row : log) insert_row(database, session.id, row);
  });
}

bool SqliteStore::append(const Head& head, const LogRow& row, std::int64_t rewound) {
  const std::scoped_lock lock(mutex_);
  if (!open_if_present()) return false;
  bool next = false;
  write([&](Database& database) {
    const Listing& session = head.listing;
    next = database.run(
               "UPDATE sessions SET seq = ?1, updated = ?2, status = ?3, score = ?4, progress = ?5 "
               "WHERE id = ?6 AND seq = ?1 - 1",
               row.seq, session.updated, session.status, session.score, head.progress, session.id) == 1;
    if (!next) return;
    if (rewound > 0) {
      database.run(
          "UPDATE log SET rewound_by = ? WHERE rowid IN (SELECT rowid FROM log INDEXED BY standing "
          "WHERE session = (SELECT number FROM sessions WHERE id = ?) AND is_report AND rewound_by IS NULL "
          "ORDER BY seq DESC LIMIT ?)",
          row.seq, session.id, rewound);
    }
    insert_row(database, session.id, row);
  });
  return next;
}

bool SqliteStore::erase(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (!open_if_present()) return false;
  bool found = false;
  write([&](Database& database) { found = database.run("DELETE FROM sessions WHERE id = ?", id) == 1; });
  return found;
}

std::optional<Head> SqliteStore::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (!open_if_present()) return std::nullopt;
  Rows rows = database_->query(
      "SELECT id, world, label, created, updated, seq, status, score, progress FROM sessions WHERE id = ?", id);
  if (!rows.next()) return std::nullopt;
  return Head{read_listing(rows), rows.text(8)};
}

std::vector<LogRow> SqliteStore::log(const std::string& id, std::int64_t from, Portion portion) {
  const std::scoped_lock lock(mutex_);
  std::vector<LogRow> found;
  if (!open_if_present()) return found;
  Rows rows = database_->query(
      "SELECT seq, is_report, rewound_by, request, record, answer FROM log "
      "WHERE session = (SELECT number FROM sessions WHERE id = ?) AND seq >= ? ORDER BY seq LIMIT ?",
      id, from, portion.rows);
  for (std::size_t bytes = 0; bytes <= portion.bytes && rows.next();) {
    found.push_back(
        {rows.integer(0), rows.integer(1) != 0, rows.integer_or_null(2), rows.text(3), rows.text(4), rows.text(5)});
    bytes += found.back().record.size() + found.back().answer.size();
  }
  return found;
}

std::vector<std::string> SqliteStore::standing(const std::string& id, Portion portion) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> found;
  if (!open_if_present()) return found;
  Rows rows = database_->query(
      "SELECT record FROM log INDEXED BY standing WHERE session = (SELECT number FROM sessions WHERE id = ?) "
      "AND is_report AND rewound_by IS NULL ORDER BY seq DESC LIMIT ?",
      id, portion.rows);
  for (std::size_t bytes = 0; bytes <= portion.bytes && rows.next();) bytes += found.emplace_back(rows.text(0)).size();
  return found;
}

protocol::Page SqliteStore::list(const protocol::Selection& selection) {
  const std::scoped_lock lock(mutex_);
  protocol::Page page;
  if (!open_if_present()) return page;
  // Two statements, since only a plain comparison can use the index of labels.
  const char* const sql = selection.label.empty()
                              ? "SELECT id, world, label, created, updated, seq, status, score, number FROM sessions "
                                "WHERE ?1 = '' AND ?2 IN ('', world) AND number < ?3 ORDER BY number DESC"
                              : "SELECT id, world, label, created, updated, seq, status, score, number FROM sessions "
                                "WHERE ?1 = label AND ?2 IN ('', world) AND number < ?3 ORDER BY number DESC";
  Rows rows = database_->query(sql, selection.label, selection.world, selection.after.value_or(INT64_MAX));
  for (std::int64_t last = 0; rows.next(); last = rows.integer(8)) {
    if (std::ssize(page.sessions) == selection.count) {
      page.next = last;
      break;
    }
    page.sessions.push_back(read_listing(rows));
  }
  return page;
}

}  // namespace agley::store
