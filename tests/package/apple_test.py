"""Configures isohull for Apple's processors, and asks Clang what it would compile for each. That needs no SDK."""

import json
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
KERNELS = {"x86_64": {"X86", "sse2", "avx2", "avx512"}, "arm64": {"NEON", "neon"}}


def compilations(host, processors):
    """For the files of engine/simd: each processor, with the command that Clang's driver makes for it."""
    settings = {
        "CMAKE_SYSTEM_NAME": "Darwin",
        "CMAKE_SYSTEM_PROCESSOR": host,
        "CMAKE_OSX_ARCHITECTURES": ";".join(processors),
        "CMAKE_OSX_SYSROOT": "macosx",
        "CMAKE_CXX_FLAGS": "-Wno-missing-sysroot",
        "CMAKE_CXX_COMPILER": "clang++-16",
        "CMAKE_CXX_COMPILER_TARGET": f"{host}-apple-macos14",
        "CMAKE_CXX_COMPILER_WORKS": "ON",
        "CMAKE_CXX_COMPILER_LAUNCHER": "",
        "CMAKE_PREFIX_PATH": ";".join(map(str, ["/usr", *Path("/usr/lib").glob("*/cmake")])),
        "CMAKE_EXPORT_COMPILE_COMMANDS": "ON",
    } | {f"ISOHULL_{option}": "OFF" for option in ("IO", "TBB", "TOOLS", "INSTALL", "UNITY")}
    with tempfile.TemporaryDirectory() as build:
        definitions = [f"-D{name}={value}" for name, value in settings.items()]
        subprocess.run(
            ["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", *definitions], check=True, stdout=subprocess.PIPE
        )
        entries = json.loads(Path(build, "compile_commands.json").read_text())
    for entry in entries:
        if "/engine/simd/" in entry["file"]:
            plan = subprocess.run([*shlex.split(entry["command"]), "-###"], capture_output=True, text=True).stderr
            assert "error:" not in plan and "warning:" not in plan, plan
            for command, processor in re.findall(r'("-cc1" "-triple" "(\w+)-apple.*)', plan):
                yield processor, command


class Apple(unittest.TestCase):
    def check(self, host, *processors):
        found = {}
        for processor, command in compilations(host, processors):
            found.setdefault(processor, set()).update(re.findall(r"ISOHULL_KERNEL(?:S_|_TABLE=)([^_\"]+)", command))
            self.assertEqual('"+avx2"' in command, "TABLE=avx" in command, command)
            self.assertEqual('"+xsave"' in command, processor == "x86_64" and "x86_features.cpp" in command, command)
        self.assertEqual(found, {processor: KERNELS[processor] for processor in processors})

    def test_a_build_for_the_other_processor_has_that_ones_kernels(self):
        self.check("arm64", "x86_64")
        self.check("x86_64", "arm64")

    def test_a_universal_build_gives_each_processor_its_own(self):
        self.check("arm64", "arm64", "x86_64")


if __name__ == "__main__":
    unittest.main()
