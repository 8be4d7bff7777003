"""An evening at Harrowmere, played through the real server."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.path += [str(Path(__file__).resolve().parents[1] / folder) for folder in ("sessions", "server")]

from harness import ROOT, Server  # noqa: E402
from playing import PATIENT, Game, of_type  # noqa: E402

LOVERS = "part-the-lovers"


def feeling(name, who, value):
    return f"(= ({name} {who} Guest) {value})"


class Evening(Game):
    def __init__(self, client, *facts, seed=1):
        super().__init__(client, world="manor", seed=seed, state={"add": list(facts)})

    def move(self, name, *roles):
        return self.turn("move", action=f"({' '.join((name, 'Guest', *roles))})")

    def alone(self, name, *roles):
        """A move after which nobody else takes a turn."""
        return self.report(f"({' '.join((name, 'Guest', *roles))})")

    def decide(self, verb, quest):
        return of_type("quest_update", self.turn(f"{verb}_quest", quest=quest, budget=PATIENT))[0]

    def menu(self, **fields):
        return [move["move"] for move in self.get("moves", **fields)["moves"]]

    def value(self, name, who):
        start = f"(= ({name} {who} Guest) "
        return next((int(fact.removeprefix(start)[:-1]) for fact in self.facts if fact.startswith(start)), 0)


class ManorTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.client = cls.enterClassContext(cls.start("shared.db")).tcp()

    @classmethod
    def start(cls, store):
        return Server("--worlds", ROOT / "domains", "--store", cls.folder / store)

    def evening(self, *facts):
        return Evening(self.client, *facts)
