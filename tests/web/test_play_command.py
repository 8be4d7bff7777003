"""`agley play`, the page's counterpart in a terminal."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import AGLEY, PATIENCE_S, ROOT, environment, needs, run_agley  # noqa: E402

GOBLIN = ROOT / "domains" / "goblin"
PARLOUR = Path(__file__).resolve().parent / "worlds" / "parlour"
SALON = ROOT / "tests" / "social" / "worlds" / "salon"
QUEST_LODGE = ROOT / "tests" / "quest_log" / "worlds" / "lodge"
PLOT_LODGE = ROOT / "tests" / "plot" / "worlds" / "lodge"
ERRAND = json.loads((GOBLIN / "errand.json").read_text())["plan"]
HOMEWARD = ["bridge", "crossroads", "tower"]


def play(commands, *flags, world=GOBLIN):
    typed = commands if isinstance(commands, bytes) else "".join(line + "\n" for line in commands).encode()
    command = [AGLEY, "play", world, "--max-ms", "30000", *flags]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=PATIENCE_S, env=environment())
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def play_live(world, *commands):
    return play(commands, "--mode", "live", "--director", "none", world=ROOT / "domains" / world)


class PlayTest(unittest.TestCase):
    def assert_in_order(self, output, *parts):
        at = 0
        for part in parts:
            self.assertIn(part, output[at:])
            at = output.index(part, at) + len(part)

    def copy_of(self, world):
        return shutil.copytree(world, Path(self.enterContext(tempfile.TemporaryDirectory())) / world.name)


class PlayCommandTest(PlayTest):
    def test_each_chapter_is_announced(self):
        world = self.copy_of(GOBLIN)
        chapters = [
            {"name": "out", "goal": "(at ?player crossroads)"},
            {"name": "home", "goal": "(at ?player tower)", "text": "Turn back"},
        ]
        (world / "game.json").write_text(json.dumps({"chapters": chapters}))
        output = play(["crossroads", "go", "tower", "go"], "--director", "none", world=world)
        self.assert_in_order(output, "Chapter 1: out", "Goal:", "Chapter 2: home", "Turn back.", "Goal:", "You won.")

    def test_a_game_is_played_through_two_deaths_to_its_end(self):
        world = self.copy_of(GOBLIN)
        rules = json.loads((world / "game.json").read_text())
        (world / "game.json").write_text(json.dumps({**rules, "mercy": {"max_thwarts": 2}}))
        self.assert_in_order(
            play([*ERRAND, "go", *HOMEWARD, "go", *HOMEWARD, "go", "help"], world=world),
            "Mana 14. Score 0. The plan is ready",
            "The bandit walks to the junction. [ominous]\n",
            "10. The bandit draws his sword and kills the goblin.\n       (The bandit wants to have the hair tonic.)",
            "You died.",
            "Intended after step 10, but never done:\n   - The bandit picks up the hair tonic.",
            'Step 10 thwarts your plan at "Walk to the bridge".',
            "Time runs back one step.",
            "Plan 2, step 1. Mana 25. Score 11.",
            "You died.",
            "You won.",
            "Achievement: Mr. Nice Guy (-4).",
            "Score 12. Plans: 3. Thwarts: 2.",
        )

    def test_a_step_out_of_the_players_sight_is_marked(self):
        theft = json.loads((GOBLIN / "theft.json").read_text())["plan"]
        world = self.copy_of(GOBLIN)
        shutil.copy(ROOT / "tests" / "play" / "papers_goblin.json", world / "world.json")
        self.assertIn("The bandit walks to the junction. [unseen]", play([*theft, "go"], world=world))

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
            "> again\n  1. Walk to the bridge\n",
            "Score 17. Plans: 3. Thwarts: 3.",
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

    def test_waiting_lets_the_village_move_and_night_fall(self):
        commands = ["wait", "wait 0", "wait for it", "wait 7", "undo", "wait 7", "market", "cliff", "cove", "keg"]
        self.assert_in_order(
            play(commands, "--mode", "live", world=ROOT / "domains" / "cove"),
            "Chapter 1: The Landing",
            "> wait\n     Turn 1.",
            "The baker walks to the market.",
            *["wait from 1 to 1000 turns"] * 2,
            "Turn 8.\n     Night falls",
            "Time runs back",
            "Turn 2.",
            "Chapter 2: The Delivery",
            "Goal: You are paid for the keg.",
        )

    def test_a_change_of_mode_keeps_the_place_and_the_score(self):
        self.assert_in_order(
            play([*ERRAND, "step", "", "stop", "live", "junction", "plans", "undo", "score"], "--director", "none"),
            "Plan 2, step 1. Mana 25. Score 11.",
            "> junction\n     The goblin walks to the junction.",
            "Plan 2, step 1. Mana 25. Score 12.",
            "There is nothing to undo.",
            "Score 12. Plans: 1. Thwarts: 0.",
        )

    def test_a_script_as_windows_saves_it_plays_the_same_game(self):
        clean = play([*ERRAND, "go"], "--director", "none")
        saved = "\ufeff" + "\r\n".join(f"  {line.upper().replace(' ', '  ')}\t" for line in [*ERRAND, "go"])
        self.assertEqual(play(saved.encode(), "--director", "none").lower(), clean.lower())

    def test_a_world_cannot_drive_the_terminal(self):
        world = self.copy_of(PARLOUR)
        (world / "game.json").write_text(json.dumps({"look": {"locket": "Caf\u00e9 \u001b[[2J\u009b1m\u0007gold."}}))
        self.assertIn("Caf\u00e9 [2J1mgold.", play(["look locket"], world=world))


class SystemsTest(PlayTest):
    def test_the_villages_offers_keep_their_numbers(self):
        self.assert_in_order(
            play_live(
                "village", "log", "quests guard", "accept", "accept 2", "decline 1", "abandon 3", "abandon 2", "log"
            ),
            "Your quest log is empty.",
            'Quest 3, for the guard, offered: "',
            "> accept\nNot so: give the number of a quest",
            "Quest 2, for the guard, accepted",
            "  [quest 2]",
            "Quest 1, for the guard, declined",
            "you are not on that quest",
            "> log\n     Quest 1, for the guard, declined",
            "Quest 2, for the guard, abandoned",
        )

    def test_an_authored_quest_is_aimed_and_followed_to_its_end(self):
        wooing = ["to garden", "flirt violet", "flirt violet", "court violet", "to hall"]
        commands = ["live", "confide colonel", "quests colonel", "accept 1", "aim 1 wooed-violet", "log", *wooing]
        self.assert_in_order(
            play([*commands, "hand in 1"], "--director", "none", world=QUEST_LODGE),
            'Colonel: "My daughter is seeing the groom.',
            "Quest 1, for colonel, offered: Part the lovers.",
            "- Court to violet at garden",
            "aim 1: wooed-violet, wooed-james",
            "Quest 1, for colonel, ready",
            "I said part them, not take his place!",
            "Quest 1, for colonel, completed",
        )

    def test_traits_change_the_top_five_moves(self):
        output = play(
            ["be bold", "be catty confident", "BE Catty", "why 1", "1", "be catty"], "--mode", "live", world=SALON
        )
        self.assert_in_order(
            output,
            "choose 1 trait",
            "  1) Compliment Violet  [Make a friend]",
            "  6) Pass turn",
            "the traits are confident, catty",
            "choose exactly 1 trait",
            "  1) Gossip with Violet about James  [Do harm]",
            "+15  Guest is catty.",
            'Violet: "I will not hear a word against James."',
            "That is not on the menu.",
        )

    def test_the_moves_can_be_narrowed_and_planned(self):
        self.assert_in_order(
            play(["talk violet", "moves compliment", "moves nothing", "compliment james", "go", "people"], world=SALON),
            ") Insult Violet",
            "  3) Compliment Colonel  [Make a friend]\n  4) Pass turn",
            "There is no such move",
            "1. Guest compliments James.",
            "James towards guest: trust 10 (+10)",
            "> people",
            "Violet towards guest: trust 25",
        )

    @needs("plot", "quests", "social")
    def test_the_manors_moves_give_a_quest_and_follow_it(self):
        output = play_live("manor", "be confident kindly", "talk james", "offer help", "accept 1", "moves", "people")
        self.assert_in_order(
            output,
            "choose 2 traits",
            "Offer to help James  [Take on a favour]",
            "You offer to help James.\n       You: ",
            "Quest 1, for James, offered",
            "Quest 1, for James, accepted",
            "> moves",
            "  [quest 1]",
            "James towards you: friendship",
        )

    @needs("plot")
    def test_the_islands_points_are_found_and_unfound(self):
        output = play_live("island", "search", "journal", "undo", "journal")
        title = output.split("Found: ")[1].splitlines()[0]
        self.assert_in_order(
            output,
            "Search the jetty  [something is there]",
            f"> journal\n     {title}\n",
            "How you play: maker",
            "Your journal is empty.",
        )

    @needs("plot")
    def test_a_point_that_no_action_finds_and_one_that_is_told(self):
        world = self.copy_of(PLOT_LODGE)
        plot = json.loads((world / "plot.json").read_text())
        del plot["actions"]["rummage"]
        (world / "plot.json").write_text(json.dumps(plot))
        self.assert_in_order(
            play(["find sofa", "find desk", "quarrel james"], "--mode", "live", world=world),
            "find: desk, attic",
            "There is nothing to find there.",
            "A cult meets under this house.",
            "find: attic",
            'James: "Ask Violet where she goes at midnight!"',
            "Violet is one of them.",
        )

    def test_the_keeps_game_master_orders_and_punishes(self):
        self.assert_in_order(
            play_live("keep", "orders", "prefer x 1", "prefer violence 9, bribery 1", "give up", "undo", "gate", "cut"),
            "Game master: The ferryman has a long rope",
            "Game master: Go to the riverbank",
            'unknown theme "x"',
            "Preferred: violence 9, bribery 1.",
            "kill the porter.",
            "> give up\nGame master: ",
            "Time runs back one step.\nGame master: Go to the gate, and kill the porter.",
            "you must not attack.\n       A bell rings.",
        )

    def test_a_world_without_a_system_says_so(self):
        self.assert_in_order(play(["journal", "guide"], world=PARLOUR), "no plot points", "no game master")
