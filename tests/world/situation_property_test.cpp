// The lifted world against the oracle's interpreter, on random walks through random worlds.
#include <gmock/gmock.h>

#include <set>

#include "planner/world/world.hpp"
#include "tests/oracle/seeds.hpp"

namespace agley::world {
namespace {

using Texts = std::vector<std::string>;

constexpr int kWalkedWorlds = 100;
constexpr int kWalkLength = 8;

// Walks the planner's world and the oracle's side by side.
class TwinWalk {
 public:
  TwinWalk(Situation situation, oracle::Interpreter& twin, const oracle::State* start)
      : here(std::move(situation)), there(start), twin_(twin) {}

  void run(oracle::Random& random) {
    for (int left = kWalkLength; left > 0; --left) {
      SCOPED_TRACE("after" + walked_);
      ASSERT_NO_FATAL_FAILURE(compare_facts());
      compare_goals();
      const Texts actions = twin_applicable();
      ASSERT_NO_FATAL_FAILURE(compare_menus(actions, random));
      if (actions.empty()) break;
      take(random.pick(actions));
    }
    compare_facts();
  }

  // The oracle gets no chance to settle them.
  void compare_facts() {
    oracle::State told;
    for (const std::string& fact : here.facts()) twin_.add_fact(twin_.terms.read(fact), told);
    ASSERT_EQ(twin_.facts_of(&told), twin_.facts_of(there));
  }

  Situation here;
  const oracle::State* there;

 private:
  Action read(const std::string& text) const { return here.symbols->action(pddl::read_call(here.description(), text)); }

  void compare_goals() {
    const pddl::Formula& goal = here.description().goal;
    EXPECT_EQ(here.holds(goal), twin_.holds(twin_.terms.ground(goal), there));
    const std::vector<Intention> held = here.intentions();
    EXPECT_EQ(std::ssize(held), std::ranges::count_if(there->facts, [&](oracle::TermId fact) {
                return twin_.terms[fact].index == pddl::kIntends;
              }));
    for (const Intention intention : held) {
      const std::string& text = here.symbols->text(intention.goal);
      EXPECT_TRUE(here.is_held(intention)) << text;
      EXPECT_EQ(here.is_met(intention), twin_.holds(twin_.terms.read(text), there)) << text;
    }
  }

  Texts twin_applicable() {
    Texts texts;
    for (const oracle::Action* action : twin_.all_actions()) {
      if (twin_.can_run(action, there)) texts.push_back(action->text);
    }
    return texts;
  }

  void compare_menus(const Texts& expected, oracle::Random& random) {
    std::vector<Action> all;
    for (pddl::SchemaId schema = 0; schema < here.description().actions.size(); ++schema) {
      std::ranges::copy(here.applicable(schema), std::back_inserter(all));
    }
    const Texts texts = here.symbols->texts(all);
    ASSERT_EQ(std::multiset(texts.begin(), texts.end()), std::multiset(expected.begin(), expected.end()));
    const auto expect_part = [&](const std::vector<Action>& part, const auto& belongs) {
      std::vector<Action> wanted;
      std::ranges::copy_if(all, std::back_inserter(wanted), belongs);
      EXPECT_EQ(here.symbols->texts(part), here.symbols->texts(wanted));
    };
    const ObjectId agent = random.pick(here.symbols->objects_of(pddl::kObjectType));
    expect_part(here.actions_of(agent), [&](const Action& action) { return here.symbols->involves(action, agent); });

    const oracle::Action& any = *random.pick(twin_.all_actions());
    Action partial = read(any.text);
    EXPECT_EQ(here.can_run(partial), twin_.can_run(&any, there)) << any.text;
    EXPECT_EQ(here.unmet(partial).empty(), twin_.can_run(&any, there)) << any.text;
    for (Value& value : partial.arguments) value = random.percent(50) ? kUnbound : value;
    expect_part(here.applicable(partial.schema, view(partial.arguments)), [&](const Action& action) {
      return action.schema == partial.schema && fits(view(partial.arguments), view(action.arguments));
    });
  }

  void take(const std::string& text) {
    const Action action = read(text);
    const oracle::Transition& step = *twin_.step(twin_.read_action(text), there);
    EXPECT_TRUE(here.can_run(action)) << text;
    EXPECT_EQ(here.symbols->agents(action).size(), step.action->agents.size()) << text;
    EXPECT_EQ(here.cost(action), twin_.cost(step)) << text;
    const Situation before = here;
    here.apply(action);
    const Difference change = difference(before, here);
    EXPECT_EQ(change.empty(), step.after == there) << text;
    for (const Texts* facts : {&change.add, &change.remove}) {
      for (const std::string& fact : *facts) {
        EXPECT_EQ(twin_.holds(twin_.terms.read(fact), step.after), facts == &change.add) << text << fact;
        EXPECT_EQ(twin_.holds(twin_.terms.read(fact), there), facts == &change.remove) << text << fact;
      }
    }
    there = step.after;
    walked_ += " " + text;
  }

