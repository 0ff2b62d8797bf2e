import gc
import pickle

import isohull
import numpy as np
from isohull import Brush, Edit, Generator, World, WorldFile
from support import PROGRAM, Case, grey, waves

CRATER = Brush.circle((40, 30), 12)


def stairs(x, y):
    return y > x // 64 * 16, x // 100 % 3


def floor(**options):
    samples = np.zeros((100, 200), bool)
    samples[50:] = True
    return World(samples, **options)


class Live(Case):
    def test_changes_lead_to_a_fresh_bake(self):
        world = World(grey(), tile=32, emit="polygons,chains,triangles")
        shapes = {}
        for edit in (
            Edit.carve(CRATER),
            Edit.fill(Brush.capsule((0, 0), (80, 50), 3)),
            Edit.carve(Brush.polygon([[5, 5], [70, 9], [30, 40]])),
            Edit.fill(Brush.stamp(np.ones((9, 9), bool), (20, 10))),
        ):
            self.assertGreater(world.edit(pickle.loads(pickle.dumps(edit))).changed[2], 0)
            changes = world.commit()
            for removed in changes.removed:
                del shapes[removed]
            shapes |= {shape.id: shape for shape in changes.polygons + changes.chains + changes.triangles}
        fresh = isohull.bake(world.read(), **world.options)
        self.assertEqual(world.geometry().hash, fresh.hash)
        self.assertCountEqual(
            [shape.points.tolist() for shape in shapes.values()],
            [shape.points.tolist() for shape in fresh.polygons + fresh.chains + fresh.triangles],
        )

    def test_changes_refuse_a_list_that_was_not_asked_for(self):
        world = World(grey(), emit="chains")
        for changes in (pickle.loads(pickle.dumps(world.commit())), world.shapes_in(world.bounds)):
            self.assertGreater(len(changes.chains), 0)
            for name in ("polygons", "triangles"):
                with self.assertRaisesRegex(ValueError, f'emit="{name}"'):
                    getattr(changes, name)
        self.assertEqual(world.commit().chains, [])
        by_default = World(grey()).commit()
        self.assertTrue(by_default.polygons and by_default.chains)

    def test_other_types_are_scaled_as_by_the_command_line(self):
        (self.folder / "none.jsonl").touch()
        for array in (waves() > 0, waves(), grey() / 255, grey().astype(np.uint16) * 200):
            for invert in (False, True):
                world = World(array, invert=invert)
                world.commit()
                expected = self.program("replay", self.saved(array), "--edits", "none.jsonl", *["--invert"] * invert)
                self.assertEqual(world.geometry().hash, expected["hash"], array.dtype)

    def test_materials_reports_and_snapshots(self):
        world = floor(materials=np.full((100, 200), 3))
        before, state = world.snapshot(), world.state_hash()
        self.assertEqual(world.carve(Brush.circle((50, 70), 5), spare=[3]).removed, {})
        self.assertEqual(world.carve(Brush.polygon([[0, 60], [4, 60], [4, 65], [0, 65]])).removed, {3: 20})
        self.assertEqual(world.fill(Brush.rectangle((150, 10, 3, 2))), ({}, 6, (150, 10, 3, 2), 0))
        self.assertGreater(world.fill(CRATER, material=9).added, 400)
        self.assertEqual(world.ground_at((40, 30)), (True, 9))
        world.write((1, 2), [[True, False]], [[5, 5]])
        self.assertEqual((world.read((1, 2, 2, 1)).tolist(), world.read_materials()[2, 1]), ([[255, 0]], 5))
        self.assertNotEqual(world.state_hash(), state)
        world.restore(before)
        self.assertEqual(world.state_hash(), state)

    def test_queries(self):
        world = floor(tile=32)
        self.assertIsNone(world.ground_below((90, 0)))
        self.assertGreater(world.commit(max_tiles=1).tiles_left, 0)
        self.assertFalse(world.is_committed(world.bounds))
        while world.commit().tiles_left:
            pass
        hit = world.ray_cast((90, 0), (90, 100))
        self.assertEqual((hit.point, hit.normal, hit.fraction), ((90, 50), (0, -1), 0.5))
        self.assertIn(hit.shape, [chain.id for chain in world.shapes_in((80, 40, 20, 20)).chains])
        self.assertEqual(world.circle_cast((90, 0), (90, 100), 5).distance, 45)
        self.assertEqual(world.nearest_surface((90, 53)).distance, -3)
        self.assertEqual(world.nearest_empty((90.5, 53), 10), (90.5, 49.5))
        self.assertLess(world.nearest_room([[(90, 52)]], 20, radius=4)[1], -5)
        self.assertTrue(world.is_inside_shapes((90, 51)) and world.overlaps_circle((90, 47), 4))
        self.assertEqual([world.overlaps_box((90, 45), (9, 1), angle) for angle in (0, 1.5)], [False, True])
        self.assertIn("<svg", world._repr_svg_())

    def test_debris(self):
        world = floor()
        world.fill(Brush.capsule((100, 10), (100, 60), 5))
        before = world.snapshot()
        world.carve(Brush.circle((100, 40), 8))
        self.assertEqual(world.cut_severed(before, isohull.Anchors(materials=[0])), [])
        [piece] = world.cut_severed(before)
        self.assertFalse(world.ground_at((100, 15)).solid)
        self.assertAlmostEqual(piece.area, (piece.samples > 127).sum(), delta=20)
        self.assertEqual(piece.to_world(piece.centroid), piece.position)
        piece.position, piece.tag = (30, 20), 1 << 63
        copy = world.decode_debris(piece.encode())
        self.assertEqual((copy.position, copy.tag, copy.geometry.hash), ((30, 20), 1 << 63, piece.geometry.hash))
        self.assertEqual(len(piece.carve(Brush.capsule((0, 20), (60, 20), 2))), 2)
        self.assertGreater(world.stamp(piece).added, 0)
        self.assertEqual(len(world.cut_islands()), 1)

    def test_joins_and_repairs(self):
        noise = Generator.noise(1, 256)
        for make, original in [
            (lambda: World(grey(300, 300)), World(grey(300, 300))),
            (lambda: World.from_generator((300, 256), noise), noise),
        ]:
            server, client = make(), make()
            server.fill(CRATER)
            short, whole = server.encode_join(original, game_data=b"tick"), server.encode_join()
            self.assertLess(len(short), len(whole))
            self.assertEqual(client.apply_join(short), ([], b"tick"))
            newcomer = World.for_join(whole)
            newcomer.apply_join(whole)
            client.carve(Brush.circle((150, 150), 90))
            request = client.start_repair()
            while request:
                request = client.continue_repair(server.answer_repair(request))
            for world in (server, client, newcomer):
                world.load()
                self.assertEqual(world.state_hash(), server.state_hash())

    def test_mistakes(self):
        for call in (
            lambda: Edit.decode(Edit.carve(CRATER).encode()[:-1]),
            lambda: Edit.fill(CRATER, 256),
            lambda: Brush.circle((0, np.nan), 1),
            lambda: floor().restore(floor().snapshot()),
            lambda: floor().apply_join(b"nonsense"),
            lambda: floor().write((0, 0), [[0.5]]),
            lambda: World.blank((100, 100)).read(),
            lambda: World.blank((1, 2, 3)),
            lambda: Generator.noise(-1, 100),
            lambda: Generator.noise(1, 100, "moon"),
        ):
            self.assertRaises(ValueError, call)
        self.assertRaisesRegex(TypeError, "isohull.Edit, not Brush", floor().edit, CRATER)


