#include "server/store/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <utility>

#include "protocol/error.hpp"

namespace agley::store {

void Rows::Reset::operator()(sqlite3_stmt* statement) const {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
}

bool Rows::next() {
  const int result = sqlite3_step(statement_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) database_->check(result);
  return result == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::optional<std::int64_t> Rows::integer_or_null(int column) const {
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return std::nullopt;
  return integer(column);
}

std::string Rows::text(int column) const {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {bytes, bytes + sqlite3_column_bytes(statement_.get(), column)};
}

void Rows::bind(int index, std::string_view text) {
  const char* bytes = text.empty() ? "" : text.data();  // a null pointer would be SQL's NULL
  database_->check(sqlite3_bind_text64(statement_.get(), index, bytes, text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Rows::bind(int index, std::optional<std::int64_t> number) {
  if (number) database_->check(sqlite3_bind_int64(statement_.get(), index, *number));
}

void Database::Close::operator()(sqlite3* connection) const { sqlite3_close(connection); }

void Database::Close::operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }

Database::Database(std::string file, std::chrono::milliseconds patience) : file_(std::move(file)) {
  sqlite3* connection = nullptr;
  const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
  const int result = sqlite3_open_v2(file_.c_str(), &connection, flags, nullptr);
  connection_.reset(connection);
  check(result);
  sqlite3_busy_timeout(connection, static_cast<int>(patience.count()));
}

sqlite3_stmt* Database::prepare(const char* sql) {
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* statement = nullptr;
    check(sqlite3_prepare_v3(connection_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
    kept.reset(statement);
  }
  return kept.get();
}

std::int64_t Database::integer(const char* sql) {
  Rows rows = query(sql);
  rows.next();
  return rows.integer(0);
}

std::int64_t Database::changes() const { return sqlite3_changes(connection_.get()); }

void Database::run_script(const std::string& sql) {
  check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

// After some failures SQLite has rolled back by itself, and this one then fails harmlessly.
void Database::roll_back() { sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

void Database::refuse(std::string_view complaint) const {
  throw protocol::Error(protocol::ErrorCode::StoreFailed, "", fmt::format(R"(the store "{}" {})", file_, complaint));
}

void Database::check(int result) const {
  switch (result) {
    case SQLITE_OK:
      return;
    case SQLITE_BUSY:
      refuse("is locked by another program");
    case SQLITE_FULL:
      refuse("cannot grow: the disk is full");
    case SQLITE_IOERR:
      refuse("could not be read or written: the disk is full or failing, or the file is at its size limit");
    case SQLITE_NOTADB:
      refuse("is not a store of agley's: it is no SQLite database");
    default:
      refuse(fmt::format("failed: {}", sqlite3_errmsg(connection_.get())));
  }
}

}  // namespace agley::store
