import ast
import importlib.metadata
import inspect
import json
import os
import re
import signal
import subprocess
import sys
import unittest
from pathlib import Path

import isohull
import numpy as np
from support import ISLAND, ROOT, Case

PORTABLE = ROOT / "tests/portable"
PACKAGE = Path(isohull.__file__).resolve().parent
COMMANDS = [[Path(sys.executable).with_name("isohull")], [sys.executable, "-m", "isohull"]]


def public_names(namespace):
    return {name for name in namespace if not name.startswith("_")}


class Package(Case):
    def test_the_pinned_hashes(self):
        field = np.frombuffer((PORTABLE / "field.pgm").read_bytes()[-301 * 203 :], np.uint8).reshape(203, 301)
        replayed = isohull.World(field, tile=64, pixels_per_meter=32)
        for edit in map(json.loads, (PORTABLE / "edits.jsonl").read_text().splitlines()):
            getattr(replayed, edit["op"])(isohull.Brush.circle((edit["x"], edit["y"]), edit["radius"]))
            replayed.commit()
        generated = isohull.World.from_generator((4096, 2048), isohull.Generator.noise(7, 2048), pixels_per_meter=32)
        generated.load((1024, 384, 768, 640))
        generated.commit()
        found = {
            "whole": isohull.bake(field, emit="contours,hulls,polygons,chains", pixels_per_meter=32),
            "per_tile": isohull.bake(field, per_tile=True, tile=64, pixels_per_meter=32),
            "styled": isohull.bake(field, outline="sharp", emit="contours,polygons,triangles"),
            "replay": replayed.geometry(),
            "generated": generated.geometry(),
        }
        pins = re.findall(r"^(\w+) (\w{16})$", (PORTABLE / "pins.txt").read_text(), re.MULTILINE)
        self.assertEqual({name: geometry.hash for name, geometry in found.items()}, dict(pins))

    def test_the_code_in_the_docs_runs(self):
        (self.folder / "assets").symlink_to(ROOT / "assets")
        for page in ("README.md", "docs/python.md", "bindings/python/README.md"):
            blocks = re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)
            self.assertTrue(blocks or page == "README.md")
            for block in blocks:
                with self.subTest(page=page, block=block):
                    self.python(block)

    def test_all_that_is_public_has_a_docstring(self):
        for name in isohull.__all__:
            item = getattr(isohull, name)
            self.assertTrue(item.__doc__ and not item.__doc__.startswith(name + "("), name)
            for member in public_names(vars(item)) if inspect.isclass(item) else ():
                self.assertTrue(inspect.getdoc(getattr(item, member)), f"{name}.{member}")

    def test_the_stub_lists_what_the_compiled_module_has(self):
        self.assertTrue((PACKAGE / "py.typed").exists())
        stub = ast.parse((PACKAGE / "_native.pyi").read_text())

        listed = {item.name for item in stub.body if isinstance(item, (ast.FunctionDef, ast.ClassDef))}
        self.assertEqual(listed, public_names(vars(isohull._native)) - {"version"})
        results = {item.name: ast.unparse(item.returns) for item in ast.walk(stub) if isinstance(item, ast.FunctionDef)}
        untyped = [name for name, result in results.items() if re.search(r"\b(object|list|dict)\b(?![\[(])", result)]
        self.assertEqual(untyped, [], "native/typed.hpp names the types of results")

    @unittest.skipUnless(os.environ.get("ISOHULL_BUNDLED"), "only tools/wheel.sh bundles the libraries")
    def test_it_brings_every_library_that_a_linux_system_may_lack(self):
        listed = self.run_in_folder("ldd", isohull._native.__file__, PACKAGE / "bin/isohull")
        loaded = dict(re.findall(r"(\S+) => (\S+)", listed))
        bundled = PACKAGE.parent / "isohull.libs"
        from_system = {name.split(".")[0] for name, path in loaded.items() if Path(path).resolve().parent != bundled}
        self.assertLessEqual(from_system, {"libc", "libm", "libpthread", "libgcc_s", "libstdc++", "libz"})
        self.assertIn("libc", from_system)

    @unittest.skipUnless(os.environ.get("ISOHULL_BUNDLED"), "only tools/wheel.sh bundles the libraries")
    def test_each_bundled_library_has_its_licence_and_none_is_jbig_kit(self):
        package = importlib.metadata.distribution("isohull")
        self.assertEqual(package.metadata.get_all("License-File"), ["LICENSE", "THIRD-PARTY-NOTICES.txt"])
        notices = package.read_text("licenses/THIRD-PARTY-NOTICES.txt")
        names = [re.sub(r"-[0-9a-f]{8}\.", ".", file.name) for file in (PACKAGE.parent / "isohull.libs").iterdir()]
        self.assertTrue(any("tiff" in name for name in names))
        for name in names:
            self.assertNotIn("jbig", name)
            self.assertRegex(notices, rf", as .*{re.escape(name)}")

    def test_it_reads_tiffs_of_every_usual_compression(self):
        """The wheel's libtiff is not the one that the other tests of formats use."""
        for compression in ("LZW", "Zip", "Zstd", "LZMA", "RLE", "Group4", "JPEG"):
            with self.subTest(compression):
                drawing = ["-size", "64x64", "xc:black", "-fill", "white", "-draw", "rectangle 8,16 39,47"]
                self.run_in_folder("convert", *drawing, "-depth", "8", "-compress", compression, "square.tif")
                geometry = isohull.bake(self.folder / "square.tif", outline="blocky")
                self.assertEqual(geometry.contours[0].points.tolist(), [[8, 16], [40, 16], [40, 48], [8, 48]])

    def test_both_ways_to_start_the_command_line_give_the_pinned_hashes(self):
        for command in COMMANDS:
            self.run_in_folder(sys.executable, ROOT / "tests/package/pins.py", *command)

    def test_the_command_line_keeps_its_exit_statuses_and_its_streams(self):
        for command in COMMANDS:
            for arguments, status in [(["bake", "missing.png"], 1), (["bake", "--no-such-flag"], 2), (["--help"], 0)]:
                done = subprocess.run([*command, *arguments], cwd=self.folder, capture_output=True)
                self.assertEqual(done.returncode, status, done.stderr)
            printed = subprocess.check_output([*command, "bake", "--quiet", "-"], input=ISLAND.read_bytes())
            self.assertEqual(json.loads(printed)["hash"], isohull.bake(ISLAND).hash)

    def test_a_closed_pipe_ends_the_command_line_quietly(self):
        reading, writing = os.pipe()
        os.close(reading)
        with open(writing, "wb") as pipe:
            done = subprocess.run([*COMMANDS[0], "bake", "--quiet", ISLAND], stdout=pipe, stderr=subprocess.PIPE)
        self.assertEqual((done.returncode, done.stderr), (-signal.SIGPIPE, b""))

    def test_the_wheel_has_the_librarys_version(self):
        self.assertEqual(importlib.metadata.version("isohull"), isohull.__version__)
