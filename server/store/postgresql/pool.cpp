#include "server/store/postgresql/pool.hpp"

#include "protocol/error.hpp"
#include "server/store/postgresql/tables.hpp"

namespace agley::store::postgresql {

void Pool::lend(const std::function<void(Link&)>& work) {
  if (std::optional<Link> link = take_kept()) {
    try {
      work(*link);
      keep(std::move(*link));
      return;
    } catch (const protocol::Error&) {
      if (!link->was_lost_harmlessly()) throw;
    }
    const std::scoped_lock lock(mutex_);
    kept_.clear();  // they will be dead too, and each might take as long to show it
  }
  Link link = open();
  work(link);
  keep(std::move(link));
}

std::optional<Link> Pool::take_kept() {
  const std::scoped_lock lock(mutex_);
  if (kept_.empty()) return std::nullopt;
  Link link = std::move(kept_.back());
  kept_.pop_back();
  return link;
}

Link Pool::open() {
  const auto began = std::chrono::steady_clock::now();
  {
    const std::scoped_lock lock(mutex_);
    if (began < next_attempt_) std::rethrow_exception(last_failure_);
  }
  try {
    Link link(url_);
    set_up_tables(link);
    return link;
  } catch (const protocol::Error&) {
    // A host that does not answer would otherwise keep every worker waiting, and stories need no store.
    constexpr auto kSlowFailure = std::chrono::seconds(2);
    constexpr auto kPause = std::chrono::seconds(10);
    if (const auto now = std::chrono::steady_clock::now(); now - began >= kSlowFailure) {
      const std::scoped_lock lock(mutex_);
      last_failure_ = std::current_exception();
      next_attempt_ = now + kPause;
    }
    throw;
  }
}

void Pool::keep(Link link) {
  const std::scoped_lock lock(mutex_);
  kept_.push_back(std::move(link));
}

}  // namespace agley::store::postgresql
