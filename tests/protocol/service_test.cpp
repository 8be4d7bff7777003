#include "protocol/service.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <random>
#include <thread>

#include "tests/protocol/recording.hpp"

namespace agley::protocol {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

// A scratch copy of tests/protocol/worlds.
struct ScratchWorlds {
  ScratchWorlds() { fs::copy(AGLEY_SOURCE_DIR "/tests/protocol/worlds", folder, fs::copy_options::recursive); }
  ~ScratchWorlds() { fs::remove_all(folder); }

  void write(const std::string& file, const std::string& text) const { std::ofstream(folder / file) << text; }

  fs::path folder = fs::temp_directory_path() / ("agley-worlds-" + std::to_string(std::random_device()()));
};

class ServiceTest : public testing::Test {
 protected:
  Recording ask(const Json& message, Clock::time_point arrival = Clock::now(), const std::stop_token& token = {}) {
    Recording sink;
    summary = service.answer(std::get<Request>(read_request(message.dump(), {})), arrival, token, sink);
    EXPECT_EQ(std::ranges::count(sink.nexts, Next::Nothing), 1);
    EXPECT_EQ(sink.nexts.back(), Next::Nothing);
    return sink;
  }

  // The request, with the fields in `changes`.
  static Json with(Json request, const std::string& changes) {
    request.update(Json::parse('{' + changes + '}'));
    return request;
  }

  Json story_of(const Json& request) { return ask(request).of_type("story").at(0); }

  std::string refusal_of(const Json& request) {
    const Recording reply = ask(request);
    EXPECT_THAT(reply.events, SizeIs(1));
    return reply.events[0].value("code", "") + ' ' + reply.events[0].value("where", "");
  }

  ScratchWorlds worlds;
  pddl::Diagnostics warnings;
  Catalog catalog{worlds.folder, warnings};
  Service service{catalog, {.nodes = 900'000, .ms = 20'000}};
  Summary summary;
  Json pilgrimage = Json::parse(R"*({"id": "p", "type": "story", "world": "ford", "budget": {"ms": 20000}, "plan":
      ["(walk pilgrim home ford)", "(walk pilgrim ford shrine)", "(offer pilgrim coin shrine)"]})*");
  Json solve = Json::parse(R"({"type": "solve", "world": "ford", "budget": {"ms": 20000}})");
  Json reload = Json::parse(R"({"type": "reload", "world": "ford"})");
};

TEST_F(ServiceTest, HelloReportsThisServersCeiling) {
  const Json hello = ask({{"type", "hello"}}).events.at(0);
  EXPECT_EQ(hello.at("protocol"), 1);
  EXPECT_EQ(hello.at("limits").at("max_nodes"), 900'000);
  EXPECT_EQ(hello.at("limits").at("default_nodes"), 5000);
}

TEST_F(ServiceTest, ListsItsWorlds) {
  EXPECT_EQ(ask({{"type", "worlds"}}).events.at(0).at("worlds"), Json::parse(R"*([{"name": "ford", "player": "pilgrim",
      "goal": "(or (lost pilgrim) (has Thief coin))", "max_plan_steps": 25, "quests": 0,
      "languages": ["en"]}])*"));
}

