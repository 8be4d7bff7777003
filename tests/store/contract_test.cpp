// What every store must do. These tests know only the interface: a new kind of store adds a Backend at the bottom.

#include <gmock/gmock.h>

#include <atomic>
#include <cstdlib>
#include <functional>
#include <memory>
#include <thread>

#include "server/store/sqlite_store.hpp"
#include "tests/store/stores.hpp"

#ifdef AGLEY_POSTGRESQL
#include "server/store/postgresql/postgresql_store.hpp"
#endif

namespace agley::store {
namespace {

using sessions::LogRow;
using sessions::Store;
using testing::ElementsAre;
using testing::IsEmpty;

// Each call gives another server's way to the same sessions.
using Connect = std::function<std::shared_ptr<Store>()>;

struct Backend {
  const char* name;
  Connect (*make_empty)(std::int64_t capacity);
};

class StoreContract : public testing::TestWithParam<Backend> {
 protected:
  void fill(const std::string& id, std::int64_t reports) {
    start(*store, head_at(id, 0));
    for (std::int64_t seq = 1; seq <= reports; ++seq) ASSERT_TRUE(store->append(head_at(id, seq), row_at(seq), 0));
  }

  std::vector<std::string> ids_in_pages(sessions::Selection selection) {
    std::vector<std::string> ids;
    do {
      const sessions::Page page = store->list(selection);
      EXPECT_TRUE(!page.next || std::ssize(page.sessions) == selection.count);
      for (const sessions::Listing& listing : page.sessions) ids.push_back(listing.id);
      selection.after = page.next;
    } while (selection.after);
    return ids;
  }

