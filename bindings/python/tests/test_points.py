import json

import isohull
import numpy as np
import shapely.geometry
from support import Case, area_of

ANGLES = np.linspace(0, 2 * np.pi, 60, endpoint=False)
STAR = (10 + 3 * np.sin(5 * ANGLES))[:, None] * np.stack([np.cos(ANGLES), np.sin(ANGLES)], axis=1)
HOLE = [[-1, -1], [1, -1], [0, 2]]


class Points(Case):
    def program_on(self, shape, command, *flags):
        (self.folder / "shape.json").write_text(json.dumps(shape))
        return self.program(command, "shape.json", *flags)

    def test_simplify(self):
        for flags, options in [([], {}), (["--closed", "--any-start"], {"closed": True, "any_start": True})]:
            expected = self.program_on(STAR.tolist(), "simplify", "--epsilon", 2, *flags)["points"]
            for points in (STAR, STAR.tolist(), STAR[:, None], np.asfortranarray(STAR), STAR[:, [0, 1, 1]]):
                self.assertEqual(isohull.simplify(points, 2, **options).tolist(), expected)
        self.assertEqual(isohull.simplify([]).shape, (0, 2))

    def test_lines_keep_their_topology(self):
        lines = [[[0, 0], [5, 2], [10, 0]], [[5, -1], [5, 1]]]
        self.assertEqual([len(line) for line in isohull.simplify_lines(lines, 3)], [2, 2])
        self.assertEqual([len(line) for line in isohull.simplify_lines(lines, 3, keep_topology=True)], [3, 2])

    def test_hulls(self):
        self.assertAlmostEqual(area_of(isohull.convex_hull(STAR)), shapely.geometry.Polygon(STAR).convex_hull.area)
        polygon = isohull.make_polygon(STAR)
        found = [polygon.points.tolist(), polygon.normals.tolist(), list(polygon.centroid), polygon.area]
        self.assertEqual(found, list(self.program_on(STAR.tolist(), "hull").values()))

    def test_decompose(self):
        expected = self.program_on({"points": STAR.tolist(), "holes": [HOLE]}, "decompose", "--max-vertices", 5)
        for arguments in ((STAR, [HOLE]), (shapely.geometry.Polygon(STAR, [HOLE]),)):
            pieces = isohull.decompose(*arguments, max_vertices=5)
            self.assertEqual([{"points": piece.tolist()} for piece in pieces], expected["polygons"])

    def test_mistakes(self):
        for function, points, words in [
            (isohull.decompose, [[0, 0], [2, 2], [2, 0], [0, 2]], "cross"),
            (isohull.decompose, shapely.geometry.Point(1, 2), "Point"),
            (isohull.hull, [[0, np.inf]], "finite"),
            (isohull.simplify, [1, 2, 3], "shape"),
            (isohull.make_polygon, [[0, 0], [1, 1]], "area|points"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(ValueError, words):
                function(points)
