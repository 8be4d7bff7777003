"""Games in domains/harbour, played through the real server. That it checks clean is tested with the other examples."""

import json
import sys
import unittest
from collections import Counter
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / folder) for folder in ("live", "sessions", "server")]

from harness import ROOT, Server  # noqa: E402
from living import LiveGame, actions, walks  # noqa: E402
from playing import PATIENT, of_type, succeed  # noqa: E402

WAYS = json.loads((HERE / "ways.json").read_text())  # a plan for each chapter
THEFT = "(steal hero fiddle Moth ragFair)"


class HarbourTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = cls.enterClassContext(Server("--worlds", ROOT / "domains", "--store", ":memory:")).tcp()

    def open(self, **fields):
        return LiveGame(self.client, world="harbour", seed=1, **fields)

    def open_at(self, place, *facts, **fields):
        return self.open(state={"set": [f"(at hero {place})"], "add": list(facts)}, **fields)

    def believes(self, game, who, fact):
        return fact in game.get("describe", believers=[who])["facts"]


class Wins(HarbourTest):
    def test_the_town_is_as_large_as_the_manual_says(self):
        objects = succeed(self.client, "describe", world="harbour")[0]["objects"]
        sizes = Counter(kind for each in objects for kind in each["types"])
        self.assertEqual([sizes[kind] for kind in ("person", "place", "item")], [37, 36, 63])

    def test_each_way_has_its_own_ending(self):
        for way, ending in ("law", "cleared"), ("purse", "pardoned"), ("key", "escaped"):
            with self.subTest(way):
                game = self.open(director="none")
                for plan in WAYS[way]:
                    self.assertEqual(actions(game.commit(plan)), plan)
                    game.turn("report", actions=plan, budget=PATIENT)
                self.assertEqual((game.changed["status"], game.changed["outcome"]["name"]), ("won", ending))

    def test_a_quest_wins_a_faction_over(self):
        game = self.open_at("ragFair", "(has hero wig)", director="none")
        game.turn("accept_quest", quest="the-judges-wig", budget=PATIENT)
        game.report("(give hero wig Moth ragFair)")
        self.assertNotIn("(passes hero rooks)", game.facts)
        game.turn("hand_in_quest", quest="the-judges-wig", budget=PATIENT)
        self.assertIn("(passes hero rooks)", game.facts)

    def test_the_rooks_mind_a_theft_from_their_fence_and_no_other(self):
        for place, theft, forgiven in ("ragFair", THEFT, False), ("inn", "(steal hero pie Bunce inn)", True):
            game = self.open_at(place, "(trusts rooks hero)", director="none")
            game.report(theft)
            self.assertEqual("(trusts rooks hero)" in game.facts, forgiven)


class Schemes(HarbourTest):
    def test_a_blow_is_seen_coming_and_can_be_answered(self):
        game = self.open_at("customHouse")
        events = game.commit(walks("hero", "customHouse", "exchange", "parade", "gaol") + ["(visit hero)"])
        story = of_type("story", events)[0]
        self.assertEqual((story["outcome"], story["fair"]), ("thwarted", True))
        self.assertTrue(any(step.get("foreshadowing") for step in of_type("step", events)))
        game.watch(events)
        game.rewind()
        answer = of_type("story", game.commit([step["action"] for step in story["way_out"]]))[0]
        self.assertNotEqual((answer.get("scheme") or {}).get("character"), story["scheme"]["character"])


class Rumours(HarbourTest):
    def at_the_rag_fair(self):
        """With nobody about who would end the game first."""
        return self.open_at("ragFair", "(jailed Nan)", "(trusts crown hero)", "(trusts parish hero)", mode="live")

    def test_a_witness_tells_the_constable_and_he_takes_you_for_a_thief(self):
        game = self.at_the_rag_fair()
        first = game.report(THEFT)
        self.assertFalse(self.believes(game, "Hobb", "(guilty hero theft)"))
        self.assertIn("(gossip Peg Hobb hero theft pump)", game.show(first) + game.steps(6))
        self.assertTrue(self.believes(game, "Hobb", "(guilty hero theft)"))
        self.assertFalse(self.believes(game, "Roake", "(guilty hero theft)"))

    def test_nobody_sees_a_theft_from_hiding(self):
        game = self.at_the_rag_fair()
        game.report("(hide hero ragFair)")
        game.report(THEFT)
        self.assertIn("(guilty hero theft)", game.facts)
        self.assertFalse(self.believes(game, "Peg", "(guilty hero theft)"))

    def test_a_lie_goes_round_and_the_pedlar_is_taken_up(self):
        game = self.at_the_rag_fair()
        game.report(THEFT)
        steps = game.show(game.report("(lie hero Peg theft Tibbs ragFair)")) + game.steps(10)
        self.assertIn("(gossip Peg Hobb Tibbs theft pump)", steps)
        self.assertIn("(jailed Tibbs)", game.facts)
        self.assertFalse(self.believes(game, "Hobb", "(guilty hero theft)"))

    def test_the_town_changes_places_with_the_tide(self):
        game = self.open(mode="live", state={"set": ["(= (clock) 11)"]})
        game.wait(7)
        self.assertLessEqual({"(high-water)", "(at Hobb exchange)", "(at Peg fishQuay)"}, game.facts)
