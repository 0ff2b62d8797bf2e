"""pymunk moves bodies before it solves their contacts. This keeps that move from taking them into the ground."""

from __future__ import annotations

from collections.abc import Callable
from weakref import WeakSet

from pymunk import Arbiter, Body, ContactPoint, Vec2d

# In px. The solver leaves less than this, and to change a velocity for it would keep the body from sleeping.
LEAST_PRESS = 0.1
# In px. A body that rests is less deep in the ground.
PRESSED_DEPTH = 0.5

# The bodies whose last step would have gone into the ground.
pressing: WeakSet[Body] = WeakSet()


class NextStep:
    """Stands in for a body's `position_func` for one step. The body keeps its velocity."""

    def __init__(self, usual: Callable[[Body, float], None]) -> None:
        self.usual = usual
        self.share = 1.0
        # Where it touches the ground, and the way into that.
        self.contacts: list[tuple[Vec2d, Vec2d]] = []

    def __call__(self, body: Body, seconds: float) -> None:
        body._position_func = None
        body.position_func = self.usual
        velocity = body.velocity
        for point, inwards in self.contacts:
            speed = body.velocity_at_world_point(point).dot(inwards)
            if speed * seconds > LEAST_PRESS:
                body.velocity -= speed * inwards
        self.usual(body, self.share * seconds)
        if body.velocity != velocity:
            body.velocity = velocity
            pressing.add(body)
        else:
            pressing.discard(body)


def next_step_of(body: Body) -> NextStep:
    step = body.position_func
    if not isinstance(step, NextStep):
        body.position_func = step = NextStep(step)
    return step


def keep_from_pressing(body: Body, is_ground: Callable[[Body], bool]) -> None:
    """A game that keeps setting a velocity into the ground would push the body through. This stops it there."""
    touches: list[tuple[ContactPoint, Vec2d]] = []

    def note(arbiter: Arbiter) -> None:
        if is_ground(arbiter.bodies[1]):
            contact = arbiter.contact_point_set
            touches.extend((point, contact.normal) for point in contact.points)

    body.each_arbiter(note)
    if body in pressing or any(point.distance < -PRESSED_DEPTH for point, _ in touches):
        next_step_of(body).contacts = [(point.point_a, inwards) for point, inwards in touches]
