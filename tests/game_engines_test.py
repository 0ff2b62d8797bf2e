"""Tiled and Phaser load what the program writes, and the program sees maps as Tiled draws them.

The arguments are the program, an image, and the folder of npm's phaser package.
"""

import base64
import json
import os
import random
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
import zlib
from pathlib import Path

PROGRAM, IMAGE, PHASER = (os.path.abspath(path) for path in sys.argv[1:])
NAME = "<a> & \"b\" 'é' \\ ]]> c.d:e/f\n"


def area_and_centre(polygons):
    area = x = y = 0
    for points in polygons:
        for a, b in zip(points, points[1:] + points[:1], strict=True):
            part = (a[0] * b[1] - a[1] * b[0]) / 2
            area, x, y = area + part, x + part * (a[0] + b[0]) / 3, y + part * (a[1] + b[1]) / 3
    return area, x / area, y / area


def points_of(objects):
    return [[[o["x"] + p["x"], o["y"] + p["y"]] for p in o["polygon"]] for o in objects]


class GameEngines(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "out").mkdir()
        shutil.copy(IMAGE, self.folder / "sheet.png")

    def run_here(self, *command):
        places = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(self.folder))
        environment = {**os.environ, **places, "QT_QPA_PLATFORM": "offscreen", "LC_ALL": "C.UTF-8"}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, check=False, timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.decode()

    def result(self, *arguments):
        return json.loads(self.run_here(PROGRAM, *arguments, "-o", "-"))

    def sprites(self, *arguments):
        """Give the polygons of each frame, by its name."""
        frames = self.result("sprites", *arguments)["frames"]
        return {frame["name"]: [polygon["points"] for polygon in frame["polygons"]] for frame in frames}

    def atlas_frames(self, output):
        frames = {f"{NAME}{x}": {"frame": {"x": x, "y": 192, "w": 128, "h": 256}} for x in range(128, 896, 128)}
        trim = {"spriteSourceSize": {"x": 9, "y": 30}, "sourceSize": {"w": 128, "h": 256}}
        frames["off-centre box"] = {"frame": {"x": 500, "y": 325, "w": 8, "h": 6}, **trim}
        (self.folder / "atlas.json").write_text(json.dumps({"frames": frames}))
        return self.sprites("sheet.png", "--atlas", "atlas.json", "-o", output)

    def exported(self, kind, source):
        self.run_here("tiled", f"--export-{kind}", "json", self.folder / source, self.folder / "out/exported.json")
        return json.loads((self.folder / "out/exported.json").read_text())

    def test_phaser_makes_bodies_of_the_same_area_that_lie_on_their_sprites(self):
        expected = self.atlas_frames("a.matter.json")
        reader = Path(__file__).with_name("phaser_reader.js").resolve()
        bodies = json.loads(self.run_here("node", reader, PHASER, "a.matter.json", "128", "256"))
        self.assertEqual(bodies["off-centre box"]["origin"], [13, 33])
        self.assertEqual(bodies.keys(), expected.keys())
        for name, body in bodies.items():
            self.assertEqual(body["label"], name)
            self.assertEqual(body["parts"], len(expected[name]))
            found = (body["area"], *body["origin"])
            for ours, theirs in zip(area_and_centre(expected[name]), found, strict=True):
                self.assertAlmostEqual(ours, theirs, places=5)

    def test_a_ball_bounces_off_a_small_ledge_in_phaser(self):
        self.run_here("convert", "-size", "16x4", "xc:white", "ledge.png")
        self.run_here(PROGRAM, "sprites", "ledge.png", "-o", "a.matter.json")
        script = Path(__file__).with_name("phaser_ledge.js").resolve()
        found = json.loads(self.run_here("node", script, PHASER, "a.matter.json"))
        self.assertEqual(found["ledge"], {"inverseMass": 0, "y": 100})
        self.assertGreater(found["rebound"], 0.8 * found["reboundFromRectangle"])
        self.assertGreater(found["reboundFromRectangle"], 3)

    def test_tiled_finds_each_tiles_collision_objects(self):
        expected = list(
            self.sprites("sheet.png", "--grid", "60x50", "--margin", "3", "--spacing", "2", "-o", "out/a.tsx").values()
        )
        tileset = self.exported("tileset", "out/a.tsx")
        self.assertEqual([tileset["image"], tileset["tilecount"]], ["../sheet.png", len(expected)])
        found = {tile["id"]: points_of(tile["objectgroup"]["objects"]) for tile in tileset["tiles"]}
        self.assertEqual(found, {tile: polygons for tile, polygons in enumerate(expected) if polygons})

        name = NAME.replace("/", "").replace("\\", "")
        shutil.copy(IMAGE, self.folder / f"{name}.png")
        expected = self.sprites("sheet.png", f"{name}.png", "-o", "out/a.tsx")
        tiles = self.exported("tileset", "out/a.tsx")["tiles"]
        self.assertEqual(
            {tile["properties"][0]["value"]: points_of(tile["objectgroup"]["objects"]) for tile in tiles}, expected
        )
        self.assertEqual(tiles[1]["image"], f"../{name}.png")

    def write_random_map(self):
        """Its tiles are larger than its cells, turned every way, and moved by each kind of offset."""
        self.run_here("convert", "sheet.png", "-resize", "20%", "-channel", "A", "-threshold", "50%", "PNG32:tiles.png")
        chance = random.Random(16)

        def layer(attributes):
            cells = [chance.choice((0, 0, chance.randint(1, 36) | chance.randrange(8) << 29)) for _ in range(30 * 20)]
            data = base64.b64encode(zlib.compress(struct.pack("<600I", *cells))).decode()
            element = f'<data encoding="base64" compression="zlib">{data}</data>'
            return f'<layer width="30" height="20" {attributes}>{element}</layer>'

        (self.folder / "a.tmx").write_text(
            '<map orientation="orthogonal" width="30" height="20" tilewidth="16" tileheight="12">'
            '<tileset firstgid="1" name="t" tilewidth="20" tileheight="18" margin="2" spacing="1">'
            '<tileoffset x="-3" y="4"/><image source="tiles.png"/></tileset>'
            + layer('name="plain"')
            + layer('name="hidden" visible="0"')
            + '<group offsetx="5" offsety="2">'
            + layer('name="moved" offsetx="2"')
            + "</group></map>"
        )

    def test_a_map_is_baked_as_tiled_draws_it(self):
        self.write_random_map()
        self.run_here("tmxrasterizer", "a.tmx", "drawn.png")
        inside = ("--crop", "0,0,480,240")  # Tiled's own picture cuts off what overhangs.
        expected = self.result("bake", "drawn.png", "--outline", "sharp", *inside)
        self.assertGreater(len(expected["contours"]), 20)
        self.assertEqual(self.result("bake", "a.tmx", *inside), expected)
        self.exported("map", "a.tmx")
        self.assertEqual(self.result("bake", "out/exported.json", *inside), expected)
        whole = self.result("bake", "a.tmx")
        self.assertEqual(self.result("bake", "out/exported.json"), whole)
        self.assertEqual((whole["width"], whole["height"]), (491, 250))

    def test_tiled_opens_maps_with_their_shapes_added(self):
        self.write_random_map()
        self.run_here("tiled", "--export-map", "json", "a.tmx", "a.tmj")
        for source, output in (("a.tmx", "out/b.tmx"), ("a.tmj", "out/b.tmj"), ("tiles.png", "out/c.tmj")):
            expected = self.result("bake", source, "--emit", "polygons", "-o", output)
            found = self.exported("map", output)
            self.assertEqual(
                points_of(found["layers"][-1]["objects"]), [shape["points"] for shape in expected["polygons"]]
            )
            self.assertEqual((found["tilesets"] or found["layers"])[0]["image"], "../tiles.png")


unittest.main(argv=sys.argv[:1])
