#include "server/sessions/session.hpp"

#include <algorithm>
#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <chrono>
#include <random>

#include "protocol/limits.hpp"
#include "protocol/requests/handler.hpp"

namespace agley::sessions {

void Session::note(const play::Playthrough& game, std::int64_t time) {
  listing.updated = time;
  listing.status = name_of(game.outcome().status, play::kStatusNames);
  listing.score = game.tally().score;
}

void Session::follow(std::int64_t seq, const LogRecord& record) {
  const play::EntryKind kind = record.entry.kind;
  if (kind == play::EntryKind::Commit) checkpoint.last_commit = seq;
  if (kind == play::EntryKind::Stop) checkpoint.last_commit.reset();
  if (opening.mode == Mode::Live || kind == play::EntryKind::Commit || kind == play::EntryKind::Stop) {
    checkpoint.offered = record.offered;
  }
}

Head find_head(Store& store, const std::string& id) {
  std::optional<Head> head = store.find(id);
  if (!head || head->listing.status == kImporting) throw unknown_session();
  return std::move(*head);
}

Session load_session(Store& store, const Head& head, const play::Baseline& baseline) {
  std::optional<Opening> opening = read_stored([&] { return decode_copied_opening(head.progress, baseline); });
  if (!opening) {
    const std::vector<LogRow> first = read_log(store, head.listing.id, 0);
    if (first.empty()) throw unknown_session();
    opening = read_stored([&] { return decode_opening(first.front().record); });
    play::rebase(opening->start, baseline);
  }
  Checkpoint checkpoint = read_stored([&] { return decode_checkpoint(head.progress, *opening); });
  return {head.listing, std::move(*opening), std::move(checkpoint)};
}

// Only an edit can strand a save, and one that has been played in this very world has nothing more to lose.
play::Playthrough open_game(play::Snapshot snapshot, const std::string& world_hash, const play::LoadedWorld& loaded,
                            const world::Deadline& deadline, const play::ReportLog& reports) {
  if (world_hash == loaded.hash) return {loaded, std::move(snapshot), deadline, reports, play::LastPlayed::InThisWorld};
  play::Playthrough game(loaded, std::move(snapshot), deadline, reports);
  if (const play::MissingNames missing = game.missing_names(); !missing.empty()) throw play::IncompatibleSave(missing);
  return game;
}

std::string random_session_id() {
  return to_string(boost::uuids::random_generator()());  // 122 bits from the system's random source
}

bool create_unless_taken(Store& store, const Head& head, std::span<const LogRow> log) {
  try {
    store.create(head, log);
    return true;
  } catch (const Error&) {
    if (!log.front().request.empty() && store.find(head.listing.id)) return false;
    throw;
  }
}

bool create_session(Store& store, Session& session, const play::Playthrough& game, std::span<const LogRow> log) {
  session.listing.seq = log.back().seq;
  session.listing.created = time_now();
  session.note(game, session.listing.created);
  return create_unless_taken(store, session.head(game.loaded().baseline), log);
}

std::string read_label(const Field& field) { return protocol::read_storable_name(field, protocol::kMaxLabelBytes); }

void for_each_line(std::string_view text, const std::function<void(std::string_view)>& visit) {
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    visit(line);
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
}

std::int64_t time_now() {
  const auto since_1970 = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(since_1970).count();
}

std::uint64_t random_seed() { return std::random_device()() & INT32_MAX; }

}  // namespace agley::sessions
