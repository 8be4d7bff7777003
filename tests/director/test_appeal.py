"""Themes and the player model choose among stories of one rank, and weigh quest offers."""

import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "sessions"))

from playing import PATIENT, Game, of_type, succeed  # noqa: E402

from harness import Server, run_agley  # noqa: E402

PLAN = ["(walk Kit home lane)", "(walk Kit lane door)"]
CLUB, CURSE = "(club Thug Kit)", "(curse Witch Kit)"
RATS, WARD = "(not (rats))", "(warded)"
VARIANTS = {
    "alley": {},
    "plain": {"appeal": None},
    "doubled": {"appeal": {"themes": 2}},
    "blind-to-witches": {"witness": "(not (magic ?actor))"},
}


def copy_alley(folder, **settings):
    shutil.copytree(HERE / "worlds/alley", folder)
    path = folder / "world.json"
    path.write_text(json.dumps({**json.loads(path.read_text()), **settings}))
    return folder


def blow(events):
    return of_type("step", events)[-1]["action"]


def story(events):
    return of_type("story", events)[0]


def offer(events):
    (quest,) = of_type("quest", events)
    return quest["goal"], quest["scores"].get("themes"), quest["scores"].get("playstyles")


class AppealTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, settings in VARIANTS.items():
            copy_alley(cls.folder / "worlds" / name, **settings)
        cls.client = cls.enterClassContext(Server("--worlds", cls.folder / "worlds")).tcp()

    def tell(self, **fields):
        return succeed(self.client, "story", plan=PLAN, budget=PATIENT, **fields)

    def steered(self, preferences, **fields):
        game = Game(self.client, **{"world": "alley", "seed": 1, **fields})
        game.turn("steer", preferences=preferences)
        return game

    def test_without_a_session_the_worlds_preferences_choose(self):
        events = self.tell(world="alley")
        self.assertEqual((blow(events), story(events)["scores"]), (CURSE, {"themes": 0.6, "playstyles": 0}))
        self.assertEqual(offer(events), (WARD, 0.6, 0))
        self.assertEqual(offer(succeed(self.client, "quests", world="doubled", budget=PATIENT)), (WARD, 1.2, 0))

    def test_a_sessions_preferences_choose_and_leave_rank_and_proof_alone(self):
        plain = story(self.tell(world="plain"))
        for theme, action, goal in [("violence", CLUB, RATS), ("sorcery", CURSE, WARD)]:
            game = self.steered({theme: 9})
            self.assertEqual(offer(game.ask("quests", budget=PATIENT)), (goal, 0.9, 0))
            for events in (self.tell(session=game.id), game.commit(PLAN)):
                told = story(events)
                self.assertEqual((blow(events), told["scores"]["themes"], offer(events)[0]), (action, 0.9, goal))
                self.assertEqual((told["rank"], told["proven"]), (plain["rank"], True))

    def test_the_player_model_chooses_until_it_is_rewound(self):
        # One step moves its playstyle from 0.5 to 0.65, and the other to 0.35.
        for step, undoing, action, expected in [
            ("(stamp Kit)", {"add": ["(rats)"]}, CLUB, (RATS, 0, 0.225)),
            ("(chant Kit)", {"remove": [WARD]}, CURSE, (WARD, 0, 0.15)),
        ]:
            game = self.steered({})
            game.report(step)
            events = self.tell(session=game.id, state=undoing)
            self.assertEqual((blow(events), story(events)["scores"]), (action, {"themes": 0, "playstyles": 0.15}))
            self.assertEqual(offer(events), expected)
            game.rewind(1)
            self.assertNotIn("scores", story(self.tell(session=game.id)))

    def test_the_sum_of_the_two_decides(self):
        for violence, action in [(2, CURSE), (4, CLUB)]:
            game = self.steered({"violence": violence})
            game.report("(chant Kit)")
            self.assertEqual(blow(game.commit(PLAN)), action)

    def test_appeal_never_outweighs_the_rank(self):
        events = self.tell(world="blind-to-witches")
        self.assertEqual((blow(events), story(events)["scores"]["themes"]), (CLUB, 0.2))

    def test_a_step_without_a_reason_is_not_told_however_appealing(self):
        events = self.tell(world="alley", state={"remove": ["(intends Witch (stopped Kit))"]})
        self.assertEqual(blow(events), CLUB)

    def test_live_mode_follows_the_preferences(self):
        for theme, action in [("violence", CLUB), ("sorcery", CURSE)]:
            self.assertEqual(blow(self.steered({theme: 5}, mode="live").report(PLAN[0])), action)

    def test_a_world_that_does_not_ask_is_not_steered(self):
        answers = [self.steered({theme: 9}, world="plain").commit(PLAN) for theme in ("violence", "sorcery")]
        self.assertEqual(blow(answers[0]), blow(answers[1]))
        self.assertEqual([offer(events)[1:] for events in answers], [(None, None)] * 2)
        self.assertNotIn("scores", story(answers[0]))

    def test_check_names_a_bad_weight_and_one_that_does_nothing(self):
        result = run_agley("check", copy_alley(self.folder / "bad", appeal={"themes": 101, "playstyle": 1}))
        self.assertNotEqual(result.returncode, 0)
        self.assertRegex(result.stdout + result.stderr, r'(?s)world.json:1:\d+: error.*100.*did you mean "playstyles"')

        idle = copy_alley(self.folder / "idle")
        for name in ("guide.json", "guide.txt", "plot.json"):
            (idle / name).unlink()
        result = run_agley("check", idle)
        self.assertRegex(result.stdout + result.stderr, r"(?s)no effect until.*guide.json.*no effect until.*plot.json")


if __name__ == "__main__":
    unittest.main()
