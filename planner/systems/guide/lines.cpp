#include "planner/systems/guide/lines.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/diagnostic_sink.hpp"
#include "planner/pddl/name_index.hpp"

namespace agley::guide {
namespace {

constexpr std::size_t kLongestName = 100;
constexpr std::size_t kMostWordsListed = 64;
constexpr std::string_view kCommentMarks = "#;";

bool parts_words(char32_t code) { return pddl::is_space(code) || code == ':' || code == ',' || code == '='; }

// The bytes at the start of the text whose characters all do, or all do not, part words.
std::size_t run_of(std::string_view text, bool parting) {
  std::size_t bytes = 0;
  while (bytes < text.size()) {
    const pddl::Character next = pddl::first_character(text.substr(bytes));
    if (parts_words(next.code) != parting) break;
    bytes += next.bytes;
  }
  return bytes;
}

std::string_view shown(std::string_view word) { return word.substr(0, kLongestName); }

// `what` is the word for one of the valid ones, such as "theme".
[[noreturn]] void refuse_word(std::string_view what, std::string_view word, std::span<const std::string> valid) {
  std::string message = word.empty() ? fmt::format("the {} is missing", what) : pddl::unknown(what, shown(word), valid);
  message += message.ends_with('?') ? " " : ". ";
  const auto listed = valid.first(std::min(valid.size(), kMostWordsListed));
  message += valid.empty() ? "This world has none" : fmt::format("The valid words are: {}", fmt::join(listed, ", "));
  if (listed.size() < valid.size()) message += fmt::format(" and {} more", valid.size() - listed.size());
  throw pddl::InputError({}, std::move(message));
}

template <typename Entry, typename Index>
std::uint32_t find_word(const pddl::Table<Entry, Index>& table, std::string_view what, std::string_view name) {
  if (const auto found = table.find(name)) return *found;
  refuse_word(what, name, pddl::names_of(table));
}

// Errors are thrown without a place: they are about the word that was taken last.
class LineReader {
 public:
  LineReader(const GuideConfig& config, std::string_view line, Policy& policy)
      : config_(config), line_(line.substr(0, line.find_first_of(kCommentMarks))), policy_(policy) {}

  std::uint32_t offset() const { return static_cast<std::uint32_t>(start_); }

  void read(Lines allowed) {
    const std::string_view first = take();
    if (first.empty()) return;
    const bool takes_preferences = allowed != Lines::Norms;
    const bool takes_norms = allowed != Lines::Preferences;
    if (takes_preferences && pddl::same_name(first, "prefer")) {
      read_preference(take());
    } else if (takes_norms && pddl::same_name(first, "prohibit")) {
      read_norm(Duty::Prohibit);
    } else if (takes_norms && pddl::same_name(first, "oblige")) {
      read_norm(Duty::Oblige);
    } else if (pddl::same_name(first, "none") && is_at_end()) {
      return;
    } else if (takes_preferences && config_.themes.find(first)) {
      read_preference(first);
    } else {
      std::vector<std::string> valid;
      if (takes_preferences) valid.emplace_back("prefer");
      if (takes_norms) valid.insert(valid.end(), kDutyNames.begin(), kDutyNames.end());
      refuse_word("first word", first, valid);
    }
  }

 private:
  bool is_at_end() const { return run_of(line_.substr(end_), true) == line_.size() - end_; }

  // Empty at the line's end. A full stop may end a line, as it does a sentence.
  std::string_view take() {
    start_ = end_ + run_of(line_.substr(end_), true);
    end_ = start_ + run_of(line_.substr(start_), false);
    std::string_view word = line_.substr(start_, end_ - start_);
    if (word.ends_with('.') && is_at_end()) word.remove_suffix(1);
    return word;
  }

  [[noreturn]] static void expected(std::string_view what, std::string_view word) {
    throw pddl::InputError({}, word.empty() ? fmt::format("expected {}, but the line ends", what)
                                            : fmt::format(R"(expected {}, not "{}")", what, shown(word)));
  }

