#include "server/sessions/events.hpp"

#include "planner/play/narration.hpp"
#include "planner/play/saves/fit.hpp"
#include "protocol/events/status.hpp"

namespace agley::sessions {
namespace {

void write_identity(Writer& out, const Listing& listing) {
  out.field("session", listing.id);
  out.field("seq", listing.seq);
  out.field("world", listing.world);
  out.field("label", listing.label);
  out.field("created", listing.created);
  out.field("updated", listing.updated);
}

void write_added_objects(Writer& out, const play::Playthrough& game) {
  const play::Names added = play::added_objects(game.loaded().world, game.situation());
  out.objects("objects", play::declarations(added), [&](const auto& object) {
    out.field("name", object.first);
    out.field("type", object.second);
  });
}

}  // namespace

void write_listing(Writer& out, const Listing& listing) {
  write_identity(out, listing);
  out.field("status", listing.status);
  out.field("score", listing.score);
}

void send_session(protocol::Reply& reply, const Session& session, const play::Playthrough& game) {
  reply.send("session", protocol::Next::AtOnce, [&](Writer& out) {
    const play::Snapshot& snapshot = game.snapshot();
    write_identity(out, session.listing);
    out.field("world_hash", game.loaded().hash);
    out.field("world_changed", session.checkpoint.world_hash != game.loaded().hash);
    out.field("language", play::language_of(game.loaded(), snapshot));
    out.field("director", name_of(session.opening.director, play::kDirectorNames));
    out.field("mode", name_of(session.opening.mode, protocol::kModeNames));
    protocol::write_players(out, *game.situation().symbols, game.party());
    out.field("seed", static_cast<std::int64_t>(snapshot.seed));
    out.field("last_commit", session.checkpoint.last_commit);
    protocol::write_goal_and_chapter(out, game);
    const std::optional<pddl::Formula> heading = game.heading();
    out.text_or_null("heading", heading ? game.situation().description().show(*heading) : "");
    protocol::write_status(out, game, game.outcome());
    protocol::write_achievements(out, "achievements", game,
                                 std::vector(snapshot.achievements.begin(), snapshot.achievements.end()));
    out.objects("seen", snapshot.seen, [&](std::string_view pair) {
      const std::size_t space = pair.find(' ');
      out.field("character", pair.substr(0, space));
      out.field("goal", pair.substr(space + 1));
    });

    const play::Aside aside = game.aside();
    out.list("aside_facts", aside.facts);
    out.list("aside_objects", aside.objects);
    out.list("aside_achievements", aside.achievements);
    write_added_objects(out, game);
    out.list("removed_objects", play::removed_objects(game.loaded().world, game.situation()));
    out.list("facts", game.situation().facts(game.loaded().beliefs.listed_depth));
  });
}

}  // namespace agley::sessions
