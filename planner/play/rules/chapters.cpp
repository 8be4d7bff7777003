#include <algorithm>
#include <array>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/play/rules/reader.hpp"

namespace agley::play {

void RulesReader::read_chapters(const json::Value& section) {
  for (const json::Value& entry : section.items()) {
    entry.with_keys({"name", "goal", "title", "text", "effect"});
    const json::Value key = entry.required("name");
    Chapter chapter{.name = key ? name(key) : "",
                    .goal = closed_condition(entry.required("goal")).value_or(pddl::Formula{})};
    const auto is_namesake = [&](const Chapter& other) { return pddl::same_name(other.name, chapter.name); };
    if (key && std::ranges::any_of(rules_.chapters, is_namesake)) key.error("an earlier chapter has the same name");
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
