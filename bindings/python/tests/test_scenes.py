import gc
import multiprocessing
import weakref
from concurrent.futures import ThreadPoolExecutor

import isohull
import numpy as np
import pymunk
from games import POLE, ROCK, Game, kinds_of, sign_picture, sign_world
from isohull import Brush, Edit, Material
from isohull.pymunk import PymunkBackend
from PIL import Image
from support import Case


class Colours(Case):
    def test_a_world_looks_like_its_picture_in_any_form(self):
        picture = sign_picture()
        Image.fromarray(picture).save(self.folder / "sign.png")
        worlds = [
            isohull.World.from_picture(form) for form in (picture, Image.fromarray(picture), self.folder / "sign.png")
        ]
        worlds.append(isohull.World(picture[..., 3], colours=picture[..., :3]))
        solid = picture[..., 3] > 0
        for world in worlds:
            self.assertTrue(world.has_colours)
            np.testing.assert_array_equal(world.read_colours()[solid], picture[solid])
            np.testing.assert_array_equal(world.read_colours()[..., 3], picture[..., 3])
        self.assertFalse(isohull.World(picture).has_colours)
        self.assertRaises(ValueError, isohull.World, picture, colours=picture[1:])

    def test_paint_fills_and_writes_have_colours(self):
        world = sign_world()
        world.edit(Edit.decode(Edit.paint(Brush.circle((20, 220), 5), "#010203").encode()))
        world.fill(Brush.circle((20, 20), 5), colour=(4, 5, 6))
        world.write((0, 0), [[True]], colours=[[(7, 8, 9)]])
        world.paint(Brush.circle((450, 220), 5), (0, 0, 0, 128), spare=[ROCK])
        found = world.read_colours()[[220, 20, 0, 220], [20, 20, 0, 450], :3]
        self.assertEqual(found.tolist(), [[1, 2, 3], [4, 5, 6], [7, 8, 9], [450 - 256, 220, 7]])
        for colour in ("red", (1, 2), (0.5, 0.5, 0.5), (1, 2, 300)):
            self.assertRaisesRegex(ValueError, "a colour must be", world.paint, POLE, colour)

    def test_damage_adds_up(self):
        world, hit = sign_world(), Edit.carve(Brush.circle((450, 230), 5), power=2, strengths={ROCK: 3})
        first = world.edit(hit)
        self.assertTrue(first.damaged > 0 and not first.removed)
        self.assertEqual(world.read_damage((450, 230, 1, 1)), 2)
        self.assertEqual(world.edit(hit).removed, {ROCK: first.damaged})
        self.assertRaisesRegex(ValueError, "power", world.carve, POLE, power=0)

    def test_pieces_have_textures_and_break(self):
        world = sign_world()
        before = world.snapshot()
        world.carve(POLE)
        self.assertEqual(world.cut_islands(anchors=isohull.Anchors(regions=[(60, 60, 2, 2)])), [])
        (piece,) = world.cut_severed(before)
        x, y = map(int, piece.to_local((70.5, 65.5)))
        self.assertEqual(piece.read_colours()[y, x].tolist(), [70, 65, 7, 255])
        self.assertEqual((piece.read_colours().shape[:2], piece.bounds[2:]), (piece.samples.shape, (80, 40)))
        self.assertEqual(len(piece.slice((100, 0), (100, 150))), 2)
        shards = piece.shatter((100, 80), 6)
        self.assertGreater(len(shards), 3)
        self.assertAlmostEqual(sum(shard.area for shard in shards) / piece.area, 1, delta=0.15)


