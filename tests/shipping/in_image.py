"""Tries the image localhost/agley. scripts/check-image runs this, with its buildah command as the arguments."""

import json
import subprocess
import sys
import unittest
from contextlib import contextmanager

from shipped import ShippedTest

from harness import HOST, PATIENCE_S, Server

BUILDAH = sys.argv[1:]
IMAGE = "localhost/agley"


def buildah(*arguments):
    return subprocess.run([*BUILDAH, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class ImageTest(ShippedTest):
    @classmethod
    def setUpClass(cls):
        cls.config = json.loads(buildah("inspect", "--type", "image", IMAGE))["Docker"]["config"]
        cls.container = buildah("from", "--pull-never", IMAGE)
        cls.addClassCleanup(buildah, "rm", cls.container)

    @contextmanager
    def serve(self):
        """On loopback and free ports, since a chroot shares the machine's network."""
        self.assertEqual(self.config["Cmd"], ["serve"])
        variables = [f"--env=AGLEY_HOST={HOST}", "--env=AGLEY_HTTP_PORT=0", "--env=AGLEY_TCP_PORT=0"]
        noting_pid = ["sh", "-c", 'echo $$ > /data/pid && exec "$@"', "sh"]
        command = [*BUILDAH, "run", *variables, self.container, "--", *noting_pid, *self.config["Entrypoint"]]
        with Server(binary=self.launcher(*command), stdin=subprocess.DEVNULL) as server:
            yield server
            # As `docker stop` does. buildah would pass a SIGTERM on as a SIGKILL.
            buildah("run", self.container, "--", "sh", "-c", "kill -TERM $(cat /data/pid)")
            server.wait()

    def health(self, port):
        check = self.config["Healthcheck"]["Test"][1:]
        command = [*BUILDAH, "run", f"--env=AGLEY_HTTP_PORT={port}", self.container, "--", *check]
        return subprocess.run(command, capture_output=True, timeout=PATIENCE_S).returncode

    def test_it_tells_a_story_and_keeps_a_game_over_a_restart(self):
        with self.serve() as server:
            self.assert_serves_the_examples(server)
            session = self.begin_game(server)
        with self.serve() as server:
            self.assert_game_goes_on(server, session)

    def test_it_is_healthy_only_while_it_serves(self):
        with self.serve() as server:
            self.assertEqual(self.health(server.http_port), 0)
            self.assertEqual(self.health(server.tcp_port), 1)
        self.assertEqual(self.health(server.http_port), 1)

    def test_it_writes_a_new_world(self):
        checked = buildah("run", self.container, "--", "sh", "-c", "agley new /data/pie && agley check /data/pie")
        self.assertIn("0 errors, 0 warnings.", checked)

    def test_it_is_not_root_and_has_no_compiler(self):
        self.assertEqual(buildah("run", self.container, "--", "sh", "-c", "id -u; command -v g++ || true"), "10001")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
