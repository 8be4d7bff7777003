"""Writes small problems in Sabre's language, and runs `agley solve` on them."""

import json
import re
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import run_agley  # noqa: E402

FLAGS = "--author-limit", "--character-limit", "--belief-depth"
CAST = "type place; entity A : character; entity B : character; entity C : character;\n"
CAST += "entity P : place; entity Q : place; entity R : place;\n"
PROPERTIES = {**dict.fromkeys("abcdefg", "boolean"), "x": "number", "y": "number", "l": "place", "m": "place"}


def spelt_out(text):
    """A lone letter is a property without parameters, and `AB.x` is what A believes that B believes it to be."""

    def belief(match):
        return "".join(f"believes({who}, " for who in match[1]) + match[2] + ")" * len(match[1])

    return re.sub(rf"\b([{''.join(PROPERTIES)}])\b", r"\1()", re.sub(r"\b([ABC]+)\.(\w)\b", belief, text))


def problem(text):
    return CAST + "".join(f"property {name}() : {kind};" for name, kind in PROPERTIES.items()) + "\n" + spelt_out(text)


def action(name, who, precondition, effect, observing="True"):
    return (
        f"action {name}() {{ precondition: {precondition or 'True'}; effect: {effect}; consenting: {', '.join(who)}; "
        f"observing(o : character): {observing}; }};\n"
    )


class SabreTest(unittest.TestCase):
    def run_on(self, text, *arguments):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "problem.txt"
            path.write_text(text)
            return run_agley("solve", path, *map(str, arguments))

    def answer(self, text, *arguments, limits=()):
        done = self.run_on(text, "--json", *arguments, *(word for pair in zip(FLAGS, limits) for word in pair))
        self.assertIn(done.returncode, (0, 1), done.stderr)
        answer = json.loads(done.stdout)
        self.assertEqual(answer["outcome"], "impossible" if done.returncode else "solved")
        return answer

    def story(self, text, *arguments, limits=()):
        """The names of its steps, which are none if it is proven that there is no story."""
        return " ".join(step["name"] for step in self.answer(problem(text), *arguments, limits=limits)["steps"])
