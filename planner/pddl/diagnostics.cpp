#include "planner/pddl/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <utility>

#include "planner/pddl/characters.hpp"
#include "planner/pddl/limits.hpp"
#include "planner/pddl/unsaved_files.hpp"

namespace agley::pddl {
namespace {

constexpr std::size_t kCharactersBesideCaret = 80;

// Text that is safe to print, with one character for each of the original's.
std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const Character next = first_character(text);
    if (next.code == '\t') {
      shown += ' ';
    } else if (next.code == kNotUtf8 || is_control(next.code)) {
      shown += '?';
    } else {
      shown += text.substr(0, next.bytes);
    }
    text.remove_prefix(next.bytes);
  }
  return shown;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); ++count) text.remove_prefix(first_character(text).bytes);
  return count;
}

std::string_view skip_characters(std::string_view text, std::size_t count) {
  for (; count > 0 && !text.empty(); --count) text.remove_prefix(first_character(text).bytes);
  return text;
}

std::size_t line_number(std::string_view before) {
  std::size_t line = 1;
  char previous = 0;
  for (const char byte : before) {
    if (byte == '\r' || (byte == '\n' && previous != '\r')) ++line;
    previous = byte;
  }
  return line;
}

// What comes before a place on its line.
std::string_view line_start(std::string_view before) {
  if (before.starts_with(kByteOrderMark)) before.remove_prefix(kByteOrderMark.size());
  return before.substr(before.find_last_of("\r\n") + 1);
}

std::string first_error(const Diagnostics& diagnostics) {
  const auto found = std::ranges::find(diagnostics, Severity::Error, &Diagnostic::severity);
  return found == diagnostics.end() ? std::string() : found->message;
}

}  // namespace

std::string render(const Diagnostic& diagnostic) {
  std::string message =
      (diagnostic.severity == Severity::Error ? "error: " : "warning: ") + printable(diagnostic.message);
  if (!diagnostic.place.source) return message;

  const std::string_view text = diagnostic.place.source->text;
  std::string_view before = text.substr(0, diagnostic.place.offset);
  std::string_view after = text.substr(before.size());
  const std::size_t line = line_number(before);
  before = line_start(before);
  after = after.substr(0, after.find_first_of("\r\n"));
  const std::size_t column = count_characters(before);
  std::string heading =
      fmt::format("{}:{}:{}: {}", printable(diagnostic.place.source->name), line, column + 1, message);
  if (text.empty()) return heading;

  const std::size_t hidden = column - std::min(column, kCharactersBesideCaret);
  const std::string left = (hidden > 0 ? "..." : "") + printable(skip_characters(before, hidden));
  const std::size_t cut = skip_characters(after, kCharactersBesideCaret).size();
  after.remove_suffix(cut);
  return fmt::format("{}\n{}{}{}\n{}^", heading, left, printable(after), cut > 0 ? "..." : "",
                     std::string(count_characters(left), ' '));
}

std::string brief(const Place& place) {
  const std::string_view path = place.source->name;
  const std::string_view before = std::string_view(place.source->text).substr(0, place.offset);
  return fmt::format("{}:{}:{}", path.substr(path.find_last_of("/\\") + 1), line_number(before),
                     count_characters(line_start(before)) + 1);
}

InputError::InputError(Diagnostics diagnostics)
    : std::runtime_error(first_error(diagnostics)), diagnostics_(std::move(diagnostics)) {}

InputError::InputError(Place place, std::string message)
    : InputError(Diagnostics{{Severity::Error, std::move(place), std::move(message)}}) {}

std::shared_ptr<const Source> read_source(const std::filesystem::path& path) {
  const auto refusal = [&](std::string message) {
    return InputError({std::make_shared<Source>(Source{path.string(), ""})}, std::move(message));
  };
  const auto too_large = [&] { return refusal(fmt::format("this file is over the limit of {} bytes", kMaxFileBytes)); };
  if (auto unsaved = UnsavedFiles::find(path)) {
    if (unsaved->text.size() > kMaxFileBytes) throw too_large();
    return unsaved;
  }
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (failure) throw refusal("cannot read this file: " + failure.message());
  if (std::filesystem::is_directory(status)) throw refusal("cannot read this file: it is a folder");

  // In pieces, because a pipe has no size to ask for.
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 16384> piece{};
  while (file && text.size() <= kMaxFileBytes) {
    file.read(piece.data(), piece.size());
    text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (text.size() > kMaxFileBytes) throw too_large();
  if (!file.eof()) throw refusal("cannot read this file; check its permissions");
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return std::make_shared<Source>(Source{path.string(), std::move(text)});
}

bool source_exists(const std::filesystem::path& path) {
  std::error_code unreadable;
  return UnsavedFiles::find(path) || std::filesystem::exists(path, unreadable) || unreadable;
}

}  // namespace agley::pddl
