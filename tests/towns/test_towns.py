"""Generated towns, through a real server."""

import json
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("server", "sessions")]

from generate import HOME, PLAYER, SIZES, Town, corner, route, walks  # noqa: E402
from harness import Server, run_agley  # noqa: E402
from playing import PATIENT, Game, ask, of_type, succeed  # noqa: E402

TOWNS = {size: Town(size) for size in SIZES}
COUNTY = TOWNS["county"]
FIRST_ERRAND = COUNTY.errands[0].plan
STROLL = walks([HOME, (0, 1), HOME])


def most_steps_each(steps):
    most, taken = 0, Counter()
    for step in steps:
        taken = Counter() if step["player"] else taken + Counter(step["agents"])
        most = max([most, *taken.values()])
    return most


def cast(steps):
    return {agent for step in steps if not step["player"] for agent in step["agents"]}


class GeneratorTest(unittest.TestCase):
    def test_sizes(self):
        self.assertEqual((COUNTY.people, COUNTY.count("place"), COUNTY.things), (200, 300, 1000))

    def test_more_wards_leave_the_first_alone(self):
        tenfold = Town("county", wards=10)
        self.assertEqual((tenfold.people, tenfold.count("place"), tenfold.things), (2000, 3000, 10000))
        self.assertEqual(tenfold.facts[: len(COUNTY.facts)], COUNTY.facts)
        self.assertEqual(tenfold.errands, COUNTY.errands)


class TownTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.worlds = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for size, town in TOWNS.items():
            town.write(cls.worlds / size)
        cls.server = cls.enterClassContext(Server("--worlds", cls.worlds, "--store", ":memory:"))

    def setUp(self):
        self.client = self.server.tcp()

    def open(self, **fields):
        return Game(self.client, **{"world": "county", "seed": 1, **fields})

    def tell(self, plan, **fields):
        events = succeed(
            self.client, "story", **{"world": "county", "quests": 0, "budget": PATIENT, **fields}, plan=plan
        )
        return of_type("step", events), of_type("story", events)[0]

    def assert_thwarts(self, steps, plan, each=2, most_cast=4, **opening):
        """The steps keep to the plan, the pace and the cast, and a session that is told them ends in a defeat."""
        own = [step["action"] for step in steps if step["player"]]
        self.assertEqual(own, plan[: len(own)])
        self.assertLessEqual(most_steps_each(steps), each)
        self.assertLessEqual(len(cast(steps)), most_cast)
        game = self.open(**opening)
        for step in steps:
            self.assertEqual(
                [reason["character"] for reason in step["reasons"]], [] if step["player"] else step["agents"]
            )
            game.report(step["action"])
        self.assertIn(game.changed["status"], ("died", "setback"))

    def assert_refused(self, events, code, where):
        self.assertEqual([(event.get("code"), event.get("where")) for event in events], [(code, where)])


