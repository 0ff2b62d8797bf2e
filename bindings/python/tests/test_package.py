import ast
import importlib.metadata
import inspect
import json
import os
import re
import unittest
from pathlib import Path

import isohull
import numpy as np
from support import ROOT, Case

PORTABLE = ROOT / "tests/portable"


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
        for page in ("README.md", "docs/python.md"):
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
        folder = Path(isohull.__file__).parent
        self.assertTrue((folder / "py.typed").exists())
        stub = ast.parse((folder / "_native.pyi").read_text())

        listed = {item.name for item in stub.body if isinstance(item, (ast.FunctionDef, ast.ClassDef))}
        self.assertEqual(listed, public_names(vars(isohull._native)) - {"version"})
        results = {item.name: ast.unparse(item.returns) for item in ast.walk(stub) if isinstance(item, ast.FunctionDef)}
        untyped = [name for name, result in results.items() if re.search(r"\b(object|list|dict)\b(?![\[(])", result)]
        self.assertEqual(untyped, [], "native/typed.hpp names the types of results")

    @unittest.skipUnless(os.environ.get("ISOHULL_BUNDLED"), "only tools/wheel.sh bundles the libraries")
    def test_it_brings_every_library_that_a_linux_system_may_lack(self):
        loaded = dict(re.findall(r"(\S+) => (\S+)", self.run_in_folder("ldd", isohull._native.__file__)))
        bundled = Path(isohull.__file__).resolve().parents[1] / "isohull.libs"
        from_system = {name.split(".")[0] for name, path in loaded.items() if Path(path).resolve().parent != bundled}
        self.assertLessEqual(from_system, {"libc", "libm", "libgcc_s", "libstdc++", "libz"})
        self.assertIn("libc", from_system)

    def test_the_wheel_has_the_librarys_version(self):
        self.assertEqual(importlib.metadata.version("isohull"), isohull.__version__)
