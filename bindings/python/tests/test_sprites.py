import json
import warnings

import isohull
import numpy as np
from PIL import Image
from support import PROGRAM, Case, grey


def packed(x, y, is_rotated, left=3):
    return {
        "frame": {"x": x, "y": y, "w": 16, "h": 12},
        "rotated": is_rotated,
        "trimmed": True,
        "spriteSourceSize": {"x": left, "y": 2, "w": 16, "h": 12},
        "sourceSize": {"w": 24, "h": 20},
    }


class Sprites(Case):
    def setUp(self):
        super().setUp()
        self.pixels = np.dstack([grey()[::-1]] * 3 + [grey()])
        self.sheet = self.folder / "sheet.png"
        Image.fromarray(self.pixels).save(self.sheet)

    def assert_as_program(self, frames, *arguments):
        expected = self.program("sprites", *arguments)["frames"]
        self.assertEqual(
            [(frame.name, list(frame.rect), frame.rotated, frame.hash) for frame in frames],
            [(frame["name"], frame["rect"], frame.get("rotated", False), frame["hash"]) for frame in expected],
        )

    def test_grids(self):
        self.assert_as_program(isohull.sprites(self.sheet), self.sheet)
        self.assert_as_program(isohull.sprites(self.sheet, grid=7), self.sheet, "--grid", "7x7")
        frames = isohull.sprites(self.sheet, grid=(20, 13), margin=2, spacing=3, epsilon=2)
        self.assert_as_program(frames, self.sheet, "--grid", "20x13", "--margin", 2, "--spacing", 3, "--epsilon", 2)
        for array in (self.pixels, grey()):
            same = isohull.sprites(array, grid=(20, 13), margin=2, spacing=3, epsilon=2)
            self.assertEqual([frame.hash for frame in same], [frame.hash for frame in frames])
        self.assertEqual([frame.name for frame in same[:2]], ["0", "1"])

    def test_sheets_with_any_strides(self):
        atlas = {"frames": [packed(1, 2, False), packed(20, 3, True), {"frame": {"x": 5, "y": 6, "w": 30, "h": 9}}]}
        for view in (grey().T[::-1], np.broadcast_to(grey()[3], (61, 83)), np.broadcast_to(grey()[:, :1], (61, 83))):
            found, expected = (isohull.sprites(sheet, atlas=atlas) for sheet in (view, view.copy()))
            self.assertEqual([frame.hash for frame in found], [frame.hash for frame in expected])

    def test_atlases(self):
        named = {"b": packed(1, 2, False), "a": packed(20, 3, True), "cut": packed(9, 9, True, -5)}
        named |= {"gone": packed(0, 0, False, 30), "whole": {"frame": {"x": 5, "y": 6, "w": 30, "h": 9}}}
        listed = [
            {"filename": name, **frame} for name, frame in zip(["a", "a", "a-2", "", "a"], named.values(), strict=True)
        ]
        path = self.folder / "atlas.json"
        for atlas in (
            {"frames": named, "meta": {"image": "sheet.png"}},
            {"frames": listed, "meta": {"image": "C:\\art\\sheet.png"}},
            {"textures": [{"image": "sheet.png", "frames": listed}]},
        ):
            path.write_text(json.dumps(atlas))
            self.assert_as_program(isohull.sprites(path), path)
            self.assert_as_program(isohull.sprites(self.pixels, atlas=atlas), path)
            self.assert_as_program(isohull.sprites(atlas=path, invert=True), path, "--invert")

    def test_a_libgdx_atlas_and_a_grown_mesh(self):
        path = self.folder / "sheet.atlas"
        path.write_text("sheet.png\nrun\nbounds: 4, 5, 30, 20\noffsets: 1, 2, 40, 30\nrotate: 90\nindex: 2\n")
        self.assert_as_program(isohull.sprites(path), path)
        self.assert_as_program(isohull.sprites(self.pixels, atlas=path), path)
        frame = {"frame": {"x": 0, "y": 0, "w": 40, "h": 30}, "verticesUV": [[0, 0], [40, 0], [0, 30]]}
        path = self.folder / "mesh.json"
        path.write_text(json.dumps({"frames": [frame], "meta": {"image": "sheet.png"}}))
        frames = isohull.sprites(path, grow=1.5)
        self.assert_as_program(frames, path, "--grow", "1.5")
        self.assertGreater(isohull.contact_sheet(frames).width, 40)

    def test_materials_and_several_textures(self):
        Image.fromarray(grey() // 100).save(self.folder / "other.png")
        path = self.folder / "atlas.json"
        textures = [{"image": name, "frames": [packed(4, 5, True)]} for name in ("other.png", "sheet.png")]
        path.write_text(json.dumps({"textures": textures}))
        self.assert_as_program(isohull.sprites(path), path)
        frames = isohull.sprites(self.sheet, atlas=path, materials=self.folder / "other.png")
        self.assert_as_program(frames, self.sheet, "--atlas", path, "--materials", "other.png")

    def test_colour_keys(self):
        pixels = self.pixels.copy()
        pixels[grey()[:, ::-1] > 150, :3] = pixels[0, 0, :3] = (255, 0, 255)
        for image in (pixels, pixels[:, :, :3]):
            Image.fromarray(image).save(self.sheet)
            for key in ("corner", "#FF00FF", "f0f"):
                self.assert_as_program(isohull.sprites(self.sheet, key=key), self.sheet, "--key", key)
            expected = self.program("bake", self.sheet, "--key", "ff00ff")["hash"]
            self.assertEqual(isohull.bake(image, key=(255, 0, 255)).hash, expected)
        self.assertRaisesRegex(ValueError, "key must be", isohull.bake, pixels, key="pink")

    def test_warnings_of_likely_mistakes(self):
        with self.assertWarnsRegex(UserWarning, "83 x 61 px, and the grid ends at 80 x 60"):
            isohull.sprites(self.pixels, grid=20)
        with self.assertWarnsRegex(UserWarning, "no transparency"):
            isohull.sprites(self.pixels[:, :, :3])
        with self.assertWarnsRegex(UserWarning, "no pixel of the colour of key"):
            isohull.sprites(self.pixels[:, :, :3], key="ff00ff")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            isohull.sprites(self.pixels, grid=(40, 29), margin=1, spacing=1)

    def test_a_contact_sheet_shows_the_art_under_its_outline(self):
        sheet = np.zeros((30, 30, 4), np.uint8)
        sheet[3:11, 12:22] = (0, 200, 0, 255)  # Turned back, it is the kept part's left 8 x 10 px.
        frames = isohull.sprites(sheet, atlas={"frames": {"<é>": packed(10, 3, True)}})
        self.assertEqual(frames[0].contours[0].points.tolist(), [[3, 2], [11, 2], [11, 12], [3, 12]])
        picture = isohull.contact_sheet(frames)
        Image.fromarray(sheet).save(self.sheet)
        (self.folder / "atlas.json").write_text(json.dumps({"frames": [packed(10, 3, True)]}))
        self.run_in_folder(PROGRAM, "sprites", self.sheet, "--atlas", "atlas.json", "-o", "shapes.png")
        with Image.open(self.folder / "shapes.png") as unnamed:
            rows_of_name = np.flatnonzero((np.asarray(picture) != np.asarray(unnamed.convert("RGB"))).any(axis=(1, 2)))
        red, green, _ = np.asarray(picture, int).T
        is_green = (green > red + 100).T
        rows_of_art = np.flatnonzero(is_green.any(axis=1))
        self.assertLess(rows_of_art.max(), rows_of_name.min())
        self.assertRaisesRegex(TypeError, "no file name", frames[0].to_svg, "a.svg")

    def test_mistakes(self):
        huge = packed(0, 0, False) | {"sourceSize": {"w": 1 << 20, "h": 1 << 20}}
        for words, options in [
            ("no frame of 99 x 99", {"grid": 99}),
            ("from 1", {"grid": 0}),
            ("need a grid", {"margin": 1}),
            ("not both", {"grid": 8, "atlas": {"frames": {"near": packed(0, 0, False)}}}),
            ("frames.* is missing", {"atlas": {}}),
            ("must be an object", {"atlas": {"frames": [7]}}),
            ("far.* reaches outside", {"atlas": {"frames": {"far": packed(70, 0, False)}}}),
            ("makes it solid", {"atlas": {"frames": [huge]}, "level": -1}),
            ("polygon; there are chains", {"emit": "polygon"}),
            ("epsilon", {"epsilon": -1}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                isohull.sprites(self.pixels, **options)
        self.assertRaisesRegex(TypeError, "width, height", isohull.sprites, self.pixels, grid="8x8")
