#include "planner/text/narrator.hpp"

#include <gmock/gmock.h>

#include "planner/json/value.hpp"
#include "planner/text/english.hpp"
#include "planner/world/world.hpp"

namespace agley::text {
namespace {

using pddl::ObjectId;
using world::Action;
using world::Situation;
using world::Symbols;
using world::World;

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Pair;

constexpr std::string_view kCourtDomain = R"(
(define (domain court)
  (:types person item place)
  (:predicates (alive ?who - person) (has ?who - person ?item - item) (at ?who - person ?place - place)
               (guarded ?item - item) (married-to ?a - person ?b - person) (road ?a - place ?b - place) (night))
  (:functions (gold ?who - person) (price ?item - item))
  (:action walk :parameters (?who - person ?from - place ?to - place) :agents (?who)
    :precondition (at ?who ?from) :effect (and (not (at ?who ?from)) (at ?who ?to)))
  (:action take :parameters (?who - person ?item - item ?where - place) :agents (?who)
    :effect (and (has ?who ?item) (not (guarded ?item)) (decrease (gold ?who) (price ?item))))
  (:action kill :parameters (?who - person ?victim - person) :agents (?who) :effect (not (alive ?victim)))
  (:action command :parameters (?who - person ?other - person ?goal - expression) :agents (?who)
    :effect (intends ?other ?goal))
  (:action night_falls :parameters (?where - place) :effect (night)))
)";

constexpr std::string_view kCourtProblem = R"(
(define (problem day) (:domain court)
  (:objects Ada thief twins - person ruby - item greatHall yard - place)
  (:init (alive Ada) (alive thief) (alive twins) (at thief yard) (at twins yard) (guarded ruby)
         (= (gold thief) 12) (= (gold Ada) 0) (= (gold twins) 0) (= (price ruby) 5)
         (intends Ada (not (alive thief)))
         (intends thief (and (has thief ruby) (not (alive Ada)) (at thief yard)))
         (intends twins (> (gold twins) 2)))
  (:goal (night)))
)";

constexpr std::string_view kCourtText = R"json({
  "names": {"Ada": {"name": "Queen {name}", "pronoun": "she"}, "object": "the {name}", "twins": {"plural": true}},
  "actions": {
    "walk": "{?who} [hurry] to {TO}.",
    "take": [{"key": "steal", "when": "(guarded ?item)", "text": "{who} [steal] {item}", "order": "Grab {item}!"},
             "{who} [pay] {(price ?item)} of {who's} {(gold ?who)} coins for {item}"],
    "kill": "{who} [kill] {victim}",
    "command": "{who} [tell] {other} to see that {goal}",
    "night_falls": "Night falls. {where} is {{dark}}"
  },
  "predicates": {"alive": {"text": "{who} [be] alive", "not": "{who} [be] dead"}, "guarded": "guards watch {item}"},
  "functions": {"gold": "{who's} purse"}
})json";

std::shared_ptr<const pddl::Source> court_file(std::string_view text) {
  return std::make_shared<pddl::Source>(pddl::Source{"f", std::string(text)});
}

class Narration : public ::testing::Test {
 protected:
  void use(std::string_view text) {
    const json::File file(court_file(text), diagnostics);
    narrator = Narrator(world.description(), file.root());
  }

  const Symbols& symbols() const { return *now.symbols; }
  ObjectId object(std::string_view name) const { return now.description().objects.find(name).value(); }
  pddl::Formula formula(std::string_view text) const { return pddl::read_condition(now.description(), text); }
  Action action(std::string_view text) const { return symbols().action(pddl::read_call(now.description(), text)); }

  Text step(std::string_view call) const { return narrator.step(now, action(call)); }
  Text order(std::string_view call) const { return narrator.order(now, action(call), object("thief")); }
  std::string goal(std::string_view text) const { return narrator.goal(symbols(), formula(text)).text; }
  std::string request(std::string_view text) const {
    return narrator.request(symbols(), formula(text), object("Ada"), object("thief")).text;
  }
  Text reason(std::string_view who) const { return narrator.reason(symbols(), now.intentions(object(who)).at(0)); }

  std::vector<std::string> errors() const {
    std::vector<std::string> lines;
    for (const auto& each : diagnostics) lines.push_back(pddl::render(each).substr(0, pddl::render(each).find('\n')));
    return lines;
  }

  pddl::Diagnostics diagnostics;
  World world{pddl::read_description(court_file(kCourtDomain), court_file(kCourtProblem), diagnostics)};
  Situation now = world.start();
  Narrator narrator;
};