  double take_number(std::string_view what, double least, double most, bool whole) {
    const std::string word(take());
    char* end = nullptr;
    const double number = std::strtod(word.c_str(), &end);
    const bool fits = number >= least && number <= most && (!whole || number == std::floor(number));
    if (word.empty() || end != word.data() + word.size() || !fits) {
      expected(fmt::format("{} from {} to {}", what, least, most), word);
    }
    return number;
  }

  // What can be wrong after that is wrong with the whole line.
  void finish() {
    if (const std::string_view word = take(); !word.empty()) expected("the end of the line", word);
    start_ = run_of(line_, true);
  }

  void read_preference(std::string_view theme) {
    find_theme(config_, theme);
    const double weight = take_number("a weight", 0, kMostWeight, false);
    finish();
    add_preference(config_, theme, weight, policy_);
  }

  // As `take`, but a parenthesis is a word by itself.
  std::string_view take_term() {
    std::string_view word = take();
    const std::size_t mark = word.find_first_of("()");
    if (mark == std::string_view::npos) return word;
    word = word.substr(0, std::max<std::size_t>(mark, 1));
    end_ = start_ + word.size();
    return word;
  }

  // A stray word is an argument only if the line goes on to its "else".
  bool has_argument_next() const {
    LineReader ahead = *this;
    const std::string_view next = ahead.take();
    if (pddl::same_name(next, "else") || pddl::same_name(next, "within")) return false;
    if (config_.names.objects.find(next)) return true;
    for (std::string_view word = next; !word.empty(); word = ahead.take()) {
      if (pddl::same_name(word, "else")) return true;
    }
    return false;
  }

  StepPattern read_step_pattern() {
    const std::string_view first = take_term();
    const bool is_in_order = first == "(";
    StepPattern pattern{find_players_action(config_, is_in_order ? take_term() : first), {}, is_in_order};
    const ThemedAction& action = config_.actions[pattern.action];
    const std::span<const pddl::Variable> parameters = action.parameters;
    if (!is_in_order) {
      while (has_argument_next()) {
        const std::string_view word = take();
        if (word.starts_with('?') || pattern.arguments.size() == parameters.size()) refuse_arguments(action);
        pattern.arguments.push_back(read_argument(word, action, parameters));
      }
      return pattern;
    }
    for (std::size_t index = 0; index < parameters.size(); ++index) {
      const std::string_view word = take_term();
      if (word.empty() || word == ")" || word == "(") refuse_arguments(action);
      pattern.arguments.push_back(read_argument(word, action, parameters.subspan(index, 1)));
    }
    if (take_term() != ")") refuse_arguments(action);
    return pattern;
  }

  [[noreturn]] static void refuse_arguments(const ThemedAction& action) {
    std::string form = action.name;
    for (const pddl::Variable& parameter : action.parameters) form += ' ' + parameter.name;
    throw pddl::InputError({}, fmt::format(R"("{}" has {}. To give each in its place, write ({}))", action.name,
                                           pddl::counted(action.parameters.size(), "argument"), form));
  }

  // It must suit one of the parameters.
  ArgumentPattern read_argument(std::string_view word, const ThemedAction& action,
                                std::span<const pddl::Variable> parameters) {
    using Kind = ArgumentPattern::Kind;
    if (word.starts_with('?')) return {Kind::Variable, pddl::lower_case(shown(word))};
    const pddl::Description& names = config_.names;
    const bool is_any = pddl::same_name(word, kAnyOfType);
    if (is_any) word = take_term();
    const std::optional<pddl::ObjectId> object = is_any ? std::nullopt : names.objects.find(word);
    if (!object && !is_any && !names.types.find(word)) refuse_word("object", word, pddl::names_of(names.objects));
    const pddl::TypeId type = object ? names.objects[*object].type : pddl::TypeId(find_word(names.types, "type", word));
    const auto suits = [&](const pddl::Variable& parameter) {
      return (names.types[type].covers & names.types[parameter.type].covers).any() &&
             (!object || names.is_a(type, parameter.type));
    };
    if (std::ranges::none_of(parameters, suits)) {
      throw pddl::InputError(
          {}, fmt::format(R"("{}" can never be {} of "{}")", shown(word),
                          parameters.size() == 1 ? parameters.front().name : "an argument", action.name));
    }
    if (object) return {Kind::Object, names.objects[*object].name, *object};
    return {Kind::Type, names.types[type].name, type};
  }

