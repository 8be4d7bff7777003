#include "server/lsp/inbox.hpp"

#include <utility>

namespace agley::lsp {

void Inbox::read_all(std::FILE* input) {
  for (;;) {
    try {
      std::optional<Json> message = read_message(input);
      if (!message) break;
      if (param(*message, "/method") == "$/cancelRequest" && param(*message, "/id").is_null()) {
        cancel(param(*message, "/params/id"));
      } else {
        add(Incoming{.message = std::move(*message)});
      }
    } catch (const RpcError& error) {
      add(Incoming{.refusal = error});
    } catch (const std::runtime_error& error) {
      add(EndOfInput{error.what()});
      return;
    }
  }
  add(EndOfInput{});
}

void Inbox::add(Item item) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return items_.size() < kMostWaiting; });
  items_.push_back(std::move(item));
  changed_.notify_all();
}

Inbox::Item Inbox::take() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !items_.empty(); });
  Item item = std::move(items_.front());
  items_.pop_front();
  changed_.notify_all();
  return item;
}

bool Inbox::empty() {
  const std::scoped_lock lock(mutex_);
  return items_.empty();
}

void Inbox::cancel(const Json& id) {
  const std::scoped_lock lock(mutex_);
  for (Item& item : items_) {
    auto* waiting = std::get_if<Incoming>(&item);
    if (waiting == nullptr || id.is_null() || param(waiting->message, "/id") != id) continue;
    if (!param(waiting->message, "/method").is_string()) continue;  // a response, whose id is one of the server's
    waiting->refusal.emplace(RpcCode::RequestCancelled, "the request was cancelled");
  }
}

}  // namespace agley::lsp
