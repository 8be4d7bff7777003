// The rule of foresight.hpp, as a search applies it.
//
// A vertex is lifted to the situation that it stands for, so the answer depends on the vertices alone and can be part
// of being explained. No bound knows of the rule, so all of them still hold. A task keeps the mind of whoever can act
// in it. Anyone else, whom only a search that proves nothing leaves out, is taken to know what the character knows.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <tuple>

#include "planner/story/foresight.hpp"
#include "planner/story/state_space.hpp"

namespace agley::story {

class SearchContext;

class ForesightCheck {
 public:
  ForesightCheck(const SearchContext& context, const Believability& rules, world::Party party)
      : context_(context), foresight_(rules, std::move(party)) {}

  // For a step of the intention's character, between two vertices as it believes them to be.
  bool deters(task::IntentionId intention, VertexId before, VertexId after);

 private:
  world::Situation lift(VertexId vertex, world::ObjectId character) const;
  world::State lift(world::State facts, task::StateView from, task::StateView to) const;

  const SearchContext& context_;
  Foresight foresight_;
  boost::unordered_flat_map<std::tuple<task::IntentionId, VertexId, VertexId>, bool> answers_;
};

}  // namespace agley::story
