// How alive the others seem in a live game: whether anyone stands about who could be getting on, or turns round for
// nothing. It watches the steps that are taken, and trusts nothing that live mode has decided about who should move.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "planner/play/playthrough.hpp"

namespace agley::analysis {

inline constexpr std::int64_t kLongestIdleness = 3;  // in turns. A longer spell is counted

struct Liveliness {
  std::int64_t turns = 0;
  std::int64_t steps = 0;         // the others'
  std::int64_t idle = 0;          // spells without a step, of a character who had a way to a goal throughout
  std::int64_t longest_idle = 0;  // of any length
  std::int64_t undone = 0;        // steps that reversed their agent's last, with no new reason

  void add(const Liveliness& other);
  bool operator==(const Liveliness&) const = default;
};

class LivelinessMeter {
 public:
  // Before the steps are reported.
  void watch(const play::Playthrough& game, const story::Story& offered);
  void end_turn(const play::Playthrough& game);
  // After a rewind.
  void forget();

  const Liveliness& result() const { return result_; }

 private:
  struct LastStep {
    std::vector<world::Assignment> asserted;
    world::Intention reason;
    std::vector<world::Action> rest;  // of the plan that it was taken for, if it was the character's own
  };

  static bool is_whim(const play::Playthrough& game, const LastStep& last, const story::Step& step,
                      world::Intention reason);

  Liveliness result_;
  std::set<world::ObjectId> moved_;  // in this turn
  std::map<world::ObjectId, std::int64_t> idle_for_;
  std::map<world::ObjectId, LastStep> last_;
};

}  // namespace agley::analysis
