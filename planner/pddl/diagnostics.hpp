// Errors and warnings about text that a user wrote, each with the place that it is about.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace agley::pddl {

struct Source {
  std::string name;
  std::string text;
};

struct Place {
  std::shared_ptr<const Source> source;
  std::uint32_t offset = 0;  // in bytes
  std::uint32_t length = 0;  // 0 stands for whatever starts at the offset: a name, a list or a JSON value
};

enum class Severity : std::uint8_t { Warning, Error };

// Whether a slip that loses part of what the author wrote is an error, as in a world's folder, or a warning, as in
// files that were written for another planner.
enum class Strictness : std::uint8_t { Lenient, Strict };

struct Diagnostic {
  Severity severity = Severity::Error;
  Place place;
  std::string message;
};

using Diagnostics = std::vector<Diagnostic>;

// `FILE:LINE:COLUMN: error: message`, then the source line and a caret under the column.
std::string render(const Diagnostic& diagnostic);

// `domain.pddl:4:10`, for a message that names a second place.
std::string brief(const Place& place);

// Holds at least one error. `what()` is the first error's message, without its place.
class InputError : public std::runtime_error {
 public:
  explicit InputError(Diagnostics diagnostics);
  InputError(Place place, std::string message);

  const Diagnostics& diagnostics() const { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
};

// Throws InputError if the file is unreadable or over the size limit. Drops a byte-order mark.
std::shared_ptr<const Source> read_source(const std::filesystem::path& path);

// False only if there is surely no such file, so that `read_source` reports any other trouble.
bool source_exists(const std::filesystem::path& path);

}  // namespace agley::pddl
