#include "planner/play/saves/snapshot.hpp"

#include <iterator>
#include <optional>
#include <utility>

namespace agley::play {
namespace {

void for_each_revised(auto& snapshot, auto& revision, const auto& visit) {
  visit(snapshot.origin, revision.origin);
  visit(snapshot.facts, revision.facts);
  visit(snapshot.objects, revision.objects);
  visit(snapshot.removed, revision.removed);
  visit(snapshot.deeds, revision.deeds);
  visit(snapshot.recent, revision.recent);
  visit(snapshot.notes, revision.notes);
  visit(snapshot.achievements, revision.achievements);
  visit(snapshot.seen, revision.seen);
}

}  // namespace

void rebase(Snapshot& snapshot, const Baseline& baseline) {
  snapshot.origin.rebase(baseline.origin);
  snapshot.facts.rebase(baseline.facts);
}

Revision revision_between(const Snapshot& before, const Snapshot& after) {
  return {changes_between(before.origin, after.origin),   changes_between(before.facts, after.facts),
          changes_between(before.objects, after.objects), changes_between(before.removed, after.removed),
          changes_between(before.deeds, after.deeds),     changes_between(before.recent, after.recent),
          changes_between(before.notes, after.notes),     changes_between(before.achievements, after.achievements),
          changes_between(before.seen, after.seen)};
}

Snapshot without_history(Snapshot snapshot) {
  Tally& tally = snapshot.tally;
  tally.earlier_reports += std::exchange(tally.reports, 0);
  tally.rewind_due = 0;
  tally.other_reports = 0;
  tally.ticks = 0;
  snapshot.recent.clear();
  return snapshot;
}

void replay(Snapshot& snapshot, const Entry& entry) {
  for_each_revised(snapshot, entry.revision, [](auto& names, const Changes& changes) { change(names, changes); });
  change(snapshot.facts, entry.facts);
  change(snapshot.objects, entry.objects);
  change(snapshot.removed, entry.removed);
  change(snapshot.deeds, entry.deeds);
  change(snapshot.recent, entry.recent);
  change(snapshot.notes, entry.notes);
  apply_edits(snapshot.notes, entry.note_edits);
  exchange(snapshot.achievements, {}, entry.achievements);
  exchange(snapshot.seen, {}, entry.seen);
  snapshot.tally = entry.after;
}

void replay_as_part(Snapshot& snapshot, Entry more, Entry& last) {
  std::optional<Names> notes_before;
  if (!last.notes.empty() || !last.note_edits.empty()) {
    revert_edits(notes_before.emplace(snapshot.notes), last.note_edits);
    change_back(*notes_before, last.notes);
  }
  replay(snapshot, more);
  last.notes = notes_before ? changes_between(*notes_before, snapshot.notes) : std::move(more.notes);
  last.note_edits = extract_edits(last.notes);
  last.facts = in_sequence(std::move(last.facts), std::move(more.facts));
  last.deeds = in_sequence(std::move(last.deeds), std::move(more.deeds));
  last.recent = in_sequence(std::move(last.recent), std::move(more.recent));
  std::ranges::move(more.achievements, std::back_inserter(last.achievements));
  std::ranges::move(more.seen, std::back_inserter(last.seen));
  last.after = more.after;
}

void take_back(Snapshot& snapshot, const Entry& entry) {
  revert_edits(snapshot.notes, entry.note_edits);
  change_back(snapshot.notes, entry.notes);
  change_back(snapshot.recent, entry.recent);
  change_back(snapshot.deeds, entry.deeds);
  change_back(snapshot.removed, entry.removed);
  change_back(snapshot.objects, entry.objects);
  change_back(snapshot.facts, entry.facts);
}

void undo(Snapshot& snapshot, const Entry& entry) {
  snapshot.tally = entry.before;
  exchange(snapshot.seen, entry.seen, {});
  exchange(snapshot.achievements, entry.achievements, {});
  take_back(snapshot, entry);
  for_each_revised(snapshot, entry.revision, [](auto& names, const Changes& changes) { change_back(names, changes); });
}

void keep_standing(std::vector<Entry>& standing, Entry entry) {
  if (entry.is_report()) {
    standing.push_back(std::move(entry));
    return;
  }
  while (!standing.empty() && standing.back().after.reports > entry.after.reports) standing.pop_back();
}

}  // namespace agley::play