class Scenes(Case):
    def test_a_piece_falls_and_settles_with_its_colours(self):
        game = Game()
        self.assertEqual([event.area for event in game.play(1)], [game.world.bounds])
        self.assertEqual(game.scene.blast(POLE).removed, {0: 800})
        self.assertEqual(kinds_of(game.play(60)), ["piece_made"])
        np.testing.assert_allclose(game.scene.piece(1).position, (100, 180), atol=1.5)
        self.assertEqual(kinds_of(game.play(150)), ["piece_settled"])
        np.testing.assert_allclose(game.world.read_colours()[180, 100], (100, 80, 7, 255), atol=2)
        self.assertEqual((game.scene.pieces(), game.scene.piece(1), game.scene.body_of(1)), ([], None, None))
        self.assertRaisesRegex(ValueError, "no piece 1", game.scene.settle, 1)

    def test_options(self):
        game = Game(materials={ROCK: Material(strength=3), 0: Material(density=2)})
        self.assertEqual([bool(game.scene.blast((450, 230), 9, power=2).removed) for _ in range(2)], [False, True])
        game.scene.blast(POLE)
        self.assertAlmostEqual(game.scene.body_of(1).mass, 2 * 80 * 40 / 32**2, delta=0.1)
        hard = Game(materials={0: Material(strength=isohull.UNBREAKABLE)})
        self.assertEqual(hard.scene.blast(POLE, power=255).removed, {})
        for options, kinds in (({"max_pieces": 0}, ["dust"]), ({"anchors": isohull.Anchors(max_side=50)}, [])):
            game = Game(**options)
            game.scene.blast(POLE)
            self.assertEqual(kinds_of(game.play(1)), kinds)

    def test_mistakes_are_named(self):
        self.assertRaisesRegex(ValueError, "pixels_per_meter", Game, isohull.World(sign_picture()))
        self.assertRaisesRegex(TypeError, "pymunk.Space", isohull.Scene, None, sign_world())
        self.assertRaisesRegex(ValueError, "settle_seconds", Game, settle_seconds=-1)
        self.assertRaisesRegex(TypeError, "radius", Game().scene.blast, (1, 2))

    def test_pieces_break_and_go_back(self):
        game = Game()
        scene, before, ground = game.scene, game.scene.snapshot(), game.world.state_hash()
        scene.blast(POLE)
        scene.paint(Brush.circle((100, 80), 5), "000000")
        scene.slice(1, (100, 0), (100, 150))
        events = [(event.kind, event.piece, event.parent) for event in scene.update() if event.debris]
        kinds = ["piece_made", "piece_changed", "piece_broken", "piece_made", "piece_made"]
        self.assertEqual(events, list(zip(kinds, [1, 1, 1, 2, 3], [None, None, None, 1, 1], strict=True)))
        scene.move(2, (300, 50))
        scene.settle(2)
        self.assertTrue(game.world.ground_at((300, 50)).solid)
        scene.shatter(3, scene.piece(3).position, 4)
        self.assertEqual({scene.piece_of(scene.body_of(piece.tag)) - piece.tag for piece in scene.pieces()}, {0})
        scene.restore(before)
        self.assertEqual((scene.pieces(), game.world.state_hash()), ([], ground))
        again, digest = scene.snapshot(), scene.state_hash()
        scene.paint(POLE, "000000")
        self.assertNotEqual(scene.state_hash(), digest)
        scene.roll_back(again)
        self.assertEqual(scene.state_hash(), digest)

    def test_saves_and_joins_go_on_in_mid_air(self):
        host, guest = Game(), Game()
        host.scene.blast(POLE)
        host.play(10)
        join = host.scene.encode_join(sign_world(), game_data=b"turn")
        self.assertLess(len(join), len(host.scene.encode_join()))
        self.assertEqual(guest.scene.apply_join(join), b"turn")
        host.scene.save_as(self.folder / "level.ihw").close()
        with isohull.WorldFile(self.folder / "level.ihw", "r+") as file:
            loaded = Game(isohull.World.from_file(file))
            self.assertTrue(loaded.world.has_colours)
            for game in (host, guest, loaded):
                game.play(10)
                np.testing.assert_allclose(game.scene.piece(1).position, host.scene.piece(1).position, atol=0.01)
                np.testing.assert_array_equal(game.scene.piece(1).read_colours(), host.scene.piece(1).read_colours())
                self.assertEqual(game.world.state_hash(), host.world.state_hash())

    def test_closing_takes_the_bodies_away_and_collecting_does_not(self):
        game = Game()
        with game.scene as scene:
            scene.blast(POLE)
        self.assertEqual((list(game.space.bodies), list(game.space.shapes)), ([], []))
        self.assertRaisesRegex(ValueError, "closed", scene.update)
        scene.close()
        backend = PymunkBackend(game.space)
        backend.scene = isohull.Scene(backend, game.world)
        self.assertEqual(len(backend.scene.pieces()), 1)
        count, gone = len(game.space.shapes), weakref.ref(backend)
        del backend
        gc.collect()
        self.assertEqual((gone(), len(game.space.shapes)), (None, count))

    def test_what_a_back_end_raises_comes_out(self):
        class Faulty(PymunkBackend):
            answer = float

            def angle_of(self, number):
                return self.answer()

        backend = Faulty(pymunk.Space())
        scene = isohull.Scene(backend, sign_world())
        scene.blast(POLE)
        for answer, error in (
            (lambda: 1 / 0, ZeroDivisionError),
            (lambda: "up", TypeError),
            (scene.save, RuntimeError),
        ):
            backend.answer = answer
            self.assertRaises(error, scene.update)
        backend.answer = float
        self.assertEqual(kinds_of(scene.update()), ["piece_made"])

    def test_threads_take_turns_and_a_fork_plays_on(self):
        shared, alone = Game(), Game()
        places = [(200 + 7 * number, 200) for number in range(40)]
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda place: shared.scene.blast(place, 6), places))
        for place in places:
            alone.scene.blast(place, 6)
        self.assertEqual(shared.world.geometry().hash, alone.world.geometry().hash)
        self.assertEqual(len(shared.space.shapes), len(alone.space.shapes))

        def play_on():
            shared.scene.blast(POLE)
            assert kinds_of(shared.play(5)) == ["piece_made"]

        child = multiprocessing.get_context("fork").Process(target=play_on)
        child.start()
        child.join(60)
        self.assertEqual(child.exitcode, 0)

    def test_the_package_works_without_pymunk(self):
        self.assertEqual(self.python("import isohull, sys; print('pymunk' in sys.modules)"), "False\n")
