#include "server/cli/play_menu.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "server/cli/play_console.hpp"

namespace agley::cli {
namespace {

// The one text that is `typed`, or else has a word that begins with each of its words, or else has them
// anywhere, as "shortsword" has "sword".
std::optional<std::size_t> pick_text(const std::vector<std::string>& texts, std::string_view typed,
                                     std::string_view none) {
  std::vector<std::string> words;
  boost::split(words, typed, boost::is_any_of(" "));
  std::vector<std::size_t> exact;
  std::vector<std::size_t> partial;
  std::vector<std::size_t> inner;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const std::string text = ' ' + pddl::lower_case(texts[index]);
    const auto has = [&](const std::string& word) { return text.find(' ' + word) != std::string::npos; };
    if (text.substr(1) == typed) exact.push_back(index);
    if (std::ranges::all_of(words, has)) partial.push_back(index);
    const auto hides = [&](const std::string& word) { return text.find(word) != std::string::npos; };
    if (std::ranges::all_of(words, hides)) inner.push_back(index);
  }
  if (partial.empty()) partial = std::move(inner);
  const std::vector<std::size_t>& found = exact.empty() ? partial : exact;
  if (found.size() == 1) return found.front();
  say(found.empty() ? none : "That could mean any of these:", Ink::Bad);
  for (const std::size_t index : found) say("  " + texts[index]);
  return std::nullopt;
}

}  // namespace

void PlayMenu::show() const {
  std::size_t number = 0;
  for (const game::MenuItem& item : menu_.actions) say(fmt::format("{:3}) {}", ++number, item.text.text));
  if (menu_.actions.empty()) say("     There is nothing to do here.");
  if (!menu_.talk.empty()) say(fmt::format("     talk: {}", fmt::join(titles(menu_.talk), ", ")), Ink::Faint);
  if (!menu_.look.empty()) say(fmt::format("     look: {}", fmt::join(titles(menu_.look), ", ")), Ink::Faint);
}

std::optional<game::MenuItem> PlayMenu::choose(std::string_view words) const {
  std::vector<std::string> texts;
  for (const game::MenuItem& item : menu_.actions) {
    texts.push_back(item.text.text);
    const std::string call = pddl::lower_case(situation_.grounding->action_text(item.action));
    if (words == call || words == std::to_string(texts.size())) return item;
  }
  const auto index = pick_text(texts, words, R"(That is not on the menu. "help" lists the commands.)");
  return index ? std::optional(menu_.actions[*index]) : std::nullopt;
}

void PlayMenu::look(std::string_view words) const {
  if (words.starts_with("at ")) words.remove_prefix(3);
  if (const auto name = find(menu_.look, words, "You see no such thing here.")) {
    say(game::look_at(loaded_, situation_, *name).text);
  }
}

void PlayMenu::talk(std::string_view words) const {
  if (words.starts_with("to ")) words.remove_prefix(3);
  if (const auto name = find(menu_.talk, words, "There is nobody here by that name.")) {
    say(game::talk_to(loaded_, situation_, *name).text);
  }
}

std::vector<std::string> PlayMenu::titles(const std::vector<world::ObjectId>& objects) const {
  std::vector<std::string> found;
  found.reserve(objects.size());
  for (const world::ObjectId object : objects) found.push_back(loaded_.narrator.name(*situation_.grounding, object));
  return found;
}

std::optional<std::string> PlayMenu::find(const std::vector<world::ObjectId>& objects, std::string_view words,
                                          std::string_view none) const {
  for (const world::ObjectId object : objects) {
    const std::string& name = situation_.grounding->object_name(object);
    if (pddl::lower_case(name) == words) return name;
  }
  const auto index = pick_text(titles(objects), words, none);
  return index ? std::optional(situation_.grounding->object_name(objects[*index])) : std::nullopt;
}

}  // namespace agley::cli