TEST_F(ServiceTest, StreamsStepsThenTheStoryInOneWrite) {
  const Recording reply = ask(pilgrimage);
  ASSERT_THAT(reply.events, SizeIs(7));
  EXPECT_EQ(std::ranges::count(reply.nexts, Next::AtOnce), 6);

  Json theft = reply.events[4];
  for (Json* told : {&theft, &theft.at("reasons").at(0)}) {
    EXPECT_THAT(told->at("text").get<std::string>(), HasSubstr("coin"));
    EXPECT_EQ(told->erase("text") + told->erase("text_key") + told->erase("text_args"), 3);
  }
  EXPECT_THAT(theft.at("depends_on").get<std::vector<int>>(), testing::Contains(3));
  theft.erase("depends_on");
  EXPECT_EQ(theft,
            Json::parse(R"*({"id": "p", "type": "step", "index": 4, "action": "(steal Thief pilgrim coin shrine)",
      "name": "steal", "args": {"who": "Thief", "victim": "pilgrim", "what": "coin", "where": "shrine"},
      "agents": ["Thief"], "add": ["(has Thief coin)"], "remove": ["(has pilgrim coin)"], "player": false,
      "witnessed": true, "reasons": [{"character": "Thief", "goal": "(has Thief coin)", "mistaken": [],
                                      "thinking": null}]})*"));

  const Json& story = reply.events[5];
  EXPECT_EQ(story.at("outcome"), "thwarted");
  EXPECT_EQ(story.at("rank"),
            Json::parse(R"({"goals_achieved": 1, "plan_executed": 2, "length": 5, "goals_attempted": 0})"));
  EXPECT_EQ(story.at("conflicts"), Json::parse(R"*([{"step": 4, "by": "Thief", "thwarted": "pilgrim", "plan_index": 2,
      "blocked": "(offer pilgrim coin shrine)", "intended_index": null, "fact": "(has pilgrim coin)"}])*"));
  EXPECT_EQ(story.at("ending").at("index"), 1);
  EXPECT_EQ(story.at("ending").at("goal"), "(has Thief coin)");
  EXPECT_EQ(reply.events[6], Json::parse(R"({"id": "p", "type": "done", "stopped_by": null})"));
  EXPECT_EQ(summary.outcome, "thwarted");
  EXPECT_EQ(summary.nodes, story.at("search").at("nodes"));
}

TEST_F(ServiceTest, TakesTheRequestsStateAndGoal) {
  EXPECT_EQ(story_of(with(pilgrimage, R"*("state": {"remove": ["(path den ford)"]})*")).at("outcome"), "unopposed");
  const Recording reply = ask(with(pilgrimage, R"*("goal": "(has ogre coin)", "state": {"objects": {"ogre": "person"},
      "add": ["(at ogre shrine)", "(greedy ogre)", "(intends ogre (has ogre coin))"]})*"));
  EXPECT_EQ(reply.of_type("step").back().at("add"), Json::array({"(has ogre coin)"}));
  EXPECT_EQ(reply.of_type("story").at(0).at("ending"), nullptr);
}

TEST_F(ServiceTest, ARequestOverridesItsWorldsDirectionKeyByKey) {
  worlds.write("ford/world.json", R"*({"format": 1, "player": "pilgrim", "direction":
      {"plan_share": 0.3, "avoid": [{"character": "thief", "goal": "(has ?self ?anything)"}]}})*");
  ASSERT_THAT(ask(reload).of_type("reloaded"), SizeIs(1));
  const auto rank = [&](const std::string& changes) {
    const Json found = story_of(with(pilgrimage, changes)).at("rank");
    return std::vector<int>{found.at("goals_achieved"), found.at("plan_executed")};
  };
  EXPECT_THAT(rank(""), ElementsAre(0, 1));
  EXPECT_THAT(rank(R"("plan_share": 0.75)"), ElementsAre(0, 2));
  EXPECT_THAT(rank(R"("avoid": [])"), ElementsAre(1, 1));
}

TEST_F(ServiceTest, ARequestOverridesPaceAndCast) {
  const Json stroll = with(pilgrimage, R"*("plan": ["(walk pilgrim home ford)", "(walk pilgrim ford shrine)"])*");
  EXPECT_EQ(story_of(with(stroll, R"("max_steps_each": 1)")).at("outcome"), "unopposed");

  const Json two_thefts = with(pilgrimage, R"*("goal": "(and (has thief coin) (has ogre ring))", "state": {
      "objects": {"ogre": "person", "ring": "item"},
      "add": ["(at ogre ford)", "(greedy ogre)", "(has pilgrim ring)", "(intends ogre (has ogre ring))"]})*");
  EXPECT_EQ(story_of(two_thefts).at("outcome"), "thwarted");
  EXPECT_EQ(story_of(with(two_thefts, R"("max_cast": 1)")).at("outcome"), "unopposed");
}

