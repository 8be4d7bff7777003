"""What stories, `why` and `check` say of characters who are mistaken."""

import json
import unittest

from fair import STEAL, WAIT, FairTest
from harness import run_agley

FOOLED = {"add": ["(thief hero)", "(believes guard (= (location hero) mill))"]}
WRONG_WAY = "(walk guard street mill)"


class ReasonsTest(FairTest):
    def why(self, step, **fields):
        (answer,) = self.answer("why", step=step, **fields)
        return answer["agents"]

    def test_a_reason_says_what_it_wrongly_takes_for_granted(self):
        request = {"state": FOOLED, "goal": "(= (location guard) mill)"}
        self.write("text.json", {"functions": {"location": "{p} [be] at {value}"}, "names": {"object": "the {name}"}})
        for kind, more in (("solve", {}), ("story", {"plan": [WAIT, WAIT], "detail": True})):
            (step,) = [step for step in self.answer(kind, "step", **request, **more) if step["action"] == WRONG_WAY]
            (reason,) = step["reasons"]
            self.assertEqual(reason["mistaken"], ["(= (location hero) mill)"])
            self.assertEqual(
                reason["thinking"]["text"],
                "The guard walks from the street to the mill, thinking that the hero is there.",
            )
            self.assertIn("thinking that the hero is at the mill", reason["text"])
            (story,) = self.answer(kind, "story", **request, **more)
            self.assertIn(
                (["guard"], ["(arrest guard hero)"]), [(w["believers"], w["steps"]) for w in story["intended"]]
            )

    def test_a_sound_reason_has_no_mistake(self):
        steps = self.answer("solve", "step", state={"add": ["(thief hero)"]})
        self.assertEqual([(r["mistaken"], r["thinking"]) for step in steps for r in step["reasons"]], [([], None)] * 2)

    def test_why_explains_a_step_by_its_mistake(self):
        (guard,) = self.why(WRONG_WAY, state=FOOLED)
        self.assertEqual((guard["missing"], guard["mistaken"]), (None, ["(= (location hero) mill)"]))
        self.assertEqual([link["fact"] for link in guard["chain"]], ["(= (location guard) mill)", "(jailed hero)"])

    def test_a_chain_may_end_in_a_belief(self):
        (maid,) = self.why("(tell maid guard hero)", before=[STEAL, "(walk maid inn street)"])
        self.assertEqual([link["fact"] for link in maid["chain"]], ["(believes guard (thief hero))"])

    def test_why_names_only_what_the_guard_needs_to_know(self):
        (guard,) = self.why("(walk guard street inn)", before=[STEAL, "(take maid sack inn)"])
        self.assertEqual((guard["missing"], guard["unknown"]), ("does_not_know", ["(thief hero)"]))
        self.assertEqual(guard["intended"], ["(arrest guard hero)"])
        (guard,) = self.why("(walk guard street inn)", state=FOOLED)
        self.assertEqual(guard["unknown"], ["(= (location hero) inn)"])

    def test_why_names_what_she_does_not_know_of_his_beliefs(self):
        state = {"add": ["(thief hero)", "(= (location maid) street)", "(believes guard (not (thief hero)))"]}
        (maid,) = self.why("(tell maid guard hero)", state=state)
        self.assertEqual(maid["unknown"], ["(believes guard (not (thief hero)))"])

    def test_why_does_not_blame_ignorance_where_knowing_would_not_help(self):
        (miller,) = self.why("(walk miller mill street)", before=[STEAL])
        self.assertEqual((miller["missing"], miller["unknown"]), ("no_intention", []))

    def test_why_judges_each_agent_of_a_joint_step_by_their_own_beliefs(self):
        wishes = ["(intends hero (has maid sack))", "(intends maid (has maid sack))"]
        state = {"add": [*wishes, "(has hero sack)", "(believes maid (not (has hero sack)))"]}
        hero, maid = self.why("(give hero maid sack)", state=state)
        self.assertEqual((hero["missing"], maid["missing"]), (None, "does_not_know"))
        self.assertEqual(maid["unknown"], ["(has hero sack)"])

    def test_an_unopposed_plan_is_put_down_to_ignorance(self):
        (answer,) = self.answer("why", plan=[STEAL, WAIT, WAIT], state={"remove": ["(gossip maid)"]})
        self.assertEqual(answer["outcome"], "unopposed")
        self.assertIn("guard does not know (thief hero)", json.dumps(answer["diagnosis"]))


class CheckTest(FairTest):
    def warnings(self):
        report = json.loads(run_agley("check", self.fair, "--json").stdout)
        self.assertEqual((report["errors"], report.get("undecided", [])), (0, []))
        return [(each["code"], each["message"]) for each in report["diagnostics"] if each["code"] != "text_missing"]

    def add_rules(self, rules):
        self.edit("domain.pddl", "(:derived", rules + "(:derived")

    def test_a_plan_that_rests_on_a_false_belief_is_a_motive(self):
        self.edit("domain.pddl", "(rested ?p - person)", "(rested ?p - person) (buried) (dug) (lucky ?p - person)")
        self.add_rules("(:action dig :agents (miller) :effect (and (dug) (when (buried) (lucky miller))))")
        self.edit("problem.pddl", "(lies sack inn)\n", "(lies sack inn) (intends miller (lucky miller))")
        self.assertEqual([code for code, _ in self.warnings()], ["action_without_motive", "intention_unreachable"])
        self.edit("problem.pddl", "(gossip maid)", "(gossip maid) (believes miller (buried))")
        self.assertEqual(self.warnings(), [])

    def test_a_belief_that_nothing_could_bring_about_is_reported(self):
        self.add_rules("(:action sulk :agents (hero) :precondition (believes guard (gossip hero)))")
        ((code, message),) = self.warnings()
        self.assertEqual(code, "action_never_runs")
        self.assertIn("Nothing that anyone can see or be told", message)

    def test_a_belief_that_leaves_a_thing_in_two_places_is_reported(self):
        self.edit("problem.pddl", "(not (lies sack inn))", "")
        self.add_rules("(:action fib :parameters (?l - place) :agents (hero) :effect (believes guard (lies sack ?l)))")
        (effect_code, effect), (start_code, start) = self.warnings()
        self.assertEqual({effect_code, start_code}, {"belief_contradictory"})
        self.assertIn('"lies"', effect)
        self.assertIn("add (believes miller (not (lies sack inn)))", start)

    def test_a_goal_that_is_deeper_than_the_world_keeps_is_reported(self):
        self.believability(belief_depth=1)
        self.assertIn("needs a belief_depth of 2", dict(self.warnings())["belief_too_deep"])

    def test_witnessed_knowledge_without_a_witness_is_reported(self):
        self.write("world.json", {"format": 1, "player": "hero", "believability": {"knowledge": "witnessed"}})
        self.assertIn("witness_missing", dict(self.warnings()))

    def test_explore_finds_that_only_a_witness_can_bring_the_guard(self):
        self.write("game.json", {"goal": "(and (rich hero) (= (location hero) mill))", "mercy": {"max_thwarts": 2}})
        for gossip, arrests in (("(gossip maid)", True), ("", False)):
            self.edit("problem.pddl", "(gossip maid)", gossip)
            findings = json.loads(run_agley("explore", self.fair, "--runs", 4, "--json").stdout)
            self.assertEqual({"kind": "action", "name": "arrest"} not in findings["unreached"], arrests)
            self.assertEqual([each for each in findings["unreached"] if each["kind"] != "action"], [])


if __name__ == "__main__":
    unittest.main()
