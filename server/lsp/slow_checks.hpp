// The rest of `agley check`: working out the start, and finding what can never matter. In a large world that takes far
// longer than a keystroke may, so it has a thread of its own, and begins only when the typing pauses.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "planner/analysis/check.hpp"
#include "server/lsp/reading.hpp"

namespace agley::lsp {

inline constexpr std::chrono::milliseconds kPause{250};

struct SlowResult {
  std::shared_ptr<const Reading> reading;
  std::vector<analysis::Warning> found;  // without what the reading itself found
};

class SlowChecks {
 public:
  // `deliver` is called on the checks' own thread.
  explicit SlowChecks(std::function<void(SlowResult)> deliver);

  // In place of any earlier reading of its project, which is given up if it can be. One with errors is not checked.
  void request(const std::shared_ptr<const Reading>& reading);

 private:
  void work(const std::stop_token& stopping);

  std::function<void(SlowResult)> deliver_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::map<Project, std::shared_ptr<const Reading>> waiting_;
  std::chrono::steady_clock::time_point start_time_;
  Project running_;
  std::stop_source cancellation_;
  std::jthread thread_;
};

}  // namespace agley::lsp
