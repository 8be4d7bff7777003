import json
import unittest

from editor import VALE, EditorTest, write_files
from harness import run_agley


class DiagnosticsTest(EditorTest):
    def test_ranges_are_right_with_any_line_ends_and_a_byte_order_mark(self):
        wrong = VALE["problem.pddl"].replace("(at ada mill)", "(at ada mlil)")
        for text in (
            wrong,
            wrong.replace("\n", "\r\n"),
            wrong.replace("\n", "\r"),
            "\ufeff" + wrong.replace("\n", " "),
        ):
            self.editor.type("problem.pddl", text)
            self.assertEqual(
                self.editor.errors("problem.pddl"), [("mlil", 'unknown object "mlil"; did you mean "mill"?')]
            )
        self.editor.type("problem.pddl", VALE["problem.pddl"])
        self.assertEqual(self.editor.errors("problem.pddl"), [])

    def test_a_half_written_file_has_its_other_errors_too(self):
        self.editor.type("problem.pddl", VALE["problem.pddl"].split("(alive ada)")[0] + "(alive adda) (alive ")
        self.assertEqual([word for word, _ in self.editor.errors("problem.pddl")], ["adda", "(alive"])

    def test_json_has_them_inside_strings_and_in_keys(self):
        self.editor.replace("world.json", "mi\\u006cl", "mi\\u006cll")
        self.assertEqual([word for word, _ in self.editor.errors("world.json")], ["mi\\u006cll"])
        self.editor.type("text.json", "\ufeff" + VALE["text.json"].replace("{to}", "{too}").replace('"dusk"', '"dsuk"'))
        self.assertEqual([word for word, _ in self.editor.errors("text.json")], ["{too}", "dsuk"])
        self.editor.type("text.json", '{"names": ')
        self.assertIn("this is not JSON", self.editor.errors("text.json")[0][1])

    def test_an_edit_shows_in_files_that_are_not_open_until_it_is_dropped(self):
        self.editor.replace("rules/night.pddl", "dusk", "sunset")
        self.assertEqual(self.editor.errors("schedule.json"), [("dusk", 'unknown action "dusk"')])
        self.editor.tell("textDocument/didClose", textDocument={"uri": self.editor.uri("rules/night.pddl")})
        self.assertEqual(self.editor.diagnostics("schedule.json"), [])

    def test_they_come_to_be_those_of_agley_check_and_move_with_the_text(self):
        domain = VALE["domain.pddl"].replace(
            "  ; Any", "  (:action fly :precondition (has ada lamp) :effect (dark))\n  ; Any"
        )
        write_files(self.folder, {"domain.pddl": domain})
        report = json.loads(run_agley("check", "--json", self.folder).stdout)["diagnostics"]
        wanted = [
            (each["code"], each["line"], each["message"]) for each in report if each["file"].endswith("domain.pddl")
        ]
        self.assertIn("action_never_runs", [code for code, _, _ in wanted])

        def told(found, lines_added=0):
            return [(each["code"], each["range"]["start"]["line"] + 1 - lines_added, each["message"]) for each in found]

        self.editor.type("domain.pddl")
        self.assertEqual(told(self.editor.diagnostics("domain.pddl", until=bool)), wanted)
        self.editor.type("domain.pddl", "\n\n" + domain)
        self.assertEqual(told(self.editor.diagnostics("domain.pddl"), 2), wanted)

    def test_a_missing_file_is_reported_in_one_that_can_be_opened(self):
        (self.folder / "text.json").unlink()
        self.editor.type("world.json")
        found = self.editor.diagnostics("world.json", until=bool)
        self.assertTrue(found[0]["message"].startswith("text.json: this file does not exist"), found)

    def test_files_outside_a_world(self):
        editor = self.editor
        editor.folder = self.home
        files = {
            "other.pddl": "(define (domain other) (:predicates (dry)))",
            "rain.pddl": "(define (domain rain) (:predicates (wet)))",
            "p01.pddl": "(define (problem one) (:domain rain) (:goal (dry)))",
            "lone/domain.pddl": "(define (domain lone) (:action a :effect (wet)))",
            "lost/p.pddl": "(define (problem lost) (:goal (and (wet)))",
            "package.json": "{",
        }
        write_files(self.home, files)
        for name, words in (("p01.pddl", ["dry"]), ("lone/domain.pddl", ["wet"]), ("package.json", [])):
            editor.type(name)
            self.assertEqual([word for word, _ in editor.errors(name)], words)
        editor.type("lost/p.pddl")
        messages = [each["message"][:18] for each in editor.diagnostics("lost/p.pddl")]
        self.assertEqual(messages, ['a ")" is missing, ', "only the syntax is"])

        editor.uri = lambda name: "untitled:Untitled-1"
        editor.type("new", "")
        editor.type("new", files["lone/domain.pddl"])
        self.assertEqual(editor.errors("new"), [("wet", 'unknown predicate "wet"')])

    def test_bytes_that_are_not_utf8_do_not_spoil_a_message(self):
        (self.folder / "rules/night.pddl").write_bytes(b"(:predicates (dark)) (:action dusk :effect (caf\xe9))")
        self.editor.type("domain.pddl")
        self.assertIn("not valid UTF-8", self.editor.diagnostics("rules/night.pddl")[0]["message"])


if __name__ == "__main__":
    unittest.main()
