"""Free points. These take any finite numbers, and decide exactly."""

from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._records import ConvexPolygon
from ._types import Points


class GeoShape(Protocol):
    @property
    def __geo_interface__(self) -> Any: ...


def points_of(given: ArrayLike) -> Points:
    """It also takes OpenCV's N x 1 x 2, and leaves out any z."""
    points = np.asarray(given, np.float64)
    if points.shape == (0,):
        points = points.reshape(0, 2)
    if points.ndim == 3 and points.shape[1] == 1:
        points = points[:, 0]
    if points.ndim != 2 or points.shape[1] not in (2, 3):
        raise ValueError(f"points must have the shape (N, 2), not {points.shape}")
    return np.require(points[:, :2], requirements=("C", "A"))


def simplify(
    points: ArrayLike, epsilon: float = 1, *, closed: bool = False, keep_topology: bool = False, any_start: bool = False
) -> Points:
    """Ramer-Douglas-Peucker: the subset of the points that leaves none further than `epsilon` from its chord.

    closed: The points are a ring. An open line keeps both ends.
    keep_topology: The line does not come to cross or touch itself.
    any_start: A ring may drop its first point, so that the result does not depend on where it starts.
    """
    return _native.simplify_lines([(points_of(points), bool(closed))], epsilon, keep_topology, any_start)[0]


def simplify_lines(
    lines: Iterable[ArrayLike],
    epsilon: float = 1,
    *,
    closed: bool | Iterable[bool] = False,
    keep_topology: bool = False,
    any_start: bool = False,
) -> list[Points]:
    """`simplify` for lines that belong together, such as a polygon and its holes. `closed` is for all, or for each.

    With `keep_topology`, no line comes to cross or touch another, or to pass to its other side.
    """
    arrays = [points_of(line) for line in lines]
    are_closed = closed if isinstance(closed, Iterable) else [closed] * len(arrays)
    paired = list(zip(arrays, map(bool, are_closed), strict=True))
    return _native.simplify_lines(paired, epsilon, keep_topology, any_start)


def convex_hull(points: ArrayLike) -> Points:
    """The convex hull, with positive area, from the rightmost point. Points on one line give its two ends."""
    return _native.convex_hull(points_of(points))


hull = convex_hull  # The manual of 0.1 shows this name.


def make_polygon(points: ArrayLike, *, max_vertices: int = 8, weld_distance: float = 0.0025) -> ConvexPolygon:
    """The hull as Box2D takes it, and as `isohull hull` prints it: welded, and cut down to `max_vertices`."""
    return _native.make_polygon(points_of(points), weld_distance, max_vertices)


def decompose(
    outline: ArrayLike | GeoShape,
    holes: Iterable[ArrayLike] = (),
    *,
    max_vertices: int = 8,
    pixels_per_meter: float = 0,
) -> list[Points]:
    """Cuts a polygon into convex polygons that cover it. Rings that cross or touch raise ValueError, with the place.

    outline: Points in either winding, closed or not, or a polygon or multipolygon of Shapely's.
    pixels_per_meter: Fits them to Box2D's tolerances, with this many of the points' units in a metre.
    """
    given: Any = outline
    shape = getattr(given, "__geo_interface__", None) or {"type": "Polygon", "coordinates": [given]}
    if shape["type"] not in ("Polygon", "MultiPolygon"):
        raise ValueError(f"only a Polygon or a MultiPolygon can be decomposed, not a {shape['type']}")
    given_holes = list(holes)
    pieces = []
    for rings in [shape["coordinates"]] if shape["type"] == "Polygon" else shape["coordinates"]:
        if rings:
            outer, *inner = (points_of(ring) for ring in [*rings, *given_holes])
            pieces += _native.decompose(outer, inner, max_vertices, pixels_per_meter)
    return pieces
