// The store that replicas on many machines share. It outlives the database's restarts: while that is away, every call
// is `store_failed`.
#pragma once

#include <optional>
#include <string>

#include "server/sessions/store.hpp"
#include "server/store/capacity.hpp"
#include "server/store/postgresql/connection_pool.hpp"

namespace agley::store::postgresql {

class PostgresqlStore final : public sessions::Store {
 public:
  // Does not connect yet. Throws std::runtime_error for a malformed URL.
  PostgresqlStore(const std::string& url, Capacity capacity, AccessMode access = AccessMode::Write);

  // Connects now, so that a wrong password or a newer store is refused at once. A database that is away may just be
  // starting later than its replicas, so that is returned, not thrown.
  std::optional<std::string> check();

  void create(const sessions::Head& head, std::span<const sessions::LogRow> log) override;
  bool append(const sessions::Head& head, const sessions::LogRow& row, std::int64_t rewound) override;
  void forget(const std::string& id, std::int64_t through) override;
  bool erase(const std::string& id) override;
  std::optional<sessions::Head> find(const std::string& id) override;
  std::vector<sessions::LogRow> log(const std::string& id, std::int64_t from, sessions::Portion portion) override;
  std::vector<std::string> standing(const std::string& id, sessions::Portion portion) override;
  sessions::Page list(const sessions::Selection& selection) override;
  std::optional<sessions::Outage> outage() override { return pool_.outage(); }
  void close() override {}

 private:
  PgResult read(const char* sql, const std::vector<PgParameter>& parameters);
  void change(const std::function<void(PgConnection&)>& work);

  ConnectionPool pool_;
  const std::int64_t capacity_;
};

}  // namespace agley::store::postgresql
