import gc
import json
import pickle
import tracemalloc
import warnings
import xml.etree.ElementTree as xml

import isohull
import numpy as np
import shapely.geometry
from PIL import Image
from support import EVERY_LIST, ISLAND, PROGRAM, ROOT, Case, area_of, grey, waves


def plain(value):
    return value.tolist() if isinstance(value, np.ndarray) else list(value) if isinstance(value, tuple) else value


class Results(Case):
    def test_every_member_is_as_in_the_json(self):
        materials = (np.indices((61, 83)).sum(axis=0) // 20).astype(np.uint8)
        Image.fromarray(materials).save(self.folder / "materials.png")
        for flags, options in [
            (["--emit", EVERY_LIST], {"emit": EVERY_LIST}),
            (["--per-tile", "--tile", 32], {"per_tile": True, "tile": 32}),
        ]:
            expected = self.program("bake", self.saved(grey()), "--materials", "materials.png", *flags)
            baked = isohull.bake(grey(), materials=materials, **options)
            self.assertEqual(json.loads(baked.to_json()), expected)
            self.assertEqual((baked.hash, baked.width, baked.height), (expected["hash"], 83, 61))
            for name in ("contours", "polygons", "chains", "triangles"):
                for shape, listed in zip(getattr(baked, name, []), expected.get(name, []), strict=True):
                    if name == "triangles":
                        self.assertEqual(shape.indices.ravel().tolist(), listed.pop("indices"))
                    self.assertEqual({key: plain(getattr(shape, key)) for key in listed}, listed)

    def test_each_option_does_what_its_flag_does(self):
        options = {"level": 99.5, "epsilon": 0.25, "min_area": 30, "max_vertices": 4, "pixels_per_meter": 16}
        options |= {"max_chain_vertices": 5, "outline": "sharp", "max_points": 9, "emit": EVERY_LIST}
        flags = [part for name, value in options.items() for part in ("--" + name.replace("_", "-"), value)]
        expected = self.program("bake", self.saved(grey()), "--invert", *flags)
        baked = isohull.bake(grey(), invert=True, **options)
        self.assertEqual((baked.hash, baked.dropped._asdict()), (expected["hash"], expected["dropped"]))
        self.assertEqual(isohull.bake(grey(), **baked.options).hash, baked.hash)
        self.assertEqual(list(baked.options), list(isohull.Options.__annotations__))

    def test_a_list_that_was_not_asked_for_says_so(self):
        baked = isohull.bake(grey(), emit="contours")
        for name in ("polygons", "chains", "triangles"):
            self.assertRaisesRegex(ValueError, f'emit="{name}"', getattr, baked, name)
        self.assertRaisesRegex(ValueError, "emit", getattr, isohull.bake(grey(), per_tile=True), "contours")
        self.assertIsNone(baked.contours[0].hull)
        self.assertEqual(isohull.bake(np.zeros((4, 4)), emit="polygons").polygons, [])

    def test_points_are_read_only_views_that_outlive_the_geometry(self):
        baked = isohull.bake(grey(), materials=np.full((61, 83), 7), emit=["contours", "triangles"])
        first, second = baked.contours[:2]
        mesh = baked.triangles[0]
        expected = pickle.dumps((first, mesh))
        self.assertIs(first.points.base, second.points.base)
        self.assertEqual((first.points.dtype, first.points.shape[1]), (np.float64, 2))
        for view in (first.points, first.materials, mesh.indices):
            self.assertFalse(view.flags.owndata or view.flags.writeable)
        del baked
        gc.collect()
        isohull.bake(255 - grey(), materials=grey(), emit=EVERY_LIST)
        self.assertEqual(pickle.dumps((first, mesh)), expected)

    def test_shapely_reads_shapes(self):
        baked = isohull.bake(ISLAND, emit=EVERY_LIST)
        solid = shapely.geometry.shape(baked)
        self.assertTrue(solid.is_valid and any(part.interiors for part in solid.geoms))
        self.assertEqual(solid.area, sum(area_of(contour.points) for contour in baked.contours))
        self.assertEqual(solid.area, shapely.geometry.shape(isohull.bake(ISLAND, emit="polygons")).area)
        self.assertAlmostEqual(solid.length, shapely.geometry.shape(isohull.bake(ISLAND, emit="chains")).length)
        self.assertEqual(shapely.geometry.shape(baked.contours[0]).area, area_of(baked.contours[0].points))
        self.assertTrue(shapely.geometry.shape(isohull.bake(np.zeros((3, 3)))).is_empty)
        self.assertEqual(json.loads(baked.to_geojson())["type"], "FeatureCollection")

    def test_jupyter_gets_a_picture_unless_it_would_be_huge(self):
        baked = isohull.bake(grey(), emit="contours")
        picture = xml.fromstring(baked._repr_svg_())
        self.assertEqual(len(picture.findall(".//{*}polygon")), len(baked.contours))
        self.assertIn(baked.hash, repr(baked))
        self.assertIsNone(isohull.bake(np.tile([[1.0, 0], [0, 0]], (250, 250)))._repr_svg_())

    def test_queries(self):
        baked = isohull.bake(np.ones((10, 20), bool), outline="blocky")
        self.assertEqual(baked.ray_cast((5, -10), np.array([5, 10]))[:4], ((5, 0), (0, -1), 0.5, 10))
        self.assertIsNone(baked.ground_below((30, 0)))


class Input(Case):
    def assert_as_program(self, array, *flags, **options):
        expected = self.program("bake", self.saved(array), *flags)
        self.assertTrue(expected["contours"])
        self.assertEqual(isohull.bake(array, **options).hash, expected["hash"], (array.dtype, array.shape, flags))

    def test_any_strides(self):
        for base in (grey(), grey().astype(np.uint16) * 257, waves().astype(np.float32), waves() > 0):
            unaligned = np.ndarray(base.shape, base.dtype, bytearray(base.nbytes + 1), 1)
            packed = np.zeros(base.shape, [("pad", "u1"), ("sample", base.dtype)])["sample"]
            unaligned[:] = packed[:] = base
            views = [base.T, base[::-1], base[:, ::-1], base[50:3:-2, 70:5:-3], base[:1], base[:, :1], base[:0]]
            views += [np.broadcast_to(part, base.shape) for part in (base[3], base[:, 3:4], base[3, 3])]
            views += [unaligned, packed, base.astype(base.dtype.newbyteorder(">"))]
            for number, view in enumerate(views):
                copy = np.array(view, base.dtype, order="C")
                for options in ({}, {"outline": "sharp"}, {"per_tile": True, "tile": 16}):
                    with self.subTest(dtype=base.dtype, view=number, **options):
                        self.assertEqual(isohull.bake(view, **options).hash, isohull.bake(copy, **options).hash)

    def test_arrays_are_read_in_place(self):
        for dtype in (np.uint8, np.uint16, np.float32, bool):
            pixels = np.zeros((1500, 1500, 4), dtype)
            for view in (pixels, pixels[::-1, ::-1, 0].T, np.broadcast_to(pixels[0, :, 0], (1500, 1500))):
                tracemalloc.start()
                isohull.bake(view)
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                self.assertLess(peak, 200_000, dtype)

    def test_every_type_gives_what_its_file_does(self):
        for outline in ("smooth", "sharp", "blocky"):
            self.assert_as_program(waves() > 0, "--outline", outline, outline=outline)
        for code in ("f2", "f4", "f8", ">f8"):
            self.assert_as_program(waves().astype(code))
            self.assert_as_program(np.where(grey() < 9, np.nan, grey() / 255).astype(code))
        for extreme in (np.inf, -np.inf, 1.9999999, -1e-30, -1):
            self.assert_as_program(np.where(grey() < 9, extreme, grey() / 255))
        for code in ("i1", "i2", "i4", "i8", "u8"):
            self.assert_as_program((waves() > 0).astype(code))
            self.assert_as_program((grey() // 2).astype(code), "--level", 50, level=50)
        for code in ("u2", ">u2", "u4"):
            self.assert_as_program((grey().astype(np.uint32) * 257).astype(code))

    def test_the_same_values_give_the_same_shapes_in_any_type(self):
        def world_hash(samples):
            world = isohull.World(samples)
            world.commit()
            return world.geometry().hash

        for values, known in ((waves() > 0, (waves() > 0) * np.uint8(255)), (grey(), grey())):
            expected = (isohull.bake(known, level=127.5).hash, world_hash(known), isohull.sprites(known)[0].hash)
            for code in ("u1", "u2", "i2", "i8", "f4", "f8"):
                typed = values.astype(code)
                self.assertEqual(
                    (isohull.bake(typed).hash, world_hash(typed), isohull.sprites(typed)[0].hash), expected
                )

    def test_one_sample_never_changes_the_level(self):
        soft = waves() / 2 + 0.5
        soft[0, 0] = -1e-7
        self.assertEqual(isohull.bake(soft).options["level"], 0.5)
        soft[0, 0] = -9999
        for call in (isohull.bake, isohull.World, isohull.sprites):
            self.assertRaisesRegex(ValueError, "level", call, soft)
        self.assertEqual(isohull.bake(soft, nodata=-9999).options["level"], 0.5)

    def test_values_that_tell_no_level_ask_for_one(self):
        for values in (grey() // 64, 500 + 300 * waves()):
            self.assertRaisesRegex(ValueError, "level", isohull.bake, values)
        self.assertEqual(isohull.bake(grey() // 64, solid=[2, 3]).hash, isohull.bake(grey() >= 128).hash)

    def test_paths_and_bytes_are_read_as_by_the_command_line(self):
        deep = (32767 + 32767 * np.dstack([waves(), waves()[::-1], waves() / 3])).astype(">u2")
        (self.folder / "deep.ppm").write_bytes(b"P6 83 61 65535 " + deep.tobytes())
        side = 13_500  # Pillow refuses a picture of this size.
        (self.folder / "large.pbm").write_bytes(b"P4 13504 %d " % side + b"\xff" * 1688 * (side - 9) + bytes(1688 * 9))
        art = ROOT / "tests/cli/art"
        for path, flags, options in [
            (self.folder / "deep.ppm", [], {}),
            (self.folder / "large.pbm", [], {}),
            (art / "nodata.tif", ["--level", 400], {"level": 400}),
        ]:
            hashes = {isohull.bake(given, **options).hash for given in (path, path.read_bytes())}
            self.assertEqual(hashes, {self.program("bake", path, *flags)["hash"]}, path)
        self.assertEqual(isohull.bake(art / "tiles.tmx").hash, self.program("bake", art / "tiles.tmx")["hash"])

    def test_channels_are_chosen_as_for_files(self):
        colours = np.dstack([grey(), grey()[::-1], grey()[:, ::-1], grey()[::-1, ::-1]])
        opaque = colours | np.array([0, 0, 0, 255], np.uint8)
        for pixels in (colours, opaque, colours[:, :, :3], colours[:, :, :2], opaque[:, :, 2:], colours[:, :, :1]):
            wide = pixels.astype(np.uint16)
            for array in (pixels, wide * 257, wide * 256 + 255, pixels / 255):
                self.assert_as_program(array)
        for channel in ("alpha", "luma", "red", "green", "blue"):
            self.assert_as_program(colours, "--channel", channel, channel=channel)
            self.assert_as_program(grey(), "--channel", channel, channel=channel)

    def test_pillow_images_and_paths(self):
        island = Image.open(ISLAND).convert("RGBA").reduce(4)
        pictures = [island.convert(mode) for mode in ("RGBA", "RGB", "LA", "L", "1")]
        pictures += [island.quantize(16), island.convert("RGB").quantize(16)]
        pictures += [Image.fromarray(grey().astype(np.uint16) * 250)]
        path = self.folder / "picture.png"
        for picture in pictures:
            picture.save(path)
            with Image.open(path) as opened:
                hashes = {isohull.bake(given).hash for given in (path, str(path), picture, opened)}
            self.assertEqual(hashes, {self.program("bake", path)["hash"]}, picture.mode)
        pictures[5].save(path)
        expected = self.program("bake", path, "--channel", "index")
        self.assertEqual(isohull.bake(path, channel="index").hash, expected["hash"])
        expected = self.program("bake", path, "--channel", "index", "--level", 4.5)
        self.assertEqual(isohull.bake(path, channel="index", level=4.5).hash, expected["hash"])
        Image.fromarray(grey() // 64 * 64).save(path, transparency=64)
        self.assertEqual(isohull.bake(path).hash, self.program("bake", path)["hash"])

    def test_truth_values_of_pillow_lists_and_masked_arrays(self):
        mask = waves() > 0
        expected = isohull.bake(mask).hash
        self.assertEqual(isohull.bake((mask * np.uint8(255)).view(bool)).hash, expected)
        self.assertEqual(isohull.bake(mask.astype(int).tolist()).hash, expected)
        with_gaps = isohull.bake(np.where(mask[::-1], np.nan, grey()), level=127.5, invert=True)
        self.assertEqual(isohull.bake(np.ma.array(grey(), mask=mask[::-1]), invert=True).hash, with_gaps.hash)

    def test_the_command_lines_hints_are_warnings(self):
        art = ROOT / "tests/cli/art"
        (self.folder / "square.pbm").write_bytes(b"P4 8 8 " + bytes([255] + [129] * 6 + [255]))
        for words, samples, options in [
            ('cut by brightness.*key="corner"', art / "brick-tile.png", {}),
            ('outline="sharp" keeps them', self.folder / "square.pbm", {}),
            ("all empty by its luma at level 300", grey(), {"level": 300}),
            ("over max_points=3", ISLAND, {"max_points": 3}),
            ("never fitted", grey(), {"pixels_per_meter": 32}),
        ]:
            with self.subTest(words), self.assertWarnsRegex(isohull.BakeWarning, words) as caught:
                isohull.bake(samples, **options)
            self.assertEqual(caught.filename, __file__)
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            isohull.bake(ISLAND)
            isohull.bake(np.eye(4, dtype=np.uint8))

    def test_mistakes_are_ordinary_exceptions_that_name_the_cause(self):
        for error, words, samples, options in [
            (TypeError, "epsilom", grey(), {"epsilom": 1}),
            (TypeError, "epsilon must be a number", grey(), {"epsilon": "1"}),
            (TypeError, "tile must be a whole", grey(), {"tile": 1.5}),
            (TypeError, "invert", grey(), {"invert": "no"}),
            (TypeError, "emit", grey(), {"emit": 3}),
            (ValueError, "epsilon", grey(), {"epsilon": -1}),
            (ValueError, "level", grey(), {"level": np.nan}),
            (ValueError, "rings", grey(), {"emit": "contours, rings"}),
            (ValueError, "smooth, sharp or blocky", grey(), {"outline": "soft"}),
            (ValueError, "channel", grey(), {"channel": "pink"}),
            (ValueError, "threads", grey(), {"threads": -1}),
            (ValueError, "materials", grey(), {"materials": grey(3, 3)}),
            (ValueError, "materials", grey(), {"materials": np.full((61, 83), 256)}),
            (ValueError, "shape", np.zeros(5), {}),
            (ValueError, "shape", np.zeros((5, 5, 5)), {}),
            (ValueError, "4194304", np.broadcast_to(np.uint8(0), (1, 1 << 33)), {}),
            (TypeError, "complex", np.zeros((5, 5), complex), {}),
            (TypeError, "NoneType", None, {}),
            (FileNotFoundError, "absent", self.folder / "absent.png", {}),
            (ValueError, "not a PNG", PROGRAM, {}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                isohull.bake(samples, **options)
