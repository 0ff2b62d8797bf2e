from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from . import _native
from ._brush import Brush
from ._geometry import Geometry
from ._types import Bytes, Point, PointLike, expect


def checked_material(material: int) -> int:
    if not 0 <= material <= 255:
        raise ValueError(f"a material must be from 0 to 255, not {material}")
    return material


class Edit:
    """A change to a world, as a value that can be stored, pickled or sent to other players."""

    def __init__(self, native: _native.Edit) -> None:
        self._native = native

    @staticmethod
    def carve(brush: Brush, spare: Iterable[int] = ()) -> Edit:
        """Removes ground, but for the materials in `spare`."""
        return Edit(
            _native.Edit.carve(expect(Brush, brush)._native, [checked_material(material) for material in spare])
        )

    @staticmethod
    def fill(brush: Brush, material: int = 0) -> Edit:
        """Adds ground of this material. Ground that is already solid keeps its own."""
        return Edit(_native.Edit.fill(expect(Brush, brush)._native, checked_material(material)))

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
    """What holds ground in place: edges of the world, materials, or being over `max_area` samples or `max_side` px."""

    left_edge: bool = True
    right_edge: bool = True
    top_edge: bool = False
    bottom_edge: bool = True
    materials: Sequence[int] = ()
    max_area: int = 65_536
    max_side: int = 1024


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
        self._geometry = Geometry(native.geometry())
        vars(self).update(zip(STATE_OF_DEBRIS, native.state(), strict=True))

    def __setattr__(self, name: str, value: object) -> None:
        super().__setattr__(name, value)
        if name in STATE_OF_DEBRIS:
            self._placed.report_place()

    @property
    def _placed(self) -> _native.Debris:
        return self._piece.moved(self.position, self.angle, self.velocity, self.spin, self.is_asleep, self.tag)

    @property
    def geometry(self) -> Geometry:
        """Its contours, hulls and polygons."""
        return self._geometry

    @property
    def samples(self) -> Bytes:
        """A read-only view, with an empty border."""
        return self._piece.samples()

    @property
    def materials(self) -> Bytes:
        """One for each sample."""
        return self._piece.materials()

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

    def carve(self, brush: Brush, spare: Iterable[int] = ()) -> list[Debris]:
        """The parts that a brush, placed in the world's px, leaves. In its world they are live in its place."""
        return [Debris(part) for part in self._placed.carve(Edit.carve(brush, spare)._native)]

    def encode(self) -> bytes:
        """Portable bytes, for `World.decode_debris`."""
        return self._placed.encode()

    def _repr_svg_(self) -> str | None:
        return self._geometry._repr_svg_()

    def __repr__(self) -> str:
        return f"<isohull.Debris of {self.area:g} px² at ({self.position[0]:g}, {self.position[1]:g})>"
