"""`agley classify` and `agley sample`, run as a user runs them."""

import json
import random
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from errand_grammar import STRATEGIES, could_produce, generate  # noqa: E402
from harness import ROOT, run_agley  # noqa: E402

ALADDIN = ROOT / "domains" / "aladdin"


def classify(content, *flags):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "quests.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run_agley("classify", *flags, file)


class Classify(unittest.TestCase):
    def test_each_line_gets_a_label(self):
        lines = ["(move you inn) (damage you (old cart))", "", "get, MOVE, give", "dance"]
        for start, ending, end in [("", "\n", "\n"), ("\ufeff", "\r\n", "\r\n"), ("", "\r", ""), (" ", " \n", "")]:
            with self.subTest(ending=ending):
                result = classify(start + ending.join(lines) + end, "--rename", "Move=GOTO")
                self.assertEqual(result.stdout, "conquest\nunclassified\ncomfort\nunclassified\n")

    def test_bad_input_is_named(self):
        for content, flags, complaint in [
            ("use\n(goto a", [], "quests.txt:2:1: error: this parenthesis is not closed"),
            ("use)", [], "quests.txt:1:4: error: this parenthesis closes nothing"),
            ("use".encode("utf-16"), [], "not UTF-8"),
            ("use", ["--rename", "move"], "FROM=TO"),
            ("use", ["--rename", "move=gotoo"], 'did you mean "goto"'),
            ("use", ["--rename", "move=goto", "--rename", "move=use"], "two verbs"),
            ("use", ["--classifier", "best"], "--classifier"),
        ]:
            with self.subTest(complaint=complaint):
                result = classify(content, *flags)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(complaint, result.stderr)

    def test_the_grammar_names_a_motivation_that_could_have_made_the_quest(self):
        dice = random.Random(1)
        made = [generate(motivation, dice, depth) for motivation in STRATEGIES for depth in (2, 3, 4) * 10]
        quests = [verbs for verbs in made if verbs]
        labels = classify("\n".join(map(" ".join, quests)), "--classifier", "Grammar").stdout.split()
        right = sum(could_produce(label, verbs) for label, verbs in zip(labels, quests, strict=True))
        self.assertGreaterEqual(right, 0.95 * len(quests))
        self.assertFalse(could_produce("conquest", ["goto", "defend"]))


class Sample(unittest.TestCase):
    def sample(self, *flags):
        result = run_agley("sample", ALADDIN, "--max-nodes", 300, *flags)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def test_more_candidates_suit_the_givers_better(self):
        one, four = (json.loads(self.sample("--quests", 8, "--json", "--candidates", many)) for many in (1, 4))
        self.assertCountEqual(one["givers"], ["aladdin", "jafar", "jasmine", "genie", "dragon"])
        for classifier in ("offered", "grammar", "conan"):
            self.assertEqual(sum(one[classifier].values()), 40)
        self.assertEqual(one["goals"]["passed_over"], 0)
        self.assertLess(four["mean_action_cost"], one["mean_action_cost"])

    def test_a_table_or_a_chart(self):
        table = self.sample("--quests", 1)
        self.assertIn("5 quests from 5 givers of aladdin, each the best of 4 candidates.", table)
        self.assertRegex(table, r"\nconquest +20\.2% ")
        words = list(ElementTree.fromstring(self.sample("--quests", 1, "--svg")).itertext())
        self.assertLessEqual({*STRATEGIES, "unclassified", "human", "offered"}, set(words))


if __name__ == "__main__":
    unittest.main()
