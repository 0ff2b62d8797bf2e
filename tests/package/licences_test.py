"""tools/licences.py, on small builds of its own."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

TOOL = Path(__file__).resolve().parents[2] / "tools/licences.py"
BUILD = """
rule compile
  command = cc -MD -MF $out.d -c $in -o $out
  depfile = $out.d
  deps = gcc
build used.o: compile used.c
"""


class Licences(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.build = self.folder / "build"
        self.notices = self.folder / "notices.txt"
        self.write("build/build.ninja", BUILD + "build package: phony used.o\n")

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def compile(self, header):
        self.write("build/used.c", f"#include <{header}>\n")
        subprocess.run(["ninja", "-C", self.build], check=True, capture_output=True)

    def conda_library(self, name):
        record = {
            "name": name,
            "version": "1.0",
            "files": [f"lib/{name}.so"],
            "extracted_package_dir": str(self.folder / name),
        }
        self.write(f"prefix/conda-meta/{name}.json", json.dumps(record))
        return self.write(f"prefix/lib/{name}.so", "")

    def gather(self, *more):
        command = [TOOL, self.notices, "--built", self.build, "package", *more]
        return subprocess.run(command, capture_output=True, text=True)

    def assert_refused(self, result, cause):
        self.assertEqual(result.returncode, 1)
        self.assertIn(cause, result.stderr)
        self.assertFalse(self.notices.exists())

    def test_it_gives_the_text_of_what_was_compiled_in_and_of_nothing_else(self):
        self.compile("xxhash.h")
        self.assertEqual(self.gather().stderr, "")
        text = self.notices.read_text()
        self.assertIn("Yann Collet", text)
        self.assertIn("Redistributions in binary form must reproduce", text)
        for absent in ["xxhsum", "xsimd", "libc6-dev"]:
            self.assertNotIn(absent, text)

    def test_a_bundled_library_is_named_above_its_text(self):
        self.compile("stddef.h")
        library = self.conda_library("libthing")
        self.conda_library("libunused")
        self.write("libthing/info/licenses/COPYING", "The terms of the thing.")
        self.write("libthing/info/licenses/COPYING.DOCX", "\0")
        self.assertEqual(self.gather("--bundled", library).stderr, "")
        self.assertNotIn("\0", self.notices.read_text())
        self.assertRegex(self.notices.read_text(), r"libthing 1.0, as libthing.so\n=+\n\nThe terms of the thing.")

    def test_a_bundled_library_without_a_text_is_refused(self):
        self.compile("stddef.h")
        self.assert_refused(self.gather("--bundled", self.conda_library("libbare")), "libbare has no licence text")

    def test_a_header_from_vcpkg_has_its_ports_text(self):
        self.write("installed/vcpkg/info/thing_1.2_x64-windows.list", "x64-windows/\nx64-windows/include/thing.h\n")
        self.write("installed/x64-windows/share/thing/copyright", "The terms of the port.")
        self.compile(self.write("installed/x64-windows/include/thing.h", ""))
        self.assertEqual(self.gather().stderr, "")
        self.assertRegex(self.notices.read_text(), r"thing 1.2\n=+\n\nThe terms of the port.")

    def test_a_header_of_unknown_origin_is_refused(self):
        self.compile(self.write("stray/stray.h", ""))
        self.assert_refused(self.gather(), "stray.h is from no package")

    def test_a_target_that_was_not_built_is_refused(self):
        self.assert_refused(self.gather(), "has not been built")


if __name__ == "__main__":
    unittest.main()
