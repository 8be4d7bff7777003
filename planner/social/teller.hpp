// Puts appraisals and states into words.
#pragma once

#include "planner/social/account.hpp"
#include "planner/social/appraiser.hpp"

namespace agley::social {

// Its state is the one that a move is made in.
class Teller {
 public:
  Teller(const Settings& settings, const world::Narrator& narrator, const world::Grounding& grounding,
         world::StateView state)
      : settings_(settings), narrator_(narrator), grounding_(grounding), state_(state) {}

  Account offer(world::ActionId action, const Appraisal& appraisal) const;
  Exchange exchange(world::ActionId action, const Appraisal& appraisal) const;
  Society society() const;

 private:
  Account account(world::ActionId action, const Appraisal& appraisal, world::Text text) const;
  Reckoning reckoning(const Score& score) const;
  world::Text reason(const Influence& influence) const;
  std::int64_t value_of(pddl::FunctionId function, const world::Values& arguments) const;
  Mark mark(const world::Tuple& fact) const;
  void add_mark(const world::Tuple& fact, Society& society) const;

  const Settings& settings_;
  const world::Narrator& narrator_;
  const world::Grounding& grounding_;
  world::StateView state_;
};

}  // namespace agley::social
