"""pymunk's own solver judges the shapes that a scene gives it."""

import itertools
import random

import isohull
import numpy as np
import pymunk
from games import POLE, STEP, Game, sign_world
from isohull import Brush
from isohull.pymunk import PymunkBackend
from support import ISLAND, Case

STYLES = ("smooth", "sharp", "blocky")
Y, X = np.mgrid[:400, :1400]


def game_on(mask, style, **options):
    return Game(isohull.World(mask, outline=style, pixels_per_meter=32, tile=64), **options)


class Ground(Case):
    def test_boxes_slide_over_every_seam(self):
        caves_under_a_floor = (Y >= 300) & (np.hypot(X % 90 - 45, Y - 335) > 14)
        for style in STYLES:
            game, chance = game_on(caves_under_a_floor, style), random.Random(1)
            boxes = []
            for size, speed, drop in np.ndindex(3, 3, 4):
                size, speed = (10, 20, 32)[size], (30, 100, 300)[speed]
                place = chance.uniform(30, 80), 299 - size / 2 - (0, 1, 5, 30)[drop]
                boxes.append((game.add(place, size, friction=0, velocity=(speed, 0), group=1), speed))
            game.play(120)
            self.assertEqual([box.position for box, speed in boxes if box.velocity.x < 0.99 * speed], [], style)

    def test_seams_do_not_drag_on_a_slope(self):
        game = game_on(np.clip(255 * (Y - 100 - X / 8) / 4 + 128, 0, 255).astype(np.uint8), "smooth")
        along = pymunk.Vec2d(8, 1).normalized()
        game.space.gravity = 900 * along.perpendicular()
        bodies = []
        for size, speed, is_round in itertools.product((10, 32), (-300, -100, 100, 300), (False, True)):
            place = (700.5, 188) - (size / 2 + 1) * along.perpendicular()
            bodies.append((game.add(place, size, is_round, friction=0, velocity=speed * along, group=1), speed))
            bodies[-1][0].angle = along.angle
        game.play(120)
        np.testing.assert_allclose([body.velocity.dot(along) / speed for body, speed in bodies], 1, atol=0.02)

    def test_nothing_passes_through_a_thin_floor(self):
        for style in STYLES:
            game, chance = game_on((Y >= 300) & (Y < 303), style), random.Random(2)
            bodies = []
            for number in range(90):
                place, speed = (chance.uniform(600, 800), chance.uniform(0, 200)), (0, 600, 3000)[number % 3]
                bodies.append(game.add(place, chance.choice([4, 12, 30]), number % 2, velocity=(0, speed), group=1))
                bodies[-1].angle = chance.uniform(0, 2)
            for _ in range(12):
                game.play(5)
                over_the_floor = [body.position for body in bodies if 0 < body.position.x < 1400]
                self.assertEqual([place for place in over_the_floor if place.y > 300], [], style)
            self.assertGreater(len(over_the_floor), 75)

    def test_a_wall_stops_a_player_whose_velocity_is_set_but_lets_it_fall(self):
        for style, speed, is_round in itertools.product(STYLES, (60, 150, 300), (False, True)):
            game = game_on((Y >= 300) | (X >= 300), style)
            player = game.add((260, 200), 18, is_round, friction=0)
            for _ in range(120):
                player.velocity = speed, player.velocity.y
                game.play(1)
            self.assertLess(player.position.get_distance((291, 291)), 1.5, (style, speed, is_round))

    def test_a_paused_game_may_go_on_updating(self):
        game = game_on(Y >= 300, "smooth")
        shot = game.add((200, 285), velocity=(0, 3000))
        for _ in range(2000):
            game.scene.update(STEP)
        game.play(1)
        self.assertAlmostEqual(shot.position.y, 292, delta=2)

    def test_nothing_sinks_into_a_map(self):
        for style in STYLES:
            game, chance = Game(isohull.World.from_picture(ISLAND, outline=style)), random.Random(3)
            width = game.world.bounds[2]
            places = [(chance.uniform(30, width - 30), chance.uniform(-500, -20)) for _ in range(40)]
            bodies = [game.add(place, chance.choice([8, 12, 20]), chance.random() < 0.5, group=1) for place in places]
            for _ in range(24):
                game.play(5)
                self.assertEqual([body.position for body in bodies if game.world.is_inside_shapes(body.position)], [])

    def test_shards_land_on_a_thin_floor(self):
        for style in STYLES:
            game = game_on((Y >= 390) & (Y < 394), style, settles=False)
            game.scene.build(Brush.rectangle((698, 100, 4, 292)))
            game.scene.build(Brush.circle((700, 60), 50))
            game.scene.blast(Brush.rectangle((690, 112, 20, 278)))
            game.scene.shatter(1, (700, 60), 24)
            count = len(game.scene.pieces())
            game.play(180)
            lowest = [
                max(piece.to_world(point)[1] for point in piece.geometry.contours[0].points)
                for piece in game.scene.pieces()
            ]
            self.assertEqual(len(lowest), count, style)
            self.assertGreater(count, 12)
            self.assertAlmostEqual(max(lowest), 390, delta=1.5, msg=style)

    def test_a_ball_bounces_as_its_own_elasticity_says(self):
        game = Game()
        ball = game.add((300, 100), is_round=True, velocity=(0, 2000))
        next(iter(ball.shapes)).elasticity = 0.5
        game.play(5)
        self.assertAlmostEqual(ball.velocity.y, -1000, delta=60)


