"""Goals that change, chapters, headings, a session's own direction, and stories that go stale."""

import json
import subprocess
import unittest

from playing import CROSSING, PATIENT, Game, SessionTest, of_type, succeed
from harness import AGLEY

HOME, LANE, MOOR = (f"(at pilgrim {place})" for place in ("home", "lane", "moor"))
BACK = "(walk pilgrim lane home)"
PEACE = {"remove": ["(greedy Thief)"]}
CHAPTERS = [
    {"name": "out", "goal": "(at ?player lane)", "title": "Setting Out"},
    {
        "name": "back",
        "goal": "(at ?player home)",
        "text": "{player} [forget] something",
        "effect": "(increase (bells) 2)",
    },
    {"name": "again", "goal": "(at ?player moor)"},
]


def copies_of(game):
    return [Game(game.client, "import", save=game.get("export")["save"]), Game(game.client, session=game.id)]


class GoalTest(SessionTest):
    def test_a_game_opens_with_its_own_goal(self):
        game = self.open(goal="(AT pilgrim  lane)")
        self.assertEqual((game.opened["goal"]["goal"], game.get("describe")["goal"]["goal"]), (LANE, LANE))
        self.assert_refused(game.ask("commit", seq=1, plan=CROSSING), "plan_invalid", "/plan", LANE)
        self.assertTrue(game.get("actions", plan=CROSSING[:1])["reaches_goal"])
        game.commit(CROSSING[:1])
        self.assertEqual(game.report(CROSSING[0])[0]["status"], "won")

    def test_a_new_goal_goes_on_from_a_win_and_is_saved_and_rewound(self):
        game = self.open(goal=LANE)
        self.assertNotIn("goal", game.report(CROSSING[0])[0])
        changed = game.turn("report", goal=MOOR)[0]
        self.assertEqual((changed["status"], changed["goal"]["goal"]), ("playing", MOOR))
        self.assertEqual([copy.opened["goal"]["goal"] for copy in copies_of(game)], [MOOR] * 2)
        changed = game.rewind(1)[0]
        self.assertEqual((changed["status"], changed["goal"]["goal"]), ("won", LANE))

    def test_a_goal_may_come_with_a_step_or_with_the_object_that_it_names(self):
        game = self.open(goal=LANE)
        self.assertEqual(game.turn("report", action=CROSSING[0], goal=HOME)[0]["status"], "playing")
        ogre = {"objects": {"ogre": "person"}, "add": ["(alive ogre)"]}
        game.turn("report", state=ogre, goal=f"(and {LANE} (not (alive ogre)))")
        self.assertEqual(game.overrule(remove_objects=["ogre"])[0]["status"], "won")
        self.assertEqual(game.overrule(**ogre)[0]["status"], "playing")

    def test_a_bad_goal_changes_nothing(self):
        game = self.open()
        for field in ("goal", "heading"):
            wrong = game.ask("report", seq=1, action=CROSSING[0], **{field: "(at pilgrim mars)"})
            self.assert_refused(wrong, "bad_request", f"/{field}", "mars")
            self.assert_refused(game.ask("report", seq=1, **{field: " " * 9000}), "too_large", f"/{field}")
        self.assertEqual(game.get("status"), game.opened)

    def test_a_goal_follows_a_rename_and_is_missed_without_one(self):
        game = self.open(goal="(at pilgrim den)", state={"objects": {"den": {"type": "place", "name": "the Pit"}}})
        self.edit("problem.pddl", " den", " lair")
        succeed(game.client, "reload", world="moor")
        self.assert_refused(game.ask("status"), "save_incompatible", words="the player's goal")
        self.rename(den="lair")
        succeed(game.client, "reload", world="moor")
        goal = game.get("status")["goal"]
        self.assertEqual(goal["goal"], "(at pilgrim lair)")
        self.assertIn("the Pit", goal["text"])