class Files(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "wörld.ihw"

    def test_generating_gives_the_command_lines_file(self):
        flags = "--seed 5 --size 5000x600 --caves 70 --epsilon 2"
        self.run_in_folder(PROGRAM, "generate", *flags.split(), "-o", "theirs.ihw")
        noise, steps = Generator.noise(5, 600, caves=70), []
        shards = [self.folder / f"{index}.ihw" for index in range(2)]
        for index, shard in enumerate(shards):
            isohull.generate_world(shard, (5000, 600), noise, shard=(index, 2), epsilon=2)
        isohull.merge_worlds(self.path, shards, progress=lambda *step: steps.append(step))
        self.assertEqual(self.path.read_bytes(), (self.folder / "theirs.ihw").read_bytes())
        self.assertEqual(steps, [(0, 2), (1, 2), (2, 2)])
        with WorldFile(self.path) as file:
            self.assertEqual({file.verify().hash, file.shapes().hash}, {self.program("inspect", self.path)["hash"]})
            self.assertEqual(isohull.bake(file.read(), **file.options).hash, file.shapes().hash)
            self.assertEqual((file.generator_name, file.read(step=100).shape), (noise.name, (6, 50)))

    def test_a_generator_of_ones_own(self):
        generator = Generator("stairs 1", stairs)
        isohull.generate_world(self.path, (9000, 200), generator, threads=3)
        with WorldFile(self.path, generator=generator) as file:
            world = World.from_file(file)
            world.load()
        samples, materials = stairs(*np.meshgrid(range(9000), range(200)))
        np.testing.assert_array_equal(world.read(), samples * 255)
        np.testing.assert_array_equal(world.read_materials()[samples], materials[samples])

    def test_a_callbacks_exception_reaches_the_caller(self):
        broken = Generator("broken", lambda x, y: 1 / 0)
        self.assertRaises(ZeroDivisionError, isohull.generate_world, self.path, (20_000, 100), broken, threads=3)
        self.assertRaises(ZeroDivisionError, World.from_generator((100, 100), broken).carve, CRATER)
        with self.assertRaises(ZeroDivisionError):
            isohull.generate_world(self.path, (99, 99), Generator.noise(1, 99), progress=lambda done, total: 1 / 0)
        self.assertFalse(self.path.exists())
        world = World.from_generator((100, 100), Generator("nosy", lambda x, y: world.read()))
        self.assertRaisesRegex(RuntimeError, "cannot use the world", world.load)

    def test_saving_and_opening_again(self):
        world = floor()
        world.fill(Brush.circle((100, 20), 5))
        with world.save_as(self.path) as file:
            file.set_debris(world.cut_islands())
            file.set_game_data((1, 0), b"chest")
            world.carve(Brush.circle((9, 60), 5))
            world.save()
            self.assertRaises(OSError, WorldFile, self.path, "r+")
            file.compact()
        self.assertRaisesRegex(ValueError, "closed", world.save)
        with WorldFile(self.path, "r+") as file:
            self.assertEqual((len(file.debris()), file.game_data((1, 0))), (1, b"chest"))
        again = World.from_file(WorldFile(self.path))
        gc.collect()
        again.load()
        self.assertEqual(again.state_hash(), world.state_hash())
        again.unload_except([])
        self.assertIsNone(again.ground_at((9, 60)))

    def test_mistakes(self):
        self.assertRaises(FileNotFoundError, WorldFile, self.path)
        self.assertRaises(OSError, WorldFile.create, self.folder / "absent\udcff/world.ihw", (10, 10))
        self.assertRaises(ValueError, World.from_generator((9, 9), Generator.noise(1, 9)).save_as, self.path)
        self.assertFalse(self.path.exists())
        self.path.write_bytes(b"not a world" * 100)
        self.assertRaisesRegex(ValueError, "wörld.ihw", WorldFile, self.path)
        self.assertRaises(FileExistsError, floor().save_as, self.path)
