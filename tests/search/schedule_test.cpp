#include "planner/search/schedule.hpp"

#include <gtest/gtest.h>

#include <random>

namespace agley::search {
namespace {

TEST(Positions, SpreadAsIfOneAtATime) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    Positions seeds = kAllPositions;
    Positions gaps = kAllPositions;
    for (int draw = 0; draw <= round % 5; ++draw) {
      seeds &= random();
      gaps &= random();
    }
    const Positions survives = ~gaps >> 1U;
    Positions later = seeds;
    Positions earlier = seeds;
    for (int step = 0; step < 64; ++step) {
      later |= (later & survives) << 1U;
      earlier |= (earlier >> 1U) & survives;
    }
    ASSERT_EQ(lasting(seeds, survives), later);
    ASSERT_EQ(since(seeds, survives), earlier);
  }
}

}  // namespace
}  // namespace agley::search
