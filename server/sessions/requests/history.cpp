// The requests about a session's whole log: `transcript` and `export`. Neither needs its world.

#include "server/sessions/events.hpp"
#include "server/sessions/renaming.hpp"
#include "server/sessions/save.hpp"
#include "server/sessions/stored_sessions.hpp"

namespace agley::sessions {
namespace {

void write_opening(Writer& out, const Opening& opening) {
  out.field("kind", "open");
  out.field("time", opening.time);
  out.field("director", name_of(opening.director, play::kDirectorNames));
  out.field("mode", name_of(opening.mode, protocol::kModeNames));
  out.list("facts", opening.start.facts.all());
}

void write_logged(Writer& out, const LogRecord& logged) {
  const play::Entry& entry = logged.entry;
  out.field("kind", name_of(entry.kind, play::kEntryKindNames));
  out.field("time", logged.time);
  if (entry.kind == play::EntryKind::Action) out.field("action", entry.action);
  if (entry.kind == play::EntryKind::Decision) out.field("decision", entry.action);
  if (entry.kind == play::EntryKind::Commit) out.list("plan", entry.plan);
  if (entry.kind == play::EntryKind::Batch || entry.kind == play::EntryKind::Failure) out.list("actions", entry.plan);
  if (entry.kind == play::EntryKind::Rewind) out.field("steps", entry.before.reports - entry.after.reports);
  if (entry.revision.facts.empty()) return;
  out.list("world_add", play::one_by_one(entry.revision.facts.add));
  out.list("world_remove", play::one_by_one(entry.revision.facts.remove));
}

class TranscriptHandler final : public Handler {
 public:
  explicit TranscriptHandler(Fields& fields)
      : from_(fields.optional("from").whole(0).value_or(0)),
        count_(fields.optional("count").whole(1, protocol::kMaxListed).value_or(protocol::kMaxListed)) {}

  void answer(const Context& context) const override {
    const Listing listing = find_head(store_of(context), context.request.session).listing;
    const std::vector<LogRow> rows = read_log(store_of(context), listing.id, from_, {count_, kPortionBytes});
    const protocol::Catalog::Entries worlds = context.catalog.entries();
    const auto world = worlds.find(listing.world);
    const play::Renames none;
    context.reply.send("transcript", Next::AtOnce, [&](Writer& out) { write_listing(out, listing); });
    for (const LogRow& row : rows) send_row(context, row, world == worlds.end() ? none : world->second->renames);
    context.reply.send("done", Next::Nothing, [&](Writer& out) {
      const bool more = !rows.empty() && rows.back().seq < listing.seq;
      out.field("next", more ? std::optional(rows.back().seq + 1) : std::nullopt);
    });
  }

 private:
  static void send_row(const Context& context, const LogRow& row, const play::Renames& renames) {
    const auto send = [&](std::string_view event) { context.reply.send_again(renamed_event(renames, event)); };
    Writer out;
    out.object([&] {
      out.field("type", "entry");
      out.field("seq", row.seq);
      out.field("rewound_by", row.rewound_by);
      read_stored([&] {
        row.seq == 0 ? write_opening(out, decode_opening(row.record))
                     : write_logged(out, decode_log_record(row.record));
      });
    });
    send(out.text());
    for_each_line(events_of(row), send);
  }

  std::int64_t from_;
  std::int64_t count_;
};

void answer_export(const Context& context) {
  constexpr std::size_t kPartBytes = 28'000;  // so that one fits in an event beside the longest id and label
  const Head head = find_head(store_of(context), context.request.session);
  const WrittenSave written = write_save(store_of(context), head);
  const std::string& save = written.packed;
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < save.size(); start += kPartBytes) {
    parts.push_back(std::string_view(save).substr(start, kPartBytes));
  }
  context.reply.send("export", Next::AtOnce, [&](Writer& out) {
    out.field("format", kSaveFormat);
    write_listing(out, head.listing);
    out.field("history", written.has_history);
    out.field("length", save.size());
    out.list("save", parts);
  });
  context.reply.done();
}

const Registration<RequestType> kHistoryRequests{{"transcript", Subject::Session, make_handler<TranscriptHandler>},
                                                 {"export", Subject::Session, without_fields<answer_export>}};

}  // namespace
}  // namespace agley::sessions
