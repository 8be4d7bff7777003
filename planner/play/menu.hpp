// Make Your Plan: where a partly made plan leads, what the player can do there, and Look At and Talk To. These need no
// playthrough, and change nothing.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "planner/play/saves/snapshot.hpp"
#include "planner/play/turn_transaction.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

// A plan as the player acts it out, with nobody else moving.
struct PlanPreview {
  std::vector<world::Action> plan;
  world::Situation end;
  std::uint32_t mana = 0;  // what is left
  Outcome outcome;         // at the end
  bool reaches_goal =
      false;  // the player's, if they have one, or a quest's. Then it can be committed, unless it is empty
};

// The plan may be empty. Throws Refusal, pointing into `/plan`, if it cannot run or costs too much mana.
PlanPreview preview_plan(const TurnTransaction& game, std::span<const std::string> plan, const world::Party& party);

struct MenuItem {
  world::Action action;
  text::Text text;                       // "Steal the hair tonic"
  std::vector<world::ObjectId> objects;  // its arguments in order, each once, without the player
};

struct Menu {
  std::vector<MenuItem> actions;      // by player, and then in the order of the domain and of the objects
  std::vector<world::ObjectId> look;  // what is in sight
  std::vector<world::ObjectId> talk;  // the living characters among that, without the player
};

// The steps of all the party, and what any of them sees.
Menu menu(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
          const world::Party& party);

// These throw Refusal, at `/object`, for an unknown name. The first says whether the menu lists it to look at.
bool is_in_sight(const LoadedWorld& loaded, const world::Situation& situation, const world::Party& party,
                 std::string_view object);
text::Text cannot_see(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                      std::string_view object);

// So do these, which answer for any object, in sight or not.
text::Text look_at(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                   std::string_view object);
text::Text talk_to(const LoadedWorld& loaded, const text::Narrator& narrator, const world::Situation& situation,
                   std::string_view object);

void list_remark_strings(const Rules& rules, text::StringList& strings);

}  // namespace agley::play
