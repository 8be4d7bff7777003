// The scheme against a player who has declared no plan. One is predicted, and the director finds the best story that
// thwarts it, among the characters who are free. Both are kept for as long as they still hold, so the director is not
// asked in every turn and does not change its mind.
#pragma once

#include <set>
#include <vector>

#include "planner/play/live/errands.hpp"

namespace agley::play {

// What a request did.
enum class LiveCause : std::uint8_t {
  PlayerStep,
  Engine,  // any change that is neither a step nor a tick
  Others,  // a tick, or only the others' steps
};

class Schemer {
 public:
  Schemer(LiveContext& context, LiveCause cause) : context_(context), scheme_(context.memory.scheme), cause_(cause) {}

  // Brings the prediction up to date, for the goal that the player seems to have, if any.
  void predict(const std::optional<pddl::Formula>& goal);

  // And then the scheme. Returns its steps before the player's next, each with its action and its reasons.
  std::vector<story::Step> review(Errands& errands);

  // The characters who have steps left in it.
  std::set<world::ObjectId> cast() const;

 private:
  std::vector<story::Step> next_steps() const;
  world::Situation foreseen() const;
  bool is_sound() const;
  // These three are for a scheme that is sound.
  bool is_players(const Scheme::Step& step) const;
  bool is_own(const Scheme::Step& step, world::ObjectId character) const;
  bool has_only_players_steps() const;

  void hasten(world::ObjectId character);
  void drop_bystanders();
  bool is_time_to_seek(bool was_spoiled) const;
  void seek(Errands& errands);
  std::vector<world::Action> steps_of(world::ObjectId character, std::size_t from) const;
  // Nothing if one of them is no longer held, or if foresight now deters the step.
  std::optional<std::vector<world::Intention>> reasons_for(const Scheme::Step& step, const world::Action& action,
                                                           const world::Situation& before) const;

  LiveContext& context_;
  Scheme& scheme_;
  LiveCause cause_;
};

}  // namespace agley::play
