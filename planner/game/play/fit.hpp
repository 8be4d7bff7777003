// Between a save's names and a world's ids. The world may have been edited since the save was made: what no longer fits
// it stays in the snapshot, out of play.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/game/play/snapshot.hpp"
#include "planner/world/world.hpp"

namespace agley::game {

Names fact_names(const world::Situation& situation);

// StateEdit cannot set a derived fact, and settling computes them anyway.
std::vector<std::string> without_derived(const pddl::Description& description, std::vector<std::string> facts);

// The objects that are not the world's own, as Snapshot::objects has them.
Names added_objects(const world::World& world, const world::Situation& situation);

// Those objects as StateEdit takes them. They are sorted, so that their ids do not depend on when each came.
std::vector<std::pair<std::string, std::string>> declarations(const Names& objects);

// Nothing if this is not a fact of that world.
std::optional<pddl::Formula> read_saved_fact(const pddl::Description& description, const std::string& fact);

// The state of the facts and objects that fit. Brings `facts` up to date with it, since an edited world may have new
// axioms, new integers or narrower bounds.
world::Situation fit(const world::World& world, Names& facts, const Names& objects, const world::Deadline& deadline);

}  // namespace agley::game
