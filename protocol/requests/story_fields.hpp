// What `story` and `commit` share: a plan with the fields that shape its story, and the events that tell that story.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "planner/play/obstacle.hpp"
#include "protocol/extension.hpp"
#include "protocol/requests/direction.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {

struct StoryAnswer {
  story::ThwartResult result;
  pddl::Formula goal;
  SearchStats stats;
  std::optional<play::Director> director;  // only for an answer in detail
  std::optional<std::vector<play::NamedScore>> appeal;
  std::optional<play::Obstacle> spoiled;  // the plan's next step, if the story ends because that cannot run
};

// The steps, and then `story`.
void send_story(Reply& reply, const RequestScope& scope, const StoryAnswer& answer, Next next);

class StoryFields {
 public:
  StoryFields(Fields& fields, bool detailed_by_default);

  const std::vector<std::string>& plan() const { return plan_; }
  const std::string& goal() const { return goal_; }

  std::uint64_t seed() const { return seed_; }
  const world::StateEdit& state() const { return state_; }

  // The request's own, or else the session's or the world's.
  play::Director director_in(const RequestScope& scope) const;
  story::Direction direction_in(const RequestScope& scope) const;

  // `budget` is what the director had, unless mercy `spared` the plan.
  StoryAnswer answer(const Context& context, const RequestScope& scope, story::ThwartResult result, pddl::Formula goal,
                     const search::Budget& budget, bool spared = false) const;

  // As in StorySupplement, for all the systems.
  bool wants_supplements(const play::LoadedWorld& loaded) const;
  FieldWriter plan_supplements(const Context& context, const RequestScope& scope, play::Notes* notes,
                               const EventSink& emit) const;

 private:
  std::vector<std::string> plan_;
  world::StateEdit state_;
  std::string goal_;
  std::vector<std::shared_ptr<const StorySupplement>> supplements_;
  std::uint64_t seed_;
  DirectionFields direction_;
  std::optional<play::Director> director_;
  bool detail_;
};

}  // namespace agley::protocol
