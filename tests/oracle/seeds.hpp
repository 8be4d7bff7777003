// The loop of every property test. AGLEY_SEEDS=5000 tries that many worlds, and AGLEY_SEED=17 only that one.
// AGLEY_SHARES=1 prints how often each case came up, as AGLEY_SEEDS does too.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <string>

#include "tests/oracle/graph.hpp"
#include "tests/oracle/random.hpp"
#include "tests/oracle/tangled_world.hpp"

namespace agley::oracle {

inline std::optional<std::uint64_t> number_from_environment(const char* name) {
  const char* text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): no test sets a variable
  return text == nullptr ? std::nullopt : std::optional<std::uint64_t>(std::stoull(text));
}

// How often something was so, to show that a property was not checked in vain.
class Share {
 public:
  explicit Share(std::string name) : name_(std::move(name)) {}

  void count(bool so) {
    ++cases_;
    hits_ += so ? 1 : 0;
  }

  // Passes if so few seeds were asked for that chance would decide.
  testing::AssertionResult is_at_least(int percent) const {
    const std::string figure = name_ + ": " + std::to_string(hits_) + " of " + std::to_string(cases_);
    if (number_from_environment("AGLEY_SEEDS") || number_from_environment("AGLEY_SHARES")) std::cout << figure << '\n';
    const bool enough = cases_ > 0 && 100 * hits_ >= percent * cases_;
    const bool too_few = number_from_environment("AGLEY_SEED") ||
                         number_from_environment("AGLEY_SEEDS").value_or(kFewestSeeds) < kFewestSeeds;
    return testing::AssertionResult(enough || too_few) << figure;
  }

 private:
  static constexpr std::uint64_t kFewestSeeds = 50;

  std::string name_;
  int cases_ = 0;
  int hits_ = 0;
};

// The tests of one program share their worlds, which take longer to make than to check.
inline const RandomWorld& cached_world(std::uint64_t seed) {
  static std::map<std::uint64_t, RandomWorld> worlds;
  const auto known = worlds.find(seed);
  return known != worlds.end() ? known->second : worlds.emplace(seed, random_world(seed)).first->second;
}

using WorldCheck = std::function<void(const RandomWorld&, Random&)>;

// Fails if the oracle gives up on more than a tenth of the worlds. Stops after a few failures, each shown with its seed
// and world.
inline void for_worlds(const std::function<RandomWorld(std::uint64_t)>& make, std::uint64_t usual_count,
                       const WorldCheck& check) {
  constexpr int kMostFailures = 3;
  constexpr int kLeastPercentDecided = 90;
  const std::optional<std::uint64_t> only = number_from_environment("AGLEY_SEED");
  const std::uint64_t end = only ? *only + 1 : number_from_environment("AGLEY_SEEDS").value_or(usual_count);
  const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  Share checked("worlds that the oracle could search");
  for (std::uint64_t seed = only.value_or(0); seed < end && result.total_part_count() < kMostFailures; ++seed) {
    const RandomWorld world = make(seed);
    SCOPED_TRACE("AGLEY_SEED=" + std::to_string(seed) + "\n" + to_string(world));
    if (only) std::cout << to_string(world) << std::flush;  // a crash would show no trace
    Random random(~seed);
    try {
      check(world, random);
      checked.count(true);
    } catch (const GaveUp&) {
      checked.count(false);
    } catch (const std::exception& error) {
      ADD_FAILURE() << "exception: " << error.what();
    }
  }
  EXPECT_TRUE(checked.is_at_least(kLeastPercentDecided));
}

inline void for_random_worlds(std::uint64_t usual_count, const WorldCheck& check) {
  for_worlds(cached_world, usual_count, check);
}

inline void for_random_and_tangled_worlds(std::uint64_t usual_count, const WorldCheck& check) {
  for_random_worlds(usual_count, check);
  for_worlds(tangled_world, usual_count, check);
}

}  // namespace agley::oracle
