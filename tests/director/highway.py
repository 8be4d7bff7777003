"""Games on the highway, each in a copy of that world with some files of its own."""

import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "sessions"))

from playing import Game, Server, of_type  # noqa: E402

JOURNEY = [f"(walk hero p{n} p{n + 1})" for n in range(6)]


def actions(events):
    return [step["action"] for step in of_type("step", events)]


def hunts(robber):
    return f"(intends {robber} (not (alive hero)))"


class HighwayTest(unittest.TestCase):
    # By the name of a copy and then of a file: its text, or its JSON.
    VARIANTS: dict = {}

    @classmethod
    def setUpClass(cls):
        cls.worlds = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for name, files in cls.VARIANTS.items():
            shutil.copytree(HERE / "worlds" / "highway", cls.worlds / name)
            for file, content in files.items():
                (cls.worlds / name / file).write_text(content if isinstance(content, str) else json.dumps(content))
        cls.client = cls.enterClassContext(Server("--worlds", cls.worlds, "--store", ":memory:")).tcp()

    def open(self, world, *facts, remove=(), **fields):
        return Game(self.client, world=world, seed=1, state={"add": list(facts), "remove": list(remove)}, **fields)
