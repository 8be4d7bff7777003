#pragma once

#include <cstdint>
#include <string>

namespace agley::game {

struct QuestNews {
  enum class Kind : std::uint8_t { Completed };

  Kind kind = Kind::Completed;
  std::string quest;  // an authored quest's name, or a generated one's id
  std::string motivation;
};

}  // namespace agley::game
