"""A small world to translate, and a translator's tools for its files."""

import json
import re
import sys
import tempfile
import unittest
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("server", "sessions")]

from harness import Server, run_agley  # noqa: E402
from playing import PATIENT, of_type, succeed  # noqa: E402

DOMAIN = """(define (domain fair) (:requirements :adl :intentionality :fluents) (:types person item place)
  (:predicates (at ?who - person ?place - place) (has ?who - person ?item - item) (lost))
  (:functions (gold ?who - person))
  (:action walk :parameters (?who - person ?from ?to - place) :agents (?who)
    :precondition (at ?who ?from) :effect (and (not (at ?who ?from)) (at ?who ?to)))
  (:action earn :parameters (?who - person) :agents (?who) :effect (increase (gold ?who) 1))
  (:action give :parameters (?who - person ?item - item ?other - person) :agents (?who)
    :precondition (has ?who ?item) :effect (and (not (has ?who ?item)) (has ?other ?item))))"""
PROBLEM = """(define (problem day) (:domain fair) (:objects hero Ada - person ring - item green mill - place)
  (:init (at hero green) (at Ada mill) (has hero ring) (= (gold hero) 0) (= (gold Ada) 0) (intends Ada (has Ada ring)))
  (:goal (lost)))"""
TEXT = {
    "names": {"hero": "=the hero", "Ada": {"pronoun": "she"}, "object": "the {name}", "person": "{name}"},
    "actions": {
        "walk": "{who} [walk] to {to}",
        "earn": "{who} [have] {(gold ?who)|coin|coins}",
        "give": "{who} [give] {item} to {other}",
    },
    "predicates": {"has": "{who} [have] {item}"},
}
WALK, EARN = "(walk hero green mill)", "(earn hero)"
ENTRY = re.compile(r'(?m)^msgctxt "(.*)"\nmsgid "(.*)"\nmsgstr ".*"$')


def filled(catalog, translate):
    """The PO file with each translation that `translate(key, source)` gives."""

    def entry(match):
        text = translate(match[1], match[2])
        return match[0] if text is None else f'msgctxt "{match[1]}"\nmsgid "{match[2]}"\nmsgstr "{text}"'

    return ENTRY.sub(entry, catalog)


class FairTest(unittest.TestCase):
    def setUp(self):
        self.worlds = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.world = self.worlds / "fair"
        (self.world / "locale").mkdir(parents=True)
        self.write("domain.pddl", DOMAIN)
        self.write("problem.pddl", PROBLEM)
        self.write("world.json", {"format": 1, "player": "hero"})
        self.write("text.json", TEXT)

    def write(self, name, content):
        (self.world / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())

    def reword(self, **actions):
        self.write("text.json", {**TEXT, "actions": {**TEXT["actions"], **actions}})

    def strings(self, *options):
        done = run_agley("strings", self.world, *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def translate(self, language, texts):
        self.write(f"locale/{language}.po", filled(self.strings(), lambda key, _: texts.get(key)))

    def findings(self, *codes):
        found = json.loads(run_agley("check", self.world, "--json").stdout)["diagnostics"]
        return [each for each in found if each["code"] in codes]

    def serve(self):
        return self.enterContext(Server("--worlds", self.worlds, "--store", ":memory:")).tcp()

    def told(self, client, plan, **fields):
        events = succeed(client, "story", world="fair", plan=plan, director="none", budget=PATIENT, **fields)
        return [step["text"] for step in of_type("step", events)]
