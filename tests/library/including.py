"""Small worlds on the library's rules, all served by one server."""

import json
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import ROOT, Server, kinds, run_agley  # noqa: E402

NAMES = sorted(path.stem for path in (ROOT / "library").glob("*.pddl"))
PATIENT = {"budget": {"ms": 30_000}}
WITNESS = "(exists (?here - place) (and (at ?player ?here) (at ?actor ?here)))"
PROBLEM = """(define (problem day) (:domain town)
  (:objects Hero Ann Bob Cy - character  Home Lane Market - place {objects})
  (:init (path Home Lane) (path Lane Home) (path Lane Market) (path Market Lane) (at Hero Home) {facts})
  {goal})"""
TO_MARKET = ["(walk Hero Home Lane)", "(walk Hero Lane Market)"]
HOMEWARD = ["(walk Hero Market Lane)", "(walk Hero Lane Home)"]


class LibraryTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.worlds = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.folder = cls.worlds / "town"
        cls.write("(:include movement)")
        cls.client = cls.enterClassContext(Server(cls.worlds, "--store", ":memory:")).tcp()

    @classmethod
    def write(cls, rules, objects="", facts="", goal="", files=None, **settings):
        texts = {
            "domain.pddl": f"(define (domain town)\n{rules})",
            "problem.pddl": PROBLEM.format(objects=objects, facts=facts, goal=goal and f"(:goal {goal})"),
            "world.json": {"format": 1, "player": "Hero", "witness": WITNESS, **settings},
            "text.json": {},
            **(files or {}),
        }
        for name, text in texts.items():
            (cls.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (cls.folder / name).write_text(text if isinstance(text, str) else json.dumps(text))

    def ask(self, kind, **fields):
        events = self.client.ask({"type": kind, **({} if "session" in fields else {"world": "town"}), **fields})
        self.assertEqual(kinds(events)[-1], "done", events[-1])
        return events

    def load(self, *arguments, **options):
        self.write(*arguments, **options)
        self.assertEqual(self.ask("reload")[0]["diagnostics"], [])

    def faults(self):
        """The file, the line and the message of all that `agley check` reports."""
        found = json.loads(run_agley("check", self.folder, "--json").stdout)["diagnostics"]
        return [(Path(each["file"]).name, each["line"], each["message"]) for each in found]

    def others_in(self, plan):
        """What the others do about the plan, each step with its reason."""
        steps = [event for event in self.ask("story", plan=plan, **PATIENT) if event["type"] == "step"]
        return [f"{step['text']} {step['reasons'][0]['text']}" for step in steps if not step["player"]]

    def solution(self, goal):
        events = self.ask("solve", goal=goal, aim="shortest", **PATIENT)
        return [event["text"] for event in events if event["type"] == "step"]

    def play(self, *actions):
        session = self.ask("open")[0]["session"]
        for seq, action in enumerate(actions, 1):
            self.ask("report", session=session, seq=seq, action=action)
        return session

    def facts_after(self, *actions):
        return set(self.ask("status", session=self.play(*actions))[0]["facts"])

    def menu_after(self, *actions):
        return {each["action"] for each in self.ask("actions", session=self.play(*actions))[0]["actions"]}
