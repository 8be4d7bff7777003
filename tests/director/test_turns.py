"""What a session remembers of a story and of live play, so that a client need not."""

import json
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "sessions"))

from playing import PATIENT, Game, Server, of_type, succeed  # noqa: E402
from harness import ROOT  # noqa: E402

OUT = "(walk goblin tower crossroads)"
ATTACK = "(attack bandit goblin bridge)"
AMBUSH = {
    "remove": ["(at goblin tower)", "(at tonic shop)", "(at bandit camp)"],
    "add": ["(at goblin junction)", "(has goblin tonic)", "(at bandit bridge)"],
}


def offered(events):
    return [step["action"] for step in of_type("step", events)]


def example_plan(name):
    return json.loads((ROOT / "domains/goblin" / f"{name}.json").read_text())["plan"]


class TurnsTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.client = cls.enterClassContext(Server("--worlds", ROOT / "domains")).tcp()

    def open(self, world="goblin", **fields):
        return Game(self.client, world=world, seed=1, **fields)

    def ambushed(self):
        game = self.open(mode="live", state=AMBUSH)
        self.assertEqual(offered(game.report("(walk goblin junction bridge)")), [ATTACK])
        return game

    def test_the_others_answer_a_player_who_waits(self):
        game = self.ambushed()
        game.report(ATTACK)
        self.assertEqual(offered(game.turn("rewind", steps=1, budget=PATIENT)), [])
        self.assertEqual(offered(game.turn("move", budget=PATIENT)), [ATTACK])

    def test_a_decision_renews_the_steps_on_offer_but_offers_none_of_its_own(self):
        game = self.ambushed()
        self.assertEqual(offered(game.turn("steer", voice="orders", budget=PATIENT)), [ATTACK])
        self.assertEqual(offered(game.turn("stop", budget=PATIENT)), [])
        self.assertEqual(offered(game.turn("steer", voice="hints", budget=PATIENT)), [])

    def test_every_live_answer_has_the_predicted_plan(self):
        game = self.open(mode="live")
        others = offered(game.report(OUT))
        plan = game.changed["predicted"]
        self.assertEqual(plan[-1], "(walk goblin crossroads tower)")
        changes = [("report", {"action": action}) for action in others]
        for kind, fields in (*changes, ("move", {}), ("rewind", {"steps": 1}), ("steer", {"voice": "orders"})):
            game.turn(kind, budget=PATIENT, **fields)
            self.assertEqual(game.changed["predicted"], plan, kind)
        self.assertEqual(of_type("changed", game.transcript())[-1]["predicted"], plan)

    def test_a_stopped_story_stays_stopped_and_is_no_report(self):
        game = self.open()
        game.commit(example_plan("errand"), quests=0, director="none")
        game.report(OUT)
        stopped = game.turn("stop")
        self.assertEqual((game.changed["reports"], game.get("status")["last_commit"]), (1, None))
        self.assertEqual(game.ask("stop", seq=game.seq), stopped)
        self.assertEqual(game.ask("move", seq=game.seq)[0]["code"], "seq_conflict")
        game.rewind(1)
        self.assertIn("(at goblin tower)", game.facts)

        copy = Game(self.client, "import", save=game.get("export")["save"])
        kinds = [entry["kind"] for entry in of_type("entry", copy.transcript())]
        self.assertEqual((kinds, copy.opened["last_commit"]), (["open", "commit", "action", "stop", "rewind"], None))

    def test_only_the_players_own_steps_are_counted(self):
        game = self.open(mode="live", director="none")
        game.report(OUT)
        game.report("(walk bandit camp junction)")
        self.assertFalse(game.changed["witnessed"])
        game.turn("steer", voice="orders")
        game.overrule(add=["(has goblin tonic)"])
        game.turn("move")
        self.assertEqual((game.changed["reports"], game.changed["steps"]), (5, 2))
        game.rewind(3)
        self.assertEqual((game.changed["steps"], game.get("status")["steps"]), (1, 1))

    def test_a_sessions_player_learns_nothing_of_what_is_out_of_sight(self):
        game = self.open()
        for kind in ("look", "talk"):
            far = game.get(kind, object="bandit")
            self.assertEqual((far["in_sight"], far["seq"]), (False, 0))
            self.assertEqual(far["text"], "The goblin cannot see the bandit from here.")
            self.assertNotEqual(succeed(self.client, kind, world="goblin", object="bandit")[0]["text"], far["text"])
        objects = [each["name"] for each in game.get("describe")["objects"]]
        seen = [name for name in objects if game.get("look", object=name, plan=[OUT])["in_sight"]]
        self.assertCountEqual(seen, game.get("actions", plan=[OUT])["look"])

    def test_intended_steps_that_the_story_came_to_are_marked(self):
        events = self.open().commit(
            example_plan("theft"), quests=0, avoid=[], variety=False, fair=False, suspense=False
        )
        steps, marked = offered(events), 0
        for world in of_type("story", events)[0]["intended"]:
            for action, index in zip(world["steps"], world["done_at"], strict=True):
                self.assertEqual(index is not None, action in steps[world["after"] :])
                self.assertTrue(index is None or steps[index] == action)
                marked += index is not None
        self.assertGreater(marked, 0)


if __name__ == "__main__":
    unittest.main()
