"""The published schemas of a world's files accept the example worlds, and know the keys that the loader knows."""

import json
import re
import unittest
from pathlib import Path

from jsonschema import Draft202012Validator

ROOT = Path(__file__).resolve().parents[2]
READERS = {
    "world": "planner/play/story_settings.cpp",
    "text": "planner/text/lexicon.cpp",
    "quests": "planner/systems/quests/*/*.cpp",
    "triggers": "planner/play/directors/script.cpp",
    "schedule": "planner/play/time/*.cpp",
    "guide": "planner/systems/guide/*.cpp",
    "social": "planner/systems/social/*.cpp",
    "plot": "planner/systems/plot/*.cpp",
    "game": "planner/play/rules/*.cpp",
}
READERS = {
    name: pattern
    for name, pattern in READERS.items()
    if not pattern.startswith("planner/systems/") or (ROOT / "planner" / "systems" / name).exists()
}


def schema(name):
    return json.loads((ROOT / "protocol" / "schema" / f"{name}.schema.json").read_text())


def key_sets(part):
    """The keys of each object that a schema closes."""
    if isinstance(part, dict) and "properties" in part:
        yield frozenset(part["properties"]) - {"$schema"}
    if isinstance(part, (dict, list)):
        for child in part.values() if isinstance(part, dict) else part:
            yield from key_sets(child)


class Schemas(unittest.TestCase):
    def test_example_worlds_match(self):
        for name in READERS:
            Draft202012Validator.check_schema(schema(name))
            files = [*ROOT.glob(f"domains/*/{name}.json"), *ROOT.glob(f"tests/*/worlds/*/{name}.json")]
            self.assertTrue(files)
            for file in files:
                with self.subTest(file=file):
                    Draft202012Validator(schema(name)).validate(json.loads(file.read_text()))

    def test_keys_are_the_loaders(self):
        for name, reader in READERS.items():
            source = "".join(file.read_text() for file in ROOT.glob(reader))
            lists = re.findall(
                r"(?:with_keys\(\s*|main_text\(entry, |read_branches\([^,()]*, )\{(.*?)\}", source, re.DOTALL
            )
            known = {frozenset(re.findall(r'"(\w+)"', keys)) for keys in lists}
            self.assertEqual(set(key_sets(schema(name))), known)

    def test_mistakes_do_not_match(self):
        for name, file in [
            ("world", {"format": 1}),
            ("world", {"format": 1, "player": "hero", "max_plan_steps": 1001}),
            ("text", {"actions": {"take": [{"when": "(dark)", "text": "a"}]}}),
            ("game", {"achievements": {"idle": {"points": 1}}}),
            ("game", {"look": {"lamp": {"when": "(dark)", "text": "a"}}}),
            ("quests", {"wishes": {"a": {"giver": "cook", "goal": "(fed cook)", "motivation": "hunger"}}}),
        ]:
            self.assertFalse(Draft202012Validator(schema(name)).is_valid(file), file)


if __name__ == "__main__":
    unittest.main()
