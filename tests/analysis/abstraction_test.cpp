// However objects are merged, nothing may be ruled out that an exact global task allows.
#include <map>

#include "planner/analysis/reachability_analysis.hpp"
#include "planner/analysis/step_verdict.hpp"
#include "tests/analysis/fixture.hpp"
#include "tests/oracle/rivalry.hpp"
#include "tests/oracle/seeds.hpp"
#include "tests/play/scratch_folder.hpp"

namespace agley::analysis {
namespace {

constexpr int kAbstractedWorlds = 60;

// Up to so many classes of each type, at random.
StoryState merged_at_random(const world::Situation& start, int most_classes, oracle::Random& random) {
  std::map<std::pair<pddl::TypeId, int>, world::ObjectId> first_in;
  std::vector<world::ObjectId> representatives;
  representatives.reserve(start.description().objects.size());
  for (const pddl::Object& object : start.description().objects) {
    const auto id = static_cast<world::ObjectId>(representatives.size());
    representatives.push_back(first_in.try_emplace({object.type, random.between(1, most_classes)}, id).first->second);
  }
  const StoryState state{start};
  state.origin->global_task = GlobalTask::merging({.start = start}, representatives, task::kMaxGroundRules);
  return state;
}

void expect_images_of_actions(const ReachabilityAnalysis& exact, const ReachabilityAnalysis& merged) {
  const task::Grounding& grounding = exact.global_task()->grounding();
  for (task::ActionId id = 0; id < grounding.task().first_axiom; ++id) {
    if (!exact.can_run(id)) continue;
    const std::optional<task::ActionId> image = merged.global_task()->find(grounding.action(id));
    ASSERT_TRUE(image && merged.can_run(*image)) << grounding.symbols().text(grounding.action(id));
    for (const world::ObjectId agent : grounding.task().rules[id].agents) {
      ASSERT_TRUE(!exact.could_want(id, agent) ||
                  merged.could_want(*image, merged.global_task()->representative(agent)))
          << grounding.symbols().text(grounding.action(id));
    }
  }
}

void expect_images_of_literals(const ReachabilityAnalysis& exact, const ReachabilityAnalysis& merged) {
  const task::Grounding& grounding = exact.global_task()->grounding();
  for (task::FactId fact = 0; fact < grounding.task().fact_count && !grounding.task().is_movement(fact); ++fact) {
    const pddl::Formula atom = grounding.symbols().formula(grounding.atom(fact));
    for (const pddl::Formula& literal : {atom, pddl::Formula{.kind = pddl::Kind::Not, .parts = {atom}}}) {
      ASSERT_TRUE(!exact.can_hold(literal) || merged.can_hold(literal)) << exact.state().description().show(literal);
    }
  }
}

void expect_sound_abstractions(const world::Situation& start, oracle::Random& random) {
  const StoryState real{start};
  const ReachabilityAnalysis exact(real, {});
  ASSERT_TRUE(exact.is_exact());
  for (const int most_classes : {1, 2, 3}) {
    const StoryState small = merged_at_random(start, most_classes, random);
    const ReachabilityAnalysis merged(small, {});
    ASSERT_NE(merged.global_task(), nullptr);
    expect_images_of_actions(exact, merged);
    expect_images_of_literals(exact, merged);
  }
}

TEST(Abstraction, IsSoundInRandomWorlds) {
  oracle::for_random_and_tangled_worlds(kAbstractedWorlds,
                                        [](const oracle::RandomWorld& sample, oracle::Random& random) {
                                          expect_sound_abstractions(world::World(sample.description).start(), random);
                                        });
}

// Whatever is true or can run in this situation, or in any mind inside it.
void expect_images_in_every_mind(const ReachabilityAnalysis& reachability, const world::Situation& now) {
  for (const world::Assignment& fact : now.state.all()) {
    if (world::is_function(fact.atom.head)) continue;
    ASSERT_TRUE(reachability.can_hold(now.symbols->formula(fact.atom))) << now.symbols->text(fact.atom);
  }
  for (pddl::SchemaId schema = 0; schema < now.description().actions.size(); ++schema) {
    for (const world::Action& action : now.applicable(schema)) {
      const std::optional<task::ActionId> image = reachability.global_task()->find(action);
      ASSERT_TRUE(image && reachability.can_run(*image)) << now.symbols->text(action);
    }
  }
  for (const world::State::Mind& mind : now.state.minds()) {
    expect_images_in_every_mind(reachability, now.believed_by(mind.character));
  }
}

// The actions that can run, after checking that each explained one is wanted.
std::vector<world::Action> expect_motives_for_explained_steps(const ReachabilityAnalysis& reachability,
                                                              const StoryState& now) {
  std::vector<world::Action> actions;
  for (pddl::SchemaId schema = 0; schema < now.description().actions.size(); ++schema) {
    std::ranges::move(now.situation.applicable(schema), std::back_inserter(actions));
  }
  for (const world::Action& action : actions) {
    if (now.symbols().agents(action).empty() || reachability.price(action) == 1) continue;
    search::Budget budget(200);
    EXPECT_NE(judge_step(now, action, budget).verdict, story::Verdict::Explained) << now.symbols().text(action);
  }
  return actions;
}

TEST(Abstraction, CoversEveryMindInRandomGames) {
  constexpr int kSteps = 4;
  const auto rivalry = [](const pddl::Description& rules) {
    return oracle::rivalry_of(world::World(rules).start().symbols);
  };
  const auto make = [&](std::uint64_t seed) { return oracle::belief_world(seed, rivalry); };
  oracle::for_worlds(make, kAbstractedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const StoryState start{world::World(sample.description).start()};
    const ReachabilityAnalysis reachability(start, {});
    if (!start.situation.may_be_mistaken() || reachability.global_task() == nullptr) return;
    StoryState now = start;
    for (int step = 0; step < kSteps; ++step) {
      expect_images_in_every_mind(reachability, now.situation);
      const std::vector<world::Action> actions = expect_motives_for_explained_steps(reachability, now);
      if (actions.empty()) break;
      now.take(actions[random.between(0, static_cast<int>(actions.size()) - 1)]);
    }
  });
}

TEST(Abstraction, IsSoundInTheExampleWorlds) {
  oracle::Random random(1);
  for (const char* name : {"aladdin", "goblin", "island", "keep", "manor", "village"}) {
    if (!std::filesystem::exists(play::kDomains / name)) continue;  // it went with a system that it needs
    SCOPED_TRACE(name);
    pddl::Diagnostics loading;
    expect_sound_abstractions(play::load_world(play::kDomains / name, loading).world.start(), random);
  }
}

TEST(Abstraction, KeepsLinksThroughIntegersAndTheDenialOfADerivedFact) {
  oracle::Random random(1);
  const auto loaded = load(R"((define (domain debts) (:types person)
      (:predicates (owes ?a ?b - person) (in-debt ?a - person) (proud ?a - person)) (:functions (gold ?a - person))
      (:derived (in-debt ?a - person) (exists (?b - person) (owes ?a ?b)))
      (:action work :parameters (?a - person) :agents (?a) :effect (increase (gold ?a) 1))
      (:action repay :parameters (?a ?b - person) :agents (?a) :precondition (> (gold ?a) 2) :effect (not (owes ?a ?b)))
      (:action boast :parameters (?a - person) :agents (?a) :precondition (not (in-debt ?a)) :effect (proud ?a))))",
                           R"((define (problem day) (:domain debts) (:objects ann bob cy - person)
      (:init (owes ann bob) (intends ann (proud ann))) (:goal (proud ann))))");
  expect_sound_abstractions(loaded.world.start(), random);
}

}  // namespace
}  // namespace agley::analysis
