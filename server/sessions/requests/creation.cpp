// The requests that make a session: `open` and `import`.

#include <utility>

#include "planner/play/narration.hpp"
#include "planner/play/rules/player_goal.hpp"
#include "protocol/events/turn_events.hpp"
#include "protocol/requests/aim_fields.hpp"
#include "protocol/requests/scope.hpp"
#include "server/sessions/events.hpp"
#include "server/sessions/packing.hpp"
#include "server/sessions/save.hpp"
#include "server/sessions/stored_sessions.hpp"
#include "server/sessions/upload.hpp"

namespace agley::sessions {
namespace {

bool was_made(Store& store, const std::optional<RequestKey>& key) { return key && store.find(key->session_id()); }

// For a request that has made its session already.
void answer_again(const Context& context, const RequestKey& key) {
  const Head head = find_head(store_of(context), key.session_id());
  const std::vector<LogRow> first = read_log(store_of(context), head.listing.id, 0);
  if (first.empty()) throw unknown_session();
  key.require_own(first.front());

  const LoadedSession loaded = load_and_resume(context, head);
  send_session(context.reply, loaded.stored, loaded.resumed.game);
  if (head.listing.seq == 0) {
    for_each_line(first.front().answer, [&](std::string_view line) { context.reply.send_again(line); });
  }
  context.reply.done();
}

// `log` is compressed. False if another request with the same key has just made the session.
bool create_under(const std::optional<RequestKey>& key, Store& store, Session& session, const play::Playthrough& game,
                  std::span<LogRow> log) {
  session.listing.id = key ? key->session_id() : random_session_id();
  if (key) log.front().request = key->digest();
  return create_session(store, session, game, log);
}

class OpenHandler final : public Handler {
 public:
  explicit OpenHandler(Fields& fields)
      : seed_(fields.optional("seed").whole()),
        state_(protocol::read_state(fields)),
        label_(read_label(fields.optional("label"))),
        director_(read_enum<play::Director>(fields.optional("director"), play::kDirectorNames)),
        mode_(read_enum<Mode>(fields.optional("mode"), protocol::kModeNames)),
        players_(protocol::read_players(fields)),
        goal_(protocol::read_kept_condition(fields.optional("goal"))),
        key_(RequestKey::read(fields, "open")) {}

  void answer(const Context& context) const override {
    if (was_made(store_of(context), key_) || !create(context)) answer_again(context, key_.value());
  }

 private:
  bool create(const Context& context) const {
    const protocol::RequestScope scope(context, context.request.session.empty() ? world::StateEdit() : state_);
    const play::LoadedWorld& loaded = scope.loaded();
    const std::optional<protocol::ResumedSession>& source = scope.session();
    Session session{.listing = {.world = source ? source->world : context.request.world, .label = label_}};
    Opening& opening = session.opening;
    opening.time = time_now();
    opening.director = director_.value_or(source ? source->director : play::Director::Planner);
    opening.mode = mode_.value_or(source ? source->mode : Mode::Plans);
    play::require_director(opening.director, loaded.script);
    const std::uint64_t seed = seed_ ? static_cast<std::uint64_t>(*seed_) : random_seed();
    const auto amend = [&](play::TurnTransaction& turn) {
      if (!players_.empty()) play::set_players(turn, players_);
      if (!goal_.empty()) play::set_goal(turn, goal_);
    };
    const std::string& language = context.request.language;
    const play::Snapshot past{.seed = seed, .notes = source ? source->game.snapshot().notes : play::Names()};
    const text::Narrator narrator = play::narrator_for(loaded, past, language);
    play::NewGame made =
        source ? play::new_game_from(*scope.playthrough(), seed, scope.situation(), scope.deadline(), amend, &narrator)
               : play::new_game(loaded, seed, state_, scope.deadline(), amend, &narrator);
    opening.start = std::move(made.snapshot);
    play::change(opening.start.notes, play::narration_changes(opening.start, narrator, language));
    if (opening.mode == Mode::Live) play::start_clock(loaded.clock, opening.start);
    session.checkpoint = {opening.start, loaded.hash};

    play::Playthrough game(loaded, opening.start, scope.deadline());
    game.narrate_with(narrator);
    LogRow first = compressed({.record = encode(opening), .answer = key_ ? lines_of(made.events) : ""});
    if (!create_under(key_, store_of(context), session, game, {&first, 1})) return false;
    send_session(context.reply, session, game);
    protocol::send_events(context.reply, made.events);
    context.reply.done();
    return true;
  }

