"""What Unity's Package Manager needs of clients/unity."""

import json
import re
import unittest

from metas import assets, meta_of
from toolchain import PACKAGE, ROOT


class PackageTest(unittest.TestCase):
    def test_every_file_and_folder_has_a_meta_and_no_meta_is_left_over(self):
        self.assertEqual(set(PACKAGE.rglob("*.meta")), set(map(meta_of, assets())), "run metas.py for new files")

    def test_guids_are_unique(self):
        guids = [re.search(r"^guid: ([0-9a-f]{32})$", meta_of(a).read_text(), re.MULTILINE)[1] for a in assets()]
        self.assertEqual(len(guids), len(set(guids)))

    def test_only_folders_are_marked_as_folders(self):
        for asset in assets():
            self.assertEqual("folderAsset: yes" in meta_of(asset).read_text(), asset.is_dir(), asset)

    def test_the_manifest_has_the_projects_version_and_real_samples(self):
        manifest = json.loads((PACKAGE / "package.json").read_text())
        self.assertIn(f"project(agley VERSION {manifest['version']} ", (ROOT / "CMakeLists.txt").read_text())
        samples = {PACKAGE / sample["path"] for sample in manifest["samples"]}
        self.assertEqual(samples, {path for path in (PACKAGE / "Samples~").iterdir() if path.is_dir()})

    def test_every_script_is_in_an_assembly_whose_references_exist(self):
        assemblies = {path.parent: json.loads(path.read_text()) for path in PACKAGE.rglob("*.asmdef")}
        for script in (PACKAGE / "Runtime").rglob("*.cs"):
            self.assertTrue(assemblies.keys() & set(script.parents), script)
        names = {assembly["name"] for assembly in assemblies.values()}
        for assembly in assemblies.values():
            self.assertLessEqual(set(assembly.get("references", [])), names)

    def test_the_bridge_has_what_csharp_imports(self):
        unity = PACKAGE / "Runtime" / "Unity"
        imported = re.findall(r"extern \S+ (\w+)\((.*)\)", (unity / "WebGlTransport.cs").read_text())
        bridge = (unity / "Plugins" / "AgleyWebSocket.jslib").read_text()
        exported = re.findall(r"^  (\w+): function \((.*)\)", bridge, re.MULTILINE)
        self.assertTrue(exported)
        self.assertEqual([(name, re.sub(r"\b(int|string) ", "", typed)) for name, typed in imported], exported)
