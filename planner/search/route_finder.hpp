// Shortest routes in a lifted world. A move is an action by which its one agent exchanges a fact such as
// (at ?who ?from) for (at ?who ?to). The search is breadth-first over places, with all other facts held as they are, so
// whoever takes a route must still check it.
//
// It runs backwards from the destinations. That finds the nearest of many at once, and it ends at once for a place that
// is shut off, where a forward search would cover the whole map first.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/search/means.hpp"
#include "planner/world/join.hpp"

namespace agley::search {

class RouteFinder {
 public:
  struct Move {
    Means means;
    std::size_t traveller = 0;  // which of the fact's two arguments is the agent
    const pddl::Formula* agent = nullptr;
    const pddl::Formula* from = nullptr;
    const pddl::Formula* to = nullptr;
    pddl::Formula way;                      // the precondition, apart from where the agent is
    pddl::Formula map;                      // those of its parts that never change, and are the same for everyone
    std::vector<pddl::Variable> map_scope;  // their variables, with `from` and `to`
    boost::unordered_flat_map<world::Value, std::vector<world::Values>> ways_in;  // by place, as far as was asked
  };

  // A move that the map has, but that cannot be made as things stand.
  struct Obstacle {
    const Means* means = nullptr;
    world::Values bindings;
  };

  struct Query {
    const world::Situation& situation;
    world::ObjectId who = 0;
    pddl::PredicateId predicate = 0;
    std::span<const world::Value> destinations;
    std::size_t longest = 0;
    const std::function<bool(const world::Action&)>& allows;
  };

  struct Route {
    std::optional<world::Value> destination;  // the nearest, if there is a route
    std::vector<world::Action> steps;
    std::vector<Obstacle> obstacles;  // if there is none: those round the destinations, the nearest first
    std::int64_t moves_tried = 0;
  };

  // The map is read from this situation, and serves every query.
  explicit RouteFinder(world::Situation situation);

  // For a predicate that moves change: which of its two arguments travels.
  std::optional<std::size_t> traveller_in(pddl::PredicateId predicate) const;
  bool is_move(const Means& means) const;

  Route find(const Query& query, world::JoinBudget& effort);

 private:
  class Search;

  void add_if_move(const Means& means);
  const std::vector<world::Values>& ways_into(Move& move, world::Value place, world::JoinBudget& effort);

  world::Situation situation_;
  std::vector<Move> moves_;
};

}  // namespace agley::search
