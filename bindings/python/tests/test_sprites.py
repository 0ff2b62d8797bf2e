import json

import isohull
import numpy as np
from PIL import Image
from support import Case, grey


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

    def test_materials_and_several_textures(self):
        Image.fromarray(grey() // 100).save(self.folder / "other.png")
        path = self.folder / "atlas.json"
        textures = [{"image": name, "frames": [packed(4, 5, True)]} for name in ("other.png", "sheet.png")]
        path.write_text(json.dumps({"textures": textures}))
        self.assert_as_program(isohull.sprites(path, channel="alpha"), path)
        frames = isohull.sprites(self.sheet, atlas=path, materials=self.folder / "other.png")
        self.assert_as_program(frames, self.sheet, "--atlas", path, "--materials", "other.png")

    def test_mistakes(self):
        huge = packed(0, 0, False) | {"sourceSize": {"w": 1 << 20, "h": 1 << 20}}
        for words, options in [
            ("no frame of 99 x 99", {"grid": 99}),
            ("from 1", {"grid": 0}),
            ("need a grid", {"margin": 1}),
            ("not both", {"grid": 8, "atlas": {}}),
            ("lacks a member 'frames'", {"atlas": {}}),
            ("not the JSON", {"atlas": {"frames": [7]}}),
            ("frame 0 reaches outside", {"atlas": {"frames": {"far": packed(70, 0, False)}}}),
            ("pixels together", {"atlas": {"frames": [huge]}}),
            ("epsilon", {"epsilon": -1}),
        ]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                isohull.sprites(self.pixels, **options)
        self.assertRaisesRegex(TypeError, "width, height", isohull.sprites, self.pixels, grid="8x8")
