// `agley plot`: a world's plot points as a Graphviz picture. The story runs from left to right, with a tinted frame for
// each storyline.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <memory>

#include "planner/systems/plot/config.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/common.hpp"
#include "server/cli/common_flags.hpp"
#include "server/cli/dot.hpp"

namespace agley::cli {
namespace {

constexpr std::size_t kPointLabelWidth = 18;

struct PlotArguments {
  std::string world;
  std::string language;
  std::vector<std::string> storylines;
};

// Whether the condition asks for this point outright, and not in a branch of an `or`.
bool needs_outright(const pddl::Formula& condition, pddl::PredicateId revealed, pddl::ObjectId point) {
  if (condition.kind == pddl::Kind::Atom) {
    return condition.index == revealed && condition.parts.size() == 1 && condition.parts[0].index == point;
  }
  return condition.kind == pddl::Kind::And && std::ranges::any_of(condition.parts, [&](const pddl::Formula& part) {
           return needs_outright(part, revealed, point);
         });
}

class PlotDrawing {
 public:
  PlotDrawing(const play::LoadedWorld& loaded, const std::vector<std::string>& storylines)
      : loaded_(loaded), plot_(plot::config_of(loaded)), drawn_(plot_.points.size(), storylines.empty()) {
    for (const std::string& name : storylines) {
      const auto storyline = plot_.storylines.find(name);
      if (!storyline) throw pddl::InputError({}, pddl::unknown("storyline", name, pddl::names_of(plot_.storylines)));
      for (const plot::PointId point : plot_.storylines[*storyline].points) drawn_[point] = true;
    }
  }

  std::string dot() const {
    std::string text = fmt::format("digraph plot {{\n{}  graph [rankdir=LR, nodesep=0.15, ranksep=0.5];\n", kDotStyle);
    for (plot::StorylineId storyline = 0; storyline < plot_.storylines.size(); ++storyline) text += frame(storyline);
    for (plot::PointId point = 0; point < plot_.points.size(); ++point) {
      if (!drawn_[point]) continue;
      if (!plot_.points[point].storyline) text += node(point, false);
      text += arrows(point);
    }
    return text + "}\n";
  }

 private:
  std::string frame(plot::StorylineId id) const {
    const plot::Storyline& storyline = plot_.storylines[id];
    if (!drawn_[storyline.points.front()]) return {};
    const Tint& tint = kTints.at(id % kTints.size());
    std::string text = fmt::format(
        "  subgraph cluster_{} {{\n    label={}; style=\"rounded,filled\"; color=\"{}\"; fillcolor=\"{}\";\n", id,
        dot_string(storyline.name + (storyline.central ? " (central)" : "")), tint.line, tint.fill);
    for (const plot::PointId point : storyline.points) {
      text += "  " + node(point, std::ranges::count(storyline.finales, point) > 0);
    }
    return text + "  }\n";
  }

  std::string node(plot::PointId id, bool is_finale) const {
    const plot::Point& point = plot_.points[id];
    const std::string title = loaded_.narrator.name(loaded_.world.symbols(), point.object);
    return fmt::format("  p{} [label={}, tooltip={}{}{}];\n", id, dot_string(title, kPointLabelWidth),
                       dot_string(point.name), point.mix_ins.empty() ? "" : ", shape=ellipse",
                       is_finale ? ", peripheries=2" : "");
  }

  std::string arrows(plot::PointId id) const {
    const plot::Point& point = plot_.points[id];
    std::string text;
    for (const plot::PointId parent : plot_.graph.parents(id)) {
      if (!drawn_[parent]) continue;
      const bool outright = needs_outright(point.condition, plot_.revealed, plot_.points[parent].object);
      text += fmt::format("  p{} -> p{}{};\n", parent, id, outright ? "" : " [style=dashed]");
    }
    for (const plot::PointId other : point.closes) {
      if (!drawn_[other]) continue;
      text += fmt::format("  p{} -> p{} [color=\"#c0392b\", arrowhead=tee, constraint=false];\n", id, other);
    }
    return text;
  }

  const play::LoadedWorld& loaded_;
  const plot::PlotConfig& plot_;
  std::vector<bool> drawn_;
};

void run_plot(const PlotArguments& arguments) {
  pddl::Diagnostics warnings;
  play::LoadedWorld loaded = play::load_world(arguments.world, warnings);
  if (!arguments.language.empty()) loaded.narrator = loaded.narrator.speaking(arguments.language);
  print_diagnostics(warnings);
  if (!plot::config_of(loaded).present)
    throw pddl::InputError({}, fmt::format(R"("{}" has no plot.json)", arguments.world));
  print_result(PlotDrawing(loaded, arguments.storylines).dot());
}

void add_plot(CLI::App& app) {
  const auto arguments = std::make_shared<PlotArguments>();
  CLI::App& command = *app.add_subcommand("plot", "Draw a world's plot points, for Graphviz");
  add_world_path(command, arguments->world);
  add_language_flag(command, arguments->language);
  command.add_option("--storyline", arguments->storylines, "Draw only this storyline; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command.callback([arguments] { run_plot(*arguments); });
}

const Registration<Command> kPlotCommand{{"plot", add_plot}};

}  // namespace
}  // namespace agley::cli
