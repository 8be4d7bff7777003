#include <fmt/core.h>

#include <algorithm>
#include <boost/json/value.hpp>
#include <map>

#include "planner/pddl/description.hpp"
#include "protocol/json/field.hpp"

namespace agley::protocol {
namespace {

// A space is kept only where it parts two names.
std::string squeezed(std::string_view text) {
  std::string kept;
  bool parted = false;
  for (const char byte : pddl::lower_case(text)) {
    const bool blank = static_cast<unsigned char>(byte) <= ' ';
    const bool after_name = !kept.empty() && kept.back() != '(' && kept.back() != ')';
    if (parted && after_name && !blank && byte != '(' && byte != ')') kept += ' ';
    if (!blank) kept += byte;
    parted = blank;
  }
  return fmt::format("{}:{}", kept.size(), kept);
}

// Empty for what is absent.
std::string canonical_text(const boost::json::value& value, std::initializer_list<std::string_view> ignored = {}) {
  if (value.is_string()) return value.get_string().empty() ? "" : squeezed(value.get_string());
  if (value.is_bool()) return value.get_bool() ? "true" : "false";
  if (value.is_number()) return fmt::format("{:.17g}", value.to_number<double>());

  std::string text;
  if (value.is_array()) {
    for (const boost::json::value& item : value.get_array()) text += canonical_text(item) + ',';
    return '[' + text + ']';
  }
  if (value.is_null()) return text;
  std::map<std::string, std::string> members;
  for (const auto& member : value.get_object()) {
    if (std::ranges::count(ignored, std::string_view(member.key())) > 0) continue;
    members[squeezed(member.key())] = canonical_text(member.value());
  }
  for (const auto& [key, content] : members) {
    if (!content.empty()) text += fmt::format("{}={},", key, content);
  }
  return text.empty() ? text : '{' + text + '}';
}

}  // namespace

std::string Fields::canonical(std::initializer_list<std::string_view> ignored) const {
  return canonical_text(*object_.value_, ignored);
}

}  // namespace agley::protocol
