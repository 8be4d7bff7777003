#include "planner/game/systems/plot/plot.hpp"

namespace agley::game {
namespace {

class PlotSystem final : public System {
 public:
  bool is_in(const LoadedWorld& /*loaded*/) const override { return false; }
};

}  // namespace

const System& plot_system() {
  static const PlotSystem system;
  return system;
}

std::vector<Tagged> recently_revealed(const Draft& /*game*/) { return {}; }

std::optional<world::Text> mix_in(Draft& /*draft*/, world::ObjectId /*speaker*/, std::string_view /*mood*/) {
  return std::nullopt;
}

}  // namespace agley::game
