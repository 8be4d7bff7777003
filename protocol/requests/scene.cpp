#include "protocol/requests/scene.hpp"

#include <fmt/core.h>

namespace agley::protocol {

world::StateEdit read_state(Fields& fields) {
  world::StateEdit state;
  fields.optional("state").object([&](Fields& edit) {
    if (const Field facts = edit.optional("facts"); facts.is_present()) state.facts = facts.texts();
    state.remove = edit.optional("remove").texts();
    state.add = edit.optional("add").texts();
    edit.optional("objects").map([&](std::string_view name, const Field& type) {
      if (!type.is_present()) type.refuse("needs the name of a type");
      state.objects.emplace_back(name, type.text());
    });
  });
  return state;
}

std::uint64_t read_seed(Fields& fields) {
  return static_cast<std::uint64_t>(fields.optional("seed").whole().value_or(0));
}

Scene::Scene(const Context& context, const world::StateEdit& state, std::span<const std::string> calls)
    : loaded_(context.catalog.find(context.request.world)),
      nodes_(context.request.nodes),
      deadline_{context.arrival + std::chrono::milliseconds(context.request.ms), context.cancellation} {
  const world::Clock::time_point now = world::Clock::now();
  if (now >= deadline_.time) {
    throw Error(ErrorCode::Busy, "",
                fmt::format("the request's {} ms ended while it waited its turn", context.request.ms));
  }
  kept_waiting_ = now - context.arrival > deadline_.time - now;
  situation_ = loaded_->world.situate(state, deadline_, calls);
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
