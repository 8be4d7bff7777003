// A story as plain text, which is all that the validator sees of it. What is optional is checked only if it is given.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace agley::oracle {

struct Tale {
  struct Reason {
    std::string character;
    std::string goal;
    std::optional<std::vector<std::string>> mistaken;
  };

  struct Step {
    std::string action;
    std::vector<Reason> reasons;
    std::optional<bool> by_player;
    std::optional<bool> witnessed;
  };

  struct Intended {
    std::uint32_t after = 0;
    std::vector<std::string> steps;
    std::vector<std::string> believers;  // the minds that it is imagined in, the outermost first
  };

  struct Conflict {
    std::uint32_t step = 0;
    std::optional<std::string> by;  // nobody, for a happening
    std::string thwarted;
    std::string blocked;
    std::string fact;  // a literal, or an integer such as `(gold thief)`
    std::optional<std::uint32_t> plan_index;
    std::optional<std::uint32_t> intended;
  };

  std::vector<Step> steps;
  std::vector<Intended> intended;
  std::optional<std::vector<Conflict>> conflicts;
  bool unopposed = false;
};

// One line for each step, intended world and conflict.
std::string to_string(const Tale& tale);

}  // namespace agley::oracle
