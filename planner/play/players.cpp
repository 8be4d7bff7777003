#include "planner/play/players.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "planner/play/characters.hpp"

namespace agley::play {

world::Party read_party(const LoadedWorld& loaded, const world::Situation& situation,
                        std::span<const std::string> names) {
  const auto& objects = situation.description().objects;
  world::Party party;
  for (const std::string& name : names) {
    const auto refusal = [&](const std::string& message) {
      return world::Refusal(world::Refusal::Code::BadRequest, fmt::format("/players/{}", party.members.size()),
                            message);
    };
    const std::optional<world::ObjectId> object = objects.find(name);
    if (!object || !situation.symbols->exists(*object))
      throw refusal(pddl::unknown("object", name, pddl::names_of(objects)));
    if (party.has(*object)) throw refusal(fmt::format(R"("{}" is named twice)", name));
    if (*object != loaded.story.player && !may_act(situation, *object))
      throw refusal(fmt::format(R"("{}" can never act: no action that can run has it among its :agents)", name));
    party.members.push_back(*object);
  }
  std::ranges::stable_partition(party.members, [&](world::ObjectId each) { return each == loaded.story.player; });
  return party;
}

world::Party party_in(const LoadedWorld& loaded, const Notes& notes, const world::Symbols& symbols) {
  world::Party party;
  const auto add = [&](std::optional<world::ObjectId> object) {
    if (object && symbols.exists(*object) && !party.has(*object)) party.members.push_back(*object);
  };
  if (const std::optional<std::string> kept = notes.find(kPlayersNote)) {
    for (const std::string& name : split_note(*kept)) add(symbols.description().objects.find(name));
  } else {
    std::ranges::for_each(loaded.story.party().members, add);
  }
  if (party.members.empty()) party.members.push_back(loaded.story.player);
  return party;
}

void set_players(TurnTransaction& turn, std::span<const std::string> names) {
  const world::Party party = read_party(turn.loaded(), turn.now(), names);
  std::vector<std::string> spelt;
  for (const world::ObjectId player : party.members) spelt.push_back(turn.symbols().text(player));
  turn.notes().set(kPlayersNote, join_note(spelt));
}

}  // namespace agley::play
