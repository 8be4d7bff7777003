// The game master at work: it commits to plans from the root down to a leaf, waits for the player, and falls back when
// a plan fails. All that it remembers is a GuideState, which its caller keeps, and it sees the world through a
// WorldAccess. A GameMaster lives for one turn, in which it settles each goal at most once, however many plans share
// it.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "planner/play/saves/names.hpp"
#include "planner/systems/guide/scorer.hpp"

namespace agley::guide {

// Stuck is when the root has no plan left to choose. That lasts until one becomes available.
enum class Phase : std::uint8_t { Guiding, Achieved, Stuck };
inline constexpr std::array<std::string_view, 3> kPhaseNames = {"guiding", "achieved", "stuck"};

using PatternTexts = std::set<std::string, play::IgnoringCase>;

struct GuideState {
  Phase phase = Phase::Guiding;
  std::vector<PlanId> path;        // the commitment, from one of the root's plans to a leaf
  std::set<PlanId> failed;         // not chosen again
  bool gave_up = false;            // some of those only because the player would not follow them
  std::set<pddl::SchemaId> taken;  // those of the leaf's actions that the player has taken
  PatternTexts obeyed;             // the obligations with arguments that those steps have met

  // For obligations with a deadline, since the norms came into force.
  std::uint32_t steps = 0;
  PatternTexts met;
};

class WorldAccess {
 public:
  virtual ~WorldAccess() = default;

  virtual bool holds(const pddl::Formula& condition) const = 0;
  virtual bool matches(const StepPattern& pattern, const world::Action& step) const = 0;
  virtual void apply(InterventionId effect) = 0;
};

struct Choice {
  GoalId goal = 0;
  std::optional<PlanId> plan;
  std::vector<std::pair<PlanId, double>> scores;  // of the plans that could be chosen
  std::vector<PlanId> unavailable;
  std::size_t depth = 0;  // the plans above it
  bool later = false;     // a forecast: the goal's turn has not come
};

// A plan is dropped when it is no longer needed, or no longer the best.
enum class Result : std::uint8_t { Succeeded, Failed, GivenUp, Dropped };
inline constexpr std::array<std::string_view, 4> kResultNames = {"succeeded", "failed", "given_up", "dropped"};

struct Ending {
  PlanId plan = 0;
  Result result = Result::Succeeded;
};

struct Violation {
  Norm norm;
  bool punished = false;
};

using MasterEvent = std::variant<Choice, Ending, Violation>;

class GameMaster {
 public:
  // All must outlive it.
  GameMaster(const GuideConfig& config, const Policy& policy, std::uint64_t seed, GuideState& state, WorldAccess& world)
      : config_(config), tree_(config.tree), policy_(policy), seed_(seed), state_(state), world_(world) {}

  // After a step of the player's. In norms.cpp.
  void watch(const world::Action& step);

  // After any change. An effect that it applies may end a plan higher up, which the next call sees.
  void advance();

  // The player will not follow the leaf. There must be one.
  void give_up();

  // After a change of policy: drops the commitment from the first goal at which it would now choose otherwise.
  void reconsider();

  // Advances, and gives the choices of the whole way: those made before, those made now and those still to come.
  std::vector<Choice> forecast();

  const std::vector<MasterEvent>& events() const { return events_; }

 private:
  bool holds(const std::optional<pddl::Formula>& condition) const { return condition && world_.holds(*condition); }
  bool has_succeeded(const Plan& leaf) const;
  std::optional<Result> own_result(const Plan& plan) const;

  // In choice.cpp.
  bool is_available(PlanId id) const;
  // `held` is a plan that counts as available.
  Choice choose(GoalId goal, std::size_t depth, std::optional<PlanId> held = {});
  void pick(Choice& choice, const std::vector<PlanId>& candidates);
  void add_later_choices(std::vector<Choice>& choices);

  void pursue(GoalId goal);
  void unwind(std::size_t depth);

  // Each takes one step through the tree, and returns the goal to post next, if any.
  std::optional<GoalId> post(GoalId goal);
  std::optional<GoalId> go_on_after(GoalId goal, bool achieved);
  std::optional<GoalId> end_root(bool achieved);
  GoalId end_plan(Result result);

  // In norms.cpp.
  void punish(const Norm& norm);
  void punish_omissions(const Plan& leaf);

  const GuideConfig& config_;
  const Tree& tree_;
  const Policy& policy_;
  std::uint64_t seed_;
  GuideState& state_;
  WorldAccess& world_;
  std::optional<Scorer> scorer_;    // made for the first choice, since most turns have none
  std::map<GoalId, bool> settled_;  // whether each was achieved
  std::vector<MasterEvent> events_;
};

}  // namespace agley::guide
