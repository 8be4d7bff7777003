// What every request that searches has in common: a `state` of its world to start from, and a `budget`.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "planner/game/world_folder.hpp"
#include "protocol/events/telling.hpp"
#include "protocol/requests/handler.hpp"

namespace agley::protocol {

world::StateEdit read_state(Fields& fields);
std::uint64_t read_seed(Fields& fields);

// A request's world, in the request's state.
class Scene {
 public:
  // `calls` are the steps that the request names. Throws Error if the milliseconds have ended already.
  Scene(const Context& context, const world::StateEdit& state, std::span<const std::string> calls = {});

  const game::LoadedWorld& loaded() const { return *loaded_; }
  const world::Situation& situation() const { return situation_; }
  const pddl::Description& description() const { return situation_.grounding->description(); }
  Teller teller() const { return {*situation_.grounding, loaded_->narrator}; }

  // All of the request's nodes, and what is left of its milliseconds.
  search::Budget budget() const { return search::Budget(nodes_, deadline_); }

  const world::Deadline& deadline() const { return deadline_; }

  // Whether waiting for a worker took most of the milliseconds.
  bool was_kept_waiting() const { return kept_waiting_; }

  // The request's `goal`, or the author's if that is empty.
  pddl::Formula goal(const std::string& text) const;

 private:
  Catalog::Entry loaded_;
  std::int64_t nodes_;
  world::Deadline deadline_;
  bool kept_waiting_ = false;
  world::Situation situation_;
};

// Notes a search in the request's summary.
void record(const Context& context, const Effort& effort);

// A `step` event for each step. The caller sends `story` straight afterwards.
void send_steps(const Context& context, const Scene& scene, const story::Story& story);

// Sends up to `count` quest offers, and then `done`.
void offer_quests(const Context& context, const Scene& scene, std::uint32_t count, std::uint64_t seed);

}  // namespace agley::protocol
