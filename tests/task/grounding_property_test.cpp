// What a request grounds, and the stepper, against the oracle's interpreter and its brute force, on random worlds.
#include <set>

#include "planner/task/grounding.hpp"
#include "planner/task/stepper.hpp"
#include "planner/world/world.hpp"
#include "tests/oracle/brute_force.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::task {
namespace {

using Others = GroundingScope::Others;

constexpr std::uint64_t kGroundWorlds = 100;
constexpr int kGroundWalkLength = 12;

world::Action action_from(const world::Situation& situation, const std::string& text) {
  return situation.symbols->action(pddl::read_call(situation.description(), text));
}

// Walks a task and the oracle's world side by side.
class GroundWalk {
 public:
  GroundWalk(const Grounding& grounding, oracle::Interpreter& twin, const oracle::State* start)
      : grounding_(grounding),
        task_(grounding.task()),
        here_(grounding.situation()),
        state_(grounding.start()),
        twin_(twin),
        there_(start),
        stepper_(task_) {}

  // Every action that can run must be in the task if `is_due` says so.
  void run(oracle::Random& random, const std::function<bool(const oracle::Action&)>& is_due) {
    for (int left = kGroundWalkLength; left > 0; --left) {
      SCOPED_TRACE("after" + walked_);
      ASSERT_EQ(followed_facts(), twin_.facts_of(there_));
      ASSERT_NO_FATAL_FAILURE(compare_goals());
      const std::set<std::string> actions = applicable();
      ASSERT_EQ(actions, twin_applicable(is_due));
      if (actions.empty()) break;
      take(random.pick(actions));
    }
    for (const Taken& step : taken_) {
      ASSERT_EQ(describe(step.events), describe(step.twin_events)) << "the trace of the last step of" << step.walked;
    }
  }

 private:
  using Events = std::vector<oracle::Event>;

  struct Taken {
    std::string walked;
    Events events;
    Events twin_events;
  };

  oracle::Literal translated(Literal literal) {
    const std::string text = here_.symbols->text(grounding_.atom(literal.fact()));
    const bool moves = task_.is_movement(literal.fact());
    return {moves ? twin_.terms[twin_.terms.read("(= " + text + " 0)")].parts[0] : twin_.terms.read(text),
            literal.positive()};
  }

  oracle::Literals translated(std::span<const Literal> literals) {
    oracle::Literals result;
    for (const Literal literal : literals) result.insert(translated(literal));
    return result;
  }

  // The oracle gets no chance to settle them.
  std::vector<std::string> followed_facts() {
    oracle::State told;
    for (const std::string& fact : here_.facts()) twin_.add_fact(twin_.terms.read(fact), told);
    return twin_.facts_of(&told);
  }

  void compare_goals() {
    const pddl::Formula& goal = here_.description().goal;
    for (const bool truth : {true, false}) {
      ASSERT_EQ(holds(grounding_.compile(goal, {}, truth), state_),
                twin_.holds(twin_.terms.ground(goal), there_) == truth);
    }
    for (IntentionId id = 0; id < task_.intentions.size(); ++id) {
      const Intention& intention = task_.intentions[id];
      const std::string& text = here_.symbols->text(grounding_.intention(id).goal);
      const bool met = twin_.holds(twin_.terms.read(text), there_);
      ASSERT_EQ(holds(intention.goal, state_), met) << text;
      ASSERT_NE(holds(intention.unmet, state_), met) << text;
      ASSERT_EQ(state_.holds(intention.held), here_.is_held(grounding_.intention(id))) << text;
      ASSERT_EQ(grounding_.find(grounding_.intention(id)), id) << text;
    }
  }

  std::set<std::string> applicable() const {
    std::set<std::string> texts;
    for (ActionId id = 0; id < task_.first_axiom; ++id) {
      if (holds(task_.rules[id].condition, state_)) texts.insert(here_.symbols->text(grounding_.action(id)));
    }
    return texts;
  }

  std::set<std::string> twin_applicable(const std::function<bool(const oracle::Action&)>& is_due) {
    std::set<std::string> texts;
    for (const oracle::Action* action : twin_.all_actions()) {
      if (!twin_.can_run(action, there_)) continue;
      if (is_due(*action) || grounding_.find(action_from(here_, action->text))) texts.insert(action->text);
    }
    return texts;
  }

