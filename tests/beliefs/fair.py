"""A fair whose people know only what they see. The maid is a gossip, and the miller is wrong about his sack."""

import json
import shutil
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "sessions"))

from playing import PATIENT, Game, SessionTest, of_type, succeed  # noqa: E402

STEAL, WAIT, OUT = "(steal hero)", "(wait hero)", "(walk hero inn street)"
UNAWARE = "(believes guard (not (thief hero)))"


class FairTest(SessionTest):
    def setUp(self):
        super().setUp()
        self.fair = Path(shutil.copytree(HERE / "worlds" / "fair", self.worlds / "fair"))
        self.client = None

    def connected(self):
        self.client = self.client or self.connect()
        return self.client

    def open(self, **fields):
        return Game(self.connected(), world="fair", **fields)

    def answer(self, kind, event=None, **fields):
        return of_type(event or kind, succeed(self.connected(), kind, world="fair", budget=PATIENT, **fields))

    def edit(self, name, old, new):
        path = self.fair / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def write(self, name, value):
        (self.fair / name).write_text(json.dumps(value))

    def believability(self, **keys):
        self.edit("world.json", '"knowledge"', json.dumps(keys)[1:-1] + ', "knowledge"')

    def reload(self):
        succeed(self.connected(), "reload", world="fair")
