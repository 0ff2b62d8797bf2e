from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from ._native import BodyKind
from ._records import ShapeDefinition
from ._types import Point

Body = TypeVar("Body")


class BodyState(NamedTuple):
    """What a scene reads of a body. The velocity is that of its centre of mass, which is that far from its position."""

    position: Point
    velocity: Point = (0, 0)
    spin: float = 0
    to_centre_of_mass: Point = (0, 0)
    is_asleep: bool = False
    is_disabled: bool = False
    kind: BodyKind = BodyKind.DYNAMIC


class Backend(ABC, Generic[Body]):
    """One world of a physics engine, for a `Scene`. It converts, and decides nothing.

    Bodies and shapes are numbers of your own, over 0. Lengths are in the engine's units, and angles turn from its x
    axis towards its y axis. What a method raises comes out of the scene's call.

    units_per_meter: 0 if the engine works in the world's px.
    has_edges, has_polygons: What the ground is made of.
    has_continuous_collision: Without it, the scene calls `shorten_next_step` for bodies that would pass the ground.
    """

    units_per_meter: float = 0
    has_edges = True
    has_polygons = False
    has_continuous_collision = True

    def world_id(self) -> int:
        """A number that all back ends of this physics world give, and no others."""
        return id(self)

    def is_stepping(self) -> bool:
        """Whether the engine is in a step, during which a scene refuses to change anything."""
        return False

    @abstractmethod
    def number_of(self, body: Body) -> int:
        """The number of one of the engine's own bodies."""

    @abstractmethod
    def body_of(self, number: int) -> Body:
        """The inverse of `number_of`."""

    @abstractmethod
    def generation_of(self, number: int) -> int:
        """0 if the body no longer exists, or else what tells it from others that have had its number, such as 1."""

    @abstractmethod
    def create_static(self, position: Point) -> int:
        """Makes a static body without shapes."""

    @abstractmethod
    def create_dynamic(self, position: Point, angle: float, is_asleep: bool) -> int:
        """Makes a dynamic body. Its shapes and its mass follow."""

    @abstractmethod
    def destroy(self, number: int) -> None:
        """Destroys a body with its shapes, and wakes what touched it."""

    @abstractmethod
    def add_shape(self, number: int, shape: ShapeDefinition) -> int:
        """Adds a shape, whose number need only differ from those of the body's other shapes."""

    @abstractmethod
    def remove_shape(self, number: int, shape: int) -> None:
        """Destroys a shape, and wakes what touched it."""

    @abstractmethod
    def state_of(self, number: int) -> BodyState:
        """Where a body is and how it moves."""

    @abstractmethod
    def angle_of(self, number: int) -> float:
        """In radians."""

    @abstractmethod
    def box_of(self, number: int) -> tuple[Point, Point]:
        """The low and the high corner of a box round its shapes, apart from sensors."""

    @abstractmethod
    def parts_of(self, number: int) -> Sequence[tuple[Sequence[Point], float]]:
        """Its shapes that collide with the ground. Each is all within a radius of convex points of the world."""

    @abstractmethod
    def set_place(self, number: int, position: Point, angle: float) -> None:
        """Moves it there at once."""

    @abstractmethod
    def set_motion(self, number: int, velocity: Point, spin: float) -> None:
        """Sets the velocity of its centre of mass, and its spin."""

    @abstractmethod
    def set_mass(self, number: int, mass: float, centre: Point, inertia: float) -> None:
        """In kg, and kg times square units about `centre`. Each point keeps its place and its velocity."""

    @abstractmethod
    def set_enabled(self, number: int, is_enabled: bool) -> None:
        """A disabled body neither moves nor collides."""

    def set_awake(self, number: int, is_awake: bool) -> None:  # noqa: B027
        """Wakes it, or puts it to sleep. An engine whose bodies never sleep need not override this."""

    def shorten_next_step(self, number: int, share: float) -> None:
        """Makes it go only this share of its way in the next step, and keep its velocity."""
        raise NotImplementedError("a back end without continuous collision needs shorten_next_step")

    def prepare_next_step(self) -> None:  # noqa: B027
        """Called once in each update of a scene. Most engines need nothing here."""

    @abstractmethod
    def bodies_in(self, low: Point, high: Point) -> Sequence[int]:
        """The enabled bodies of every kind with a shape in the box. It may add some that are only near."""

    @abstractmethod
    def moving_bodies(self) -> Sequence[int]:
        """The dynamic bodies that the last step may have moved."""

    def bodies_relying_on(self, number: int) -> Sequence[int]:
        """The dynamic bodies that are jointed to this one, or touch it and sleep. By default, none."""
        return []
