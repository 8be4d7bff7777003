#include "planner/pddl/diagnostic_sink.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "planner/pddl/limits.hpp"
#include "planner/pddl/name_index.hpp"

namespace agley::pddl {
namespace {

bool holds_start_of(std::string_view text, std::string_view view) {
  const std::less_equal<> in_order;
  return in_order(text.data(), view.data()) && in_order(view.data(), text.data() + text.size());
}

}  // namespace

DiagnosticSink::DiagnosticSink(std::vector<std::shared_ptr<const Source>> files, Strictness strictness)
    : files_(std::move(files)), strictness_(strictness) {
  std::ranges::for_each(files_, note_source);
}

void DiagnosticSink::add_file(std::shared_ptr<const Source> file) { note_source(files_.emplace_back(std::move(file))); }

bool DiagnosticSink::is_damaged(std::string_view at) const {
  return std::ranges::any_of(
      damaged_, [&](std::string_view text) { return holds_start_of(text.substr(0, text.size() - 1), at); });
}

void DiagnosticSink::error(Place place, std::string message) {
  if (is_silenced_ || (place.source && is_damaged(std::string_view(place.source->text).substr(place.offset)))) {
    leave_out_error();
  } else {
    add_error(std::move(place), std::move(message));
  }
}

void DiagnosticSink::undeclared(std::string_view what, std::string_view name, std::span<const std::string> known) {
  const bool may_be_misplaced = name.find_first_of("?:-+0123456789") == 0;
  if (is_silenced_ || (may_be_misplaced && is_damaged(name))) {
    leave_out_error();
  } else {
    add_error(place(name), unknown(what, name, known));
  }
}

void DiagnosticSink::leave_out_error() {
  if (++errors_left_out_ > kMaxErrors) throw InputError(take_sorted());
}

void DiagnosticSink::add_error(Place place, std::string message) {
  if (files_.empty()) throw InputError(std::move(place), std::move(message));
  if (++errors_ > kMaxErrors) {
    Diagnostics found = take_sorted();
    found.push_back({Severity::Error, std::move(place), fmt::format("stopped here after {} errors", kMaxErrors)});
    throw InputError(std::move(found));
  }
  diagnostics_.push_back({Severity::Error, std::move(place), std::move(message)});
}

void DiagnosticSink::warn(std::string_view at, std::string message) {
  if (files_.empty()) throw InputError(place(at), std::move(message));
  if (!takes_warnings() || is_silenced_ || is_damaged(at)) return;
  if (++warnings_ > kMaxWarnings) message = fmt::format("more than {} warnings; the rest are left out", kMaxWarnings);
  diagnostics_.push_back({Severity::Warning, place(at), std::move(message)});
}

void DiagnosticSink::loss(std::string_view at, std::string message) {
  if (strictness_ == Strictness::Strict) {
    error(at, std::move(message));
  } else {
    warn(at, std::move(message));
  }
}

void DiagnosticSink::clash(std::string_view at, std::string_view message, std::string_view other) {
  if (takes_losses())
    loss(at, is_fragment() ? std::string(message) : fmt::format("{} (see {})", message, brief(place(other))));
}

void DiagnosticSink::stop(std::string_view at, std::string message) {
  error(at, std::move(message));
  throw InputError(take_sorted());
}

bool DiagnosticSink::takes_warnings() const { return warnings_ <= kMaxWarnings; }

Place DiagnosticSink::place(std::string_view at) const {
  // A parenthesis stands for its list, and a view of all the rest of the text only for where that starts.
  const bool is_whole = at != "(" && at.size() <= kMaxNameBytes && at.find_first_of("\r\n") == std::string_view::npos;
  return {files_.empty() ? std::make_shared<Source>(Source{"text", std::string(fragment_)}) : file_of(at), offset(at),
          is_whole ? static_cast<std::uint32_t>(at.size()) : 0};
}

std::uint32_t DiagnosticSink::offset(std::string_view at) const {
  return static_cast<std::uint32_t>(at.data() - (files_.empty() ? fragment_.data() : file_of(at)->text.data()));
}

void DiagnosticSink::throw_if_failed() {
  if (errors_ > 0) throw InputError(take_sorted());
}

Diagnostics DiagnosticSink::finish() {
  throw_if_failed();
  return take_sorted();
}

const std::shared_ptr<const Source>& DiagnosticSink::file_of(std::string_view at) const {
  const auto holds_it = [&](const auto& file) { return holds_start_of(file->text, at); };
  if (!holds_it(files_[last_file_])) last_file_ = std::ranges::find_if(files_, holds_it) - files_.begin();
  return files_[last_file_];
}

Diagnostics DiagnosticSink::take_sorted() {
  std::ranges::sort(diagnostics_, {}, [&](const Diagnostic& diagnostic) {
    return std::tuple(std::ranges::find(files_, diagnostic.place.source), diagnostic.place.offset,
                      std::string_view(diagnostic.message));
  });
  return std::move(diagnostics_);
}

std::string unknown(std::string_view what, std::string_view name, std::span<const std::string> known) {
  return fmt::format(R"(unknown {} "{}"{})", what, name, did_you_mean(name, known));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace agley::pddl
