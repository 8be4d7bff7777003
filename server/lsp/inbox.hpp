// What waits for the server's one working thread: the editor's messages, and the results of the slow checks. Messages
// are read ahead on another thread, so that a request can be cancelled while it waits.
#pragma once

#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <variant>

#include "server/lsp/rpc.hpp"
#include "server/lsp/slow_checks.hpp"

namespace agley::lsp {

inline constexpr std::size_t kMostWaiting = 64;  // past which the input is left unread

struct Incoming {
  Json message;
  std::optional<RpcError> refusal;  // if it could not be read, or was cancelled
};

struct EndOfInput {
  std::string fault;  // none if the editor just closed it
};

class Inbox {
 public:
  using Item = std::variant<Incoming, SlowResult, EndOfInput>;

  // Until the input ends.
  void read_all(std::FILE* input);

  void add(Item item);
  Item take();  // waits for one
  bool empty();

 private:
  void cancel(const Json& id);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Item> items_;
};

}  // namespace agley::lsp
