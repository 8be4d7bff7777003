// Quest offers and the log in `agley play`. A quest keeps, for the whole game, the number that it was first shown with.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/game/systems/system.hpp"
#include "server/cli/play_console.hpp"

namespace agley::cli {

class PlayQuests {
 public:
  void tell(const game::Draft& game, const game::QuestNews& quest);
  void tell_offers(const game::Draft& game, std::optional<world::ObjectId> giver, search::Budget& budget);
  void tell_log(const game::Draft& game);

  // Nothing unless the command is one such as "accept 2". Throws Refusal for a number that no quest has.
  std::optional<game::Option> decision(const Command& command) const;

  // "quest 2", if the action is the next step of that accepted quest.
  Hints hints(const game::Draft& game);

 private:
  std::size_t number_of(const game::QuestNews& quest);

  std::vector<std::string> ids_;
  std::size_t latest_ = 0;  // the number of the last one told of, which a command without a number means
};

}  // namespace agley::cli
