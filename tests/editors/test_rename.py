import json
import shutil
import unittest

from editor import VALE, EditorTest, Refused, write_files
from harness import ROOT, Server, needs, run_agley


class RenameTest(EditorTest):
    def renamed(self):
        self.assertEqual(json.loads(run_agley("check", "--json", self.folder).stdout)["errors"], 0)
        return json.loads(self.editor.text("world.json")).get("renamed")

    def test_a_place_is_renamed_everywhere_and_an_old_save_opens(self):
        with Server("--worlds", self.folder) as server:
            client, world = server.tcp(), {"world": self.folder.name}
            session = {"session": client.ask({"type": "open", **world})[0]["session"]}
            client.ask({"type": "report", **session, "seq": 1, "action": "(walk ada mill café🍵)"})
            self.editor.rename("problem.pddl", "caf|é", "inn")
            self.assertEqual(self.renamed(), {"café🍵": "inn"})
            self.assertEqual(client.ask({"type": "reload", **world})[0]["type"], "reloaded")
            self.assertIn("(at ada inn)", json.dumps(client.ask({"type": "status", **session})))
        self.assertIn(
            '?actor inn)\\n(at ?actor mi\\u006cl))",\n  "renamed": {"café🍵": "inn"}\n}', self.editor.text("world.json")
        )

    def test_entries_are_added_and_a_name_can_be_taken_back(self):
        write_files(self.folder, {"world.json": '{\r\n\t"renamed": {},\r\n\t"format": 1, "player": "ada"\r\n}'})
        self.editor.rename("problem.pddl", "|mill", "barn")
        self.editor.rename("text.json", "|barn", "shed")
        self.assertEqual(self.renamed(), {"mill": "barn", "barn": "shed"})
        self.editor.rename("problem.pddl", "|shed", "mill")
        self.editor.rename("problem.pddl", "|mill", "Mill")
        self.assertEqual(self.renamed(), {"shed": "mill", "barn": "shed"})

    def test_an_action_in_an_included_file_takes_along_the_name_that_is_made_from_it(self):
        self.editor.rename("schedule.json", "du|sk", "sunset")
        self.assertEqual(self.renamed(), {"dusk": "sunset", "last-dusk": "last-sunset"})

    def test_a_parameter_is_renamed_in_its_own_action_and_text(self):
        self.editor.rename("domain.pddl", ":agents (?w|ho", "walker")
        self.assertIsNone(self.renamed())
        self.assertEqual(self.editor.text("domain.pddl").count("?walker"), 6)
        self.assertIn("{walker} [stroll] to {to} with {(gold ?walker)}", self.editor.text("text.json"))
        self.assertIn("{who} [be] at", self.editor.text("text.json"))

    def test_translations_keep_up(self):
        english = "{who} [stroll] to {to} with {(gold ?who)}"
        german = "{who} geht mit {(gold ?who)} nach {to}, {{whoever}}"
        entries = (("step.walk", english, german), ("goal.at", "{who} [be] at {where}", "{who} ist in {where}"))
        po = "".join(
            f'# {{who}}\r\nmsgctxt "{key}"\r\nmsgid "{source}"\r\nmsgstr ""\r\n"{text}"\r\n\r\n'
            for key, source, text in entries
        )
        table = "Key;en;fr\n" + "".join(f'{key};{source};"\n{text}"\n' for key, source, text in entries)
        files = {"locale/de.po": po, "locale/all.csv": table}
        write_files(self.folder, files)
        self.editor.rename("domain.pddl", "action |walk", "amble")
        self.editor.rename("domain.pddl", ":agents (?w|ho", "walker")
        for name, text in files.items():
            for old in (english, german):
                text = text.replace(old, old.replace("who}", "walker}").replace("?who", "?walker"))
            self.assertEqual(self.editor.text(name), text.replace("step.walk", "step.amble"))
        self.assertNotIn("translation_stale", run_agley("check", "--json", self.folder).stdout)

    def test_a_type_leaves_the_object_of_its_name(self):
        self.editor.rename("domain.pddl", "object |guard", "sentry")
        self.assertEqual(self.editor.text("problem.pddl"), VALE["problem.pddl"].replace("- guard", "- sentry"))
        self.assertEqual(self.renamed(), {"guard": "sentry"})

    def test_what_would_change_the_world_is_refused(self):
        self.editor.replace(
            "domain.pddl", "(and (alive ?who)", "(and (forall (?x - place) (at ?who ?from)) (alive ?who)"
        )
        for name, marked, new_name, reason in (
            ("problem.pddl", "|mill", "LAMP", "already"),
            ("problem.pddl", "|mill", "old mill", "one word"),
            ("problem.pddl", "|mill", "mill,", "stray"),
            ("problem.pddl", "|café", "place", "taken for another"),
            ("domain.pddl", "(|?x", "?from", "taken for another"),
            ("domain.pddl", "|has", "and", "."),
            ("problem.pddl", "|intends", "wants", "built in"),
            ("world.json", "|?actor", "?a", "built in"),
            ("domain.pddl", "- |object", "thing", "built in"),
            ("domain.pddl", "|:types", "x", "no name here"),
        ):
            with self.subTest(new_name), self.assertRaisesRegex(Refused, reason):
                self.editor.at("rename", name, marked, newName=new_name)
        self.editor.replace("problem.pddl", "(alive ada)", "(alive)")
        with self.assertRaisesRegex(Refused, "mend the errors first.*problem.pddl:3"):
            self.editor.at("prepareRename", "problem.pddl", "|mill")

    def test_the_librarys_names_stay(self):
        domain = "(define (domain vale) (:include movement))"
        write_files(
            self.home / "w", {"domain.pddl": domain, "problem.pddl": "(define (problem p) (:objects inn - place))"}
        )
        with self.assertRaisesRegex(Refused, "library"):
            self.editor.at("rename", self.home / "w" / "problem.pddl", "pl|ace", newName="spot")

    @needs("guide", "plot", "quests", "social")
    def test_it_reaches_every_system_of_an_example(self):
        self.folder = self.editor.folder = shutil.copytree(ROOT / "domains" / "goblin", self.home / "goblin")
        self.editor.rename("guide.txt", "prohibit |threaten", "menace")
        self.editor.rename("domain.pddl", "(|alive", "breathing")
        self.assertEqual(self.renamed(), {"threaten": "menace", "alive": "breathing"})
        self.assertIn("prohibit menace", self.editor.text("guide.txt"))
        cautions = [each["params"]["message"] for each in self.editor.notices if each["method"] == "window/showMessage"]
        self.assertEqual(["living" in each for each in cautions], [True])


if __name__ == "__main__":
    unittest.main()
