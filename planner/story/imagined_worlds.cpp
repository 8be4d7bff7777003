#include "planner/story/imagined_worlds.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace agley::story {
namespace {

using task::ActionId;

class ImaginedWorlds {
 public:
  // The steps from the story's start, and the minds that the last of them are in.
  struct Line {
    std::vector<ActionId> steps;
    std::vector<world::ObjectId> believers;
  };

  explicit ImaginedWorlds(Explainer& explainer) : space_(explainer.space()), explainer_(explainer) {}

  // The line's last step is taken at the vertex, for this reason. It ends, since each answer rests on earlier ones.
  void add(Line line, VertexId vertex, world::ObjectId agent, const Explanation& reason) {
    vertex = space_.believed_by(vertex, agent);
    if (!seen_.emplace(line.steps, vertex, agent).second) return;
    if (line.believers.empty() || line.believers.back() != agent) line.believers.push_back(agent);
    vertex = space_.step(vertex, line.steps.back());
    const std::size_t place = lines_.size();
    lines_.emplace_back();
    for (Frame frame = reason.frame; const ActionId action : reason.steps) {
      line.steps.push_back(action);
      for (const world::ObjectId other : space_.task().rules[action].agents) {
        if (space_.needs_reasons(action) && other != frame.planner)
          add(line, vertex, other, explainer_.explanation(vertex, action, other, frame));
      }
      frame = frame.after(1);
      vertex = space_.step(vertex, action);
    }
    lines_[place] = std::move(line);
  }

  std::vector<IntendedWorld> beside(Steps story) const {
    const auto lifted = [&](ActionId action) -> const world::Action& { return space_.lift(action); };
    std::vector<IntendedWorld> worlds;
    for (const Line& line : lines_) {
      const auto fork = std::ranges::mismatch(line.steps, story, {}, lifted, lifted).in1;
      const auto contains_it = [&](const Line& other) {
        return other.believers == line.believers && (other.steps.size() > line.steps.size() || &other < &line) &&
               std::ranges::mismatch(line.steps, other.steps).in1 == line.steps.end();
      };
      if (fork == line.steps.end() || std::ranges::any_of(lines_, contains_it)) continue;
      IntendedWorld& world = worlds.emplace_back(
          IntendedWorld{.after = static_cast<std::uint32_t>(fork - line.steps.begin()), .believers = line.believers});
      std::transform(fork, line.steps.end(), std::back_inserter(world.steps), lifted);
    }
    std::ranges::stable_sort(worlds, {}, &IntendedWorld::after);
    return worlds;
  }

 private:
  StateSpace& space_;
  Explainer& explainer_;
  std::vector<Line> lines_;
  std::set<std::tuple<std::vector<ActionId>, VertexId, world::ObjectId>> seen_;
};

}  // namespace

std::vector<IntendedWorld> imagined_worlds(Explainer& explainer, const ExplainedPlan& story) {
  ImaginedWorlds worlds(explainer);
  ImaginedWorlds::Line line;
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    line.steps.push_back(story.steps[index]);
    const world::Agents& agents = explainer.space().task().rules[story.steps[index]].agents;
    for (std::size_t agent = 0; agent < story.reasons[index].size(); ++agent)
      worlds.add(line, story.vertices[index], agents[agent], story.reasons[index][agent]);
  }
  return worlds.beside(story.steps);
}

}  // namespace agley::story
