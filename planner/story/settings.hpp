// What a world, or a request, asks of its stories. The defaults are the rules of Ware and Young's paper.
// A world's folder has stricter ones, in planner/play/story_settings.cpp.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "planner/pddl/formula.hpp"
#include "planner/world/party.hpp"

namespace agley::story {

// Some characters and some of their goals. In `goal`, the variable in slot 0 (`?self`) is the character, and any other
// variable matches anything.
struct GoalPattern {
  std::optional<pddl::ObjectId> character;  // if absent, everyone of `type`
  pddl::TypeId type = pddl::kObjectType;
  pddl::Formula goal;
};

struct Believability {
  bool no_detours = false;
  bool allies = false;     // whether they stop the blows that they plainly can; see allies.hpp
  bool foresight = false;  // whether characters heed another's obvious answer to a step; see foresight.hpp
  // The most important first. A goal ranks by the first pattern that it matches, and last if it matches none.
  std::vector<GoalPattern> priorities;
  // Past so many ground rules, for the default budget, partial groundings come before the complete one.
  std::int64_t rules_at_first = 4000;
};

enum class First : std::uint8_t { Player, Any };

// What ends a story against the player: the author's goal alone, or also a next step of the plan that cannot run.
enum class Thwart : std::uint8_t { Goal, Plan };

inline constexpr std::array<std::string_view, 2> kThwartNames = {"goal", "plan"};

inline constexpr std::uint32_t kLoosestPace = 1000;  // the most that any limit of pace or cast may be

struct Direction {
  double plan_share = 0.75;                     // of the player's plan that should run before the blow
  std::uint32_t max_steps_each = kLoosestPace;  // of one character, between two steps of the player's
  std::uint32_t max_cast = kLoosestPace;
  std::optional<std::uint32_t> max_others_in_a_row;
  std::vector<GoalPattern> avoid;  // these earn no rank
  First first = First::Player;
  bool ambient = false;
  Thwart thwart = Thwart::Goal;
  // These choose among several stories; see play/directors/selection.hpp.
  double variety = 0;  // the share of the best story's goals achieved that an unseen one may lack. 0 is off
  bool fair = false;
  bool suspense = false;
};

// Who may act against the player. A story by fewer characters is valid among them all.
struct Casting {
  std::optional<std::vector<pddl::ObjectId>> only;
  std::vector<pddl::ObjectId> barred;

  bool admits(pddl::ObjectId character) const {
    return (!only || std::ranges::count(*only, character) > 0) && std::ranges::count(barred, character) == 0;
  }
};

inline constexpr std::uint32_t kDefaultMaxPlanSteps = 25;
inline constexpr std::uint32_t kLongestPlan = 1000;
inline constexpr std::uint32_t kWindowSteps = 63;  // of a plan at once: the search keeps its positions in one word

// What a step adds to a story's appeal, by its action's schema, if the player sees someone else take it. Appeal chooses
// among stories of one rank. Being a sum over steps, it can be bounded without trying any story. Empty for no
// preference.
using Appeal = std::vector<std::int64_t>;

struct StorySettings {
  pddl::ObjectId player = 0;
  world::Agents companions;              // the other characters whom people control
  std::optional<pddl::Formula> witness;  // with `?player` in slot 0 and `?actor` in slot 1
  std::uint32_t max_plan_steps = kDefaultMaxPlanSteps;
  Believability believability;
  Direction direction;
  Appeal appeal;
  std::uint64_t seed = 0;  // chooses among stories that tie on the first three criteria. With 0, the fourth does
  Casting casting;
  // For asking only whether the plan can be thwarted: the first story will do, and it has nothing but its actions.
  bool takes_any_story = false;
  // Until then a search tries every order of the steps. A short one would not repay the work of finding which matter.
  std::int64_t nodes_in_every_order = 50;
  bool is_large = false;  // see `is_large`, which a world is asked once

  // The player first.
  world::Party party() const {
    world::Party all{{player}};
    all.members.insert(all.members.end(), companions.begin(), companions.end());
    return all;
  }

  void set_party(const world::Party& party) {
    player = party.members.front();
    companions.clear();
    companions.insert(companions.end(), party.members.begin() + 1, party.members.end());
  }
};

}  // namespace agley::story
