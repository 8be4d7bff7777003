"""Hover, definitions, references and the outline."""

import unittest

from editor import Editor, EditorTest, path_of


class NavigationTest(EditorTest):
    capabilities = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}

    def hover(self, name, marked):
        return self.editor.at("hover", name, marked)["contents"]["value"].split("\n\n")

    def found(self, method, name, marked, **more):
        return self.editor.places(self.editor.at(method, name, marked, **more))

    def test_hover_has_the_signature_the_comment_and_the_text(self):
        walk = ["(walk ?who - person ?from - place ?to - place)", "Anyone may go *anywhere*."]
        told = "(walk ada café🍵 mill) reads: Ada strolls to the old mill"
        self.editor.replace("text.json", " with {(gold ?who)}", "")
        self.assertEqual(self.hover("domain.pddl", "wa|lk"), [*walk, told + "."])
        self.assertEqual(
            self.hover("problem.pddl", "(|at guard mill")[1], "(at guard mill) reads: The guard is at the old mill."
        )
        self.assertEqual(self.hover("world.json", "|mi\\u006cl"), ["mill - place", "mill reads: the old mill"])
        self.assertEqual(self.hover("domain.pddl", "(|gold ?who) 9"), ["(gold ?who - person) - (integer 0 99)"])
        self.assertEqual(self.hover("domain.pddl", "?who ?t|o"), ["?to - place"])
        self.assertIsNone(self.editor.at("hover", "domain.pddl", ":eff|ect"))
        self.editor.replace("domain.pddl", ":agents (?who)", ":agents (")
        self.assertEqual(self.hover("domain.pddl", "wa|lk"), [*walk, told + "."])

    def test_in_markdown_an_authors_words_stay_text(self):
        editor = Editor(self.folder, {"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
        self.addCleanup(editor.quit)
        self.assertIn(
            "```\n\nAnyone may go \\*anywhere\\*.", editor.at("hover", "domain.pddl", "wa|lk")["contents"]["value"]
        )

    def test_definitions_cross_files(self):
        self.assertEqual(self.found("definition", "world.json", "caf|\\u"), [("problem.pddl", 2, "café🍵")])
        self.assertEqual(self.found("definition", "schedule.json", "du|sk"), [("night.pddl", 2, "dusk")])
        self.assertEqual(self.found("definition", "text.json", "{t|o}"), [("domain.pddl", 9, "?to")])
        self.assertEqual(self.found("definition", "domain.pddl", "rules/|night"), [("night.pddl", 1, "")])
        self.assertEqual(self.found("definition", "domain.pddl", "- obj|ect"), [])

    def test_the_library_is_shown_in_a_copy_that_goes_with_the_server(self):
        self.editor.replace("domain.pddl", '"rules/night.pddl"', '"rules/night.pddl" movement')
        copy = path_of(self.editor.at("definition", "domain.pddl", "move|ment")[0]["uri"])
        self.assertIn("(define (domain movement)", copy.read_text())
        self.editor.quit()
        self.assertFalse(copy.parent.exists())

    def test_references_tell_things_of_one_name_apart(self):
        uses = {"context": {"includeDeclaration": False}}
        self.assertEqual(
            self.found("references", "domain.pddl", "object |guard", **uses), [("problem.pddl", 2, "guard")]
        )
        lines = [(file, line) for file, line, _ in self.found("references", "domain.pddl", "(rich ?w|ho")]
        self.assertEqual(lines, [("domain.pddl", 6)] * 2)

    def test_references_in_json_outlast_an_error_in_the_pddl(self):
        wanted = [("problem.pddl", 3, "mill")] * 2 + [("problem.pddl", 4, "mill"), ("text.json", 2, "mill")]
        wanted.append(("world.json", 4, "mi\\u006cl"))
        self.editor.replace("problem.pddl", "(alive ada)", "(alive")
        self.assertEqual(
            self.found("references", "problem.pddl", "mi|ll", context={"includeDeclaration": False}), wanted
        )

    def test_the_outline_has_each_section_even_in_a_half_written_file(self):
        self.editor.replace("domain.pddl", "9))", "")
        document = {"uri": self.editor.uri("domain.pddl")}
        outline = self.editor.ask("textDocument/documentSymbol", textDocument=document)
        self.assertEqual(
            [each["name"] for each in outline], [":include", ":types", ":predicates", ":functions", "rich", "walk"]
        )
        self.assertEqual([each["name"] for each in outline[3]["children"]], ["gold", "home"])
        covered = [self.editor.covered("domain.pddl", outline[4][part]) for part in ("selectionRange", "range")]
        self.assertEqual(covered, ["rich", "(:derived (rich ?who - person) (> (gold ?who)"])

        plain = Editor(self.folder)
        self.addCleanup(plain.quit)
        flat = plain.ask("textDocument/documentSymbol", textDocument=document)
        self.assertIn(("gold", ":functions"), [(each["name"], each["containerName"]) for each in flat])


if __name__ == "__main__":
    unittest.main()
