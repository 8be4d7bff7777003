// Stories without a player against the oracle's brute force, on random worlds.
#include <boost/algorithm/string/replace.hpp>
#include <set>

#include "planner/story/solve.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/planner_checks.hpp"
#include "tests/oracle/seeds.hpp"
#include "tests/story/solve_trial.hpp"

namespace agley::story {
namespace {

using search::Outcome;

constexpr int kSolvedWorlds = 120;
constexpr std::int64_t kNodesToSolve = 200'000;

std::set<world::Action> actions_in(const Story& story) {
  std::set<world::Action> actions;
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

TEST(SolveProperty, IsSoundWhenPartialGroundingsComeFirst) {
  oracle::Share decided("solved or impossible");
  oracle::for_random_worlds(kSolvedWorlds, [&](oracle::RandomWorld sample, oracle::Random& random) {
    sample.settings.believability.rules_at_first = 0;
    SolveTrial trial(sample);
    if (random.percent(25)) trial.require_a_step(random);
    search::Budget budget;
    decided.count(trial.run(random.pick(std::array{Aim::AnyStory, Aim::Shortest}), budget).outcome !=
                  Outcome::OutOfBudget);
  });
  EXPECT_TRUE(decided.is_at_least(90));
}

// A tangled world in which the characters and the author each want something that a random walk brought about.
oracle::RandomWorld tangled_wishes(std::uint64_t seed) {
  oracle::RandomWorld world = oracle::tangled_world(seed);
  oracle::Random random(~seed);
  oracle::Interpreter twin(world.description);
  const oracle::State* start = twin.initial_state();
  const oracle::State* state = start;
  for (int left = 100; left > 0; --left) {
    if (const oracle::Transition* step =
            twin.all_actions().empty() ? nullptr : twin.step(random.pick(twin.all_actions()), state)) {
      state = step->after;
    }
  }
  std::vector<std::string> changes{"(on)"};
  for (const oracle::State* side : {start, state}) {
    for (const oracle::TermId fact : side->facts) {
      if (start->facts.contains(fact) != state->facts.contains(fact))
        changes.push_back(twin.terms.text({fact, side == state}));
    }
  }
  std::string wishes = "(:init";
  for (const std::string name : {"hero", "ann", "ann", "bob"})
    wishes += " (intends " + name + " " + random.pick(changes) + ")";
  boost::algorithm::replace_first(world.problem, "(:init", wishes);
  world.problem = world.problem.substr(0, world.problem.find("(:goal")) + "(:goal " + random.pick(changes) + "))";
  world.description = oracle::describe(world.domain, world.problem);
  return world;
}

TEST(SolveProperty, IsSoundInTangledWorlds) {
  oracle::Share solved("solved");
  oracle::for_worlds(tangled_wishes, kSolvedWorlds / 4, [&](oracle::RandomWorld sample, oracle::Random& random) {
    if (random.percent(30)) sample.settings.believability.rules_at_first = 0;
    search::Budget budget;
    solved.count(SolveTrial(sample).run(Aim::Shortest, budget).outcome == Outcome::Solved);
  });
  EXPECT_TRUE(solved.is_at_least(20));
}

// Three like servants, some of whom start with a wish or a thing. A step that looks promising often has no reason, so
// a search must come back to states that it passed over as renamings of others.
oracle::RandomWorld household(std::uint64_t seed) {
  oracle::Random random(seed);
  oracle::RandomWorld world{.domain = R"((define (domain d) (:types servant)
    (:predicates (up ?s - servant) (keyed ?s - servant) (paid ?s - servant) (open) (rung) (done))
    (:action rise :parameters (?s - servant) :agents (?s) :precondition (not (up ?s)) :effect (up ?s))
    (:action pass :parameters (?s ?t - servant) :agents (?s) :precondition (and (keyed ?s) (up ?t))
      :effect (and (not (keyed ?s)) (keyed ?t))))"};
  const auto some = [&](std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += random.percent(50) ? part : "";
    return text;
  };
  for (const std::string name : {"open", "rung", "done"}) {
    world.domain += "\n(:action make-" + name + " :parameters (?s ?t - servant) :agents (" +
                    random.one_of({"?s", "?s", "?s ?t", ""});
    world.domain += ") :precondition (and (up ?s) " +
                    some({"(not (= ?s ?t))", "(up ?t)", "(keyed ?t)", name == "open" ? "" : "(open)"});
    world.domain += ") :effect (and (" + name + ")" + some({"(paid ?s)", "(not (up ?t))", "(not (keyed ?s))"}) + "))";
  }
  world.domain += ")";
  std::string facts = "(keyed a)";
  const std::string wishes = random.one_of({"(intends ? (and (done) (rung)))", "(intends ? (done)) (intends ? (rung))",
                                            "(intends ? (paid ?))"}) +
                             "(intends ? (open))";
  for (const std::string name : {"a", "b", "c"}) {
    facts += boost::algorithm::replace_all_copy(wishes + (random.percent(30) ? "(up ?)" : ""), "?", name);
  }
  world.problem =
      "(define (problem p) (:domain d) (:objects a b c - servant) (:init " + facts + ") (:goal (and (rung) (done))))";
  world.description = oracle::describe(world.domain, world.problem);
  world.settings.believability.no_detours = random.percent(30);
  return world;
}

TEST(SolveProperty, IsSoundAmongInterchangeableCharacters) {
  oracle::Share solved("solved");
  oracle::for_worlds(household, kSolvedWorlds / 4, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    SolveTrial trial(sample);
    if (random.percent(25)) trial.require_a_step(random);
    search::Budget budget;
    solved.count(trial.run(Aim::Shortest, budget).outcome == Outcome::Solved);
  });
  EXPECT_TRUE(solved.is_at_least(20));
}

// Whether each step is explained without a detour, by steps that are so themselves.
bool needs_no_detour(const oracle::Graph& strict, const oracle::Tale& tale) {
  oracle::NodeId node = 0;
  return std::ranges::all_of(tale.steps, [&](const oracle::Tale::Step& step) {
    const oracle::Edge& edge = strict.edges[*std::ranges::find(
        strict.nodes[node].edges, step.action, [&](oracle::EdgeId id) { return strict.edges[id].step->action->text; })];
    node = edge.to;
    return edge.usable;
  });
}

TEST(SolveProperty, TellsNoDetourThatAStoryCanDoWithout) {
  oracle::Share plain("stories told without a detour, of those that can be");
  oracle::for_random_worlds(kSolvedWorlds, [&](oracle::RandomWorld sample, oracle::Random&) {
    sample.settings.believability.no_detours = false;
    search::Budget budget;
    const Solution solution = SolveTrial(sample).run(Aim::AnyStory, budget, 3);
    sample.settings.believability.no_detours = true;
    oracle::Scene scene = sample.without_player();
    const oracle::BruteForce strict(scene, oracle::kMostNodes, oracle::Steps::WithOpenIntentions);
    for (const Story& story : solution.stories) {
      if (story.steps.empty()) continue;
      const oracle::Tale tale = oracle::tale_of(*story.steps[0].before.symbols, story);
      if (!needs_no_detour(strict.graph(), tale)) continue;
      try {
        oracle::validate(scene, tale);
        plain.count(true);
      } catch (const oracle::Invalid&) {
        plain.count(false);
      }
    }
  });
  EXPECT_TRUE(plain.is_at_least(99));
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
        EXPECT_FALSE(std::ranges::includes(actions_in(stories[later]), actions_in(stories[earlier]), std::less<>()));
      }
    }
  });
  EXPECT_TRUE(several.is_at_least(5));
}

}  // namespace
}  // namespace agley::story
