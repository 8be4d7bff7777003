// The planner's three costs in the goblin's world: loading it, taking one step, and finding one story.
#include <benchmark/benchmark.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "planner/play/world_folder.hpp"
#include "planner/story/thwart.hpp"

namespace agley {
namespace {

const std::filesystem::path kFolder = AGLEY_SOURCE_DIR "/domains/goblin";

const play::LoadedWorld& goblin() {
  pddl::Diagnostics warnings;
  static const play::LoadedWorld loaded = play::load_world(kFolder, warnings);
  return loaded;
}

std::vector<world::Action> plan_of(const world::Situation& start, const std::string& request) {
  const std::vector<std::string> steps = nlohmann::json::parse(std::ifstream(kFolder / request)).at("plan");
  return story::read_player_plan(start, goblin().story, steps);
}

void loading(benchmark::State& timer) {
  while (timer.KeepRunning()) benchmark::DoNotOptimize(world::World(goblin().world.description()));
}

// Outside a search, axioms included. A search takes its steps in a small ground task.
void one_step(benchmark::State& timer) {
  const world::Situation start = goblin().world.start();
  const std::vector<world::Action> plan = plan_of(start, "errand.json");
  while (timer.KeepRunningBatch(std::ssize(plan))) {
    world::Situation now = start;
    for (const world::Action& action : plan) now.apply(action);
    benchmark::DoNotOptimize(now);
  }
}

// Grounding included.
void one_story(benchmark::State& timer, const std::string& request) {
  story::StorySettings settings = goblin().story;
  settings.direction.suspense = false;  // which would go on to retime the story
  const world::Situation start = goblin().world.start();
  const std::vector<world::Action> plan = plan_of(start, request);
  std::int64_t nodes = 0;
  while (timer.KeepRunning()) {
    search::Budget budget;
    benchmark::DoNotOptimize(story::thwart(start, settings, plan, start.description().goal, budget));
    nodes = budget.used();
  }
  timer.counters["nodes"] = static_cast<double>(nodes);
}

BENCHMARK(loading)->Unit(benchmark::kMillisecond);
BENCHMARK(one_step);
BENCHMARK_CAPTURE(one_story, errand, "errand.json")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(one_story, theft, "theft.json")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace agley
