"""Compiles the client, the sample and the manual's examples, and runs the C# tests against the real server.

CSHARP_TESTS=WORD runs only those whose names have that word.
"""

import os
import sys
import tempfile
import unittest
from pathlib import Path

from toolchain import ROOT, Build, dotnet

sys.path += [str(ROOT / "tests" / "server"), str(ROOT / "tests" / "docs")]

from blocks import read_blocks  # noqa: E402
from harness import AGLEY, environment  # noqa: E402


def write_examples(folder):
    for page in sorted(ROOT.glob("docs/*.md")):
        for block in read_blocks(page.read_text()):
            if block.language == "csharp" and "file" in block.options:
                path = folder / block.options["file"]
                path.write_text(f'#nullable disable\n#line {block.line + 1} "{page}"\n{block.text}')
                yield path


class ClientTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.build = Build(cls.folder)
        cls.build.compile_core()

    def test_the_webgl_build_compiles(self):
        self.build.compile_webgl()
        self.assertIn(b"AgleyOpen", (self.folder / "WebGl.dll").read_bytes())

    def test_the_csharp_tests_pass(self):
        program = self.build.compile_tests(*write_examples(self.folder))
        output = dotnet(program, AGLEY, ROOT, self.folder, os.environ.get("CSHARP_TESTS", ""), env=environment())
        self.assertRegex(output, r"\n[1-9]\d* passed, 0 failed\n$")
