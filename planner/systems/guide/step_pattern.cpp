#include "planner/systems/guide/step_pattern.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>

namespace agley::guide {
namespace {

bool fits_argument(const ArgumentPattern& pattern, const world::Symbols& symbols, world::Value value) {
  return pattern.kind == ArgumentPattern::Kind::Type ? symbols.is_of_type(value, pattern.id) : value == pattern.id;
}

}  // namespace

bool StepPattern::matches(const world::Symbols& symbols, const world::Party& party, const world::Action& step) const {
  using Kind = ArgumentPattern::Kind;
  if (step.schema != action) return false;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const ArgumentPattern& pattern = arguments[index];
    const auto fits_anywhere = [&](world::Value value) {
      return fits_argument(pattern, symbols, value) && (pattern.kind != Kind::Type || !symbols.involves(step, value));
    };
    if (!is_in_order) {
      if (std::ranges::none_of(step.arguments, fits_anywhere)) return false;
    } else if (pattern.kind != Kind::Variable) {
      if (!fits_argument(pattern, symbols, step.arguments[index])) return false;
    } else {
      const auto first = static_cast<std::size_t>(std::ranges::find(arguments, pattern) - arguments.begin());
      if (step.arguments[first] != step.arguments[index]) return false;
      if (pattern.name == "?player" && !party.has(step.arguments[index])) return false;
    }
  }
  return true;
}

std::string StepPattern::text(const std::string& action_name) const {
  std::string words = action_name;
  for (const ArgumentPattern& each : arguments) {
    if (each.kind == ArgumentPattern::Kind::Type) (words += ' ') += kAnyOfType;
    (words += ' ') += each.name;
  }
  return is_in_order ? '(' + words + ')' : words;
}

std::string map_step_pattern(std::string_view text, const play::NameMap& map) {
  if (text.size() > 1 && text.starts_with('('))
    return '(' + map_step_pattern(text.substr(1, text.size() - 2), map) + ')';
  std::vector<std::string> words;
  boost::algorithm::split(words, text, [](char letter) { return letter == ' '; });
  play::NameKind kind = play::NameKind::Action;
  for (std::string& word : words) {
    const bool is_any = kind == play::NameKind::Object && word == kAnyOfType;
    if (!is_any && !word.starts_with('?')) word = map(kind, word);
    kind = is_any ? play::NameKind::Type : play::NameKind::Object;
  }
  return fmt::to_string(fmt::join(words, " "));
}

}  // namespace agley::guide
