#include "planner/pddl/includes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "planner/pddl/library.hpp"
#include "planner/pddl/name_index.hpp"

namespace agley::pddl {
namespace {

// With links followed, as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path) {
  std::error_code failure;
  const std::filesystem::path whole = std::filesystem::absolute(path.empty() ? "." : path, failure);
  const std::filesystem::path real = std::filesystem::weakly_canonical(whole, failure);
  return failure ? whole.lexically_normal() : real;
}

bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path way = path.lexically_relative(folder);
  return !way.empty() && *way.begin() != "..";
}

// Why this cannot be the path of an included file on every system, or nothing.
std::string_view path_fault(std::string_view path) {
  if (path.find('\\') != std::string_view::npos) return R"(write "/" between folders, which works on every system)";
  if (path.starts_with('/') || path.find(':') != std::string_view::npos) {
    return "an included file's path starts from the folder of this file, and cannot be absolute";
  }
  return path.ends_with(".pddl") ? "" : R"(an included file's name ends in ".pddl")";
}

bool ends_quotation(std::string_view text) { return text.size() > 1 && text.ends_with('"'); }

// Damage to a rule or a fact loses no name. Damage to anything else may, and so may a file that ends in its title.
bool may_lack_declarations(const Node& root, const DiagnosticSink& sink) {
  constexpr std::array kHarmless{":action", ":axiom", ":derived", ":extend", ":init", ":goal"};
  const std::size_t title = root.starts("define") ? 2 : 0;
  if (root.items.size() <= title) return sink.is_damaged(root.text);
  return std::ranges::any_of(std::span(root.items).subspan(title), [&](const Node& section) {
    const auto is_own = [&](const char* key) { return section.starts(key); };
    return sink.is_damaged(section.text) && std::ranges::none_of(kHarmless, is_own);
  });
}

}  // namespace

IncludeReader::IncludeReader(const std::vector<std::shared_ptr<const Source>>& roots, Sections& sections,
                             DiagnosticSink& sink)
    : sections_(sections), sink_(sink) {
  for (const auto& root : roots) {
    seen_.push_back(root.get());
    by_real_path_.emplace(real_path(root->name), root);
  }
}

void IncludeReader::gather(const std::shared_ptr<const Source>& source, const Node& root) {
  folder_ = std::filesystem::path(source->name).parent_path();
  gather_file(source, root);
}

void IncludeReader::gather_file(const std::shared_ptr<const Source>& source, const Node& root) {
  has_gaps_ = has_gaps_ || may_lack_declarations(root, sink_);
  open_.push_back(source.get());
  for (const Node& section : root.items) {
    if (section.starts(":include")) include_all(section);
  }
  open_.pop_back();
  gather_sections(root, sections_, sink_);
}

void IncludeReader::include_all(const Node& section) {
  if (section.rest().empty()) {
    sink_.error(section.text, R"*(expected what to include, as in (:include "rules/night.pddl" movement))*");
  }
  for (auto item = section.items.begin() + 1; item != section.items.end(); ++item) {
    std::string_view written = item->text;
    const char* const start = written.data();
    // A path with spaces has been taken for several names.
    while (written.starts_with('"') && !ends_quotation(written) && item + 1 != section.items.end()) {
      ++item;
      written = {start, item->text.data() + item->text.size()};
    }
    include(written);
  }
}

void IncludeReader::include(std::string_view written) {
  const std::shared_ptr<const Source> source =
      written.starts_with('"') ? find_in_folder(written) : find_in_library(written);
  if (!source) return;
  note_inclusion(*source, written);
  if (std::ranges::count(seen_, source.get()) > 0) {
    check_no_cycle(*source, written);
    return;
  }
  seen_.push_back(source.get());
  bytes_ += source->text.size();
  if (open_.size() > kMaxIncludeDepth) {
    sink_.stop(written, fmt::format("includes are nested deeper than the limit of {}", kMaxIncludeDepth));
  }
  if (included_.size() + open_.size() > kMaxIncludedFiles) {
    sink_.stop(written, fmt::format("over the limit of {} included files", kMaxIncludedFiles));
  }
  if (bytes_ > kMaxIncludedBytes) {
    sink_.stop(written, fmt::format("the included files are over the limit of {} bytes in all", kMaxIncludedBytes));
  }
  sink_.add_file(source);
  if (std::optional<Node> root = parse_included_file(source->text, sink_)) {
    check_title(*root, sink_);
    gather_file(source, roots_.emplace_back(std::move(*root)));
  } else {
    has_gaps_ = true;
  }
  included_.push_back(source);
}

std::shared_ptr<const Source> IncludeReader::find_in_library(std::string_view name) {
  if (auto source = library_rules(lower_case(name))) return source;
  if (name == "(") return refuse(name, "expected a path in quotation marks or a name from the library, not a list");
  if (name.find_first_of("./") != std::string_view::npos) {
    return refuse(name, fmt::format(R"(a path goes in quotation marks: "{}")", name));
  }
  const std::vector<std::string> known = library_names();
  std::string hint = did_you_mean(name, known);
  if (hint.empty()) hint = fmt::format("; it has {}, and a path goes in quotation marks", fmt::join(known, ", "));
  return refuse(name, fmt::format(R"(the library has no "{}"{})", name, hint));
}

std::shared_ptr<const Source> IncludeReader::find_in_folder(std::string_view quoted) {
  if (!ends_quotation(quoted)) return refuse(quoted, "this path has no closing quotation mark");
  const std::string_view written = quoted.substr(1, quoted.size() - 2);
  if (const std::string_view fault = path_fault(written); !fault.empty()) return refuse(quoted, std::string(fault));
  const auto path = (std::filesystem::path(open_.back()->name).parent_path() / written).lexically_normal();
  const std::filesystem::path real = real_path(path);
  if (!is_within(real, real_path(folder_))) {
    return refuse(quoted, fmt::format("{} is outside the world's folder", quoted));
  }
  if (const auto known = by_real_path_.find(real); known != by_real_path_.end()) return known->second;
  if (!source_exists(path)) return refuse(quoted, fmt::format(R"(there is no file "{}")", path.generic_string()));
  std::error_code unreadable;
  // A pipe would be waited on for ever.
  if (std::filesystem::is_other(path, unreadable)) return refuse(quoted, fmt::format("{} is not a plain file", quoted));
  try {
    return by_real_path_[real] = read_source(path);
  } catch (const InputError& failure) {
    return refuse(quoted, fmt::format("{}: {}", quoted, failure.what()));
  }
}

void IncludeReader::check_no_cycle(const Source& source, std::string_view written) {
  const auto first = std::ranges::find(open_, &source);
  if (first == open_.end()) return;
  const auto short_name = [](const Source* file) { return std::filesystem::path(file->name).filename().string(); };
  std::string circle;
  for (auto file = first; file != open_.end(); ++file) circle += short_name(*file) + " -> ";
  sink_.error(written, fmt::format("a file cannot include itself: {}{}", circle, short_name(&source)));
}

std::nullptr_t IncludeReader::refuse(std::string_view at, std::string message) {
  has_gaps_ = true;
  sink_.error(at, std::move(message));
  return nullptr;
}

}  // namespace agley::pddl
