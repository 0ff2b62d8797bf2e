"""The back end for pymunk 7. `isohull.Scene(space, world)` makes one by itself."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakValueDictionary

import pymunk
from pymunk import Body, Shape, ShapeFilter, Vec2d

from ._backend import Backend, BodyState
from ._native import BodyKind
from ._pymunk_steps import keep_from_pressing, next_step_of
from ._records import ShapeDefinition
from ._types import Point

__all__ = ["PymunkBackend"]

KINDS = {Body.DYNAMIC: BodyKind.DYNAMIC, Body.KINEMATIC: BodyKind.KINEMATIC, Body.STATIC: BodyKind.FIXED}
# In px. A body that has sunk further than this may catch on a seam, and a scene lets no step end deeper.
EDGE_RADIUS = 1.5
# In radians. With neighbours exactly in line, rounding could drop the contacts on both sides of a seam.
NEIGHBOUR_TILT = 1e-3
SHARP_TURN = math.radians(30)
EVERYTHING = ShapeFilter()
NOTHING = ShapeFilter(categories=0, mask=0)


class Frozen(NamedTuple):
    """What a disabled body had. pymunk cannot disable one, and a game expects to find its bodies in the space."""

    velocity_func: Callable[[Body, Vec2d, float, float], None]
    position_func: Callable[[Body, float], None]
    filters: WeakKeyDictionary[Shape, ShapeFilter]


def stand_still(*arguments: object) -> None:
    pass


# All back ends share these, so that the scenes of one space agree. A number is never used again.
new_numbers = itertools.count(1)
numbers: WeakKeyDictionary[Body, int] = WeakKeyDictionary()
bodies: WeakValueDictionary[int, Body] = WeakValueDictionary()
frozen: WeakKeyDictionary[Body, Frozen] = WeakKeyDictionary()


def freeze(body: Body) -> None:
    filters = WeakKeyDictionary({shape: shape.filter for shape in body.shapes})
    frozen[body] = Frozen(body.velocity_func, body.position_func, filters)
    body.velocity_func = body.position_func = stand_still
    for shape in body.shapes:
        shape.filter = NOTHING


def thaw(body: Body) -> None:
    if body not in frozen:
        return
    body._velocity_func = body._position_func = None  # Or pymunk would go on giving ours after a default is set.
    body.velocity_func, body.position_func, filters = frozen.pop(body)
    for shape, shape_filter in filters.items():
        shape.filter = shape_filter


def towards_neighbour(along: Vec2d, turn: float, side: int) -> Vec2d:
    """The way on from the start of an edge if `side` is -1, or from its end if that is 1. Zero at a true corner."""
    if abs(turn) >= SHARP_TURN:
        return Vec2d.zero()
    return side * along.rotated(side * (max(turn, 0) + NEIGHBOUR_TILT))


def segments_under(body: Body, edge: ShapeDefinition) -> list[Shape]:
    """A thick segment inside the ground, whose side is the edge, and a thin one along its middle.

    Bodies slide on the thick one, whose ends pymunk ignores where it has neighbours. A polygon would lift them a little
    at every seam. But pymunk may also ignore a body that has sunk to the middle, so the thin one has no neighbours.
    """
    start, end = (Vec2d(*point) for point in edge.points)
    along, length = (end - start).normalized(), (end - start).length
    turns = (start - edge.prev).get_angle_between(along), along.get_angle_between(edge.next - end)
    # To meet its neighbour, it stops this many radii short of a convex corner, and goes on past a concave one.
    cuts = [max(math.tan(turn / 2), -1) for turn in turns]
    # It is thinner where that would blunt a spike or use up the edge.
    radius = min(EDGE_RADIUS / max(1, *cuts), length / (1 + sum(max(cut, 0) for cut in cuts)))
    first = start + radius * (along.perpendicular() + cuts[0] * along)
    last = end + radius * (along.perpendicular() - cuts[1] * along)
    thick = pymunk.Segment(body, first, last, radius)
    thick.set_neighbors(first + towards_neighbour(along, turns[0], -1), last + towards_neighbour(along, turns[1], 1))
    return [thick, pymunk.Segment(body, first, last, 0)]


def outline_of(shape: Shape) -> tuple[list[Vec2d], float]:
    if isinstance(shape, pymunk.Circle):
        return [shape.offset], shape.radius
    if isinstance(shape, pymunk.Segment):
        return [shape.a, shape.b], shape.radius
    assert isinstance(shape, pymunk.Poly)
    return shape.get_vertices(), shape.radius


class PymunkBackend(Backend[Body]):
    """Make one yourself to give the ground and its pieces a `collision_type` or a `shape_filter`."""

    has_continuous_collision = False

    def __init__(self, space: pymunk.Space, *, collision_type: int = 0, shape_filter: ShapeFilter = EVERYTHING) -> None:
        self.space = space
        self.collision_type = collision_type
        self.shape_filter = shape_filter
        self._shapes: dict[int, dict[int, Sequence[Shape]]] = {}

    def world_id(self) -> int:
        return id(self.space)

    def is_stepping(self) -> bool:
        return self.space._locked

    def number_of(self, body: Body) -> int:
        if not isinstance(body, Body):
            raise TypeError(f"expected pymunk.Body, not {type(body).__name__}")
        if body not in numbers:
            numbers[body] = next(new_numbers)
            bodies[numbers[body]] = body
        return numbers[body]

    def body_of(self, number: int) -> Body:
        return bodies[number]

    def generation_of(self, number: int) -> int:
        body = bodies.get(number)
        if body is not None and body.space is None:
            thaw(body)  # The game may add it again.
        return int(body is not None and body.space is self.space)

    def create_static(self, position: Point) -> int:
        return self._add(Body(body_type=Body.STATIC), position, 0)

    def create_dynamic(self, position: Point, angle: float, is_asleep: bool) -> int:
        return self._add(Body(mass=1, moment=1), position, angle)

    def _add(self, body: Body, position: Point, angle: float) -> int:
        body.angle, body.position = angle, position
        self.space.add(body)
        self._shapes[self.number_of(body)] = {}
        return numbers[body]

    def destroy(self, number: int) -> None:
        body = bodies[number]
        attached = [*body.constraints, *body.shapes]
        self.space.remove(*(each for each in attached if each in self.space.constraints or each in self.space.shapes))
        self.space.remove(body)
        del self._shapes[number]

    def add_shape(self, number: int, shape: ShapeDefinition) -> int:
        body = bodies[number]
        parts = segments_under(body, shape) if len(shape.points) == 2 else [pymunk.Poly(body, shape.points)]
        for made in parts:
            # pymunk multiplies those of two shapes. So two of one material get its friction, and plain ground leaves
            # the bounce to the body.
            made.friction = math.sqrt(shape.friction)
            made.elasticity = shape.restitution or float(body.body_type == Body.STATIC)
            made.collision_type = self.collision_type
            made.filter = self.shape_filter
            if body in frozen:
                frozen[body].filters[made], made.filter = made.filter, NOTHING
        self.space.add(*parts)
        self._shapes[number][id(parts[0])] = parts
        return id(parts[0])

    def remove_shape(self, number: int, shape: int) -> None:
        for removed in self._shapes[number].pop(shape):
            self.space.remove(removed)
            removed.body = None

    def state_of(self, number: int) -> BodyState:
        body = bodies[number]
        to_centre = body.center_of_gravity.rotated(body.angle)
        motion = body.velocity, body.angular_velocity
        return BodyState(body.position, *motion, to_centre, body.is_sleeping, body in frozen, KINDS[body.body_type])

    def angle_of(self, number: int) -> float:
        return bodies[number].angle

    def _solid_shapes(self, body: Body) -> list[Shape]:
        return [shape for shape in body.shapes if shape.space is self.space and not shape.sensor]

    def box_of(self, number: int) -> tuple[Point, Point]:
        body = bodies[number]
        boxes = [shape.cache_bb() for shape in self._solid_shapes(body)] or [pymunk.BB(*body.position, *body.position)]
        low_x, low_y, high_x, high_y = zip(*boxes, strict=True)
        return (min(low_x), min(low_y)), (max(high_x), max(high_y))

    def parts_of(self, number: int) -> Sequence[tuple[Sequence[Point], float]]:
        body = bodies[number]
        filters = frozen[body].filters if body in frozen else WeakKeyDictionary()
        outlines = [
            outline_of(shape)
            for shape in self._solid_shapes(body)
            if not filters.get(shape, shape.filter).rejects_collision(self.shape_filter._replace(group=0))
        ]
        return [([body.local_to_world(point) for point in points], radius) for points, radius in outlines]

    def set_place(self, number: int, position: Point, angle: float) -> None:
        body = bodies[number]
        body.angle, body.position = angle, position  # In this order, because it turns about its centre of gravity.
        self.space.reindex_shapes_for_body(body)

    def set_motion(self, number: int, velocity: Point, spin: float) -> None:
        body = bodies[number]
        body.velocity, body.angular_velocity = velocity, spin

    def set_mass(self, number: int, mass: float, centre: Point, inertia: float) -> None:
        body = bodies[number]
        position, velocity = body.position, body.velocity_at_local_point(centre)
        body.mass, body.moment, body.center_of_gravity = mass, inertia, centre
        body.position, body.velocity = position, velocity

    def set_enabled(self, number: int, is_enabled: bool) -> None:
        body = bodies[number]
        if is_enabled:
            thaw(body)
        elif body not in frozen:
            freeze(body)

    def set_awake(self, number: int, is_awake: bool) -> None:
        # A body that is left awake sleeps again by itself, if the space lets any.
        if is_awake:
            bodies[number].activate()

    def shorten_next_step(self, number: int, share: float) -> None:
        next_step_of(bodies[number]).share = share

    def prepare_next_step(self) -> None:
        def is_ground(body: Body) -> bool:
            return body.body_type == Body.STATIC and numbers.get(body) in self._shapes

        for number in self.moving_bodies():
            if number not in self._shapes:
                keep_from_pressing(bodies[number], is_ground)

    def bodies_in(self, low: Point, high: Point) -> Sequence[int]:
        found = dict.fromkeys(shape.body for shape in self.space.bb_query(pymunk.BB(*low, *high), EVERYTHING))
        return [self.number_of(body) for body in found if body is not None and body not in frozen]

    def moving_bodies(self) -> Sequence[int]:
        dynamic = (body for body in self.space.bodies if body.body_type == Body.DYNAMIC)
        return [self.number_of(body) for body in dynamic if not body.is_sleeping and body not in frozen]

    def bodies_relying_on(self, number: int) -> Sequence[int]:
        body = bodies[number]
        others = [end for joint in body.constraints if joint in self.space.constraints for end in (joint.a, joint.b)]
        if body.is_sleeping:
            body.each_arbiter(lambda contact: others.extend(contact.bodies))
        return [self.number_of(other) for other in others if other is not body and other.body_type == Body.DYNAMIC]
