from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from . import _native
from ._brush import Brush
from ._colours import rgba_of, room_for_colours
from ._geometry import Geometry
from ._types import Bytes, Colour, Point, PointLike, Rect, expect

USUAL_MAX_AREA, USUAL_MAX_SIDE = _native.limits_of_anchors()


def checked_material(material: int) -> int:
    if not 0 <= material <= 255:
        raise ValueError(f"a material must be from 0 to 255, not {material}")
    return material


def checked_hardness(value: int, name: str) -> int:
    if not 1 <= value <= 255:
        raise ValueError(f"{name} must be from 1 to 255, not {value}")
    return value


class Edit:
    """A change to a world, as a value that can be stored, pickled or sent to other players."""

    def __init__(self, native: _native.Edit) -> None:
        self._native = native

    @staticmethod
    def carve(
        brush: Brush, spare: Iterable[int] = (), *, power: int = 1, strengths: Mapping[int, int] | None = None
    ) -> Edit:
        """Removes ground, but for the materials in `spare`.

        strengths: By material, the power that the carves on it must add up to. Those not listed have 1.
        """
        table = [
            (checked_material(material), checked_hardness(strength, "a strength"))
            for material, strength in (strengths or {}).items()
        ]
        spared = [checked_material(material) for material in spare]
        return Edit(_native.Edit.carve(expect(Brush, brush)._native, spared, checked_hardness(power, "power"), table))

    @staticmethod
    def fill(brush: Brush, material: int = 0, colour: Colour | None = None) -> Edit:
        """Adds ground of this material, by default in its plain colour. Ground that is already solid keeps its own."""
        rgba = None if colour is None else rgba_of(colour)
        return Edit(_native.Edit.fill(expect(Brush, brush)._native, checked_material(material), rgba))

    @staticmethod
    def paint(brush: Brush, colour: Colour, spare: Iterable[int] = ()) -> Edit:
        """Blends a colour over the ground, as strongly as its alpha says. It is RGB, RGBA, or such as "#00000080"."""
        spared = [checked_material(material) for material in spare]
        return Edit(_native.Edit.paint(expect(Brush, brush)._native, rgba_of(colour), spared))

    def encode(self) -> bytes:
        """A few portable bytes with a checksum, about 15 for a circle, which every binding reads."""
        return self._native.encode()

    @staticmethod
    def decode(message: bytes) -> Edit:
        """Damaged bytes raise ValueError."""
        return Edit(_native.Edit.decode(bytes(memoryview(message))))

    def __reduce__(self) -> tuple[Callable[[bytes], Edit], tuple[bytes]]:
        return Edit.decode, (self.encode(),)


class Anchors(NamedTuple):
    """What holds ground in place: the world's edges, materials, regions, or being over `max_area` or `max_side` px."""

    left_edge: bool = True
    right_edge: bool = True
    top_edge: bool = False
    bottom_edge: bool = True
    materials: Sequence[int] = ()
    max_area: int = USUAL_MAX_AREA
    max_side: int = USUAL_MAX_SIDE
    regions: Sequence[Rect] = ()


STATE_OF_DEBRIS = ("position", "angle", "velocity", "spin", "is_asleep", "tag")


class Debris:
    """A piece of ground that has come loose. Its shapes are in the px of its own `samples`, and never change.

    Keep these up to date before carving, stamping, encoding or saving it:

    position, angle: Of its centroid in the world, and in radians, clockwise in the picture.
    velocity, spin, is_asleep: isohull only carries these along.
    tag: The game's own number, of 64 bits.
    """

    position: Point
    angle: float
    velocity: Point
    spin: float
    is_asleep: bool
    tag: int

    def __init__(self, native: _native.Debris) -> None:
        self._piece = native
        vars(self).update(zip(STATE_OF_DEBRIS, native.state(), strict=True))

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in STATE_OF_DEBRIS:
            self._placed.report_place()

    @property
    def _placed(self) -> _native.Debris:
        return self._piece.moved(self.position, self.angle, self.velocity, self.spin, self.is_asleep, self.tag)

    @cached_property
    def geometry(self) -> Geometry:
        """Its contours, hulls and polygons."""
        return Geometry(self._piece.geometry())

    @property
    def samples(self) -> Bytes:
        """A read-only view, with an empty border."""
        return self._piece.samples()

    @property
    def materials(self) -> Bytes:
        """One for each sample."""
        return self._piece.materials()

    def read_colours(self, area: Rect | None = None) -> Bytes:
        """Its texture, or an area of it, as (height, width, 4) bytes of RGBA. There is a pixel for each sample."""
        area = self._piece.frame() if area is None else area
        rgba = room_for_colours(area)
        self._piece.read_colours(area, rgba)
        return rgba

    @property
    def bounds(self) -> Rect:
        """Round its solid samples."""
        return self._piece.bounds()

    @property
    def centroid(self) -> Point:
        """In the px of its samples."""
        return self._piece.centroid()

    @property
    def area(self) -> float:
        """In px²."""
        return self._piece.area()

    @property
    def inertia(self) -> float:
        """About the centroid, in px⁴."""
        return self._piece.inertia()

    def to_world(self, point: PointLike) -> Point:
        """Where a point of its samples is in the world."""
        return self._placed.to_world(point)

    def to_local(self, point: PointLike) -> Point:
        """The inverse of `to_world`."""
        return self._placed.to_local(point)

    def edit(self, edit: Edit) -> list[Debris]:
        """The same as `carve`, for any carve or paint."""
        return [Debris(part) for part in self._placed.carve(expect(Edit, edit)._native)]

    def carve(self, brush: Brush, spare: Iterable[int] = ()) -> list[Debris]:
        """The parts that a brush, placed in the world's px, leaves. In its world they are live in its place."""
        return self.edit(Edit.carve(brush, spare))

    def shatter(self, centre: PointLike, shards: int, seed: int = 0) -> list[Debris]:
        """Breaks it into about this many parts round a point of the world, the same way on every machine."""
        return [Debris(part) for part in self._placed.shatter(centre, shards, seed)]

    def slice(self, start: PointLike, end: PointLike) -> list[Debris]:
        """Cuts it along a segment of the world."""
        return [Debris(part) for part in self._placed.slice(start, end)]

    def encode(self) -> bytes:
        """Portable bytes, for `World.decode_debris`."""
        return self._placed.encode()

    def _repr_svg_(self) -> str | None:
        return self.geometry._repr_svg_()

    def __repr__(self) -> str:
        return f"<isohull.Debris of {self.area:g} px² at ({self.position[0]:g}, {self.position[1]:g})>"
