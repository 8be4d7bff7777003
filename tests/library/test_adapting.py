"""A world's own rules and text, over those that it includes."""

import unittest

from including import TO_MARKET, LibraryTest

RUN = """(:action walk :parameters (?runner - character ?to - place) :agents (?runner)
  :effect (and (forall (?from - place) (not (at ?runner ?from))) (at ?runner ?to)))"""


class AdaptingTest(LibraryTest):
    def first_step(self, action=TO_MARKET[0]):
        return self.ask("story", plan=[action])[0]

    def test_an_extension_adds_to_the_precondition_the_effect_and_the_cost(self):
        rules = """(:include movement) (:predicates (shut ?p - place) (seen ?p - place))
          (:extend walk :precondition (not (shut ?to)) :effect (seen ?to))
          (:extend WALK :effect (and (seen ?from) (increase (total-cost) 2.5)))"""
        self.load(rules, facts="(shut Market) (home Hero Lane)")
        self.assertEqual(self.menu_after(TO_MARKET[0]), {"(walk Hero Lane Home)"})
        self.assertLessEqual({"(seen Home)", "(seen Lane)"}, self.facts_after(TO_MARKET[0]))
        self.assertEqual(self.ask("solve", goal="(at Hero Lane)")[-2]["cost"], 2.5)

    def test_a_fault_in_an_extension_is_reported_in_its_own_file(self):
        rules = '(:include possessions "doors.pddl")\n(:predicates (open ?p - place))\n'
        rules += "(:extend walk :precondition (open ?to))"
        self.write(rules, files={"doors.pddl": "(:extend walk :precondition (not (= ?from ?to)))"})
        (fault,) = (each for each in self.faults() if "walk" in each[2])
        self.assertEqual(fault[:2], ("domain.pddl", 4))
        self.assertIn('"walk" can never run: (open ?to) is never true', fault[2])

    def test_mistakes_are_errors_with_a_place(self):
        for mistake, message in {
            "(:extend wlak :effect ())": 'unknown action "wlak"; did you mean "walk"?',
            "(:extend)": "expected an action's name",
            "(:extend (walk))": "expected an action's name",
            "(:extend walk :effect (at ?nobody ?to))": "?nobody",
            "(:extend walk :agents (?who))": 'unknown key ":agents"',
            "(:without wlak)": 'has an action or axiom "wlak"; did you mean "walk"?',
            "(:without)": "expected what to leave out",
            "(:without walk) (:extend walk :effect ())": 'unknown action "walk"',
            "(:action walk) (:action walk)": "defined twice",
        }.items():
            with self.subTest(mistake):
                self.write(f"(:include movement)\n{mistake}", goal="(at Hero Lane)")
                (fault,) = self.faults()
                self.assertEqual(fault[:2], ("domain.pddl", 3))
                self.assertIn(message, fault[2])

    def test_a_worlds_action_replaces_the_librarys_along_with_its_text(self):
        self.write(f"(:include movement) {RUN}")
        self.assertEqual(self.faults(), [("text.json", 1, 'there is no text for action "walk"')])
        files = {"run.pddl": RUN, "run.text.json": {"actions": {"walk": "{runner} [dash] to {to}"}}}
        for order in '"run.pddl" movement', 'movement "run.pddl"':
            self.load(f"(:include {order})", files=files)
            self.assertEqual(self.first_step("(walk Hero Market)")["text"], "Hero dashes to Market.")

    def test_a_replaced_axiom_keeps_its_turn(self):
        own = "(:axiom seeing-a-crime :vars (?who - character) :context (offending ?who) :implies (saw-crime Cy ?who))"
        self.load(f"(:include possessions) {own}", "Ring - item", "(at Ring Home) (owns Ann Ring) (at Ann Home) "
                  "(dishonest Hero)")  # fmt: skip
        facts = self.facts_after("(steal Hero Ring Ann Home)")
        self.assertEqual([fact for fact in facts if "saw-crime" in fact], ["(saw-crime Cy Hero)"])

    def test_a_world_does_without_an_action_or_an_axiom(self):
        self.load("(:include possessions) (:without drop homesickness)", "Cup - item", "(has Hero Cup) (home Ann Lane)")
        self.assertEqual(self.menu_after(), {TO_MARKET[0]})
        self.assertNotIn("(intends Ann (at Ann Lane))", self.facts_after())

    def test_text_is_overridden_entry_by_entry_and_keeps_its_key(self):
        files = {
            "rules/gait.pddl": "(:types x)",
            "rules/gait.text.json": {"actions": {"walk": "{who} [amble] to {to}"}},
        }
        self.load('(:include "rules/gait.pddl" movement)', files=files)
        self.assertEqual(self.first_step()["text"], "Hero ambles to Lane.")
        self.load('(:include "rules/gait.pddl" movement)', files={"text.json": {"actions": {"walk": "{who} [trot]"}}})
        self.assertEqual([self.first_step()[field] for field in ("text", "text_key")], ["Hero trots.", "step.walk"])

    def test_an_error_in_included_text_names_its_file(self):
        self.write('(:include "bad.pddl" movement)', files={"bad.pddl": "(:types x)", "bad.text.json": {"action": {}}})
        self.assertEqual([fault[0] for fault in self.faults()], ["bad.text.json"])

    def test_a_save_outlives_a_change_of_the_included_rules(self):
        self.load("(:include movement)")
        session = self.play(TO_MARKET[0])
        self.load("(:include combat witnesses)")
        status = self.ask("status", session=session)[0]
        self.assertTrue(status["world_changed"])
        self.assertLessEqual({"(at Hero Lane)", "(intends Ann (not (dead Ann)))"}, set(status["facts"]))


if __name__ == "__main__":
    unittest.main()
