"""Saves: exported and imported, opened in an edited world, and opened by later releases.

The fixtures are what a release really wrote. They are never regenerated: a new format adds its own beside them.
"""

import json
import random
import shutil
import sqlite3
import unittest
from contextlib import closing

from playing import CROSSING, HERE, PATIENT, Game, SessionTest, ask, of_type, pack, succeed, unpack, whole

from harness import kinds

FIXTURES = HERE / "fixtures"


def without(event, *keys):
    return {key: value for key, value in event.items() if key not in keys}


def as_far_as(value, old):
    """Without the fields that have been added since `old` was written."""
    if isinstance(old, dict):
        return {key: as_far_as(value[key], old[key]) for key in old}
    if isinstance(old, list):
        return [as_far_as(*pair) for pair in zip(value, old, strict=True)]
    return value


class SavesTest(SessionTest):
    def played(self):
        game = self.open(label="slot 1")
        game.watch(game.commit(CROSSING))
        game.rewind()
        game.overrule(objects={"ogre": "person"}, add=["(weary ogre)"])
        return game

    def test_an_import_is_a_new_session_with_the_same_past(self):
        game = self.played()
        save, status = game.get("export")["save"], game.get("status")
        as_a_file = "\ufeff" + "\r\n".join("".join(save)[start : start + 76] for start in range(0, 9000, 76))
        copies = [Game(game.client, "import", save=form) for form in (save, save, "".join(save), as_a_file)]
        self.assertEqual(len({game.id, *(copy.id for copy in copies)}), 5)
        for copy in copies:
            own = ("session", "created", "updated")
            self.assertEqual(without(copy.opened, *own), without(status, *own))
            self.assertEqual(copy.transcript(), game.transcript())
        self.assertEqual(copies[0].get("export")["save"], save)

        copies[0].rewind(status["reports"])
        self.assertEqual(copies[0].facts, set(game.opened["facts"]))
        self.assertEqual(game.get("status"), status)
        self.assertEqual(Game(game.client, "import", save=save, label="slot 2").opened["label"], "slot 2")

    def test_large_replies_fit_the_frames_of_godot(self):
        client, chance = self.connect(), random.Random(2)
        game = Game(self.server.websocket(), world="moor")
        names = [f"x{chance.getrandbits(600):x}" for _ in range(800)]
        change = {"seq": 1, "state": {"objects": dict.fromkeys(names, "place")}, "budget": PATIENT}
        change["state"]["add"] = [f"(path home {name})" for name in names]
        for kind in ("report", "report", "status", "describe", "actions", "transcript", "export"):
            game.client.send(
                {"id": "i" * 256, "type": kind, "session": game.id, **(change if kind == "report" else {})}
            )
            frames = [game.client.read_frame()[1]]
            while json.loads(frames[-1])["type"] not in ("done", "error"):
                frames.append(game.client.read_frame()[1])
            events = [json.loads(frame) for frame in frames]
            self.assertLessEqual(max(map(len, frames)), 32 * 1024, kind)
            self.assertIn("more", kinds(events), events[-1])
        self.assertEqual(len(Game(client, "import", save=whole(events)[0]["save"]).opened["objects"]), 800)

    def test_a_bad_save_is_refused_and_leaves_nothing(self):
        game = self.played()
        save = "".join(game.get("export")["save"])
        heading, opening, commit, changed, *rest = lines = unpack(save)
        report = next(line for line in rest if line.get("kind") == "action")
        for bad, code, words in [
            ("not a save", "bad_request", "damaged"),
            (save[:-9], "bad_request", "damaged"),
            (save + save, "bad_request", "damaged"),
            (save[:99] + "AB"[save[99] == "A"] + save[100:], "bad_request", "damaged"),
            (pack([]), "bad_request", "entries"),
            (pack([{"format": 4, "novelty": 1}]), "bad_request", "newer release"),
            (pack([" " * (5 << 20)]), "too_large", "line 1"),
            (pack([heading, "[" * 100]), "too_large", "line 2"),
            (pack([heading, {**opening, "novelty": 1}]), "bad_request", "line 2"),
            (pack([heading, {**opening, "tally": {"reports": 5}}]), "bad_request", "line 2"),
            (pack([heading, {**opening, "facts": {"add": ["x" * 70000]}}]), "bad_request", "too long"),
            (pack(lines[:4]), "bad_request", "entries"),
            (pack([heading, opening, report]), "bad_request", "does not follow"),
            (pack([heading, opening, changed]), "bad_request", "no entry"),
            (pack([heading, opening, commit, {"type": "done"}]), "bad_request", "line 4"),
            (pack([heading, opening, commit, {**changed, "id": "x"}]), "bad_request", "line 4"),
            (pack([heading, opening, commit, {**changed, "text": "x" * 70000}]), "bad_request", "too large"),
        ]:
            with self.subTest(bad[:40]):
                self.assert_refused(ask(game.client, "import", save=bad), code, "/save", words)
        self.assertEqual(len(succeed(game.client, "sessions")[0]["sessions"]), 1)

    def test_a_save_with_any_one_value_changed_is_refused_or_can_be_played(self):
        game, chance = self.played(), random.Random(3)
        save, imported = game.get("export")["save"], 0
        for _ in range(150):
            lines = unpack(save)
            part = chance.choice([line for line in lines if "type" not in line])
            while True:
                key = chance.choice(list(part) if isinstance(part, dict) else range(len(part)))
                if not isinstance(part[key], (dict, list)) or not part[key] or chance.random() < 0.2:
                    break
                part = part[key]
            part[key] = chance.choice([None, -1, 2**52, 2**63, "x", "(", "(= x", "a - b - c", " ", [], ["x"], {}])
            reply = ask(game.client, "import", save=pack(lines))[0]
            self.assertIn(kinds([reply])[0], ("session", "bad_request", "too_large", "unknown_world"), reply)
            if reply["type"] == "session":
                imported += 1
                turn = {"session": reply["session"], "seq": reply["seq"] + 1}
                succeed(game.client, "rewind", steps=reply["reports"], **turn)
        self.assertGreater(imported, 20)

    def test_a_save_opens_after_its_world_was_edited(self):
        with self.start() as server:
            game = Game(server.tcp(), world="moor")
            game.overrule(add=["(weary pilgrim)"])
            game.report(CROSSING[0])
            game.report(CROSSING[1])
            save = game.get("export")["save"]
        self.edit("domain.pddl", " (weary ?who - person)", "")
        self.edit("problem.pddl", "(path den moor)", "(path den lane)")
        self.edit("game.json", "rambler", "wanderer")
        self.rename(weary=False)

        game.client = self.connect()
        for status in (game.get("status"), Game(game.client, "import", save=save).opened):
            self.assertTrue(status["world_changed"])
            self.assertEqual((status["aside_facts"], status["aside_achievements"]), (["(weary pilgrim)"], ["rambler"]))
            gone = {"(weary pilgrim)", "(path den moor)"}
            self.assertEqual(set(status["facts"]), game.facts - gone | {"(path den lane)"})
        self.assertTrue(game.rewind(1)[0]["world_changed"])
        self.assertFalse(game.report("(walk thief den lane)")[0]["world_changed"])
        self.assertEqual(of_type("entry", game.transcript())[4]["world_add"], ["(path den lane)"])

        self.edit("domain.pddl", "(laden ?who - person))", "(laden ?who - person) (weary ?who - person))")
        game.get("reload")
        self.assertIn("(weary pilgrim)", game.get("status")["facts"])

    def test_a_rewind_does_not_announce_a_fact_that_no_longer_fits(self):
        game = self.open(state={"add": ["(weary pilgrim)"]})
        game.overrule(remove=["(weary pilgrim)"])
        self.edit("domain.pddl", " (weary ?who - person)", "")
        self.rename(weary=False)
        game.get("reload")
        self.assertEqual(game.rewind(1)[0]["add"], [])
        self.assertEqual(game.get("status")["aside_facts"], ["(weary pilgrim)"])

    def test_a_request_reads_the_worlds_facts_only_after_they_were_edited(self):
        game = self.played()
        self.edit("problem.pddl", "(path den moor)", "(path den lane)")
        game.get("reload")
        game.overrule(remove=["(weary ogre)"])
        status = game.get("status")
        with closing(sqlite3.connect(self.store)) as database, database:
            database.execute("UPDATE log SET record = '' WHERE seq = 0")
        self.assertEqual(game.get("status"), status)
        self.edit("problem.pddl", "(path den lane)", "")
        game.get("reload")
        self.assert_refused(game.ask("status"), "store_failed", words="damaged")

    def test_other_line_ends_are_no_edit(self):
        game = self.open()
        path = self.worlds / "moor" / "domain.pddl"
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        game.get("reload")
        self.assertEqual(game.get("status"), game.opened)

    def test_a_session_outlives_the_renaming_of_its_world(self):
        with self.start() as server:
            game = Game(server.tcp(), world="moor")
            game.report(CROSSING[0])
        shutil.move(self.worlds / "moor", self.worlds / "fen")
        game.client = self.connect()
        self.assert_refused(game.ask("status"), "unknown_world", "/session")
        self.assertEqual(len(game.transcript()), 3)
        save = game.get("export")["save"]
        self.assert_refused(ask(game.client, "import", save=save), "unknown_world", "/world")
        self.assertEqual(Game(game.client, "import", save=save, world="fen").facts, game.facts)


