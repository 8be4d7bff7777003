#include "planner/systems/plot/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numeric>

#include "planner/play/content.hpp"
#include "planner/play/rules/rules.hpp"
#include "planner/systems/interfaces.hpp"
#include "planner/systems/plot/notes.hpp"
#include "planner/systems/plot/runtime.hpp"
#include "planner/text/strings.hpp"

namespace agley::plot {
namespace {

constexpr std::size_t kRecentPoints = 3;
constexpr double kAppealOfFinding = 2;

// Null unless the step is the player's, and plot.json lists its action.
const ActionRole* plot_role_of(const TurnTransaction& game, const world::Action& action) {
  const auto& roles = config_of(game.loaded()).actions;
  const auto found = roles.find(action.schema);
  return found != roles.end() && game.party().takes(game.symbols(), action) ? &found->second : nullptr;
}

std::optional<world::ObjectId> object_passed(const world::Action& action, std::optional<std::size_t> parameter) {
  if (!parameter) return std::nullopt;
  const world::Value value = action.arguments[*parameter];
  return world::is_expression(value) ? std::nullopt : std::optional(value);
}

// The space that a step searches, if plot.json says that its action finds points.
std::optional<SpaceId> space_searched(const TurnTransaction& game, const world::Action& action) {
  const ActionRole* role = plot_role_of(game, action);
  const auto object = role != nullptr ? object_passed(action, role->space) : std::nullopt;
  return object ? config_of(game.loaded()).spaces.find(game.symbols().text(*object)) : std::nullopt;
}

// A point is found if it was there when the step began, unless the step itself has revealed or closed it.
void search_space(TurnTransaction& turn, SpaceId space) {
  const PlotView view(turn);
  const std::optional<PointId> point = view.state().layout[space];
  if (!point || view.status().is_revealed(*point) || view.status().is_closed(*point)) return;
  fire_point(turn, *point, {.space = view.plot().spaces[space].name});
}

std::vector<world::Action> finding_steps(const TurnTransaction& game) {
  std::vector<world::Action> steps;
  for (const auto& [schema, role] : config_of(game.loaded()).actions) {
    if (role.space) std::ranges::move(game.now().actions_of(game.player(), schema), std::back_inserter(steps));
  }
  return steps;
}

std::vector<std::string> points_reached_in(const play::Turn& turn) {
  std::vector<std::string> names;
  for (const PointRevealed* revealed : play::events_of<PointRevealed>(turn.events))
    names.push_back(revealed->point.point);
  return names;
}

class PlotSystem final : public play::System, public systems::PlotProvider {
 public:
  PlotConfig config;

  std::string name() const override { return "plot"; }
  void declare(pddl::Description& description, const json::Value& file) override { plot::declare(description, file); }

  bool read(const play::LoadContext& context, const json::Value& file) override {
    config = read_config(context.description, context.story.player, file);
    return config.present;
  }

  void warn(const LoadedWorld& loaded, const json::Value& /*file*/, const json::Value& world_file) const override {
    const auto has_weights = [](const auto& entry) { return entry.second.weights.has_value(); };
    if (loaded.appeal.playstyles > 0 && config.motivations.empty() &&
        std::ranges::none_of(config.actions, has_weights)) {
      world_file["appeal"]["playstyles"].warn(
          R"(this has no effect until a plot.json has weights in its "actions" or "motivations")");
    }
  }

  void open(TurnTransaction& turn) const override { open_plot(turn); }
  void settle(TurnTransaction& turn) const override { settle_plot(turn); }
  void rewound(TurnTransaction& turn, const TurnTransaction& undone) const override { emit_rewound_plot(turn, undone); }

  void step(TurnTransaction& turn, const play::PerformedStep& step) const override {
    const world::Action& action = step.action;
    const ActionRole* role = plot_role_of(turn, action);
    if (role == nullptr) return;
    if (role->weights) {
      const pddl::SchemaId schema = action.schema;
      move_model(turn, *role->weights, ModelChanged::Cause::Action, turn.description().actions[schema].name);
    }
    if (const auto space = space_searched(turn, action)) search_space(turn, *space);
    if (const auto speaker = object_passed(action, role->speaker)) mix_in(turn, *speaker, role->mood);
  }

  std::vector<systems::Tagged> recently_revealed(const TurnTransaction& game) const override {
    const PlotState state = recall_plot(config, game.notes());
    std::vector<systems::Tagged> recent;
    for (auto firing = state.firings.rbegin(); firing != state.firings.rend() && recent.size() < kRecentPoints;
         ++firing) {
      recent.push_back({config.points[firing->point].name, config.points[firing->point].tags});
    }
    return recent;
  }

  void list_strings(text::StringList& strings) const override {
    for (const Point& point : config.points) {
      if (point.text.place.source)
        strings.add("plot." + point.name, point.text, play::self_and_player(),
                    "What {player} learns. {self} is its title.");
      for (const MixIn& words : point.mix_ins)
        strings.add(words.key, words.text, play::self_and_player(), "How {self} tells {player} of that.");
    }
  }