  void take(const std::string& text) {
    const ActionId action = grounding_.find(action_from(here_, text)).value();
    const Rule& rule = task_.rules[action];
    const oracle::Transition& step = *twin_.step(twin_.read_action(text), there_);
    EXPECT_EQ(std::vector(rule.agents.begin(), rule.agents.end()), step.action->agents) << text;
    EXPECT_EQ(rule.cost(state_), twin_.cost(step)) << text;

    const State before = state_;
    State untraced = state_;
    stepper_.apply(action, untraced);
    Trace trace;
    stepper_.apply(action, state_, &trace);
    EXPECT_TRUE(untraced == state_) << text << " ends elsewhere if it is traced";
    here_ = grounding_.follow(here_, before, state_);

    Events events;
    for (std::size_t index = 0; index < trace.size(); ++index) {
      events.push_back({translated(trace[index].needs), translated(trace[index].gives), translated(trace[index].cuts)});
    }
    for (const oracle::Event& event : step.events) {
      given_.insert(event.gives.begin(), event.gives.end());
      for (const oracle::Literal literal : event.needs) needed_.insert(literal.fact);
    }
    there_ = step.after;
    walked_ += " " + text;
    taken_.push_back({walked_, std::move(events), step.events});
  }

  // Only what can be part of a causal link on this walk counts, since a grounding may drop the rest.
  std::string describe(const oracle::Event& event) const {
    std::string text = "needs";
    for (const oracle::Literal literal : event.needs) {
      if (given_.contains(literal)) text += " " + twin_.terms.text(literal);
    }
    for (const oracle::Literals* literals : {&event.gives, &event.cuts}) {
      text += literals == &event.gives ? ", gives" : ", cuts";
      for (const oracle::Literal literal : *literals) {
        if (needed_.contains(literal.fact)) text += " " + twin_.terms.text(literal);
      }
    }
    return text;
  }

  // The rules leave the order of derived facts that change together partly open, so each run of them is sorted.
  std::vector<std::string> describe(const Events& events) const {
    std::vector<std::string> texts;
    std::ptrdiff_t run_length = 0;
    for (const oracle::Event& event : events) {
      const oracle::Term* fact = event.gives.empty() ? nullptr : &twin_.terms[event.gives.begin()->fact];
      const bool derived =
          fact != nullptr && fact->kind == pddl::Kind::Atom && here_.description().predicates[fact->index].derived;
      texts.push_back(describe(event));
      run_length = derived ? run_length + 1 : 0;
      std::sort(texts.end() - run_length, texts.end());
    }
    return texts;
  }

  const Grounding& grounding_;
  const Task& task_;
  world::Situation here_;
  State state_;
  oracle::Interpreter& twin_;
  const oracle::State* there_;
  Stepper stepper_;
  std::string walked_;
  std::vector<Taken> taken_;
  oracle::Literals given_;
  oracle::Facts needed_;
};

// From the start or from any state, with or without a new character, and with any of the actions given.
void walk_in(Others others, const oracle::RandomWorld& sample, oracle::Random& random) {
  world::StateEdit edit;
  pddl::Description description = sample.description;
  if (random.percent(20)) {
    edit.objects = {{"zoe", "character"}};
    pddl::declare_object(description, "zoe", "character");
  }
  oracle::Interpreter twin(description);
  if (random.percent(50)) edit.facts = oracle::any_well_typed_facts(twin.terms, random);
  const world::Situation start = world::World(sample.description).situate(edit);

  GroundingScope selection{.others = others, .goal = &description.goal};
  if (others != Others::None && random.percent(40)) selection.character = description.objects.find("hero");
  if (others == Others::Motivated && selection.character) selection.party.members = {*selection.character};
  const std::uint32_t chance = others == Others::None ? random.pick(std::array{10U, 40U, 90U}) : random.below(2) * 10;
  std::set<std::string> given;
  for (const oracle::Action* action : twin.all_actions()) {
    if (!random.percent(chance)) continue;
    given.insert(action->text);
    selection.given.push_back(action_from(start, action->text));
  }
  SCOPED_TRACE("from " + testing::PrintToString(edit.facts) + (edit.objects.empty() ? "" : " with zoe") +
               (selection.character ? " for hero" : "") + ", given " + testing::PrintToString(given));
  const std::optional<Grounding> grounding = Grounding::of(start, selection);
  ASSERT_TRUE(grounding.has_value());
  EXPECT_TRUE(others != Others::None || grounding->task().first_axiom == given.size());
  GroundWalk(*grounding, twin, edit.facts ? twin.read_state(*edit.facts) : twin.initial_state())
      .run(random, [&](const oracle::Action& action) {
        return given.contains(action.text) ||
               (others == Others::All && (!selection.character || action.involves(*selection.character)));
      });
}

class GroundingProperty : public testing::TestWithParam<Others> {};

TEST_P(GroundingProperty, StepsAsTheWorldDoes) {
  oracle::for_random_and_tangled_worlds(kGroundWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    walk_in(GetParam(), sample, random);
  });
}

