// What the parts of live mode share while they answer one request.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "planner/play/live/memory.hpp"
#include "planner/play/playthrough.hpp"
#include "planner/story/foresight.hpp"

namespace agley::play {

// Whatever is dear is done less often in a large world, by a rule that depends on the game alone.
struct LiveContext {
  // Both must outlive it.
  LiveContext(const Playthrough& playthrough, search::Budget& allowed);

  const LoadedWorld& loaded() const { return game.loaded(); }
  const world::Symbols& symbols() const { return *game.situation().symbols; }
  bool is_large() const { return settings.is_large; }

  // Nothing if the world no longer has it.
  std::optional<world::Action> read(const std::string& step) const;
  std::optional<std::vector<world::Action>> read(std::span<const std::string> steps) const;

  void bar(const world::Action& step, bool is_mistake);
  bool is_barred(const world::Action& step) const { return std::ranges::count(barred_, step) > 0; }
  bool is_open_to_others(const world::Action& step) const { return !party.takes(symbols(), step) && !is_barred(step); }
  // Whether foresight keeps the reason's character from the step, as it believes that situation to be.
  bool is_deterred(const world::Situation& truth, const world::Action& step, world::Intention reason) const;
  // The game's situation, for plans to start from. Compacting it costs about as much as a few plans, and saves each
  // later one from copying the state's recent changes.
  const world::Situation& footing() const { return compacted_ ? *compacted_ : game.situation(); }
  void compact_footing();

  // Once the memory is up to date.
  void recall_bars();

  const Playthrough& game;
  search::Budget& budget;
  story::StorySettings settings;
  world::Party party;
  story::Foresight foresight{settings.believability, party};
  pddl::Formula stakes;
  bool shows_mercy;
  LiveMemory memory;

 private:
  std::vector<world::Action> barred_;
  std::optional<world::Situation> compacted_;
};

// What a character takes a situation to be. Where nobody can be mistaken, that costs no copy.
class BelievedSituation {
 public:
  BelievedSituation(const world::Situation& truth, world::ObjectId character) : truth_(truth) {
    if (truth.may_be_mistaken()) believed_ = truth.believed_by(character);
  }

  const world::Situation& operator*() const { return believed_ ? *believed_ : truth_; }
  const world::Situation* operator->() const { return &**this; }

 private:
  const world::Situation& truth_;
  std::optional<world::Situation> believed_;
};

}  // namespace agley::play
