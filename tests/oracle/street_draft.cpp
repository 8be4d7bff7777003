// Three people, three places and a purse. In a third of the drafts, places are an object fluent.
#include <array>
#include <map>
#include <string_view>

#include "tests/oracle/draft.hpp"

namespace agley::oracle {
namespace {

constexpr std::string_view kStreetBasics = R"(  (:types character place)
  (:constants hero ann bob - character inn lane mill - place)
  (:action wait :agents (hero) :precondition (not (jailed hero)) :effect (and))
  (:action walk :parameters (?c - character ?from ?to - place) :agents (?c)
    :precondition (and (roams ?c) (at ?c ?from) (road ?from ?to) (not (jailed ?c)))
    :effect (and (not (at ?c ?from)) (at ?c ?to)))
)";

constexpr std::string_view kStreetPredicates = R"((road ?a ?b - place) (roams ?c - character) (purse ?p - place)
    (thief ?c - character) (jailed ?c - character) (alert ?c - character) (near ?a ?b - character) (alarm))";

struct StreetFeature {
  std::uint32_t chance = 0;
  std::string_view rules;
  std::string_view facts = {};  // motives that put the rules to use
};

constexpr std::array<StreetFeature, 13> kStreetFeatures{{
    {65, R"((:action steal :parameters (?c - character ?p - place) :agents (?c)
    :precondition (and (at ?c ?p) (purse ?p)) :effect (and (not (purse ?p)) (thief ?c))))",
     " (intends bob (thief bob))"},
    {25, R"((:action pilfer :parameters (?c - character ?p - place) :agents (?c) :observers (?o - character) (alert ?o)
    :precondition (and (at ?c ?p) (purse ?p)) :effect (and (not (purse ?p)) (thief ?c))))",
     " (intends bob (and (thief bob) (not (believes ann (thief bob)))))"},
    {85, R"((:action arrest :parameters (?c - character ?p - place) :agents (ann)
    :precondition (and (not (= ?c ann)) (at ann ?p) (at ?c ?p) (thief ?c)) :effect (jailed ?c))
  (:axiom :vars (?c - character) :context (thief ?c) :implies (intends ann (jailed ?c))))"},
    {45, R"((:action tell :parameters (?p - place) :agents (bob)
    :precondition (and (at bob ?p) (at ann ?p) (thief hero)) :effect (believes ann (thief hero)))
  (:axiom :context (thief hero) :implies (intends bob (believes ann (thief hero)))))"},
    {20, R"((:action frame :parameters (?c ?victim - character ?p - place) :agents (?c)
    :precondition (and (not (= ?c ann)) (not (= ?victim ann)) (not (= ?c ?victim)) (at ?c ?p) (at ann ?p))
    :effect (believes ann (thief ?victim))))",
     " (intends bob (believes ann (thief hero)))"},
    {20, R"((:action mislead :parameters (?is ?claim - place) :agents (hero)
    :precondition (and (at bob ?is) (road ?is ?claim)) :effect (believes ann (and (not (at bob ?is)) (at bob ?claim)))))"},
    {25, R"((:axiom :vars (?c - character ?p - place) :context (and (at ?c ?p) (purse ?p))
    :implies (believes ?c (purse ?p)))
  (:axiom :vars (?c - character ?p - place) :context (and (at ?c ?p) (not (purse ?p)))
    :implies (believes ?c (not (purse ?p)))))"},
    {15, R"((:axiom :vars (?a ?b - character ?p - place) :context (and (at ?a ?p) (at ?b ?p))
    :implies (believes ?a (at ?b ?p))))"},
    {20, R"((:derived (near ?a ?b - character) (exists (?p - place) (and (at ?a ?p) (at ?b ?p))))
  (:action pardon :agents (ann bob) :precondition (and (near ann bob) (thief bob)) :effect (not (thief bob))))",
     " (intends bob (not (thief bob))) (intends ann (not (thief bob)))"},
    {20, R"((:action ring :parameters (?c - character) :agents (?c) :observers (?o - character) (not (at ?o mill))
    :precondition (and (at ?c inn) (not (alarm))) :effect (and (alarm) (intends ann (at ann inn)))))",
     " (intends bob (alarm))"},
    {15, R"((:action order :parameters (?p - place) :agents (ann) :precondition (and (at ann ?p) (at bob ?p))
    :effect (and (intends bob (at bob mill)) (delegated ann (at bob mill) bob))))",
     " (roams bob) (intends ann (at bob mill))"},
    {10, R"((:action blow-away :precondition (purse lane) :effect (and (not (purse lane)) (purse mill))))"},
    {10, R"((:action confess :parameters (?c - character) :agents (?c)
    :precondition (and (thief ?c) (believes ann (thief ?c))) :effect (and (not (thief ?c)) (alert ann))))",
     " (intends bob (alert ann))"},
}};

