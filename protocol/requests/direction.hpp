// The fields by which a request overrides its world's direction.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/description.hpp"
#include "planner/story/settings.hpp"
#include "protocol/json/field.hpp"

namespace agley::protocol {

class DirectionFields {
 public:
  explicit DirectionFields(Fields& fields);

  // Throws Refusal if `avoid` names something that the description lacks.
  void apply(const pddl::Description& description, story::Direction& direction) const;

 private:
  struct Avoided {
    std::string character;
    std::string goal;
  };

  std::optional<double> plan_share_;
  std::optional<std::int64_t> max_steps_each_;
  std::optional<std::int64_t> max_cast_;
  std::optional<std::int64_t> max_others_in_a_row_;
  std::optional<std::vector<Avoided>> avoid_;
  std::optional<story::First> first_;
  std::optional<bool> ambient_;
  std::optional<story::Thwart> thwart_;
};

}  // namespace agley::protocol
