// Death, setbacks and endings.
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/play/rules/reader.hpp"
#include "planner/play/story_settings.hpp"

namespace agley::play {
void RulesReader::read_death(const json::Value& section, const pddl::Formula& living) {
  section.with_keys({"when", "rewind", "text"});
  const pddl::Formula dead = pddl::negation(pddl::substitute(living, std::array{player()}));
  rules_.death = {.name = "died",
                  .when = closed_condition(section["when"]).value_or(dead),
                  .rewind = section["rewind"].boolean().value_or(true),
                  .text = text(section["text"], "{player} [die]")};
}

void RulesReader::read_setbacks(const json::Value& section) {
  constexpr std::string_view kPlain = "{player} [be] thwarted";
  pddl::Formula otherwise{.parts = {authors_goal(description_)}};
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"when", "rewind", "text"});
    rules_.setbacks.push_back({.name = name(key, {"thwarted"}),
                               .when = closed_condition(entry.required("when")).value_or(pddl::Formula{}),
                               .rewind = entry["rewind"].boolean().value_or(false),
                               .text = text(entry["text"], kPlain)});
    otherwise.parts.push_back(pddl::negation(rules_.setbacks.back().when));
  }
  rules_.setbacks.push_back({"thwarted", std::move(otherwise), true, text({}, kPlain)});
}

void RulesReader::read_endings(const json::Value& section) {
  static constexpr std::array<std::string_view, 2> kResults = {"won", "lost"};
  constexpr std::string_view kPlainWin = "{player} [win]";
  bool complete = false;
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"result", "when", "text"});
    const bool won = entry["result"].one_of(kResults).value_or(0) == 0;
    if (won && complete) key.error(R"(this ending would never be reached, because an earlier win has no "when")");
    if (won && !rules_.goal) key.warn(R"(this ending cannot be reached, because the player has no "goal")");
    complete = complete || (won && !entry["when"]);
    (won ? rules_.wins : rules_.losses)
        .push_back({.name = name(key, {"won", "died"}),
                    .when = closed_condition(won ? entry["when"] : entry.required("when")).value_or(pddl::Formula{}),
                    .text = text(entry["text"], won ? kPlainWin : "{player} [lose]")});
  }
  if (!complete) rules_.wins.push_back({.name = "won", .text = text({}, kPlainWin)});
}

}  // namespace agley::play