TEST_F(Narration, TellsSteps) {
  use(kCourtText);
  ASSERT_THAT(errors(), IsEmpty());
  const Text walk = step("(walk thief yard greatHall)");
  EXPECT_EQ(walk.text, "The thief hurries to the great hall.");
  EXPECT_EQ(walk.key, "step.walk");
  EXPECT_THAT(walk.args, ElementsAre(Pair("who", "thief"), Pair("from", "yard"), Pair("to", "greatHall")));
  EXPECT_EQ(step("(walk twins yard greatHall)").text, "The twins hurry to the great hall.");
  EXPECT_EQ(step("(kill Ada Ada)").text, "Queen Ada kills herself.");
  EXPECT_EQ(step("(night_falls yard)").text, "Night falls. The yard is {dark}.");
  EXPECT_EQ(step("(command Ada twins (not (alive thief)))").text,
            "Queen Ada tells the twins to see that the thief is dead.");
}

TEST_F(Narration, ChoosesAVariantByTheStateBefore) {
  use(kCourtText);
  EXPECT_EQ(step("(take thief ruby yard)").text, "The thief steals the ruby.");
  EXPECT_EQ(step("(take thief ruby yard)").key, "step.take.steal");

  now = world.situate({.remove = {"(guarded ruby)"}});
  const Text paid = step("(take thief ruby yard)");
  EXPECT_EQ(paid.text, "The thief pays 5 of the thief's 12 coins for the ruby.");
  EXPECT_THAT(paid.args, ::testing::IsSupersetOf({Pair("price", "5"), Pair("gold", "12")}));
  EXPECT_EQ(step("(take Ada ruby yard)").text, "Queen Ada pays 5 of her 0 coins for the ruby.");
}

TEST_F(Narration, GivesOrders) {
  use(kCourtText);
  EXPECT_EQ(order("(walk thief yard greatHall)").text, "Hurry to the great hall");
  EXPECT_EQ(order("(walk thief yard greatHall)").key, "order.walk");
  EXPECT_EQ(order("(take thief ruby yard)").text, "Grab the ruby!");
  EXPECT_EQ(order("(kill Ada thief)").text, "Have Queen Ada kill you");
  EXPECT_EQ(order("(kill thief thief)").text, "Kill yourself");
}

TEST_F(Narration, SpeaksToAPlayerNamedYou) {
  use(R"({"names": {"thief": "you"}})");
  EXPECT_EQ(step("(kill thief Ada)").text, "You kill Ada.");
  EXPECT_EQ(goal("(not (alive thief))"), "You are not alive.");
}

TEST_F(Narration, NamesObjectsThatARequestAdds) {
  use(kCourtText);
  now = world.situate({.objects = {{"old-ogre", "person"}}});
  EXPECT_EQ(step("(kill old-ogre thief)").text, "The old ogre kills the thief.");
}

TEST_F(Narration, StatesGoals) {
  use(kCourtText);
  EXPECT_EQ(goal("(not (has twins ruby))"), "The twins do not have the ruby.");
  EXPECT_EQ(goal("(not (or (alive Ada) (has thief ruby)))"), "Queen Ada is dead and the thief does not have the ruby.");
  EXPECT_EQ(goal("(and (alive Ada) (alive thief) (or (alive twins) (guarded ruby)))"),
            "Queen Ada is alive, the thief is alive and either the twins are alive or guards watch the ruby.");
  EXPECT_EQ(goal("(not (guarded ruby))"), "It is false that guards watch the ruby.");
  EXPECT_EQ(goal("(imply (alive Ada) (at thief yard))"), "The thief is at the yard if Queen Ada is alive.");
  EXPECT_EQ(goal("(exists (?i - item) (and (has Ada ?i) (guarded ?i)))"),
            "Queen Ada has an item and guards watch that item.");
  EXPECT_EQ(goal("(not (exists (?i - item) (has Ada ?i)))"), "Queen Ada does not have any item.");
  EXPECT_EQ(goal("(not (exists (?p - person) (has ?p ruby)))"), "No person has the ruby.");
  EXPECT_EQ(goal("(forall (?p - person) (not (alive ?p)))"), "Every person is dead.");
  EXPECT_EQ(goal("(not (< (gold thief) (+ (price ruby) 1)))"),
            "The thief's purse is at least the ruby's price plus 1.");
  EXPECT_EQ(goal("(not (= (gold twins) 3))"), "The twins' purse is not 3.");
}

