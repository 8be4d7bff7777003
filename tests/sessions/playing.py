"""A client that plays a session over a socket, and the scratch folders that tests of sessions share."""

import base64
import gzip
import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / folder) for folder in ("server", "protocol")]

from harness import Server  # noqa: E402
from schemas import closed_event_validator  # noqa: E402

EVENTS, _ = closed_event_validator()
PATIENT = {"ms": 30000}
CROSSING = ["(walk pilgrim home lane)", "(walk pilgrim lane moor)", "(walk pilgrim moor shrine)"]
TO_AND_FRO = ["(walk pilgrim lane home)", "(walk pilgrim home lane)"]  # by seq % 2


def whole(events):
    """The events with the items of each `more` put back."""
    joined = []
    for event in events:
        if event["type"] == "more":
            joined[-1][event["field"]] += event["items"]
        else:
            joined.append(event)
    return joined


def of_type(kind, events):
    return [event for event in events if event["type"] == kind]


def ask(client, kind, **fields):
    """Every reply is held to the published schema."""
    events = client.ask({"type": kind, **fields})
    for event in events:
        EVENTS.validate(event)
    return whole(events)


def succeed(client, kind, **fields):
    events = ask(client, kind, **fields)
    assert events[-1]["type"] == "done", events[-1]
    return events


def unpack(save):
    return [json.loads(line) for line in gzip.decompress(base64.b64decode("".join(save))).splitlines()]


def pack(lines):
    texts = [line if isinstance(line, str) else json.dumps(line, separators=(",", ":")) for line in lines]
    return base64.b64encode(gzip.compress("\n".join(texts).encode())).decode()


def pacing(session, seq):
    """A report that can always run in the moor, if all those before it were of this kind."""
    return {"type": "report", "session": session, "seq": seq, "action": TO_AND_FRO[seq % 2]}


class Game:
    """Counts `seq`, and keeps its own copy of the facts from `add` and `remove`, as a real client would."""

    def __init__(self, client, kind="open", **fields):
        self.client = client
        self.opened = succeed(client, kind, **fields)[0]
        self.id, self.seq, self.facts = self.opened["session"], self.opened["seq"], set(self.opened["facts"])
        self.changed = None

    def ask(self, kind, **fields):
        return ask(self.client, kind, session=self.id, **fields)

    def get(self, kind, **fields):
        return succeed(self.client, kind, session=self.id, **fields)[0]

    def turn(self, kind, **fields):
        events = succeed(self.client, kind, session=self.id, seq=self.seq + 1, **fields)
        self.seq, self.changed = self.seq + 1, events[0]
        assert (self.changed["type"], self.changed["seq"]) == ("changed", self.seq), self.changed
        self.facts = self.facts - set(self.changed["remove"]) | set(self.changed["add"])
        return events

    def commit(self, plan, **fields):
        return self.turn("commit", plan=plan, budget=PATIENT, **fields)

    def report(self, action):
        return self.turn("report", action=action, budget=PATIENT)

    def overrule(self, **state):
        return self.turn("report", state=state, budget=PATIENT)

    def rewind(self, steps=None):
        return self.turn("rewind", steps=steps or self.changed["rewind_due"])

    def watch(self, events):
        """Reports a story's steps, and returns them."""
        actions = [step["action"] for step in of_type("step", events)]
        for action in actions:
            self.report(action)
        return actions

    def transcript(self, **fields):
        events, start = [], 0
        while start is not None:
            page = succeed(self.client, "transcript", session=self.id, **{"from": start}, **fields)
            events, start = events + page[1:-1], page[-1]["next"]
        return events


class SessionTest(unittest.TestCase):
    """Each test has a copy of the worlds to edit, and a store that outlives its servers."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.worlds = Path(shutil.copytree(HERE / "worlds", self.folder / "worlds"))
        self.store = self.folder / "store.db"

    def start(self, *arguments, **options):
        return Server("--worlds", self.worlds, "--store", self.store, *arguments, **options)

    def connect(self):
        self.server = self.enterContext(self.start())
        return self.server.tcp()

    def open(self, **fields):
        return Game(self.connect(), **{"world": "moor", **fields})

    def edit(self, name, old, new):
        path = self.worlds / "moor" / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def rename(self, world="moor", **names):
        path = self.worlds / world / "world.json"
        path.write_text(json.dumps({**json.loads(path.read_text()), "renamed": names}))

    def assert_refused(self, events, code, where=None, words=""):
        self.assertEqual([event.get("code") for event in events], [code], events)
        self.assertIn(words, events[0]["message"])
        if where is not None:
            self.assertEqual(events[0]["where"], where)
