"""Tiled and GDAL open what the program writes, and find the same shapes. The arguments are it and an image."""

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

    def test_gdal_finds_the_shapes_where_their_geotiff_lies(self):
        (self.folder / "square.pgm").write_bytes(b"P5 4 4 255\n" + bytes([255] * 8 + [0] * 8))
        for system, corners, extra in (
            ("EPSG:32633", ("500000", "4000040", "500040", "4000000"), ()),
            ("EPSG:4326", ("10", "54", "14", "50"), ("-mo", "AREA_OR_POINT=Point")),
        ):
            self.run_here("gdal_translate", "-a_srs", system, "-a_ullr", *corners, *extra, "square.pgm", "land.tif")
            self.run_here(PROGRAM, "bake", "land.tif", "--epsilon", "0", "-o", "land.geojson")
            report = self.run_here("ogrinfo", "-so", "-al", "land.geojson")
            left, top, right, bottom = map(float, corners)
            self.assertIn(f"Extent: ({left:f}, {(top + bottom) / 2:f}) - ({right:f}, {top:f})", report)
            self.assertIn(f'ID["EPSG",{system[5:]}]]', report)
            ring = json.loads((self.folder / "land.geojson").read_text())["features"][0]["geometry"]["coordinates"][0]
            self.assertGreater(area(ring), 0)

    def test_gdal_finds_blocky_noise_valid(self):
        chance = random.Random(3)
        for share in (0.3, 0.5, 0.7):
            pixels = bytes(255 * (chance.random() < share) for _ in range(60 * 50))
            (self.folder / "noise.pgm").write_bytes(b"P5 60 50 255\n" + pixels)
            self.run_here(PROGRAM, "bake", "noise.pgm", "--outline", "blocky", "-o", "noise.geojson")
            query = (
                "select sum(st_area(geometry)) a, st_area(st_union(geometry)) u, min(st_isvalid(geometry)) v "
                "from noise where kind = 'solid'"
            )
            words = self.run_here("ogrinfo", "-q", "-dialect", "sqlite", "-sql", query, "noise.geojson").split()
            self.assertEqual([float(word) for word in words[-9::4]], [pixels.count(255), pixels.count(255), 1])

    def blocks(self, *arguments):
        return json.loads(self.run_here(PROGRAM, "bake", *arguments, "--outline", "blocky", "--level", "-1"))["hash"]

    def assert_masked_as_by_gdal(self, name):
        self.run_here("gdal_translate", "-b", "mask", "-ot", "Byte", "-of", "PNM", name, "valid.pgm")
        for crop in ((), ("--crop", "17,18,20,9")):
            self.assertEqual(self.blocks(name, *crop), self.blocks("valid.pgm", "--nodata", "0", *crop))
        self.assertEqual(set((self.folder / "valid.pgm").read_bytes()[-1600:]), {0, 255})

    def test_no_data_is_rounded_as_gdal_rounds_it(self):
        for code, kind, mark, values in (
            ("f", 4, "3.40282e+38", (3.4028234663852886e38, 5)),
            ("f", 4, "1000.1", (1000.1, 1000.1003, 1000.102)),
            ("d", 5, "1000.1", (1000.1, 1000.1003, 1000.102)),
        ):
            (self.folder / "a.bin").write_bytes(struct.pack(f"<1600{code}", *random.Random(1).choices(values, k=1600)))
            (self.folder / "a.hdr").write_text(f"ENVI\nsamples = 40\nlines = 40\nbands = 1\ndata type = {kind}\n")
            self.run_here("gdal_translate", "-a_nodata", "1234567890123", "a.bin", "a.tif")
            stored = (self.folder / "a.tif").read_bytes()
            start = stored.index(b"123456")
            (self.folder / "a.tif").write_bytes(stored[:start] + mark.encode().ljust(13, b"\0") + stored[start + 13 :])
            self.assert_masked_as_by_gdal("a.tif")

    def test_a_mask_counts_inside_the_file_and_beside_it(self):
        (self.folder / "a.pgm").write_bytes(b"P5 40 40 255\n" + bytes(random.Random(2).choices((0, 255), k=1600)))
        tiled = ("-co", "TILED=YES", "-co", "BLOCKXSIZE=16", "-co", "BLOCKYSIZE=16")
        for inside, layout in (("YES", ()), ("YES", tiled), ("NO", tiled)):
            where = ("--config", "GDAL_TIFF_INTERNAL_MASK", inside)
            self.run_here("gdal_translate", "-mask", "1", *where, *layout, "a.pgm", "a.tif")
            self.run_here("gdaladdo", "a.tif", "2")
            self.assertEqual((self.folder / "a.tif.msk").exists(), inside == "NO")
            self.assert_masked_as_by_gdal("a.tif")

    def test_a_deflated_tiff_that_zlib_rejects_is_refused(self):
        def bake(data, height):
            tags = {256: 8, 257: height, 258: 8, 259: 8, 262: 1, 273: 110, 278: height, 279: len(data)}
            entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
            (self.folder / "a.tif").write_bytes(b"II*\0" + struct.pack("<IH", 8, 8) + entries + bytes(4) + data)
            return subprocess.run([PROGRAM, "bake", self.folder / "a.tif"], capture_output=True, check=False)

        for height in (8, 300):
            padded = zlib.compress(bytes(8 * height + 5000))
            self.assertEqual(bake(padded, height).returncode, 0)
            for damaged in (padded[:-1] + bytes([padded[-1] ^ 1]), padded[:-4]):
                self.assertRaises(zlib.error, zlib.decompress, damaged)
                refused = bake(damaged, height)
                self.assertEqual((refused.returncode, b"cannot decode this TIFF" in refused.stderr), (1, True))

    def test_an_animated_png_says_that_only_one_frame_is_read(self):
        stored = Path(IMAGE).read_bytes()
        for frames in (1, 2):
            chunk = b"acTL" + struct.pack(">II", frames, 0)
            control = struct.pack(">I", 8) + chunk + struct.pack(">I", zlib.crc32(chunk))
            (self.folder / "a.png").write_bytes(stored[:33] + control + stored[33:])
            done = subprocess.run([PROGRAM, "bake", self.folder / "a.png"], capture_output=True, check=True)
            self.assertEqual(b"only its first frame" in done.stderr, frames > 1)

    def test_tiled_shows_a_turned_photo_upright(self):
        self.run_here(
            "convert", "-size", "32x64", "xc:black", "-fill", "white", "-draw", "rectangle 0,0 31,31", "a.jpg"
        )
        stored = (self.folder / "a.jpg").read_bytes()
        turn_right = b"\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06" + bytes(6)
        (self.folder / "a.jpg").write_bytes(stored[:2] + turn_right + stored[2:])
        self.run_here(PROGRAM, "bake", "a.jpg", "-o", "a.tmx")
        self.run_here("tmxrasterizer", "--show-layer", "image", "a.tmx", "shown.png")
        shown = self.run_here("convert", "shown.png", "-format", "%wx%h %[fx:p{8,16}.r>.5]%[fx:p{56,16}.r>.5]", "info:")
        self.assertEqual(shown, "64x32 01")

    def test_a_name_stays_text(self):
        expected = self.bake(NAME, "map.geojson", ["--per-tile"])
        report = self.run_here("ogrinfo", "-so", "-al", "map.geojson")
        self.assertIn(f"Layer name: {NAME}\n", report)
        self.assertIn(f"Feature Count: {len(expected['polygons']) + len(expected['chains'])}\n", report)
        self.bake(os.fsdecode(b"latin \xe9 \x01"), "maps/map.tmx", [])
        self.assertEqual(self.tiled_layers()["image"]["image"], "../latin \ufffd \ufffd.png")


unittest.main(argv=sys.argv[:1])
