// The embedded store. It opens its file on first use and creates it only for the first session, so a server that just
// tells stories never touches the disk. Other processes may use the same file.
#pragma once

#include <chrono>
#include <filesystem>
#include <mutex>
#include <optional>

#include "protocol/sessions/store.hpp"
#include "server/store/database.hpp"

namespace agley::store {

inline constexpr std::string_view kInMemory = ":memory:";

class SqliteStore final : public protocol::Store {
 public:
  // `file` may be kInMemory. If it is empty there is nowhere to keep sessions, and creating one fails. A `capacity` of
  // zero is no limit.
  explicit SqliteStore(std::filesystem::path file, std::int64_t capacity = 0,
                       std::chrono::milliseconds patience = std::chrono::seconds(1));

  // Opens the file now if there is one, so that the wrong file is refused at once.
  void check();

  void create(const protocol::Head& head, std::span<const protocol::LogRow> log) override;
  bool append(const protocol::Head& head, const protocol::LogRow& row, std::int64_t rewound) override;
  bool erase(const std::string& id) override;
  std::optional<protocol::Head> find(const std::string& id) override;
  std::vector<protocol::LogRow> log(const std::string& id, std::int64_t from, protocol::Portion portion) override;
  std::vector<std::string> standing(const std::string& id, protocol::Portion portion) override;
  protocol::Page list(const protocol::Selection& selection) override;

 private:
  // The caller holds the mutex for these.
  bool open_if_present();
  void open();
  void write(const auto& work);

  const std::filesystem::path file_;
  const std::int64_t capacity_;
  const std::chrono::milliseconds patience_;
  std::mutex mutex_;
  std::optional<Database> database_;
};

}  // namespace agley::store
