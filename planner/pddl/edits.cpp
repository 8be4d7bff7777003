#include "planner/pddl/edits.hpp"

#include "planner/pddl/characters.hpp"

namespace agley::pddl {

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

}  // namespace agley::pddl
