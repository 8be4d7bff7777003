#include <array>
#include <string_view>

#include "tests/oracle/draft.hpp"

namespace agley::oracle {
namespace {

constexpr std::string_view kMapBasics = R"(  (:types character item place)
  (:constants hero ann bob - character sword gem - item inn lane cave - place)
  (:predicates (at ?c - character ?p - place) (lies ?i - item ?p - place) (has ?c - character ?i - item)
    (alive ?c - character) (road ?a ?b - place) (roams ?c - character) (weapon ?i - item) (flooded ?p - place)
    (wronged ?victim ?thief - character) (leads ?a ?b - character) (armed ?c - character) (wet ?p - place))
  (:functions (gold ?c - character) - (integer 0 2))
  (:action walk :parameters (?c - character ?from ?to - place) :agents (?c)
    :precondition (and (alive ?c) (roams ?c) (at ?c ?from) (road ?from ?to) (not (flooded ?to)))
    :effect (and (not (at ?c ?from)) (at ?c ?to)))
  (:action take :parameters (?c - character ?i - item ?p - place) :agents (?c)
    :precondition (and (alive ?c) (at ?c ?p) (lies ?i ?p))
    :effect (and (not (lies ?i ?p)) (has ?c ?i)))
)";

constexpr std::array<std::string_view, 3> kWaysToBeArmed{
    "  (:derived (armed ?c - character) (exists (?i - item) (and (weapon ?i) (has ?c ?i))))\n",
    R"(  (:axiom :vars (?c - character ?i - item) :context (and (weapon ?i) (has ?c ?i)) :implies (armed ?c))
  (:axiom :vars (?c - character) :context (forall (?i - item) (imply (weapon ?i) (not (has ?c ?i))))
    :implies (not (armed ?c)))
)",
    "  (:derived (armed ?c - character) (or (has ?c sword) (leads ?c bob)))\n"};

struct Feature {
  std::uint32_t chance = 0;
  std::string_view rules;
  std::string_view facts = {};  // motives that put the rules to use
};

constexpr std::array<Feature, 14> kFeatures{{
    {75, R"((:action kill :parameters (?c ?victim - character ?p - place) :agents (?c)
    :precondition (and (not (= ?c ?victim)) (alive ?c) (alive ?victim) (armed ?c) (at ?c ?p) (at ?victim ?p))
    :effect (and (not (alive ?victim))
      (forall (?i - item) (when (has ?victim ?i) (and (not (has ?victim ?i)) (lies ?i ?p)))))))"},
    {35, R"((:action steal :parameters (?c ?victim - character ?i - item ?p - place) :agents (?c)
    :precondition (and (not (= ?c ?victim)) (alive ?c) (at ?c ?p) (at ?victim ?p) (has ?victim ?i)
      (not (wronged ?c ?victim)) (or (armed ?c) (not (armed ?victim))))
    :effect (and (not (has ?victim ?i)) (has ?c ?i) (wronged ?victim ?c)))
  (:axiom :vars (?victim ?thief - character) :context (wronged ?victim ?thief)
    :implies (intends ?victim (not (alive ?thief)))))"},
    {25, R"((:action give :parameters (?c ?to - character ?i - item ?p - place) :agents (?c)
    :precondition (and (not (= ?c ?to)) (alive ?c) (alive ?to) (at ?c ?p) (at ?to ?p) (has ?c ?i))
    :effect (and (not (has ?c ?i)) (has ?to ?i))))",
     " (roams bob) (intends bob (has ann sword)) (intends ann (not (alive hero)))"},
    {30, R"((:action swap :parameters (?a ?b - character ?p - place) :agents (?a ?b)
    :precondition (and (not (= ?a ?b)) (alive ?a) (alive ?b) (at ?a ?p) (at ?b ?p) (has ?a sword) (has ?b gem))
    :effect (and (not (has ?a sword)) (not (has ?b gem)) (has ?a gem) (has ?b sword))))",
     " (intends ann (has ann gem)) (intends bob (has bob sword))"},
    {25, R"((:action buy :parameters (?c ?seller - character ?i - item ?p - place) :agents (?c ?seller)
    :precondition (and (not (= ?c ?seller)) (alive ?c) (at ?c ?p) (at ?seller ?p) (has ?seller ?i) (>= (gold ?c) 1))
    :effect (and (not (has ?seller ?i)) (has ?c ?i) (decrease (gold ?c) 1) (increase (gold ?seller) 1))))"},
    {15, R"((:action dig :parameters (?c - character) :agents (?c)
    :precondition (and (alive ?c) (at ?c cave)) :effect (increase (gold ?c) 1)))"},
    {10, R"((:action rob :parameters (?c ?victim - character ?p - place) :agents (?c)
    :precondition (and (alive ?c) (armed ?c) (at ?c ?p) (at ?victim ?p) (> (gold ?victim) (gold ?c)))
    :effect (and (increase (gold ?c) (gold ?victim)) (assign (gold ?victim) 0))))"},
    {20, R"((:action flood :parameters () :precondition (and (not (flooded cave)) (not (lies gem cave)))
    :effect (and (flooded cave) (forall (?c - character) (when (at ?c cave) (not (alive ?c)))))))"},
    {15, R"((:action wash-up :parameters (?i - item) :precondition (lies ?i cave)
    :effect (and (not (lies ?i cave)) (lies ?i lane))))"},
    {30, R"((:action order :parameters (?goal - expression) :agents (ann)
    :precondition (and (intends ann ?goal) (alive ann) (exists (?p - place) (and (at ann ?p) (at bob ?p))))
    :effect (and (intends bob ?goal) (delegated ann ?goal bob))))",
     " (roams bob) (intends ann (at bob lane))"},
    {20, R"((:action boast :parameters (?c ?listener - character ?p - place) :agents (?c)
    :precondition (and (not (= ?c ?listener)) (alive ?c) (has ?c gem) (at ?c ?p) (at ?listener ?p))
    :effect (intends ?listener (has ?listener gem))))"},
    {20, R"((:axiom :vars (?c - character ?i - item) :context (and (has ?c ?i) (intends ?c (has ?c ?i)))
    :implies (not (intends ?c (has ?c ?i)))))"},
    {15, R"((:axiom :vars (?c - character) :context (and (not (alive ?c)) (alive bob))
    :implies (intends bob (at bob inn))))"},
    {15, R"((:derived (wet ?p - place) (or (flooded ?p) (exists (?q - place) (and (road ?q ?p) (wet ?q)))))
  (:action open-sluice :parameters (?c - character) :agents (?c)
    :precondition (and (alive ?c) (at ?c lane)) :effect (flooded inn))
  (:action close-sluice :parameters (?c - character) :agents (?c)
    :precondition (and (alive ?c) (at ?c lane) (wet inn)) :effect (not (flooded inn))))"},
}};