class ChapterTest(SessionTest):
    def write_chapters(self, chapters, **more):
        (self.worlds / "moor/game.json").write_text(json.dumps({"chapters": chapters, **more}))

    def run_command(self, *arguments):
        return subprocess.run([AGLEY, *arguments, self.worlds / "moor"], capture_output=True, text=True, check=False)

    def test_each_goal_opens_the_next_chapter_and_the_last_wins(self):
        self.write_chapters(CHAPTERS)
        game = self.open(state=PEACE)
        self.assertEqual((game.opened["chapter"]["title"], game.opened["goal"]["goal"]), ("Setting Out", LANE))
        self.assertEqual([chapter["name"] for chapter in game.get("describe")["chapters"]], ["out", "back", "again"])
        game.watch(game.commit(CROSSING[:1]))
        changed = game.changed
        self.assertEqual((changed["status"], changed["goal"]["goal"]), ("playing", HOME))
        self.assertEqual((changed["chapter"]["number"], changed["chapter"]["text"]), (2, "Pilgrim forgets something."))
        self.assertIn("(= (bells) 2)", changed["add"])
        self.assertEqual([copy.opened["chapter"]["name"] for copy in copies_of(game)], ["back"] * 2)

        self.assertEqual(game.rewind(1)[0]["chapter"]["name"], "out")
        self.assertIn("(= (bells) 0)", game.facts)
        statuses = [game.report(step)[0]["status"] for step in (CROSSING[0], BACK, *CROSSING[:2])]
        self.assertEqual(statuses, ["playing"] * 3 + ["won"])

    def test_a_reported_goal_stands_for_its_chapter_alone(self):
        self.write_chapters(CHAPTERS)
        game = self.open(goal="(weary pilgrim)")
        self.assertNotIn("chapter", game.report(CROSSING[0])[0])
        self.assertEqual(game.overrule(add=["(weary pilgrim)"])[0]["goal"]["goal"], HOME)

    def test_no_chapter_ends_in_a_death(self):
        self.write_chapters(CHAPTERS)
        changed = self.open().overrule(set=[LANE], remove=["(alive pilgrim)"])[0]
        self.assertEqual((changed["status"], changed.get("chapter")), ("died", None))

    def test_simulated_players_play_every_chapter(self):
        self.write_chapters(CHAPTERS)
        self.edit("problem.pddl", "(greedy Thief)", "")
        explored = self.run_command("explore", "--runs", "3", "--json")
        self.assertIn('"won":3', explored.stdout.replace(" ", ""), explored.stderr)

    def test_mistakes_are_refused(self):
        self.write_chapters([{"name": "one", "goal": LANE, "effect": "(weary ?player)"}, {"name": "One"}], goal=HOME)
        checked = self.run_command("check")
        for words in ('cannot go with "chapters"', "begins with the problem's :init", '"goal"', "the same name"):
            self.assertIn(words, checked.stdout + checked.stderr)


class DirectionTest(SessionTest):
    def test_the_prediction_follows_a_heading_until_it_is_reached(self):
        game = self.open(mode="live", state=PEACE)
        self.assertEqual(game.turn("report", action=CROSSING[0], heading=HOME, budget=PATIENT)[0]["predicted"], [BACK])
        self.assertEqual(game.get("status")["heading"], HOME)
        self.assertEqual(game.report(BACK)[0]["predicted"], CROSSING)
        self.assertIsNone(game.get("status")["heading"])
        game.rewind(1)
        self.assertEqual(game.get("status")["heading"], HOME)

    def test_reported_keys_direct_later_stories(self):
        def achieved(game, **fields):
            (story,) = of_type("story", game.ask("story", plan=CROSSING, budget=PATIENT, **fields))
            return story["rank"]["goals_achieved"]

        game = self.open()
        game.turn("report", avoid=[{"character": "person", "goal": "(has ?self ; whatever\n\t?thing)"}] * 1000)
        game.turn("report", max_cast=1)
        self.assertEqual([achieved(each) for each in (game, *copies_of(game))], [0] * 3)
        self.assertEqual(achieved(game, avoid=[]), 1)
        game.rewind(2)
        self.assertEqual(achieved(game), 1)
        wrong = game.ask("report", seq=4, avoid=[{"character": "nobody", "goal": "?any"}])
        self.assert_refused(wrong, "bad_request", "/avoid/0/character")

    def test_a_reported_key_changes_who_moves_first(self):
        game = self.open(state={"set": ["(at Thief home)"]})
        game.turn("report", first="any", plan_share=0)
        self.assertEqual(of_type("step", game.commit(CROSSING))[0]["agents"], ["Thief"])


class StaleTest(SessionTest):
    def test_a_story_is_stale_while_its_rest_cannot_run(self):
        game = self.open(state=PEACE)
        self.assertFalse(game.commit(CROSSING)[0]["stale"])
        self.assertFalse(game.report(CROSSING[0])[0]["stale"])
        self.assertFalse(game.report("(walk Thief den moor)")[0]["stale"])
        self.assertTrue(game.overrule(remove=["(path moor shrine)"])[0]["stale"])
        imported, forked = copies_of(game)
        self.assertEqual([copy.overrule()[0]["stale"] for copy in (imported, forked)], [True, False])
        self.assertFalse(game.rewind(3)[0]["stale"])
        self.assertEqual([game.report(step)[0]["stale"] for step in CROSSING], [False] * 3)

    def test_a_stop_or_another_plan_ends_it(self):
        game = self.open(state=PEACE)
        game.commit(CROSSING)
        self.assertTrue(game.overrule(set=[LANE])[0]["stale"])
        self.assertFalse(game.commit(CROSSING[1:])[0]["stale"])
        self.assertTrue(game.rewind(1)[0]["stale"])
        self.assertFalse(game.turn("stop")[0]["stale"])

    def test_a_story_is_stale_if_its_steps_would_end_otherwise(self):
        self.edit("domain.pddl", "(and (not (alive ?victim))", "(and (when (not (weary ?who)) (not (alive ?victim)))")
        game = self.open()
        self.assertEqual(of_type("story", game.commit(CROSSING))[0]["outcome"], "thwarted")
        self.assertTrue(game.overrule(add=["(weary Thief)"])[0]["stale"])


if __name__ == "__main__":
    unittest.main()
