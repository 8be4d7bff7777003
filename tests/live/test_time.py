"""Ticks, the clock, timed events, routines, and what runs beside the planner."""

import json
import unittest

from living import PATIENT, ROAD, GreenTest, LiveGame, actions, of_type, walks

from harness import run_agley
from playing import pack, unpack

UNSCHEDULED = {"schedule.json": None}
OWN_CLOCK = (
    "(bells) - (integer 0 99))",
    "(bells) (clock) - (integer 0 99)) (:action wind :effect (increase (clock) 5))",
)
CURFEW = ("(:action dawn", "(:axiom :context (>= (clock) 2) :implies (wanted hero)) (:action dawn")
GUARD = ["(at gil l3)", "(intends gil (jailed hero))"]


class TimeTest(GreenTest):
    VARIANTS = {
        "timeless": UNSCHEDULED,
        "compound": {"schedule.json": ('"when": "(night)"', '"when": "(and (night) (not (jailed ?self)))"')},
        "witnessed": {"world.json": ('"believability": {', '"believability": {"knowledge": "witnessed", ')},
        "own-clock": {**UNSCHEDULED, "domain.pddl": OWN_CLOCK},
        "curfew": {**UNSCHEDULED, "domain.pddl": CURFEW},
        "rainy": {"world.json": ('["flood"]', "[]")},
    }

    def story(self, *facts, world="green", **fields):
        request = {"type": "story", "world": world, "plan": ROAD, "state": {"add": list(facts)}, "budget": PATIENT}
        events = self.client.ask({**request, **fields})
        return of_type("story", events)[0]["outcome"], actions(events)

    def test_the_clock_counts_the_players_steps_and_the_ticks(self):
        for world in "green", "timeless":
            game = self.open("(at ann l0)", "(at bo l0)", world=world, players=["hero", "bo"])
            game.report(ROAD[0])
            game.report("(walk ann l0 l1)")
            game.report("(walk bo l0 l1)")
            answer = game.tick()
            self.assertEqual((game.changed["clock"], game.changed["add"]), (3, ["(= (clock) 3)"]))
            self.assertEqual(game.ask("tick", seq=game.seq, budget=PATIENT), answer)
            self.assertEqual(of_type("entry", game.transcript())[-1]["kind"], "tick")
            game.rewind(2)
            self.assertEqual(game.changed["clock"], 1)
            self.assertIn("(= (clock) 1)", game.get("status")["facts"])

    def test_a_game_of_plans_has_no_clock_among_its_facts_until_it_needs_one(self):
        game = self.open(world="timeless", mode="plans")
        game.report(ROAD[0])
        self.assertEqual((game.changed["clock"], game.changed["add"]), (1, ["(at hero l1)"]))
        self.assertEqual((actions(game.tick()), game.changed["add"]), ([], ["(= (clock) 2)"]))

    def test_a_domain_keeps_a_clock_of_its_own(self):
        game = self.open(world="own-clock")
        game.report("(wind)")
        game.report(ROAD[0])
        game.tick()
        self.assertEqual(game.changed["clock"], 2)
        self.assertIn("(= (clock) 5)", game.facts)

    def test_a_domain_may_read_the_clock_and_the_planner_foresees_it(self):
        self.assertEqual(self.story(*GUARD, world="timeless")[0], "unopposed")
        self.assertEqual(self.story(*GUARD, world="curfew"), ("thwarted", [*ROAD[:3], "(arrest gil hero l3)"]))

    def test_night_falls_exactly_and_the_baker_keeps_hours(self):
        game = self.open("(at baker l1)", "(home baker l1)")
        steps, events = {}, {}
        for clock in range(1, 35):
            answer = game.tick()
            events.update({clock: event["action"] for event in game.changed.get("happened", [])})
            steps.update({clock: step for step in game.show(answer)})
        self.assertEqual(events, {12: "(nightfall)", 20: "(dawn)", 32: "(nightfall)"})
        self.assertIn("(= (bells) 2)", game.facts)
        out, back = walks("baker", "l1", "l2", "l3"), walks("baker", "l3", "l2", "l1")
        self.assertEqual(steps, dict(zip((1, 2, 12, 13, 20, 21, 32, 33), (out + back) * 2)))

    def test_routines_may_share_a_goal_and_leave_other_goals_alone(self):
        game = self.open("(at baker l3)", "(home baker l3)", "(intends baker (at baker vault))", "(= (clock) 11)")
        game.tick()
        self.assertLessEqual(
            {"(night)", "(intends baker (at baker l3))", "(intends baker (at baker vault))"}, game.facts
        )

    def test_outside_its_hours_a_routine_leaves_the_same_goal_alone(self):
        own = "(intends ann (at ann l4))"
        game = self.open("(home ann l4)", own, "(= (clock) 10)", world="compound")
        game.tick()
        self.assertIn(own, game.get("status")["facts"])
        game.wait(9)
        self.assertNotIn(own, game.get("status")["facts"])

    def test_events_come_again_if_the_clock_is_set_back(self):
        game = self.open("(= (clock) 11)")
        game.wait(2)
        game.overrule(add=["(= (clock) 11)"])
        self.assertNotIn("happened", game.changed)
        game.tick()
        self.assertIn("(= (bells) 2)", game.facts)

    def test_in_a_story_those_out_of_sight_know_the_time(self):
        scene = ["(= (clock) 10)", "(at ann n2)", "(home ann n1)"]
        outcome, steps = self.story(*scene, goal="(at ann n1)", world="witnessed")
        self.assertEqual((outcome, steps[-1]), ("thwarted", "(walk ann n2 n1)"))

    def test_a_story_has_night_only_when_it_is_due(self):
        self.assertEqual(self.story(goal="(night)"), ("unopposed", ROAD))
        self.assertEqual(self.story("(= (clock) 10)", goal="(night)"), ("thwarted", ROAD[:2]))

    def test_a_withheld_happening_is_the_games_alone(self):
        self.assertIn("(flood)", self.story(goal="(flooded)", world="rainy")[1])
        self.assertEqual(self.story(goal="(flooded)"), ("unopposed", ROAD))
        self.assertEqual(self.open().report("(flood)")[0]["add"], ["(flooded)"])

    def test_the_planner_builds_on_a_trigger_and_tells_its_step(self):
        scene = [*GUARD, "(watchful hob)"]
        story = [*ROAD[:2], "(cry hob)", ROAD[2], "(arrest gil hero l3)"]
        self.assertEqual(self.story(*scene), ("thwarted", story))
        self.assertEqual(self.story("(watchful hob)"), ("unopposed", [*ROAD[:2], "(cry hob)", *ROAD[2:]]))
        game = self.open(*scene)
        self.assertEqual([step for mine in ROAD[:3] for step in [mine, *game.show(game.report(mine))]], story)

    def test_a_game_that_ticks_for_ever_keeps_a_bounded_log_and_can_still_be_saved(self):
        game = self.open(world="timeless", director="none")
        game.tick()
        # Most of a long history is quicker to write than to play.
        copy = LiveGame(self.client, "import", save=lengthened(game.get("export")["save"], 10_047))
        copy.tick()
        page = copy.ask("transcript", count=2)
        self.assertEqual([entry["seq"] for entry in of_type("entry", page)], [0, 48])
        self.assertEqual(copy.ask("tick", seq=7)[0]["code"], "seq_conflict")
        exported = copy.get("export")
        self.assertFalse(exported["history"])
        self.assertEqual(LiveGame(self.client, "import", save=exported["save"]).facts, set(copy.get("status")["facts"]))

    def test_mistakes_in_a_schedule_are_reported_where_they_are(self):
        for number, (files, words) in enumerate(
            [
                ({"schedule.json": {"events": [{"at": 1, "do": "(cry gil)"}]}}, '"cry" has :agents'),
                ({"schedule.json": {"events": [{"at": 0, "do": "(dawn)"}]}}, "schedule.json:1:20"),
                ({"schedule.json": {"routines": [{"who": "bakre", "goal": "(night)"}]}}, "baker"),
                ({"schedule.json": {"routines": [{"who": "baker", "goal": "(at ?self ?l)"}]}}, "?l"),
                ({"world.json": ('["flood"]', '["walk"]')}, '"walk" has :agents'),
                ({"domain.pddl": OWN_CLOCK}, 'a "clock" of its own'),
            ]
        ):
            done = run_agley("check", self.copy_green(self.folder / f"bad{number}", files))
            self.assertNotEqual(done.returncode, 0, words)
            self.assertIn(words, done.stdout + done.stderr)

    def test_explore_plays_live_and_measures_the_lives(self):
        busy = ("(at hero l0)", "(at hero l0) (at baker l1) (home baker l0) (at ann n1) (home ann l4)")
        world = self.copy_green(self.folder / "busy", {"problem.pddl": busy})
        arguments = ("explore", world, "--mode", "live", "--ticks", 40, "--json")
        alone = json.loads(run_agley(*arguments, "--runs", 1).stdout)
        self.assertEqual(alone["live"], {"turns": 40, "steps": 15, "idle": 0, "longest_idle": 0, "undone": 0})
        frozen = json.loads(run_agley(*arguments, "--runs", 1, "--director", "none").stdout)["live"]
        self.assertEqual((frozen["steps"], frozen["idle"], frozen["longest_idle"]), (0, 3, 40))
        self.assertEqual(json.loads(run_agley(*arguments, "--runs", 3).stdout)["won"], 2)

    def test_explore_counts_the_timed_events_that_came(self):
        world = self.copy_green(self.folder / "green", {})
        for ticks, missed in ((5, ["nightfall", "dawn"]), (15, ["dawn"]), (25, [])):
            report = run_agley("explore", world, "--mode", "live", "--ticks", ticks, "--runs", 1).stdout
            self.assertEqual([name for name in ("nightfall", "dawn") if name in report], missed)


def lengthened(save, ticks):
    """A save of so many ticks, from one of a single tick."""
    heading, opening, entry, *_ = unpack(save)

    def tally(count):
        return {"reports": count, "other_reports": count, "ticks": count}

    entries = [{**entry, "facts": {}, "before": tally(n), "after": tally(n + 1)} for n in range(ticks)]
    return pack([{**heading, "seq": ticks}, opening, *entries])


if __name__ == "__main__":
    unittest.main()
