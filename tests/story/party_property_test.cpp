// Spoiled plans, parties and allies against the oracle's brute force, on random worlds.
#include "planner/pddl/formula_builder.hpp"
#include "planner/story/allies.hpp"
#include "planner/story/thwart.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::story {
namespace {

constexpr int kPartyWorlds = 200;
constexpr std::int64_t kNodesForAParty = 20'000;

// The oracle knows nothing of allies. It is told which single steps they stop, so what is tested is the search.
class PartyTrial {
 public:
  explicit PartyTrial(const oracle::RandomWorld& sample)
      : sample_(sample),
        start_(world::World(sample.description).start()),
        plan_(read_player_plan(start_, sample.settings, sample.plan)),
        allies_(sample.settings, sample.description.goal, start_, plan_),
        scene_(sample.with_player()),
        brute_force_(scene_),
        best_(oracle::best_story(scene_, brute_force_, [this](const oracle::Path& path, oracle::EdgeId id) {
          return !is_stopped(path, id);
        })) {}

  // Runs the search, and checks all that must hold whatever its budget.
  ThwartResult run(std::int64_t nodes) const {
    search::Budget budget(nodes);
    ThwartResult result = thwart(start_, sample_.settings, plan_, sample_.description.goal, budget);
    if (has_rescue(result.story)) {
      expect_plan_to_succeed(result);
    } else {
      EXPECT_TRUE(oracle::is_valid(start_, sample_.settings, plan_, sample_.description.goal, result));
    }
    if (result.thwarted) expect_no_idle_ally(result.story);
    EXPECT_FALSE(result.thwarted && (!best_ || scene_.is_better(oracle::rank_of(result.rank), best_->rank)))
        << "the oracle missed a valid story\n"
        << compared(result);
    EXPECT_TRUE(!result.proven || is_best(result)) << "wrongly proven\n" << compared(result);
    return result;
  }

  bool is_best(const ThwartResult& result) const {
    return !best_ || (result.thwarted && !scene_.is_better(best_->rank, oracle::rank_of(result.rank)));
  }

  bool has_story() const { return best_.has_value(); }

 private:
  bool is_stopped(const oracle::Path& path, oracle::EdgeId id) const {
    if (!sample_.settings.believability.allies) return false;
    const oracle::Graph& graph = brute_force_.graph();
    const auto action = [&](oracle::EdgeId edge) {
      return start_.symbols->action(pddl::read_call(sample_.description, graph.edges[edge].step->action->text));
    };
    world::Situation now = start_;
    for (const oracle::EdgeId edge : path) now.apply(action(edge));
    return allies_.rescue(now, std::span(plan_).subspan(graph.nodes[graph.edges[id].from].played), action(id))
        .has_value();
  }

  void expect_no_idle_ally(const Story& story) const {
    std::size_t played = 0;
    for (const Step& step : story.steps) {
      EXPECT_FALSE(allies_.rescue(step.before, std::span(plan_).subspan(played), step.action));
      played += step.by_player ? 1 : 0;
    }
  }

  void expect_plan_to_succeed(const ThwartResult& result) const {
    EXPECT_FALSE(result.thwarted);
    EXPECT_EQ(result.rank.plan_executed, plan_.size());
    world::Situation now = start_;
    for (const Step& step : result.story.steps) {
      ASSERT_TRUE(now.can_run(step.action)) << compared(result);
      now.apply(step.action);
      EXPECT_FALSE(now.holds(sample_.description.goal)) << compared(result);
    }
  }

  std::string compared(const ThwartResult& result) const {
    return "the planner: " + to_string(oracle::rank_of(result.rank)) + "\n" +
           to_string(oracle::tale_of(*start_.symbols, result.story, !result.thwarted)) + "the oracle: " +
           (best_ ? to_string(best_->rank) + "\n" + to_string(brute_force_.tell(best_->path)) : "no story");
  }

