#include "server/store/postgresql/postgresql_store.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "server/store/postgresql/tables.hpp"
#include "server/store/store_error.hpp"

namespace agley::store::postgresql {
namespace {

using sessions::Head;
using sessions::Listing;
using sessions::LogRow;
using sessions::Portion;

// From the first columns.
Listing listing_at(const PgResult& table, int row) {
  return {table.text(row, 0),    table.text(row, 1),    table.text(row, 2), table.integer(row, 3),
          table.integer(row, 4), table.integer(row, 5), table.text(row, 6), table.integer(row, 7)};
}

// Many rows to a statement, since a long save would spend minutes on round trips.
void add_to_log(PgConnection& connection, std::int64_t session, std::span<const LogRow> log) {
  constexpr std::size_t kRowsAtOnce = 500;
  while (!log.empty()) {
    const auto rows = log.first(std::min(log.size(), kRowsAtOnce));
    std::string sql = "INSERT INTO agley_log VALUES ";
    std::vector<PgParameter> values{session};
    for (const LogRow& row : rows) {
      const std::size_t before = values.size();
      values.insert(values.end(),
                    {row.seq, row.is_report ? 1 : 0, row.rewound_by, row.request, row.record, row.answer});
      sql += before == 1 ? "($1" : ", ($1";
      for (std::size_t number = before + 1; number <= values.size(); ++number) sql += fmt::format(", ${}", number);
      sql += ')';
    }
    connection.query(sql.c_str(), values);
    log = log.subspan(rows.size());
  }
}

std::int64_t bytes_of(Portion portion) {
  return static_cast<std::int64_t>(std::min<std::uint64_t>(portion.bytes, INT64_MAX));
}

}  // namespace

PostgresqlStore::PostgresqlStore(const std::string& url, Capacity capacity, AccessMode access)
    : pool_(url, capacity.connections, access), capacity_(capacity.sessions) {
  check_url(url);
}

std::optional<std::string> PostgresqlStore::check() {
  const bool up = is_up(pool_.url());  // first, or one that came up between the two would seem to have refused us
  try {
    pool_.lend([](PgConnection& /*connection*/) {});
    return std::nullopt;
  } catch (const StoreError& failure) {
    if (up) throw;
    return failure.in_full();
  }
}

PgResult PostgresqlStore::read(const char* sql, const std::vector<PgParameter>& parameters) {
  PgResult table(nullptr);
  pool_.lend([&](PgConnection& connection) { table = connection.query(sql, parameters); });
  return table;
}

void PostgresqlStore::change(const std::function<void(PgConnection&)>& work) {
  pool_.lend([&](PgConnection& connection) {
    begin_change(connection);
    work(connection);
    connection.commit();
  });
}

void PostgresqlStore::create(const Head& head, std::span<const LogRow> log) {
  change([&](PgConnection& connection) {
    if (capacity_ > 0) {
      // The lock has replicas count in turn.
      const PgResult count =
          connection.run_script("SELECT FROM agley_version FOR UPDATE; SELECT count(*) FROM agley_sessions");
      require_room(count.integer(0, 0), capacity_);
    }
    const Listing& session = head.listing;
    const PgResult made = connection.query(
        "INSERT INTO agley_sessions VALUES (DEFAULT, $1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING number",
        {session.id, session.world, session.label, session.created, session.updated, session.seq, session.status,
         session.score, head.progress});
    add_to_log(connection, made.integer(0, 0), log);
  });
}

bool PostgresqlStore::append(const Head& head, const LogRow& row, std::int64_t rewound) {
  bool next = false;
  change([&](PgConnection& connection) {
    // Of two that race, the second waits for the row's lock, and then finds that the seq has moved on.
    const Listing& session = head.listing;
    const PgResult moved = connection.query(
        "UPDATE agley_sessions SET seq = $1, updated = $2, status = $3, score = $4, progress = $5 "
        "WHERE id = $6 AND seq = $1::bigint - 1 RETURNING number",
        {row.seq, session.updated, session.status, session.score, head.progress, session.id});
    next = moved.rows() == 1;
    if (!next) return;
    if (rewound > 0) {
      connection.query(
          "UPDATE agley_log SET rewound_by = $1 WHERE session = $2 AND seq IN (SELECT seq FROM agley_log "
          "WHERE session = $2 AND is_report AND rewound_by IS NULL ORDER BY seq DESC LIMIT $3)",
          {row.seq, moved.integer(0, 0), rewound});
    }
    add_to_log(connection, moved.integer(0, 0), {&row, 1});
  });
  return next;
}

void PostgresqlStore::forget(const std::string& id, std::int64_t through) {
  change([&](PgConnection& connection) {
    connection.query(
        "DELETE FROM agley_log WHERE session = (SELECT number FROM agley_sessions WHERE id = $1) "
        "AND seq BETWEEN 1 AND $2",
        {id, through});
  });
}

bool PostgresqlStore::erase(const std::string& id) {
  bool found = false;
  change([&](PgConnection& connection) {
    found = connection.query("DELETE FROM agley_sessions WHERE id = $1 RETURNING 1", {id}).rows() == 1;
  });
  return found;
}

std::optional<Head> PostgresqlStore::find(const std::string& id) {
  const PgResult table =
      read("SELECT id, world, label, created, updated, seq, status, score, progress FROM agley_sessions WHERE id = $1",
           {id});
  if (table.rows() == 0) return std::nullopt;
  return Head{listing_at(table, 0), table.text(0, 8)};
}

// libpq takes a whole result into memory, so these two have the database end the portion.
std::vector<LogRow> PostgresqlStore::log(const std::string& id, std::int64_t from, Portion portion) {
  const PgResult table = read(
      "SELECT seq, is_report::int, rewound_by, request, record, answer FROM ("
      "SELECT *, sum(bytes) OVER (ORDER BY seq) - bytes AS before FROM ("
      "SELECT *, octet_length(record) + octet_length(answer) AS bytes FROM agley_log "
      "WHERE session = (SELECT number FROM agley_sessions WHERE id = $1) AND seq >= $2 ORDER BY seq LIMIT $3"
      ") AS sized) AS summed WHERE before <= $4 ORDER BY seq",
      {id, from, portion.rows, bytes_of(portion)});
  std::vector<LogRow> found;
  found.reserve(table.rows());
  for (int row = 0; row < table.rows(); ++row) {
    found.push_back({table.integer(row, 0), table.integer(row, 1) != 0, table.integer_or_null(row, 2),
                     table.text(row, 3), table.text(row, 4), table.text(row, 5)});
  }
  return found;
}

std::vector<std::string> PostgresqlStore::standing(const std::string& id, Portion portion) {
  const PgResult table = read(
      "SELECT record FROM (SELECT *, sum(bytes) OVER (ORDER BY seq DESC) - bytes AS before FROM ("
      "SELECT seq, record, octet_length(record) AS bytes FROM agley_log "
      "WHERE session = (SELECT number FROM agley_sessions WHERE id = $1) AND is_report AND rewound_by IS NULL "
      "ORDER BY seq DESC LIMIT $2) AS sized) AS summed WHERE before <= $3 ORDER BY seq DESC",
      {id, portion.rows, bytes_of(portion)});
  std::vector<std::string> found;
  found.reserve(table.rows());
  for (int row = 0; row < table.rows(); ++row) found.push_back(table.text(row, 0));
  return found;
}

sessions::Page PostgresqlStore::list(const sessions::Selection& selection) {
  const PgResult table = read(
      "SELECT id, world, label, created, updated, seq, status, score, number FROM agley_sessions "
      "WHERE ($1 = '' OR label = $1) AND ($2 = '' OR world = $2) AND number < $3 ORDER BY number DESC LIMIT $4",
      {selection.label, selection.world, selection.after.value_or(INT64_MAX), selection.count + 1});
  sessions::Page page;
  for (int row = 0; row < table.rows(); ++row) {
    if (row < selection.count) {
      page.sessions.push_back(listing_at(table, row));
    } else {
      page.next = table.integer(row - 1, 8);
    }
  }
  return page;
}

}  // namespace agley::store::postgresql
