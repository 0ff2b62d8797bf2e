"""Levels and bodies for the tests of scenes. They need pymunk, and fail without it."""

import isohull
import numpy as np
import pymunk

STEP = 1 / 60
ROCK = 2
POLE = isohull.Brush.rectangle((96, 100, 8, 100))


def sign_picture():
    """A block of 80 x 40 px at (60, 60) on a pole, over ground from y = 200. Red and green tell the place."""
    y, x = np.mgrid[:256, :512]
    solid = (y >= 200) | ((abs(x - 99.5) < 40) & (abs(y - 79.5) < 20)) | ((abs(x - 99.5) < 4) & (y >= 100))
    return np.dstack([x % 256, y, np.full_like(x, 7), 255 * solid]).astype(np.uint8)


def sign_world(**options):
    """Its ground is rock from x = 400 on."""
    materials = np.where(np.mgrid[:256, :512][1] >= 400, ROCK, 0)
    return isohull.World.from_picture(sign_picture(), materials=materials, **options)


class Game:
    def __init__(self, world=None, **options):
        self.space = pymunk.Space()
        self.space.gravity = 0, 900
        self.world = sign_world() if world is None else world
        self.scene = isohull.Scene(self.space, self.world, **options)

    def add(self, position, size=16, is_round=False, friction=0.7, velocity=(0, 0), group=0):
        body = pymunk.Body(1, pymunk.moment_for_box(1, (size, size)))
        body.position, body.velocity = position, velocity
        shape = pymunk.Circle(body, size / 2) if is_round else pymunk.Poly.create_box(body, (size, size))
        shape.friction, shape.filter = friction, pymunk.ShapeFilter(group)
        self.space.add(body, shape)
        return body

    def play(self, frames):
        events = []
        for _ in range(frames):
            self.space.step(STEP)
            events += self.scene.update(STEP)
        return events


def kinds_of(events):
    return [event.kind for event in events if event.kind != "ground_changed"]
