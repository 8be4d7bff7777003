// The search without a player and the oracle's brute force, on one random world.
#pragma once

#include <string>
#include <vector>

#include "planner/story/solve.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/random.hpp"
#include "tests/oracle/random_world.hpp"

namespace agley::story {

class SolveTrial {
 public:
  explicit SolveTrial(const oracle::RandomWorld& sample)
      : sample_(sample),
        start_(world::World(sample.description).start()),
        scene_(sample.without_player()),
        brute_force_(scene_, oracle::kMostNodes, oracle::Steps::WithOpenIntentions) {}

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
    Solution solution = solve(start_, sample_.description.goal, options, budget);
    EXPECT_GE(budget.left(), 0);
    EXPECT_TRUE(oracle::is_valid(start_, sample_.description.goal, options, solution));
    expect_true_claims(aim, solution);
    return solution;
  }

  std::string text(const Solution& solution) const {
    std::string all;
    for (const Story& story : solution.stories) all += to_string(oracle::tale_of(*start_.symbols, story));
    return all;
  }

 private:
  void expect_true_claims(Aim aim, const Solution& solution) const {
    const auto best =
        aim == Aim::Cheapest ? brute_force_.cheapest_story(required_) : brute_force_.shortest_story(required_);
    if (!best) {
      EXPECT_NE(solution.outcome, search::Outcome::Solved) << "the oracle missed a story\n" << text(solution);
      return;
    }
    const std::string compared =
        "the planner:\n" + text(solution) + "the oracle:\n" + to_string(brute_force_.tell(best->path));
    EXPECT_NE(solution.outcome, search::Outcome::Impossible) << compared;
    if (solution.stories.empty() || !solution.proven || aim == Aim::AnyStory) return;
    const auto length = static_cast<double>(solution.stories[0].steps.size());
    EXPECT_NEAR(aim == Aim::Cheapest ? cost_of(solution.stories[0]) : length, best->cost, 1e-9) << "wrongly proven\n"
                                                                                                << compared;
  }

  const oracle::RandomWorld& sample_;
  world::Situation start_;
  oracle::Scene scene_;
  oracle::BruteForce brute_force_;
  std::vector<const oracle::Action*> required_;
};

}  // namespace agley::story
