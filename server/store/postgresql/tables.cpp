#include "server/store/postgresql/tables.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

namespace agley::store::postgresql {
namespace {

// A released one is never edited: add another.
constexpr std::array kScripts{
    R"(
CREATE TABLE agley_version (version bigint NOT NULL);
INSERT INTO agley_version VALUES (0);
CREATE TABLE agley_sessions (
  number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  id text NOT NULL UNIQUE,
  world text NOT NULL,
  label text NOT NULL,
  created bigint NOT NULL,
  updated bigint NOT NULL,
  seq bigint NOT NULL,
  status text NOT NULL,
  score bigint NOT NULL,
  progress text NOT NULL
);
CREATE INDEX agley_sessions_by_label ON agley_sessions (label, number);
CREATE TABLE agley_log (
  session bigint NOT NULL REFERENCES agley_sessions ON DELETE CASCADE,
  seq bigint NOT NULL,
  is_report boolean NOT NULL,
  rewound_by bigint,
  request text NOT NULL,
  record text NOT NULL,
  answer text NOT NULL,
  PRIMARY KEY (session, seq)
);
CREATE INDEX agley_standing ON agley_log (session, seq) WHERE is_report AND rewound_by IS NULL;
)",
    "SELECT  -- Records may have removed objects, and the progress has a copy of the opening.",
    "SELECT  -- Records have the fields and kinds of save format 3, and a log may lack its older rows."};

std::int64_t readable_version(const PgResult& table) {
  if (table.rows() != 1) refuse("is damaged: agley_version must have one row");
  const std::int64_t version = table.integer(0, 0);
  if (version >= 0 && version <= std::ssize(kScripts)) return version;
  refuse(fmt::format("is from a newer release of agley: its version is {}, and this one reads up to {}", version,
                     kScripts.size()));
}

}  // namespace

void set_up_tables(PgConnection& connection) {
  // The lock's number spells "agly". Whoever waits for it then sees the tables that its holder made.
  const PgResult found = connection.run_script(
      "BEGIN; SELECT pg_advisory_xact_lock(x'61676c79'::bigint);"
      "SELECT FROM pg_tables WHERE tablename = 'agley_version' AND schemaname = ANY (current_schemas(false))");
  const auto version =
      found.rows() == 0 ? 0 : readable_version(connection.run_script("SELECT version FROM agley_version"));
  for (const char* script : std::span(kScripts).subspan(version)) {
    connection.run_script(script);
    connection.run_script("UPDATE agley_version SET version = version + 1");
  }
  connection.commit();
}

void require_tables(PgConnection& connection) {
  readable_version(connection.run_script("SET default_transaction_read_only = on; SELECT version FROM agley_version"));
}

void begin_change(PgConnection& connection) {
  readable_version(connection.run_script("BEGIN; SELECT version FROM agley_version"));
}

}  // namespace agley::store::postgresql
