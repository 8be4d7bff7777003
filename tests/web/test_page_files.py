"""How the server serves the playtest page."""

import sys
import tempfile
import unittest
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "server"))

from harness import ROOT, Server, run_agley  # noqa: E402

PAGE = ROOT / "clients" / "web"
WORLD = "--worlds", Path(__file__).resolve().parent / "worlds" / "parlour"
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class PageFilesTest(unittest.TestCase):
    def test_the_binary_holds_every_file_under_a_strict_policy(self):
        server = self.enterContext(Server(*WORLD))
        files = {f"/web/{file.relative_to(PAGE).as_posix()}": file for file in PAGE.rglob("*") if file.suffix in TYPES}
        for path, file in {"/": PAGE / "index.html", "/?x=1": PAGE / "index.html", **files}.items():
            with self.subTest(path):
                response = server.http("GET", path)
                self.assertEqual(response.body, file.read_bytes())
                self.assertEqual(response.headers.get_content_type(), TYPES[file.suffix])
                self.assertIn("default-src 'none'", response.headers["Content-Security-Policy"])
                self.assertNotIn("unsafe", response.headers["Content-Security-Policy"])
        self.assertEqual(server.http("POST", "/").status, 405)
        self.assertEqual(server.http("GET", "/web/nothing.js").status, 404)

    def test_a_folder_is_read_anew_and_nothing_else_is_served(self):
        outside = Path(self.enterContext(tempfile.TemporaryDirectory()))
        folder = outside / "my page"
        (folder / "folder.js").mkdir(parents=True)
        for file in outside / "above.js", folder / ".hidden.js", folder / "notes.txt", folder / "index.html":
            file.write_text("first")
        (folder / "huge.js").write_bytes(bytes(2**20 + 1))
        server = self.enterContext(Server(*WORLD, "--web", folder))
        self.assertEqual(server.http("GET", "/").body, b"first")
        (folder / "index.html").write_text("second")
        self.assertEqual(server.http("GET", "/").body, b"second")
        above = ["../above.js", "%2e%2e/above.js", "..\\above.js", str(outside / "above.js")]
        for name in [*above, ".hidden.js", "notes.txt", "folder.js", "huge.js", "main.js", ""]:
            with self.subTest(name):
                self.assertEqual(server.http("GET", f"/web/{name}").status, 404)

    def test_a_folder_without_a_page_stops_the_start(self):
        done = run_agley(
            "serve", *WORLD, "--store", ":memory:", "--http-port", 0, "--tcp-port", 0, "--web", ROOT / "docs"
        )
        self.assertEqual(done.returncode, 2)
        self.assertIn("must be a folder with an index.html", done.stderr)
