#include "server/store/sqlite_store.hpp"

#include <system_error>
#include <tuple>
#include <utility>

#include "server/store/capacity.hpp"
#include "server/store/schema.hpp"
#include "server/store/store_error.hpp"

namespace agley::store {
namespace {

namespace fs = std::filesystem;

using sessions::Head;
using sessions::Listing;
using sessions::LogRow;
using sessions::Portion;
using Row = Database::Row;

// A store that has less room than this counts as full.
constexpr std::int64_t kLeastRoomBytes = std::int64_t{32} * 1024;

constexpr std::int64_t kMostRowsErasedAtOnce = 256;

void make_folder_for(const fs::path& file) {
  std::error_code failure;
  if (fs::create_directories(file.parent_path(), failure)) {
    fs::permissions(file.parent_path(), fs::perms::owner_all, failure);
  } else if (failure) {
    throw StoreError("the store's folder cannot be made: " + failure.message(), in_utf8(file.parent_path()));
  }
}

std::string text_in(const Row& row, int column) { return row.getColumn(column).getString(); }
std::int64_t integer_in(const Row& row, int column) { return row.getColumn(column).getInt64(); }

// From the first columns.
Listing read_listing(const Row& row) {
  return {text_in(row, 0),    text_in(row, 1),    text_in(row, 2), integer_in(row, 3),
          integer_in(row, 4), integer_in(row, 5), text_in(row, 6), integer_in(row, 7)};
}

void insert_row(Database& database, const std::string& id, const LogRow& row) {
  database.run("INSERT INTO log VALUES ((SELECT number FROM sessions WHERE id = ?), ?, ?, nullif(?, -1), ?, ?, ?)", id,
               row.seq, row.is_report ? 1 : 0, row.rewound_by.value_or(-1), row.request, row.record, row.answer);
}

}  // namespace

// An absolute path, because SQLite would take one that starts with "file:" for a URI.
SqliteStore::SqliteStore(fs::path file, std::int64_t capacity, std::chrono::milliseconds busy_timeout,
                         AccessMode access)
    : file_(file.empty() || file == kInMemory ? std::move(file) : fs::absolute(file)),
      capacity_(capacity),
      busy_timeout_(busy_timeout),
      access_(access) {}

bool SqliteStore::open_if_present() {
  std::error_code unreadable;  // which opening will report
  if (!database_ && file_.is_absolute() && fs::status(file_, unreadable).type() != fs::file_type::not_found) open();
  return database_.has_value();
}

void SqliteStore::open() {
  if (file_.empty())
    throw StoreError("the server's user has no data folder to keep sessions in; start it with --store");
  const bool writes_file = access_ == AccessMode::Write && file_ != kInMemory;
  try {
    if (writes_file) {
      make_folder_for(file_);
      std::ignore = create_private_file(file_);  // SQLite says what is wrong, unless it is that the file is there
    }
    Database database(in_utf8(file_), busy_timeout_, access_);
    if (access_ == AccessMode::Write) {
      set_up(database);
    } else {
      require_store(database);
      database.run_script("PRAGMA query_only = ON");
    }
    refuse_if_newer(database);  // as any read does, this opens the log
    if (writes_file) {
      make_private(file_);
      files_ = OpenFiles(file_);
    }
    database_ = std::move(database);
  } catch (const StoreError& failure) {
    set_outage(sessions::Outage{failure.what()});
    throw;
  }
  set_outage(std::nullopt);
}

// `work` may run twice.
void SqliteStore::write(const auto& work) {
  const auto attempt = [&] {
    database_->transact([&] {
      refuse_if_newer(*database_);
      work(*database_);
    });
  };
  require_files();
  try {
    attempt();
    return;
  } catch (const DiskError&) {  // NOLINT(bugprone-empty-catch): it may be only the log that has no more room
  }
  try {
    database_->checkpoint();
    attempt();
  } catch (const DiskError& failure) {
    set_outage(sessions::Outage{failure.what()});
    throw;
  }
}

void SqliteStore::require_files() {
  if (files_.all_in_place()) return;
  // The open files can still be read. This keeps the changes of a deleted log, and makes a file that was moved whole.
  database_->checkpoint_and_truncate();
  database_->refuse("takes no changes until the server is restarted: one of its files was deleted, moved or replaced");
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

void SqliteStore::forget(const std::string& id, std::int64_t through) {
  const std::scoped_lock lock(mutex_);
  if (!open_if_present()) return;
  write([&](Database& database) {
    database.run("DELETE FROM log WHERE session = (SELECT number FROM sessions WHERE id = ?) AND seq BETWEEN 1 AND ?",
                 id, through);
  });
}

bool SqliteStore::erase(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  if (!open_if_present()) return false;
  try {
    return erase_whole(id);
  } catch (const DiskError&) {
    return erase_in_pieces(id);
  }
}

bool SqliteStore::erase_whole(const std::string& id) {
  bool found = false;
  write([&](Database& database) { found = database.run("DELETE FROM sessions WHERE id = ?", id) == 1; });
  return found;
}

// One transaction needs as much room in the log as the session has in the file. So here the session goes first, which
// hides its rows for good, since no number is used twice. If they outlive a crash, they go with the next such session.
bool SqliteStore::erase_in_pieces(const std::string& id) {
  bool found = false;
  database_->run_script("PRAGMA foreign_keys = OFF");
  try {
    found = erase_whole(id);
  } catch (...) {
    database_->run_script("PRAGMA foreign_keys = ON");
    throw;
  }
  database_->run_script("PRAGMA foreign_keys = ON");
  erase_orphaned_rows();
  return found;
}

void SqliteStore::erase_orphaned_rows() {
  std::vector<std::int64_t> owners;
  const auto keep = [&](const Row& row) {
    owners.push_back(integer_in(row, 0));
    return true;
  };
  database_->query(keep, "SELECT DISTINCT session FROM log EXCEPT SELECT number FROM sessions");
  for (std::int64_t piece = kMostRowsErasedAtOnce; !owners.empty() && piece > 0;) {
    try {
      std::int64_t erased = 0;
      write([&](Database& database) {
        erased = database.run("DELETE FROM log WHERE rowid IN (SELECT rowid FROM log WHERE session = ? LIMIT ?)",
                              owners.back(), piece);
      });
      if (erased < piece) owners.pop_back();
    } catch (const StoreError&) {
      piece /= 2;
    }
  }
}

std::optional<Head> SqliteStore::find(const std::string& id) {
  const std::scoped_lock lock(mutex_);
  std::optional<Head> found;
  if (!open_if_present()) return found;
  const auto keep = [&](const Row& row) {
    found = Head{read_listing(row), text_in(row, 8)};
    return false;
  };
  database_->query(
      keep, "SELECT id, world, label, created, updated, seq, status, score, progress FROM sessions WHERE id = ?", id);
  return found;
}

std::vector<LogRow> SqliteStore::log(const std::string& id, std::int64_t from, Portion portion) {
  const std::scoped_lock lock(mutex_);
  std::vector<LogRow> found;
  if (!open_if_present()) return found;
  std::size_t bytes = 0;
  const auto keep = [&](const Row& row) {
    const auto rewound_by = row.isColumnNull(2) ? std::nullopt : std::optional(integer_in(row, 2));
    found.push_back(
        {integer_in(row, 0), integer_in(row, 1) != 0, rewound_by, text_in(row, 3), text_in(row, 4), text_in(row, 5)});
    bytes += found.back().record.size() + found.back().answer.size();
    return bytes <= portion.bytes;
  };
  database_->query(keep,
                   "SELECT seq, is_report, rewound_by, request, record, answer FROM log "
                   "WHERE session = (SELECT number FROM sessions WHERE id = ?) AND seq >= ? ORDER BY seq LIMIT ?",
                   id, from, portion.rows);
  return found;
}

std::vector<std::string> SqliteStore::standing(const std::string& id, Portion portion) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> found;
  if (!open_if_present()) return found;
  std::size_t bytes = 0;
  const auto keep = [&](const Row& row) {
    bytes += found.emplace_back(text_in(row, 0)).size();
    return bytes <= portion.bytes;
  };
  database_->query(
      keep,
      "SELECT record FROM log INDEXED BY standing WHERE session = (SELECT number FROM sessions WHERE id = ?) "
      "AND is_report AND rewound_by IS NULL ORDER BY seq DESC LIMIT ?",
      id, portion.rows);
  return found;
}

sessions::Page SqliteStore::list(const sessions::Selection& selection) {
  const std::scoped_lock lock(mutex_);
  sessions::Page page;
  if (!open_if_present()) return page;
  // Two statements, since only a plain comparison can use the index of labels.
  const char* const sql = selection.label.empty()
                              ? "SELECT id, world, label, created, updated, seq, status, score, number FROM sessions "
                                "WHERE ?1 = '' AND ?2 IN ('', world) AND number < ?3 ORDER BY number DESC"
                              : "SELECT id, world, label, created, updated, seq, status, score, number FROM sessions "
                                "WHERE ?1 = label AND ?2 IN ('', world) AND number < ?3 ORDER BY number DESC";
  std::int64_t last = 0;
  const auto keep = [&](const Row& row) {
    if (std::ssize(page.sessions) == selection.count) {
      page.next = last;
      return false;
    }
    page.sessions.push_back(read_listing(row));
    last = integer_in(row, 8);
    return true;
  };
  database_->query(keep, sql, selection.label, selection.world, selection.after.value_or(INT64_MAX));
  return page;
}

std::optional<sessions::Outage> SqliteStore::outage() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (lock.owns_lock() && (last_outage() || !files_.all_in_place())) {
    try {
      if (!database_) open();
      test_for_room();
      set_outage(std::nullopt);
    } catch (const StoreError& failure) {
      set_outage(sessions::Outage{failure.what()});
    }
  }
  return last_outage();
}

