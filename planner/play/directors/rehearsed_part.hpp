// One story of a director's, beside what really comes of its steps once the systems have answered them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "planner/play/directors/director.hpp"
#include "planner/play/rehearsal.hpp"

namespace agley::play {

class RehearsedPart {
 public:
  // `told` was made from the rehearsal's situation, for this plan. The settings, the goal and the plan must outlive it.
  RehearsedPart(Rehearsal rehearsal, const story::StorySettings& settings, const pddl::Formula& goal,
                std::span<const world::Action> plan, story::ThwartResult told);

  const story::ThwartResult& told() const { return told_; }

  // The first step after which the systems change something that bears on stories.
  std::optional<std::size_t> first_change() const { return first_change_; }

  // The game after that step, or else after the last.
  const Rehearsal& reached() const { return reached_; }

  // Whether it thwarts the plan in spite of the systems, and for the same reasons.
  bool stands() const;

  // Its first steps, which must have run, with the situations that they really lead to.
  story::ThwartResult take(std::size_t steps) &&;

 private:
  bool ends_as_told() const;
  bool keeps_reasons(std::size_t index) const;
  bool keeps_intended(const story::IntendedWorld& world) const;

  const story::StorySettings& settings_;
  const pddl::Formula& goal_;
  std::span<const world::Action> plan_;
  story::ThwartResult told_;
  std::vector<world::Situation> real_;  // before each step that runs, and after the last of them
  std::optional<std::size_t> first_change_;
  Rehearsal reached_;
};

}  // namespace agley::play
