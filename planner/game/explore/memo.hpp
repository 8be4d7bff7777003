// Simulated games keep coming to the same positions. A search's answer depends on its question alone, so remembering it
// changes no result, whichever thread asks first.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <tuple>
#include <vector>

#include "planner/world/world.hpp"

namespace agley::game {

inline constexpr std::size_t kMaxRemembered = 10'000;  // later questions are answered afresh

template <typename Question, typename Answer>
class Memo {
 public:
  template <typename Search>
  Answer ask(const world::Situation& situation, Question question, Search search) {
    Slot* slot = find(situation, std::move(question));
    if (slot == nullptr) return search();
    const std::scoped_lock lock(slot->searching);
    if (!slot->answer) slot->answer = search();
    return *slot->answer;
  }

 private:
  struct Slot {
    std::mutex searching;
    std::optional<Answer> answer;
  };

  Slot* find(const world::Situation& situation, Question question) {
    const std::span<const world::Word> words = world::StateView(situation.state).words();
    Key key(situation.grounding, {words.begin(), words.end()}, std::move(question));
    const std::scoped_lock lock(mutex_);
    if (slots_.size() >= kMaxRemembered && !slots_.contains(key)) return nullptr;
    return &slots_[std::move(key)];
  }

  using Key = std::tuple<std::shared_ptr<const world::Grounding>, std::vector<world::Word>, Question>;

  std::mutex mutex_;
  std::map<Key, Slot> slots_;
};

}  // namespace agley::game
