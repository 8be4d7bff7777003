"""Installs and packages the build that is under test, and uses the results from an unrelated folder."""

import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from shipped import EXAMPLES, ShippedTest

from harness import AGLEY, PATIENCE_S, ROOT, Server

BUILD = Path(AGLEY).parent
CMAKE = Path(os.environ.get("AGLEY_TEST_CMAKE") or shutil.which("cmake"))


class InstallTest(ShippedTest):
    def run_here(self, *command, status=0):
        result = subprocess.run(command, cwd=self.scratch, input="", capture_output=True, text=True, timeout=PATIENCE_S)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr

    def install(self, *options):
        self.run_here(CMAKE, "--install", BUILD, "--prefix", self.scratch / "prefix", *options)
        return self.scratch / "prefix"

    def test_an_installed_folder_can_be_moved_and_linked_to(self):
        moved = self.install().rename(self.scratch / "My Game é")
        (self.scratch / "link").symlink_to(moved / "bin" / "agley")
        with Server(binary=self.scratch / "link", cwd=self.scratch) as server:
            self.assert_serves_the_examples(server)

    def test_a_clone_finds_its_examples_too(self):
        program = self.scratch / "clone" / "build" / "agley"
        program.parent.mkdir(parents=True)
        shutil.copy(AGLEY, program)
        (self.scratch / "clone" / "domains").symlink_to(ROOT / "domains")
        with Server("--worlds", "goblin", binary=program, cwd=self.scratch) as server:
            self.assert_tells_the_errand(server)

    def test_an_example_goes_by_its_name_unless_a_folder_has_it(self):
        program = self.install() / "bin" / "agley"
        self.assertIn("0 errors", self.run_here(program, "check", "Goblin"))
        self.assertIn("You are the goblin", self.run_here(program, "play", "goblin"))
        self.assertIn('"./goblin" is not a folder', self.run_here(program, "play", "./goblin", status=2))
        (self.scratch / "goblin").mkdir()
        self.assertIn("cannot read", self.run_here(program, "play", "goblin", status=2))

    def test_domains_in_the_current_folder_comes_before_the_examples(self):
        shutil.copytree(ROOT / "domains" / "goblin", self.scratch / "domains" / "mine")
        with Server(binary=self.install() / "bin" / "agley", cwd=self.scratch) as server:
            self.assertEqual(
                [world["name"] for world in server.http("GET", "/v1/worlds").events[0]["worlds"]], ["mine"]
            )

    @unittest.skipUnless(sys.platform == "linux", "only Linux has this component")
    def test_a_folder_with_its_libraries_needs_only_the_c_and_cpp_runtimes(self):
        self.install()
        moved = self.install("--component", "libraries").rename(self.scratch / "moved")
        loaded = re.findall(r"(lib[^.\s]+)\S* => (\S+)", self.run_here("ldd", moved / "bin" / "agley"))
        outside = {name for name, path in loaded if not Path(path).is_relative_to(moved.resolve())}
        self.assertIn("libc", outside)
        self.assertEqual(outside - {"libc", "libm", "libresolv", "libgcc_s", "libstdc++"}, set())
        self.assertIn("agley", self.run_here(moved / "bin" / "agley", "--version"))

    @unittest.skipUnless(shutil.which("dpkg-deb"), "this system has no .deb packages")
    def test_the_debian_package(self):
        self.run_here(CMAKE.with_name("cpack"), "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch)
        (package,) = self.scratch.glob("agley_*.deb")
        depends = self.run_here("dpkg-deb", "--field", package, "Depends")
        for library in "libc6", "libsqlite3", "libspdlog", "libprometheus-cpp-core", "zlib":
            self.assertIn(library, depends)

        self.run_here("dpkg-deb", "--extract", package, "root")
        usr = self.scratch / "root" / "usr"
        self.assertEqual(sorted(path.name for path in usr.iterdir()), ["bin", "share"])
        self.assertEqual(sorted(path.parent.name for path in usr.glob("share/agley/worlds/*/world.json")), EXAMPLES)
        for path in "agley/schemas/world.schema.json", "doc/agley/manual/tutorial.md":
            self.assertTrue((usr / "share" / path).is_file(), path)
        self.run_here(usr / "bin" / "agley", "new", "pie")
        self.run_here(usr / "bin" / "agley", "check", "pie", "--strict")
        with Server("--worlds", "goblin", binary=usr / "bin" / "agley", cwd=self.scratch) as server:
            self.assert_tells_the_errand(server)
