// The chains of causal links that lead from one step to the present, each known by the literal that it ends in.
#pragma once

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <span>

#include "planner/world/relaxed_graph.hpp"
#include "planner/world/stepper.hpp"

namespace agley::story {

// No fact may appear twice on a chain. Remembering each chain's facts multiplies a search's states and seldom changes
// its answer, so a search first forgets them, and checks what it finds.
enum class Repeats : std::uint8_t { Ignored, Refused };

// Mixes bits as SplitMix64 does.
inline std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ (value >> 30U)) * 0xBF58'476D'1CE4'E5B9;
  value = (value ^ (value >> 27U)) * 0x94D0'49BB'1331'11EB;
  return value ^ (value >> 31U);
}

class Chains {
 public:
  struct Chain {
    world::Literal end;
    bool only_orders = false;  // a delegation that was deleted still stands for what it asked for
    boost::container::small_vector<world::FactId, 6> facts;  // in rising order, if repeats are refused
  };

  Chains(world::ObjectId character, Repeats repeats) : character_(character), repeats_(repeats) {}

  void begin(const world::Trace::Event& step);

  // `carries` says whether chains may pass through the event: an axiom, or a step that the character consents to.
  void follow(const world::Task& task, const world::RelaxedGraph& graph, const world::Trace::Event& event,
              bool carries);

  // Whether a chain links to something that relies on these literals.
  bool reach(const world::RelaxedGraph& graph, std::span<const world::Literal> needs) const;
  bool ends_in(world::Literal literal) const;

  template <typename Keep>
  void keep_only(Keep keep) {
    const auto dropped = std::ranges::remove_if(chains_, [&](const Chain& chain) { return !keep(chain.end); });
    chains_.erase(dropped.begin(), dropped.end());
  }

  std::span<const Chain> all() const { return {chains_.data(), chains_.size()}; }

  // Whether chains were dropped because there were too many, so that finding none proves nothing.
  bool overflowed() const { return overflowed_; }

  // Equal sets of chains, in any order, have the same.
  std::uint64_t digest(std::uint64_t salt) const;

 private:
  static constexpr std::size_t kMostChains = 512;

  bool links(const world::RelaxedGraph& graph, const Chain& chain, std::span<const world::Literal> needs) const;
  void extend(const Chain& chain, world::Literal literal);

  world::ObjectId character_;
  Repeats repeats_;
  bool overflowed_ = false;
  boost::container::small_vector<Chain, 4> chains_;
};

}  // namespace agley::story
