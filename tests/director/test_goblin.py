"""One game of the goblin in which every system takes part, across a restart and a rewind."""

import json
import random
import sys
import tempfile
import unittest
from itertools import pairwise
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "sessions"))

from playing import PATIENT, Game, of_type, succeed  # noqa: E402

from harness import ROOT, Server  # noqa: E402

GOBLIN = ROOT / "domains/goblin"
GRUDGE = "(intends guard (not (alive goblin)))"


def walk(*places):
    return [f"(walk goblin {here} {there})" for here, there in pairwise(places)]


TO_TOWN = walk("tower", "crossroads", "bridge", "junction", "town")
PAY_AND_GO = [
    "(buy goblin tonic chemist copper shop)",
    *walk("shop", "town", "junction", "bridge", "crossroads", "tower"),
]


def play(game, actions):
    return [event for action in actions for event in game.report(action)]


def move(game, name, responder):
    return game.turn("move", action=f"({name} goblin {responder})")


def values(kind, field, events):
    return [event[field] for event in of_type(kind, events)]


class GoblinTest(unittest.TestCase):
    def setUp(self):
        self.store = Path(self.enterContext(tempfile.TemporaryDirectory())) / "store.db"

    def start(self):
        return Server("--worlds", GOBLIN, "--store", self.store)

    def test_every_system_in_one_game(self):
        with self.start() as server:
            game = Game(server.tcp(), world="goblin")
            self.make_a_friend(game)
            self.clear_the_road(game)
        with self.start() as server:
            game.client = server.tcp()
            self.be_offered_what_appeals(game)
            self.break_the_norm_and_think_again(game)

    def make_a_friend(self, game):
        self.assertEqual(values("guidance", "plan", game.ask("guidance")), ["MakeAFriend"])
        self.assertEqual([placed["point"] for placed in game.get("plot")["placed"]], ["tally-stick"])
        self.assertEqual({event["type"] for event in play(game, TO_TOWN)}, {"changed", "done"})

        events = move(game, "offer-help", "merchant")
        self.assertEqual((values("move", "accepted", events), of_type("quest", events)), ([False], []))
        events = move(game, "flatter", "merchant")
        self.assertEqual(values("player_model", "model", events), [{"charmer": 0.65, "brawler": 0.35}])
        self.assertEqual(values("plot_placed", "point", events), ["unsent-letter"])
        self.assertEqual(values("guidance", "plan", events), ["PayForIt"])

    def clear_the_road(self, game):
        (quest,) = of_type("quest", move(game, "offer-help", "merchant"))
        game.turn("accept_quest", quest=quest["quest"], budget=PATIENT)
        events = play(game, quest["steps"])
        self.assertEqual(values("plot_revealed", "point", events), ["unsent-letter"])
        ready = of_type("quest_update", events)[-1]
        self.assertEqual(ready["status"], "ready")
        play(game, ready["steps"])
        events = game.turn("hand_in_quest", quest=quest["quest"], budget=PATIENT)
        self.assertEqual(values("quest_update", "completion", events), ["road-cleared"])
        self.assertEqual(values("player_model", "cause", events), ["quest"])
        self.assertNotIn("(outlaw goblin)", game.facts)

    def be_offered_what_appeals(self, game):
        def first_offer():
            return game.get("quests", count=1, candidates=10, budget=PATIENT)

        self.assertEqual(first_offer()["goal"], "(not (alive wolf))")  # by the player model alone
        game.turn("steer", preferences="bribery 10")
        self.assertEqual(first_offer()["scores"]["themes"], 1)
        game.turn("steer", preferences="violence 8")
        self.assertEqual(first_offer()["scores"]["themes"], 0.8)

    def break_the_norm_and_think_again(self, game):
        play(game, walk("town", "shop"))
        before, model = game.get("status")["reports"], game.get("plot")["model"]
        events = move(game, "threaten", "chemist")
        self.assertEqual(values("plot_revealed", "point", events), ["trade-secret"])
        self.assertEqual(values("violation", "sanction", events), ["Reported"])
        self.assertIn(GRUDGE, game.changed["add"])

        events = game.commit(PAY_AND_GO, quests=0)
        (reason,) = values("step", "reasons", events)[-1]
        self.assertEqual((reason["character"], reason["goal"]), ("guard", "(not (alive goblin))"))
        (scores,) = values("story", "scores", events)
        self.assertEqual(scores["themes"], 0.8)
        self.assertAlmostEqual(scores["playstyles"], 4 * (game.get("plot")["model"]["brawler"] - 0.5), delta=0.003)
        game.watch(events)
        self.assertEqual(game.changed["status"], "died")

        game.rewind(game.changed["reports"] - before)
        self.assertEqual(game.facts & {GRUDGE, "(revealed trade-secret)"}, set())
        self.assertEqual(game.get("plot")["model"], model)
        self.assertEqual(values("story", "outcome", game.commit(PAY_AND_GO, quests=0)), ["unopposed"])
        self.assertEqual(values("guidance", "status", play(game, PAY_AND_GO))[-1], "achieved")
        self.assertEqual(game.changed["status"], "won")

    def test_the_systems_stay_out_of_the_way_of_the_plain_errand(self):
        with self.start() as server:
            client = server.tcp()
            errand = json.loads((GOBLIN / "errand.json").read_text())["plan"]
            events = succeed(client, "story", world="goblin", plan=errand, budget=PATIENT)
            self.assertNotIn("scores", of_type("story", events)[0])
            self.assertEqual(values("quest", "authored", events), [None] * 3)
            menu = Game(client, world="goblin").get("actions")
            self.assertEqual([choice["action"] for choice in menu["actions"]], TO_TOWN[:1])

    def test_no_preference_changes_a_rank_or_a_proof(self):
        dice = random.Random(1)
        with self.start() as server:
            game = Game(server.tcp(), world="goblin")
            for who in ("merchant", "bandit", "witch"):
                grudges = [f"(intends {who} (not (alive goblin)))", f"(has {who} death-scroll)"]
                state = {"remove": ["(at death-scroll bog)"], "add": grudges}
                fields = {"plan": TO_TOWN + walk("town", "shop"), "state": state, "quests": 0, "budget": PATIENT}
                (plain,) = of_type("story", succeed(game.client, "story", world="goblin", **fields))
                game.turn("steer", preferences={theme: dice.randint(1, 10) for theme in ("violence", "stealth")})
                (steered,) = of_type("story", game.ask("story", **fields))
                self.assertIn("scores", steered)
                self.assertEqual((steered["rank"], steered["proven"]), (plain["rank"], plain["proven"]))


if __name__ == "__main__":
    unittest.main()
