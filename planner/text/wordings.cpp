#include "planner/text/wordings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "planner/world/random.hpp"

namespace agley::text {

std::vector<json::Value> wordings_in(const json::Value& text) {
  if (!text.is(json::Kind::List)) return text ? std::vector{text} : std::vector<json::Value>();
  std::vector<json::Value> wordings = text.items();
  if (wordings.empty()) text.error("a text needs at least one wording");
  return wordings;
}

std::vector<Variant> variants_in(const json::Value& entries) {
  std::vector<Variant> variants;
  for (const json::Value& entry : entries.is(json::Kind::List) ? entries.items() : wordings_in(entries)) {
    if (entry.is(json::Kind::String) && !variants.empty() && variants.back().entry.is(json::Kind::String)) {
      variants.back().wordings.push_back(entry);
    } else {
      variants.push_back({entry, wordings_in(entry.is(json::Kind::Object) ? entry.required("text") : entry)});
    }
  }
  return variants;
}

std::optional<Template> read_wordings(std::span<const json::Value> wordings, std::span<const pddl::Variable> parameters,
                                      const pddl::Description* description) {
  if (wordings.size() > kMostWordings) {
    wordings[kMostWordings].error(fmt::format("a text may have at most {} wordings", kMostWordings));
    return std::nullopt;
  }
  std::optional<Template> text;
  for (const json::Value& wording : wordings) {
    auto read = wording.parse([&](std::string_view words) { return read_template(words, parameters, description); });
    if (!read) continue;
    read->place = wording.place();
    if (!text) {
      text = std::move(read);
    } else if (text->source == read->source ||
               std::ranges::count(text->other_wordings, read->source, &Template::source) > 0) {
      wording.error("this wording is listed twice");
    } else {
      text->other_wordings.push_back(std::move(*read));
    }
  }
  return text;
}

std::optional<Template> read_text(const json::Value& text, std::span<const pddl::Variable> parameters,
                                  const pddl::Description* description) {
  return read_wordings(wordings_in(text), parameters, description);
}

// An edit or another language may have changed the number of wordings since the position was kept.
WordingMemory::Position WordingMemory::after(const std::string& key, Position position, std::size_t wordings) const {
  world::SplitMix64 random(seed_ ^ world::scramble(position.count), key);
  if (position.count == 0) return {1, random.below(wordings)};
  return {position.count + 1, (position.last % wordings + 1 + random.below(wordings - 1)) % wordings};
}

std::size_t WordingMemory::choose(std::string key, std::size_t wordings, Wording which) {
  key = pddl::name_key(key);
  std::ranges::replace(key, '\t', ' ');  // which a save could not keep
  const auto position_in = [&](const Positions& positions, Position otherwise) {
    const auto found = positions.find(key);
    return found == positions.end() ? otherwise : found->second;
  };
  const Position said = position_in(said_, position_in(earlier_, {}));
  if (which == Wording::Once) which = said_.contains(key) ? Wording::Again : Wording::Next;
  const Position foretold = position_in(foretold_, said);
  if (which == Wording::Ahead) return (foretold_[key] = after(key, foretold, wordings)).last;
  if (which == Wording::Again && foretold.count > 0) return foretold.last % wordings;
  if (which != Wording::Next) return after(key, {}, wordings).last;
  if (is_kept_ || said_.contains(key)) return (said_[key] = after(key, said, wordings)).last;
  const Position repeated = said.count > 0 ? said : Position{1, after(key, {}, wordings).last + (turn_ % wordings)};
  return (said_[key] = repeated).last % wordings;
}

}  // namespace agley::text
