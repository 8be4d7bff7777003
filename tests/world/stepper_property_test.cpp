// The grounding and the stepper against the oracle's interpreter, on random walks through random worlds.
#include <set>

#include "planner/world/stepper.hpp"
#include "planner/world/world.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::world {
namespace {

constexpr int kWalkedWorlds = 200;
constexpr int kWalkLength = 20;

// Walks the planner's world and the oracle's side by side.
class TwinWalk {
 public:
  TwinWalk(const Situation& situation, oracle::Interpreter& twin, const oracle::State* start)
      : grounding_(*situation.grounding), here_(situation), twin_(twin), there_(start), stepper_(grounding_.task()) {}

  void run(oracle::Random& random) {
    for (int left = kWalkLength; left > 0; --left) {
      SCOPED_TRACE("after" + walked_);
      ASSERT_EQ(twin_.facts_of(twin_.read_state(here_.facts())), twin_.facts_of(there_));
      ASSERT_EQ(stored_facts(), twin_.facts_of(there_));
      ASSERT_NO_FATAL_FAILURE(compare_goals());
      const std::set<std::string> actions = applicable();
      ASSERT_EQ(actions, twin_applicable());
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
    const std::string& text = grounding_.fact_text(literal.fact());
    const bool moves = grounding_.task().is_movement(literal.fact());
    return {moves ? twin_.terms[twin_.terms.read("(= " + text + " 0)")].parts[0] : twin_.terms.read(text),
            literal.positive()};
  }

  oracle::Literals translated(std::span<const Literal> literals) {
    oracle::Literals result;
    for (const Literal literal : literals) result.insert(translated(literal));
    return result;
  }

  // The state's own bits, which the oracle gets no chance to settle, over the oracle's static facts and integers.
  std::vector<std::string> stored_facts() {
    oracle::State state = *there_;
    for (FactId fact = 0; !grounding_.task().is_movement(fact) && fact < grounding_.task().fact_count; ++fact) {
      const oracle::TermId twin_fact = translated(Literal(fact, true)).fact;
      state.facts.erase(twin_fact);
      if (here_.state.holds(Literal(fact, true))) state.facts.insert(twin_fact);
    }
    return twin_.facts_of(&state);
  }

  void compare_goals() {
    const pddl::Formula& goal = grounding_.description().goal;
    ASSERT_EQ(holds(grounding_.compile(goal), here_.state), twin_.holds(twin_.terms.ground(goal), there_));
    for (IntentionId id = 0; id < grounding_.task().intentions.size(); ++id) {
      const Intention& intention = grounding_.task().intentions[id];
      const oracle::TermId twin_goal = twin_.terms.read(grounding_.goal_text(id));
      ASSERT_EQ(holds(intention.goal, here_.state), twin_.holds(twin_goal, there_)) << grounding_.goal_text(id);
      ASSERT_NE(holds(intention.unmet, here_.state), twin_.holds(twin_goal, there_)) << grounding_.goal_text(id);
    }
  }

  std::set<std::string> applicable() const {
    std::set<std::string> texts;
    for (ActionId id = 0; id < grounding_.task().first_axiom; ++id) {
      if (holds(grounding_.task().rules[id].condition, here_.state)) texts.insert(grounding_.action_text(id));
    }
    return texts;
  }

  std::set<std::string> twin_applicable() {
    std::set<std::string> texts;
    for (const oracle::Action* action : twin_.all_actions()) {
      if (twin_.holds(action->condition, there_)) texts.insert(action->text);
    }
    return texts;
  }

  void take(const std::string& text) {
    const ActionId action = grounding_.find_action(pddl::read_call(grounding_.description(), text)).value();
    const Rule& rule = grounding_.task().rules[action];
    const oracle::Transition& step = *twin_.step(twin_.read_action(text), there_);
    EXPECT_EQ(std::vector(rule.agents.begin(), rule.agents.end()), step.action->agents) << text;
    EXPECT_EQ(rule.cost, twin_.cost(step)) << text;

    State untraced = here_.state;
    stepper_.apply(rule, untraced);
    Trace trace;
    stepper_.apply(rule, here_.state, &trace);
    EXPECT_TRUE(untraced == here_.state) << text << " ends elsewhere if it is traced";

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
          fact != nullptr && fact->kind == pddl::Kind::Atom && grounding_.description().predicates[fact->index].derived;
      texts.push_back(describe(event));
      run_length = derived ? run_length + 1 : 0;
      std::sort(texts.end() - run_length, texts.end());
    }
    return texts;
  }

  const Grounding& grounding_;
  Situation here_;
  oracle::Interpreter& twin_;
  const oracle::State* there_;
  Stepper stepper_;
  std::string walked_;
  std::vector<Taken> taken_;
  oracle::Literals given_;
  oracle::Facts needed_;
};

// Some of the starting facts, and some that no action could have brought about.
std::vector<std::string> any_well_typed_facts(oracle::Terms& terms, oracle::Random& random) {
  const pddl::Description& description = terms.description();
  std::vector<std::string> facts;
  for (const pddl::Formula& fact : description.initial) {
    if (fact.kind == pddl::Kind::Atom && random.percent(70)) facts.push_back(description.show(fact));
  }
  for (pddl::PredicateId predicate = 0; predicate < description.predicates.size(); ++predicate) {
    for (const oracle::TermId atom : terms.atoms_of(predicate)) {
      if (!description.predicates[predicate].derived && random.percent(20)) facts.push_back(terms[atom].text);
      if (random.percent(3)) facts.push_back("(intends ann " + terms.text({atom, random.percent(60)}) + ")");
    }
  }
  for (pddl::FunctionId id = 0; id < description.functions.size(); ++id) {
    const pddl::Function& function = description.functions[id];
    for (const oracle::TermId fluent : terms.fluents_of(id)) {
      const int value = random.between(std::max(function.minimum, 1), std::min(function.maximum, 3));
      if (random.percent(70)) facts.push_back("(= " + terms[fluent].text + " " + std::to_string(value) + ")");
    }
  }
  return facts;
}

TEST(StepperProperty, AgreesWithTheOracleFromTheStart) {
  oracle::for_random_worlds(kWalkedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const World world(sample.description);
    oracle::Interpreter twin(sample.description);
    TwinWalk(world.start(), twin, twin.initial_state()).run(random);
  });
}

// One world serves several states in turn, so that a grounding that is reused wrongly shows.
TEST(StepperProperty, AgreesWithTheOracleFromAnyWellTypedState) {
  oracle::for_random_worlds(kWalkedWorlds / 2, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const World world(sample.description);
    oracle::Interpreter twin(sample.description);
    for (int turn = 0; turn < 2; ++turn) {
      const std::vector<std::string> facts = any_well_typed_facts(twin.terms, random);
      SCOPED_TRACE("from " + testing::PrintToString(facts));
      TwinWalk(world.situate({.facts = facts}), twin, twin.read_state(facts)).run(random);
    }
  });
}

TEST(StepperProperty, AgreesWithTheOracleWithANewCharacter) {
  oracle::for_random_worlds(kWalkedWorlds / 2, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    pddl::Description larger = sample.description;
    pddl::declare_object(larger, "zoe", "character");
    oracle::Interpreter twin(larger);
    const std::vector<std::string> facts = any_well_typed_facts(twin.terms, random);
    SCOPED_TRACE("from " + testing::PrintToString(facts));
    const Situation situation = World(sample.description).situate({.facts = facts, .objects = {{"zoe", "character"}}});
    TwinWalk(situation, twin, twin.read_state(facts)).run(random);
  });
}

}  // namespace
}  // namespace agley::world
