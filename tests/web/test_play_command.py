"""`agley play`, the page's counterpart in a terminal."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import AGLEY, PATIENCE_S, ROOT, environment, run_agley  # noqa: E402

GOBLIN = ROOT / "domains" / "goblin"
PARLOUR = Path(__file__).resolve().parent / "worlds" / "parlour"
ERRAND = json.loads((GOBLIN / "errand.json").read_text())["plan"]
HOMEWARD = ["bridge", "crossroads", "tower"]


def play(commands, *flags, world=GOBLIN):
    typed = commands if isinstance(commands, bytes) else "".join(line + "\n" for line in commands).encode()
    command = [AGLEY, "play", world, "--max-ms", "30000", *flags]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=PATIENCE_S, env=environment())
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


class PlayCommandTest(unittest.TestCase):
    def assert_in_order(self, output, *parts):
        at = 0
        for part in parts:
            self.assertIn(part, output[at:])
            at = output.index(part, at) + len(part)

    def test_a_game_is_played_through_two_deaths_to_its_end(self):
        self.assert_in_order(
            play([*ERRAND, "go", *HOMEWARD, "go", *HOMEWARD[1:], "go", "help"]),
            "Mana 14. Score 0. The plan is ready",
            "The bandit walks to the junction. [unseen]",
            "10. The bandit draws his sword and kills the goblin.\n       (The bandit wants to have the hair tonic.)",
            "You died.",
            "Intended after step 10, but never done:\n   - The bandit picks up the hair tonic.",
            'Step 10 thwarts your plan at "Walk to the bridge".',
            "Time runs back one step.",
            "Plan 2, step 1. Mana 25. Score 11.",
            "You died.",
            "You won.",
            "Achievement: Mr. Nice Guy (-4).",
            "Score 11. Plans: 3. Thwarts: 2.",
        )

    def test_numbers_words_undo_look_and_talk(self):
        self.assert_in_order(
            play(["1", "forest", "undo", "bridge", "plan", "clear", *ERRAND[:5], "talk to chemist", "look at tonic"]),
            "  1. Walk to the crossroads\n  2. Walk to the bridge\n",
            "Plan 1, step 1. Mana 25.",
            "For a friend, of course.",
            "This is what you were sent for.",
            "Score 0. Plans: 0.",
        )

    def test_a_bad_command_is_explained_and_loses_nothing(self):
        self.assert_in_order(
            play(["undo", "go", "again", "1", "99", "walk", "look troll", "talk troll", "go", "x" * 5000, "plan"]),
            "There is nothing to undo.",
            "You have no plan yet.",
            "There is nothing left of an earlier plan.",
            "That is not on the menu.",
            "That could mean any of these:\n  Walk to the Dark Tower",
            "You see no such thing here.",
            "There is nobody here by that name.",
            "a plan must reach the player's goal",
            "at most 1000 bytes",
            "> plan\n  1. Walk to the crossroads\n> ",
        )

    def test_again_reuses_the_rest_of_the_last_plan(self):
        self.assert_in_order(
            play([*ERRAND, "go", "again", "go", "again", "go"]),
            "\nGoal: ",
            "> again\n  1. Walk to the bridge\n  2. Walk to the crossroads\n  3. Walk to the Dark Tower\n",
            "> again\n  1. Walk to the crossroads\n",
            "Score 11. Plans: 3. Thwarts: 2.",
        )

    def test_the_end_of_a_word_finds_a_thing(self):
        outputs = [
            play([*ERRAND[:4], f"look {words}"]).split(f"> look {words}")[1] for words in ("sword", "shortsword")
        ]
        self.assertEqual(*outputs)
        self.assertNotIn("no such thing", outputs[0])

    def test_a_plan_ends_with_the_mana(self):
        output = play(["crossroads", "tower"] * 13)
        self.assert_in_order(output, "step 26. Mana 0.", "there is mana for 25")

    def test_a_story_can_be_stopped_part_way(self):
        output = play([*ERRAND, "step", "", "stop", "quit", "help"])
        self.assert_in_order(output, "2. The goblin walks to the bridge.", "Plan 2, step 1. Mana 25. Score 11.")
        self.assertNotIn("3. The goblin", output)
        self.assertNotIn("leave the game", output)

    def test_directors(self):
        self.assertIn("You won.", play([*ERRAND, "go"], "--director", "none"))
        self.assertIn("You died.", play([*ERRAND, "go"], "--director", "Scripted"))
        refused = run_agley("play", PARLOUR, "--director", "scripted")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("triggers", refused.stderr)

    def test_live_mode(self):
        self.assert_in_order(play(ERRAND, "--mode", "live"), "(The bandit wants", "You died.", "Time runs back")
        output = play([ERRAND[0], "forest", "undo", *ERRAND[1:]], "--mode", "LIVE", "--director", "none")
        self.assert_in_order(output, "walks to the forest", "Time runs back one step.", "You won.", "Score 7.")

    def test_a_script_as_windows_saves_it_plays_the_same_game(self):
        clean = play([*ERRAND, "go"], "--director", "none")
        saved = "\ufeff" + "\r\n".join(f"  {line.upper().replace(' ', '  ')}\t" for line in [*ERRAND, "go"])
        self.assertEqual(play(saved.encode(), "--director", "none").lower(), clean.lower())

    def test_a_world_cannot_drive_the_terminal(self):
        world = Path(self.enterContext(tempfile.TemporaryDirectory())) / "parlour"
        shutil.copytree(PARLOUR, world)
        (world / "game.json").write_text(json.dumps({"look": {"locket": "Caf\u00e9 \u001b[[2J\u009b1m\u0007gold."}}))
        self.assertIn("Caf\u00e9 [2J1mgold.", play(["look locket"], world=world))
