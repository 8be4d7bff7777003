#include "protocol/requests/turn_handler.hpp"

#include <algorithm>

#include "planner/play/committed_story.hpp"
#include "planner/play/live/offer.hpp"
#include "planner/play/narration.hpp"
#include "planner/play/saves/digest.hpp"
#include "planner/play/saves/fit.hpp"
#include "protocol/events/status.hpp"
#include "protocol/events/turn_events.hpp"

namespace agley::protocol {
namespace {

struct LiveAnswer {
  play::LiveOffer offer;
  SearchStats stats;
};

// Extends the game and the result's turn.
LiveAnswer plan_live(const Context& context, const RequestScope& scope, play::Playthrough& game, TurnResult& result) {
  const ResumedSession& session = *scope.session();
  const OthersMove when = result.others_move;
  const bool others_move = when == OthersMove::Yes || (when == OthersMove::IfAboutTo && !session.offered.empty());
  const auto allowed = world::Clock::now() + std::chrono::milliseconds(context.request.search_ms);
  search::Budget budget(context.request.nodes, {std::min(allowed, scope.deadline().time), context.cancellation});
  play::LiveOffer offer =
      play::answer_live(game, result.turn, {session.director, others_move, result.applies_unseen}, budget);
  if (others_move) scope.refuse_if_hurried(budget);
  const SearchStats stats(budget, context.arrival);
  record(context, stats);
  return {std::move(offer), stats};
}

std::vector<OfferedStep> steps_offered_by(const story::Story& story, const world::Symbols& symbols) {
  std::vector<OfferedStep> offered;
  for (const story::Step& step : story.steps) {
    if (!step.by_player) offered.push_back({symbols.text(step.action), play::reasons_of(symbols, step)});
  }
  return offered;
}

// A rewind's entry may also hold facts that an edit to the world has set aside, and those are not the client's.
play::Changes facts_changed(const play::Playthrough& before, const play::Turn& turn) {
  const world::Situation& then = before.situation();
  const play::Changes changes = turn.entry.kind != play::EntryKind::Rewind
                                    ? turn.entry.facts
                                    : play::changes_between(play::fact_names(before.loaded(), then),
                                                            play::fact_names(before.loaded(), turn.after));
  return play::with_defaults(changes, *then.symbols, *turn.after.symbols);
}

void write_timed_events(Writer& out, const RequestScope& scope, const world::Situation& after) {
  const std::vector<world::Action> happened = scope.loaded().schedule.between(scope.playthrough()->situation(), after);
  if (happened.empty()) return;
  out.objects("happened", happened, [&](const world::Action& happening) {
    out.field("action", after.symbols->text(happening));
    write_text(out, scope.narrator().step(scope.playthrough()->situation(), happening));
  });
}

std::string write_answer(const RequestScope& scope, const TurnResult& result, const play::Playthrough& after,
                         const std::optional<LiveAnswer>& live) {
  const play::Entry& entry = result.turn.entry;
  const StoryWriter story_writer{*after.situation().symbols, scope.narrator(), scope.loaded().beliefs.listed_depth};
  KeptEvents kept;
  Reply reply(kept, "", SIZE_MAX);
  reply.send("changed", Next::AtOnce, [&](Writer& out) {
    out.field("seq", scope.session()->seq + 1);
    const play::Changes facts = facts_changed(*scope.playthrough(), result.turn);
    out.list("add", play::one_by_one(facts.add, story_writer.listed_depth));
    out.list("remove", play::one_by_one(facts.remove, story_writer.listed_depth));
    if (result.write_changed) result.write_changed(out);
    if (live) {
      out.list("predicted", live->offer.predicted);
      write_goal(out, "predicted_goal", scope.narrator(), story_writer.symbols, live->offer.predicted_goal);
      if (result.applies_unseen) out.list("applied", story_writer.symbols.texts(live->offer.applied));
      write_search(out, live->stats);
    }
    if (entry.is_report()) write_timed_events(out, scope, after.situation());
    out.field("world_changed", scope.session()->world_changed);
    out.field("stale", play::is_story_stale(after.view()));
    write_goal_and_chapter(out, after, scope.playthrough());
    write_status(out, after, entry.outcome);
    write_achievements(out, "earned", after, entry.achievements);
  });
  send_events(reply, result.turn.events);
  if (live) send_steps(reply, story_writer, live->offer.story);
  if (result.story) send_story(reply, scope, *result.story, Next::AtOnce);
  send_events(reply, result.supplements);
  result.write_done ? reply.send("done", Next::Nothing, result.write_done) : reply.done();
  return std::move(kept.lines);
}

PlayedTurn finish_turn(const Context& context, const RequestScope& scope, TurnResult result) {
  const play::Playthrough& before = *scope.playthrough();
  PlayedTurn played{before};
  played.game.apply(result.turn);
  std::optional<LiveAnswer> live;
  if (scope.is_live()) {
    live = plan_live(context, scope, played.game, result);
    played.offered = steps_offered_by(live->offer.story, *played.game.situation().symbols);
  } else if (result.story) {
    played.offered = steps_offered_by(result.story->result.story, scope.symbols());
  }
  const play::TurnTransaction then = before.view();
  const play::TurnTransaction now = played.game.view();
  for (const play::System* system : scope.loaded().systems.used()) system->condense(result.turn.events, then, now);

  played.answer = write_answer(scope, result, played.game, live);
  played.game.extend_for_good(
      result.turn, play::narration_changes(played.game.snapshot(), scope.narrator(), context.request.language));
  played.entry = std::move(result.turn.entry);
  return played;
}

}  // namespace

TurnHandler::TurnHandler(Fields& fields, const std::string& kind)
    : seq_(fields.required("seq").whole(0).value_or(0)),
      digest_(play::digest(kind + fields.canonical({"id", "type", "session", "seq"}))) {}

void TurnHandler::answer(const Context& context) const {
  context.sessions().take_turn(context, seq_, digest_, [&](ResumedSession session) -> std::optional<PlayedTurn> {
    const RequestScope scope(context, std::move(session), state());
    scope.narrator().memory()->begin_turn();
    std::optional<TurnResult> result = play(context, scope);
    if (!result) return std::nullopt;
    return finish_turn(context, scope, std::move(*result));
  });
}

}  // namespace agley::protocol