class StoryTest(TownTest):
    def test_every_planted_ambush_is_found(self):
        for size, town in TOWNS.items():
            for number, errand in enumerate(town.errands):
                with self.subTest(size=size, errand=number):
                    steps, story = self.tell(errand.plan, world=size, state=errand.state)
                    self.assertEqual(story["outcome"], "thwarted")
                    self.assert_thwarts(steps, errand.plan, world=size, state=errand.state)

    def test_a_request_sets_the_pace_and_the_cast(self):
        steps, _ = self.tell(FIRST_ERRAND, max_steps_each=1, max_cast=1)
        self.assert_thwarts(steps, FIRST_ERRAND, each=1, most_cast=1)

    def test_the_same_request_gets_the_same_story(self):
        first, _ = self.tell(FIRST_ERRAND)
        self.tell(COUNTY.errands[1].plan, state=COUNTY.errands[1].state)
        self.assertEqual(self.tell(FIRST_ERRAND)[0], first)

    def test_a_long_plan_is_thwarted_beyond_its_first_window(self):
        plan = STROLL * 40 + FIRST_ERRAND
        steps, story = self.tell(plan)
        self.assertEqual(story["outcome"], "thwarted")
        self.assertGreater(story["rank"]["plan_executed"], 63)
        self.assert_thwarts(steps, plan)

    def test_a_long_plan_that_nobody_minds_comes_back_whole(self):
        others = [name for name in COUNTY.objects["citizen"] + COUNTY.objects["constable"] if name != PLAYER]
        plan = STROLL * 100
        steps, story = self.tell(plan, state={"remove_objects": others})
        self.assertEqual((story["outcome"], [step["action"] for step in steps]), ("unopposed", plan))

    def test_a_visitor_thwarts_with_what_he_brought(self):
        state = {
            "objects": {"Pirate": "citizen", "pin": "cudgel", "pearl": "cargo"},
            "add": [f"(at Pirate {corner((0, 0))})", "(carries Pirate pin)", f"(carries {PLAYER} pearl)"]
            + ["(intends Pirate (carries Pirate pearl))"],
        }
        steps, _ = self.tell(STROLL * 2, state=state)
        self.assertIn("Pirate", cast(steps))
        self.assert_thwarts(steps, STROLL * 2, state=state)

    def test_a_removed_footpad_takes_no_part(self):
        footpads = cast(self.tell(FIRST_ERRAND)[0])
        steps, _ = self.tell(FIRST_ERRAND, state={"remove_objects": sorted(footpads)})
        self.assertTrue(footpads and not footpads & cast(steps))

    def test_why_explains_the_blow(self):
        actions = [step["action"] for step in self.tell(FIRST_ERRAND)[0]]
        fields = {"plan": FIRST_ERRAND, "before": actions[:-1], "step": actions[-1], "budget": PATIENT}
        self.assertEqual(succeed(self.client, "why", world="county", **fields)[0]["outcome"], "explained")

    def test_check_finds_no_fault(self):
        checked = run_agley("check", self.worlds / "county", "--json")
        self.assertEqual(json.loads(checked.stdout)["diagnostics"], [])


class PlayTest(TownTest):
    def test_describe_has_every_object_and_fact(self):
        description = succeed(self.client, "describe", world="county")[0]
        self.assertCountEqual([each["name"] for each in description["objects"]], sum(COUNTY.objects.values(), []))
        self.assertCountEqual(description["facts"], COUNTY.facts)

    def test_the_menu_has_what_can_be_done_here(self):
        menu = succeed(self.client, "actions", world="county", plan=FIRST_ERRAND[:3])[0]
        actions = [choice["action"] for choice in menu["actions"]]
        self.assertIn(FIRST_ERRAND[3], actions)
        self.assertEqual(sum(choice["name"] == "walk" for choice in menu["actions"]), 4)
        for action in actions:
            succeed(self.client, "actions", world="county", plan=[*FIRST_ERRAND[:3], action])

    def test_an_offer_can_be_carried_out(self):
        offers = of_type("quest", succeed(self.client, "quests", world="county", count=3, seed=1, budget=PATIENT))
        self.assertEqual(len(offers), 3)
        for offer in offers:
            game = self.open()
            for action in offer["steps"]:
                game.report(action)
            self.assertIn(offer["goal"], game.facts)

    def test_a_defeat_is_rewound(self):
        game = self.open()
        start = game.facts
        told = game.watch(game.commit(FIRST_ERRAND, quests=0))
        self.assertEqual(game.changed["status"], "died")
        game.rewind(len(told))
        self.assertEqual((game.changed["status"], game.facts), ("playing", start))
        self.assertEqual(set(game.get("status")["facts"]), start)

    def test_live_mode_lays_the_ambush(self):
        game = self.open(mode="live")
        for number, action in enumerate(FIRST_ERRAND):
            offered = of_type("step", game.report(action))
            if number == 0:
                self.assertEqual(len(game.changed["predicted"]), len(FIRST_ERRAND) - 1)
            blows = [step for step in offered if step["name"] in ("attack", "steal") and PLAYER in step["action"]]
            if blows:
                break
            if offered:
                game.turn("report", actions=[step["action"] for step in offered], budget=PATIENT)
        self.assertEqual([reason["goal"] for reason in blows[0]["reasons"]], ["(carries Footpad1 parcel0)"])

    def test_added_objects_are_ordinary_and_each_session_has_its_own(self):
        games = {name: self.open() for name in ("pearl", "amber")}
        for name, game in games.items():
            game.overrule(objects={name: "cargo"}, add=[f"(lying {name} {corner(HOME)})"])
        for name, game in games.items():
            take = f"(take {PLAYER} {name} {corner(HOME)})"
            self.assertIn(take, [choice["action"] for choice in game.get("actions")["actions"]])
            game.report(take)
            self.assertEqual(game.get("status")["objects"], [{"name": name, "type": "cargo"}])
        games["pearl"].rewind(2)
        self.assertEqual(games["pearl"].get("status")["objects"], [])

    def test_a_removed_object_stays_out_of_a_save_and_returns_with_a_rewind(self):
        game = self.open()
        start = game.facts
        game.overrule(remove_objects=["parcel2"])
        self.assertEqual(game.facts, {fact for fact in start if "parcel2" not in fact.strip(")").split()})
        copy = Game(self.client, "import", save=game.get("export")["save"])
        self.assertEqual((copy.facts, copy.opened["removed_objects"]), (game.facts, ["parcel2"]))
        self.assertNotIn("parcel2", [each["name"] for each in copy.get("describe")["objects"]])
        copy.rewind(1)
        self.assertEqual((copy.facts, copy.get("status")["removed_objects"]), (start, []))


