"""What a step costs the store and a save, and what a session made from another keeps."""

import random
import shutil
import sqlite3
import unittest
from contextlib import closing
from functools import partial

from errands import Rambler, copy_village
from playing import Game, SessionTest, ask, of_type, succeed

from harness import ROOT, needs


class LongGameTest(SessionTest):
    def rambler(self, quests):
        copy_village(self.worlds, quests)
        self.client = self.connect()
        rambler = Rambler(partial(ask, self.client), random.Random(1))
        rambler.fill_log(quests)
        return rambler

    def test_a_step_with_a_full_log_is_small_and_can_be_undone(self):
        rambler, steps = self.rambler(10), 100
        first, log = rambler.seq, rambler.ask("quest_log")[1:]
        short = rambler.ask("export")[0]["length"]
        for _ in range(steps):
            rambler.walk()
        self.assertGreaterEqual(len(rambler.open_quests()), 8)
        with closing(sqlite3.connect(self.store)) as database:
            query = "SELECT avg(length(request) + length(record) + length(answer)) FROM log WHERE seq > ?"
            self.assertLess(database.execute(query, (first,)).fetchone()[0], 750)
        exported = rambler.ask("export")[0]
        self.assertLess((exported["length"] - short) / steps, 250)

        copy = Game(self.client, "import", save=exported["save"])
        self.assertEqual(copy.ask("quest_log"), rambler.ask("quest_log"))
        copy.rewind(steps)
        self.assertEqual(copy.ask("quest_log")[1:], log)

    def test_a_session_made_from_another_keeps_its_quests_and_their_rests(self):
        rambler = self.rambler(3)
        for _ in range(20):
            rambler.walk()
        dropped = rambler.open_quests()[0]["quest"]
        rambler.turn("abandon_quest", quest=dropped)
        refusal = rambler.turn("accept_quest", quest=dropped)
        self.assertIn("has just ended", refusal[0]["message"])

        opened = rambler.ask("open")
        self.assertEqual(of_type("quest_update", opened), of_type("quest_update", rambler.ask("quest_log")))
        self.assertEqual((opened[0]["reports"], opened[0]["score"]), (0, 0))
        rambler.session, rambler.seq = opened[0]["session"], 0
        self.assertEqual(of_type("quest_update", rambler.ask("quest_log")), of_type("quest_update", opened))
        self.assertEqual(rambler.turn("accept_quest", quest=dropped), refusal)

    @needs("guide", "plot", "quests", "social")
    def test_a_session_made_from_another_keeps_the_plot_and_the_game_master(self):
        for world in ("manor", "island", "keep"):
            shutil.copytree(ROOT / "domains" / world, self.worlds / world)
        client = self.connect()
        manor = Game(client, world="manor", seed=1)
        for point in ("singing-below", "failing-spring"):
            manor.overrule(add=[f"(revealed {point})"])
        opened = succeed(client, "open", session=manor.id, seed=1)
        self.assertEqual(succeed(client, "plot", session=opened[0]["session"]), manor.ask("plot"))
        self.assertEqual(of_type("plot_revealed", opened), [])

        def placings(events):
            return [(event["space"], event["point"]) for event in of_type("plot_placed", events)]

        island = succeed(client, "open", world="island", seed=1)
        self.assertTrue(placings(island))
        self.assertEqual(placings(succeed(client, "open", session=island[0]["session"], seed=2)), placings(island))

        keep = Game(client, world="keep", seed=1)
        keep.turn("steer", preferences={"stealth": 9}, norms="prohibit climb else Fined")
        keep.turn("give_up")
        opened = succeed(client, "open", session=keep.id, seed=1)
        self.assertEqual(succeed(client, "guidance", session=opened[0]["session"]), keep.ask("guidance"))
        self.assertEqual(of_type("guidance", opened), of_type("guidance", keep.ask("guidance")))


if __name__ == "__main__":
    unittest.main()
