// The requests about the server itself: `hello`, `worlds`, `reload` and `watch`.

#include "planner/analysis/why.hpp"
#include "planner/json/parser.hpp"
#include "planner/play/world_folder.hpp"
#include "planner/story/solve.hpp"
#include "protocol/extension.hpp"
#include "protocol/requests/scope.hpp"

namespace agley::protocol {
namespace {

void write_limits(Writer& out, const Ceiling& ceiling) {
  out.field("max_message_bytes", kMaxMessageBytes);
  out.field("max_depth", json::kMaxDepth);
  out.field("max_id_bytes", kMaxIdBytes);
  out.field("max_event_bytes", kMaxEventBytes);
  out.field("default_nodes", ceiling.default_nodes());
  out.field("default_ms", ceiling.default_ms());
  out.field("max_nodes", ceiling.nodes);
  out.field("max_ms", ceiling.ms);
  for (const Extension& extension : Registration<Extension>::all()) {
    if (extension.write_limits != nullptr) extension.write_limits(out);
  }
  out.field("max_avoid", kMaxAvoided);
  out.field("max_stories", kMaxStories);
  out.field("max_require", story::kMostRequiredSteps);
  out.field("max_before", analysis::kMostStepsBefore);
  out.field("max_label_bytes", kMaxLabelBytes);
  out.field("max_listed", kMaxListed);
  out.field("max_rewind", kMaxRewind);
  out.field("max_save_bytes", kMaxSaveBytes);
}

void answer_hello(const Context& context) {
  context.reply.send("hello", Next::AtOnce, [&](Writer& out) {
    out.field("protocol", kProtocolVersion);
    out.field("server", server_version());
    out.field("role", std::string_view(context.request.role == Role::Designer ? "designer" : "player"));
    out.list("requests", request_types());
    out.object("limits", [&] { write_limits(out, context.ceiling); });
  });
  context.reply.done();
}

void answer_worlds(const Context& context) {
  context.reply.send("worlds", Next::AtOnce, [&](Writer& out) {
    out.objects("worlds", context.catalog.entries(), [&](const auto& entry) {
      const play::LoadedWorld& loaded = *entry.second;
      const pddl::Description& description = loaded.world.description();
      out.field("name", entry.first);
      out.field("player", description.objects[loaded.story.player].name);
      out.field("goal", description.show(description.goal));
      out.field("max_plan_steps", loaded.story.max_plan_steps);
      out.list("languages", loaded.narrator.language_tags());
      for (const Extension& extension : Registration<Extension>::all()) {
        if (extension.write_world != nullptr) extension.write_world(out, loaded);
      }
    });
  });
  context.reply.done();
}

// The world has been reloaded, so the answer must say so whatever becomes of this.
std::optional<StrandedCount> count_stranded(const Context& context, const std::string& name,
                                            const play::LoadedWorld& loaded) {
  try {
    return context.sessions().count_stranded(name, loaded, context.deadline());
  } catch (const Error&) {
    return std::nullopt;
  }
}

void answer_reload(const Context& context) {
  pddl::Diagnostics warnings;
  const std::string world =
      context.request.session.empty() ? context.request.world : context.sessions().world_of(context);
  const std::optional<StrandedCount> stranded =
      count_stranded(context, world, *context.catalog.reload(world, warnings));
  context.reply.send("reloaded", Next::AtOnce, [&](Writer& out) {
    out.field("world", world);
    write_diagnostics(out, "diagnostics", warnings);
    out.field("stranded", stranded ? std::optional(stranded->sessions) : std::nullopt);
    out.list("missing", stranded ? stranded->missing : play::Names());
  });
  context.reply.done();
}

// Diagnostics quote the world's files and name the server's folders, so they are the designer's alone.
void answer_watch(const Context& context) {
  const Catalog::Report report = context.catalog.report();
  const pddl::Diagnostics none;
  for (const auto& entry : report.worlds) {
    const Catalog::Status& status = entry.second;
    context.reply.send("world_status", Next::AtOnce, [&](Writer& out) {
      out.field("world", entry.first);
      out.field("version", status.version);
      out.field("broken", status.is_broken);
      write_diagnostics(out, "diagnostics", context.request.role == Role::Designer ? status.diagnostics : none);
    });
  }
  context.reply.send("done", Next::Nothing, [&](Writer& out) { out.field("revision", report.revision); });
}

const Registration<RequestType> kServerRequests{
    {"hello", Subject::Server, without_fields<answer_hello>},
    {"worlds", Subject::Server, without_fields<answer_worlds>},
    {"reload", Subject::World, without_fields<answer_reload>, Budgeted::Nothing, Role::Designer},
    {"watch", Subject::Server, without_fields<answer_watch>},
    {"cancel", Subject::OtherRequest},
};

}  // namespace
}  // namespace agley::protocol
