"""docs/debugging.md promises a curl line and a websocat line for every request. test_examples.py runs them."""

import re
import sys
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from blocks import read_blocks  # noqa: E402
from harness import ROOT, Server  # noqa: E402

REQUEST_TYPE = {
    "curl": re.compile(r"\bcurl [^|\n]*:7700/v1/([\w-]+)"),
    "websocat": re.compile(r'^\{"id": "\w+", "type": "([\w-]+)"', re.MULTILINE),
}


class DebuggingPageTest(unittest.TestCase):
    def test_it_has_every_request_that_the_server_knows(self):
        with Server("--worlds", ROOT / "domains" / "goblin") as server:
            known = set(server.tcp().ask({"type": "hello"})[0]["requests"])
        blocks = read_blocks((ROOT / "docs" / "debugging.md").read_text())
        commands = "".join(block.text for block in blocks if block.language == "sh" and "syntax" not in block.options)
        for tool, pattern in REQUEST_TYPE.items():
            with self.subTest(tool):
                missing = sorted(known - set(pattern.findall(commands)))
                self.assertEqual(missing, [], f"add a {tool} line for each of these to docs/debugging.md")


if __name__ == "__main__":
    unittest.main()
