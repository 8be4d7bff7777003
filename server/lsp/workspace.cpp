#include "server/lsp/workspace.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace agley::lsp {
namespace {

// Moves a place to its file's new text, taking all that differs for one edit. False if it was within that.
bool follow_edit(pddl::Place& place, const Texts& texts) {
  const auto buffer = place.source ? texts.find(place.source->name) : texts.end();
  if (buffer == texts.end() || buffer->second == place.source) return true;
  const std::string_view before = place.source->text;
  const std::string_view after = buffer->second->text;
  const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  if (place.offset + place.length >= same_start && before != after) {
    if (!after.ends_with(before.substr(std::min<std::size_t>(place.offset, before.size())))) return false;
    place.offset = static_cast<std::uint32_t>(place.offset + after.size() - before.size());
  }
  place.source = buffer->second;
  return true;
}

}  // namespace

void Workspace::note_edit(const Path& file) {
  const Project& own = project_of(file);
  for (auto& [project, state] : states_) {
    // Two problems may share a domain, and what it includes.
    state.is_stale = state.is_stale || project == own || project.kind != Project::Kind::World;
  }
  // A file that was empty may now say what it is.
  if (own.kind == Project::Kind::Fragment) projects_.erase(file);
}

void Workspace::note_files_changed() {
  projects_.clear();
  for (auto& [project, state] : states_) state.is_stale = true;
}

void Workspace::accept(SlowResult result) {
  const auto state = states_.find(result.reading->project);
  if (state != states_.end() && state->second.latest == result.reading) {
    state->second.slow_findings = std::move(result.found);
  }
}

const Project& Workspace::project_of(const Path& file) {
  const auto known = projects_.find(file);
  return (known != projects_.end() ? known : projects_.emplace(file, find_project(file, documents_.texts())).first)
      ->second;
}

const ProjectState& Workspace::state_of(const Path& file) {
  const Project& project = project_of(file);
  ProjectState& state = states_[project];
  if (state.is_stale) refresh(project, state);
  return state;
}

const std::map<Project, ProjectState>& Workspace::all_states() {
  std::set<Project> in_use;
  for (const auto& [file, text] : documents_.texts()) in_use.insert(state_of(file).latest->project);
  std::erase_if(states_, [&](const auto& entry) { return !in_use.contains(entry.first); });
  return states_;
}

void Workspace::refresh(const Project& project, ProjectState& state) {
  const std::shared_ptr<Reading> reading = read_project(project, documents_.texts());
  if (!state.latest && !reading->is_sound) {
    // The buffer is broken from the first, but the saved files may not be.
    state.named = read_project(project, {});
    if (state.named->is_sound) state.sound = state.named;
  }
  if (!reading->is_sound && state.sound) keep_unread_mentions(*reading, *state.sound);
  if (reading->has_names() || !state.named) state.named = reading;
  if (reading->is_sound) state.sound = reading;
  std::vector<analysis::Warning> kept;
  for (analysis::Warning& each : state.slow_findings) {
    if (follow_edit(each.diagnostic.place, reading->texts)) kept.push_back(std::move(each));
  }
  state.slow_findings = std::move(kept);
  state.latest = reading;
  state.is_stale = false;
  slow_checks_.request(reading);
}

}  // namespace agley::lsp
