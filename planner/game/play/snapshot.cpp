#include "planner/game/play/snapshot.hpp"

#include <algorithm>
#include <iterator>

namespace agley::game {
namespace {

// An integer has one value, even if a rewind reaches back past an edit to its bounds.
void erase_other_values(Names& names, const std::string& name) {
  if (!name.starts_with("(= ")) return;
  const std::string fluent = name.substr(0, name.rfind(' '));
  names.erase(names.lower_bound(fluent + ' '), names.lower_bound(fluent + '!'));
}

void exchange_names(Names& names, const std::vector<std::string>& out, const std::vector<std::string>& in) {
  for (const std::string& name : out) names.erase(name);
  for (const std::string& name : in) {
    erase_other_values(names, name);
    names.insert(name);
  }
}

}  // namespace

bool IgnoringCase::operator()(const std::string& left, const std::string& right) const {
  const auto lower = [](unsigned char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  // Neighbouring facts share most of their text, and opening a save is mostly this comparison.
  const char* a = left.data();
  const char* b = right.data();
  for (const char* end = a + std::min(left.size(), right.size()); a != end; ++a, ++b) {
    if (*a != *b && lower(*a) != lower(*b)) return lower(*a) < lower(*b);
  }
  return left.size() < right.size();
}

void change(Names& names, const Changes& changes) { exchange_names(names, changes.remove, changes.add); }

void change_back(Names& names, const Changes& changes) { exchange_names(names, changes.add, changes.remove); }

Changes changes_between(const Names& before, const Names& after) {
  Changes changes;
  std::ranges::set_difference(after, before, std::back_inserter(changes.add), IgnoringCase());
  std::ranges::set_difference(before, after, std::back_inserter(changes.remove), IgnoringCase());
  return changes;
}

void replay(Snapshot& snapshot, const Entry& entry) {
  change(snapshot.origin, entry.revision.origin);
  change(snapshot.facts, entry.revision.facts);
  change(snapshot.facts, entry.facts);
  change(snapshot.objects, entry.objects);
  change(snapshot.deeds, entry.deeds);
  change(snapshot.recent, entry.recent);
  change(snapshot.notes, entry.notes);
  exchange_names(snapshot.achievements, {}, entry.achievements);
  exchange_names(snapshot.seen, {}, entry.seen);
  snapshot.tally = entry.after;
}

void undo(Snapshot& snapshot, const Entry& entry) {
  snapshot.tally = entry.before;
  exchange_names(snapshot.seen, entry.seen, {});
  exchange_names(snapshot.achievements, entry.achievements, {});
  change_back(snapshot.notes, entry.notes);
  change_back(snapshot.recent, entry.recent);
  change_back(snapshot.deeds, entry.deeds);
  change_back(snapshot.objects, entry.objects);
  change_back(snapshot.facts, entry.facts);
  change_back(snapshot.facts, entry.revision.facts);
  change_back(snapshot.origin, entry.revision.origin);
}

void keep_standing(std::vector<Entry>& standing, Entry entry) {
  if (entry.is_report()) {
    standing.push_back(std::move(entry));
    return;
  }
  while (!standing.empty() && standing.back().after.reports > entry.after.reports) standing.pop_back();
}

}  // namespace agley::game
