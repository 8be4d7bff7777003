#include "planner/world/belief.hpp"

#include <algorithm>

namespace agley::world {

Effects held_by(std::span<const Belief> beliefs, ObjectId character) {
  Effects inner;
  for (const auto& [believers, assignment] : beliefs) {
    if (believers.front() == character) inner.add({{believers.begin() + 1, believers.end()}, assignment});
  }
  return inner;
}

std::vector<ObjectId> holders_of(std::span<const Belief> beliefs) {
  std::vector<ObjectId> holders;
  for (const Belief& belief : beliefs) {
    if (holders.empty() || holders.back() != belief.believers.front()) holders.push_back(belief.believers.front());
  }
  std::ranges::sort(holders);
  holders.erase(std::ranges::unique(holders).begin(), holders.end());
  return holders;
}

}  // namespace agley::world
