// All that anybody could ever do from one situation, ground. A story search grounds only what its request needs, but to
// prove that something never happens takes the whole task.
//
// If the world is too large for that, this grounds the finest Abstraction that is small enough, in which everything
// that can really happen has an image. Where characters may be mistaken it always does, though it merges no objects
// unless it must: a character may act on what is never true. The functions here take the world's own terms either way,
// and give the grounding's.
#pragma once

#include <memory>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "planner/analysis/abstraction.hpp"
#include "planner/story/settings.hpp"
#include "planner/task/grounding.hpp"

namespace agley::analysis {

struct GlobalTaskRequest {
  world::Situation start;
  std::vector<world::Action> given;  // ground whether or not they can run
  world::Party party;                // never merged
  std::set<world::ObjectId> named;   // by the question. They are merged only if that is needed
  bool try_exact = true;
};

class GlobalTask {
 public:
  // Null if the deadline passes, or if the world has no abstraction that is small enough.
  static std::unique_ptr<const GlobalTask> of(const GlobalTaskRequest& request, const world::Deadline& deadline);

  // Of one abstraction. Null past the limit or the deadline. Throws NotAbstractable.
  static std::unique_ptr<const GlobalTask> merging(const GlobalTaskRequest& request,
                                                   std::vector<world::ObjectId> representatives,
                                                   std::int64_t most_rules, const world::Deadline& deadline = {});

  GlobalTask(const world::Situation& real, std::optional<Abstraction> abstraction, task::Grounding grounding);

  bool is_exact() const { return !abstraction_; }
  bool merges_objects() const {
    return grounding_.symbols().objects_of(pddl::kObjectType) != real_->objects_of(pddl::kObjectType);
  }
  const task::Grounding& grounding() const { return grounding_; }

  world::ObjectId representative(world::ObjectId object) const {
    return abstraction_ ? abstraction_->representative(object) : object;
  }
  std::optional<task::ActionId> find(const world::Action& action) const;
  std::optional<task::IntentionId> find(world::Intention intention) const;

  // The bindings are representatives.
  task::Condition compile(const pddl::Formula& condition, world::Arguments bindings = {}) const;

  // False only if the intention is, or stands for, none that the pattern matches.
  bool may_match(const story::GoalPattern& pattern, task::IntentionId intention) const;

  // For a situation that can follow from the start. An abstraction's start does for them all.
  task::State state_of(const world::Situation& later) const;

  // The actions of its character from which a chain of causal links could lead to its goal, in rising order.
  std::span<const task::ActionId> motives(task::IntentionId intention) const { return motives_[intention]; }

 private:
  void find_motives(const task::Task& task);

  std::shared_ptr<const world::Symbols> real_;
  std::optional<Abstraction> abstraction_;
  task::Grounding grounding_;
  task::Motives motives_;
};

}  // namespace agley::analysis
