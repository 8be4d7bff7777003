"""The validator's command line, on a tiny world with an integer."""

import copy
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

DOMAIN = """(define (domain toll) (:types person) (:predicates (across ?p - person) (ruined))
  (:functions (gold ?p - person) - (integer 0 9))
  (:action wait :parameters (?p - person) :agents (?p))
  (:action cross :parameters (?p - person) :agents (?p) :precondition (>= (gold ?p) 1) :effect (across ?p))
  (:action rob :parameters (?p ?victim - person) :agents (?p) :precondition (>= (gold ?victim) 1)
    :effect (and (ruined) (increase (gold ?p) 1) (decrease (gold ?victim) 1))))"""
PROBLEM = """(define (problem toll) (:domain toll) (:objects hero - person)
  (:init (= (gold hero) 1)) (:goal (ruined)))"""

RICH = "(>= (gold troll) 1)"
STATE = {"objects": {"troll": "person"}, "add": [f"(intends troll {RICH})"]}
RANK = {"goals_achieved": 1, "plan_executed": 1, "length": 2, "goals_attempted": 0}
ROBBERY = {
    "type": "step",
    "action": "(rob troll hero)",
    "add": ["(ruined)", "(= (gold troll) 1)", "(= (gold hero) 0)"],
    "remove": ["(= (gold troll) 0)", "(= (gold hero) 1)"],
    "reasons": [{"character": "troll", "goal": RICH}],
}
CONFLICT = {"step": 1, "by": "troll", "thwarted": "hero", "blocked": "(cross hero)", "plan_index": 1}
EVENTS = [
    {"type": "step", "action": "(wait hero)", "player": True},
    ROBBERY,
    {"type": "story", "outcome": "thwarted", "rank": RANK, "conflicts": []},
    {"type": "more", "of": "story", "field": "conflicts", "items": [{**CONFLICT, "fact": "(gold hero)"}]},
    {"type": "done"},
]


class ValidateStory(unittest.TestCase):
    def setUp(self):
        self.world = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.world / "domain.pddl").write_text(DOMAIN)
        (self.world / "problem.pddl").write_text(PROBLEM)
        (self.world / "world.json").write_text('{"format": 1, "player": "hero"}')
        self.request = {"plan": ["(wait hero)", "(cross hero)"], "state": STATE}
        self.events = copy.deepcopy(EVENTS)

    def validate(self, *paths):
        return subprocess.run(
            [os.environ["AGLEY_TEST_PROGRAM"], *(paths or [self.world])],
            input=json.dumps({"request": self.request, "events": self.events}),
            capture_output=True,
            text=True,
        )

    def assert_fails(self, status, message):
        result = self.validate()
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertIn(message, result.stderr)

    def test_prints_the_rank_of_a_valid_story(self):
        result = self.validate()
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(json.loads(result.stdout), RANK)

    def test_takes_a_story_without_a_player_as_one_object(self):
        self.request, self.events = {"state": STATE}, [{"outcome": "solved", "steps": [ROBBERY], "cost": 1}]
        result = self.validate(self.world / "domain.pddl", self.world / "problem.pddl")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_refuses_a_step_without_a_motive(self):
        self.request["state"] = {"objects": STATE["objects"]}
        self.assert_fails(1, "not explained for troll")

    def test_judges_a_step_by_what_its_agent_believes(self):
        self.request["state"] = {**STATE, "add": [*STATE["add"], "(believes troll (= (gold hero) 2))"]}
        self.events[1]["reasons"][0]["mistaken"] = []
        self.assert_fails(1, "are one of {(= (gold hero) 2)}")
        self.events[1]["reasons"][0]["mistaken"] = ["(= (gold hero) 2)"]
        self.assertEqual(self.validate().stderr, "")
        self.request["state"]["add"][-1] = "(believes troll (= (gold hero) 0))"
        self.assert_fails(1, "not explained for troll")

    def test_reads_the_direction_of_the_request(self):
        self.request["avoid"] = [{"character": "person", "goal": "(>= (gold ?self) ?amount)"}]
        self.assert_fails(1, '"goals_achieved":0')

    def test_holds_a_folder_to_the_default_pace_unless_it_is_overruled(self):
        goals = [f"(>= (gold troll) {coins})" for coins in (1, 2, 3)]
        wishes = [f"(intends troll {goal})" for goal in goals]
        self.request.update(state={**STATE, "add": ["(= (gold hero) 3)", *wishes]}, goal=goals[-1])
        steps = [{"action": "(rob troll hero)", "reasons": [{"character": "troll", "goal": goal}]} for goal in goals]
        self.events = [{"outcome": "thwarted", "steps": [EVENTS[0], *steps]}]
        self.assert_fails(1, "troll takes too many steps")
        self.request["max_steps_each"] = 3
        self.assertEqual(self.validate().stderr, "")

    def test_reads_the_cast_of_the_world(self):
        (self.world / "world.json").write_text('{"format": 1, "player": "hero", "direction": {"max_cast": 1}}')
        self.request["state"] = {"objects": {"troll": "person", "ogre": "person"}}
        self.events = [{"steps": [EVENTS[0], {"action": "(wait ogre)"}, ROBBERY]}]
        self.assert_fails(1, "the cast is too large")

    def test_refuses_a_wrong_change(self):
        self.events[1]["remove"].pop()
        self.assert_fails(1, "wrong `add` or `remove`")

    def test_checks_what_more_events_bring(self):
        self.events[3]["items"][0]["fact"] = "(gold troll)"
        self.assert_fails(1, "does not rely on")

    def test_refuses_a_reply_without_a_story(self):
        self.events = [{"type": "error", "code": "busy"}]
        self.assert_fails(1, "no story")

    def test_tells_bad_input_from_an_invalid_story(self):
        self.request["plan"] = ["(fly hero)"]
        self.assert_fails(2, "fly")
