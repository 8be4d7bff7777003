// Lends connections, and opens them as they are needed. So there are never more than threads that asked at once, which
// is the server's workers. For any thread.
#pragma once

#include <chrono>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/store/postgresql/link.hpp"

namespace agley::store::postgresql {

class Pool {
 public:
  explicit Pool(std::string url) : url_(std::move(url)) {}

  const std::string& url() const { return url_; }

  // If the link was a kept one and turns out to be dead, as after the database has restarted, `work` runs again.
  // A link on which it throws is closed, which rolls back.
  void lend(const std::function<void(Link&)>& work);

 private:
  std::optional<Link> take_kept();
  Link open();
  void keep(Link link);

  const std::string url_;
  std::mutex mutex_;
  std::vector<Link> kept_;
  std::exception_ptr last_failure_;  // to open a link
  std::chrono::steady_clock::time_point next_attempt_;
};

}  // namespace agley::store::postgresql
