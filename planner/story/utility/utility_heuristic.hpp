// How far someone is from raising their utility above a value. Each answer depends on the facts alone, which many
// states share, so it is kept.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "planner/story/utility/utility_relaxation.hpp"

namespace agley::story {

class UtilityHeuristic {
 public:
  struct Estimate {
    search::Cost least = search::kUnreachable;  // h-max: no plan has fewer steps
    search::Cost steps = 0;                     // these only order a search
    bool needs_first_step = true;
    world::InlineVector<task::ActionId, 8> helpful;
  };

  explicit UtilityHeuristic(const UtilitySpace& space);

  // False if the planner could never count on the step. Others take part only for their own gain, which must come at
  // once if `others_plan` is false.
  bool may_count_on(Planner planner, task::ActionId action, bool others_plan) const {
    return usable(planner, others_plan)[relaxation_.graph().first_operator[action]] != 0;
  }
  bool may_raise(Planner planner, task::ActionId action) const {
    return relaxation_.may_raise(space_.number_of(planner), action);
  }

  Estimate estimate(Planner planner, VertexId vertex, double above);

  // For a plan that is to explain its first step, which a gain that comes as easily `without` that step would not.
  // So this seeks another. The estimate must have found some gain.
  Estimate guide(Planner planner, VertexId vertex, VertexId without, double above);

  std::size_t bytes() const { return known_.bucket_count() * sizeof(*known_.begin()); }

 private:
  const std::vector<search::Positions>& usable(Planner planner, bool others_plan) const {
    return usable_[(2 * space_.number_of(planner)) + (others_plan ? 1 : 0)];
  }
  std::vector<search::Positions> find_usable(std::size_t planner, bool others_plan) const;
  std::vector<search::Cost> prices_for_author() const;
  std::uint64_t digest(VertexId vertex, std::uint64_t salt) const;
  std::uint64_t key(Planner planner, VertexId vertex, double above) const;
  void explore(search::RelaxedPlanner& costs, Planner planner, VertexId from, VertexId at_depth_of) const;

  const UtilitySpace& space_;
  UtilityRelaxation relaxation_;
  std::vector<search::Cost> unit_prices_;
  std::vector<search::Cost> author_prices_;
  search::RelaxedPlanner largest_;
  search::RelaxedPlanner sum_;
  search::RelaxedPlanner sum_without_;
  search::RelaxedPlanner for_author_;
  std::vector<std::vector<search::Positions>> usable_;
  std::vector<task::Word> plain_;  // the bits of a state that are no beliefs
  boost::unordered_flat_map<std::uint64_t, Estimate> known_;
};

}  // namespace agley::story
