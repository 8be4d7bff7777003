#include "planner/game/systems/quests/quests.hpp"

namespace agley::game {
namespace {

class QuestSystem final : public System {
 public:
  bool is_in(const LoadedWorld& /*loaded*/) const override { return false; }
};

}  // namespace

const System& quest_system() {
  static const QuestSystem system;
  return system;
}

std::vector<Tagged> active_quests(const Draft& /*game*/) { return {}; }

bool can_give_quest(const Draft& /*game*/, world::ObjectId /*giver*/, std::string_view /*intent*/) { return false; }

void give_quest(Draft& /*draft*/, world::ObjectId /*giver*/, std::string_view /*intent*/) {}

}  // namespace agley::game
