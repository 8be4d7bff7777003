// What live mode carries from one request to the next: each character's plan, the scheme against the player, and what
// has been done this turn. It is kept in the notes, so it is saved and rewound with the game. A name that an edit to
// the world has taken away only spoils the plan that has it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "planner/play/directors/foreseen_triggers.hpp"
#include "planner/play/turn_transaction.hpp"

namespace agley::play {

// A character's own pursuits. Turns count from the start of the game.
struct Life {
  std::string goal;                // it is kept when a plan is spoiled, until another has been sought
  std::vector<std::string> steps;  // what is left of the plan for it
  bool is_hostile = false;         // the plan ends badly for the player, so it keeps the pace
  bool is_partial = false;         // the plan ends by leaving the rest to others
  std::vector<std::string> left;   // goals that it had met, and gave up for another of the same rank

  std::optional<std::int64_t> moved;          // the turn of its last step, until the next begins
  std::optional<std::int64_t> waiting_since;  // for a step of its own

  // These are not kept.
  bool has_strayed = false;   // it took a step that was not its plan's
  bool has_finished = false;  // or had its plan spoiled, in this request

  void drop_plan();
};

struct Scheme {
  struct Step {
    std::string action;
    std::vector<std::string> reasons;  // as in Snapshot::seen
  };

  std::string aim;                     // a digest of the goal and the direction that it was made for
  std::vector<std::string> predicted;  // what is left of it
  std::vector<Step> steps;             // what is left of the director's story, with the player's steps
  std::optional<std::int64_t> sought;  // the turn in which the director last looked for one
};

// One of several goals that the player may have; see goal_recognition.hpp.
struct GoalGuess {
  std::string goal;  // a digest
  std::int64_t strayed = 0;
};

// A step that nobody plans with for a while.
struct Bar {
  std::string action;
  std::int64_t until = 0;
  bool is_mistake = false;  // its agent wrongly believed it possible, so it ends as soon as it is
};

class LiveMemory {
 public:
  explicit LiveMemory(const TurnTransaction& game);

  void store(TurnTransaction& game) const;

  void begin_turn();
  // Takes the step off whichever plans it is in. A step of the players' begins a turn.
  void follow(const TurnTransaction& game, const PerformedStep& step);
  void bar(Bar step);

  std::int64_t turn = 0;
  std::vector<std::string> row;  // this turn's steps against the player; under the scripted director, all the others'
  TurnsTaken taken;
  std::map<world::ObjectId, Life> lives;
  Scheme scheme;
  std::vector<GoalGuess> guesses;  // the likeliest first
  std::vector<Bar> bars;           // the oldest first

  bool is_scripted = false;  // not kept

 private:
  bool follow_scheme(const std::string& step);
  bool follow_life(Life& life, const std::string& step) const;

  std::vector<std::string> recalled_;  // the keys of the lives' notes
};

}  // namespace agley::play
