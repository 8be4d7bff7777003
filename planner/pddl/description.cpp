#include "planner/pddl/description.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>

#include "planner/pddl/characters.hpp"

namespace agley::pddl {

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = lower_letter(letter);
  return lower;
}

std::string name_key(std::string_view name) {
  if (std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; })) return lower_case(name);
  utf8proc_uint8_t* composed = nullptr;
  const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &composed,
                                 static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(composed, std::free);
  return lower_case(size < 0 ? name : std::string_view(reinterpret_cast<const char*>(composed), size));
}

Place Description::place_of_initial(const Formula& fact) const {
  const auto index = static_cast<std::size_t>(&fact - initial.data());
  Place place{goal_place.source, fact.offset};
  for (const auto& [first, file] : initial_files) {
    if (first <= index) place.source = file;
  }
  return place;
}

Place Schema::place_at(std::uint32_t offset) const {
  Place found{place.source, offset};
  for (const auto& file : extended_in) {
    if (found.offset < found.source->text.size()) break;
    found = {file, found.offset - static_cast<std::uint32_t>(found.source->text.size())};
  }
  return found;
}

bool Description::is_a(TypeId narrow, TypeId wide) const {
  if (types[narrow].options.empty()) return types[wide].covers[narrow];
  return (types[narrow].covers & ~types[wide].covers).none();
}

}  // namespace agley::pddl