INSTANTIATE_TEST_SUITE_P(Selections, GroundingProperty,
                         testing::Values(Others::None, Others::Motivated, Others::Relevant, Others::All));

// The actions on the paths of usable edges from the start that the grounding lacks.
std::set<std::string> missing_from(const Grounding& grounding, const oracle::Graph& graph) {
  std::set<const oracle::Action*> taken;
  std::set<oracle::NodeId> seen{0};
  for (std::vector<oracle::NodeId> open{0}; !open.empty();) {
    const oracle::Node& node = graph.nodes[open.back()];
    open.pop_back();
    for (const oracle::EdgeId id : node.edges) {
      const oracle::Edge& edge = graph.edges[id];
      if (!edge.usable) continue;
      taken.insert(edge.step->action);
      if (seen.insert(edge.to).second) open.push_back(edge.to);
    }
  }
  std::set<std::string> missing;
  for (const oracle::Action* action : taken) {
    if (!grounding.find(action_from(grounding.situation(), action->text))) missing.insert(action->text);
  }
  return missing;
}

TEST(CompleteGroundings, AllHasEveryActionThatCanEverRun) {
  oracle::for_random_worlds(kGroundWorlds, [](const oracle::RandomWorld& sample, oracle::Random&) {
    oracle::Scene scene = sample.without_player();
    const auto grounding = Grounding::of(world::World(sample.description).start(), {.others = Others::All});
    EXPECT_EQ(missing_from(grounding.value(), oracle::reachable_graph(scene)), std::set<std::string>());
  });
}

TEST(CompleteGroundings, MotivatedHasEveryActionThatCanEverBeExplained) {
  oracle::for_random_worlds(2 * kGroundWorlds, [](oracle::RandomWorld sample, oracle::Random& random) {
    sample.settings.believability = {};
    const world::Situation start = world::World(sample.description).start();
    const bool has_player = random.percent(50);
    GroundingScope selection{.others = Others::Motivated};
    if (has_player) {
      selection.party = sample.settings.party();
      for (const std::string& step : sample.plan) selection.given.push_back(action_from(start, step));
    }
    oracle::Scene scene = has_player ? sample.with_player() : sample.without_player();
    EXPECT_EQ(missing_from(Grounding::of(start, selection).value(), oracle::BruteForce(scene).graph()),
              std::set<std::string>())
        << (has_player ? "with" : "without") << " a player";
  });
}

TEST(CompleteGroundings, RelevantHasAShortestPlan) {
  oracle::for_random_worlds(kGroundWorlds, [](const oracle::RandomWorld& sample, oracle::Random&) {
    const world::Situation start = world::World(sample.description).start();
    const Grounding grounding =
        Grounding::of(start, {.others = Others::Relevant, .goal = &sample.description.goal}).value();
    oracle::Scene scene = sample.without_player();
    const oracle::Graph graph = oracle::reachable_graph(scene);
    std::set<const oracle::Action*> ground;
    for (const oracle::Action* action : scene.world.all_actions()) {
      if (grounding.find(action_from(start, action->text))) ground.insert(action);
    }
    const auto length = [&](bool only_ground) {
      const auto route = oracle::cheapest_route(scene, graph, [&](const oracle::Transition& step) {
        return !only_ground || ground.contains(step.action) ? std::optional<std::int64_t>(1) : std::nullopt;
      });
      return route ? route->cost : -1;
    };
    EXPECT_EQ(length(true), length(false));
  });
}

TEST(GroundingLimits, GiveNothingPastTheMostRules) {
  const world::World world(oracle::describe(
      "(define (domain d) (:predicates (met ?a ?b)) (:action meet :parameters (?a ?b) :effect (met ?a ?b)))",
      "(define (problem p) (:domain d) (:objects a b c d e) (:goal (met a b)))"));
  EXPECT_FALSE(Grounding::of(world.start(), {.others = Others::All, .most_rules = 20}).has_value());
  EXPECT_EQ(Grounding::of(world.start(), {.others = Others::All, .most_rules = 30}).value().task().first_axiom, 25);
}

}  // namespace
}  // namespace agley::task