  Connect connect = GetParam().make_empty(0);
  std::shared_ptr<Store> store = connect();
};

TEST_P(StoreContract, AnUnknownSessionIsNoFailure) {
  for (const bool store_is_empty : {true, false}) {
    if (!store_is_empty) fill("other", 1);
    EXPECT_FALSE(store->find("a"));
    EXPECT_FALSE(store->erase("a"));
    EXPECT_FALSE(store->append(head_at("a", 1), row_at(1), 0));
    EXPECT_THAT(store->log("a", 0, {9}), IsEmpty());
    EXPECT_THAT(store->standing("a", {9}), IsEmpty());
    EXPECT_EQ(store->list({}).sessions.empty(), store_is_empty);
  }
}

TEST_P(StoreContract, TakesALongLogAtOnce) {
  constexpr std::int64_t kRows = 1234;
  std::vector<LogRow> log;
  log.reserve(kRows);
  for (std::int64_t seq = 0; seq < kRows; ++seq) log.push_back(row_at(seq));
  store->create(head_at("a", kRows - 1), log);
  EXPECT_EQ(connect()->log("a", 0, {kRows + 1}), log);
}

TEST_P(StoreContract, ARefusedCallIsNoOutage) {
  fill("a", 1);
  failure_of([&] { start(*store, head_at("a", 0)); });
  EXPECT_FALSE(store->outage());
}

TEST_P(StoreContract, KeepsWhatItIsGivenForAnyServer) {
  sessions::Head head = head_at("a", 2);
  head.listing.label = "'); DROP TABLE log; -- 🐉";
  head.listing.created = INT64_MAX;
  std::vector log{row_at(0), row_at(1), row_at(2, false)};
  log[0].request = log[0].answer = "";
  log[1].rewound_by = 2;
  log[1].answer = std::string(1 << 20, 'x') + "\n\\ é";
  store->create(head, log);

  const std::shared_ptr<Store> other = connect();
  EXPECT_EQ(other->find("a"), head);
  EXPECT_TRUE(other->log("a", 0, {9}) == log);
  EXPECT_THAT(other->list({}).sessions, ElementsAre(head.listing));
  EXPECT_THAT(other->standing("a", {9}), IsEmpty());
}

TEST_P(StoreContract, AppendsOnlyTheNextSeq) {
  fill("a", 2);
  for (const std::int64_t seq : {0, 1, 2, 4}) EXPECT_FALSE(store->append(head_at("a", seq), row_at(seq), 1));
  EXPECT_EQ(store->find("a"), head_at("a", 2));
  EXPECT_THAT(store->log("a", 0, {9}), ElementsAre(row_at(0), row_at(1), row_at(2)));
}

TEST_P(StoreContract, AFailedCreationLeavesNothing) {
  failure_of([&] { store->create(head_at("a", 1), std::vector{row_at(0), row_at(1), row_at(1)}); });
  EXPECT_FALSE(store->find("a"));
  fill("a", 1);
  failure_of([&] { start(*store, head_at("a", 0)); });
  EXPECT_EQ(store->find("a"), head_at("a", 1));
}

TEST_P(StoreContract, ARewindMarksTheLastReportsThatStand) {
  fill("a", 3);
  fill("b", 3);
  ASSERT_TRUE(store->append(head_at("a", 4), row_at(4, false), 1));
  ASSERT_TRUE(store->append(head_at("a", 5), row_at(5), 0));
  EXPECT_THAT(store->standing("a", {2}), ElementsAre("record 5", "record 2"));
  ASSERT_TRUE(store->append(head_at("a", 6), row_at(6, false), 2));
  EXPECT_THAT(store->standing("a", {9}), ElementsAre("record 1"));
  EXPECT_EQ(store->standing("b", {9}).size(), 3);

  std::vector<std::int64_t> marks;
  for (const LogRow& row : store->log("a", 0, {9})) marks.push_back(row.rewound_by.value_or(0));
  EXPECT_THAT(marks, ElementsAre(0, 0, 6, 4, 0, 6, 0));
}

TEST_P(StoreContract, ReadsInPortions) {
  fill("a", 4);
  EXPECT_THAT(store->log("a", 1, {2}), ElementsAre(row_at(1), row_at(2)));
  EXPECT_THAT(store->log("a", 3, {9, 0}), ElementsAre(row_at(3)));
  EXPECT_THAT(store->log("a", 1, {9, 20}), ElementsAre(row_at(1), row_at(2)));
  EXPECT_THAT(store->log("a", 5, {9}), IsEmpty());
  EXPECT_THAT(store->standing("a", {9, 10}), ElementsAre("record 4", "record 3"));
}

TEST_P(StoreContract, ListsTheNewestFirstInPages) {
  for (const std::string id : {"b1", "a1", "b2", "c1", "a2"}) {
    sessions::Head head = head_at(id, 0);
    head.listing.world = id.substr(0, 1);
    head.listing.label = id.substr(1);
    start(*store, head);
  }
  ASSERT_TRUE(store->append(head_at("b1", 1), row_at(1), 0));
  for (const std::int64_t count : {1, 2, 5}) {
    EXPECT_THAT(ids_in_pages({.count = count}), ElementsAre("a2", "c1", "b2", "a1", "b1"));
    EXPECT_THAT(ids_in_pages({.world = "b", .count = count}), ElementsAre("b2", "b1"));
    EXPECT_THAT(ids_in_pages({.label = "1", .count = count}), ElementsAre("c1", "a1", "b1"));
    EXPECT_THAT(ids_in_pages({.world = "a", .label = "2", .count = count}), ElementsAre("a2"));
  }
  EXPECT_FALSE(store->list({.count = 5}).next);
  EXPECT_THAT(ids_in_pages({.label = "%"}), IsEmpty());
}

TEST_P(StoreContract, ForgetsOneSessionsOlderRowsButNotItsFirst) {
  fill("a", 4);
  fill("b", 4);
  store->forget("b", 2);
  EXPECT_THAT(connect()->log("b", 0, {9}), ElementsAre(row_at(0), row_at(3), row_at(4)));
  EXPECT_THAT(store->log("b", 1, {1}), ElementsAre(row_at(3)));
  EXPECT_EQ(store->log("a", 0, {9}).size(), 5);
  EXPECT_TRUE(store->append(head_at("b", 5), row_at(5), 0));
}

TEST_P(StoreContract, ErasesOneSessionWithItsLog) {
  fill("a", 1);
  fill("b", 2);
  EXPECT_TRUE(store->erase("b"));
  EXPECT_FALSE(connect()->find("b"));
  fill("b", 0);
  EXPECT_THAT(store->log("b", 0, {9}), ElementsAre(row_at(0)));
  EXPECT_EQ(store->log("a", 0, {9}).size(), 2);
}

TEST_P(StoreContract, OfServersThatRaceEachSeqGoesToOne) {
  constexpr std::int64_t kLast = 50;
  fill("a", 0);
  std::atomic<std::int64_t> applied = 0;
  const auto race = [&](const std::shared_ptr<Store>& own) {
    for (std::int64_t seq = 1; seq <= kLast; ++seq) applied += own->append(head_at("a", seq), row_at(seq), 0) ? 1 : 0;
  };
  {
    const std::jthread sharing(race, store);
    const std::jthread apart(race, connect());
    race(store);
  }
  EXPECT_EQ(applied, kLast);
  EXPECT_EQ(store->find("a"), head_at("a", kLast));
  EXPECT_EQ(store->log("a", 0, {2 * kLast}).size(), kLast + 1);
}

TEST_P(StoreContract, OfServersThatRaceNoneGoesPastTheCapacity) {
  const Connect capped = GetParam().make_empty(5);
  std::atomic<int> refused = 0;
  const auto race = [&](const std::string& name) {
    const std::shared_ptr<Store> own = capped();
    for (int number = 0; number < 4; ++number) {
      try {
        start(*own, head_at(name + std::to_string(number), 0));
      } catch (const protocol::Error& error) {
        EXPECT_THAT(error.what(), testing::HasSubstr("limit of 5 sessions"));
        ++refused;
      }
    }
  };
  start(*capped(), head_at("first", 0));
  {
    const std::jthread one(race, "a");
    const std::jthread another(race, "b");
  }
  EXPECT_EQ(refused, 4);
  EXPECT_TRUE(capped()->erase("first"));
  start(*capped(), head_at("last", 0));
}

Connect sqlite_file(std::int64_t capacity) {
  return [capacity, file = std::make_shared<ScratchFile>()] {
    return std::make_shared<SqliteStore>(file->path, capacity, std::chrono::minutes(1));
  };
}

Connect sqlite_in_memory(std::int64_t capacity) {
  return [only = std::make_shared<SqliteStore>(kInMemory, capacity)] { return only; };
}

#ifdef AGLEY_POSTGRESQL
// tests/replicas starts a database, and runs these tests again with its URL.
const char* postgresql_url() {
  return std::getenv("AGLEY_TEST_POSTGRESQL");  // NOLINT(concurrency-mt-unsafe): nothing sets a variable
}

Connect postgresql_schema(std::int64_t capacity) {
  const std::string schema = "test_" + std::to_string(std::random_device()());
  postgresql::PgConnection(postgresql_url()).run_script(("CREATE SCHEMA " + schema).c_str());
  return [capacity, url = postgresql_url() + ("?options=-csearch_path%3D" + schema)] {
    return std::make_shared<postgresql::PostgresqlStore>(url, Capacity{.sessions = capacity});
  };
}
#endif

std::vector<Backend> backends() {
#ifdef AGLEY_POSTGRESQL
  if (postgresql_url() != nullptr) return {{"Postgresql", postgresql_schema}};
#endif
  return {{"SqliteFile", sqlite_file}, {"SqliteInMemory", sqlite_in_memory}};
}

INSTANTIATE_TEST_SUITE_P(Stores, StoreContract, testing::ValuesIn(backends()),
                         [](const auto& each) { return each.param.name; });

}  // namespace
}  // namespace agley::store
