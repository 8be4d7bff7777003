#include "planner/play/rules/spoiled_plan.hpp"

#include <charconv>
#include <vector>

#include "planner/play/saves/fit.hpp"

namespace agley::play {
namespace {

constexpr std::int64_t kFieldsBeforePlan = 2;

}  // namespace

Changes watch_plan(const Snapshot& snapshot, std::span<const std::string> plan) {
  std::vector<std::string> fields{std::to_string(snapshot.tally.thwarts), std::to_string(snapshot.tally.steps())};
  fields.insert(fields.end(), plan.begin(), plan.end());
  Notes notes(snapshot.notes);
  plan.empty() ? notes.erase(kPlanNote) : notes.set(kPlanNote, join_note(fields));
  return notes.changes();
}

bool spoils_plan(const Snapshot& snapshot, const ReportedChange& report, bool by_player) {
  const std::optional<std::string> note = Notes(snapshot.notes).find(kPlanNote);
  if (!note || !report.action) return false;
  const std::vector<std::string> fields = split_note(*note);
  std::uint32_t earlier = 0;
  if (std::ssize(fields) < kFieldsBeforePlan || fields[0] != std::to_string(snapshot.tally.thwarts) ||
      std::from_chars(fields[1].data(), std::to_address(fields[1].end()), earlier).ec != std::errc())
    return false;
  const auto planned = [&](std::int64_t index) -> std::optional<world::Action> {
    if (index < 0 || index + kFieldsBeforePlan >= std::ssize(fields)) return std::nullopt;
    return read_saved_action(*report.after.symbols, fields[index + kFieldsBeforePlan]);
  };
  const std::int64_t taken = snapshot.tally.steps() + report.steps_before - earlier;
  const std::optional<world::Action> next = planned(by_player ? taken + 1 : taken);
  if (!next || report.after.can_run(*next)) return false;
  // A player who leaves the plan has not been thwarted.
  return by_player ? planned(taken) == report.action : report.before.can_run(*next);
}

}  // namespace agley::play
