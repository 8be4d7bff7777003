// The points and storylines of plot.json.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "planner/pddl/formula_builder.hpp"
#include "planner/pddl/reader.hpp"
#include "planner/play/rules/rules.hpp"
#include "planner/systems/plot/reader.hpp"
#include "planner/systems/plot/rules.hpp"
#include "planner/text/wordings.hpp"

namespace agley::plot {
namespace {

std::array<pddl::Variable, 1> player_scope() { return {{{.name = "?player"}}}; }

// A character whose standing was never set has none, and still has a storyline.
pddl::Formula with_unset_as_zero(pddl::Formula number) {
  if (number.kind == pddl::Kind::Fluent) {
    return pddl::compound(pddl::Kind::Weighted, {pddl::compound(pddl::Kind::Defined, {number}), number});
  }
  const bool has_condition = number.kind == pddl::Kind::Weighted;
  for (pddl::Formula& part : std::span(number.parts).subspan(has_condition ? 1 : 0)) part = with_unset_as_zero(part);
  return number;
}

}  // namespace

void PlotReader::read_points(const Value& points, const Value& storylines) {
  read_storylines(storylines);
  // `declare` has reported whatever is no point.
  if (!points.is(json::Kind::Object)) return;
  std::vector<Value> entries;
  for (const auto& [key, entry] : points.members()) {
    const auto object = description_.objects.find(word(key));
    if (!object) continue;
    config_.points.add({.name = description_.objects[*object].name, .object = *object, .place = key.place()});
    entries.push_back(entry);
  }
  for (PointId id = 0; id < entries.size(); ++id) read_point(entries[id], id);
  read_finales(storylines);
}

void PlotReader::read_point(const Value& entry, PointId id) {
  entry.with_keys({"after", "when", "effect", "closes", "storyline", "tags", "weights", "text", "spaces", "mix_ins"});
  Point& point = config_.points[id];
  for (const PointId earlier : points_named(entry["after"])) {
    point.condition.parts.push_back(fact_about(config_.revealed, config_.points[earlier]));
  }
  if (const auto when = json::read_condition(entry["when"], description_, player_scope())) {
    point.condition.parts.push_back(about_player(*when));
  }
  const auto effect = entry["effect"].parse(
      [&](std::string_view written) { return pddl::read_effect(description_, written, player_scope()); });
  if (effect) point.effect.parts.push_back(about_player(*effect));
  for (const PointId other : points_named(entry["closes"])) {
    point.effect.parts.push_back(fact_about(config_.closed, config_.points[other]));
  }

  point.storyline = json::read_name(entry["storyline"], config_.storylines, "storyline");
  if (point.storyline) config_.storylines[*point.storyline].points.push_back(id);
  for (const Value& tag : one_or_many(entry["tags"])) point.tags.push_back(pddl::lower_case(tag.string().value_or("")));
  point.weighted = static_cast<bool>(entry["weights"]);
  point.weights = point.weighted ? weights(entry["weights"]) : Weights(config_.playstyles.size(), kMidWeight);
  point.text = text(entry["text"]).value_or(text::Template().add_name(0));
  read_spaces(entry["spaces"], point);
  for (const Value& mix_in : entry["mix_ins"].items()) read_mix_in(mix_in, point);
}

void PlotReader::read_spaces(const Value& list, Point& point) {
  for (const Value& item : one_or_many(list)) {
    const auto group = json::read_group(item, description_);
    if (!group || appearances_ > kMostAppearances) continue;
    const std::vector<SpaceId> spaces = group->object ? std::vector{space_for(*group->object)} : spaces_of(group->type);
    point.spaces.insert(point.spaces.end(), spaces.begin(), spaces.end());
    appearances_ += spaces.size();
    if (appearances_ > kMostAppearances) {
      item.error(fmt::format("the points may have at most {} spaces between them", kMostAppearances));
    }
  }
  std::ranges::sort(point.spaces);
  point.spaces.erase(std::ranges::unique(point.spaces).begin(), point.spaces.end());
}

SpaceId PlotReader::space_for(pddl::ObjectId object) {
  const std::string& name = description_.objects[object].name;
  const std::optional<SpaceId> known = config_.spaces.find(name);
  return known ? *known : config_.spaces.add({name, object});
}

const std::vector<SpaceId>& PlotReader::spaces_of(pddl::TypeId type) {
  const auto [entry, is_new] = spaces_by_type_.try_emplace(type);
  for (pddl::ObjectId object = 0; is_new && object < description_.objects.size(); ++object) {
    if (description_.is_a(description_.objects[object].type, type)) entry->second.push_back(space_for(object));
  }
  return entry->second;
}

void PlotReader::read_mix_in(const Value& entry, Point& point) const {
  entry.with_keys({"speaker", "moods", "text"});
  const auto speaker = json::read_group(entry.required("speaker"), description_);
  const auto words = text(entry.required("text"));
  std::vector<std::string> moods;
  for (const Value& mood : one_or_many(entry["moods"])) moods.push_back(pddl::lower_case(word(mood)));
  if (!speaker || !words) return;
  const std::string& who =
      speaker->object ? description_.objects[*speaker->object].name : description_.types[speaker->type].name;
  std::string key = fmt::format("plot.{}.{}{}", point.name, who, moods.empty() ? "" : "." + moods.front());
  if (std::ranges::count(point.mix_ins, key, &MixIn::key) > 0) {
    entry.error("an earlier mix-in of this point has the same speaker and the same first mood");
  }
  point.mix_ins.push_back({*speaker, std::move(moods), std::move(key), *words});
}

void PlotReader::read_storylines(const Value& section) {
  std::size_t characters = 0;
  for (const auto& [key, entry] : section.members()) {
    entry.with_keys({"central", "character", "finale"});
    Storyline storyline{.name = word(key),
                        .central = entry["central"].boolean().value_or(false),
                        .character = json::read_name(entry["character"], description_.objects, "character")};
    if (storyline.central && storyline.character) entry.error("a storyline is central or a character's, but not both");
    if (storyline.character && ++characters > kMostCharacterStorylines) {
      key.error(fmt::format("at most {} storylines may be characters'", kMostCharacterStorylines));
      storyline.character.reset();
    }
    config_.storylines.add(std::move(storyline));
  }
}

void PlotReader::read_finales(const Value& section) {
  if (!section.is(json::Kind::Object)) return;
  StorylineId id = 0;
  for (const auto& [key, entry] : section.members()) {
    Storyline& storyline = config_.storylines[id];
    storyline.finales = points_named(entry["finale"]);
    if (storyline.finales.size() > kMostFinales) {
      entry["finale"].error(fmt::format("a storyline may have at most {} finales", kMostFinales));
      storyline.finales.clear();
    }
    for (const PointId finale : storyline.finales) {
      if (config_.points[finale].storyline == id) continue;
      entry["finale"].error(fmt::format(R"("{}" is not a point of this storyline)", config_.points[finale].name));
    }
    if (storyline.points.empty()) {
      key.error("no point belongs to this storyline");
    } else if (storyline.finales.empty()) {
      storyline.finales = {storyline.points.back()};
    }
    ++id;
  }
}

void PlotReader::read_standing(const Value& standing) {
  const auto number = standing.parse(
      [&](std::string_view written) { return pddl::read_quantity(description_, written, play::self_and_player()); });
  if (!number) return;
  const auto standing_of = [&](pddl::ObjectId character) {
    return pddl::substitute(with_unset_as_zero(*number),
                            std::array{pddl::object_term(character), pddl::object_term(player_)});
  };
  std::vector<std::pair<StorylineId, pddl::ObjectId>> rivals;
  for (StorylineId id = 0; id < config_.storylines.size(); ++id) {
    if (const auto character = config_.storylines[id].character) rivals.emplace_back(id, *character);
  }
  for (const auto& [id, own] : rivals) {
    for (const auto& [other, rival] : rivals) {
      if (rival == own) continue;
      config_.storylines[id].leads.parts.push_back(
          {.kind = pddl::Kind::GreaterOrEqual, .parts = {standing_of(own), standing_of(rival)}});
    }
  }
}

std::vector<PointId> PlotReader::points_named(const Value& list) const {
  std::vector<PointId> points;
  for (const Value& item : one_or_many(list)) {
    const auto point = json::read_name(item, config_.points, "plot point", pddl::SymbolKind::Object);
    if (point) points.push_back(*point);
  }
  return points;
}

std::optional<text::Template> PlotReader::text(const Value& value) const {
  return text::read_text(value, play::self_and_player(), &description_);
}

pddl::Formula PlotReader::about_player(const pddl::Formula& formula) const {
  return pddl::substitute(formula, std::array{pddl::object_term(player_)});
}

}  // namespace agley::plot
