#include "protocol/requests/aim_fields.hpp"

#include "planner/play/rules/player_goal.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {

AimFields::AimFields(Fields& fields)
    : players_(read_players(fields)),
      goal_(read_kept_condition(fields.optional("goal"))),
      heading_(read_kept_condition(fields.optional("heading"))),
      direction_(fields) {}

play::Amendment AimFields::amendment() const {
  if (empty()) return nullptr;
  return [this](play::TurnTransaction& turn) {
    if (!players_.empty()) play::set_players(turn, players_);
    if (!goal_.empty()) play::set_goal(turn, goal_);
    if (!heading_.empty()) play::set_heading(turn, heading_);
    direction_.keep(turn);
  };
}

std::string read_kept_condition(const Field& field) { return field.text(play::kMaxKeptConditionBytes); }

}  // namespace agley::protocol
