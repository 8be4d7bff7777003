// Where the parts of the reader send their errors and warnings. Whatever they complain about is a view into the text
// being read, so the view alone says which file and which byte is meant.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "planner/pddl/diagnostics.hpp"
#include "planner/pddl/suggest.hpp"

namespace agley::pddl {

class DiagnosticSink {
 public:
  // For files: gathers errors and warnings, and throws InputError once there are too many errors.
  explicit DiagnosticSink(std::vector<std::shared_ptr<const Source>> files,
                          Strictness strictness = Strictness::Lenient);
  // For a string in a request, which has nowhere to send a warning: throws InputError at the first complaint.
  explicit DiagnosticSink(std::string_view fragment) : fragment_(fragment) {}

  void add_file(std::shared_ptr<const Source> file);

  // Recovery from an error that has been reported. Complaints about text whose structure is only a guess would mostly
  // be false, so they are left out; and once a declaration may be missing, so are all.
  void mark_damaged(std::string_view text) { damaged_.push_back(text); }
  bool is_damaged(std::string_view at) const;
  void silence() { is_silenced_ = true; }

  void error(std::string_view at, std::string message) { error(place(at), std::move(message)); }
  void error(Place place, std::string message);
  // A name that is declared nowhere is wrong however the lists around it nest, so this is reported in damaged text too.
  void undeclared(std::string_view what, std::string_view name, std::span<const std::string> known);
  void warn(std::string_view at, std::string message);
  // For a slip that loses part of what the author wrote: an error or a warning, by the strictness.
  void loss(std::string_view at, std::string message);
  // The same, where the text clashes with the text at `other`, whose place ends the message.
  void clash(std::string_view at, std::string_view message, std::string_view other);
  // For an error after which nothing else could be trusted.
  [[noreturn]] void stop(std::string_view at, std::string message);

  // Lets a caller skip the search for a suggestion that nobody would see.
  bool takes_warnings() const;
  bool takes_losses() const { return strictness_ == Strictness::Strict || takes_warnings(); }
  bool is_fragment() const { return files_.empty(); }
  std::size_t errors() const { return errors_ + errors_left_out_; }

  Place place(std::string_view at) const;
  std::uint32_t offset(std::string_view at) const;

  void throw_if_failed();
  // The warnings in the order of the text, unless there were errors to throw.
  Diagnostics finish();

 private:
  const std::shared_ptr<const Source>& file_of(std::string_view at) const;
  void add_error(Place place, std::string message);
  void leave_out_error();
  Diagnostics take_sorted();

  std::vector<std::shared_ptr<const Source>> files_;
  Strictness strictness_ = Strictness::Strict;
  std::string_view fragment_;
  Diagnostics diagnostics_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::size_t errors_left_out_ = 0;
  std::vector<std::string_view> damaged_;
  bool is_silenced_ = false;
  mutable std::size_t last_file_ = 0;  // which the next view is most likely into
};

// `unknown object "gobiln"; did you mean "goblin"?`
std::string unknown(std::string_view what, std::string_view name, std::span<const std::string> known);

// `1 argument`, `2 arguments`
std::string counted(std::size_t count, std::string_view noun);

template <typename Entries>
std::vector<std::string> names_of(const Entries& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.emplace_back(entry.name);
  if constexpr (requires { entries.hidden(); }) {
    for (const auto index : entries.hidden()) names[index].clear();
    std::erase(names, "");
  }
  return names;
}

}  // namespace agley::pddl
