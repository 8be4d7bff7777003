#include <algorithm>
#include <bit>

#include "planner/social/patterns.hpp"

namespace agley::social {
namespace {

using world::kWordBits;
using world::Word;

Word bit_of(std::uint32_t place) { return Word{1} << (place % kWordBits); }

}  // namespace

Matcher::Matcher(const Patterns& patterns, world::StateView state)
    : patterns_(patterns),
      state_(state),
      filled_(patterns.rows_.size(), 0),
      words_(patterns.certain_.size()),
      values_(kMostVariables),
      places_(kMostVariables) {}

void Matcher::look_at(world::StateView state) {
  state_ = state;
  ++look_;
}

void Matcher::fill(std::uint32_t index) {
  const Patterns::Row from = patterns_.rows_[index];
  const Patterns::Row to = patterns_.rows_[index + 1];
  for (std::uint32_t word = from.first_word; word < to.first_word; ++word) words_[word] = patterns_.certain_[word];
  for (const Patterns::Cell& cell :
       std::span(patterns_.cells_).subspan(from.first_cell, to.first_cell - from.first_cell)) {
    if (holds(cell.condition, state_)) words_[from.first_word + cell.place / kWordBits] |= bit_of(cell.place);
  }
  filled_[index] = look_;
}

inline const Word* Matcher::row(const Patterns::Lookup& lookup) {
  std::uint32_t index = lookup.first_row;
  for (const Patterns::Lookup::Axis& axis : lookup.axes) index += places_[axis.slot] * axis.stride;
  if (filled_[index] != look_) fill(index);
  return &words_[patterns_.rows_[index].first_word];
}

inline Word Matcher::matching(const Patterns::Level& level, std::size_t word, Word among) {
  for (auto lookup = level.lookups.begin(); among != 0 && lookup != level.lookups.end(); ++lookup) {
    among &= row(*lookup)[word];
  }
  return among;
}

inline Word Matcher::candidates(const Patterns::Level& level, std::size_t slot, std::size_t word) {
  const Patterns::Domain& domain = patterns_.domains_[level.domain];
  Word bits = matching(level, word, domain.all[word]);
  for (std::size_t earlier = 0; bits != 0 && earlier < slot; ++earlier) {
    const std::uint32_t taken = domain.places[values_[earlier]];
    if (taken / kWordBits == word) bits &= ~bit_of(taken);
  }
  return bits;
}

bool Matcher::bind(Levels levels, std::span<const world::Value> first) {
  for (std::size_t slot = 0; slot < first.size(); ++slot) {
    const std::uint32_t place = patterns_.domains_[levels[slot].domain].places[first[slot]];
    if (place == Patterns::kNoPlace || matching(levels[slot], place / kWordBits, bit_of(place)) == 0) return false;
    values_[slot] = first[slot];
    places_[slot] = place;
  }
  return true;
}

template <typename Next>
void Matcher::for_candidates(const Patterns::Level& level, std::size_t slot, Next next) {
  const Patterns::Domain& domain = patterns_.domains_[level.domain];
  for (std::uint32_t word = 0; word < domain.all.size(); ++word) {
    for (Word bits = candidates(level, slot, word); bits != 0; bits &= bits - 1) {
      places_[slot] = word * kWordBits + std::countr_zero(bits);
      values_[slot] = domain.objects[places_[slot]];
      next();
    }
  }
}

std::int64_t Matcher::count_from(Levels levels, std::size_t slot) {
  if (slot == levels.size()) return 1;
  std::int64_t total = 0;
  if (slot + 1 < levels.size()) {
    for_candidates(levels[slot], slot, [&] { total += count_from(levels, slot + 1); });
    return total;
  }
  const std::size_t width = patterns_.domains_[levels[slot].domain].all.size();
  for (std::size_t word = 0; word < width; ++word) total += std::popcount(candidates(levels[slot], slot, word));
  return total;
}

void Matcher::visit_from(Levels levels, std::size_t slot, std::size_t depth, const Visit& visit) {
  if (slot < depth) {
    for_candidates(levels[slot], slot, [&] { visit_from(levels, slot + 1, depth, visit); });
  } else if (const std::int64_t count = count_from(levels, slot); count > 0) {
    visit(std::span(values_).first(depth), count);
  }
}

std::int64_t Matcher::count(RuleId rule, std::span<const world::Value> first) {
  return bind(patterns_.rules_[rule], first) ? count_from(patterns_.rules_[rule], first.size()) : 0;
}

void Matcher::for_each(RuleId rule, std::span<const world::Value> first, std::size_t depth, const Visit& visit) {
  if (bind(patterns_.rules_[rule], first)) visit_from(patterns_.rules_[rule], first.size(), depth, visit);
}

}  // namespace agley::social
