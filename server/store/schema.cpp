#include "server/store/schema.hpp"

#include <fmt/core.h>

#include <array>

namespace agley::store {
namespace {

constexpr std::int64_t kApplicationId = 0x6167'6C79;  // "agly"

constexpr std::array<std::string_view, 3> kMigrations{
    R"(
CREATE TABLE sessions (
  number INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  world TEXT NOT NULL,
  label TEXT NOT NULL,
  created INTEGER NOT NULL,
  updated INTEGER NOT NULL,
  seq INTEGER NOT NULL,
  status TEXT NOT NULL,
  score INTEGER NOT NULL,
  progress TEXT NOT NULL
);
CREATE INDEX sessions_by_label ON sessions (label);
CREATE TABLE log (
  session INTEGER NOT NULL REFERENCES sessions (number) ON DELETE CASCADE,
  seq INTEGER NOT NULL,
  is_report INTEGER NOT NULL,
  rewound_by INTEGER,
  request TEXT NOT NULL,
  record TEXT NOT NULL,
  answer TEXT NOT NULL,
  PRIMARY KEY (session, seq)
);
CREATE INDEX standing ON log (session, seq) WHERE is_report AND rewound_by IS NULL;
)",
    "-- Records may have removed objects, and the progress has a copy of the opening.",
    "-- Records have the fields and kinds of save format 3, and a log may lack its older rows."};

// Zero for an empty database, which is anybody's.
std::int64_t version_of(Database& database) {
  std::int64_t version = 0;
  bool is_foreign = false;
  const auto read_marks = [&](const Database::Row& marks) {
    const std::int64_t application = marks.getColumn(0).getInt64();
    version = marks.getColumn(1).getInt64();
    const bool empty = application == 0 && version == 0 && marks.getColumn(2).getInt64() == 0;
    is_foreign = !empty && (application != kApplicationId || version < 1);
    return false;
  };
  database.query(read_marks,
                 "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                 "FROM pragma_application_id, pragma_user_version");
  if (is_foreign) {
    database.refuse("is not a store of agley's: it is another program's database");
  }
  return version;
}

// Also refuses a file that is not ours to change.
Migrations missing_from(Database& database, Migrations all) {
  const std::int64_t version = version_of(database);
  refuse_if_newer(database, all);
  return all.subspan(version);
}

}  // namespace

Migrations migrations() { return kMigrations; }

void set_up(Database& database, Migrations all) {
  const bool outdated = !missing_from(database, all).empty();
  // FULL flushes the write-ahead log at each commit. On macOS, only `fullfsync` reaches the disk itself.
  // The log starts again at 400 KB, a tenth of SQLite's default, and what one large change adds is given back.
  database.run_script(
      "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
      "PRAGMA wal_autocheckpoint = 100; PRAGMA journal_size_limit = 524288");
  if (outdated) {
    database.transact([&] {
      // Asked again, since another server may have been here meanwhile.
      for (const std::string_view script : missing_from(database, all)) database.run_script(std::string(script));
      database.run_script(
          fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", kApplicationId, all.size()));
    });
  }
  database.run_script("PRAGMA foreign_keys = ON");  // only now, so that a migration can rebuild a table
}

void require_store(Database& database) {
  if (version_of(database) == 0) database.refuse("is an empty file");
}

void refuse_if_newer(Database& database, Migrations all) {
  const std::int64_t version = database.integer("PRAGMA user_version");
  if (version <= std::ssize(all)) return;
  database.refuse(fmt::format("is from a newer release of agley: its version is {}, and this one reads up to {}",
                              version, all.size()));
}

}  // namespace agley::store
