// Where sessions are kept. A store knows nothing of games: it keeps the texts of records.hpp, and one log for each
// session. The server holds nothing between requests, so any number of servers may share a store.
//
// Every call is atomic, may come from any thread, and may block. One that changes something returns only once the
// change is durable. A call that fails throws Error, `store_failed`: only a lost commit may have changed anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace agley::sessions {

// What a list of sessions shows of each. Times are milliseconds since 1970.
struct Listing {
  std::string id;
  std::string world;
  std::string label;
  std::int64_t created = 0;

  // Each append replaces these.
  std::int64_t updated = 0;
  std::int64_t seq = 0;
  std::string status;
  std::int64_t score = 0;

  bool operator==(const Listing&) const = default;
};

// A session as it stands after the last row of its log.
struct Head {
  Listing listing;
  std::string progress;

  bool operator==(const Head&) const = default;
};

// Row 0 opened the session. A report stands until it is rewound, and that is all that ever changes in a row.
struct LogRow {
  std::int64_t seq = 0;
  bool is_report = false;
  std::optional<std::int64_t> rewound_by;  // the seq of a later row
  std::string request;                     // a digest, by which it is known if it comes again
  std::string record;
  std::string answer;  // events, one a line

  bool operator==(const LogRow&) const = default;
};

// A read ends at whichever comes first: so many rows, or the row that takes their records and answers past `bytes`.
struct Portion {
  std::int64_t rows = 1;
  std::size_t bytes = SIZE_MAX;
};

struct Selection {
  std::string world;                  // empty for any
  std::string label;                  // empty for any
  std::optional<std::int64_t> after;  // the `next` of the page before
  std::int64_t count = 1;
};

struct Page {
  std::vector<Listing> sessions;  // the newest first
  std::optional<std::int64_t> next;
};

struct Outage {
  std::string message;  // fit for anyone to read
  bool shared = false;  // by every replica, so that it would not help to send clients to another
};

class Store {
 public:
  virtual ~Store() = default;

  // The id is new, and the log runs from 0 to the head's seq.
  virtual void create(const Head& head, std::span<const LogRow> log) = 0;

  // A compare-and-set: false, with nothing changed, unless the session is at the seq before the row's. The last
  // `rewound` reports that stand are marked as rewound by this row.
  virtual bool append(const Head& head, const LogRow& row, std::int64_t rewound) = 0;

  // Drops the rows from 1 to that seq, which must be before the head's.
  virtual void forget(const std::string& id, std::int64_t through) = 0;

  // False if there was no such session.
  virtual bool erase(const std::string& id) = 0;

  virtual std::optional<Head> find(const std::string& id) = 0;

  // In order, from the seq `from`, without those that were forgotten.
  virtual std::vector<LogRow> log(const std::string& id, std::int64_t from, Portion portion) = 0;

  // The records of the reports that stand, the newest first.
  virtual std::vector<std::string> standing(const std::string& id, Portion portion) = 0;

  virtual Page list(const Selection& selection) = 0;

  // What keeps the store as a whole from taking changes, as far as it knows. It neither throws nor waits for other
  // calls.
  virtual std::optional<Outage> outage() = 0;

  // The last call. Throws if a copy of the store would now lack a change that was made.
  virtual void close() = 0;
};

}  // namespace agley::sessions
