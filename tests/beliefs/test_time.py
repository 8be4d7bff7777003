"""The clock and the triggers, for characters who do not see the player."""

import unittest

from fair import STEAL, WAIT, FairTest, of_type


class TimeTest(FairTest):
    def others_steps(self, **fields):
        return [step["action"] for step in self.answer("story", "step", **fields) if not step["player"]]

    def test_everyone_knows_the_time_in_a_story(self):
        self.write(
            "schedule.json", {"routines": [{"who": "miller", "when": "(>= (clock) 2)", "goal": "(rested miller)"}]}
        )
        self.assertEqual(self.others_steps(plan=[WAIT] * 4, goal="(rested miller)"), ["(wait miller)"])
        facts = [fact for step in self.answer("story", "step", plan=[WAIT] * 2) for fact in step["add"]]
        self.assertEqual([fact for fact in facts if "(= (clock)" in fact], ["(= (clock) 1)", "(= (clock) 2)"])

    def test_a_character_knows_where_a_trigger_has_taken_them(self):
        self.write(
            "triggers.json",
            {
                "triggers": [
                    {
                        "name": "round",
                        "always": True,
                        "when": "(not (rested miller))",
                        "do": "(walk miller mill street)",
                    }
                ]
            },
        )
        state = {"add": ["(intends miller (has miller sack))"]}
        self.assertEqual(
            self.others_steps(
                plan=[WAIT] * 4, goal="(has miller sack)", state={**state, "set": ["(lies sack street)"]}
            ),
            ["(walk miller mill street)", "(take miller sack street)"],
        )

    def test_a_lie_changes_a_step_that_was_offered_in_the_same_turn(self):
        lie = """(:action lie :parameters (?p ?other ?about - person ?l - place) :agents (?p)
                   :precondition (fond ?p ?about) :effect (believes ?other (assign (location ?about) ?l)))"""
        self.edit("domain.pddl", "(:action wait", lie + " (:action wait")
        game = self.open(mode="live", state={"add": ["(fond miller hero)"]})
        game.report(STEAL)
        game.report("(walk maid inn street)")
        for action, to in (("(tell maid guard hero)", "inn"), ("(lie miller guard hero mill)", "mill")):
            offered = [step["action"] for step in of_type("step", game.report(action)) if "guard" in step["agents"]]
            self.assertEqual(offered, [f"(walk guard street {to})"])


if __name__ == "__main__":
    unittest.main()
