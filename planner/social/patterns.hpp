// The influence rules, ground without taking the product of their variables. Each conjunct is compiled once, for just
// the variables that it mentions and for all the rules that share it. That makes a table, with a row of bits for its
// last variable. A rule's bindings are then found by intersecting rows, 64 objects at a time.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "planner/social/settings.hpp"
#include "planner/world/grounding.hpp"

namespace agley::social {

inline constexpr std::int64_t kMostCells = 2'000'000;        // in all the tables
inline constexpr std::int64_t kMostJoinSteps = 200'000'000;  // to sum every rule once

// Immutable, and shared by threads.
class Patterns {
 public:
  static constexpr std::uint32_t kNoPlace = ~0U;

  // The objects of a type.
  struct Domain {
    std::vector<world::ObjectId> objects;
    std::vector<std::uint32_t> places;  // by object
    std::vector<world::Word> all;
  };

  // Throws InputError, at the rule that passed a limit; and Refusal at the deadline.
  Patterns(const Settings& settings, const world::Grounding& grounding, const world::Deadline& deadline);

  const Domain& characters() const { return domains_.front(); }

 private:
  friend class Matcher;
  friend class PatternBuilder;

  struct Cell {
    std::uint32_t place = 0;
    world::Condition condition;
  };

  struct Row {
    std::uint32_t first_word = 0;  // these two end where the next row's begin
    std::uint32_t first_cell = 0;
  };

  // A conjunct's row, given the places of the earlier variables.
  struct Lookup {
    struct Axis {
      std::uint32_t slot = 0;
      std::uint32_t stride = 0;
    };

    std::uint32_t first_row = 0;
    boost::container::small_vector<Axis, 2> axes;
  };

  // One variable of a rule, with the conjuncts in which it is the last.
  struct Level {
    std::uint32_t domain = 0;
    std::vector<Lookup> lookups;
  };

  std::vector<Domain> domains_;
  std::vector<std::vector<Level>> rules_;
  std::vector<Row> rows_;
  std::vector<world::Word> certain_;  // the bits that are set in every state
  std::vector<Cell> cells_;           // those that depend on it
};

// Finds rules' bindings in one state, working out each row when it is first needed.
class Matcher {
 public:
  using Visit = std::function<void(std::span<const world::Value> values, std::int64_t count)>;

  // The state must stay as it is for as long as it is looked at.
  Matcher(const Patterns& patterns, world::StateView state);
  void look_at(world::StateView state);

  // The ways to bind the rule's other variables, given its first ones, which must differ from each other.
  std::int64_t count(RuleId rule, std::span<const world::Value> first);

  // Extends `first` to `depth` variables in every way that has a count.
  void for_each(RuleId rule, std::span<const world::Value> first, std::size_t depth, const Visit& visit);

 private:
  using Levels = std::span<const Patterns::Level>;

  static constexpr std::size_t kMostVariables = 2 + kMostRoles + kMostForEach;

  const world::Word* row(const Patterns::Lookup& lookup);
  void fill(std::uint32_t index);
  world::Word matching(const Patterns::Level& level, std::size_t word, world::Word among);
  world::Word candidates(const Patterns::Level& level, std::size_t slot, std::size_t word);
  bool bind(Levels levels, std::span<const world::Value> first);
  template <typename Next>
  void for_candidates(const Patterns::Level& level, std::size_t slot, Next next);
  std::int64_t count_from(Levels levels, std::size_t slot);
  void visit_from(Levels levels, std::size_t slot, std::size_t depth, const Visit& visit);

  const Patterns& patterns_;
  world::StateView state_;
  std::uint32_t look_ = 1;
  std::vector<std::uint32_t> filled_;  // by row: the look that it is right for
  std::vector<world::Word> words_;
  std::vector<world::Value> values_;  // by slot
  std::vector<std::uint32_t> places_;
};

}  // namespace agley::social
