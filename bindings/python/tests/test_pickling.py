import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import isohull
import numpy as np
from support import EVERY_LIST, ISLAND, ROOT, Case, grey


def every_kind_of_geometry():
    materials = (np.arange(61 * 83).reshape(61, 83) // 20 % 3).astype(np.uint8)
    world = isohull.World(grey(), tile=16, pixels_per_meter=32)
    world.commit()
    return {
        "every list": isohull.bake(grey(), emit=EVERY_LIST, materials=materials),
        "per tile": isohull.bake(grey(), per_tile=True, tile=16, emit="chains,polygons,triangles", materials=materials),
        "with losses": isohull.bake(grey(), min_area=60, max_points=3, grow=0.5, level=140),
        "empty": isohull.bake(np.zeros((4, 5), bool)),
        "of a world": world.geometry(),
    }


class Pickling(Case):
    def test_geometries_are_equal_if_their_shapes_and_regions_are(self):
        solid = grey() > 127
        geometry = isohull.bake(solid)
        self.assertEqual(geometry, isohull.bake(solid.astype(np.uint8) * 255, threads=1))
        self.assertEqual(len({geometry, isohull.bake(solid)}), 1)
        self.assertNotEqual(geometry, isohull.bake(~solid))
        self.assertNotEqual(geometry, isohull.bake(solid, emit="polygons"))
        self.assertNotEqual(geometry, geometry.hash)
        self.assertNotEqual(isohull.bake(np.zeros((4, 5), bool)), isohull.bake(np.zeros((5, 4), bool)))

    def test_a_pickle_keeps_everything(self):
        for name, geometry in every_kind_of_geometry().items():
            hit = geometry.ray_cast((0, 0), (83, 61))  # Its index cannot be pickled, and must be left behind.
            for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
                with self.subTest(name, protocol=protocol):
                    again = pickle.loads(pickle.dumps(geometry, protocol))
                    self.assertEqual(again, geometry)
                    self.assertEqual(again.to_json(), geometry.to_json())
                    self.assertEqual(again.ray_cast((0, 0), (83, 61)), hit)
                    for member in ("options", "dropped", "rings_over_max_points", "width", "height"):
                        self.assertEqual(getattr(again, member), getattr(geometry, member))

    def test_frames_keep_their_names_and_their_sheet(self):
        frames = isohull.sprites(ROOT / "assets/props.png", grid=64)
        again = copy.deepcopy(frames)
        self.assertEqual(again, frames)
        self.assertEqual([(frame.name, frame.rect) for frame in again], [(frame.name, frame.rect) for frame in frames])
        self.assertEqual(isohull.contact_sheet(again).tobytes(), isohull.contact_sheet(frames).tobytes())

    def test_another_process_can_return_one(self):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            self.assertEqual(pool.submit(isohull.bake, ISLAND, outline="smooth").result(), isohull.bake(ISLAND))

    def test_a_damaged_pickle_is_refused(self):
        damaged = bytearray(pickle.dumps(isohull.bake(grey())))
        damaged[len(damaged) // 2] ^= 1
        with self.assertRaisesRegex(ValueError, "the geometry is malformed"):
            pickle.loads(damaged)
