// A playthrough as a store keeps it: a snapshot, and the log of entries that led to it. Both are plain values that name
// things and hold no ids, and applying or undoing an entry needs no world. So a save outlives an edit to its world.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/saves/names.hpp"
#include "planner/play/saves/note_edits.hpp"

namespace agley::play {

struct Tally {
  std::int64_t score = 0;  // with achievements taken off. Lower is better
  std::int64_t mana_spent = 0;
  std::int64_t plans = 0;
  std::int64_t thwarts = 0;  // deaths, setbacks and lost games
  std::int64_t rewinds = 0;
  std::int64_t reports = 0;          // those that stand, which is how far a rewind can go
  std::int64_t rewind_due = 0;       // how many of them lie after the moment before a death
  std::int64_t other_reports = 0;    // less the player's steps among them, of which a batch may have several
  std::int64_t earlier_reports = 0;  // of the games that this one was made from, by which its notes count turns
  std::int64_t ticks = 0;            // among the reports that stand

  std::int64_t steps() const { return std::max<std::int64_t>(reports - other_reports, 0); }  // the player's
  bool operator==(const Tally&) const = default;
};

struct Snapshot {
  std::uint64_t seed = 0;
  Facts origin;  // the world's own starting facts when last played, by which an author's edit is noticed

  // A rewind takes these back.
  Facts facts;    // all that are true or set, also those that no longer fit the world
  Names objects;  // those that the game added, as "ogre - person"
  Names removed;  // the world's own objects that the game took away
  Names deeds;    // what achievements count, as "kills bandit"
  Names recent;   // the last reported actions, each after its number
  Names notes;    // see notes.hpp

  // And not these.
  Names achievements;
  Names seen;  // goals that the player saw others act on or achieve, as "bandit (has bandit tonic)"
  Tally tally;

  bool operator==(const Snapshot&) const = default;
};

// Whether a snapshot's world is known to be unedited since.
enum class LastPlayed : std::uint8_t { InAnyWorld, InThisWorld };

// A world's own start, which its snapshots are kept as differences from.
struct Baseline {
  Facts origin;  // without the derived facts
  Facts facts;
  std::string digest;  // of both
};

// Changes only what it costs to copy and compare the snapshot.
void rebase(Snapshot& snapshot, const Baseline& baseline);

enum class Status : std::uint8_t { Playing, Won, Lost, Died, Setback };

inline constexpr std::array<std::string_view, 5> kStatusNames = {"playing", "won", "lost", "died", "setback"};

struct Outcome {
  Status status = Status::Playing;
  std::string name;  // of the ending or the setback; "died" for a death

  bool operator==(const Outcome&) const = default;
};

enum class EntryKind : std::uint8_t { Action, Overrule, Commit, Rewind, Decision, Stop, Tick, Batch, Failure };

inline constexpr std::array<std::string_view, 9> kEntryKindNames = {
    "action", "overrule", "commit", "rewind", "decision", "stop", "tick", "batch", "failure"};

// What an edit to the world does to a save. The first entry after the edit carries it, and no rewind takes it back.
struct Revision {
  Changes origin;
  Changes facts;

  // Only renaming changes these, but for the notes of narration.hpp.
  Changes objects;
  Changes removed;
  Changes deeds;
  Changes recent;
  Changes notes;
  Changes achievements;
  Changes seen;

  bool operator==(const Revision&) const = default;
};

Revision revision_between(const Snapshot& before, const Snapshot& after);

struct Entry {
  EntryKind kind = EntryKind::Action;
  std::string action;              // for Action; for Decision, its name
  std::vector<std::string> plan;   // for Commit; for Batch and Failure, the actions
  std::vector<std::string> story;  // the director's answer to that plan
  bool thwarted = false;
  bool spared = false;  // mercy kept the director out of it

  Revision revision;
  Changes facts;
  Changes objects;
  Changes removed;
  Changes deeds;
  Changes recent;
  Changes notes;
  std::vector<NoteEdit> note_edits;
  std::vector<std::string> achievements;  // newly earned
  std::vector<std::string> seen;
  Tally before;
  Tally after;
  Outcome outcome;  // how the game stands after it, or else the setback without a rewind that it brought about

  // A report that stands is number `after.reports`, counting from 1. A later report takes a rewound one's number.
  bool is_report() const { return kind != EntryKind::Commit && kind != EntryKind::Rewind && kind != EntryKind::Stop; }
  bool operator==(const Entry&) const = default;
};

// The same game, with no report that a rewind could undo.
Snapshot without_history(Snapshot snapshot);

// For recovery. The entry must be the next one.
void replay(Snapshot& snapshot, const Entry& entry);

// Replays `more`, whose notes are not yet edits, and makes it a part of `last`, the entry that was replayed before it.
void replay_as_part(Snapshot& snapshot, Entry more, Entry& last);

// What a rewind does to one report.
void take_back(Snapshot& snapshot, const Entry& entry);

// The exact inverse, for the last entry. This is not a rewind, which is an entry of its own.
void undo(Snapshot& snapshot, const Entry& entry);

// Keeps a stack of the reports that stand, oldest first, as each entry of a log comes by.
void keep_standing(std::vector<Entry>& standing, Entry entry);

}  // namespace agley::play
