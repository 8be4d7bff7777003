#include "planner/systems/plot/rules.hpp"

#include <algorithm>
#include <utility>

#include "planner/pddl/formula_builder.hpp"

namespace agley::plot {
namespace {

using pddl::Formula;
using pddl::Kind;

// The points of which a condition needs the predicate to be true, or an effect makes it so.
std::vector<PointId> mentioned(const pddl::Description& description, const PlotConfig& config,
                               pddl::PredicateId predicate, const Formula& formula, bool truth = true) {
  if (formula.kind == Kind::Atom) {
    if (!truth || formula.index != predicate || formula.parts.size() != 1) return {};
    if (formula.parts[0].kind != Kind::Object) return {};
    const auto point = config.points.find(description.objects[formula.parts[0].index].name);
    return point ? std::vector{*point} : std::vector<PointId>();
  }
  std::vector<PointId> points;
  if (formula.kind == Kind::Believes) return points;
  for (const Formula& part : formula.parts) {
    const bool is_first = &part == formula.parts.data();
    if (formula.kind == Kind::When && is_first) continue;
    const bool negates = formula.kind == Kind::Not || (formula.kind == Kind::Imply && is_first);
    std::ranges::copy(mentioned(description, config, predicate, part, truth != negates), std::back_inserter(points));
  }
  return points;
}

// Whether the condition is sure to be false while none of the points that it mentions is revealed.
bool needs_a_parent(const pddl::Description& description, const PlotConfig& config, const Formula& condition) {
  const auto part_needs = [&](const Formula& part) { return needs_a_parent(description, config, part); };
  if (condition.kind == Kind::And) return std::ranges::any_of(condition.parts, part_needs);
  if (condition.kind == Kind::Or) return std::ranges::all_of(condition.parts, part_needs);
  return condition.kind == Kind::Atom && !mentioned(description, config, config.revealed, condition).empty();
}

// Only the character who stands highest can have their finale, and then nobody else can.
void keep_to_one_character(PlotConfig& config) {
  std::vector<std::pair<StorylineId, PointId>> finales;
  for (StorylineId id = 0; id < config.storylines.size(); ++id) {
    if (!config.storylines[id].character) continue;
    for (const PointId finale : config.storylines[id].finales) finales.emplace_back(id, finale);
  }
  for (const auto& [storyline, finale] : finales) {
    Point& point = config.points[finale];
    point.condition.parts.push_back(config.storylines[storyline].leads);
    for (const auto& [rival, other] : finales) {
      if (rival != storyline) point.effect.parts.push_back(fact_about(config.closed, config.points[other]));
    }
  }
}

void add_completion(pddl::Description& description, const PlotConfig& config, pddl::PredicateId complete) {
  pddl::Schema axiom{.effect = pddl::atom(complete)};
  Formula any_character{.kind = Kind::Or};
  for (const Storyline& storyline : config.storylines) {
    if (!storyline.central && !storyline.character) continue;
    Formula any{.kind = Kind::Or};
    for (const PointId finale : storyline.finales) {
      any.parts.push_back(fact_about(config.revealed, config.points[finale]));
      axiom.place = config.points[finale].place;
    }
    (storyline.central ? axiom.condition : any_character).parts.push_back(std::move(any));
  }
  if (!any_character.parts.empty()) axiom.condition.parts.push_back(std::move(any_character));
  if (!axiom.condition.parts.empty()) description.axioms.push_back(std::move(axiom));
}

}  // namespace

void add_rules(pddl::Description& description, PlotConfig& config, pddl::PredicateId complete) {
  keep_to_one_character(config);
  add_completion(description, config, complete);
  std::vector<std::vector<PointId>> parents;
  parents.reserve(config.points.size());
  for (const Point& point : config.points) {
    if (!needs_a_parent(description, config, point.condition))
      config.roots.push_back(static_cast<PointId>(parents.size()));
    parents.push_back(mentioned(description, config, config.revealed, point.condition));
  }
  config.graph = Graph(std::move(parents));

  for (const PointId id : config.graph.order()) {
    Point& point = config.points[id];
    const Formula revealed = fact_about(config.revealed, point);
    Formula ways{.kind = Kind::Or};
    if (!point.effect.parts.empty()) ways.parts.push_back(revealed);  // whatever else reveals it fires it too

    point.closes = mentioned(description, config, config.closed, point.effect);
    point.condition.parts.push_back(pddl::negation(revealed));
    point.condition.parts.push_back(pddl::negation(fact_about(config.closed, point)));
    point.effect.parts.insert(point.effect.parts.begin(), revealed);
    if (!point.spaces.empty() || !point.mix_ins.empty()) ways.parts.push_back(point.condition);
    description.interventions.push_back(
        {.name = intervention_name(point), .condition = std::move(ways), .effect = point.effect, .place = point.place});
  }
}

}  // namespace agley::plot
