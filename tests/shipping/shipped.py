"""What every form that agley is shipped in must do."""

import json
import shlex
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import ROOT, kinds  # noqa: E402

ERRAND = json.loads((ROOT / "domains" / "goblin" / "errand.json").read_text())
EXAMPLES = sorted(settings.parent.name for settings in (ROOT / "domains").glob("*/world.json"))


class ShippedTest(unittest.TestCase):
    def setUp(self):
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def launcher(self, *command):
        """A program that runs `command` with its own arguments added."""
        path = self.scratch / "launcher"
        path.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        path.chmod(0o755)
        return path

    def assert_serves_the_examples(self, server):
        worlds = server.http("GET", "/v1/worlds").events[0]["worlds"]
        self.assertEqual(sorted(world["name"] for world in worlds), EXAMPLES)
        self.assertEqual(server.http("GET", "/").body, (ROOT / "clients" / "web" / "index.html").read_bytes())
        self.assert_tells_the_errand(server)

    def assert_tells_the_errand(self, server):
        request = {**ERRAND, "budget": {"ms": 30_000}}
        for events in server.post("story", request).events, server.tcp().ask(request), server.websocket().ask(request):
            story = next(event for event in events if event["type"] == "story")
            last_step = [event for event in events if event["type"] == "step"][-1]
            self.assertEqual((story["outcome"], story["proven"]), ("thwarted", True))
            self.assertIn("kills the goblin", last_step["text"])

    def begin_game(self, server):
        """Returns the id of a session in which the goblin has taken a step."""
        client = server.tcp()
        session = client.ask({"type": "open", "world": "goblin"})[0]["session"]
        reply = client.ask({"type": "report", "session": session, "seq": 1, "action": ERRAND["plan"][0]})
        self.assertEqual(kinds(reply), ["changed", "done"])
        return session

    def assert_game_goes_on(self, server, session):
        self.assertIn("(at goblin crossroads)", server.tcp().ask({"type": "status", "session": session})[0]["facts"])
