#include "server/sessions/records.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/json/message.hpp"
#include "protocol/limits.hpp"
#include "server/sessions/protocol_names.hpp"

namespace agley::sessions {
namespace {

using play::Changes;
using play::Entry;
using play::Revision;
using play::Snapshot;
using play::Tally;

// Far from overflowing, and exact in any client's numbers.
constexpr std::int64_t kLargestStoredNumber = std::int64_t{1} << 52U;

template <typename Owner, typename Member>
struct Stored {
  std::string_view name;
  Member Owner::* member;
};

constexpr std::array<Stored<Snapshot, play::Facts>, 2> kStoredFacts{
    {{"origin", &Snapshot::origin}, {"facts", &Snapshot::facts}}};

constexpr std::array<Stored<Snapshot, play::Names>, 7> kStoredSets{{{"objects", &Snapshot::objects},
                                                                    {"removed", &Snapshot::removed},
                                                                    {"deeds", &Snapshot::deeds},
                                                                    {"recent", &Snapshot::recent},
                                                                    {"notes", &Snapshot::notes},
                                                                    {"achievements", &Snapshot::achievements},
                                                                    {"seen", &Snapshot::seen}}};

constexpr std::array<Stored<Tally, std::int64_t>, 10> kStoredCounts{{{"score", &Tally::score},
                                                                     {"mana_spent", &Tally::mana_spent},
                                                                     {"plans", &Tally::plans},
                                                                     {"thwarts", &Tally::thwarts},
                                                                     {"rewinds", &Tally::rewinds},
                                                                     {"reports", &Tally::reports},
                                                                     {"rewind_due", &Tally::rewind_due},
                                                                     {"other_reports", &Tally::other_reports},
                                                                     {"earlier_reports", &Tally::earlier_reports},
                                                                     {"ticks", &Tally::ticks}}};

constexpr std::array<Stored<Entry, Changes>, 6> kStoredChanges{{{"facts", &Entry::facts},
                                                                {"objects", &Entry::objects},
                                                                {"removed", &Entry::removed},
                                                                {"deeds", &Entry::deeds},
                                                                {"recent", &Entry::recent},
                                                                {"notes", &Entry::notes}}};

constexpr std::array<Stored<Revision, Changes>, 9> kStoredRevisions{{{"revised_origin", &Revision::origin},
                                                                     {"revised_facts", &Revision::facts},
                                                                     {"revised_objects", &Revision::objects},
                                                                     {"revised_removed", &Revision::removed},
                                                                     {"revised_deeds", &Revision::deeds},
                                                                     {"revised_recent", &Revision::recent},
                                                                     {"revised_notes", &Revision::notes},
                                                                     {"revised_achievements", &Revision::achievements},
                                                                     {"revised_seen", &Revision::seen}}};

constexpr std::array<Stored<Entry, std::vector<std::string>>, 4> kStoredLists{
    {{"plan", &Entry::plan}, {"story", &Entry::story}, {"achievements", &Entry::achievements}, {"seen", &Entry::seen}}};

std::string record_of(const auto& write_fields) {
  Writer out;
  out.object([&] { write_fields(out); });
  if (out.text().size() > protocol::kMaxMessageBytes) {
    throw Error(ErrorCode::TooLarge, "",
                fmt::format("a session's state may be at most {} bytes", protocol::kMaxMessageBytes));
  }
  return out.text();
}

void read_record(std::string_view record, const std::function<void(Fields&)>& read) {
  protocol::read_message(record, [&](const Field& root) { root.object(read); });
}

std::int64_t read_count(const Field& field) { return field.whole(0, kLargestStoredNumber).value_or(0); }

void write_both_lists(Writer& out, const Changes& changes) {
  if (!changes.add.empty()) out.list("add", changes.add);
  if (!changes.remove.empty()) out.list("remove", changes.remove);
}

Changes read_both_lists(Fields& fields) { return {fields.optional("add").texts(), fields.optional("remove").texts()}; }

void write_changes(Writer& out, std::string_view name, const Changes& changes) {
  if (changes.empty()) return;
  out.object(name, [&] { write_both_lists(out, changes); });
}

Changes read_changes(const Field& field) {
  Changes changes;
  field.object([&](Fields& fields) { changes = read_both_lists(fields); });
  return changes;
}

void write_note_edits(Writer& out, const std::vector<play::NoteEdit>& edits) {
  if (edits.empty()) return;
  out.objects("note_edits", edits, [&](const play::NoteEdit& edit) {
    out.list("keys", edit.keys);
    if (edit.at != 0) out.field("at", edit.at);
    write_both_lists(out, edit.fields);
  });
}

std::vector<play::NoteEdit> read_note_edits(const Field& field) {
  std::vector<play::NoteEdit> edits;
  field.list([&](const Field& item) {
    item.object([&](Fields& fields) {
      edits.push_back({fields.optional("keys").texts(), read_count(fields.optional("at")), read_both_lists(fields)});
    });
  });
  return edits;
}

void write_offered(Writer& out, const std::vector<protocol::OfferedStep>& steps) {
  if (steps.empty()) return;
  out.objects("offered", steps, [&](const protocol::OfferedStep& step) {
    out.field("action", step.action);
    if (!step.reasons.empty()) out.list("reasons", step.reasons);
  });
}

std::vector<protocol::OfferedStep> read_offered(const Field& field) {
  std::vector<protocol::OfferedStep> steps;
  field.list([&](const Field& item) {
    item.object([&](Fields& fields) {
      steps.push_back({fields.required("action").text(), fields.optional("reasons").texts()});
    });
  });
  return steps;
}

void write_counts(Writer& out, std::string_view name, const Tally& tally) {
  out.object(name, [&] {
    for (const auto& count : kStoredCounts) {
      if (tally.*count.member != 0) out.field(count.name, tally.*count.member);
    }
  });
}

Tally read_counts(const Field& field) {
  Tally tally;
  field.object([&](Fields& fields) {
    for (const auto& count : kStoredCounts) {
      const bool has_sign = count.member == &Tally::score || count.member == &Tally::other_reports;
      const std::int64_t least = has_sign ? -kLargestStoredNumber : 0;
      tally.*count.member = fields.optional(count.name).whole(least, kLargestStoredNumber).value_or(0);
    }
  });
  return tally;
}

void write_difference(Writer& out, const Snapshot& base, const Snapshot& snapshot) {
  const auto write = [&](const auto& set) {
    write_changes(out, set.name, play::changes_between(base.*set.member, snapshot.*set.member));
  };
  std::ranges::for_each(kStoredFacts, write);
  std::ranges::for_each(kStoredSets, write);
  write_counts(out, "tally", snapshot.tally);
}

Snapshot read_difference(Fields& fields, Snapshot base) {
  const auto read = [&](const auto& set) { play::change(base.*set.member, read_changes(fields.optional(set.name))); };
  std::ranges::for_each(kStoredFacts, read);
  std::ranges::for_each(kStoredSets, read);
  base.tally = read_counts(fields.optional("tally"));
  return base;
}

void write_opening_from(Writer& out, const Opening& opening, const play::Baseline& base) {
  out.field("time", opening.time);
  out.field("director", name_of(opening.director, play::kDirectorNames));
  out.field("mode", name_of(opening.mode, protocol::kModeNames));
  out.field("seed", static_cast<std::int64_t>(opening.start.seed));
  write_difference(out, {.origin = base.origin, .facts = base.facts}, opening.start);
}

Opening read_opening_from(Fields& fields, const play::Baseline& base) {
  Opening opening{.time = read_count(fields.optional("time"))};
  opening.director =
      read_enum<play::Director>(fields.required("director"), play::kDirectorNames).value_or(opening.director);
  opening.mode = read_enum<Mode>(fields.required("mode"), protocol::kModeNames).value_or(opening.mode);
  const auto seed = static_cast<std::uint64_t>(fields.optional("seed").whole().value_or(0));
  opening.start = read_difference(fields, {.seed = seed, .origin = base.origin, .facts = base.facts});
  return opening;
}

}  // namespace

// Most games start with just their world's facts, so these are stored once.
std::string encode(const Opening& opening) {
  return record_of([&](Writer& out) {
    write_opening_from(out, opening, {opening.start.origin, opening.start.origin});
    out.list("world_facts", opening.start.origin.all());
  });
}

Opening decode_opening(std::string_view record) {
  Opening opening;
  read_record(record, [&](Fields& fields) {
    const play::Facts facts(fields.required("world_facts").texts());
    opening = read_opening_from(fields, {facts, facts});
  });
  return opening;
}

std::string encode(const LogRecord& logged) {
  const Entry& entry = logged.entry;
  return record_of([&](Writer& out) {
    out.field("kind", name_of(entry.kind, play::kEntryKindNames));
    out.field("time", logged.time);
    if (!entry.action.empty()) out.field("action", entry.action);
    if (entry.thwarted) out.field("thwarted", true);
    if (entry.spared) out.field("spared", true);
    for (const auto& list : kStoredLists) {
      if (!(entry.*list.member).empty()) out.list(list.name, entry.*list.member);
    }
    for (const auto& part : kStoredRevisions) write_changes(out, part.name, entry.revision.*part.member);
    for (const auto& changes : kStoredChanges) write_changes(out, changes.name, entry.*changes.member);
    write_note_edits(out, entry.note_edits);
    write_offered(out, logged.offered);
    write_counts(out, "before", entry.before);
    write_counts(out, "after", entry.after);
    out.field("status", name_of(entry.outcome.status, play::kStatusNames));
    if (!entry.outcome.name.empty()) out.field("outcome", entry.outcome.name);
  });
}

LogRecord decode_log_record(std::string_view record) {
  LogRecord logged;
  Entry& entry = logged.entry;
  read_record(record, [&](Fields& fields) {
    entry.kind = read_enum<play::EntryKind>(fields.required("kind"), play::kEntryKindNames).value_or(entry.kind);
    logged.time = read_count(fields.optional("time"));
    entry.action = fields.optional("action").text();
    entry.thwarted = fields.optional("thwarted").boolean().value_or(false);
    entry.spared = fields.optional("spared").boolean().value_or(false);
    for (const auto& list : kStoredLists) entry.*list.member = fields.optional(list.name).texts();
    for (const auto& part : kStoredRevisions) entry.revision.*part.member = read_changes(fields.optional(part.name));
    for (const auto& changes : kStoredChanges) entry.*changes.member = read_changes(fields.optional(changes.name));
    entry.note_edits = read_note_edits(fields.optional("note_edits"));
    logged.offered = read_offered(fields.optional("offered"));
    entry.before = read_counts(fields.optional("before"));
    entry.after = read_counts(fields.optional("after"));
    entry.outcome.status =
        read_enum<play::Status>(fields.required("status"), play::kStatusNames).value_or(entry.outcome.status);
    entry.outcome.name = fields.optional("outcome").text();
  });
  return logged;
}

std::string encode(const Checkpoint& checkpoint, const Opening& opening, const play::Baseline& baseline) {
  return record_of([&](Writer& out) {
    out.field("world_hash", checkpoint.world_hash);
    if (checkpoint.last_commit) out.field("last_commit", *checkpoint.last_commit);
    write_offered(out, checkpoint.offered);
    write_difference(out, opening.start, checkpoint.snapshot);
    out.object("opening", [&] { out.object(baseline.digest, [&] { write_opening_from(out, opening, baseline); }); });
  });
}

std::optional<Opening> decode_copied_opening(std::string_view checkpoint, const play::Baseline& baseline) {
  std::optional<Opening> opening;
  protocol::read_message(checkpoint, [&](const Field& root) {
    root.map([&](std::string_view key, const Field& copy) {
      if (key != "opening") return;
      copy.map([&](std::string_view digest, const Field& difference) {
        if (digest == baseline.digest)
          difference.object([&](Fields& fields) { opening = read_opening_from(fields, baseline); });
      });
    });
  });
  return opening;
}

Checkpoint decode_checkpoint(std::string_view record, const Opening& opening) {
  Checkpoint checkpoint;
  read_record(record, [&](Fields& fields) {
    checkpoint.world_hash = fields.optional("world_hash").text();
    checkpoint.last_commit = fields.optional("last_commit").whole(1, kLargestStoredNumber);
    checkpoint.offered = read_offered(fields.optional("offered"));
    fields.optional("opening");  // the copy
    checkpoint.snapshot = read_difference(fields, opening.start);
  });
  return checkpoint;
}

}  // namespace agley::sessions
