// What the requests about a world have in common: a `state` to start from, and a `budget`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/play/playthrough.hpp"
#include "protocol/events/story.hpp"
#include "protocol/requests/handler.hpp"
#include "protocol/sessions.hpp"

namespace agley::protocol {

world::StateEdit read_state(Fields& fields);
std::uint64_t read_seed(Fields& fields);
std::vector<std::string> read_players(Fields& fields);  // none if the request names none

// A request's world or session, in the request's state.
class RequestScope {
 public:
  // Throws Error if the milliseconds have ended already. Without a session, `seed` chooses the wordings.
  RequestScope(const Context& context, const world::StateEdit& state, std::uint64_t seed = 0);
  RequestScope(const Context& context, std::optional<ResumedSession> session, const world::StateEdit& state,
               std::uint64_t seed = 0);

  const std::optional<ResumedSession>& session() const { return session_; }
  // Without the request's `state`. Null without a session.
  const play::Playthrough* playthrough() const { return session_ ? &session_->game : nullptr; }
  bool is_live() const { return session_ && session_->mode == Mode::Live; }

  const play::LoadedWorld& loaded() const { return *loaded_; }
  const world::Situation& situation() const { return situation_; }
  const pddl::Description& description() const { return situation_.description(); }
  const world::Symbols& symbols() const { return *situation_.symbols; }
  const text::Narrator& narrator() const { return narrator_; }  // in the request's language, or else the session's
  StoryWriter story_writer() const { return {symbols(), narrator_, loaded_->beliefs.listed_depth}; }

  // For the systems' questions: the session's notes, or a new game's, in the request's state.
  play::TurnTransaction view() const;

  // The session's, or else the world's.
  story::Direction direction() const;

  // All of the request's nodes, and what is left of its milliseconds.
  search::Budget budget() const { return search::Budget(nodes_, deadline_); }

  const world::Deadline& deadline() const { return deadline_; }

  // For a search that found nothing against the player. Throws Error, `busy`, if that is only because waiting for a
  // worker took most of the milliseconds: overload must not hand the player a win.
  void refuse_if_hurried(const search::Budget& budget) const;

  // The request's `goal`, or the author's if that is empty.
  pddl::Formula goal(const std::string& text) const;

  // The same for a story with a player, in which a goal that the author left out never holds.
  pddl::Formula goal_against_player(const std::string& text) const;

  // The request's `players`, or else the session's or the world's.
  world::Party party(std::span<const std::string> players = {}) const;

  // Runs a search for that goal, which may prove too large only in some later state. The fault is then the request's,
  // if the goal is.
  auto pursue(const std::string& goal, const auto& search) const {
    try {
      return search();
    } catch (const pddl::InputError& fault) {
      refuse_large_goal(goal, fault);
      throw;
    }
  }

 private:
  void refuse_large_goal(const std::string& goal, const pddl::InputError& fault) const;

  std::optional<ResumedSession> session_;
  Catalog::Entry loaded_;
  text::Narrator narrator_;
  std::int64_t nodes_;
  world::Deadline deadline_;
  bool kept_waiting_ = false;
  world::Situation situation_;
};

// Notes a search in the request's summary.
void record(const Context& context, const SearchStats& stats);

// A `step` event for each step. The caller sends another event straight afterwards.
void send_steps(Reply& reply, const StoryWriter& story_writer, const story::Story& story);

}  // namespace agley::protocol
