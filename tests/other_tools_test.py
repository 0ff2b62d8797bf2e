"""Tiled and GDAL open what the program writes, and find the same shapes. The arguments are it and an image."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM, IMAGE = (os.path.abspath(path) for path in sys.argv[1:])
NAME = "<a> & \"b\" 'é' \\ ]]>"
EVERYTHING = ["--emit", "contours,hulls,polygons,chains"]


def area(points):
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, points[1:] + points[:1], strict=True)) / 2


class OtherTools(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "maps").mkdir()

    def run_here(self, *command):
        places = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(self.folder))
        environment = {**os.environ, **places, "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def bake(self, name, output, options):
        shutil.copy(IMAGE, self.folder / f"{name}.png")
        return json.loads(self.run_here(PROGRAM, "bake", f"{name}.png", "-o", output, "-o", "-", *options))

    def tiled_layers(self):
        self.run_here("tiled", "--export-map", "json", "maps/map.tmx", "maps/map.json")
        return {layer["name"]: layer for layer in json.loads((self.folder / "maps/map.json").read_text())["layers"]}

    def test_tiled_finds_the_image_and_every_point(self):
        for options in (EVERYTHING, ["--per-tile"]):
            expected, layers = self.bake(NAME, "maps/map.tmx", options), self.tiled_layers()
            self.assertEqual(layers["image"]["image"], f"../{NAME}.png")
            for kind in expected.keys() & {"contours", "polygons", "chains"}:
                found = [
                    [[o["x"] + p["x"], o["y"] + p["y"]] for p in o.get("polygon") or o["polyline"]]
                    for o in layers[kind]["objects"]
                ]
                self.assertEqual(found, [shape["points"] for shape in expected[kind]])

    def test_gdal_finds_valid_shapes_of_the_same_area(self):
        expected = self.bake("map", "map.geojson", EVERYTHING)
        solid = sum(area(contour["points"]) for contour in expected["contours"])
        for kind in ("solid", "polygon"):
            query = f"select sum(st_area(geometry)) a, min(st_isvalid(geometry)) v from map where kind = '{kind}'"
            words = self.run_here("ogrinfo", "-q", "-dialect", "sqlite", "-sql", query, "map.geojson").split()
            self.assertAlmostEqual(float(words[-5]), solid, places=5)
            self.assertEqual(words[-1], "1")

    def test_a_name_stays_text(self):
        expected = self.bake(NAME, "map.geojson", ["--per-tile"])
        report = self.run_here("ogrinfo", "-so", "-al", "map.geojson")
        self.assertIn(f"Layer name: {NAME}\n", report)
        self.assertIn(f"Feature Count: {len(expected['polygons']) + len(expected['chains'])}\n", report)
        self.bake(os.fsdecode(b"latin \xe9 \x01"), "maps/map.tmx", [])
        self.assertEqual(self.tiled_layers()["image"]["image"], "../latin \ufffd \ufffd.png")


unittest.main(argv=sys.argv[:1])
