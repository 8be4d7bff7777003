#pragma once

#include <bitset>
#include <cstddef>
#include <vector>

namespace agley::pddl {

// Warshall's algorithm: turns each node's successors into all the nodes that it reaches, itself included.
template <std::size_t Size>
void close_transitively(std::vector<std::bitset<Size>>& reach) {
  for (std::size_t via = 0; via < reach.size(); ++via) {
    reach[via].set(via);
    for (auto& from : reach) {
      if (from[via]) from |= reach[via];
    }
  }
}

}  // namespace agley::pddl
