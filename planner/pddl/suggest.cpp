#include "planner/pddl/suggest.hpp"

#include <algorithm>

#include "planner/pddl/characters.hpp"

namespace agley::pddl {
namespace {

constexpr std::size_t kMostEdits = 3;

// Whether so many insertions, deletions, changes and swaps of neighbours turn one name into the other. With at most
// three edits to try, this takes time in proportion to the names' length.
bool within_edits(std::string_view a, std::string_view b, std::size_t edits) {
  if (a.size() > b.size() + edits || b.size() > a.size() + edits) return false;
  while (!a.empty() && !b.empty() && lower_letter(a[0]) == lower_letter(b[0])) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return true;
  if (edits == 0) return false;
  const bool swapped = a.size() > 1 && b.size() > 1 && lower_letter(a[0]) == lower_letter(b[1]) &&
                       lower_letter(a[1]) == lower_letter(b[0]);
  return (swapped && within_edits(a.substr(2), b.substr(2), edits - 1)) ||
         within_edits(a.substr(1), b.substr(1), edits - 1) || within_edits(a.substr(1), b, edits - 1) ||
         within_edits(a, b.substr(1), edits - 1);
}

}  // namespace

std::string did_you_mean(std::string_view name, std::span<const std::string> known) {
  const std::size_t allowed = std::min(kMostEdits, (name.size() + 1) / 3);
  for (std::size_t edits = 0; edits <= allowed; ++edits) {
    for (const std::string& candidate : known) {
      if (candidate != name && within_edits(name, candidate, edits)) return "; did you mean \"" + candidate + "\"?";
    }
  }
  return {};
}

}  // namespace agley::pddl
