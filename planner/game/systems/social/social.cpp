#include "planner/game/systems/social/social.hpp"

namespace agley::game {
namespace {

class SocialSystem final : public System {
 public:
  bool is_in(const LoadedWorld& /*loaded*/) const override { return false; }
};

}  // namespace

const System& social_system() {
  static const SocialSystem system;
  return system;
}

}  // namespace agley::game