class LimitTest(TownTest):
    def test_ms_ends_a_huge_request(self):
        """A mob at one corner, all of whom want what the player has and can trade anything for anything."""
        mob = [f"Rioter{number}" for number in range(3000)]
        objects = {name: "citizen" for name in mob} | {f"club{name}": "cudgel" for name in mob} | {"pearl": "cargo"}
        facts = [f"(carries {PLAYER} pearl)"]
        for name in mob:
            facts += [f"(at {name} {corner((9, 9))})", f"(carries {name} club{name})"]
            facts += [f"(intends {name} (carries {name} pearl))"]
        game = self.open(state={"objects": objects, "add": facts})
        plan = walks(route(HOME, (9, 9)) + route((9, 10), (17, 14)))
        budget = {"nodes": 10_000_000, "ms": 200}
        events = game.ask("story", plan=plan, quests=0, max_steps_each=1000, max_cast=1000, budget=budget)
        ends = [story["search"]["stopped_by"] for story in of_type("story", events)] or [events[-1]["code"]]
        self.assertIn(ends, (["ms"], ["busy"]))
        self.assertFalse(any(story["proven"] for story in of_type("story", events)))

    def test_ten_thousand_objects_may_be_added_and_no_more(self):
        game = self.open()
        game.overrule(objects={f"bale{number}": "cargo" for number in range(10_000)})
        game.report(STROLL[0])
        refusal = game.ask("report", seq=game.seq + 1, state={"objects": {"straw": "cargo"}})
        self.assert_refused(refusal, "too_large", "/state/objects")

    def test_a_menu_of_sixteen_million_trades_is_refused(self):
        owners = {f"{owner}Bale{number}": owner for owner in (PLAYER, "Miser") for number in range(4000)}
        state = {
            "objects": {"Miser": "citizen"} | dict.fromkeys(owners, "cargo"),
            "add": [f"(at Miser {corner(HOME)})", *(f"(carries {owner} {bale})" for bale, owner in owners.items())],
        }
        events = ask(self.client, "actions", world="county", state=state)
        self.assertEqual([event.get("code") for event in events], ["world_invalid"])
        self.assertIn('"trade" is too large', events[0]["message"])

    def test_a_plan_past_the_worlds_limit_is_refused(self):
        self.assertEqual(ask(self.client, "story", world="county", plan=STROLL * 101)[0]["code"], "plan_invalid")

    def test_pace_and_cast_have_a_range(self):
        for key in ("max_steps_each", "max_cast"):
            for value in (0, 1001):
                events = ask(self.client, "story", world="county", plan=STROLL, **{key: value})
                self.assertEqual([event.get("where") for event in events], [f"/{key}"])

    def test_only_an_object_that_exists_and_is_not_the_player_is_removed(self):
        for name in ("nobody", PLAYER):
            events = ask(self.client, "describe", world="county", state={"remove_objects": [name]})
            self.assert_refused(events, "bad_request", "/state/remove_objects/0")


if __name__ == "__main__":
    unittest.main()
