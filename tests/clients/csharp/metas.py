"""Writes the .meta files that the Unity package lacks. Unity ignores an installed package's files that have none.

    python3 tests/clients/csharp/metas.py
"""

import uuid

from toolchain import PACKAGE

USER_DATA = "  userData:\n  assetBundleName:\n  assetBundleVariant:\n"
SCRIPT = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n"
WEBGL_ONLY = """\
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      WebGL: WebGL
    second:
      enabled: 1
      settings: {}
"""
IMPORTERS = {
    ".cs": ("MonoImporter", SCRIPT),
    ".jslib": ("PluginImporter", WEBGL_ONLY),
    ".asmdef": ("AssemblyDefinitionImporter", ""),
    ".json": ("PackageManifestImporter", ""),
    ".md": ("TextScriptImporter", ""),
}


def assets():
    """Unity skips a folder whose name ends in ~, but a sample's files keep their guids when they are imported."""
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix != ".meta" and not path.name.endswith("~"))


def meta_of(asset):
    return asset.with_name(asset.name + ".meta")


def new_meta(asset):
    importer, settings = IMPORTERS.get(asset.suffix, ("DefaultImporter", ""))
    heading = f"fileFormatVersion: 2\nguid: {uuid.uuid4().hex}\n" + ("folderAsset: yes\n" if asset.is_dir() else "")
    return f"{heading}{importer}:\n  externalObjects: {{}}\n{settings}{USER_DATA}"


if __name__ == "__main__":
    for lacking in (asset for asset in assets() if not meta_of(asset).exists()):
        meta_of(lacking).write_text(new_meta(lacking))
