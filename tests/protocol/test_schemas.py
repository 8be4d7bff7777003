"""The published schemas against the real server: replies match, and both agree on what is a well-formed request."""

import json
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from uuid import uuid4

from jsonschema import Draft202012Validator

sys.path[:0] = [str(Path(__file__).resolve().parents[1] / folder) for folder in ("server", "docs")]

from blocks import read_blocks  # noqa: E402
from harness import ROOT, Server, kinds  # noqa: E402
from matching import json_values  # noqa: E402
from schemas import EVENT_SCHEMA, REQUEST_SCHEMA, closed_event_validator  # noqa: E402

PATIENT = {"ms": 30000}
PLAN = ["(walk pilgrim home ford)", "(walk pilgrim ford shrine)", "(offer pilgrim coin shrine)"]
SCENE = {
    "state": {
        "add": ["(at ogre den)"],
        "remove": ["(holy den)"],
        "set": ["(at ogre den)"],
        "effects": ["(at ogre den)"],
        "objects": {"ogre": "person", "imp": {"type": "person", "name": "Pip", "pronoun": "it", "plural": False}},
        "remove_objects": ["imp"],
    },
    "budget": {"nodes": 4000, **PATIENT},
}
DIRECTION = {
    "plan_share": 0.5,
    "max_steps_each": 3,
    "max_cast": 2,
    "max_others_in_a_row": 3,
    "avoid": [{"character": "person", "goal": "(has ?self ?thing)"}],
    "first": "any",
    "ambient": True,
    "thwart": "plan",
    "variety": 0.5,
    "fair": True,
    "suspense": True,
}
PLAYERS = {"players": ["pilgrim"]}
AIM = {**PLAYERS, "goal": "(blessed pilgrim)", "heading": "(at pilgrim shrine)", **DIRECTION}
SOLVE = {"aim": "shortest", "stories": 2, "require": ["(walk thief den ford)"], "no_detours": True}
WHY = {**PLAYERS, "step": "(walk thief den ford)", "before": PLAN[:1], "plan": PLAN}
PLOT = {"graph": True, "searches": True}
MOVES = {"initiator": "guest", "responder": "Violet", "about": "James", "move": "gossip", "count": 2}
STORY = {"plan": PLAN, "goal": "(lost pilgrim)", "quests": 1, "seed": 7, "director": "planner", "detail": True}
POLICY = {"preferences": {"stealth": 4}, "norms": ["oblige offer else Cursed"], "chooser": "random"}
GUIDE = {"sanctions": {"Cursed": {}}, "goals": {"Atone": {"plans": {"Give": {"actions": ["offer"]}}}}}

# Each session begins in the middle of the first two.
GOALS = {"stay": "(at ?player home)", "lose": "(lost ?player)", "pray": "(blessed ?player)", "pay": "(has ?self coin)"}
QUESTS = {
    "count": 0,
    "log": {"most_authored": 4},
    "authored": {name: {"giver": "thief", "completions": {"met": {"when": goal}}} for name, goal in GOALS.items()},
}
BONDS = ("(quest-active {})", "(quest-giver {} thief)", "(quest-start {} plain-start)")
UNDER_WAY = {"add": [bond.format(name) for bond in BONDS for name in ("stay", "lose")]}