  static std::string lines_of(std::span<const play::TurnEvent> events) {
    protocol::KeptEvents kept;
    protocol::Reply reply(kept, "", SIZE_MAX);
    protocol::send_events(reply, events);
    return std::move(kept.lines);
  }

  std::optional<std::int64_t> seed_;
  world::StateEdit state_;
  std::string label_;
  std::optional<play::Director> director_;
  std::optional<Mode> mode_;
  std::vector<std::string> players_;
  std::string goal_;
  std::optional<RequestKey> key_;
};

// A list of pieces, or all of them in one string.
std::string read_packed_save(const Field& field) {
  if (!field.is_list()) return field.text();
  std::string whole;
  field.list([&](const Field& piece) { whole += piece.text(); });
  return whole;
}

class ImportHandler final : public Handler {
 public:
  explicit ImportHandler(Fields& fields)
      : packed_(read_packed_save(fields.required("save"))),
        world_(fields.optional("world").text()),
        label_(read_label(fields.optional("label"))),
        key_(RequestKey::read(fields, "import")),
        parts_(fields.optional("parts").whole(1, protocol::kMaxSaveParts).value_or(1)),
        part_((parts_ > 1 ? fields.required("part") : fields.optional("part")).whole(1).value_or(1)) {
    if (part_ > parts_) fields.optional("part").refuse(R"(cannot be more than "parts")");
    if (parts_ > 1 && !key_) fields.optional("key").refuse("is required for a save that comes in parts");
  }

  void answer(const Context& context) const override {
    const bool is_made = was_made(store_of(context), key_);
    if (part_ < parts_) {
      if (!is_made) keep_part(store_of(context), key_.value(), part_, tidy_packed(packed_));
      context.reply.done();
    } else if (is_made || !create(context)) {
      drop_parts(store_of(context));
      answer_again(context, key_.value());
    }
  }

 private:
  bool create(const Context& context) const {
    Store& store = store_of(context);
    std::string packed = parts_ > 1 ? join_parts(store, key_.value(), part_, packed_) : packed_;
    try {
      auto [session, log] = read_save(std::move(packed), context.cancellation);
      if (!world_.empty()) session.listing.world = world_;
      if (!label_.empty()) session.listing.label = label_;
      const protocol::Catalog::Entry loaded = context.catalog.find(session.listing.world);
      play::Playthrough game = open_in(*loaded, session, log, context);
      game.narrate_with(play::narrator_for(*loaded, game.snapshot(), {}, session.listing.seq));
      if (!create_under(key_, store, session, game, log)) return false;
      drop_parts(store);
      send_session(context.reply, session, game);
      context.reply.done();
      return true;
    } catch (const Error& error) {
      // After any other error, sending the last part again would not help.
      if (error.code != ErrorCode::StoreFailed && error.code != ErrorCode::Cancelled) drop_parts(store);
      throw;
    }
  }

  void drop_parts(Store& store) const {
    if (parts_ > 1) store.erase(key_.value().upload_id());
  }

  // The milliseconds run from now, since reading a long save may have taken them all.
  static play::Playthrough open_in(const play::LoadedWorld& loaded, const Session& session, std::span<const LogRow> log,
                                   const Context& context) {
    const world::Deadline deadline{world::Clock::now() + std::chrono::milliseconds(context.request.ms),
                                   context.cancellation};
    try {
      return open_game(session.checkpoint.snapshot, session.checkpoint.world_hash, loaded, deadline,
                       standing_reports(log));
    } catch (world::Refusal& refusal) {
      if (!refusal.where.empty()) refusal.where = "/save";
      throw;
    } catch (const play::IncompatibleSave& fault) {
      Error error(ErrorCode::SaveIncompatible, "/save", fault.what());
      error.missing = fault.names;
      throw Error(error);
    }
  }

  std::string packed_;
  std::string world_;
  std::string label_;
  std::optional<RequestKey> key_;
  std::int64_t parts_;
  std::int64_t part_;
};

const Registration<RequestType> kCreationRequests{{"open", Subject::World, make_handler<OpenHandler>},
                                                  {"import", Subject::Store, make_handler<ImportHandler>}};

}  // namespace
}  // namespace agley::sessions
