#include "protocol/requests/direction.hpp"

#include <fmt/core.h>

#include <array>

#include "planner/play/rules/player_goal.hpp"
#include "planner/play/world_folder.hpp"
#include "protocol/enum_names.hpp"
#include "protocol/limits.hpp"

namespace agley::protocol {

DirectionFields::DirectionFields(Fields& fields)
    : plan_share_(fields.optional("plan_share").number(0, 1)),
      max_steps_each_(fields.optional("max_steps_each").whole(1, story::kLoosestPace)),
      max_cast_(fields.optional("max_cast").whole(1, story::kLoosestPace)),
      max_others_in_a_row_(fields.optional("max_others_in_a_row").whole(1, kMaxOthersInARow)) {
  const Field avoid = fields.optional("avoid");
  if (avoid.is_present()) avoid_.emplace();
  avoid.list([&](const Field& item) {
    if (avoid_->size() == kMaxAvoided) {
      avoid.refuse(fmt::format("may have at most {} items", kMaxAvoided), ErrorCode::TooLarge);
    }
    item.object([&](Fields& pair) {
      avoid_->push_back({pair.required("character").text(), pair.required("goal").text(play::kMaxKeptConditionBytes)});
    });
  });

  static const std::array<std::string, 2> first_movers{"player", "any"};
  if (const auto chosen = fields.optional("first").choice(first_movers)) {
    first_ = *chosen == 0 ? story::First::Player : story::First::Any;
  }
  ambient_ = fields.optional("ambient").boolean();
  thwart_ = read_enum<story::Thwart>(fields.optional("thwart"), story::kThwartNames);
  const Field variety = fields.optional("variety");
  variety_ = variety.is_boolean() ? static_cast<double>(*variety.boolean()) : variety.number(0, 1);
  fair_ = fields.optional("fair").boolean();
  suspense_ = fields.optional("suspense").boolean();
}

bool DirectionFields::empty() const {
  return !plan_share_ && !max_steps_each_ && !max_cast_ && !max_others_in_a_row_ && !avoid_ && !first_ && !ambient_ &&
         !thwart_ && !variety_ && !fair_ && !suspense_;
}

void DirectionFields::keep(play::TurnTransaction& turn) const {
  story::Direction direction = play::direction_in(turn.loaded(), turn.description(), turn.notes());
  apply(turn.description(), direction);
  play::keep_direction(turn.loaded(), direction, turn.notes());
  if (avoid_) play::keep_avoided(*avoid_, turn.notes());
}

void DirectionFields::apply(const pddl::Description& description, story::Direction& direction) const {
  direction.plan_share = plan_share_.value_or(direction.plan_share);
  direction.max_steps_each = static_cast<std::uint32_t>(max_steps_each_.value_or(direction.max_steps_each));
  direction.max_cast = static_cast<std::uint32_t>(max_cast_.value_or(direction.max_cast));
  if (max_others_in_a_row_) direction.max_others_in_a_row = static_cast<std::uint32_t>(*max_others_in_a_row_);
  direction.first = first_.value_or(direction.first);
  direction.ambient = ambient_.value_or(direction.ambient);
  direction.thwart = thwart_.value_or(direction.thwart);
  direction.variety = variety_.value_or(direction.variety);
  direction.fair = fair_.value_or(direction.fair);
  direction.suspense = suspense_.value_or(direction.suspense);
  if (!avoid_) return;

  direction.avoid.clear();
  for (const play::AvoidedGoal& avoided : *avoid_) {
    const auto where = [&] {
      const bool known = description.objects.find(avoided.character) || description.types.find(avoided.character);
      return fmt::format("/avoid/{}/{}", direction.avoid.size(), known ? "goal" : "character");
    };
    direction.avoid.push_back(world::read_or_refuse(world::Refusal::Code::BadRequest, where, [&] {
      return play::read_goal_pattern(description, avoided.character, avoided.goal);
    }));
  }
}

}  // namespace agley::protocol
