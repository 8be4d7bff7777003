"""A committed story foresees what the systems make of its steps."""

import os
import random
import unittest

from highway import JOURNEY, HighwayTest, actions, hunts
from playing import PATIENT, of_type

SEEDS = int(os.environ.get("AGLEY_SEEDS", 25))


def sanction(place, effect):
    return {
        "guide.json": {"sanctions": {"Toll": {"effect": effect}}},
        "guide.txt": f"prohibit (walk ?who ?from {place}) else Toll",
    }


def plot(omen="()", **points):
    return {
        "plot.json": {
            "actions": {"walk": {"finds": "?to"}},
            "talk": {"during_quest": False},
            "points": {"omen": {"effect": omen}, **points},
        }
    }


def quest(when, effect):
    errand = {"giver": "smith", "closes": "goal", "completions": {"done": {"when": when, "effect": effect}}}
    return {"quests.json": {"count": 1, "authored": {"errand": errand}}}


GREETING = {
    "characters": "person",
    "can_meet": "(and (= ?responder smith) (at ?initiator p0))",
    "intents": {"talk": "Talk"},
    "moves": {"greet": {"intent": "talk", "by": "player", "volition": [{"weight": 1}], "outcomes": [{}]}},
}


class RehearsalTest(HighwayTest):
    def play(self, game, plan=JOURNEY, **fields):
        """Reports a whole story, which must end as it was told. Returns its event and its actions."""
        events = game.commit(plan, **fields)
        story = of_type("story", events)[0]
        self.assertFalse(game.changed["stale"])
        for step in of_type("step", events):
            self.assertEqual(game.changed["status"], "playing", actions(events))
            for reason in step["reasons"]:
                self.assertIn(f"(intends {reason['character']} {reason['goal']})", game.facts)
            game.report(step["action"])
            self.assertFalse(game.changed["stale"], actions(events))
        self.assertEqual(story["outcome"] == "thwarted", game.changed["status"] in ("died", "setback"), actions(events))
        self.assertEqual(story["rank"]["length"], len(actions(events)))
        return story, actions(events)


class SystemsTest(RehearsalTest):
    VARIANTS = {
        "outlawed": sanction("p2", "(wanted ?player)"),
        "halted": sanction("p2", "(not (roams ?player))"),
        "amulet": plot(amulet={"spaces": "p3", "effect": "(shielded ?player)"}),
        "ford": plot(ford={"spaces": "p2", "effect": "(road p2 p5)"}),
        "doom": plot("(not (alive hero))"),
        "warning": plot("(not (armed ann))"),
        "truce": quest("(at ?player p1)", f"(not {hunts('ann')})"),
        "portal": quest("(at ?player p1)", "(at ?player p6)"),
    }

    def test_the_guard_acts_on_a_sanction_in_the_same_story(self):
        game = self.open("outlawed", "(at guard p4)")
        told = actions(game.ask("story", plan=JOURNEY, budget=PATIENT))
        story, steps = self.play(game)
        self.assertEqual(steps, JOURNEY[:4] + ["(slay guard hero p4)"])
        self.assertEqual(told, steps)
        self.assertFalse(story["proven"])

    def test_a_story_stops_where_a_sanction_stops_the_plan(self):
        for thwart, outcome in ("goal", "unopposed"), ("plan", "thwarted"):
            story, steps = self.play(self.open("halted"), thwart=thwart)
            self.assertEqual((story["outcome"], steps), (outcome, JOURNEY[:2]))
            self.assertEqual([(each["step"], each["blocked"]) for each in story["conflicts"]], [(1, JOURNEY[2])])

    def test_the_blow_comes_before_the_plot_point_that_would_stop_it(self):
        game = self.open("amulet", hunts("ann"), "(at ann den)", "(road den p2)", "(road den p4)")
        self.assertEqual(self.play(game)[1][-1], "(slay ann hero p2)")

    def test_a_plan_may_count_on_a_plot_point(self):
        plan = JOURNEY[:2] + ["(walk hero p2 p5)", JOURNEY[5]]
        game = self.open("ford")
        self.assertEqual(self.play(game, plan)[1], plan)
        self.assertEqual(game.changed["status"], "won")

    def test_a_plan_may_win_through_a_reward(self):
        game = self.open("portal")
        game.turn("accept_quest", quest="errand")
        self.assertEqual(self.play(game, JOURNEY[:2])[1], JOURNEY[:1])
        self.assertEqual(game.changed["status"], "won")

    def test_a_story_ends_where_anothers_step_sets_off_the_ending(self):
        game = self.open("doom", hunts("ann"), "(at ann den)", "(road den lane)", "(cursed lane)", "(road lane p4)")
        self.assertEqual(self.play(game)[1][-1], "(walk ann den lane)")

    def test_a_rival_takes_over_from_one_whose_own_step_would_undo_her(self):
        ann = hunts("ann"), "(at ann den)", "(road den lane)", "(cursed lane)", "(road lane p4)"
        game = self.open("warning", *ann, hunts("bo"), "(at bo p1)", remove=["(roams bo)"])
        self.assertEqual(self.play(game)[1], [JOURNEY[0], "(slay bo hero p1)"])

    def test_nobody_strikes_for_a_goal_that_a_quest_has_taken_away(self):
        game = self.open("truce", hunts("ann"), "(at ann p4)")
        game.turn("accept_quest", quest="errand")
        self.assertEqual(self.play(game)[1], JOURNEY)

    def test_live_mode_offers_no_step_that_the_one_before_rules_out(self):
        bo = "(at bo den)", "(road den lane)", "(cursed lane)", "(intends bo (at bo lane))"
        ann = (
            "(at ann post)",
            "(road post p0)",
            "(road p0 post)",
            "(at guard post)",
            "(intends ann (not (alive guard)))",
        )
        game = self.open("warning", *bo, *ann, mode="live")
        for _ in range(2):
            offered = actions(game.turn("tick", budget=PATIENT))
            if offered:
                game.turn("report", actions=offered, budget=PATIENT)
        self.assertIn("(revealed omen)", game.facts)


