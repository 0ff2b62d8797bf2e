"""Files are found by any name, and every output is the same as on Linux."""

import json

from wine import ART, NAME, ROOT, WineTest, files_in


def outputs(*formats):
    return [word for ending in formats for word in ("-o", f"out {NAME}.{ending}")]


class Names(WineTest):
    def test_bake(self):
        self.put(f"{NAME}/{NAME}.png", ROOT / "assets/island.png")
        self.put(f"{NAME}/m {NAME}.png", ROOT / "assets/island-materials.png")
        written = outputs("json", "svg", "tmx", "tmj", "geojson", "tscn", "matter.json")
        self.assert_same_as_linux("bake", f"{NAME}/{NAME}.png", "--materials", f"{NAME}/m {NAME}.png", *written)

    def test_a_preview_has_the_same_pixels(self):
        """Its bytes depend on the version of zlib."""
        self.windows("bake", "map.png", "-o", f"{NAME}.png")
        self.linux("bake", "map.png", "-o", "linux.png")
        self.execute(["compare", "-metric", "AE", f"{NAME}.png", "linux.png", "null:"])

    def test_a_batch(self):
        pictures = [f"a/É{NAME}.png", f"b/Ж{NAME}.png"]
        for name in pictures:
            self.put(name, ART / "crate.png")
        self.assert_same_as_linux("bake", *pictures, "-o", f"{NAME}/new/", "--format", "json,tmx")

    def test_a_batch_keeps_apart_names_that_differ_only_in_case(self):
        self.put("a/É.png", ART / "crate.png")
        self.put("b/é.png", ART / "slope-tile.png")
        self.windows("bake", "a/É.png", "b/é.png", "-o", "out")
        self.assertEqual(sorted(files_in(self.folder / "out")), ["a-É.json", "b-é.json"])

    def test_sprites_from_a_folder_and_an_atlas(self):
        self.put(f"{NAME}/{NAME}/{NAME}.png", ART / "two-frames.png")
        self.assert_same_as_linux("sprites", NAME, *outputs("json", "tscn", "tsx"))
        frames = {NAME: {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}}}
        atlas = {"frames": frames, "meta": {"image": f"{NAME}\\{NAME}.png"}}
        self.put(f"{NAME}/{NAME}.json", json.dumps(atlas, ensure_ascii=False))
        self.assert_same_as_linux("sprites", "--atlas", f"{NAME}/{NAME}.json")

    def test_a_tiled_map_with_its_tileset(self):
        size = {"tilewidth": 16, "tileheight": 16}
        layer = {"type": "tilelayer", "name": NAME, "width": 2, "height": 1, "data": [1, 1]}
        tilesets = [{"firstgid": 1, "source": f"{NAME}/{NAME}.tsj"}]
        level = {"type": "map", "orientation": "orthogonal", "width": 2, "height": 1} | size
        tileset = {"type": "tileset", "image": f"{NAME}.png"} | size
        self.put(f"levels/{NAME}.tmj", json.dumps(level | {"layers": [layer], "tilesets": tilesets}))
        self.put(f"levels/{NAME}/{NAME}.tsj", json.dumps(tileset, ensure_ascii=False))
        self.put(f"levels/{NAME}/{NAME}.png", ART / "slope-tile.png")
        self.assert_same_as_linux("bake", f"levels/{NAME}.tmj", "--layer", NAME, *outputs("json", "tmj"))

    def test_replay_with_a_stamp(self):
        self.put(f"{NAME}/{NAME}.png", ART / "crate.png")
        edit = {"op": "fill", "shape": "stamp", "x": 40, "y": 20, "image": f"{NAME}.png"}
        self.put(f"{NAME}/{NAME}.jsonl", json.dumps(edit, ensure_ascii=False) + "\r\n")
        self.assert_same_as_linux("replay", "map.png", "--edits", f"{NAME}/{NAME}.jsonl", "--save-field", f"{NAME}.pgm")

    def test_points(self):
        self.put(f"{NAME}.json", "[[0.1, 0.2], [4.3, 1e-3], [3.7, 2.9], [2.01, 1.3], [-1e-7, 3.3333333333333335]]")
        for command in ("simplify", "hull", "decompose"):
            self.assert_same_as_linux(command, f"{NAME}.json")

    def test_drives_backslashes_and_wildcards(self):
        self.put(f"art/{NAME}.png", ART / "crate.png")
        self.put("art/other.png", ART / "crate.png")
        absolute = "Z:" + str(self.folder).replace("/", "\\")
        self.windows("bake", f"{absolute}\\art\\{NAME}.png", "-o", "one\\")
        self.windows("bake", "art\\*.png", "-o", "all")
        self.assertEqual(sorted(files_in(self.folder / "one")), [f"{NAME}.json"])
        self.assertEqual(sorted(files_in(self.folder / "all")), ["other.json", f"{NAME}.json"])

    def test_messages_name_the_file(self):
        self.assert_fails(["bake", f"{NAME}.png"], f"{NAME}.png: No such file")
        self.assert_fails(["bake", "map.png", "-o", f"{NAME}/a.json"], f"cannot write {NAME}/a.json: No such file")
        self.put(f"{NAME}/a", "")
        self.assert_fails(["bake", NAME], f"{NAME}: Is a directory")
        self.assert_fails(["bake", "map.png", "--outline", NAME], NAME, status=2)
