// Stories as JSON: where the planner's values become names again. Each function writes fields into an
// object that its caller has begun, so that events and `agley solve --json` share them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "planner/play/amounts.hpp"
#include "planner/play/appeal.hpp"
#include "planner/search/budget.hpp"
#include "planner/story/scheme.hpp"
#include "planner/story/solve.hpp"
#include "planner/story/story.hpp"
#include "planner/text/narrator.hpp"
#include "protocol/json/writer.hpp"

namespace agley::protocol {

// `text`, `text_key` and `text_args`.
void write_text(Writer& out, const text::Text& text);

// `scores`.
void write_scores(Writer& out, std::span<const play::NamedScore> scores);
// `amounts`.
void write_amounts(Writer& out, std::span<const play::Amount> amounts);

// `action`, `name`, `args` and `agents`.
void write_action(Writer& out, const world::Symbols& symbols, const world::Action& action);

struct StoryWriter {
  const world::Symbols& symbols;
  const text::Narrator& narrator;
  std::uint32_t listed_depth = pddl::kMaxBeliefDepth;  // of the beliefs among a step's changes

  void write_step(Writer& out, const story::Story& story, std::size_t index) const;

  // `intended`, `conflicts` and `ending`. `goal` is the author's. With `texts`, the first two are also told in words.
  void write_structure(Writer& out, const story::Story& story, const pddl::Formula& goal, bool texts = false) const;

  // `scheme`, if it has a motive.
  void write_scheme(Writer& out, const story::Scheme& scheme) const;
  // `fair`, `ways_out` and `way_out`.
  void write_ways_out(Writer& out, const story::WaysOut& ways) const;

  static void write_links(Writer& out, const story::Story& story);

  // The structure of a story without a player, with its `cost` and `links`.
  void write_solution(Writer& out, const story::Story& story, const pddl::Formula& goal) const;
};

std::string_view name(search::Outcome outcome);
std::optional<std::string_view> name(search::Stop stop);  // nothing if the search ran to its end

// What a search took, as it stood when the search ended.
struct SearchStats {
  SearchStats(const search::Budget& budget, world::Clock::time_point start);

  std::int64_t nodes;
  double ms;
  std::optional<std::string_view> stopped_by;
};

void write_search(Writer& out, const SearchStats& stats);

// `outcome`, `proven` and `search`: all that is said about a search without a player, whether or not it found a story.
void write_verdict(Writer& out, const story::Solution& solution, const SearchStats& stats);

}  // namespace agley::protocol
