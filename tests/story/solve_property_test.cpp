// Stories without a player against the oracle's brute force, on random worlds.
#include <set>

#include "planner/story/solve.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::story {
namespace {

using search::Outcome;

constexpr int kSolvedWorlds = 120;
constexpr std::int64_t kNodesToSolve = 200'000;

class SolveTrial {
 public:
  explicit SolveTrial(const oracle::RandomWorld& sample)
      : sample_(sample), world_(sample.description), scene_(sample.without_player()), brute_force_(scene_) {}

  // Asks for some explained step that can come early, whether or not any story has it.
  void require_a_step(oracle::Random& random) {
    const oracle::Graph& graph = brute_force_.graph();
    std::vector<const oracle::Action*> early;
    for (const oracle::Edge& edge : graph.edges) {
      if (edge.usable && early.size() < 12) early.push_back(edge.step->action);
    }
    if (!early.empty()) required_.push_back(random.pick(early));
  }

  // Checks everything that holds whatever the budget is.
  Solution run(Aim aim, search::Budget& budget, std::uint32_t count = 1) const {
    SolveOptions options{.aim = aim, .count = count, .believability = sample_.settings.believability};
    std::string asked =
        "aim " + std::to_string(static_cast<int>(aim)) + ", " + std::to_string(budget.left()) + " nodes";
    for (const oracle::Action* action : required_) {
      options.required.push_back(pddl::read_call(sample_.description, action->text));
      asked += ", requiring " + action->text;
    }
    SCOPED_TRACE(asked);
    Solution solution = solve(world_.start(), sample_.description.goal, options, budget);
    EXPECT_GE(budget.left(), 0);
    EXPECT_TRUE(oracle::is_valid(world_.start(), sample_.description.goal, options, solution));
    expect_true_claims(aim, solution);
    return solution;
  }

  std::string text(const Solution& solution) const {
    std::string all;
    for (const Story& story : solution.stories) all += to_string(oracle::tale_of(*world_.start().grounding, story));
    return all;
  }

 private:
  void expect_true_claims(Aim aim, const Solution& solution) const {
    const auto best =
        aim == Aim::Cheapest ? brute_force_.cheapest_story(required_) : brute_force_.shortest_story(required_);
    if (!best) {
      EXPECT_NE(solution.outcome, Outcome::Solved) << "the oracle missed a story\n" << text(solution);
      return;
    }
    const std::string compared =
        "the planner:\n" + text(solution) + "the oracle:\n" + to_string(brute_force_.tell(best->path));
    EXPECT_NE(solution.outcome, Outcome::Impossible) << compared;
    if (solution.stories.empty() || !solution.proven || aim == Aim::AnyStory) return;
    const auto length = static_cast<std::int64_t>(solution.stories[0].steps.size());
    EXPECT_EQ(aim == Aim::Cheapest ? solution.cost : length, best->cost) << "wrongly proven\n" << compared;
  }

  const oracle::RandomWorld& sample_;
  world::World world_;
  oracle::Scene scene_;
  oracle::BruteForce brute_force_;
  std::vector<const oracle::Action*> required_;
};

std::set<world::ActionId> actions_in(const Story& story) {
  std::set<world::ActionId> actions;
  for (const Step& step : story.steps) actions.insert(step.action);
  return actions;
}

TEST(SolveProperty, DecidesNearlyEveryWorldAndIsSoundWithinAnyBudget) {
  oracle::Share decided("solved or impossible");
  oracle::Share proven("proven shortest or cheapest");
  oracle::for_random_worlds(kSolvedWorlds, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    SolveTrial trial(sample);
    if (random.percent(25)) trial.require_a_step(random);
    for (const Aim aim : {Aim::AnyStory, Aim::Shortest, Aim::Cheapest}) {
      search::Budget ample(kNodesToSolve);
      const Solution solution = trial.run(aim, ample);
      decided.count(solution.outcome != Outcome::OutOfBudget);
      if (aim != Aim::AnyStory && solution.outcome == Outcome::Solved) proven.count(solution.proven);

      const int nodes = random.between(0, 30);
      search::Budget tight(nodes);
      search::Budget again(nodes);
      EXPECT_EQ(trial.text(trial.run(aim, tight)), trial.text(trial.run(aim, again)));
      EXPECT_EQ(tight.used(), again.used());
    }
  });
  EXPECT_TRUE(decided.is_at_least(97));
  EXPECT_TRUE(proven.is_at_least(95));
}

TEST(SolveProperty, GivesStoriesThatDiffer) {
  oracle::Share several("worlds with several stories");
  oracle::for_random_worlds(kSolvedWorlds / 2, [&](const oracle::RandomWorld& sample, oracle::Random&) {
    const SolveTrial trial(sample);
    search::Budget budget(1000);
    const std::vector<Story> stories = trial.run(Aim::AnyStory, budget, 3).stories;
    EXPECT_LE(stories.size(), 3U);
    several.count(stories.size() > 1);
    for (std::size_t later = 1; later < stories.size(); ++later) {
      for (std::size_t earlier = 0; earlier < later; ++earlier) {
        EXPECT_FALSE(std::ranges::includes(actions_in(stories[later]), actions_in(stories[earlier])));
      }
    }
  });
  EXPECT_TRUE(several.is_at_least(5));
}

}  // namespace
}  // namespace agley::story