  std::optional<text::Text> mix_in(TurnTransaction& turn, world::ObjectId speaker,
                                   std::string_view mood) const override {
    for (const Topic& topic : PlotView(turn).topics()) {
      const MixIn* words = find_mix_in(config.points[topic.point], turn.description(), speaker, mood);
      if (words == nullptr) continue;
      text::Text line = turn.narrator().line(turn.now(), words->text, words->key, speaker, turn.player());
      fire_point(turn, topic.point, {.speaker = turn.symbols().text(speaker), .mood = std::string(mood), .line = line});
      return line;
    }
    return std::nullopt;
  }

  // Something appeals as far as its weights lie in the direction that the player model has moved.
  void add_appeal(const TurnTransaction& game, play::AppealModel& model) const override {
    Weights shift = recall_model(config, game.notes());
    for (std::size_t style = 0; style < shift.size(); ++style) {
      shift[style] = game.loaded().appeal.playstyles * (shift[style] - config.start[style]);
      if (shift[style] != 0) model.playstyles.is_neutral = false;
    }
    const auto fit = [&](const Weights& weights) {
      return std::inner_product(shift.begin(), shift.end(), weights.begin(), 0.0);
    };
    for (const auto& [action, role] : config.actions) {
      if (role.weights) model.playstyles.by_action[action] = fit(*role.weights);
    }
    for (const auto& [motivation, weights] : config.motivations)
      model.playstyles.by_motivation[motivation] = fit(weights);
  }

  // To list the points would give the story away.
  std::vector<std::string_view> hidden_types() const override { return {"plot-point"}; }

  std::string map_note_key(const std::string& key, const play::NameMap& map) const override {
    for (const std::string prefix : {kFiredNotes, kPlacedNotes}) {
      if (key.starts_with(prefix)) return prefix + play::map_names(key.substr(prefix.size()), map);
    }
    return key;
  }

  std::string map_note_field(const std::string& key, const std::string& field,
                             const play::NameMap& map) const override {
    return key.starts_with(kPlacedNotes) || key == kActivePointsNote ? play::map_names(field, map) : field;
  }

  bool has_options() const override { return true; }

  // Where no action finds a point, the game would say so, and a simulated player does the same.
  void add_options(const TurnTransaction& game, std::vector<play::PlayerOption>& options) const override {
    if (config.spaces.size() == 0) return;
    const Layout layout = recall_plot(config, game.notes()).layout;
    for (const world::Action& action : finding_steps(game)) {
      const std::optional<SpaceId> space = space_searched(game, action);
      if (!space || !layout[*space]) continue;
      options.push_back(
          {game.symbols().text(action), kAppealOfFinding, [action](TurnTransaction& turn) { turn.perform(action); }});
    }
    const double appeal = kAppealOfFinding / config.spaces.size();
    for (SpaceId space = 0; space < layout.size(); ++space) {
      const std::optional<PointId> point = layout[space];
      if (!point || has_finding_action(game, space)) continue;
      const std::string& name = config.points[*point].name;
      options.push_back({"find " + name, appeal, [&name](TurnTransaction& turn) { find_point(turn, name); }});
    }
  }

  void add_content(const LoadedWorld& loaded, std::vector<play::ContentKind>& kinds) const override {
    const world::Situation situation = loaded.world.start();
    const PlotStatus start(config, situation);
    play::ContentKind kind{.name = "plot_point", .reached_in_turn = points_reached_in};
    for (PointId point = 0; point < config.points.size(); ++point) {
      if (!start.is_revealed(point)) kind.items.push_back(config.points[point].name);
    }
    kinds.push_back(std::move(kind));
  }
};

}  // namespace

std::unique_ptr<play::System> make_system() { return std::make_unique<PlotSystem>(); }

const PlotConfig& config_of(const LoadedWorld& loaded) { return loaded.systems.get<PlotSystem>().config; }

void set_placement(LoadedWorld& loaded, Placement placement) {
  loaded.systems.get<PlotSystem>().config.placement = placement;
}

void find_point(TurnTransaction& turn, std::string_view name) {
  const PlotConfig& plot = config_of(turn.loaded());
  const std::optional<PointId> point = plot.points.find(name);
  if (!point) {
    throw world::Refusal(world::Refusal::Code::BadRequest, "/point",
                         pddl::unknown("plot point", name, pddl::names_of(plot.points)));
  }
  const PlotView view(turn);
  const Layout& layout = view.state().layout;
  const auto space = std::ranges::find(layout, point);
  if (space == layout.end() || view.status().is_revealed(*point)) {
    throw world::Refusal(world::Refusal::Code::ActionInvalid, "/point",
                         fmt::format(R"("{}" cannot be found: it is {})", plot.points[*point].name,
                                     view.status().is_revealed(*point) ? "revealed already" : "in no space now"));
  }
  fire_point(turn, *point, {.space = plot.spaces[static_cast<SpaceId>(space - layout.begin())].name});
}

bool has_finding_action(const TurnTransaction& game, SpaceId space) {
  const PlotConfig& plot = config_of(game.loaded());
  const pddl::Description& description = game.description();
  return std::ranges::any_of(plot.actions, [&](const auto& entry) {
    const std::optional<std::size_t> parameter = entry.second.space;
    return parameter && description.is_a(description.objects[plot.spaces[space].object].type,
                                         description.actions[entry.first].parameters[*parameter].type);
  });
}

}  // namespace agley::plot