TEST_F(ServiceTest, TakesAPlanOfAsManyStepsAsTheWorldAllows) {
  worlds.write("ford/world.json", R"({"format": 1, "player": "pilgrim", "max_plan_steps": 200})");
  ASSERT_THAT(ask(reload).of_type("reloaded"), SizeIs(1));
  Json pacing = with(pilgrimage, R"*("plan": [], "state": {"add": ["(path ford home)"]})*");
  for (int round = 0; round < 100; ++round) {
    for (const char* step : {"(walk pilgrim home ford)", "(walk pilgrim ford home)"}) pacing["plan"].push_back(step);
  }
  const Json story = story_of(pacing);
  EXPECT_EQ(story.at("outcome"), "thwarted");
  pacing["plan"].push_back("(walk pilgrim home ford)");
  EXPECT_EQ(refusal_of(pacing), "plan_invalid /plan");
}

TEST_F(ServiceTest, DirectionReachesTheSearch) {
  // Alone, the thief needs two steps in a row to rob a pilgrim who stops at the ford.
  const Json stroll = with(pilgrimage, R"*("plan": ["(walk pilgrim home ford)", "(walk pilgrim ford shrine)"])*");
  EXPECT_EQ(story_of(stroll).at("outcome"), "thwarted");
  EXPECT_EQ(story_of(with(stroll, R"("max_others_in_a_row": 1)")).at("outcome"), "unopposed");
  EXPECT_EQ(story_of(with(stroll, R"("max_others_in_a_row": 1, "first": "any")")).at("outcome"), "thwarted");

  const Json safe = with(pilgrimage, R"*("goal": "(lost pilgrim)")*");
  EXPECT_THAT(ask(safe).of_type("step"), SizeIs(3));
  EXPECT_GT(ask(with(safe, R"("ambient": true)")).of_type("step").size(), 3);
}

TEST_F(ServiceTest, RefusesWithThePlannersPointer) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("world": "../ford")", "unknown_world /world"},
      {R"("plan": [])", "plan_invalid /plan"},
      {R"*("plan": ["(walk thief den ford)"])*", "plan_invalid /plan/0"},
      {R"*("plan": ["(fly pilgrim)"])*", "plan_invalid /plan/0"},
      {R"*("state": {"add": ["(at pligrim den)"]})*", "bad_request /state/add/0"},
      {R"*("state": {"remove_objects": ["den", "PILGRIM"]})*", "bad_request /state/remove_objects/1"},
      {R"*("state": {"remove_objects": ["dne"]})*", "bad_request /state/remove_objects/0"},
      {R"*("state": {"remove_objects": ["coin"]})*", "plan_invalid /plan/2"},
      {R"*("goal": "(hapy pilgrim)")*", "bad_request /goal"},
      {R"*("goal": "(at pilgrim home)")*", "goal_holds /goal"},
      {R"*("avoid": [{"character": "theif", "goal": "(lost ?self)"}])*", "bad_request /avoid/0/character"},
      {R"*("avoid": [{"character": "person", "goal": "(lost ?self)"}, {"character": "thief", "goal": "("}])*",
       "bad_request /avoid/1/goal"},
  };
  for (const auto& [changes, expected] : cases) EXPECT_EQ(refusal_of(with(pilgrimage, changes)), expected);

  const Json stuck = ask(with(pilgrimage, R"*("plan": ["(walk pilgrim ford shrine)"])*")).events.at(0);
  EXPECT_EQ(stuck.at("unmet"), Json::array({"(at pilgrim ford)"}));
  EXPECT_EQ(summary.error, ErrorCode::PlanInvalid);
}

