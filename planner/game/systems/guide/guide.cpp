#include "planner/game/systems/guide/guide.hpp"

namespace agley::game {
namespace {

class GuideSystem final : public System {
 public:
  bool is_in(const LoadedWorld& /*loaded*/) const override { return false; }
};

}  // namespace

const System& guide_system() {
  static const GuideSystem system;
  return system;
}

}  // namespace agley::game
