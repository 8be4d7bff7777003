#include "planner/analysis/explore/scheme_counts.hpp"

#include <algorithm>
#include <functional>

namespace agley::analysis {

void SchemeCounts::add(const story::ThwartResult& result) {
  if (!result.scheme || !result.scheme->blow) return;
  const story::Scheme& scheme = *result.scheme;
  ++(scheme.is_repeated ? repeated : thwarts);
  if (scheme.is_repeated) return;
  const story::Step& blow = result.story.steps[*scheme.blow];
  const world::Symbols& symbols = *blow.after.symbols;
  if (!scheme.cast.empty())
    ++told[{symbols.text(scheme.cast.front()), scheme.motive ? symbols.text(scheme.motive->goal) : ""}];
  foreshadowed += std::ranges::any_of(result.story.steps, &story::Step::foreshadows) ? 1 : 0;
  ++ways_out[result.ways_out ? result.ways_out->plans.size() : 0];
}

void SchemeCounts::add(const SchemeCounts& other) {
  thwarts += other.thwarts;
  repeated += other.repeated;
  foreshadowed += other.foreshadowed;
  for (const auto& [name, count] : other.told) told[name] += count;
  for (const auto& [ways, count] : other.ways_out) ways_out[ways] += count;
}

std::int64_t SchemeCounts::fair() const { return thwarts - (ways_out.contains(0) ? ways_out.at(0) : 0); }

std::vector<std::pair<SchemeCounts::Name, std::int64_t>> SchemeCounts::commonest_first() const {
  std::vector<std::pair<Name, std::int64_t>> schemes(told.begin(), told.end());
  std::ranges::stable_sort(schemes, std::greater(), &std::pair<Name, std::int64_t>::second);
  return schemes;
}

std::optional<double> SchemeCounts::share_of(std::int64_t part) const {
  return thwarts == 0 ? std::nullopt : std::optional(static_cast<double>(part) / static_cast<double>(thwarts));
}

std::optional<double> SchemeCounts::commonest_share() const {
  return share_of(told.empty() ? 0 : commonest_first().front().second);
}

std::optional<std::size_t> SchemeCounts::median_ways_out() const {
  std::int64_t so_far = 0;
  for (const auto& [ways, count] : ways_out) {
    so_far += count;
    if (2 * so_far >= thwarts) return ways;
  }
  return std::nullopt;
}

}  // namespace agley::analysis
