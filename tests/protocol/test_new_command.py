"""`agley new`, and the world that it writes."""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import AGLEY, PATIENCE_S, Server, environment, kinds  # noqa: E402

PATIENT = {"budget": {"ms": 30_000}}


def walk(*places):
    return [f"(walk fox {start} {end})" for start, end in zip(places, places[1:])]


THEFT = ["(steal fox pie farmer garden)"]
FED_HOUND = [*walk("den", "lane", "yard"), "(feed fox sausage hound yard)", *walk("yard", "garden"), *THEFT]
BY_THE_BROOK = [*walk("garden", "orchard", "brook", "den"), "(eat fox pie)"]
BY_THE_LANE = [*walk("garden", "yard", "lane", "den"), "(eat fox pie)"]


class NewCommandTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def agley(self, *arguments, status=0, program=AGLEY):
        options = {"cwd": self.home, "env": environment(), "timeout": PATIENCE_S}
        done = subprocess.run([program, *arguments], capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.home.rglob("*")}

    def test_a_lone_copy_of_the_program_writes_a_world_without_faults(self):
        program = shutil.copy(AGLEY, self.home / "agley")
        self.agley("new", "tale", program=program)
        self.assertEqual(self.agley("check", "tale", "--strict", program=program).stdout, "0 errors, 0 warnings.\n")
        explored = self.agley("explore", "tale", "--runs", "5", "--json")
        self.assertEqual((explored.stderr, json.loads(explored.stdout)["won"]), ("", 5))

    def test_each_file_points_to_a_schema_that_it_matches(self):
        self.agley("new", "tale")
        files = list((self.home / "tale").glob("*.json"))
        self.assertEqual(sorted(path.stem for path in files), ["game", "text", "world"])
        for path in files:
            content = json.loads(path.read_text())
            schema = json.loads((path.parent / content["$schema"]).read_text())
            self.assertIn(path.name, schema["title"])
            Draft202012Validator(schema).validate(content)

    def test_careless_plans_are_thwarted_and_a_careful_one_is_not(self):
        self.agley("new", "tale")
        with Server(self.home / "tale") as server:

            def last_blow(plan):
                events = server.post("story", {"world": "tale", "plan": plan, **PATIENT}).events
                blows = [event["text"] for event in events if event["type"] == "step" and not event["player"]]
                return blows[-1] if events[-2]["outcome"] == "thwarted" else None

            careless = walk("den", "brook", "orchard", "garden") + THEFT + BY_THE_BROOK
            self.assertEqual(last_blow(careless), "The hound grabs the fox by the tail.")
            self.assertEqual(last_blow(FED_HOUND + BY_THE_LANE), "The weasel snatches the pie from the fox.")
            self.assertIsNone(last_blow(FED_HOUND + BY_THE_BROOK))

    def test_any_name_will_do_and_the_commands_that_it_prints_work(self):
        (self.home / "empty").mkdir()
        names = ["My Tale (2); it's $HOME", "ça/va/物語/", "-x", "empty/.", "goblin", ".hidden", "tab\there", "a/../b"]
        for name in names:
            with self.subTest(name):
                lines = self.agley("new", "--", name).stdout.splitlines()
                serve, check = (shlex.split(line) for line in lines if line.startswith("    agley "))
                self.assertEqual(check, ["agley", "check", serve[2]])
                with Server(*serve[2:], "--store", ":memory:", cwd=self.home) as server:
                    world = (self.home / name).resolve().name
                    self.assertEqual(kinds(server.post("open", {"world": world}).events), ["session", "done"])

    def test_it_overwrites_nothing_and_leaves_nothing_when_it_fails(self):
        for folder in "kept", "linked", "blocked":
            (self.home / folder).mkdir()
        (self.home / "kept" / "text.json").write_text("mine")
        (self.home / "linked" / "world.json").symlink_to("../elsewhere")
        (self.home / "blocked" / ".schemas").write_text("mine")
        before = self.contents()
        for folder, message in {
            "kept": '"kept/text.json" exists already, so nothing was written',
            "linked": "exists already",
            "blocked": "is not a folder",
            "kept/text.json": '"kept/text.json" is not a folder',
            "deep/" + "n" * (os.pathconf(self.home, "PC_NAME_MAX") + 1): "cannot make",
            "": "folder",
        }.items():
            with self.subTest(folder):
                self.assertIn(message, self.agley("new", folder, status=2).stderr)
                self.assertEqual(self.contents(), before)

    def test_it_leaves_other_files_alone(self):
        (self.home / "README.md").write_text("mine")
        self.agley("new", ".")
        self.assertEqual((self.home / "README.md").read_text(), "mine")
        self.agley("check", ".", "--strict")


if __name__ == "__main__":
    unittest.main()