TEST_F(ServiceTest, RefusesAConditionThatIsTooLargeAtItsField) {
  const std::string huge = "(< (sum (?a ?b ?c ?d ?e ?f ?g ?h ?i ?j ?k ?l) 1) 0)";
  EXPECT_EQ(refusal_of(with(pilgrimage, R"("goal": ")" + huge + '"')), "too_large /goal");
  const std::string only_later = R"*("director": "none", "goal": "(and (at pilgrim ford) )*" + huge + ")\"";
  EXPECT_EQ(refusal_of(with(pilgrimage, only_later)), "too_large /goal");
  EXPECT_EQ(refusal_of(with(pilgrimage, R"("state": {"add": ["(intends thief )" + huge + ")\"]}")), "too_large /state");
}

TEST_F(ServiceTest, SaysWhenTheNodesRanOut) {
  const Json story = story_of(with(pilgrimage, R"("budget": {"nodes": 1, "ms": 20000})"));
  EXPECT_EQ(story.at("search").at("stopped_by"), "nodes");
  EXPECT_EQ(summary.stopped_by, "nodes");
}

TEST_F(ServiceTest, IsBusyIfTheTimeEndedInTheQueue) {
  EXPECT_EQ(ask(pilgrimage, Clock::now() - std::chrono::seconds(20)).events.at(0).at("code"), "busy");
}

TEST_F(ServiceTest, ACancelledRequestSaysSo) {
  const std::stop_source source;
  source.request_stop();
  EXPECT_EQ(ask(pilgrimage, Clock::now(), source.get_token()).events.at(0).at("code"), "cancelled");
}

TEST_F(ServiceTest, SolvesWithoutAPlayer) {
  const Recording reply = ask(with(solve, R"("aim": "shortest")"));
  EXPECT_THAT(reply.of_type("step"), SizeIs(3));
  const Json story = reply.of_type("story").at(0);
  EXPECT_EQ(story.at("outcome"), "solved");
  EXPECT_EQ(story.at("proven"), true);
  EXPECT_EQ(story.at("cost"), 3);
  EXPECT_THAT(story.at("links"), SizeIs(2));

  const Json detour = with(solve, R"*("require": ["(walk thief ford shrine)"])*");
  EXPECT_EQ(ask(detour).of_type("step").back().at("action"), "(steal Thief pilgrim coin shrine)");
  EXPECT_THAT(ask(with(solve, R"("stories": 2)")).of_type("story"), SizeIs(2));
  EXPECT_EQ(refusal_of(with(solve, R"*("require": ["(walk thief den ford)", "(fly)"])*")), "bad_request /require/1");
}

TEST_F(ServiceTest, NoStoryIsAnOutcomeAndNotAnError) {
  const Recording reply = ask(with(solve, R"*("goal": "(lost pilgrim)")*"));
  ASSERT_THAT(reply.events, SizeIs(2));
  EXPECT_EQ(reply.events[0].at("outcome"), "impossible");
  EXPECT_EQ(reply.events[0].at("proven"), true);
  EXPECT_EQ(reply.events[1].at("type"), "done");
}

TEST_F(ServiceTest, KeepsTheOldWorldIfTheNewOneIsBroken) {
  const Catalog::Entry before = catalog.find("ford");
  worlds.write("ford/problem.pddl", "(define (problem p) (:domain ford)\n  (:goal (lost caf\xE9)))");
  const Json error = ask(reload).events.at(0);
  EXPECT_EQ(error.at("code"), "world_invalid");
  EXPECT_THAT(error.at("diagnostics").at(0).at("rendered").get<std::string>(), HasSubstr("problem.pddl:2:"));
  EXPECT_EQ(catalog.find("ford"), before);

  fs::remove_all(worlds.folder / "ford");
  EXPECT_EQ(refusal_of(reload), "world_invalid /world");
  EXPECT_EQ(story_of(pilgrimage).at("outcome"), "thwarted");
}

