#include "server/sessions/save.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/events/overflow.hpp"
#include "protocol/events/turn_events.hpp"
#include "protocol/json/message.hpp"
#include "protocol/json/text.hpp"
#include "protocol/limits.hpp"
#include "server/sessions/packing.hpp"
#include "server/sessions/protocol_names.hpp"

namespace agley::sessions {
namespace {

constexpr std::string_view kEventStart = R"({"type":")";

[[noreturn]] void refuse_line(std::string_view why) { throw Error(ErrorCode::BadRequest, "", std::string(why)); }

// What a record names is sent to clients later, and a single item of a list cannot be split. A note is never sent
// whole, so it is measured from tab to tab.
void check_sizes_in(std::string_view member) {
  const bool has_notes = member.starts_with(R"("notes":)") || member.starts_with(R"("revised_notes":)");
  std::optional<std::size_t> opened;
  for (std::size_t at = 0; at < member.size(); ++at) {
    if (opened && at - *opened > protocol::kMaxEventBytes) refuse_line("a name or a fact is too long");
    if (member[at] == '\\') {
      const std::string_view escape = member.substr(at + 1);
      if (has_notes && (escape.starts_with('t') || escape.starts_with("u0009"))) opened = at;
      ++at;
    } else if (member[at] == '"') {
      opened = opened ? std::nullopt : std::optional(at);
    }
  }
}

// For a record that has been read, and so is one JSON object.
void check_string_sizes(std::string_view line) {
  if (line.size() > protocol::kMaxEventBytes) std::ranges::for_each(protocol::outer_parts(line), check_sizes_in);
}

// An event is sent again byte for byte, so it must be in the form that the server writes.
void check_event(std::string_view line) {
  protocol::read_message(line, [](const Field& /*event*/) {});
  const std::vector<std::string_view> members = protocol::outer_parts(line);
  const auto is_it = [&](std::string_view type) { return members.front() == fmt::format(R"("type":"{}")", type); };
  const bool is_kept = is_it("changed") || is_it("step") || is_it("story") ||
                       std::ranges::any_of(Registration<protocol::EventType>::all(), is_it, &protocol::EventType::name);
  if (!is_kept) refuse_line("this is not an event that a session keeps");

  const auto is_plain = [](std::string_view member) {
    const std::size_t end = member.find_first_not_of("abcdefghijklmnopqrstuvwxyz_", 1);
    const std::string_view key = member.substr(1, end - 1);
    return member.starts_with('"') && member.substr(end).starts_with("\":") && key != "id" && key != "type";
  };
  if (!line.ends_with('}') || line.find('\r') != std::string_view::npos ||
      !std::ranges::all_of(std::span(members).subspan(1), is_plain)) {
    refuse_line("the event is not as the server wrote it");
  }
  if (line.size() <= protocol::kMaxEventBytes) return;
  for (const std::string& part : protocol::split_event(line, "{}")) {
    if (part.size() > protocol::kMaxEventBytes * 3 / 2) refuse_line("the event is too large to send");
  }
}

class SaveReader {
 public:
  void read(std::size_t number, std::string_view line) {
    if (number == 1) {
      read_heading(line);
    } else if (number == 2) {
      read_opening(line);
    } else if (line.starts_with(kEventStart)) {
      read_event(line);
    } else {
      read_entry(line);
    }
  }

  Save finish() {
    if (std::ssize(save_.log) != save_.session.listing.seq + 1) {
      throw Error(ErrorCode::BadRequest, "/save", "the save does not have as many entries as its heading says");
    }
    compress_last_row();
    return std::move(save_);
  }

 private:
  // Once its events have all come, so that a long save is never held unpacked.
  void compress_last_row() { save_.log.back() = compressed(save_.log.back()); }

  void read_heading(std::string_view line) {
    protocol::read_message(line, [&](const Field& heading) {
      heading.object([&](Fields& fields) {
        // Before the other fields, which a newer format may have changed.
        if (const auto format = fields.required("format").whole(1); format > kSaveFormat) {
          refuse_line(
              fmt::format("the save is from a newer release of agley: its format is {}, and this one reads "
                          "up to {}",
                          *format, kSaveFormat));
        }
        Session& session = save_.session;
        session.listing.world = fields.required("world").text();
        session.listing.label = read_label(fields.optional("label"));
        session.listing.seq = fields.required("seq").whole(0, protocol::kMaxSavedEntries).value_or(0);
        session.checkpoint.world_hash = fields.optional("world_hash").text();
      });
    });
  }

