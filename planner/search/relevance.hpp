// Which actions can matter to some conditions, and when. Leave the other steps out of any sequence, and the rest still
// runs and makes every wanted node true where it was. An action matters if it asserts a needed literal; a literal is
// needed if it enables what matters, or disables an axiom or conditional effect that would deny a needed literal.
#pragma once

#include <vector>

#include "planner/search/schedule.hpp"

namespace agley::search {

class Relevance {
 public:
  Relevance(const world::Task& task, const world::RelaxedGraph& graph, const Schedule& schedule);

  void want(world::NodeId node, Positions positions = kAllPositions);
  void want_action(world::ActionId action, Positions positions = kAllPositions);

  // By action.
  std::vector<Positions> finish();

 private:
  void use(world::OperatorId op, Positions positions, world::NodeId purpose);
  void prevent(world::OperatorId op, Positions positions, world::NodeId purpose);

  const world::Task& task_;
  const world::RelaxedGraph& graph_;
  const Schedule& schedule_;
  std::vector<Positions> needed_;
  std::vector<Positions> actions_;
  std::vector<world::NodeId> open_;
};

}  // namespace agley::search
