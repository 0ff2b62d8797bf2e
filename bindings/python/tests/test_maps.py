import json

import isohull
from support import Case, grey

BRICK = {"id": 0, "image": "brick.pgm", "properties": [{"name": "collides", "value": True}]}
SHAPE = {"objects": [{"x": 0, "y": 4, "width": 16, "height": 12}]}
CELLS = {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 2]}


def boxes(baked):
    return [[*contour.points.min(axis=0), *contour.points.max(axis=0)] for contour in baked.contours]


class Maps(Case):
    def written(self, name, document):
        (self.folder / name).write_text(json.dumps(document))
        return self.folder / name

    def test_a_tiled_map_is_baked_as_its_author_meant(self):
        (self.folder / "brick.pgm").write_bytes(b"P5 16 16 255\n" + bytes(256))
        brick = {**BRICK, "objectgroup": SHAPE}
        layers = [
            {"type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 1]},
            {"type": "objectgroup", "name": "walls", **SHAPE},
        ]
        size = {"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16}
        tilesets = [{"firstgid": 1, "tiles": [brick]}]
        path = self.written("a.tmj", {"orientation": "orthogonal", "layers": layers, "tilesets": tilesets, **size})
        with self.assertWarnsRegex(isohull.BakeWarning, 'layer="walls"'):
            baked = isohull.bake(path, where="collides")
        self.assertEqual(boxes(baked), [[0, 4, 32, 16]])
        self.assertEqual(baked.hash, self.program("bake", path)["hash"])
        self.assertEqual(boxes(isohull.bake(path, layer="walls", grow=1)), [[-1, 3, 17, 17]])
        with self.assertWarnsRegex(isohull.BakeWarning, 'solid_from="shapes"'):
            baked = isohull.bake(path, layer=["ground", "walls"], solid_from="cells")
        self.assertEqual(boxes(baked), [[0, 0, 32, 16]])
        with self.assertRaisesRegex(ValueError, "auto, art, shapes or cells"):
            isohull.bake(path, solid_from="pictures")
        with self.assertRaisesRegex(ValueError, "Tiled map"):
            isohull.bake(grey(), layer="walls")

    def test_ldtk_values_are_materials(self):
        levels = [
            {"identifier": name, "worldX": x, "worldY": 0, "pxWid": 16, "pxHei": 8, "layerInstances": [CELLS]}
            for name, x in [("A", 0), ("B", 100)]
        ]
        path = self.written("a.ldtk", {"jsonVersion": "1.5.3", "worldLayout": "Free", "levels": levels})
        baked = isohull.bake(path, solid=[2], ldtk_level="B")
        self.assertEqual(boxes(baked), [[108, 0, 116, 8]])
        self.assertEqual(set(baked.contours[0].materials), {2})
