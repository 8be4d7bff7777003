"""Real Neovim, set up by the manual's own lines."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from editor import VALE, write_files
from harness import AGLEY, PATIENCE_S, ROOT, environment, run_agley


@unittest.skipUnless(shutil.which("nvim"), "needs Neovim; see scripts/install")
class NeovimTest(unittest.TestCase):
    def test_an_author_mends_a_slip_renames_a_place_and_jumps_to_a_definition(self):
        home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        world = home / "the vale é"
        write_files(world, {**VALE, "world.json": "\ufeff" + VALE["world.json"].replace("\n", "\r\n")})
        manual = (ROOT / "docs" / "editors.md").read_text()
        (home / "init.lua").write_text(re.search(r"(?s)```lua file=init.lua\n(.*?)```", manual)[1])
        folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CACHE", "CONFIG", "STATE")}
        variables = environment(PATH=f"{Path(AGLEY).parent}{os.pathsep}{os.environ['PATH']}", **folders)
        script = Path(__file__).resolve().with_name("neovim.lua")
        command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", home / "init.lua", "-S", script]
        done = subprocess.run(command, cwd=world, env=variables, capture_output=True, timeout=4 * PATIENCE_S)

        wanted = {"underlined": "mlil", "offered": ["café🍵", "mill"], "definition": "alive ?who - person))"}
        self.assertEqual(json.loads(done.stdout), wanted, done.stderr)
        self.assertEqual((world / "problem.pddl").read_text(), VALE["problem.pddl"].replace("mill", "barn"))
        self.assertEqual(json.loads((world / "world.json").read_text("utf-8-sig"))["renamed"], {"mill": "barn"})
        self.assertEqual(run_agley("check", world).returncode, 0)


if __name__ == "__main__":
    unittest.main()
