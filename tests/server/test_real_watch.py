"""`agley serve --watch`, and the `watch` request by which a client learns of each reload."""

import os
import shutil
import signal
import sys
import tempfile
import unittest
from pathlib import Path

from harness import ROOT, Server, kinds, run_agley

sys.path.append(str(ROOT / "tests" / "protocol"))

from schemas import closed_event_validator  # noqa: E402

EVENTS = closed_event_validator()[0]
STEP = "(walk fox den lane)"


class WatchTest(unittest.TestCase):
    def setUp(self):
        self.worlds = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.world = self.worlds / "pie"
        self.assertEqual(run_agley("new", self.world).returncode, 0)

    def serve(self, *arguments):
        self.server = self.enterContext(Server(*arguments, "--store", ":memory:"))
        self.client, self.revision = self.server.websocket(), None

    def statuses(self):
        """By world, after the next change."""
        *events, done = self.client.ask({"type": "watch", "after": self.revision})
        for event in *events, done:
            EVENTS.validate(event)
        self.assertNotEqual(done["revision"], self.revision, "nothing was reloaded")
        self.revision = done["revision"]
        return {event["world"]: event for event in events}

    def save(self, name, text):
        """As many editors do, under another name first."""
        (self.world / name).parent.mkdir(exist_ok=True)
        (self.world / f"{name}.tmp").write_text(text)
        (self.world / f"{name}.tmp").replace(self.world / name)
        return self.statuses()["pie"]

    def edit(self, name, old, new):
        return self.save(name, (self.world / name).read_text().replace(old, new))

    def first_step(self):
        return self.client.ask({"type": "story", "world": "pie", "plan": [STEP]})[0]["text"]

    def test_an_error_keeps_the_world_and_the_game_until_it_is_mended(self):
        self.serve(self.world, "--watch")
        before = self.statuses()["pie"]
        session = self.client.ask({"type": "open", "world": "pie"})[0]["session"]
        broken = self.edit("problem.pddl", "(at fox den)", "(at fox dne)")
        self.assertEqual((broken["broken"], broken["version"]), (True, before["version"]))
        self.assertRegex(broken["diagnostics"][0]["rendered"], r'problem.pddl:\d+:\d+: error: unknown object "dne"')
        self.server.await_log('unknown object "dne"')
        reply = self.client.ask({"type": "report", "session": session, "seq": 1, "action": STEP})
        self.assertEqual(kinds(reply), ["changed", "done"])

        mended = self.edit("problem.pddl", "(at fox dne)", "(at fox den) (path lane garden)")
        self.assertEqual((mended["broken"], mended["diagnostics"]), (False, []))
        self.assertNotEqual(mended["version"], before["version"])
        menu = self.client.ask({"type": "actions", "session": session})[0]["actions"]
        self.assertIn("(walk fox lane garden)", [each["action"] for each in menu])

    def test_files_that_come_and_go_in_any_folder_are_noticed(self):
        self.serve(self.world, "--watch")
        self.statuses()
        self.assertTrue(self.edit("domain.pddl", "(:include ", '(:include "rules/gait.pddl" ')["broken"])
        self.assertFalse(self.save("rules/gait.pddl", "(:types gait)")["broken"])
        self.save("rules/gait.text.json", '{"actions": {"walk": "{who} [trot]"}}')
        self.assertEqual(self.first_step(), "The fox trots.")
        (self.world / "rules" / "gait.text.json").unlink()
        self.statuses()
        self.assertEqual(self.first_step(), "The fox walks to the lane.")
        self.assertTrue(self.save("locale/de.po", 'msgid "unfinished')["broken"])

    def test_a_save_that_keeps_the_size_and_the_time_is_noticed(self):
        text = self.world / "text.json"
        self.serve(self.world, "--watch")
        self.statuses()
        self.edit("text.json", "the {name}", "one {name}")
        stamp, draft = text.stat(), self.world / "draft"
        draft.write_text(text.read_text().replace("one {name}", "our {name}"))
        os.utime(draft, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
        draft.replace(text)
        self.statuses()
        self.assertEqual(self.first_step(), "Our fox walks to our lane.")

    def test_it_starts_with_a_broken_world_and_follows_worlds_that_come_and_go(self):
        shutil.copytree(self.world, self.worlds / ".spare")
        (self.world / "world.json").write_text('{"format": 1, "pla')
        self.serve(self.worlds, "--watch")
        status = self.statuses()["pie"]
        self.assertEqual((status["version"], status["broken"]), (None, True))
        self.assertEqual(kinds(self.client.ask({"type": "open", "world": "pie"})), ["world_invalid"])
        self.world.rename(self.worlds / ".bin")
        self.assertEqual(self.statuses(), {})
        (self.worlds / ".spare").rename(self.world)
        self.assertFalse(self.statuses()["pie"]["broken"])
        self.world.rename(self.worlds / ".spare")
        self.assertIn("folder is gone", self.statuses()["pie"]["diagnostics"][0]["message"])
        self.assertEqual(self.first_step(), "The fox walks to the lane.")

    def test_axioms_that_never_settle_are_an_error_like_any_other(self):
        self.serve(self.world, "--watch")
        self.statuses()
        flicker = "(:axiom :implies (asleep crow)) (:axiom :implies (not (asleep crow))) (:types"
        status = self.edit("domain.pddl", "(:types", flicker)
        self.assertTrue(status["broken"])
        self.assertIn("domain.pddl:", status["diagnostics"][0]["rendered"])

    def test_a_player_learns_that_the_world_is_broken_but_not_what_its_files_say(self):
        self.serve(self.world, "--watch", "--token", "player", "--designer-token", "designer")
        self.assertEqual(kinds(self.client.ask({"type": "watch"})), ["unauthorized"])
        self.client.ask({"type": "hello", "token": "player"})
        self.statuses()
        status = self.save("game.json", "{")
        self.assertEqual((status["broken"], status["diagnostics"]), (True, []))
        self.client.ask({"type": "hello", "token": "designer"})
        self.assertIn("game.json", self.client.ask({"type": "watch"})[0]["diagnostics"][0]["rendered"])

    def test_a_watch_holds_no_worker_and_ends_with_a_reload_a_cancel_or_the_server(self):
        self.serve(self.world, "--workers", 1, "--stop-timeout", 600)
        self.statuses()
        self.client.send({"id": "a", "type": "watch", "after": self.revision})
        self.assertEqual(self.first_step(), "The fox walks to the lane.")
        self.server.post("reload", {"world": "pie"})
        woken = self.client.read_reply()
        self.assertEqual(kinds(woken), ["world_status", "done"])

        again = {"id": "b", "type": "watch", "after": woken[-1]["revision"]}
        self.client.send(again)
        self.client.send({"type": "cancel", "request": "b"})
        self.assertEqual(kinds([self.client.read(), self.client.read()]), ["cancelled", "done"])

        self.client.send(again)
        self.client.ask({"type": "hello"})
        self.server.process.send_signal(signal.SIGTERM)
        self.assertEqual(self.client.read_reply()[-1]["revision"], again["after"])
        self.assertEqual(self.client.read_close_code(), 1001)
        self.client.close()
        self.server.wait()

    def test_a_folder_without_worlds_is_still_refused(self):
        refused = run_agley("serve", self.worlds / "misspelt", "--watch")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("no worlds in", refused.stderr)


if __name__ == "__main__":
    unittest.main()