std::string street_place(Random& random) { return random.one_of({"inn", "lane", "lane", "mill"}); }

std::string street_mistake(Random& random, const std::string& who, const std::map<std::string, std::string>& places) {
  const std::string about = random.one_of({"hero", "hero", who == "ann" ? "bob" : "ann"});
  const std::string elsewhere = places.at(about) == "lane" ? random.one_of({"inn", "mill"}) : "lane";
  const std::string misplaced =
      form({"and", form({"not", form({"at", about, places.at(about)})}), form({"at", about, elsewhere})});
  return random.one_of({misplaced, misplaced, misplaced, "(thief hero)", "(not (thief hero))", "(not (thief bob))",
                        form({"purse", street_place(random)}), "(not (road lane mill))", "(road inn mill)",
                        form({"intends hero", form({"at hero", street_place(random)})})});
}

std::string street_facts(Random& random) {
  std::string facts = " (road inn lane) (road lane mill) " + form({"purse", street_place(random)});
  for (const std::string_view fact : {" (road lane inn)", " (road mill lane)", " (thief hero)", " (alert bob)"}) {
    if (random.percent(40)) facts += fact;
  }
  for (const std::string_view fact :
       {" (thief bob)", " (alert ann)", " (roams bob)", " (intends hero (at hero mill))"}) {
    if (random.percent(25)) facts += fact;
  }
  for (const std::string_view fact : {" (roams hero)", " (roams ann)"}) {
    if (random.percent(75)) facts += fact;
  }
  std::map<std::string, std::string> places;
  for (const std::string name : {"hero", "ann", "bob"})
    facts += " " + form({"at", name, places[name] = street_place(random)});
  for (const std::string name : {"ann", "bob"}) {
    if (random.percent(25)) facts += " " + form({"intends", name, form({"at", name, street_place(random)})});
    if (random.percent(60)) facts += " " + form({"believes", name, street_mistake(random, name, places)});
    if (random.percent(30)) {
      const std::string other = name == "ann" ? "bob" : "ann";
      facts += " " + form({"believes", name, form({"believes", other, street_mistake(random, other, places)})});
    }
  }
  return facts;
}

// Rewrites each `(at c p)` as an object fluent's value, and each move as an assignment.
std::string with_location(std::string text) {
  const auto replace = [&](const std::string& old, const std::string& with) {
    if (const std::size_t place = text.find(old); place != std::string::npos) text.replace(place, old.size(), with);
  };
  replace("(and (not (at ?c ?from)) (at ?c ?to))", "(assign (location ?c) ?to)");
  replace("(and (not (at bob ?is)) (at bob ?claim))", "(assign (location bob) ?claim)");
  replace("(believes ?a (at ?b ?p))", "(believes ?a (assign (location ?b) ?p))");
  for (std::size_t place = text.find("(at "); place != std::string::npos; place = text.find("(at ")) {
    text.insert(text.find(' ', place + 4), ")").replace(place, 4, "(= (location ");
  }
  return text;
}

}  // namespace

Draft street_draft(Random& random) {
  Draft draft{.witness = "(exists (?p - place) (and (at ?player ?p) (at ?actor ?p)))",
              .goal_patterns = {"(jailed ?any)", "(thief ?self)", "(not (thief ?any))", "(alarm)"}};
  std::string rules(kStreetBasics);
  for (const StreetFeature& feature : kStreetFeatures) {
    if (!random.percent(feature.chance)) continue;
    rules.append("  ").append(feature.rules).append("\n");
    if (random.percent(60)) draft.initial += feature.facts;
  }
  draft.initial += street_facts(random);
  draft.endings = {"(jailed hero)", "(at ann inn)", "(at ann lane)", "(at ann mill)", "(at bob lane)"};
  std::string declarations = "  (:predicates " + std::string(kStreetPredicates);
  if (random.percent(33)) {
    rules = with_location(rules);
    draft.initial = with_location(draft.initial);
    draft.witness = with_location(draft.witness);
    for (std::string& ending : draft.endings) ending = with_location(ending);
    declarations += ")\n  (:functions (location ?c - character) - place)\n";
  } else {
    declarations += " (at ?c - character ?p - place))\n";
  }
  draft.domain = rules.insert(rules.find("  (:action"), declarations);
  return draft;
}

}  // namespace agley::oracle
