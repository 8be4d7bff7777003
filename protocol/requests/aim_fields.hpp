// The fields by which a report changes who plays, what the player is after, and how the others are directed.
#pragma once

#include <string>
#include <vector>

#include "planner/play/playthrough.hpp"
#include "protocol/requests/direction.hpp"

namespace agley::protocol {

class AimFields {
 public:
  explicit AimFields(Fields& fields);

  bool empty() const { return players_.empty() && goal_.empty() && heading_.empty() && direction_.empty(); }

  // Null if there is nothing to change. It refers to this, which must outlive it.
  play::Amendment amendment() const;

 private:
  std::vector<std::string> players_;
  std::string goal_;
  std::string heading_;
  DirectionFields direction_;
};

// A condition that a session is to keep.
std::string read_kept_condition(const Field& field);

}  // namespace agley::protocol