  void read_norm(Duty duty) {
    Norm norm{.duty = duty, .about = read_step_pattern()};
    std::string_view word = take();
    if (duty == Duty::Oblige && pddl::same_name(word, "within")) {
      norm.within = static_cast<std::uint32_t>(take_number("a whole number of steps", 1, kLongestDeadline, true));
      word = take();
      if (pddl::same_name(word, "steps") || pddl::same_name(word, "step")) word = take();
    }
    if (!pddl::same_name(word, "else")) {
      expected(duty == Duty::Oblige && !norm.within ? R"("within" or "else")" : R"("else" and a sanction)", word);
    }
    norm.sanction = find_word(config_.sanctions, "sanction", take());
    finish();
    add(norm);
  }

  void add(const Norm& norm) {
    for (const Norm& earlier : policy_.norms) {
      if (earlier == norm) throw pddl::InputError({}, "this norm is given twice");
      const StepPattern& banned = norm.duty == Duty::Prohibit ? norm.about : earlier.about;
      const bool overlaps =
          earlier.about == norm.about || (earlier.about.action == norm.about.action && banned.arguments.empty());
      if (!overlaps || earlier.duty == norm.duty) continue;
      throw pddl::InputError({}, fmt::format(R"(this norm contradicts "{}")", line_of(config_, earlier)));
    }
    if (policy_.norms.size() == kMostNorms) {
      throw pddl::InputError({}, fmt::format("over the limit of {} norms", kMostNorms));
    }
    policy_.norms.push_back(norm);
  }

  const GuideConfig& config_;
  std::string_view line_;
  Policy& policy_;
  std::size_t start_ = 0;  // of the word that was taken last
  std::size_t end_ = 0;
};

// A comment goes with the line that follows it, or else with the last.
TypedLines sort_lines(const GuideConfig& config, std::string_view text) {
  TypedLines typed;
  std::vector<std::string>* kind = &typed.preferences;
  std::vector<std::string> waiting;
  const auto file_waiting = [&] {
    for (std::string& line : std::exchange(waiting, {})) {
      if (!line.empty() || !kind->empty()) kind->push_back(std::move(line));
    }
  };
  for (const std::string& line : split_lines(text)) {
    waiting.push_back(line);
    Policy said;
    read_lines(config, line, Lines::Both, said);
    if (said.preferences.empty() && said.norms.empty()) continue;
    kind = said.norms.empty() ? &typed.preferences : &typed.norms;
    file_waiting();
  }
  file_waiting();
  return can_be_kept(typed.preferences) && can_be_kept(typed.norms) ? typed : TypedLines{};
}

}  // namespace

std::vector<std::string> split_lines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
  }
  return lines;
}

bool can_be_kept(std::span<const std::string> lines) {
  return lines.size() <= kMostTypedLines &&
         std::ranges::all_of(lines, [](const std::string& line) { return line.size() <= kLongestTypedLine; });
}

std::vector<std::string> lines_to_edit(const GuideConfig& config, const Policy& policy, Lines kind,
                                       std::vector<std::string> typed) {
  Policy said;
  const bool is_sound = read_lines(config, fmt::format("{}", fmt::join(typed, "\n")), kind, said).empty();
  const bool of_norms = kind == Lines::Norms;
  if (is_sound && (of_norms ? said.norms == policy.norms : said.preferences == policy.preferences)) return typed;

  for (std::string& line : typed) line.erase(0, line.find_first_of(kCommentMarks));
  std::erase(typed, "");
  const auto add_lines = [&](const auto& items) {
    std::ranges::transform(items, std::back_inserter(typed), [&](const auto& item) { return line_of(config, item); });
  };
  of_norms ? add_lines(policy.norms) : add_lines(policy.preferences);
  return typed;
}

