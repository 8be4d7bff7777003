"""`agley explore`, run as a user runs it."""

import json
import os
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import AGLEY, PATIENCE_S, ROOT, environment, run_agley  # noqa: E402

GOBLIN = ROOT / "domains" / "goblin"


def explore(*flags):
    return run_agley("explore", GOBLIN, *flags)


class Explore(unittest.TestCase):
    def test_json_is_the_same_for_any_number_of_jobs(self):
        alone, together = (explore("--runs", "3.0", "--seed", 1, "--json", "--jobs", jobs) for jobs in (1, 3))
        self.assertEqual((alone.returncode, alone.stderr), (0, ""))
        self.assertEqual(alone.stdout, together.stdout)
        findings = json.loads(alone.stdout)
        self.assertEqual((findings["runs"], findings["finished"], sum(findings["endings"].values())), (3, 3, 3))
        self.assertEqual([player["runs"] for player in findings["scores"].values()], [1, 1, 1])
        self.assertEqual(list(findings["scores"]), ["resender", "honest", "rogue"])
        self.assertIn({"kind": "achievement", "name": "triple-homicide"}, findings["unreached"])

    def test_prose_names_the_triggers_that_never_fired(self):
        printed = explore("--runs", 1, "--director", "Scripted").stdout
        self.assertIn("1 game of goblin, director scripted, seed 0: 1 finished, 1 won.", printed)
        self.assertRegex(printed, r"trigger +bandit-flees")
        self.assertNotIn("bandit-stalks", printed)

    def test_bad_input_is_named(self):
        for flag, value in [("--runs", 0), ("--runs", 2.5), ("--seed", -1), ("--jobs", 257), ("--director", "me")]:
            with self.subTest(flag=flag, value=value):
                result = explore(flag, value)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(flag, result.stderr)
        result = run_agley("explore", GOBLIN / "domain.pddl")
        self.assertEqual(result.returncode, 2)
        self.assertIn("is not a folder", result.stderr)
        result = run_agley("explore", GOBLIN.parent)
        self.assertEqual(result.returncode, 2)
        self.assertIn("is a folder of worlds", result.stderr)
        self.assertRegex(result.stderr, r'such as ".*domains.\w+')

    @unittest.skipUnless(hasattr(os, "openpty"), "needs a pseudo-terminal")
    def test_a_terminal_gets_a_progress_bar(self):
        screen, terminal = os.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        command = [AGLEY, "explore", GOBLIN, "--runs", "2", "--director", "none", "--json"]
        result = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=terminal, timeout=PATIENCE_S, env=environment(), check=True
        )
        self.assertEqual(json.loads(result.stdout)["runs"], 2)
        os.set_blocking(screen, False)
        self.assertRegex(os.read(screen, 4096).decode(), r"\[#{15} {15}\] 1 of 2 games")


if __name__ == "__main__":
    unittest.main()