class Bodies(Case):
    def test_a_carved_piece_keeps_its_body_and_its_place(self):
        game = Game()
        game.scene.blast(POLE)
        body = game.scene.body_of(1)
        self.assertAlmostEqual(body.mass, 80 * 40 / 32**2, delta=0.05)
        game.scene.move(1, (300, 80), angle=1, velocity=(5, 0), spin=2)
        corner = game.scene.piece(1).to_world((10, 10))
        velocity = body.velocity_at_world_point(corner)
        game.scene.blast(game.scene.piece(1).to_world((80, 20)), 30)
        piece = game.scene.piece(1)
        self.assertIs(game.scene.body_of(1), body)
        self.assertAlmostEqual(body.mass, piece.area / 32**2, places=4)
        self.assertAlmostEqual(sum(shape.area for shape in body.shapes), piece.area, delta=1)
        np.testing.assert_allclose(piece.to_world((10, 10)), corner, atol=1e-3)
        np.testing.assert_allclose(body.local_to_world(body.center_of_gravity), piece.position, atol=0.2)
        np.testing.assert_allclose(body.velocity_at_world_point(corner), velocity, atol=1e-3)

    def test_a_crate_wakes_when_its_ground_goes(self):
        game = Game()
        game.space.sleep_time_threshold = 0.3
        near, far = game.add((300, 190)), game.add((480, 190))
        game.play(90)
        self.assertTrue(near.is_sleeping and far.is_sleeping)
        game.scene.blast((300, 205), 30)
        self.assertTrue(far.is_sleeping)
        game.play(60)
        self.assertGreater(near.position.y, 220)

    def test_building_lifts_a_crate_but_not_a_ghost(self):
        game = Game()
        crate, ghost = game.add((300, 191)), game.add((330, 191))
        next(iter(ghost.shapes)).sensor = True
        game.scene.build(Brush.rectangle((200, 170, 200, 30)))
        self.assertLess(crate.position.y, 163)
        self.assertEqual(ghost.position, (330, 191))
        late = game.add((250, 180))
        self.assertTrue(game.scene.rescue(late))
        self.assertLess(late.position.y, 163)

    def test_a_body_with_no_room_is_reported(self):
        game = Game(isohull.World(np.zeros((800, 800), bool), pixels_per_meter=32))
        crate = game.add((400, 400))
        game.scene.build(Brush.circle((400, 400), 390))
        self.assertEqual([event.body for event in game.play(10) if event.kind == "body_buried"], [crate])
        self.assertEqual(crate.position, (400, 400))

    def test_bodies_wait_for_their_ground_in_the_space(self):
        game = Game(sign_world(tile=64), follow_distance=64)
        player, crate = game.add((30, 190)), game.add((450, 50), velocity=(0, 30), group=5)
        game.scene.follow(player)
        game.play(30)
        self.assertTrue(game.scene.is_held(crate) and crate in game.space.bodies)
        self.assertEqual(crate.position, (450, 50))
        game.scene.watch([(380, 0, 132, 256)])
        self.assertEqual((crate.velocity, next(iter(crate.shapes)).filter), ((0, 30), pymunk.ShapeFilter(5)))
        self.assertEqual(crate.position_func, pymunk.Body.update_position)
        game.play(90)
        self.assertAlmostEqual(crate.position.y, 192, delta=1)
        game.scene.unfollow(player)
        game.play(1)
        self.assertTrue(game.scene.is_held(player))
        game.space.remove(player, *player.shapes)
        game.play(1)
        self.assertEqual(player.position_func, pymunk.Body.update_position)
        self.assertRaisesRegex(ValueError, "add it first", game.scene.follow, player)

    def test_callbacks_may_ask_for_pieces_but_not_edit(self):
        space, seen = pymunk.Space(), []
        space.gravity = 0, 900
        scene = isohull.Scene(PymunkBackend(space, collision_type=9), sign_world())

        def on_contact(contact, space, data):
            seen.extend(scene.piece_of(body) for body in contact.bodies)
            try:
                scene.blast((0, 0), 1)
            except RuntimeError as error:
                seen.append("add_post_step_callback" in str(error))

        space.on_collision(9, 9, begin=on_contact, separate=on_contact)
        scene.blast(POLE)
        for _ in range(60):
            space.step(STEP)
            scene.update()
        self.assertEqual({repr(each) for each in seen}, {"None", "1", "True"})
        seen.clear()
        scene.remove(1)
        self.assertEqual({repr(each) for each in seen}, {"None", "1", "True"})

    def test_a_rope_goes_with_its_piece(self):
        game = Game()
        game.scene.blast(POLE)
        game.space.add(pymunk.PinJoint(game.space.static_body, game.scene.body_of(1)))
        game.scene.remove(1)
        game.play(1)
        self.assertEqual(list(game.space.constraints), [])

    def test_y_may_point_up(self):
        game = Game(y_up=True, origin=(1000, 256))
        game.space.gravity = 0, -900
        crate = game.add((1300, 200), velocity=(0, -3000))
        game.scene.blast(POLE)
        game.play(60)
        np.testing.assert_allclose(crate.position, (1300, 64), atol=2)
        np.testing.assert_allclose(game.scene.piece(1).position, (100, 180), atol=2)