// Neither the last failure nor the last success tells: one change may be huge, and another fit into a page's gap.
void SqliteStore::test_for_room() {
  write([](Database& database) {
    database.run("INSERT INTO sessions VALUES (0, '', '', '', 0, 0, 0, '', 0, zeroblob(?))", kLeastRoomBytes);
    database.run("DELETE FROM sessions WHERE number = 0");
  });
}

void SqliteStore::set_outage(std::optional<sessions::Outage> outage) {
  const std::scoped_lock lock(outage_mutex_);
  outage_ = std::move(outage);
}

std::optional<sessions::Outage> SqliteStore::last_outage() {
  const std::scoped_lock lock(outage_mutex_);
  return outage_;
}

void SqliteStore::close() {
  const std::scoped_lock lock(mutex_);
  std::optional<Database> database = std::exchange(database_, std::nullopt);
  if (!database) return;
  const std::string advice =
      "; its latest changes are in the -wal file, so keep the two together, or copy the store with agley backup";
  bool whole = false;
  try {
    whole = database->checkpoint_and_truncate();
  } catch (const StoreError& failure) {
    throw StoreError(failure.what() + advice, failure.detail);
  }
  if (!files_.database_in_place()) database->refuse("was deleted, moved or replaced while the server ran");
  if (!whole) database->refuse("is being read by another program" + advice);
}

}  // namespace agley::store
