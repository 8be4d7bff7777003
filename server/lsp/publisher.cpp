#include "server/lsp/publisher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "server/lsp/extent.hpp"

namespace agley::lsp {
namespace {

enum class Level : std::uint8_t { Error = 1, Warning = 2, Information = 3 };

class DiagnosticsByFile {
 public:
  explicit DiagnosticsByFile(Documents& documents) : documents_(documents), writer_(documents) {}

  void add_project(const Project& project, const ProjectState& state) {
    for (const pddl::Diagnostic& each : state.latest->draft.diagnostics) add(project, {{}, each});
    if (state.latest->is_sound) {
      for (const analysis::Warning& each : state.slow_findings) add(project, each);
    }
    if (project.kind == Project::Kind::Fragment) {
      add_at(top_of(project.path), Level::Information, "",
             "only the syntax is checked: no world includes this file, and no domain for it is in its folder");
    }
  }

  std::map<Path, JsonArray> files;

 private:
  static pddl::Place top_of(const Path& file) {
    return {std::make_shared<pddl::Source>(pddl::Source{file.string(), ""})};
  }

  // Not one of the library, nor one whose fault is that it is missing.
  bool can_be_opened(const pddl::Source& source) const {
    const Path file(source.name);
    std::error_code unreadable;
    return file.is_absolute() && (documents_.find(file) != nullptr || std::filesystem::exists(file, unreadable));
  }

  void add(const Project& project, const analysis::Warning& finding) {
    const auto& [severity, place, message] = finding.diagnostic;
    const Level level = severity == pddl::Severity::Error ? Level::Error : Level::Warning;
    if (!place.source) {
      add_at(top_of(project.anchor()), level, finding.code, message);
    } else if (can_be_opened(*place.source)) {
      add_at(with_extent(place), level, finding.code, message);
    } else {
      const std::string where =
          place.source->text.empty() ? Path(place.source->name).filename().string() : pddl::brief(place);
      add_at(top_of(project.anchor()), level, finding.code, fmt::format("{}: {}", where, message));
    }
  }

  void add_at(const pddl::Place& place, Level level, std::string_view code, std::string_view message) {
    JsonObject entry{{"range", writer_.range(place)},
                     {"severity", static_cast<int>(level)},
                     {"source", "agley"},
                     {"message", message}};
    if (!code.empty()) entry["code"] = code;
    JsonArray& entries = files[documents_.path_of(*place.source)];
    Json value(std::move(entry));
    if (std::ranges::find(entries, value) == entries.end()) entries.push_back(std::move(value));
  }

  Documents& documents_;
  PlaceWriter writer_;
};

}  // namespace

void Publisher::publish(const std::map<Project, ProjectState>& states) {
  DiagnosticsByFile found(documents_);
  for (const auto& [project, state] : states) found.add_project(project, state);
  for (const auto& [file, text] : documents_.texts()) found.files.try_emplace(file);
  for (const auto& [file, params] : sent_) found.files.try_emplace(file);
  for (auto& [file, diagnostics] : found.files) {
    const Document* document = documents_.find(file);
    const bool is_done_with = document == nullptr && diagnostics.empty();
    JsonObject params;
    // A file that was just closed is cleared under the editor's own spelling.
    params["uri"] = is_done_with ? sent_.at(file).at("uri") : Json(documents_.uri_of(file));
    if (document != nullptr && document->version.is_int64()) params["version"] = document->version;
    params["diagnostics"] = std::move(diagnostics);
    if (std::exchange(sent_[file], params) != params) send_call(output_, "textDocument/publishDiagnostics", params);
    if (is_done_with) sent_.erase(file);
  }
}

}  // namespace agley::lsp