TEST_F(ServiceTest, ReloadFindsANewFolderButNothingOutside) {
  fs::copy(worlds.folder / "ford", worlds.folder / "brook");
  EXPECT_EQ(refusal_of(with(pilgrimage, R"("world": "brook")")), "unknown_world /world");
  EXPECT_EQ(ask(with(reload, R"("world": "brook")")).events.at(0).at("world"), "brook");
  EXPECT_THAT(catalog.names(), ElementsAre("brook", "ford"));
  for (const std::string& name : {std::string("brook/../ford"), (worlds.folder / "ford").string()}) {
    EXPECT_EQ(refusal_of({{"type", "reload"}, {"world", name}}), "unknown_world /world");
  }
}

TEST_F(ServiceTest, AnswersWhileAWorldIsReloaded) {
  const std::jthread reloader([&] {
    pddl::Diagnostics ignored;
    for (int round = 0; round < 20; ++round) catalog.reload("ford", ignored);
  });
  for (int round = 0; round < 20; ++round) EXPECT_EQ(story_of(pilgrimage).at("outcome"), "thwarted");
}

TEST_F(ServiceTest, ACatalogTakesOneWorldsFolderAndReportsEveryBrokenWorld) {
  EXPECT_THAT(Catalog(worlds.folder / "ford" / "", warnings).names(), ElementsAre("ford"));
  EXPECT_THROW(Catalog(worlds.folder / "nowhere", warnings), pddl::InputError);

  fs::copy(worlds.folder / "ford", worlds.folder / "brook");
  fs::remove(worlds.folder / "brook" / "world.json");
  worlds.write("ford/domain.pddl", "(");
  try {
    const Catalog broken(worlds.folder, warnings);
    FAIL() << "loaded broken worlds";
  } catch (const pddl::InputError& error) {
    EXPECT_THAT(pddl::render(error.diagnostics().front()), HasSubstr("world.json"));
    EXPECT_THAT(pddl::render(error.diagnostics().back()), HasSubstr("domain.pddl"));
  }
}

class GoblinQuests : public ServiceTest {
 protected:
  Recording ask_goblin(const std::string& fields) {
    Recording sink;
    const Json message = with({{"world", "goblin"}, {"type", "quests"}, {"budget", {{"ms", 20'000}}}}, fields);
    Service(goblin, {}).answer(std::get<Request>(read_request(message.dump(), {})), Clock::now(), {}, sink);
    return sink;
  }

  Catalog goblin{AGLEY_SOURCE_DIR "/domains/goblin", warnings};
};

TEST_F(GoblinQuests, FollowTheStoryAndLeaveAsTheyAreFound) {
  const Recording reply = ask_goblin(R"*("type": "story", "plan": ["(walk goblin tower crossroads)"], "quests": 2)*");
  EXPECT_THAT(reply.nexts, ElementsAre(Next::AtOnce, Next::Later, Next::Later, Next::Later, Next::Nothing));
  EXPECT_EQ(reply.of_type("quest"), ask_goblin(R"("count": 2)").of_type("quest"));
  for (const Json& quest : reply.of_type("quest")) EXPECT_EQ(quest.at("step_texts").size(), quest.at("steps").size());
  EXPECT_EQ(reply.events.back().at("offers").at("offered"), 2);
  EXPECT_EQ(reply.events.back().at("stopped_by"), nullptr);
}

TEST_F(GoblinQuests, DoneSaysWhatCutThemShort) {
  const Recording reply = ask_goblin(R"("count": 3, "budget": {"nodes": 2, "ms": 20000})");
  EXPECT_LT(reply.of_type("quest").size(), 3);
  EXPECT_EQ(reply.events.back().at("stopped_by"), "nodes");
}

}  // namespace
}  // namespace agley::protocol
