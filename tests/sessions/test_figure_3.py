"""The game of Figure 3 in Ware and Young's paper, played through real sockets to a win."""

import json
import shutil
import tempfile
import unittest

from playing import Game, of_type

from harness import ROOT, Server

ERRAND = json.loads((ROOT / "domains/goblin/errand.json").read_text())["plan"]
HOME = ["(walk goblin junction bridge)", "(walk goblin bridge crossroads)", "(walk goblin crossroads tower)"]
SWORD = [
    "(walk goblin junction town)",
    "(take goblin shortsword town)",
    "(walk goblin town junction)",
    "(attack goblin bandit junction)",
    *HOME,
]


class Figure3Test(unittest.TestCase):
    def test_the_game_of_the_paper(self):
        # In the paper the bandit has no foresight, and walks to his death.
        worlds = self.enterContext(tempfile.TemporaryDirectory())
        shutil.copytree(ROOT / "domains/goblin", f"{worlds}/goblin")
        shutil.copy(ROOT / "tests/play/papers_goblin.json", f"{worlds}/goblin/world.json")
        with Server("--worlds", worlds) as server:
            game = Game(server.websocket(), world="goblin", seed=1)
            self.assertEqual((game.opened["score"], game.opened["mana"]), (0, 25))

            story = game.commit(ERRAND)
            self.assertEqual((game.changed["score"], game.changed["mana"]), (11, 14))
            self.assertEqual(game.watch(story)[-1], "(attack bandit goblin junction)")
            self.assertEqual((game.changed["status"], game.changed["rewind_due"]), ("died", 1))
            game.rewind()
            self.assertEqual((game.changed["status"], game.changed["score"], game.changed["mana"]), ("playing", 11, 25))
            self.assertLessEqual({"(alive goblin)", "(has goblin tonic)", "(at bandit junction)"}, game.facts)

            game.client = server.tcp()  # a session outlives its connection
            story = game.commit(SWORD)
            self.assertEqual(game.changed["score"], 18)
            attacks = [action for action in game.watch(story) if action.startswith("(attack")]
            self.assertEqual(attacks, ["(attack guard bandit town)", "(attack guard goblin town)"])

            # From here on the goblin has a sword, and strikes first at whoever killed him last.
            plans, deaths = [ERRAND, SWORD], ["(attack bandit goblin junction)", attacks[-1]]
            while game.changed["status"] == "died" and len(plans) < 6:
                game.rewind()
                plans.append([f"(attack goblin {deaths[-1].split()[1]} town)", "(walk goblin town junction)", *HOME])
                last = game.watch(game.commit(plans[-1]))[-1]
                deaths += [last] if game.changed["status"] == "died" else []

            status = game.get("status")
            self.assertEqual((status["status"], status["thwarts"], status["plans"]), ("won", len(deaths), len(plans)))
            bonus = sum(achievement["points"] for achievement in status["achievements"])
            self.assertEqual((status["score"], set(status["facts"])), (sum(map(len, plans)) - bonus, game.facts))
            entries = of_type("entry", game.transcript())
            self.assertEqual([entry["plan"] for entry in entries if entry["kind"] == "commit"], plans)
            self.assertEqual([entry["action"] for entry in entries if entry["rewound_by"]], deaths)


if __name__ == "__main__":
    unittest.main()
