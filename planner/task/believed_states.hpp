// The states that a task's characters have believed in, each stored once, and what became of each after a step or a
// new belief. Most true states share most of their believed states, so most of that work is done once.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "planner/task/state.hpp"

namespace agley::task {

using BelievedStateId = pddl::Id<struct BelievedStateTag>;

class BelievedStates {
 public:
  // All must have the same size.
  BelievedStateId intern(StateView state);

  // It lasts as long as this does.
  StateView operator[](BelievedStateId id) const {
    return StateView({blocks_[id / kBlock].data() + (id % kBlock * width_), width_});
  }

  // The state that follows `from` by an action, a digest of new beliefs, or both. `work_out` is called only once.
  template <typename WorkOut>
  BelievedStateId successor(BelievedStateId from, ActionId action, std::uint64_t news, WorkOut work_out) {
    const std::pair key((std::uint64_t{from} << 32U) | action, news);
    if (const auto known = successors_.find(key); known != successors_.end()) return known->second;
    const BelievedStateId result = intern(work_out());
    successors_.emplace(key, result);
    return result;
  }

  std::size_t bytes() const;

 private:
  static constexpr std::size_t kBlock = 64;  // states

  std::size_t width_ = 0;
  std::uint32_t count_ = 0;
  std::vector<std::vector<Word>> blocks_;
  boost::unordered_flat_map<std::uint64_t, BelievedStateId> by_hash_;
  boost::unordered_flat_map<std::pair<std::uint64_t, std::uint64_t>, BelievedStateId> successors_;
};

}  // namespace agley::task
