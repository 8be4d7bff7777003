// The planner's three costs in the goblin's world: grounding it, taking one step, and finding one story.
#include <benchmark/benchmark.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "planner/game/world_folder.hpp"
#include "planner/story/thwart.hpp"
#include "planner/world/stepper.hpp"

namespace agley {
namespace {

const std::filesystem::path kFolder = AGLEY_SOURCE_DIR "/domains/goblin";

const game::LoadedWorld& goblin() {
  pddl::Diagnostics warnings;
  static const game::LoadedWorld loaded = game::load_world(kFolder, warnings);
  return loaded;
}

std::vector<world::ActionId> plan_of(const std::string& request) {
  const std::vector<std::string> steps = nlohmann::json::parse(std::ifstream(kFolder / request)).at("plan");
  return story::read_player_plan(goblin().world.start(), goblin().story, steps);
}

void grounding(benchmark::State& timer) {
  const auto description = std::make_shared<const pddl::Description>(goblin().world.description());
  const world::Seeds seeds{.facts = description->initial};
  while (timer.KeepRunning()) benchmark::DoNotOptimize(world::Grounding(description, seeds));
  timer.counters["rules"] = static_cast<double>(goblin().world.start().grounding->task().rules.size());
}

// In the whole world, axioms included. A search takes its steps in a much smaller part of it.
void one_step(benchmark::State& timer) {
  const world::Situation& start = goblin().world.start();
  const std::vector<world::ActionId> plan = plan_of("errand.json");
  world::Stepper stepper(start.grounding->task());
  world::State state;
  while (timer.KeepRunningBatch(std::ssize(plan))) {
    state = start.state;
    for (const world::ActionId action : plan) stepper.apply(start.grounding->task().rules[action], state);
    benchmark::DoNotOptimize(state);
  }
}

void one_story(benchmark::State& timer, const std::string& request) {
  const std::vector<world::ActionId> plan = plan_of(request);
  const world::World& world = goblin().world;
  std::int64_t nodes = 0;
  while (timer.KeepRunning()) {
    search::Budget budget;
    benchmark::DoNotOptimize(story::thwart(world.start(), goblin().story, plan, world.description().goal, budget));
    nodes = budget.used();
  }
  timer.counters["nodes"] = static_cast<double>(nodes);
}

BENCHMARK(grounding)->Unit(benchmark::kMillisecond);
BENCHMARK(one_step);
BENCHMARK_CAPTURE(one_story, errand, "errand.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(one_story, theft, "theft.json")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace agley
