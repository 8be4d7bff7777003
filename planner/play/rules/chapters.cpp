#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/play/rules/reader.hpp"

namespace agley::play {

void RulesReader::read_chapters(const json::Value& section) {
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"goal", "title", "text", "effect"});
    Chapter chapter{.name = name(key), .goal = closed_condition(entry.required("goal")).value_or(pddl::Formula{})};
    chapter.title = entry["title"].string().value_or(chapter.name);
    if (entry["text"]) chapter.text = text(entry["text"]);
    const auto effect = entry["effect"].parse(
        [&](std::string_view words) { return pddl::read_effect(description_, words, self_and_player()); });
    if (effect) chapter.effect = pddl::rescope(*effect, std::array{player(), player()}, 0);
    if (effect && rules_.chapters.empty())
      entry["effect"].error("the first chapter begins with the problem's :init, so put these facts there");
    rules_.chapters.push_back(std::move(chapter));
  }
  if (!rules_.chapters.empty()) rules_.goal = rules_.chapters.front().goal;
}

}  // namespace agley::play