  const oracle::RandomWorld& sample_;
  world::Situation start_;
  std::vector<world::Action> plan_;
  Allies allies_;
  oracle::Scene scene_;
  oracle::BruteForce brute_force_;
  std::optional<oracle::BestStory> best_;
};

void count_spoiling(oracle::RandomWorld& sample, oracle::Random& random) {
  sample.settings.direction.thwart = Thwart::Plan;
  if (random.percent(60)) sample.description.goal = pddl::disjunction({});
}

bool is_spoiled(const oracle::RandomWorld& sample, const ThwartResult& result) {
  return result.thwarted && !result.story.steps.back().after.holds(sample.description.goal);
}

TEST(SpoilingProperty, FindsTheBestStoryAndProvesOnlyWhatIsSo) {
  oracle::Share proven("proven");
  oracle::Share spoiled("stories that end with a spoiled plan");
  oracle::for_random_worlds(kPartyWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    count_spoiling(sample, random);
    if (random.percent(60)) sample.settings.nodes_in_every_order = random.between(1, 3);
    const PartyTrial trial(sample);
    const ThwartResult result = trial.run(kNodesForAParty);
    EXPECT_TRUE(trial.is_best(result));
    proven.count(result.proven);
    spoiled.count(is_spoiled(sample, result));
    trial.run(random.between(0, 30));
  });
  EXPECT_TRUE(proven.is_at_least(95));
  EXPECT_TRUE(spoiled.is_at_least(10));
}

TEST(SpoilingProperty, IsSoundWhenPartialGroundingsComeFirst) {
  oracle::Share partial("spoiled plans from a partial grounding");
  oracle::for_random_worlds(kPartyWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    count_spoiling(sample, random);
    sample.settings.believability.rules_at_first = 0;
    const PartyTrial trial(sample);
    const ThwartResult result = trial.run(search::kDefaultNodes);
    EXPECT_EQ(result.thwarted, trial.has_story());
    if (is_spoiled(sample, result)) partial.count(!result.proven);
  });
  EXPECT_TRUE(partial.is_at_least(20));
}

// Gives Ann to a second player, who takes a step wherever the plan still runs with it.
void add_companion(oracle::RandomWorld& sample, oracle::Random& random) {
  const world::ObjectId ann = sample.description.objects.find("ann").value();
  sample.settings.companions = {ann};
  const world::Situation start = world::World(sample.description).start();
  const std::uint32_t place = random.below(static_cast<std::uint32_t>(sample.plan.size()) + 1);
  world::Situation now = start;
  const std::vector<world::Action> plan = read_player_plan(start, sample.settings, sample.plan);
  for (const world::Action& step : std::span(plan).first(place)) now.apply(step);
  const std::vector<world::Action> steps = now.actions_of(ann);
  if (steps.empty()) return;
  std::vector<std::string> mixed = sample.plan;
  mixed.insert(mixed.begin() + place, start.symbols->text(random.pick(steps)));
  try {
    read_player_plan(start, sample.settings, mixed);
    sample.plan = std::move(mixed);
  } catch (const world::Refusal&) {
    return;
  }
}

TEST(PartyProperty, FindsTheBestStoryAgainstTwoPlayers) {
  oracle::Share mixed("plans with a step of each");
  oracle::for_random_worlds(kPartyWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    const std::size_t alone = sample.plan.size();
    add_companion(sample, random);
    if (random.percent(40)) count_spoiling(sample, random);
    mixed.count(sample.plan.size() > alone);
    const PartyTrial trial(sample);
    EXPECT_TRUE(trial.is_best(trial.run(kNodesForAParty)));
  });
  EXPECT_TRUE(mixed.is_at_least(40));
}

// Ann and Bob come to share the hero's wish that the author's goal stay false.
void add_allies(oracle::RandomWorld& sample) {
  sample.settings.believability.allies = true;
  for (const char* name : {"hero", "ann", "bob"}) {
    const pddl::Formula character = pddl::object_term(sample.description.objects.find(name).value());
    sample.description.initial.push_back(
        pddl::atom(pddl::kIntends, {character, pddl::negation(sample.description.goal)}));
  }
}

TEST(AllyProperty, FindsTheBestStoryThatNoAllyStops) {
  oracle::Share rescued("stories with a rescue");
  oracle::for_random_worlds(kPartyWorlds / 2, [&](oracle::RandomWorld sample, oracle::Random& random) {
    add_allies(sample);
    if (random.percent(25)) sample.settings.direction.thwart = Thwart::Plan;
    if (random.percent(60)) sample.settings.nodes_in_every_order = random.between(1, 3);
    const PartyTrial trial(sample);
    const ThwartResult result = trial.run(kNodesForAParty);
    EXPECT_TRUE(trial.is_best(result));
    rescued.count(has_rescue(result.story));
    sample.settings.believability.rules_at_first = 0;
    PartyTrial(sample).run(search::kDefaultNodes);
  });
  EXPECT_TRUE(rescued.is_at_least(2));
}

}  // namespace
}  // namespace agley::story
