// Between a save's names and a world's values. A save is opened as its difference from the world's start, so nothing
// here but `baseline_of` reads every fact. The world may have been edited since the save was made: what no longer fits
// it stays in the snapshot, out of play.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "planner/play/saves/snapshot.hpp"
#include "planner/play/world_folder.hpp"

namespace agley::play {

Baseline baseline_of(const world::World& world);

// In order of their text, with beliefs last. `after`'s symbols must be `before`'s, or a later copy of them.
Changes changes_between(const world::Situation& before, const world::Situation& after);

Facts fact_names(const LoadedWorld& loaded, const world::Situation& situation);

// What the integer of that fact is until it is set. Nothing for any other fact, or for one that no effect changes.
std::optional<std::string> default_of(const world::Symbols& symbols, const std::string& fact);

// Changes as clients are told them: an integer that was not set, or no longer is, has its default on that side.
Changes with_defaults(const Changes& changes, const world::Symbols& before, const world::Symbols& after);

// StateEdit cannot set a derived fact, and settling computes them anyway.
std::vector<std::string> without_derived(const pddl::Description& description, std::vector<std::string> facts);

// As Snapshot::objects and Snapshot::removed have them.
Names added_objects(const world::World& world, const world::Situation& situation);
Names removed_objects(const world::World& world, const world::Situation& situation);

// Added objects as StateEdit takes them. They are sorted, so that their ids do not depend on when each came.
std::vector<std::pair<std::string, std::string>> declarations(const Names& objects);

// Nothing if this is not a fact, a condition or a step of that world.
std::optional<pddl::Formula> read_saved_fact(const pddl::Description& description, const std::string& fact);
std::optional<pddl::Formula> read_saved_condition(const pddl::Description& description, const std::string& condition);
std::optional<world::Action> read_saved_action(const world::Symbols& symbols, const std::string& step);

// The state of the snapshot's facts and objects that fit. Brings the facts up to date with it, since an edited world
// may have new axioms or narrower bounds.
world::Situation fit(const LoadedWorld& loaded, Snapshot& snapshot, const world::Deadline& deadline,
                     LastPlayed last_played = LastPlayed::InAnyWorld);

}  // namespace agley::play
