#include "server/sessions/stored_sessions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "planner/play/narration.hpp"
#include "server/sessions/stranded.hpp"

namespace agley::sessions {
namespace {

// A game that ticks may run for ever, so its log keeps only as much as a rewind can undo. It is cut a little at a time,
// so that no one tick takes long.
constexpr std::int64_t kRowsKeptWhileTicking = protocol::kMaxRewind;
constexpr std::int64_t kTicksBetweenCuts = 32;

bool is_time_to_forget(const play::Entry& entry, std::int64_t seq) {
  return entry.kind == play::EntryKind::Tick && entry.after.ticks % kTicksBetweenCuts == 0 &&
         seq > kRowsKeptWhileTicking + 1;
}

protocol::Catalog::Entry find_world(const Context& context, const Listing& listing) {
  try {
    return context.catalog.find(listing.world);
  } catch (const Error& error) {
    throw Error(error.code, "/session", fmt::format("this server lacks the session's world: {}", error.what()));
  }
}

}  // namespace

LoadedSession load_and_resume(const Context& context, const Head& head) {
  Store& store = store_of(context);
  const protocol::Catalog::Entry loaded = find_world(context, head.listing);
  Session session = load_session(store, head, loaded->baseline);
  Checkpoint& checkpoint = session.checkpoint;
  protocol::ResumedSession resumed{.loaded = loaded,
                                   .world = head.listing.world,
                                   .seq = head.listing.seq,
                                   .director = session.opening.director,
                                   .mode = session.opening.mode,
                                   .world_changed = checkpoint.world_hash != loaded->hash,
                                   .offered = checkpoint.offered,
                                   .started = context.start_work(),
                                   .game = open_game(std::move(checkpoint.snapshot), checkpoint.world_hash, *loaded,
                                                     context.deadline(), standing_reports(store, head.listing))};
  resumed.game.narrate_with(
      play::narrator_for(*loaded, resumed.game.snapshot(), context.request.language, resumed.seq));
  return {std::move(session), std::move(resumed)};
}

Head StoredSessions::head_of(const Context& context) const {
  Head head = find_head(store_, context.request.session);
  if (context.request.world.empty() || context.request.world == head.listing.world) return head;
  throw Error(ErrorCode::BadRequest, "/world",
              fmt::format(R"(the session is in the world "{}"; leave "world" out)", head.listing.world));
}

std::string StoredSessions::world_of(const Context& context) const {
  const Head head = head_of(context);
  find_world(context, head.listing);
  return head.listing.world;
}

protocol::ResumedSession StoredSessions::resume(const Context& context) const {
  return load_and_resume(context, head_of(context)).resumed;
}

void StoredSessions::take_turn(const Context& context, std::int64_t seq, const std::string& digest,
                               const TurnFunction& play) const {
  const Head head = head_of(context);
  std::optional<std::string> answer;
  if (head.listing.seq == seq - 1) answer = advance(context, head, digest, play);
  if (!answer) answer = earlier_answer(head.listing.id, seq, digest);
  for_each_line(*answer, [&](std::string_view line) { context.reply.send_again(line); });
}

std::optional<std::string> StoredSessions::advance(const Context& context, const Head& head, const std::string& digest,
                                                   const TurnFunction& play) const {
  auto [session, resumed] = load_and_resume(context, head);
  const protocol::Catalog::Entry loaded = resumed.loaded;
  std::optional<protocol::PlayedTurn> played = play(std::move(resumed));
  if (!played) return std::nullopt;
  if (played->answer.size() > protocol::kMaxMessageBytes) {
    throw Error(ErrorCode::TooLarge, "",
                fmt::format("a session keeps answers of at most {} bytes", protocol::kMaxMessageBytes));
  }

  const LogRecord record{time_now(), std::move(played->entry), std::move(played->offered)};
  ++session.listing.seq;
  session.note(played->game, record.time);
  session.follow(session.listing.seq, record);
  session.checkpoint.snapshot = std::move(played->game).take_snapshot();
  session.checkpoint.world_hash = loaded->hash;
  LogRow row{.seq = session.listing.seq,
             .is_report = record.entry.is_report(),
             .request = digest,
             .record = encode(record),
             .answer = std::move(played->answer)};
  const std::int64_t rewound = std::max<std::int64_t>(record.entry.before.reports - record.entry.after.reports, 0);
  if (is_time_to_forget(record.entry, row.seq)) store_.forget(head.listing.id, row.seq - kRowsKeptWhileTicking - 1);
  if (!store_.append(session.head(loaded->baseline), compressed(row), rewound)) return std::nullopt;
  return std::move(row.answer);
}

std::string StoredSessions::earlier_answer(const std::string& id, std::int64_t seq, const std::string& digest) const {
  const std::int64_t last = find_head(store_, id).listing.seq;
  std::vector<LogRow> rows = read_log(store_, id, seq);
  if (!rows.empty() && rows.front().seq == seq && rows.front().request == digest) return std::move(rows.front().answer);

  Error conflict(ErrorCode::SeqConflict, "/seq",
                 fmt::format("seq {} {}: the session is at {}, so the next is {}", seq,
                             seq > last ? "came out of turn" : "was used for another request", last, last + 1));
  conflict.seq = last;
  throw Error(conflict);
}

protocol::StrandedCount StoredSessions::count_stranded(const std::string& world, const play::LoadedWorld& loaded,
                                                       const world::Deadline& deadline) const {
  SessionTrial trial = try_sessions(store_, world, loaded, deadline);
  return {trial.stranded.size(), std::move(trial.missing)};
}

}  // namespace agley::sessions
