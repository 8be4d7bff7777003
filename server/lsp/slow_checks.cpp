#include "server/lsp/slow_checks.hpp"

#include <algorithm>
#include <utility>

#include "planner/world/unsettled_axioms.hpp"

namespace agley::lsp {
namespace {

std::vector<analysis::Warning> check_fully(const Reading& reading, const world::Deadline& deadline) {
  const pddl::UnsavedFiles unsaved(reading.texts);
  const bool is_world = reading.project.kind == Project::Kind::World;
  pddl::Diagnostics loading;
  std::vector<analysis::Warning> found;
  try {
    const play::LoadedWorld loaded =
        is_world ? play::load_world(reading.project.path, loading, deadline)
                 : play::LoadedWorld{.world = world::World(reading.draft.description, deadline)};
    if (!deadline.passed()) found = analysis::check(loaded, is_world ? reading.project.path : Path()).warnings;
  } catch (const pddl::InputError& error) {
    loading = error.diagnostics();
  } catch (const world::UnsettledAxioms& error) {
    loading.push_back({.place = error.place, .message = error.what()});
  } catch (const world::Refusal& error) {
    loading.push_back({.place = error.place, .message = error.what()});
  } catch (const std::exception& error) {
    loading.push_back({.message = std::string("the checks could not finish: ") + error.what()});
  }
  for (pddl::Diagnostic& each : loading) {
    const auto is_same = [&](const pddl::Diagnostic& known) {
      return known.place.offset == each.place.offset && known.message == each.message;
    };
    if (std::ranges::none_of(reading.draft.diagnostics, is_same)) found.push_back({{}, std::move(each)});
  }
  return found;
}

}  // namespace

SlowChecks::SlowChecks(std::function<void(SlowResult)> deliver)
    : deliver_(std::move(deliver)), thread_([this](const std::stop_token& stopping) { work(stopping); }) {}

void SlowChecks::request(const std::shared_ptr<const Reading>& reading) {
  const Project& project = reading->project;
  const std::scoped_lock lock(mutex_);
  if (project == running_) cancellation_.request_stop();
  waiting_.erase(project);
  // Without its problem, no action of a domain could ever run.
  if (reading->is_sound && project.kind != Project::Kind::Domain) waiting_.emplace(project, reading);
  start_time_ = std::chrono::steady_clock::now() + kPause;
  changed_.notify_one();
}

void SlowChecks::work(const std::stop_token& stopping) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stopping, [&] { return !waiting_.empty(); }) && !stopping.stop_requested()) {
    if (const auto start = start_time_; std::chrono::steady_clock::now() < start) {
      changed_.wait_until(lock, start);
      continue;
    }
    SlowResult result{std::move(waiting_.extract(waiting_.begin()).mapped())};
    running_ = result.reading->project;
    cancellation_ = {};
    const world::Deadline deadline{.cancellation = cancellation_.get_token()};
    lock.unlock();
    result.found = check_fully(*result.reading, deadline);
    if (!deadline.cancellation.stop_requested()) deliver_(std::move(result));
    lock.lock();
  }
}

}  // namespace agley::lsp
