"""Plain results. The compiled module makes them, and passes their members in this order."""

from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._types import Bytes, Point, Points, Rect, Tile

Shape = TypeVar("Shape")


class NotEmittedError(ValueError, AttributeError):
    """A list of shapes was read that the bake was not asked for."""

    def __str__(self) -> str:
        return f'{self.args[0]} were not asked for; add them to emit, as in emit="{self.args[0]}"'


def emitted(name: str, shapes: list[Shape] | None) -> list[Shape]:
    if shapes is None:
        raise NotEmittedError(name)
    return shapes


def closed_ring(points: Points) -> list[list[float]]:
    ring: list[list[float]] = points.tolist()
    return ring + ring[:1]


class Contour(NamedTuple):
    """A closed outline. Outer rings have positive shoelace area, and holes negative.

    points: N x 2, in px. The first is not repeated.
    parent: The index of the contour that directly encloses this one.
    hull: The convex hull. It is empty for holes, and None if hulls were not asked for.
    materials: With materials, the one behind the edge from each point to the next.
    """

    points: Points
    hole: bool
    parent: int | None
    hull: Points | None
    materials: Bytes | None

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Polygon", "coordinates": [closed_ring(self.points)]}


class Polygon(NamedTuple):
    """A strictly convex part of the solid.

    edges: For the edge from each point to the next, whether it is outline, on a tile seam, or a cut through the solid.
    tile: Its column and row; (0, 0) in a whole bake.
    id: In a world's `Changes`, the number by which a later commit removes it.
    """

    points: Points
    edges: tuple[Literal["surface", "seam", "internal"], ...]
    material: int
    tile: Tile
    id: int | None

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "Polygon", "coordinates": [closed_ring(self.points)]}


class Chain(NamedTuple):
    """A stretch of outline. `prev` and `next` are its ghost vertices. `tile` and `id` are as for a `Polygon`."""

    points: Points
    loop: bool
    prev: Point
    next: Point
    materials: Bytes | None
    tile: Tile
    id: int | None

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        return {"type": "LineString", "coordinates": closed_ring(self.points) if self.loop else self.points.tolist()}


class Triangles(NamedTuple):
    """The solid of one outer ring or tile, for drawing. `points[indices]` is the corners of each triangle."""

    points: Points
    indices: NDArray[np.uint32]
    tile: Tile
    id: int | None


class Dropped(NamedTuple):
    """What `min_area` and fitting to Box2D left out. The area is in px²."""

    shapes: int
    area: float


class ConvexPolygon(NamedTuple):
    """`normals[i]` is the outward unit normal of the edge from point i."""

    points: Points
    normals: Points
    centroid: Point
    area: float


class Hit(NamedTuple):
    """A place on the surface.

    normal: Unit, out of the solid.
    fraction: Of the way from a cast's start to its end.
    distance: How far a cast got, or how far the surface is, in px.
    shape: The id of a world's chain, or the index of a geometry's chain or else contour.
    polygon: The same for the polygon behind the surface, if there are polygons.
    """

    point: Point
    normal: Point
    fraction: float
    distance: float
    material: int
    tile: Tile
    shape: int | None
    polygon: int | None


class Ground(NamedTuple):
    """What is at a point. The material is 0 unless it is solid."""

    solid: bool
    material: int


class EditReport(NamedTuple):
    """How many samples an edit removed, by material, and added, and the rectangle round all that changed.

    damaged: The samples that a carve hit, and that have not yet given way.
    """

    removed: dict[int, int]
    added: int
    changed: Rect
    damaged: int = 0


class ShapeDefinition(NamedTuple):
    """A shape for a back end to make, from its body's position.

    points: A convex polygon of 3 to 8, or the 2 of an edge, whose solid is on its left.
    prev, next: The ghosts before and after an edge.
    """

    points: list[Point]
    prev: Point
    next: Point
    friction: float
    restitution: float
    material: int


class Changes:
    """What a commit changed. Drop the shapes whose ids are in `removed`, and then add the others.

    Reading a list that the world's `emit` left out raises ValueError.

    redraw: The px that may look different, at most one rectangle a tile.
    tiles_left: Those that the commit's limit left for later.
    """

    def __init__(
        self,
        removed: list[int],
        polygons: list[Polygon] | None,
        chains: list[Chain] | None,
        triangles: list[Triangles] | None,
        redraw: list[Rect],
        tiles_left: int,
    ) -> None:
        self.removed, self.redraw, self.tiles_left = removed, redraw, tiles_left
        self._polygons, self._chains, self._triangles = polygons, chains, triangles

    @property
    def polygons(self) -> list[Polygon]:
        """The new convex polygons."""
        return emitted("polygons", self._polygons)

    @property
    def chains(self) -> list[Chain]:
        """The new chains."""
        return emitted("chains", self._chains)

    @property
    def triangles(self) -> list[Triangles]:
        """The new meshes."""
        return emitted("triangles", self._triangles)

    def __repr__(self) -> str:
        added = sum(len(shapes or ()) for shapes in (self._polygons, self._chains, self._triangles))
        return f"<isohull.Changes: {len(self.removed)} shapes removed, {added} added, {self.tiles_left} tiles left>"


class HeldSave(NamedTuple):
    """A save that `backup_world` can go back to. Its time is in seconds since 1970, if the file says."""

    number: int
    time: int | None
    bytes: int


class Salvaged(NamedTuple):
    """What `salvage_world` kept and lost. `report` says all of it in lines for people.

    save: The world is as it was after this one, but for the lost tiles.
    lost_tiles: For each, the save that it went back to, or None if it is now the generator's or empty.
    may_lack_tiles: So much of the index is lost that others may be missing too.
    """

    save: int
    lost_saves: int
    lost_tiles: dict[Tile, int | None]
    may_lack_tiles: bool
    damaged_bytes: int
    report: str


class WorldSummary(NamedTuple):
    """What `isohull inspect` prints. Skipped tiles need a generator that was not given, and are not in the hash.

    materials: How many solid samples each material has, by its number.
    """

    hash: str
    tiles: int
    stale_tiles: int
    skipped_tiles: int
    polygons: int
    chains: int
    vertices: int
    bytes: int
    unused_bytes: int
    saves: int
    debris: int
    state_hash: str
    held_saves: list[HeldSave]
    materials: dict[int, int]
