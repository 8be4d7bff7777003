// Plot points: `plot` says how they stand, and `find` that the player has found one.

#include "planner/systems/plot/system.hpp"

#include "planner/systems/plot/view.hpp"
#include "planner/systems/plot/wire/events.hpp"
#include "protocol/requests/turn_handler.hpp"

namespace agley::protocol {
namespace {

std::string_view status_of_point(const plot::PlotStatus& status, plot::PointId point) {
  if (status.is_revealed(point)) return "revealed";
  if (status.is_closed(point)) return "closed";
  return status.is_available(point) ? "available" : "waiting";
}

void write_plot_state(Writer& out, const plot::PlotView& view) {
  out.pairs("model", plot::by_playstyle(view.plot(), view.state().model));
  out.objects("placed", view.placed(view.filled_spaces()),
              [&](const plot::PlacedPoint& placed) { write_placed_point(out, placed); });
  write_active_points(out, "active", view.active());
  out.objects("revealed", view.state().firings,
              [&](const plot::Firing& firing) { write_point_text(out, view.text_of(firing.point)); });
}

void write_searches(Writer& out, const plot::PlotConfig& plot, const pddl::Description& description) {
  out.list("searches", plot.actions, [&](const auto& entry) {
    if (!entry.second.space) return;
    const pddl::Schema& action = description.actions[entry.first];
    const pddl::Variable& parameter = action.parameters[*entry.second.space];
    out.object([&] {
      out.field("action", action.name);
      out.field("parameter", parameter.name.substr(1));
      out.list("spaces", plot.spaces, [&](const plot::Space& space) {
        if (description.is_a(description.objects[space.object].type, parameter.type)) out.value(space.name);
      });
    });
  });
}

void write_plot_graph(Writer& out, const play::TurnTransaction& game, const plot::PlotView& view) {
  const plot::PlotConfig& plot = view.plot();
  const pddl::Description& description = game.description();
  const auto write_name = [&](plot::PointId point) { out.value(plot.points[point].name); };
  out.objects("storylines", plot.storylines, [&](const plot::Storyline& storyline) {
    out.field("name", storyline.name);
    out.field("central", storyline.central);
    const auto character = storyline.character;
    out.field("character", character ? std::optional(description.objects[*character].name) : std::nullopt);
    out.list("finales", storyline.finales, write_name);
  });
  const std::vector<std::uint32_t> depths = plot.graph.depths();
  out.objects("points", plot.graph.order(), [&](plot::PointId id) {
    const plot::Point& point = plot.points[id];
    out.field("point", point.name);
    out.field("title", game.narrator().name(game.symbols(), point.object));
    out.field("storyline", point.storyline ? std::optional(plot.storylines[*point.storyline].name) : std::nullopt);
    out.field("status", status_of_point(view.status(), id));
    out.field("depth", depths[id]);
    out.list("parents", plot.graph.parents(id), write_name);
    out.list("closes", point.closes, write_name);
    out.list("spaces", point.spaces, [&](plot::SpaceId space) { out.value(plot.spaces[space].name); });
    out.field("told", !point.mix_ins.empty());
    out.list("tags", point.tags);
  });
}

class PlotHandler final : public Handler {
 public:
  explicit PlotHandler(Fields& fields)
      : state_(read_state(fields)),
        seed_(read_seed(fields)),
        graph_(fields.optional("graph").boolean().value_or(false)),
        searches_(fields.optional("searches").boolean().value_or(false)) {}

  // Without a session it is a new game. With one, a `state` is tried as if it had been reported.
  void answer(const Context& context) const override {
    const RequestScope scope(context, world::StateEdit{});
    const play::LoadedWorld& loaded = scope.loaded();
    if (!plot::config_of(loaded).present) {
      throw Error(ErrorCode::BadRequest, "/world", "the world \"" + loaded.name + "\" has no plot.json");
    }
    const play::Playthrough* played = scope.playthrough();
    play::Playthrough game =
        played != nullptr ? *played
                          : play::Playthrough(loaded, play::new_game(loaded, seed_, state_, scope.deadline()).snapshot,
                                              scope.deadline());
    game.narrate_with(scope.narrator());
    if (played != nullptr && !state_.empty()) game.apply(game.overrule(state_, scope.deadline()));

    const play::TurnTransaction transaction = game.view();
    const plot::PlotView view(transaction);
    context.reply.send("plot", Next::AtOnce, [&](Writer& out) {
      write_plot_state(out, view);
      if (searches_) write_searches(out, view.plot(), transaction.description());
    });
    if (graph_)
      context.reply.send("plot_graph", Next::AtOnce, [&](Writer& out) { write_plot_graph(out, transaction, view); });
    context.reply.done();
  }

 private:
  world::StateEdit state_;
  std::uint64_t seed_;
  bool graph_;
  bool searches_;
};

class FindHandler final : public TurnHandler {
 public:
  explicit FindHandler(Fields& fields) : TurnHandler(fields), point_(fields.required("point").text()) {}

 private:
  std::optional<TurnResult> play(const Context& /*context*/, const RequestScope& scope) const override {
    const auto find = [this](play::TurnTransaction& transaction) { plot::find_point(transaction, point_); };
    return TurnResult{scope.playthrough()->decide("find " + point_, find, scope.deadline())};
  }

  std::string point_;
};

const Registration<Extension> kPlotExtension{{"plot", {"closed", "point", "runner_up", "space", "speaker"}}};
const Registration<RequestType> kPlotRequests{
    {"plot", Subject::World, make_handler<PlotHandler>},
    {"find", Subject::Session, make_handler<FindHandler>, Budgeted::LiveSearch}};

}  // namespace
}  // namespace agley::protocol
