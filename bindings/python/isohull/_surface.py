import math

from . import _native
from ._records import Hit
from ._types import PointLike


class Surface:
    """The questions that a world and a geometry answer about their outline, in px."""

    @property
    def _surface(self) -> "_native.World | _native.GeometryIndex":
        raise NotImplementedError

    def is_inside_shapes(self, point: PointLike) -> bool:
        """Whether the point is on the solid side of the outline."""
        return self._surface.is_inside_shapes(point)

    def ray_cast(self, start: PointLike, end: PointLike) -> Hit | None:
        """Where the segment first passes from empty to solid."""
        return self._surface.ray_cast(start, end)

    def circle_cast(self, start: PointLike, end: PointLike, radius: float) -> Hit | None:
        """Where a moving circle first touches the surface."""
        return self._surface.circle_cast(start, end, radius)

    def nearest_surface(self, point: PointLike, max_distance: float = math.inf) -> Hit | None:
        """The nearest place on the outline. The hit's distance is negative inside the ground."""
        return self._surface.nearest_surface(point, max_distance)

    def ground_below(self, point: PointLike, max_distance: float = math.inf) -> Hit | None:
        """The first floor straight down, towards greater y."""
        return self._surface.ground_below(point, max_distance)

    def overlaps_circle(self, centre: PointLike, radius: float) -> bool:
        """Whether the circle touches the ground, or lies in it."""
        return self._surface.overlaps_circle(centre, radius)

    def overlaps_box(self, centre: PointLike, half_size: PointLike, angle: float = 0) -> bool:
        """The same for a box, turned about its centre by radians, clockwise in the picture."""
        return self._surface.overlaps_box(centre, half_size, angle)