  void read_opening(std::string_view line) {
    const Opening& opening = save_.session.opening = decode_opening(line);
    check_string_sizes(line);
    if (opening.start.tally.reports != 0) refuse_line("a game cannot start with reports");
    save_.session.checkpoint.snapshot = opening.start;
    save_.log.push_back({.record = encode(opening)});
  }

  void read_event(std::string_view line) {
    check_event(line);
    std::string& answer = save_.log.back().answer;
    if (save_.log.size() == 1 || answer.size() + line.size() > protocol::kMaxMessageBytes) {
      refuse_line("the event belongs to no entry");
    }
    (answer += line) += '\n';
  }

  void read_entry(std::string_view line) {
    const LogRecord logged = decode_log_record(line);
    check_string_sizes(line);
    const play::Entry& entry = logged.entry;
    const std::int64_t seq = std::ssize(save_.log);
    Checkpoint& checkpoint = save_.session.checkpoint;
    if (seq > save_.session.listing.seq) refuse_line("the save has more entries than its heading says");
    if (entry.before != checkpoint.snapshot.tally || !counts_its_reports(entry)) {
      refuse_line("the entry does not follow from the one before");
    }

    play::replay(checkpoint.snapshot, entry);
    save_.session.follow(seq, logged);
    if (entry.is_report()) standing_.push_back(seq);
    for (; std::ssize(standing_) > entry.after.reports; standing_.pop_back()) {
      save_.log[standing_.back()].rewound_by = seq;
    }
    compress_last_row();
    save_.log.push_back({.seq = seq, .is_report = entry.is_report(), .record = encode(logged)});
  }

  static bool counts_its_reports(const play::Entry& entry) {
    const std::int64_t added = entry.after.reports - entry.before.reports;
    return entry.kind == play::EntryKind::Rewind ? added < 0 : added == (entry.is_report() ? 1 : 0);
  }

  Save save_;
  std::vector<std::int64_t> standing_;
};

Packer headed_packer(const Listing& listing, const std::string& world_hash, std::int64_t seq) {
  Packer packer;
  packer.add(protocol::json_line([&](Writer& heading) {
    heading.field("format", kSaveFormat);
    heading.field("world", listing.world);
    heading.field("world_hash", world_hash);
    heading.field("label", listing.label);
    heading.field("seq", seq);
  }));
  return packer;
}

std::optional<std::string> pack_whole_log(Store& store, const Head& head, std::size_t most_unpacked) {
  if (head.listing.seq > protocol::kMaxSavedEntries) return std::nullopt;
  const Checkpoint checkpoint = read_stored([&] { return decode_checkpoint(head.progress, {}); });
  Packer packer = headed_packer(head.listing, checkpoint.world_hash, head.listing.seq);
  const auto fits = [&] {
    return packer.unpacked_size() <= most_unpacked && packer.packed_size() <= protocol::kMaxWholeSaveBytes;
  };
  std::int64_t next = 0;
  for_each_stored_row(store, head.listing, [&](LogRow& stored) {
    if (stored.seq != next) return false;
    ++next;
    const LogRow row = expanded(std::move(stored));
    packer.add(row.record + '\n');
    packer.add(events_of(row));
    return fits();
  });
  if (next <= head.listing.seq) return std::nullopt;
  std::string packed = packer.finish();
  return fits() && packed.size() <= protocol::kMaxWholeSaveBytes ? std::optional(std::move(packed)) : std::nullopt;
}

std::string pack_without_log(Store& store, const Head& head) {
  Session session = load_session(store, head, {});
  session.opening.start = play::without_history(std::move(session.checkpoint.snapshot));
  Packer packer = headed_packer(head.listing, session.checkpoint.world_hash, 0);
  packer.add(encode(session.opening) + '\n');
  return packer.finish();
}

}  // namespace

WrittenSave write_save(Store& store, const Head& head, std::size_t most_unpacked) {
  std::optional<std::string> whole = pack_whole_log(store, head, most_unpacked);
  return whole ? WrittenSave{std::move(*whole)} : WrittenSave{pack_without_log(store, head), false};
}

Save read_save(std::string packed, const std::stop_token& cancellation) {
  SaveReader reader;
  std::size_t number = 0;
  unpack(std::move(packed), [&](std::string_view line) {
    if (cancellation.stop_requested()) throw Error(ErrorCode::Cancelled, "", "the request was cancelled");
    try {
      reader.read(++number, line);
    } catch (const Error& error) {
      throw Error(error.code == ErrorCode::TooLarge ? error.code : ErrorCode::BadRequest, "/save",
                  fmt::format("line {} of the save: {}", number, error.what()));
    }
  });
  return reader.finish();
}

}  // namespace agley::sessions