def full_requests(session, save, salon="nobody", plotted="nobody"):
    """One request of each type, with all of its fields. In this order, each succeeds."""
    own, where = {"session": session}, {"world": "ford", "session": session}
    edited = {**where, "state": SCENE["state"]}
    society = {"world": "salon", "session": salon, "state": {"add": ["(catty guest)"]}}
    requests = [
        {"type": "hello", "token": "unneeded"},
        {"type": "worlds"},
        {"type": "cancel", "request": "2"},
        {"type": "reload", **where},
        {"type": "watch", "after": "an old revision"},
        {"type": "quests", **where, **SCENE, "count": 2, "seed": 7, "giver": "thief", "candidates": 2},
        {"type": "solve", **where, **SCENE, "goal": "(has thief coin)", **SOLVE},
        {"type": "why", **where, **SCENE, **WHY, "goal": "(lost pilgrim)", "no_detours": True, **DIRECTION},
        {"type": "story", **where, **SCENE, **STORY, **PLAYERS, **DIRECTION},
        {"type": "describe", **edited, "believers": ["thief"]},
        {"type": "actions", **edited, **PLAYERS, "plan": PLAN[:1]},
        {"type": "look", **edited, **PLAYERS, "plan": PLAN[:1], "object": "coin"},
        {"type": "talk", **edited, **PLAYERS, "plan": PLAN[:1], "object": "ogre"},
        {"type": "social", **society},
        {"type": "moves", **society, **MOVES},
        {"type": "move", "session": salon, "seq": 1, "action": "(compliment guest Violet)", "budget": PATIENT},
        {
            "type": "open",
            **edited,
            **PLAYERS,
            "goal": AIM["goal"],
            "seed": 7,
            "label": "slot",
            "director": "none",
            "mode": "live",
            "key": str(uuid4()),
        },
        {"type": "status", **own},
        {"type": "commit", **own, "seq": 1, **SCENE, **STORY, **DIRECTION},
        {"type": "report", **own, "seq": 2, "action": PLAN[0], "state": {}, **AIM, "budget": PATIENT},
        {"type": "rewind", **own, "seq": 3, "steps": 1, "budget": PATIENT},
        {"type": "guide", **edited, **POLICY, "seed": 7},
        {"type": "guidance", **edited, "tree": True},
        {"type": "steer", **own, "seq": 4, **POLICY, "voice": "orders", "budget": PATIENT},
        {"type": "give_up", **own, "seq": 5, "budget": PATIENT},
        {"type": "plot", "world": "lodge", "session": plotted, "state": {}, "seed": 7, **PLOT},
        {"type": "find", "session": plotted, "seq": 1, "point": "cult-known", "budget": PATIENT},
        {"type": "decline_quest", **own, "seq": 6, "quest": "pay", "budget": PATIENT},
        {"type": "accept_quest", **own, "seq": 7, "quest": "pray", "aim": "met", "budget": PATIENT},
        {"type": "aim_quest", **own, "seq": 8, "quest": "pray", "aim": "met", "budget": PATIENT},
        {"type": "abandon_quest", **own, "seq": 9, "quest": "lose", "budget": PATIENT},
        {"type": "hand_in_quest", **own, "seq": 10, "quest": "stay", "budget": PATIENT},
        {"type": "stop", **own, "seq": 11, "blocked": PLAN[2], "budget": PATIENT},
        {"type": "report", **own, "seq": 12, "action": PLAN[0], "state": {}, **AIM, "budget": PATIENT},
        {"type": "report", **own, "seq": 13, "actions": PLAN[1:2], "failed": True, "apply_unseen": True},
        {"type": "tick", **own, "seq": 14, "apply_unseen": True, "budget": PATIENT},
        {"type": "quest_log", **own},
        {"type": "transcript", **own, "from": 0, "count": 3},
        {"type": "export", **own},
        {"type": "sessions", "world": "ford", "label": "slot", "after": "99", "count": 1},
        {"type": "import", "save": save, "world": "ford", "label": "slot", "key": str(uuid4()), "part": 1, "parts": 1},
        {"type": "delete", **own},
    ]
    return [{"id": "1", **request, **({"language": "de"} if "session" in request else {})} for request in requests]


def mutations(value):
    """Copies of the value, each with one part removed, added or replaced by something of another kind."""
    if isinstance(value, dict):
        for key, part in value.items():
            yield {name: kept for name, kept in value.items() if name != key}
            for other in (None, "", -1, 2.0, 0.5, True, [7], {"odd": 1}, *mutations(part)):
                yield {**value, key: other}
    elif isinstance(value, list):
        for other in (None, 7, *mutations(value[0])):
            yield [other, *value[1:]]


class SchemaTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.worlds = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for folder in (
            ROOT / "domains",
            *(ROOT / "tests" / part / "worlds" for part in ("protocol", "social", "plot")),
        ):
            shutil.copytree(folder, cls.worlds, dirs_exist_ok=True)
        (cls.worlds / "ford" / "guide.json").write_text(json.dumps(GUIDE))
        (cls.worlds / "ford/quests.json").write_text(json.dumps(QUESTS))
        cls.server = cls.enterClassContext(Server("--worlds", cls.worlds))
        cls.requests = Draft202012Validator(REQUEST_SCHEMA)
        cls.events, cls.event_types = closed_event_validator()

    def setUp(self):
        self.session = self.ask({"type": "open", "world": "ford", "state": UNDER_WAY})[0]["session"]
        self.save = self.ask({"type": "export", "session": self.session})[0]["save"]
        plotted = self.ask({"type": "open", "world": "lodge"})[0]["session"]
        salon = self.ask({"type": "open", "world": "salon"})[0]["session"]
        self.full = full_requests(self.session, self.save, salon, plotted)

    def ask(self, request):
        events = self.server.tcp().ask(request)
        for event in events:
            self.events.validate(event)
        return events

    def test_the_schemas_are_schemas(self):
        Draft202012Validator.check_schema(REQUEST_SCHEMA)
        Draft202012Validator.check_schema(EVENT_SCHEMA)

    def test_every_request_and_field_is_in_the_schema(self):
        types = self.ask({"type": "hello"})[0]["requests"]
        self.assertCountEqual(types, REQUEST_SCHEMA["properties"]["type"]["enum"])
        self.assertCountEqual(types, {request["type"] for request in self.full})
        for request in self.full:
            listed = self.ask({**request, "zzzzzzzz": 1})[0]["message"].split("expected one of: ")[1].split(", ")
            self.assertCountEqual(listed, REQUEST_SCHEMA["$defs"][request["type"]]["properties"])
            alike = [each for each in self.full if each["type"] == request["type"]]
            self.assertCountEqual(listed, set().union(*alike))

    def test_every_kind_of_event_matches(self):
        examples = [json.loads(path.read_text()) for path in sorted(ROOT.glob("domains/*/*.json"))]
        examples = [{**example, "budget": PATIENT} for example in examples if "type" in example]
        self.assertTrue(examples)
        story = {"type": "story", "world": "ford", "plan": PLAN, "budget": PATIENT}
        impossible = {"type": "solve", "world": "ford", "goal": "(lost pilgrim)", "budget": PATIENT}
        seen = set()
        for request in (*self.full, *examples, story, impossible, {"type": "open", "world": "lodge"}):
            self.requests.validate(request)
            events = self.ask(request)
            self.assertEqual(events[-1]["type"], "done", events[-1])
            seen.update(event["type"] for event in events)
        self.assertCountEqual(seen | {"more", "error"}, self.event_types)

    def test_errors_match(self):
        self.assertEqual(kinds(self.ask(b"{nope")), ["bad_json"])
        self.assertTrue(self.ask({"type": "story", "world": "ford", "plan": PLAN[1:], "budget": PATIENT})[0]["unmet"])
        (self.worlds / "broken").mkdir()
        (self.worlds / "broken" / "world.json").write_text("{")
        self.assertTrue(self.ask({"type": "reload", "world": "broken"})[0]["diagnostics"])

    def test_a_step_that_changes_thousands_of_facts_goes_on_in_more_events(self):
        folder, fields = self.worlds / "harvest", [f"a-long-field-of-barley-{number}" for number in range(2000)]
        folder.mkdir()
        (folder / "world.json").write_text('{"format": 1, "player": "sun"}')
        (folder / "domain.pddl").write_text(
            """(define (domain harvest) (:types field star) (:predicates (ripe ?f - field) (dark ?s - star))
               (:action shine :parameters (?s - star) :effect (forall (?f - field) (ripe ?f)) :agents (?s)))"""
        )
        (folder / "problem.pddl").write_text(
            f"""(define (problem summer) (:domain harvest) (:objects sun - star {" ".join(fields)} - field)
                (:init) (:goal (dark sun)))"""
        )
        self.assertEqual(kinds(self.ask({"type": "reload", "world": "harvest"})), ["reloaded", "done"])
        events = self.ask({"type": "story", "world": "harvest", "plan": ["(shine sun)"], "budget": PATIENT})
        self.assertEqual(kinds(events), ["step", "more", "more", "story", "done"])
        added = events[0]["add"] + events[1]["items"] + events[2]["items"]
        self.assertCountEqual(added, [f"(ripe {field})" for field in fields])

    def test_the_requests_of_the_docs_match(self):
        blocks = [block for page in ROOT.glob("docs/*.md") for block in read_blocks(page.read_text())]
        requests = [request for block in blocks if "request" in block.options for request in json_values(block.text)]
        self.assertTrue(requests)
        for request in requests:
            if not self.requests.is_valid(request):
                self.assertEqual(self.ask(request)[0]["type"], "error", request)

    def test_the_server_and_the_schema_agree_on_what_is_well_formed(self):
        client = self.server.tcp()
        # With no such world or session, a request that is well formed gets no further than that.
        for full in full_requests("nobody", self.save):
            request = {**full, **({"world": "nowhere"} if "world" in full else {})}
            for changed in mutations(request):
                if changed.get("part") == 2:
                    continue  # a schema cannot compare it with `parts`
                if changed.get("key", False) == request.get("key"):
                    changed["key"] = str(uuid4())  # a key serves one request
                well_formed = client.ask(changed)[-1].get("code") not in ("bad_request", "too_large")
                self.assertEqual(self.requests.is_valid(changed), well_formed, changed)


if __name__ == "__main__":
    unittest.main()
