from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._options import Options
from ._records import Chain, Contour, Dropped, Polygon, Triangles, closed_ring, emitted
from ._samples import materials_of, picture_of, warn_of
from ._surface import Surface
from ._types import Channel, ImageLike, Key, Rect

if TYPE_CHECKING:
    from typing_extensions import Unpack

MOST_SHAPES_SHOWN = 50_000
MADE_ON_FIRST_USE = ("_contours", "_polygons", "_chains", "_triangles", "_index")


class Geometry(Surface):
    """The shapes of a bake, as in the command line's JSON. Reading a list that `emit` left out raises ValueError.

    Each list is made when it is first used. Its points are read-only views of one array, and may outlive the geometry.
    Queries need contours or chains. Geometries are equal if their `region` and `hash` are, whatever options led there.
    """

    _contours: list[Contour] | None = None
    _polygons: list[Polygon] | None = None
    _chains: list[Chain] | None = None
    _triangles: list[Triangles] | None = None
    _index: _native.GeometryIndex | None = None

    def __init__(self, native: _native.Geometry) -> None:
        self._native = native

    @property
    def contours(self) -> list[Contour]:
        """Outer rings and holes, sorted by their first point, y then x."""
        if self._contours is None:
            self._contours = emitted("contours", self._native.contours())
        return self._contours

    @property
    def polygons(self) -> list[Polygon]:
        """Convex polygons that cover the solid."""
        if self._polygons is None:
            self._polygons = emitted("polygons", self._native.polygons())
        return self._polygons

    @property
    def chains(self) -> list[Chain]:
        """The outline as Box2D's chain shapes."""
        if self._chains is None:
            self._chains = emitted("chains", self._native.chains())
        return self._chains

    @property
    def triangles(self) -> list[Triangles]:
        """The solid as meshes, for drawing."""
        if self._triangles is None:
            self._triangles = emitted("triangles", self._native.triangles())
        return self._triangles

    @property
    def hash(self) -> str:
        """A digest of the shapes, the same on every machine and in every language: 16 hex digits."""
        return self._native.hash()

    @property
    def width(self) -> int:
        """Of the samples, in px."""
        return self._native.width()

    @property
    def height(self) -> int:
        """Of the samples, in px."""
        return self._native.height()

    @property
    def region(self) -> Rect:
        """The part of the samples or world that the shapes were asked for: x, y, width and height."""
        return self._native.area()

    @property
    def options(self) -> Options:
        """Those of the bake, with the defaults filled in."""
        return self._native.options()

    @property
    def dropped(self) -> Dropped:
        """What `min_area` and fitting to Box2D left out."""
        return self._native.dropped()

    @property
    def rings_over_max_points(self) -> int:
        """How many rings have more than `max_points`, because fewer would break the topology."""
        return self._native.rings_over_max_points()

    def to_json(self) -> str:
        """The text that `isohull bake` prints."""
        return self._native.to_json()

    def to_geojson(self) -> str:
        """The text of a GeoJSON file with a feature for each shape, in px."""
        return self._native.to_geojson()

    def to_svg(self, side: int = 1024) -> str:
        """The text of an SVG picture of the shapes, enlarged by a whole factor as far as `side` px allows."""
        if isinstance(side, (str, os.PathLike)):
            raise TypeError("to_svg takes no file name; it returns the text, for you to write to a file")
        return self._native.to_svg(side)

    @property
    def __geo_interface__(self) -> dict[str, Any]:
        """For `shapely.geometry.shape`: the solids with their holes, or else the polygons, or else the chains."""
        lists = self.options["emit"]
        if "contours" not in lists and "polygons" in lists:
            return {"type": "GeometryCollection", "geometries": [piece.__geo_interface__ for piece in self.polygons]}
        if "contours" not in lists and "chains" in lists:
            lines = [chain.__geo_interface__["coordinates"] for chain in self.chains]
            return {"type": "MultiLineString", "coordinates": lines}
        solids: dict[int | None, list[list[list[float]]]] = {}
        for index, contour in enumerate(self.contours):
            solids.setdefault(contour.parent if contour.hole else index, []).append(closed_ring(contour.points))
        return {"type": "MultiPolygon", "coordinates": list(solids.values())}

    @property
    def _surface(self) -> _native.GeometryIndex:
        if self._index is None:
            self._index = self._native.index()
        return self._index

    def _repr_svg_(self) -> str | None:
        return self.to_svg(512) if self._native.shape_count() <= MOST_SHAPES_SHOWN else None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Geometry):
            return NotImplemented
        return self.region == other.region and self.hash == other.hash

    def __hash__(self) -> int:
        return int(self.hash, 16)

    def __getstate__(self) -> dict[str, Any]:
        state = {name: value for name, value in vars(self).items() if name not in MADE_ON_FIRST_USE}
        return state | {"_native": self._native.encode()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_native.Geometry.decode(state["_native"]))

    def __repr__(self) -> str:
        size = f"{self.width} x {self.height} px"
        return f"<isohull.Geometry of {size}, {self._native.shape_count()} shapes, hash {self.hash}>"


def _names_in(given: str | Sequence[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def bake(
    samples: ImageLike,
    *,
    channel: Channel = "auto",
    key: Key | None = None,
    solid: Sequence[int] = (),
    nodata: float | None = None,
    materials: ImageLike | None = None,
    solid_from: Literal["auto", "art", "shapes", "cells"] = "auto",
    where: str = "",
    layer: str | Sequence[str] = (),
    ldtk_level: str | Sequence[str] = (),
    threads: int = 0,
    **options: Unpack[Options],
) -> Geometry:
    """Traces the outline between solid and empty samples, and makes shapes of it.

    samples: An array of shape (height, width) or (height, width, 1 to 4), a Pillow image, or a file's path or bytes.
        Arrays of uint8, uint16, float32 and bool are read in place, so do not change them meanwhile. NaN and masked
        are empty. A path may also be that of a Tiled map or an LDtk project.
    channel: "alpha", "luma", "red", "green", "blue" or a palette's "index". "auto" takes alpha if any pixel is not
        opaque, and else luma.
    key: A background colour, which is empty while all others are solid: "ff00ff", (255, 0, 255), or "corner" for that
        of the top left pixel. It takes the place of `channel`.
    solid: The palette indices or values that are solid, while all others are empty. In LDtk, the IntGrid values.
    nodata: Pixels of this value are empty, even with `invert`.
    materials: A number from 0 to 255 for each sample, which edges and polygons then carry.
    solid_from: What is solid of a Tiled map's tiles: their "art", their collision "shapes" or their whole "cells".
        "auto" takes the shapes if any placed tile has one, and else the art.
    where: "NAME" takes only the tiles whose property of that name is true, and "NAME=VALUE" those with that value.
    layer: The layers of a map to take, by name. Object layers and layers with parallax count only if they are named.
    ldtk_level: The levels or worlds of an LDtk project to take, by name. The default is depth 0 of its first world.
    threads: 0 uses every core. The result is the same for any number.
    options: `epsilon`, `level`, `emit`, `outline` and the others of `isohull.Options`.

    The command line's hints about likely mistakes come as `BakeWarning`.
    """
    picture = picture_of(samples, channel, key, solid, nodata, options.get("level"))
    of_map = (_names_in(layer), solid_from, where, _names_in(ldtk_level))
    given_materials = None if materials is None else materials_of(materials)
    baked, notes = _native.bake(picture, given_materials, of_map, options, threads)
    if notes:
        warn_of(notes)
    return Geometry(baked)
