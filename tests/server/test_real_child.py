"""The server as a game's child process: its ready file, and its end with the parent."""

import json
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import AGLEY, HOST, PATIENCE_S, ROOT, Server, environment, run_agley

WORLDS = ("--worlds", ROOT / "domains" / "goblin")
FREE_PORTS = ("--http-port", "0", "--tcp-port", "0")


class ChildTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_the_ready_file_has_the_ready_line_in_place_of_an_older_one(self):
        path = self.folder / "prêt.json"
        path.write_text("older")
        with Server(*WORLDS, "--ready-file", path) as server:
            self.assertEqual(json.loads(path.read_text()), server.ready)
            self.assertEqual(list(self.folder.iterdir()), [path])

    def test_a_ready_file_that_cannot_be_written_stops_the_start(self):
        (self.folder / "folder").mkdir()
        for name, why in ("missing/ready.json", "No such file"), ("folder", "Is a directory"):
            result = run_agley("serve", *WORLDS, *FREE_PORTS, "--ready-file", self.folder / name)
            self.assertEqual((result.returncode, result.stdout), (2, ""))
            self.assertRegex(result.stderr, f"cannot write the ready file .*: {why}")
        self.assertEqual([path.name for path in self.folder.iterdir()], ["folder"])

    def test_it_stops_when_its_parent_is_killed(self):
        command = ["sh", "-c", '"$@" --parent-pid $$ & wait', "sh", AGLEY, "serve", *WORLDS, *FREE_PORTS]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment()) as parent:
            ready = json.loads(parent.stdout.readline())
            with socket.create_connection((HOST, ready["tcp_port"])):
                parent.kill()
                _, log = parent.communicate(timeout=PATIENCE_S)  # the pipes end with the server
        self.assertRegex(log.decode(), r"the parent process has ended\n.* stopping\n.* stopped\n")

    def test_it_stops_with_any_other_process_even_before_that_is_reaped(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as game:
            with Server(*WORLDS, "--parent-pid", game.pid) as server:
                self.assertEqual(server.http("GET", "/healthz").status, 200)
                game.kill()
                self.assertEqual(server.wait(), 0)
        result = run_agley("serve", *WORLDS, *FREE_PORTS, "--parent-pid", game.pid)
        self.assertEqual(result.returncode, 2)
        self.assertIn(f"no process {game.pid} runs", result.stderr)

    def test_a_signal_stops_it_while_the_parent_lives(self):
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as game, Server(*WORLDS, "--parent-pid", game.pid):
            self.assertIsNone(game.poll())
