#include "server/lsp/extent.hpp"

#include <algorithm>
#include <cstdint>

#include "planner/pddl/syntax.hpp"

namespace agley::lsp {
namespace {

constexpr std::string_view kOpeners = "([{";
constexpr std::string_view kClosers = ")]}";
constexpr std::size_t kLongestExtent = 1000;

std::size_t word_size(std::string_view line) { return std::min(line.find_first_of(" \t()[]{};,\""), line.size()); }

// Up to the quotation mark that ends a JSON string, from inside it.
std::size_t rest_of_string(std::string_view line) {
  std::size_t size = 0;
  while (size < line.size() && line[size] != '"') size += line[size] == '\\' ? 2 : 1;
  return std::min(size, line.size());
}

std::size_t bracketed_size(std::string_view line) {
  const char closer = kClosers[kOpeners.find(line[0])];
  std::size_t depth = 0;
  for (std::size_t at = 0; at < line.size() && (closer != ')' || line[at] != '"'); ++at) {
    if (line[at] == line[0]) ++depth;
    if (line[at] == closer && --depth == 0) return at + 1;
  }
  return 1 + word_size(line.substr(1));
}

}  // namespace

pddl::Place with_extent(pddl::Place place) {
  const std::string_view text = place.source->text;
  if (place.length > 0 || place.offset >= text.size()) return place;
  std::string_view line = text.substr(place.offset, kLongestExtent);
  line = line.substr(0, line.find_first_of("\r\n"));
  if (line.empty()) return place;
  std::size_t size = std::max<std::size_t>(word_size(line), 1);
  if (kOpeners.find(line[0]) != std::string_view::npos) {
    size = bracketed_size(line);
  } else if (line[0] == '"') {
    size = std::min(rest_of_string(line.substr(1)) + 2, line.size());
  } else if (place.offset > 0 && text[place.offset - 1] == '"' && line[0] != ',') {
    size = rest_of_string(line);
  }
  place.length = static_cast<std::uint32_t>(size);
  return place;
}

std::size_t list_size(std::string_view text) {
  std::string_view rest = text;
  std::size_t depth = 0;
  std::size_t size = 0;
  for (std::string_view token = pddl::take_token(rest); !token.empty(); token = pddl::take_token(rest)) {
    size = text.size() - rest.size();
    if (token == "(") ++depth;
    if (token == ")" && --depth == 0) break;
  }
  return size;
}

}  // namespace agley::lsp