def random_effect(draw):
    robber, place = draw.choice(["ann", "bo"]), draw.randrange(1, 6)
    return draw.choice(
        [
            "(wanted hero)",
            "(shielded hero)",
            "(not (shielded hero))",
            "(not (alive hero))",
            f"(not (armed {robber}))",
            f"(not (roams {robber}))",
            f"(not (alive {robber}))",
            hunts(robber),
            f"(not {hunts(robber)})",
            f"(not (road p{place} p{place + 1}))",
            f"(road den p{place})",
        ]
    )


def random_files(seed):
    draw = random.Random(seed)
    places = [f"p{draw.randrange(1, 6)}" for _ in range(3)]
    found = {"spaces": places[0], "effect": random_effect(draw)}
    told = {"mix_ins": [{"speaker": "smith", "text": "Mind the road."}], "effect": random_effect(draw)}
    return {
        **plot(random_effect(draw), found=found, told=told),
        **sanction(places[1], random_effect(draw)),
        **quest(f"(at {draw.choice(['hero', 'ann'])} {places[2]})", random_effect(draw)),
        "social.json": GREETING,
    }


class RandomWorldsTest(RehearsalTest):
    VARIANTS = {f"w{seed}": random_files(seed) for seed in range(SEEDS)}

    def test_every_committed_story_can_be_reported_whole_and_ends_as_told(self):
        corrected = thwarted = 0
        for seed, world in enumerate(self.VARIANTS):
            with self.subTest(seed=seed):
                draw = random.Random(-seed)
                facts = [hunts("ann"), "(at ann den)", "(at bo den)", "(road den lane)", "(cursed lane)"]
                facts += [f"(road {start} p{draw.randrange(1, 6)})" for start in ("lane", "lane", "den")]
                facts += [f"(at guard p{draw.randrange(1, 6)})"] + draw.sample(
                    [hunts("bo"), "(shielded hero)"], seed % 2
                )
                plan = draw.choice([[], ["(greet hero smith)"]]) + JOURNEY
                fields = {"thwart": draw.choice(["goal", "plan"]), "max_cast": draw.choice([1, 4])}
                unaware = self.client.ask(
                    {"type": "story", "world": world, "state": {"add": facts}, "plan": plan, **fields}
                )
                game = self.open(world, *facts)
                game.turn("accept_quest", quest="errand")
                story, steps = self.play(game, plan, **fields)
                cast = {step.split()[1] for step in steps} - {"hero"}
                self.assertLessEqual(len(cast), fields["max_cast"], steps)
                corrected += steps != actions(unaware)
                thwarted += story["outcome"] == "thwarted"
        self.assertGreater(corrected, SEEDS / 4)
        self.assertGreater(thwarted, SEEDS / 4)


if __name__ == "__main__":
    unittest.main()