class FixturesTest(SessionTest):
    def assert_plays_on(self, client, status):
        expected = json.loads((FIXTURES / "status-1.json").read_text())
        self.assertEqual({key: status[key] for key in expected}, expected)
        session, seq = status["session"], status["seq"]
        events = succeed(client, "transcript", session=session)
        self.assertEqual([entry["seq"] for entry in of_type("entry", events)], list(range(seq + 1)))
        self.assertEqual([entry["seq"] for entry in of_type("entry", events) if entry["rewound_by"]], [5])
        self.assertEqual(of_type("step", events)[-1]["reasons"][0]["goal"], "(has Thief coin)")
        changed = succeed(client, "rewind", session=session, seq=seq + 1, steps=status["reports"])[0]
        self.assertCountEqual(changed["add"], ["(at pilgrim home)", "(at Thief den)", "(= (bells) 1)"])
        succeed(client, "report", session=session, seq=seq + 2, action=CROSSING[0])

    def test_a_store_of_version_1(self):
        with closing(sqlite3.connect(self.store)) as database:
            database.executescript((FIXTURES / "store-1.sql").read_text())
        client = self.connect()
        (session,) = [each["session"] for each in succeed(client, "sessions")[0]["sessions"]]
        again = succeed(client, "commit", session=session, seq=1, plan=CROSSING, budget=PATIENT)
        self.assertEqual((again[0]["score"], again[-2]["outcome"]), (3, "thwarted"))
        self.assert_plays_on(client, succeed(client, "status", session=session)[0])

    def test_an_export_of_format_1(self):
        client = self.connect()
        self.assert_plays_on(client, succeed(client, "import", save=(FIXTURES / "save-1.txt").read_text())[0])

    def assert_opens_whole(self, game):
        """Version 1 listed every integer that could change, which must not look like an edit to the world."""
        old = json.loads((FIXTURES / "heath-status-1.json").read_text())
        self.assertEqual(as_far_as(game.opened, old["status"]), old["status"])
        self.assertEqual(as_far_as(of_type("quest_update", game.ask("quest_log")), old["quest_log"]), old["quest_log"])

        game.turn("hand_in_quest", quest=old["quest_log"][0]["quest"])
        self.assertLessEqual({"(= (gold rover) 3)", "(= (miles shepherd) 0)"}, game.facts)
        game.overrule(remove_objects=["ogre", "crook"])
        self.assertEqual(set(game.get("status")["facts"]), game.facts)
        game.rewind(2)
        self.assertEqual(game.get("status")["facts"], old["status"]["facts"])

        game.rewind(old["status"]["reports"])
        status = game.get("status")
        self.assertEqual((status["facts"], game.facts), (old["opening_facts"], set(old["opening_facts"])))
        self.assertEqual((status["objects"], status["aside_facts"]), ([{"name": "hound", "type": "person"}], []))
        self.assertEqual(of_type("quest_update", game.ask("quest_log")), [])
        transcript = game.transcript()
        self.assertFalse([event for event in transcript if "world_add" in event or event.get("world_changed")])
        self.assertEqual(Game(game.client, "import", save=game.get("export")["save"]).transcript(), transcript)

    def test_a_store_of_version_1_with_objects_integers_and_a_quest(self):
        with closing(sqlite3.connect(self.store)) as database:
            database.executescript((FIXTURES / "heath-store-1.sql").read_text())
        client = self.connect()
        self.assert_opens_whole(
            Game(client, "status", session=succeed(client, "sessions")[0]["sessions"][0]["session"])
        )

    def test_an_export_of_format_1_with_objects_integers_and_a_quest(self):
        self.assert_opens_whole(Game(self.connect(), "import", save=(FIXTURES / "heath-save-1.txt").read_text()))


if __name__ == "__main__":
    unittest.main()