pddl::Diagnostics read_lines(const GuideConfig& config, std::string_view text, Lines allowed, Policy& policy) {
  pddl::Diagnostics errors;
  for (std::size_t start = 0; start < text.size() && errors.size() < pddl::kMaxErrors;) {
    const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
    LineReader reader(config, text.substr(start, end - start), policy);
    try {
      reader.read(allowed);
    } catch (const pddl::InputError& failure) {
      const pddl::Place place{.offset = static_cast<std::uint32_t>(start) + reader.offset()};
      errors.push_back({pddl::Severity::Error, place, failure.what()});
    }
    start = end + 1;
  }
  return errors;
}

void read_policy_file(const std::filesystem::path& path, GuideConfig& config, pddl::Diagnostics& found) {
  if (!pddl::source_exists(path)) return;
  std::shared_ptr<const pddl::Source> source;
  try {
    source = pddl::read_source(path);
  } catch (const pddl::InputError& failure) {
    found.insert(found.end(), failure.diagnostics().begin(), failure.diagnostics().end());
    return;
  }
  if (!config.present) {  // a warning, since a folder may have a guide.txt that is about something else
    const pddl::Place place{source};
    found.push_back({pddl::Severity::Warning, place, "this file is not read without a sound guide.json beside it"});
    return;
  }
  if (source->text.find('\0') != std::string::npos) {  // as UTF-16 has
    const pddl::Place place{source};
    found.push_back({pddl::Severity::Error, place, "this is not plain text: save the file as UTF-8"});
    return;
  }
  pddl::note_source(source);
  for (pddl::Diagnostic& error : read_lines(config, source->text, Lines::Both, config.policy)) {
    error.place.source = source;
    found.push_back(std::move(error));
  }
  config.typed = sort_lines(config, source->text);
}

void add_preference(const GuideConfig& config, std::string_view theme, double weight, Policy& policy) {
  const ThemeId id = find_theme(config, theme);
  if (std::ranges::find(policy.preferences, id, &Preference::theme) != policy.preferences.end()) {
    throw pddl::InputError({}, fmt::format(R"("{}" has a weight already)", config.themes[id].name));
  }
  policy.preferences.push_back({id, weight});
}

ThemeId find_theme(const GuideConfig& config, std::string_view name) { return find_word(config.themes, "theme", name); }

pddl::SchemaId find_players_action(const GuideConfig& config, std::string_view name) {
  pddl::note_name_of({pddl::SymbolKind::Action}, name);
  const auto found = config.actions.find(name);
  if (found) pddl::note_use(pddl::SymbolKind::Action, name);
  if (found && config.actions[*found].is_players) return *found;
  std::vector<std::string> valid;
  for (const ThemedAction& action : config.actions) {
    if (action.is_players) valid.push_back(action.name);
  }
  refuse_word("action of the player", name, valid);
}

void check_name(std::string_view name) {
  const bool marked = name.find_first_of(kCommentMarks) != std::string_view::npos || std::ranges::count(name, '.') > 0;
  if (!name.empty() && name.size() <= kLongestName && run_of(name, false) == name.size() && !marked) return;
  throw pddl::InputError(
      {}, fmt::format("a name is 1 to {} bytes long, and has no spaces and none of . , : ; = #", kLongestName));
}

std::string line_of(const GuideConfig& config, const Preference& preference) {
  return fmt::format("prefer {} {}", config.themes[preference.theme].name, preference.weight);
}

std::string text_of(const GuideConfig& config, const StepPattern& pattern) {
  return pattern.text(config.actions[pattern.action].name);
}

std::string line_of(const GuideConfig& config, const Norm& norm) {
  return fmt::format("{} {}{} else {}", kDutyNames.at(static_cast<std::size_t>(norm.duty)), text_of(config, norm.about),
                     norm.within ? " within " + pddl::counted(*norm.within, "step") : "",
                     config.sanctions[norm.sanction].name);
}

}  // namespace agley::guide