  oracle::Interpreter& twin_;
  std::string walked_;
};

// Only the abstract and the tangled worlds have the type `extra`.
std::string narrowest_character_type(const pddl::Description& description) {
  return description.types.find("extra") ? "extra" : "character";
}

pddl::Description with_characters(pddl::Description description, const Texts& names) {
  for (const std::string& name : names) pddl::declare_object(description, name, narrowest_character_type(description));
  return description;
}

// Returns whether any fact is in a group.
bool expect_no_rivals(const Situation& situation) {
  bool has_group = false;
  for (const Assignment& fact : situation.state.all()) {
    for (const Atom& pattern : situation.symbols->exclusive_with(fact.atom)) {
      has_group = true;
      for (const Atom& other : situation.state.matching(pattern.head, view(pattern.arguments))) {
        EXPECT_EQ(situation.symbols->text(other), situation.symbols->text(fact.atom));
      }
    }
  }
  return has_group;
}

TEST(SituationProperty, NeverHasTwoFactsThatAreSaidToBeExclusive) {
  oracle::Share grouped("states with a fact in a group");
  oracle::for_random_and_tangled_worlds(kWalkedWorlds, [&](const oracle::RandomWorld& sample, oracle::Random& random) {
    Situation here = World(sample.description).start();
    for (int left = 3 * kWalkLength; left > 0; --left) {
      grouped.count(expect_no_rivals(here));
      const auto schema = static_cast<std::uint32_t>(left) % here.description().actions.size();
      if (const std::vector<Action> actions = here.applicable(schema); !actions.empty())
        here.apply(random.pick(actions));
    }
  });
  EXPECT_TRUE(grouped.is_at_least(10));
}

TEST(SituationProperty, AgreesWithTheOracleFromTheStart) {
  oracle::for_random_and_tangled_worlds(kWalkedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    oracle::Interpreter twin(sample.description);
    TwinWalk(World(sample.description).start(), twin, twin.initial_state()).run(random);
  });
}

TEST(SituationProperty, AgreesWithTheOracleFromAnyWellTypedState) {
  oracle::for_random_and_tangled_worlds(kWalkedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const World world(sample.description);
    oracle::Interpreter twin(sample.description);
    const Texts facts = oracle::any_well_typed_facts(twin.terms, random);
    SCOPED_TRACE("from " + testing::PrintToString(facts));
    TwinWalk(world.situate({.facts = facts}), twin, twin.read_state(facts)).run(random);
  });
}

// A few facts to remove and a few to add. Applies them to `facts` too.
StateEdit any_edit(oracle::Terms& terms, Texts& facts, oracle::Random& random) {
  StateEdit edit;
  for (const std::string& fact : facts) {
    if (!fact.starts_with("(= ") && random.percent(15)) edit.remove.push_back(fact);
  }
  for (const std::string& fact : oracle::any_well_typed_facts(terms, random)) {
    if (random.percent(15)) edit.add.push_back(fact);
  }
  for (const std::string& fact : edit.remove) std::erase(facts, fact);
  facts.insert(facts.end(), edit.add.begin(), edit.add.end());
  return edit;
}

std::string shown(const StateEdit& edit) {
  return "removing " + testing::PrintToString(edit.remove) + ", adding " + testing::PrintToString(edit.add);
}

TEST(SituationProperty, AgreesWithTheOracleThroughEdits) {
  oracle::for_random_and_tangled_worlds(kWalkedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const World world(sample.description);
    oracle::Interpreter twin(sample.description);
    Texts facts;
    for (const pddl::Formula& fact : sample.description.initial)
      facts.push_back(twin.terms[twin.terms.ground(fact)].text);
    const StateEdit first = any_edit(twin.terms, facts, random);
    SCOPED_TRACE("first " + shown(first));
    TwinWalk walk(world.situate(first), twin, twin.read_state(facts));
    ASSERT_NO_FATAL_FAILURE(walk.run(random));

    facts = twin.facts_of(walk.there);
    const StateEdit second = any_edit(twin.terms, facts, random);
    SCOPED_TRACE("then, from " + testing::PrintToString(walk.here.facts()) + ", " + shown(second));
    TwinWalk(world.situate(walk.here, second), twin, twin.read_state(facts)).run(random);
  });
}

