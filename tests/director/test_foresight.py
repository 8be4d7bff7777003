"""Foresight in live mode and in `why`, and which of the player's goals live mode predicts."""

import unittest

from highway import JOURNEY, HighwayTest, actions, hunts
from playing import PATIENT, succeed

CAREFUL = {"foresight": True, "priorities": {"robber": ["(alive ?self)"]}}
WITNESS = "(exists (?here - place) (and (at ?player ?here) (at ?actor ?here)))"
ANN = "(intends ann (alive ann))"


def world(**believability):
    return {"world.json": {"format": 1, "player": "hero", "witness": WITNESS, "believability": believability}}


class ForesightTest(HighwayTest):
    VARIANTS = {
        "careful": world(**CAREFUL),
        "witnessed": world(**CAREFUL, knowledge="witnessed"),
        "rash": world(priorities=CAREFUL["priorities"]),
    }

    def wait(self, game, turns):
        shown = []
        for _ in range(turns):
            for action in actions(game.turn("tick", budget=PATIENT)):
                game.report(action)
                shown.append(action)
        return shown

    def test_an_errand_goes_round_the_guard(self):
        roads = [f"(road {way})" for way in ("den post", "post p6", "den lane", "lane p5")]
        facts = ANN, "(wanted ann)", "(at ann den)", "(intends ann (at ann p6))", "(at guard post)", *roads
        self.assertEqual(self.wait(self.open("rash", *facts, mode="live"), 1), ["(walk ann den post)"])
        self.assertEqual(
            self.wait(self.open("careful", *facts, mode="live"), 4),
            ["(walk ann den lane)", "(walk ann lane p5)", "(walk ann p5 p6)"],
        )

    def test_nobody_strikes_in_front_of_the_guard_until_he_has_gone(self):
        for name in "careful", "witnessed":
            game = self.open(
                name, ANN, hunts("ann"), "(at ann p0)", "(at guard p0)", mode="live", remove=["(roams ann)"]
            )
            self.assertEqual(self.wait(game, 4), [])
            game.overrule(effects=["(not (armed guard))"])
            self.assertEqual(self.wait(game, 1), ["(slay ann hero p0)"])

    def test_a_story_goes_by_what_the_robber_has_seen(self):
        facts = ANN, hunts("ann"), "(at ann p4)", "(at guard p4)"
        for belief, blows in ([], []), (["(believes ann (not (armed guard)))"], ["(slay ann hero p4)"]):
            game = self.open("witnessed", *facts, *belief, remove=["(roams ann)"])
            self.assertEqual([step for step in actions(game.commit(JOURNEY)) if step not in JOURNEY], blows)

    def test_why_names_the_answer_to_the_step_or_to_a_later_one(self):
        for place, step in ("p0", "(slay ann hero p0)"), ("den", "(walk ann den p0)"):
            state = {"add": [ANN, hunts("ann"), f"(at ann {place})", "(road den p0)", "(at guard p0)"]}
            state["remove"] = ["(roams hero)"]
            agent = succeed(self.client, "why", world="careful", state=state, step=step, budget=PATIENT)[0]["agents"][0]
            self.assertEqual((agent["missing"], agent["text_key"]), ("foresight", "why.foresight"))
            self.assertEqual(
                [agent["text_args"][name] for name in ("risk", "answer", "higher")],
                ["(slay ann hero p0)", "(slay guard ann p0)", "(alive ann)"],
            )


FORK = [f"(road {way})" for way in ("p1 p0", "p1 lane", "lane p1", "lane den", "den lane", "den post")]
WEST = ["(walk hero p1 lane)", "(walk hero lane den)", "(walk hero den post)"]


class PredictionTest(HighwayTest):
    VARIANTS = {
        "either": {"game.json": {"goal": "(or (at hero p3) (at hero post))"}},
        "plain": {},
        "quest": {
            "quests.json": {
                "authored": {"call": {"giver": "smith", "completions": {"done": {"when": "(at ?player post)"}}}}
            }
        },
    }

    def predicted(self, game, *steps):
        for step in steps:
            game.report(step)
        return (game.changed["predicted_goal"] or {}).get("goal"), game.changed["predicted"]

    def test_the_branch_that_the_players_steps_serve(self):
        game = self.open("either", *FORK, "(road lane p2)", mode="live")
        self.assertEqual(self.predicted(game, JOURNEY[0]), ("(at hero p3)", JOURNEY[1:3]))
        # From the lane both are as far, so only the step that led there tells them apart.
        self.assertEqual(self.predicted(game, WEST[0]), ("(at hero post)", WEST[1:]))
        game.turn("tick", budget=PATIENT)
        self.assertEqual(self.predicted(game), ("(at hero post)", WEST[1:]))
        self.assertEqual(self.predicted(game, "(walk hero lane p2)"), ("(at hero p3)", JOURNEY[2:3]))
        game.rewind(1)
        self.assertEqual(self.predicted(game), ("(at hero post)", WEST[1:]))

    def test_an_intention_beside_the_games_goal(self):
        game = self.open("plain", *FORK, "(intends hero (at hero post))", mode="live")
        self.assertEqual(self.predicted(game, JOURNEY[0]), ("(at hero p6)", JOURNEY[1:]))
        self.assertEqual(self.predicted(game, WEST[0]), ("(at hero post)", WEST[1:]))

    def test_an_accepted_quest_until_the_player_passes_it_by(self):
        game = self.open("quest", *FORK, "(road p2 p1)", mode="live")
        game.turn("accept_quest", quest="call", budget=PATIENT)
        self.assertEqual(self.predicted(game, JOURNEY[0])[1], WEST)
        self.assertEqual(self.predicted(game, JOURNEY[1]), ("(at hero p6)", JOURNEY[2:]))

    def test_a_heading_needs_no_guess(self):
        game = self.open("either", *FORK, mode="live")
        game.turn("report", action=JOURNEY[0], heading="(at hero den)", budget=PATIENT)
        self.assertEqual(self.predicted(game), ("(at hero den)", WEST[:2]))

    def test_without_a_plan_there_is_no_goal(self):
        game = self.open("either", mode="live", remove=["(road p1 p2)"])
        self.assertEqual(self.predicted(game, JOURNEY[0]), (None, []))


if __name__ == "__main__":
    unittest.main()
