#include "planner/search/state_registry.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace agley::search {
namespace {

using task::ActionId;
using task::Literal;
using task::Word;

constexpr std::size_t kFirstTableSize = 512;

}  // namespace

StateRegistry::StateRegistry(const task::Task& task)
    : task_(task),
      stepper_(task),
      scratch_(task.empty_state()),
      width_(task::StateView(scratch_).words().size()),
      table_(kFirstTableSize) {
  words_.reserve(width_ * kFirstTableSize / 2);
  positions_.reserve(kFirstTableSize / 2);
}

VertexId StateRegistry::add(task::StateView state, std::uint32_t position) {
  if (2 * positions_.size() >= table_.size()) grow_table();
  const auto hash = static_cast<std::uint32_t>(task::hash_words(state.words(), position) >> 32U);
  for (std::size_t index = hash;; ++index) {
    Slot& slot = table_[index & (table_.size() - 1)];
    if (slot.vertex == kEmpty) {
      slot = {hash, static_cast<VertexId>(positions_.size())};
      words_.insert(words_.end(), state.words().begin(), state.words().end());
      positions_.push_back(position);
      return slot.vertex;
    }
    if (slot.hash == hash && positions_[slot.vertex] == position &&
        std::ranges::equal(this->state(slot.vertex).words(), state.words())) {
      return slot.vertex;
    }
  }
}

void StateRegistry::grow_table() {
  for (const Slot& slot : std::exchange(table_, std::vector<Slot>(2 * table_.size()))) {
    if (slot.vertex == kEmpty) continue;
    std::size_t index = slot.hash;
    while (table_[index & (table_.size() - 1)].vertex != kEmpty) ++index;
    table_[index & (table_.size() - 1)] = slot;
  }
}

VertexId StateRegistry::step(VertexId from, ActionId action, bool advances, task::Trace* trace) {
  scratch_.assign(state(from));
  stepper_.apply(action, scratch_, trace);
  return add(scratch_, positions_[from] + (advances ? 1 : 0));
}

void StateRegistry::offer(std::span<const ActionId> actions) {
  std::vector<std::uint32_t> users(task_.literal_count(), 0);
  for (const ActionId action : actions) {
    for (const Literal literal : task_.rules[action].condition.literals) ++users[literal.index()];
  }
  // Most facts are false, and one that few actions need is seldom true.
  const auto commonness = [&](Literal literal) { return std::pair(!literal.positive(), users[literal.index()]); };
  std::vector<world::Lists<ActionId>::Entry> entries;
  entries.reserve(actions.size());
  filed_.assign(width_, 0);
  unfiled_.clear();
  for (const ActionId action : actions) {
    const task::Literals& literals = task_.rules[action].condition.literals;
    if (literals.empty()) {
      unfiled_.push_back(action);
      continue;
    }
    const std::uint32_t rarest = std::ranges::min(literals, {}, commonness).index();
    entries.emplace_back(rarest, action);
    filed_[rarest / task::kWordBits] |= Word{1} << (rarest % task::kWordBits);
  }
  by_literal_ = {task_.literal_count(), entries};
}

void StateRegistry::applicable(task::StateView now, std::vector<ActionId>& actions) const {
  const auto test = [&](std::span<const ActionId> candidates) {
    for (const ActionId action : candidates) {
      if (holds(task_.rules[action].condition, now)) actions.push_back(action);
    }
  };
  actions.clear();
  test(unfiled_);
  for (std::size_t word = 0; word < filed_.size(); ++word) {
    for (Word bits = now.words()[word] & filed_[word]; bits != 0; bits &= bits - 1) {
      test(by_literal_[word * task::kWordBits + std::countr_zero(bits)]);
    }
  }
}

std::size_t StateRegistry::bytes() const {
  return words_.size() * sizeof(Word) + positions_.size() * sizeof(std::uint32_t) + table_.size() * sizeof(Slot) +
         (task_.beliefs ? task_.beliefs->states.bytes() : 0);
}

}  // namespace agley::search
