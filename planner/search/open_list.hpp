#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <tuple>
#include <vector>

#include "planner/search/relaxed_planner.hpp"

namespace agley::search {

// The nodes that wait to be expanded: the least priority first, then the least tie-break, then the oldest node. The
// order is total, so it does not depend on the standard library's heap.
class OpenList {
 public:
  struct Entry {
    Cost priority = 0;
    Cost tie_break = 0;
    std::uint32_t node = 0;
    std::uint32_t stamp = 0;  // lets the search tell an entry that a later one has replaced

    friend bool operator>(const Entry& a, const Entry& b) {
      return std::tie(a.priority, a.tie_break, a.node, a.stamp) > std::tie(b.priority, b.tie_break, b.node, b.stamp);
    }
  };

  bool empty() const { return heap_.empty(); }
  const Entry& top() const { return heap_.front(); }
  std::size_t bytes() const { return heap_.size() * sizeof(Entry); }

  void push(const Entry& entry) {
    heap_.push_back(entry);
    std::ranges::push_heap(heap_, std::greater<>());
  }

  Entry pop() {
    std::ranges::pop_heap(heap_, std::greater<>());
    const Entry least = heap_.back();
    heap_.pop_back();
    return least;
  }

 private:
  std::vector<Entry> heap_;
};

}  // namespace agley::search
