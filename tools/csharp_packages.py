#!/usr/bin/env python3
"""Make the NuGet package and the Unity package from native libraries that have been built."""

import argparse
import json
import re
import shutil
import subprocess
import sys
import uuid
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
BINDING = CHECKOUT / "bindings/csharp"
NOTICES = "THIRD-PARTY-NOTICES.txt"
UNITY_NAME = "com.isohull.isohull"


class UnityPlatform(NamedTuple):
    editor: str
    player: str
    cpu: str


# By .NET's names for them. The library for macOS has both of its processors.
UNITY_PLATFORMS = {
    "linux-x64": UnityPlatform("Linux", "Linux64", "x86_64"),
    "win-x64": UnityPlatform("Windows", "Win64", "x86_64"),
    "osx": UnityPlatform("OSX", "OSXUniversal", "AnyCPU"),
}

PLUGIN_SETTINGS = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: {cpu}
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: {cpu}
"""


def version() -> str:
    return str(re.findall(r"project\(isohull VERSION (\S+)", (CHECKOUT / "CMakeLists.txt").read_text("utf-8"))[0])


def write(file: Path, text: str) -> None:
    file.write_text(text, encoding="utf-8", newline="\n")


def notices_of(runtimes: list[Path]) -> str:
    return "\n".join(f"# For {each.name}\n\n{(each / NOTICES).read_text('utf-8')}" for each in runtimes)


def write_meta(package: Path, asset: Path) -> None:
    """Unity ignores what lacks one in a package that it may not change. An asset keeps its id in every release."""
    name = asset.relative_to(package).as_posix()
    text = f"fileFormatVersion: 2\nguid: {uuid.uuid5(uuid.NAMESPACE_URL, f'{UNITY_NAME}/{name}').hex}\n"
    if asset.is_dir():
        text += "folderAsset: yes\n"
    elif asset.parent.name in UNITY_PLATFORMS:
        text += PLUGIN_SETTINGS.format(**UNITY_PLATFORMS[asset.parent.name]._asdict())
    write(asset.with_name(asset.name + ".meta"), text)


def make_unity_package(runtimes: list[Path], package: Path) -> None:
    shutil.copytree(BINDING / "Isohull", package / "Runtime")
    for runtime in runtimes:
        if runtime.name in UNITY_PLATFORMS:
            shutil.copytree(runtime / "native", package / "Runtime/Plugins" / runtime.name)
    shutil.copy(BINDING / "README.md", package)
    shutil.copy(CHECKOUT / "CHANGELOG.md", package)
    shutil.copy(CHECKOUT / "LICENSE", package / "LICENSE.md")
    write(package / "Third Party Notices.md", notices_of(runtimes))
    manifest = {
        "name": UNITY_NAME,
        "version": version(),
        "displayName": "isohull",
        "description": "Terrain bitmaps and sprites to physics geometry, for fixed levels and destructible worlds.",
        "unity": "2021.2",
        "license": "MIT",
        "author": {"name": "The isohull authors"},
        "keywords": ["2d", "colliders", "destructible", "physics", "sprites", "terrain"],
    }
    assembly = {"name": "Isohull", "rootNamespace": "Isohull", "allowUnsafeCode": True, "noEngineReferences": True}
    write(package / "package.json", json.dumps(manifest, indent=2) + "\n")
    write(package / "Runtime/Isohull.asmdef", json.dumps(assembly, indent=2) + "\n")
    for asset in sorted(package.rglob("*")):
        write_meta(package, asset)


def make_nuget_package(runtimes: list[Path], output: Path, dotnet: str) -> None:
    work = output.with_name("nuget-build")
    work.mkdir(exist_ok=True)
    write(work / NOTICES, notices_of(runtimes))
    properties = {"Version": version(), "Runtimes": runtimes[0].parent, "Notices": work / NOTICES}
    command = [dotnet, "pack", str(BINDING / "Isohull.csproj"), "--nologo", "--disable-build-servers"]
    command += ["--verbosity", "quiet", "--artifacts-path", str(work), "--output", str(output)]
    command += ["--source", str(work)]  # It needs no other package, so no feed is asked.
    if subprocess.run([*command, *(f"-p:{name}={value}" for name, value in properties.items())]).returncode != 0:
        sys.exit(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", type=Path, help=f"a folder with PLATFORM/native/ and PLATFORM/{NOTICES} for each")
    parser.add_argument("output", type=Path, help="the folder for both packages")
    parser.add_argument("--dotnet", default="dotnet", help="the program of the .NET 8 SDK")
    arguments = parser.parse_args()
    runtimes = sorted(folder.parent for folder in arguments.runtimes.resolve().glob("*/native"))
    if not runtimes:
        sys.exit(f"{parser.prog}: {arguments.runtimes} holds no PLATFORM/native")
    output = arguments.output.resolve()
    if (output / UNITY_NAME).exists():
        shutil.rmtree(output / UNITY_NAME)
    make_unity_package(runtimes, output / UNITY_NAME)
    make_nuget_package(runtimes, output, arguments.dotnet)


if __name__ == "__main__":
    main()
