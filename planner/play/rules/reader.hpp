// Reads the sections of game.json into Rules, and reports errors through the values that it is given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "planner/play/rules/rules.hpp"

namespace agley::play {

class RulesReader {
 public:
  RulesReader(const pddl::Description& description, pddl::ObjectId player, Rules& rules)
      : description_(description), player_(player), rules_(rules) {}

  // With `?self` and `?player` free.
  std::optional<pddl::Formula> condition(const json::Value& value) const;
  // With the player in place of both.
  std::optional<pddl::Formula> closed_condition(const json::Value& value) const;

  // In chapters.cpp. It gives the rules their goal, if there are any.
  void read_chapters(const json::Value& section);

  // In fates.cpp.
  void read_death(const json::Value& section, const pddl::Formula& living);
  void read_setbacks(const json::Value& section);
  void read_endings(const json::Value& section);

  // In achievements.cpp. The counts come first.
  void read_counts(const json::Value& section);
  void read_achievements(const json::Value& section);

  // `kind` is "look" or "talk".
  std::vector<Remark> remarks(const json::Value& section, std::string_view kind) const;

 private:
  // A key that the author chose, which goes into saves and text keys.
  static std::string name(const json::Value& key, std::initializer_list<std::string_view> reserved = {});
  static std::vector<json::Value> one_or_many(const json::Value& value);

  pddl::Formula player() const { return {.kind = pddl::Kind::Object, .index = player_}; }
  text::Template text(const json::Value& value, std::string_view fallback = "{self}") const;
  std::vector<CountLimit> count_limits(const json::Value& section) const;

  const pddl::Description& description_;
  pddl::ObjectId player_;
  Rules& rules_;
};

}  // namespace agley::play
