// The embedded store. It opens its file on first use and creates it only for the first session, so a server that just
// tells stories never touches the disk. Other processes may use the same file.
#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>

#include "server/sessions/store.hpp"
#include "server/store/database.hpp"
#include "server/store/files.hpp"

namespace agley::store {

inline constexpr std::string_view kInMemory = ":memory:";

class SqliteStore final : public sessions::Store {
 public:
  static constexpr std::chrono::milliseconds kBusyTimeout = std::chrono::seconds(1);

  // `file` may be kInMemory. If it is empty there is nowhere to keep sessions, and creating one fails. A `capacity` of
  // zero is no limit.
  explicit SqliteStore(std::filesystem::path file, std::int64_t capacity = 0,
                       std::chrono::milliseconds busy_timeout = kBusyTimeout, AccessMode access = AccessMode::Write);

  // Opens the file now if there is one, so that the wrong file is refused at once.
  void check();

  void create(const sessions::Head& head, std::span<const sessions::LogRow> log) override;
  bool append(const sessions::Head& head, const sessions::LogRow& row, std::int64_t rewound) override;
  void forget(const std::string& id, std::int64_t through) override;
  bool erase(const std::string& id) override;
  std::optional<sessions::Head> find(const std::string& id) override;
  std::vector<sessions::LogRow> log(const std::string& id, std::int64_t from, sessions::Portion portion) override;
  std::vector<std::string> standing(const std::string& id, sessions::Portion portion) override;
  sessions::Page list(const sessions::Selection& selection) override;
  std::optional<sessions::Outage> outage() override;
  void close() override;

 private:
  // The caller holds the mutex for these.
  bool open_if_present();
  void open();
  void write(const auto& work);
  void require_files();
  bool erase_whole(const std::string& id);
  bool erase_in_pieces(const std::string& id);
  void erase_orphaned_rows();
  void test_for_room();

  void set_outage(std::optional<sessions::Outage> outage);
  std::optional<sessions::Outage> last_outage();

  const std::filesystem::path file_;
  const std::int64_t capacity_;
  const std::chrono::milliseconds busy_timeout_;
  const AccessMode access_;
  std::mutex mutex_;
  std::optional<Database> database_;
  OpenFiles files_;
  std::mutex outage_mutex_;  // its own, so that the outage can be read during a long call
  std::optional<sessions::Outage> outage_;
};

}  // namespace agley::store
