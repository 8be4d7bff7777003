"""A live game in the green, or in a copy of it with some files changed."""

import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "sessions"))

from playing import PATIENT, Game, Server, of_type  # noqa: E402

ROAD = [f"(walk hero l{n} l{n + 1})" for n in range(4)]


def actions(events):
    return [step["action"] for step in of_type("step", events)]


def walks(who, *places):
    return [f"(walk {who} {a} {b})" for a, b in zip(places, places[1:])]


class LiveGame(Game):
    def tick(self, **fields):
        return self.turn("tick", budget=PATIENT, **fields)

    def show(self, events):
        """Reports all that is offered, as an engine would, and returns it."""
        shown = []
        while actions(events):
            shown += actions(events)
            events = self.turn("report", actions=actions(events), budget=PATIENT)
        return shown

    def wait(self, turns):
        """What is done in each turn."""
        return [self.show(self.tick()) for _ in range(turns)]

    def steps(self, turns):
        return [step for turn in self.wait(turns) for step in turn]


class GreenTest(unittest.TestCase):
    # By the name of a copy and then of a file: new JSON, None for no file, or a pair of an old and a new text.
    VARIANTS: dict = {}

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.worlds = cls.folder / "worlds"
        for name, files in {"green": {}, **cls.VARIANTS}.items():
            cls.copy_green(cls.worlds / name, files)
        cls.client = cls.enterClassContext(Server("--worlds", cls.worlds, "--store", ":memory:")).tcp()

    @staticmethod
    def copy_green(world, files):
        shutil.copytree(HERE / "worlds" / "green", world)
        for name, change in files.items():
            path = world / name
            if change is None:
                path.unlink()
            elif isinstance(change, tuple):
                assert change[0] in path.read_text()
                path.write_text(path.read_text().replace(*change))
            else:
                path.write_text(json.dumps(change))
        return world

    def open(self, *facts, world="green", mode="live", **fields):
        return LiveGame(self.client, world=world, mode=mode, seed=1, state={"add": list(facts)}, **fields)