std::string any_place(Random& random) { return random.one_of({"inn", "lane", "cave"}); }
std::string any_item(Random& random) { return random.one_of({"sword", "gem", "gem"}); }

std::string map_goal(Random& random, const std::string& self, const std::string& domain) {
  const std::string other = random.one_of({"hero", "hero", self == "ann" ? "bob" : "ann"});
  const std::string owns = form({"has", self, any_item(random)});
  const std::string kills = form({"not", form({"alive", other})});
  const std::string goes = form({"at", self, any_place(random)});
  if (domain.find("(increase (gold") != std::string::npos && random.percent(35)) {
    return form({">=", form({"gold", self}), random.one_of({"1", "2"})});
  }
  if (domain.find("sluice") != std::string::npos && random.percent(35)) return form({"wet", any_place(random)});
  return random.one_of({owns, owns, owns, kills, kills, goes, form({"has", other, any_item(random)}),
                        form({"and", owns, goes}), form({"or", owns, kills}), form({"armed", self}),
                        form({"and", owns, form({"alive", other})}), form({"not", form({"has", other, "gem"})}),
                        form({"exists (?i - item)", form({"has", self, "?i"})})});
}

std::string map_facts(Random& random, const std::string& domain) {
  std::string facts = " (weapon sword) (roams hero) (leads ann bob) (road inn lane) (road lane cave)";
  for (const std::string_view road : {" (road lane inn)", " (road cave lane)", " (road cave inn)"}) {
    if (random.percent(55)) facts += road;
  }
  for (const std::string name : {"hero", "ann", "bob"}) {
    facts += " " + form({"alive", name}) + " " + form({"at", name, any_place(random)});
    if (random.percent(40)) facts += " " + form({"=", form({"gold", name}), "1"});
    if (name == "hero") continue;
    if (random.percent(60)) facts += " " + form({"roams", name});
    for (int count = random.between(1, 3); count > 0; --count) {
      facts += " " + form({"intends", name, map_goal(random, name, domain)});
    }
  }
  for (const std::string item : {"sword", "gem"}) {
    facts += " " + random.one_of({form({"lies", item, any_place(random)}),
                                  form({"has", random.one_of({"hero", "ann", "bob"}), item})});
  }
  return facts;
}

}  // namespace

Draft map_draft(Random& random) {
  Draft draft{.domain = std::string(kMapBasics),
              .witness = "(exists (?p - place) (and (at ?player ?p) (at ?actor ?p)))",
              .goal_patterns = {"(has ?self gem)", "(has ?self ?any)", "(not (alive ?any))", "(at ?self ?any)",
                                "(armed ?self)", "(has ?any sword)", "(and (has ?self ?any) (alive hero))"}};
  draft.domain += random.pick(kWaysToBeArmed);
  for (const Feature& feature : kFeatures) {
    if (!random.percent(feature.chance)) continue;
    draft.domain.append("  ").append(feature.rules).append("\n");
    if (random.percent(60)) draft.initial += feature.facts;
  }
  draft.initial += map_facts(random, draft.domain);
  return draft;
}

}  // namespace agley::oracle
