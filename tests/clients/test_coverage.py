"""Both clients have the schemas' requests, fields and events, and no others. This only reads their sources.

tests/protocol/test_schemas.py holds the schemas to the server's own declarations.
"""

import re
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests" / "protocol"))

from schemas import EVENT_SCHEMA, REQUEST_SCHEMA, fields_by_type  # noqa: E402

PLUMBING = {"cancel", "more"}  # the clients send and merge these by themselves
REQUESTS = {kind: fields for kind, fields in fields_by_type(REQUEST_SCHEMA).items() if kind not in PLUMBING}
EVENTS = {kind: fields for kind, fields in fields_by_type(EVENT_SCHEMA).items() if kind not in PLUMBING}
CHANGES = {kind for kind, fields in REQUESTS.items() if "seq" in fields}
# The connection and the session fill these in, and a long save is cut into parts by itself.
AUTOMATIC = {"token", "session", "seq", "part", "parts"}


def found(pattern, folder, suffix):
    sources = (path.read_text() for path in (ROOT / "clients" / folder).rglob(f"*{suffix}"))
    return {match for source in sources for match in re.findall(pattern, source)}


def unity_classes(folder="unity/Runtime/Core/Requests"):
    """Each class's base and body. Their names end in `<` if they are generic."""
    pattern = r"(?ms)^    \w[\w ]* class (\w+<?)(?:\w+>)?(?: : (\w+<?))?(.*?)^    }"
    return {name: (base, body) for name, base, body in found(pattern, folder, ".cs")}


def unity_fields(classes, name):
    """Those that the class writes, or its bases, or a property that writes its own."""
    base, body = classes[name]
    helpers = [kind for kind, held in re.findall(r"public (\w+)\? (\w+) ", body) if f"{held}?.Write(fields)" in body]
    inherited = [unity_fields(classes, other) for other in [base, *helpers] if other in classes]
    return set(re.findall(r'fields\["(\w+)"\] =', body)).union(*inherited)


def members(classes, name, pattern):
    """What the pattern finds in a class and in its bases."""
    base, body = classes[name]
    return set(re.findall(pattern, body)) | (members(classes, base, pattern) if base in classes else set())


class UnityTest(unittest.TestCase):
    def test_requests(self):
        self.assertEqual(found(r'public \w+Request\(\) : base\("(\w+)"', "unity/Runtime", ".cs"), set(REQUESTS))

    def test_fields(self):
        classes = unity_classes()
        for name, kind in found(r'public (\w+Request)\(\) : base\("(\w+)"', "unity/Runtime", ".cs"):
            with self.subTest(kind):
                unset = AUTOMATIC | ({"world"} if kind in CHANGES else set())  # two inherit it, to be left null
                self.assertEqual(unity_fields(classes, name) - unset, REQUESTS[kind] - unset)
        for name, part in ("WorldState", "state"), ("SearchBudget", "budget"):
            written = set(re.findall(r'\["(\w+)"\] =', classes[name][1]))
            self.assertEqual(written, set(REQUEST_SCHEMA["$defs"][part]["properties"]))

    def test_events(self):
        self.assertEqual(found(r'public \w+Event\(\) : base\("(\w+)"', "unity/Runtime", ".cs"), set(EVENTS))

    def test_each_field_of_an_event_has_a_property(self):
        classes = unity_classes("unity/Runtime/Core")
        for name, kind in found(r'public (\w+Event)\(\) : base\("(\w+)"', "unity/Runtime", ".cs"):
            with self.subTest(kind):
                self.assertEqual(EVENTS[kind] - members(classes, name, r'"(\w+)"') - {"found"}, set())  # of `cancel`


class GodotTest(unittest.TestCase):
    def test_requests(self):
        self.assertEqual(found(r'await .*\bsend(?:_change)?\("(\w+)"', "godot/addons", ".gd"), set(REQUESTS))

    def test_fields(self):
        """A function names the fields that are required, and takes the others in `options`."""
        for kind, arguments in found(r'await .*\bsend(?:_change)?\("(\w+)"([^)]*)', "godot/addons", ".gd"):
            with self.subTest(kind):
                named = set(re.findall(r'"(\w+)":', arguments))
                self.assertLessEqual(named, REQUESTS[kind])
                given = named | AUTOMATIC | {"world", "language"}
                self.assertLessEqual(set(REQUEST_SCHEMA["$defs"][kind].get("required", ())), given)
                if "options" not in arguments:
                    self.assertLessEqual(REQUESTS[kind], given)

    def test_the_language_goes_with_every_request_that_takes_it(self):
        (listed,) = found(r"WITHOUT_LANGUAGE = \[(.*)\]", "godot/addons", ".gd")
        with_subject = {kind for kind, fields in REQUESTS.items() if fields & {"world", "session"}}
        with_language = {kind for kind, fields in REQUESTS.items() if "language" in fields}
        self.assertEqual(with_subject - set(re.findall(r"\w+", listed)), with_language)

    def test_changes_are_numbered(self):
        self.assertEqual(found(r'\bsend_change\("(\w+)"', "godot/addons", ".gd"), CHANGES)

    def test_events(self):
        cases = found(r'\t(".*"): return [\w.]+\.new\(\)', "godot/addons", ".gd")
        typed = {kind for case in cases for kind in re.findall(r"\w+", case)}
        self.assertEqual(typed | {"done", "error"}, set(EVENTS))  # those two are a result's `done` and `exception`

    def test_each_field_of_an_event_has_a_variable(self):
        declared = found(r"(?m)^class (\w+) extends (?:\w+\.)?(\w+):\n((?:\t.*\n|\n)*)", "godot/addons", ".gd")
        classes = {name: (base, body) for name, base, body in declared}
        for cases, name in found(r'\t(".*"): return (?:\w+\.)?(\w+)\.new\(\)', "godot/addons", ".gd"):
            for kind in re.findall(r"\w+", cases):
                with self.subTest(kind):
                    variables = members(classes, name, r"(?m)^\tvar (\w+)") | {"seed"}  # GDScript has that name
                    self.assertEqual(EVENTS[kind] - variables, set())
