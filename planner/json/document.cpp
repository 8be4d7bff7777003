#include "planner/json/document.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <charconv>
#include <cmath>

#include "planner/json/tokens.hpp"
#include "planner/pddl/characters.hpp"
#include "planner/pddl/description.hpp"

namespace agley::json {

Document::Document(std::shared_ptr<const pddl::Source> source, pddl::Diagnostics& diagnostics)
    : source_(std::move(source)) {
  const std::vector<std::string_view> tokens = tokenize(source_);
  try {
    root_ = parse(source_->text);
  } catch (const SyntaxError& error) {
    throw explain(error, source_, tokens);
  }
  Tokens rest = tokens;
  pddl::Diagnostics repeats;
  locate(&root_, rest, repeats);
  diagnostics.insert(diagnostics.end(), repeats.begin(), repeats.end());
}

pddl::Place Document::place_at(std::string_view token) const {
  return {source_, static_cast<std::uint32_t>(token.data() - source_->text.data())};
}

// Takes one value's tokens off `rest`. Under a repeated key they may not match `part`, which is the last one's value;
// but the last one's tokens come later, and put it right.
void Document::locate(boost::json::value* part, Tokens& rest, pddl::Diagnostics& repeats) {
  const std::string_view token = rest[0];
  rest = rest.subspan(1);
  if (part != nullptr) offsets_[part] = place_at(token).offset;
  if (token == "{") {
    locate_members(part == nullptr ? nullptr : part->if_object(), rest, repeats);
  } else if (token == "[") {
    boost::json::array* const items = part == nullptr ? nullptr : part->if_array();
    for (std::size_t index = 0; rest[0] != "]"; ++index) {
      if (index > 0) rest = rest.subspan(1);
      locate(items == nullptr ? nullptr : items->if_contains(index), rest, repeats);
    }
    rest = rest.subspan(1);
  } else if (part != nullptr && part->is_double()) {
    // Boost 1.81 may be out in the last bit, and a world's numbers must not depend on the version.
    double& number = part->get_double();
    std::from_chars(token.data(), token.data() + token.size(), number);
    if (!std::isfinite(number)) throw pddl::InputError(place_at(token), "this is not JSON: number overflow");
  }
}

void Document::locate_members(boost::json::object* object, Tokens& rest, pddl::Diagnostics& repeats) {
  boost::unordered_flat_set<std::string> seen;
  while (rest[0] != "}") {
    if (rest[0] == ",") rest = rest.subspan(1);
    const boost::json::value& key = keys_.emplace_back(parse(rest[0]));
    const std::string_view name = key.get_string();
    offsets_[&key] = place_at(rest[0]).offset;
    if (!seen.insert(pddl::lower_case(name)).second && repeats.size() < pddl::kMaxErrors) {
      repeats.push_back({.place = place_of(key), .message = fmt::format("\"{}\" is given twice", name)});
    }
    boost::json::value* const member = object == nullptr ? nullptr : object->if_contains(name);
    key_of_[member] = &key;
    rest = rest.subspan(2);
    locate(member, rest, repeats);
  }
  rest = rest.subspan(1);
}

pddl::Place Document::place_inside(const boost::json::value& string, std::size_t byte, std::size_t length) const {
  const std::uint32_t start = offset_inside(string, byte);
  return {source_, start, offset_inside(string, byte + length) - start};
}

std::uint32_t Document::offset_inside(const boost::json::value& string, std::size_t byte) const {
  const std::string_view text = string.get_string();
  std::uint32_t offset = offsets_.at(&string) + 1;
  for (std::size_t decoded = 0; decoded < std::min(byte, text.size());) {
    if (source_->text.compare(offset, 2, "\\u") != 0) {
      offset += source_->text[offset] == '\\' ? 2 : 1;
      ++decoded;
      continue;
    }
    const std::size_t bytes = pddl::first_character(text.substr(decoded)).bytes;
    offset += bytes == 4 ? 12 : 6;  // four bytes of UTF-8 are written as a surrogate pair
    decoded += bytes;
  }
  return offset;
}

}  // namespace agley::json
