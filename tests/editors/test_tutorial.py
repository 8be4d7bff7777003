"""What the tutorial says that an editor does in a new world, whose rules are mostly the library's."""

import json
import tempfile
import unittest
from pathlib import Path

from editor import Editor, Refused

from harness import run_agley


class TutorialTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())) / "pie"
        run_agley("new", self.folder)
        self.editor = Editor(self.folder)
        self.addCleanup(self.editor.quit)

    def offered_in(self, half_written):
        self.editor.replace("domain.pddl", "  (:action feed", f"  {half_written}\n  (:action feed")
        found = self.editor.at("completion", "domain.pddl", f"{half_written}|")
        return {item["label"] for item in found["items"]}

    def test_a_half_written_action_is_offered_its_place_and_the_worlds(self):
        offered = self.offered_in(
            "(:action sing :parameters (?who ?listener - character ?here - place) :precondition (and (at ?who "
        )
        self.assertEqual(offered, {"?here", "den", "lane", "yard", "garden", "kitchen", "orchard", "brook"})

    def test_an_extension_is_offered_the_parameters_of_the_librarys_action(self):
        self.assertLessEqual({"?from", "?to", "den"}, self.offered_in("(:extend walk :precondition (at ?who "))

    def test_hover_explains_a_predicate_of_the_librarys(self):
        for name, marked, comment in [
            ("domain.pddl", "(not (help|less ?who", "they see no crime"),
            ("problem.pddl", "(stat|ioned farmer)", "never walks"),
        ]:
            self.editor.type(name)
            self.assertIn(comment, self.editor.at("hover", name, marked)["contents"]["value"])

    def test_a_place_is_renamed_but_the_librarys_names_are_not(self):
        self.editor.type("problem.pddl")
        self.editor.rename("problem.pddl", "orchard br|ook - place", "stream")
        self.assertEqual(json.loads((self.folder / "world.json").read_text())["renamed"], {"brook": "stream"})
        self.assertEqual(run_agley("check", self.folder, "--strict").returncode, 0)
        with self.assertRaisesRegex(Refused, "library"):
            self.editor.rename("problem.pddl", "(gu|ard hound)", "sentry")


if __name__ == "__main__":
    unittest.main()
