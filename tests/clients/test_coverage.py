"""Every request and event of the schemas has a typed counterpart in both clients. This only reads their sources."""

import json
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PLUMBING = {"cancel", "more"}  # the clients send and merge these by themselves


def schema(name):
    """Each type's fields."""
    whole = json.loads((ROOT / "protocol" / "schema" / f"{name}.schema.json").read_text())
    cases = {case["if"]["properties"]["type"]["const"]: case["then"]["$ref"].split("/")[-1] for case in whole["allOf"]}
    return {kind: set(whole["$defs"][key].get("properties", ())) for kind, key in cases.items() if kind not in PLUMBING}


def found(pattern, folder, suffix):
    sources = (path.read_text() for path in (ROOT / "clients" / folder).rglob(f"*{suffix}"))
    return {match for source in sources for match in re.findall(pattern, source)}


REQUESTS, EVENTS = schema("request"), schema("event")
CHANGES = {kind for kind, fields in REQUESTS.items() if "seq" in fields}


class UnityTest(unittest.TestCase):
    def test_requests(self):
        self.assertEqual(found(r'public \w+Request\(\) : base\("(\w+)"', "unity/Runtime", ".cs"), set(REQUESTS))

    def test_events(self):
        self.assertEqual(found(r'public \w+Event\(\) : base\("(\w+)"', "unity/Runtime", ".cs"), set(EVENTS))


class GodotTest(unittest.TestCase):
    def test_requests(self):
        self.assertEqual(found(r'await .*\bsend(?:_change)?\("(\w+)"', "godot/addons", ".gd"), set(REQUESTS))

    def test_changes_are_numbered(self):
        self.assertEqual(found(r'\bsend_change\("(\w+)"', "godot/addons", ".gd"), CHANGES)

    def test_events(self):
        cases = found(r'\t(".*"): return [\w.]+\.new\(\)', "godot/addons", ".gd")
        typed = {kind for case in cases for kind in re.findall(r"\w+", case)}
        self.assertEqual(typed | {"done", "error"}, set(EVENTS))  # those two are a result's `done` and `exception`
