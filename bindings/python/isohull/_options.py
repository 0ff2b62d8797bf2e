from collections.abc import Iterable
from typing import Literal, TypedDict


class Options(TypedDict, total=False):
    """The keywords that decide the geometry. They are the command line's flags, with `_` for `-`.

    level: Samples above this are solid. The default is half the maximum of uint8 or uint16. For other numbers it is
        0.5 if all are at least 0 and under 2, and else 0.
    invert: Samples below the level are solid instead.
    epsilon: How far the outline may move when it is simplified, in px. The default is 1.
    min_area: Removes specks and pinholes smaller than this, in px².
    emit: The lists to give, of "contours", "hulls", "polygons", "chains" and "triangles", as a list or with commas.
        The default is contours and hulls, or per tile, chains and polygons.
    per_tile: Cuts shapes at tile seams, as a world does. It gives no contours or hulls.
    tile: The side of a tile, 1 to 4096 px. The default is 128.
    max_vertices: The most vertices of a convex polygon, 3 to 8.
    pixels_per_meter: Fits polygons and chains to Box2D's tolerances at this scale. Points stay in px.
    max_chain_vertices: Splits chains that are longer than this.
    outline: "smooth" for soft edges, which is the default, "sharp" for drawn art, or "blocky" for whole pixels.
    with_materials: Gives each edge and polygon the material behind it. Passing materials sets it.
    max_points: Brings each ring to at most this many vertices, where topology allows.
    """

    level: float | None
    invert: bool
    epsilon: float
    min_area: float
    emit: str | Iterable[str]
    per_tile: bool
    tile: int
    max_vertices: int
    pixels_per_meter: float
    max_chain_vertices: int
    outline: Literal["smooth", "sharp", "blocky"]
    with_materials: bool
    max_points: int