TEST_F(Narration, GivesReasons) {
  use(kCourtText);
  EXPECT_EQ(reason("Ada").text, "Queen Ada wants the thief to be dead.");
  EXPECT_EQ(reason("Ada").key, "reason.not.alive");
  EXPECT_THAT(reason("Ada").args, ElementsAre(Pair("self", "Ada"), Pair("who", "thief")));
  EXPECT_EQ(reason("thief").text,
            "The thief wants to have the ruby, Queen Ada to be dead and themself to be at the yard.");
  EXPECT_EQ(reason("twins").text, "The twins want their purse to be more than 2.");
  EXPECT_EQ(reason("twins").key, "reason");
  EXPECT_THAT(reason("twins").args, ElementsAre(Pair("self", "twins"), Pair("goal", "(> (gold twins) 2)")));
}

TEST_F(Narration, LetsACharacterSpeak) {
  use(kCourtText);
  EXPECT_EQ(request("(has Ada ruby)"), "I want to have the ruby.");
  EXPECT_EQ(request("(not (at Ada yard))"), "I want not to be at the yard.");
  EXPECT_EQ(request("(married-to thief Ada)"), "I want you to be married to me.");
  EXPECT_EQ(request("(>= (gold Ada) 10)"), "I want my purse to be at least 10.");
  EXPECT_EQ(request("(guarded ruby)"), "I want it to be true that guards watch the ruby.");
}

TEST_F(Narration, FallsBackToPlainText) {
  EXPECT_EQ(step("(walk thief yard greatHall)").text, "Thief walks from yard to great hall.");
  EXPECT_EQ(step("(take thief ruby yard)").text, "Thief takes ruby at yard.");
  EXPECT_EQ(step("(night_falls yard)").text, "Night falls at yard.");
  EXPECT_EQ(step("(command Ada thief (night))").text, "Ada commands thief so that \"night\" is true.");
  EXPECT_EQ(order("(kill thief Ada)").text, "Kill Ada");
  EXPECT_EQ(reason("Ada").text, "Ada wants thief not to be alive.");
  EXPECT_EQ(goal("(road yard greatHall)"), "\"Road\" is true of yard and great hall.");
  EXPECT_EQ(goal("(intends Ada (has Ada ruby))"), "Ada intends to see that Ada has ruby.");
}

TEST_F(Narration, ListsWhatHasNoText) {
  use(R"({"names": {"person": "the {name}", "place": "a place"}, "actions": {"walk": "a", "kill": "b", "command": "c"},
          "predicates": {"alive": "d", "at": "e", "guarded": "f", "married-to": "g", "night": "h", "road": "i"}})");
  EXPECT_THAT(narrator.missing(now), ElementsAre("action \"night_falls\"", "action \"take\"", "function \"gold\"",
                                                 "object \"ruby\"", "predicate \"has\""));
}

TEST_F(Narration, LocatesErrorsInTemplates) {
  use(R"json({"actions": {
"walk": "{who} [walks] to {too} }",
"take": [{"text": "{(prise ?item)}", "when": "(garded ?item)"}, "a", {"text": "b"}],
"kil": "a"},
"predicates": {"has": "{(gold ?who)}"}})json");
  EXPECT_THAT(errors(),
              ElementsAre(R"(f:2:16: error: write the verb as it is after "to": [walk])",
                          R"(f:2:27: error: unknown parameter "too"; did you mean "to"?)",
                          R"(f:2:33: error: this "}" has no partner; write "}}" for the character itself)",
                          ::testing::StartsWith("f:3:48: error: unknown predicate"),
                          ::testing::StartsWith("f:3:22: error: unknown function"),
                          R"(f:3:10: error: "key" is missing)", ::testing::StartsWith("f:3:70: error: this text"),
                          R"(f:4:2: error: unknown action "kil"; did you mean "kill"?)",
                          ::testing::StartsWith("f:5:24: error: this text cannot show an integer")));
}

TEST(English, InflectsVerbsBothWays) {
  for (const auto& [base, third] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{{"be", "is"},
                                                                            {"have", "has"},
                                                                            {"go", "goes"},
                                                                            {"woo", "woos"},
                                                                            {"fly", "flies"},
                                                                            {"buy", "buys"},
                                                                            {"die", "dies"},
                                                                            {"kiss", "kisses"},
                                                                            {"watch", "watches"},
                                                                            {"use", "uses"},
                                                                            {"fix", "fixes"}}) {
    EXPECT_EQ(text::third_person(base), third);
    EXPECT_EQ(text::base_form(third), base);
    EXPECT_EQ(text::base_form(base), base);
  }
}

}  // namespace
}  // namespace agley::text