// Zoe and Yan come after the start, and Zoe goes again. The oracle has a world of its own for each stretch.
TEST(SituationProperty, AgreesWithTheOracleAsCharactersComeAndGo) {
  oracle::for_random_and_tangled_worlds(kWalkedWorlds / 2, [](const oracle::RandomWorld& sample,
                                                              oracle::Random& random) {
    const World world(sample.description);
    const std::string type = narrowest_character_type(sample.description);
    const pddl::Description both = with_characters(sample.description, {"zoe", "yan"});
    oracle::Interpreter twin(both);
    const bool from_init = random.percent(50);
    Texts facts;
    for (const pddl::Formula& fact : both.initial) facts.push_back(twin.terms[twin.terms.ground(fact)].text);
    if (!from_init) facts = world.start().facts();
    StateEdit edit = any_edit(twin.terms, facts, random);
    edit.objects = {{"zoe", type}, {"yan", type}};
    SCOPED_TRACE((from_init ? "from :init, " : "from the start, ") + shown(edit));
    TwinWalk walk(from_init ? world.situate(edit) : world.situate(world.start(), edit), twin, twin.read_state(facts));
    ASSERT_NO_FATAL_FAILURE(walk.run(random));

    const pddl::Description one = with_characters(sample.description, {"yan"});
    oracle::Interpreter later_twin(one);
    facts = twin.facts_of(walk.there);
    SCOPED_TRACE("Zoe leaves " + testing::PrintToString(facts));
    std::erase_if(facts, [](const std::string& fact) { return fact.find("zoe") != std::string::npos; });
    TwinWalk(world.situate(walk.here, {.remove_objects = {"zoe"}}), later_twin, later_twin.read_state(facts))
        .run(random);
  });
}

TEST(SituationProperty, NeverMentionsARemovedObjectThatTheRulesName) {
  oracle::for_random_and_tangled_worlds(kWalkedWorlds, [](const oracle::RandomWorld& sample, oracle::Random& random) {
    const auto is_without_bob = testing::Each(testing::Not(testing::HasSubstr("bob")));
    Situation now = World(sample.description).situate({.remove_objects = {"bob"}});
    for (int left = kWalkLength; left > 0; --left) {
      ASSERT_THAT(now.facts(), is_without_bob);
      const std::vector<Action> actions = now.applicable(random.below(sample.description.actions.size()));
      ASSERT_THAT(now.symbols->texts(actions), is_without_bob);
      if (!actions.empty()) now.apply(random.pick(actions));
    }
  });
}

std::vector<pddl::Variable> free_variables(const pddl::Description& description) {
  const auto type = [&](std::string_view name) { return description.types.find(name).value(); };
  return {{"?a", type("character"), 0}, {"?b", type("thing"), 1}, {"?c", type("extra"), 2}};
}

TEST(SituationProperty, MatchesAnyConditionAndAppliesAnyEffect) {
  oracle::for_worlds(oracle::tangled_world, kWalkedWorlds, [](oracle::RandomWorld sample, oracle::Random& random) {
    // As a system does, declare what the effects below may change, so that those functions have defaults.
    sample.description.interventions.push_back(
        {.effect = pddl::read_effect(sample.description, "(and (increase (clock) 1) (increase (level axe) 1))")});
    oracle::Interpreter twin(sample.description);
    TwinWalk walk(World(sample.description).start(), twin, twin.initial_state());
    const std::vector<pddl::Variable> scope = free_variables(sample.description);
    const std::vector<oracle::Bindings> all = twin.terms.assignments(scope);
    for (int left = kWalkLength; left > 0; --left) {
      const std::string text = oracle::tangled_condition(random);
      const pddl::Formula condition = pddl::read_condition(sample.description, text, scope);
      oracle::Bindings given = random.pick(all);
      for (Value& value : given) value = random.percent(70) ? kUnbound : value;
      SCOPED_TRACE(text + " given " + testing::PrintToString(given) + " in " +
                   testing::PrintToString(walk.here.facts()));
      std::vector<oracle::Bindings> expected;
      for (const oracle::Bindings& each : all) {
        const bool holds = twin.holds(twin.terms.ground(condition, each), walk.there);
        ASSERT_EQ(walk.here.holds(condition, each), holds) << testing::PrintToString(each);
        if (holds && fits(given, each)) expected.push_back(each);
      }
      std::vector<oracle::Bindings> found;
      for (const Values& each : walk.here.matches(scope, condition, given))
        found.emplace_back(each.begin(), each.end());
      ASSERT_EQ(found, expected);

      const std::string change = oracle::tangled_effect(random);
      const pddl::Formula effect = pddl::read_effect(sample.description, change, scope);
      const oracle::Bindings bindings = random.pick(all);
      SCOPED_TRACE("then " + change + " with " + testing::PrintToString(bindings));
      walk.here.apply(effect, bindings);
      const oracle::Evaluator before(twin.terms, *walk.there);
      walk.there = twin.settled(before.fire(twin.terms.read("(and)"), twin.terms.ground(effect, bindings)).state);
      ASSERT_NO_FATAL_FAILURE(walk.compare_facts());
    }
  });
}

}  // namespace
}  // namespace agley::world
