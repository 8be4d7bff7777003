// Seeded choices that are the same with every compiler and standard library (SplitMix64).
//
// C++ leaves open the order in which a call's arguments and the operands of `+` are evaluated. So make at most one
// choice in such an expression, or put the choices in braces, which are evaluated from left to right.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>

namespace agley::oracle {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint32_t below(std::size_t count) {
    std::uint64_t bits = state_ += 0x9E37'79B9'7F4A'7C15;
    bits = (bits ^ (bits >> 30U)) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D0'49BB'1331'11EB;
    return static_cast<std::uint32_t>((bits ^ (bits >> 31U)) % count);
  }

  int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }
  bool percent(std::uint32_t chance) { return below(100) < chance; }

  template <typename Items>
  auto pick(const Items& items) {
    return *std::next(std::begin(items), below(std::size(items)));
  }

  std::string one_of(std::initializer_list<std::string> texts) { return pick(texts); }

 private:
  std::uint64_t state_;
};

}  // namespace agley::oracle
