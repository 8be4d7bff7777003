#include "planner/task/believed_states.hpp"

#include <algorithm>

namespace agley::task {

BelievedStateId BelievedStates::intern(StateView state) {
  width_ = state.words().size();
  for (std::uint64_t key = hash_words(state.words());; ++key) {
    const auto [entry, added] = by_hash_.try_emplace(key, count_);
    if (added) break;
    if (std::ranges::equal((*this)[entry->second].words(), state.words())) return entry->second;
  }
  if (count_ % kBlock == 0) blocks_.emplace_back().reserve(kBlock * width_);
  blocks_.back().insert(blocks_.back().end(), state.words().begin(), state.words().end());
  return count_++;
}

std::size_t BelievedStates::bytes() const {
  return (count_ * width_ * sizeof(Word)) + (by_hash_.bucket_count() * sizeof(*by_hash_.begin())) +
         (successors_.bucket_count() * sizeof(*successors_.begin()));
}

}  // namespace agley::task
