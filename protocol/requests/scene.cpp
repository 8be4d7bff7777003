#include "protocol/requests/scene.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace agley::protocol {
namespace {

void read_state(Fields& fields, world::StateEdit& state) {
  if (const Field facts = fields.optional("facts"); facts.is_present()) state.facts = facts.texts();
  state.remove = fields.optional("remove").texts();
  state.add = fields.optional("add").texts();
  fields.optional("objects").map([&](std::string_view name, const Field& type) {
    if (!type.is_present()) type.refuse("needs the name of a type");
    state.objects.emplace_back(name, type.text());
  });
}

}  // namespace

SceneFields::SceneFields(Fields& fields, const Ceiling& ceiling)
    : nodes(std::min(search::kDefaultNodes, ceiling.nodes)), ms(std::min(search::kDefaultMilliseconds, ceiling.ms)) {
  fields.optional("state").object([&](Fields& edit) { read_state(edit, state); });
  fields.optional("budget").object([&](Fields& budget) {
    nodes = budget.optional("nodes").whole(1, ceiling.nodes).value_or(nodes);
    ms = budget.optional("ms").whole(1, ceiling.ms).value_or(ms);
  });
}

Scene::Scene(const Context& context, const SceneFields& fields, std::span<const std::string> calls)
    : loaded_(context.catalog.find(context.request.world)),
      nodes_(fields.nodes),
      deadline_{context.arrival + std::chrono::milliseconds(fields.ms), context.cancellation} {
  const world::Clock::time_point now = world::Clock::now();
  if (now >= deadline_.time) {
    throw Error(ErrorCode::Busy, "", fmt::format("the request's {} ms ended while it waited its turn", fields.ms));
  }
  kept_waiting_ = now - context.arrival > deadline_.time - now;
  situation_ = loaded_->world.situate(fields.state, deadline_, calls);
}

pddl::Formula Scene::goal(const std::string& text) const {
  if (text.empty()) return description().goal;
  return world::read_or_refuse(
      world::Refusal::Code::BadRequest, [] { return "/goal"; },
      [&] { return pddl::read_condition(description(), text); });
}

void record(const Context& context, const Effort& effort) {
  context.summary.nodes += effort.nodes;
  if (context.summary.stopped_by.empty()) context.summary.stopped_by = effort.stopped_by.value_or("");
}

void send_steps(const Context& context, const Scene& scene, const story::Story& story) {
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    context.reply.send("step", Next::AtOnce, [&](Writer& out) { scene.teller().write_step(out, story, index); });
  }
}

}  // namespace agley::protocol
