// The fields by which a request overrides its world's direction.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/play/direction_notes.hpp"
#include "planner/play/turn_transaction.hpp"
#include "planner/story/settings.hpp"
#include "protocol/json/field.hpp"

namespace agley::protocol {

class DirectionFields {
 public:
  explicit DirectionFields(Fields& fields);

  bool empty() const;

  // Both throw Refusal if `avoid` names something that the description lacks.
  void apply(const pddl::Description& description, story::Direction& direction) const;
  void keep(play::TurnTransaction& turn) const;  // for the game's later requests

 private:
  std::optional<double> plan_share_;
  std::optional<std::int64_t> max_steps_each_;
  std::optional<std::int64_t> max_cast_;
  std::optional<std::int64_t> max_others_in_a_row_;
  std::optional<std::vector<play::AvoidedGoal>> avoid_;
  std::optional<story::First> first_;
  std::optional<bool> ambient_;
  std::optional<story::Thwart> thwart_;
  std::optional<double> variety_;
  std::optional<bool> fair_;
  std::optional<bool> suspense_;
};

}  // namespace agley::protocol
