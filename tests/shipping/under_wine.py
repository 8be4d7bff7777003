"""Tries the Windows build in the folder AGLEY_TEST_FOLDER. scripts/build-windows runs this."""

import os
import re
import shutil
import subprocess
import unittest

from shipped import ShippedTest

from harness import PATIENCE_S, Server

os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=", LC_ALL="C.UTF-8")


def setUpModule():
    subprocess.run(["wine", "wineboot", "--init"], check=True, capture_output=True)


def tearDownModule():
    subprocess.run(["wineserver", "--wait"], check=True, timeout=PATIENCE_S)


class WineTest(ShippedTest):
    def setUp(self):
        super().setUp()
        # No one code page has all of these letters, and the last takes two UTF-16 units.
        folder = shutil.copytree(os.environ["AGLEY_TEST_FOLDER"], self.scratch / "My Game é ж 語 🎲")
        self.program = self.launcher("wine", folder / "bin" / "agley.exe")

    def serve(self, *arguments):
        """For the test to kill, since Windows has no SIGTERM."""
        return Server(*arguments, binary=self.program, cwd=self.scratch).doomed()

    def test_it_serves_the_examples_beside_it(self):
        with self.serve("--store", ":memory:") as server:
            self.assert_serves_the_examples(server)

    def test_a_game_outlives_the_server(self):
        arguments = "--worlds", "goblin", "--store", "saves ж 語\\sessions.db"
        with self.serve(*arguments) as server:
            session = self.begin_game(server)
        with self.serve(*arguments) as server:
            self.assert_game_goes_on(server, session)
        self.assertTrue((self.scratch / "saves ж 語" / "sessions.db").exists())

    def test_it_ends_with_its_parent(self):
        with subprocess.Popen(["wine", "cmd"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            game.stdout.readline()
            tasks = subprocess.check_output(["wine", "winedbg", "--command", "info process"], text=True)
            pid = int(re.search(r"([0-9a-f]{8}).*'cmd\.exe'", tasks)[1], 16)
            with self.serve("--worlds", "goblin", "--parent-pid", pid, "--ready-file", "ready ж.json") as server:
                self.assertIn(str(server.tcp_port), (self.scratch / "ready ж.json").read_text())
                self.assert_game_goes_on(server, self.begin_game(server))
                game.kill()
                self.assertEqual(server.wait(), 0)
                self.assertIn("the parent process has ended", server.log())

    def test_it_solves_an_example_by_name(self):
        command = [self.program, "solve", "goblin", "--max-ms", "60000"]
        self.assertIn("The goblin walks", subprocess.check_output(command, cwd=self.scratch, text=True))


if __name__ == "__main__":
    unittest.main()
