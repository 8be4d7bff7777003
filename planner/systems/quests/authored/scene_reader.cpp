#include "planner/systems/quests/authored/scene_reader.hpp"

#include <fmt/core.h>

#include <utility>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/name_index.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/text/wordings.hpp"

namespace agley::quests::authored {
namespace {

std::optional<std::uint32_t> slot_named(std::span<const pddl::Variable> scope, std::string_view name) {
  const std::string wanted = pddl::lower_case(text::bare_name(name));
  for (const pddl::Variable& variable : scope) {
    if (pddl::lower_case(text::bare_name(variable.name)) == wanted) return variable.slot;
  }
  return std::nullopt;
}

}  // namespace

SceneReader::SceneReader(pddl::Description& description, std::string name, const json::Group& giver,
                         pddl::ObjectId player)
    : description_(description),
      name_(std::move(name)),
      scope_{{.name = "?self", .type = giver.type, .slot = 0}, {.name = "?player", .slot = 1}},
      cast_(pddl::conjunction({pddl::equality(pddl::variable_term(1), pddl::object_term(player)),
                               pddl::negation(pddl::equality(pddl::variable_term(0), pddl::variable_term(1)))})) {
  if (player < description.objects.size()) scope_[1].type = description.objects[player].type;
  if (giver.object) cast_.parts.push_back(pddl::equality(pddl::variable_term(0), pddl::object_term(*giver.object)));
}

void SceneReader::add_roles(const json::Value& roles) {
  for (const auto& [key, value] : roles.members()) {
    const std::string_view name = text::bare_name(key.string().value_or(""));
    const auto type = json::read_name(value, description_.types, "type");
    if (scope_.size() == kFirstRole + kMostRoles) {
      key.error(fmt::format("a quest has at most {} roles", kMostRoles));
    } else if (name.empty() || slot_named(scope_, name)) {
      key.error("a role needs a name of its own");
    } else if (type == pddl::kExpressionType) {
      key.error("a role needs a type of object");
    } else {
      scope_.push_back(
          {fmt::format("?{}", name), type.value_or(pddl::kObjectType), static_cast<std::uint32_t>(scope_.size())});
      pddl::note_declaration(scope_.back(), *key.string());
    }
  }
}

std::optional<pddl::Formula> SceneReader::condition(const json::Value& value) const {
  return json::read_condition(value, description_, scope_);
}

std::optional<text::Template> SceneReader::text(const json::Value& value) const {
  return text::read_text(value, scope_, &description_);
}

Scene SceneReader::scene_in(const json::Value& entry, const std::string& key, std::string_view plain) const {
  Scene scene;
  if (auto words = text(entry["text"]))
    scene.lines.push_back({pddl::variable_term(0), std::move(*words), name_ + '.' + key});
  std::size_t number = 0;
  for (const json::Value& item : entry["dialogue"].items()) {
    const json::Value line = item.with_keys({"speaker", "text"});
    scene.lines.push_back({speaker(line["speaker"]), text(line.required("text")).value_or(text::Template{}),
                           fmt::format("{}.{}.{}", name_, key, ++number)});
  }
  if (scene.lines.empty() && !plain.empty()) {
    scene.lines.push_back({pddl::variable_term(0), text::read_template(plain, scope_), "quest." + key});
  }
  const auto read = [&](std::string_view effect) { return pddl::read_effect(description_, effect, scope_); };
  scene.effect = entry["effect"].parse(read).value_or(pddl::Formula{});
  scene.has_effect = static_cast<bool>(entry["effect"]);
  return scene;
}

Scene SceneReader::scene(const json::Value& entry, const std::string& key, std::string_view plain) const {
  return scene_in(entry.with_keys({"text", "dialogue", "effect"}), key, plain);
}

Scene SceneReader::staged(Scene scene, const std::string& key, pddl::Formula when, pddl::Formula more,
                          pddl::Place place) {
  const auto is_empty = [](const pddl::Formula& effect) { return pddl::conjuncts_of(effect).empty(); };
  if (is_empty(scene.effect) && is_empty(more)) return scene;
  scene.effect = pddl::conjunction({std::move(scene.effect), std::move(more)});
  description_.interventions.push_back({.name = name_ + '.' + key,
                                        .parameters = scope_,
                                        .condition = pddl::conjunction({cast_, std::move(when)}),
                                        .effect = scene.effect,
                                        .place = std::move(place)});
  return scene;
}

pddl::Formula SceneReader::speaker(const json::Value& value) const {
  const auto term = value.parse([&](std::string_view name) {
    pddl::note_name_of({pddl::SymbolKind::Object}, name);
    if (const auto variable = slot_named(scope_, name)) {
      pddl::note_use(scope_[*variable], name);
      return pddl::variable_term(*variable);
    }
    if (const auto character = description_.objects.find(name)) {
      pddl::note_use(pddl::SymbolKind::Object, name);
      return pddl::object_term(*character);
    }
    std::vector<std::string> known = pddl::names_of(description_.objects);
    for (const pddl::Variable& variable : scope_) known.push_back(variable.name);
    throw pddl::InputError({}, pddl::unknown("speaker", name, known));
  });
  return term.value_or(pddl::variable_term(0));
}

}  // namespace agley::quests::authored
