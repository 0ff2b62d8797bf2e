"""Terrain bitmaps and sprites to physics geometry.

    geometry = isohull.bake(array, epsilon=1)
    geometry.contours[0].points  # An N x 2 array of x and y.

Start with `bake`, `sprites`, `World` or `generate_world`. Places are in pixels from the top left corner, with y down.
A bad argument or a damaged file raises ValueError or TypeError, and a file that cannot be read or written, OSError.
"""

import os as _os

from . import _native
from ._contact_sheet import contact_sheet
from ._edits import Anchors, Brush, Debris, Edit
from ._files import WorldFile, generate_world, merge_worlds
from ._generator import Generator
from ._geometry import Geometry, bake
from ._native import Snapshot
from ._options import Options
from ._points import decompose, hull, make_polygon, simplify, simplify_lines
from ._records import (
    Chain,
    Changes,
    Contour,
    ConvexPolygon,
    Dropped,
    EditReport,
    Ground,
    Hit,
    Polygon,
    Triangles,
    WorldSummary,
)
from ._sprites import Frame, sprites
from ._world import World

__all__ = [
    "Anchors",
    "Brush",
    "Chain",
    "Changes",
    "Contour",
    "ConvexPolygon",
    "Debris",
    "Dropped",
    "Edit",
    "EditReport",
    "Frame",
    "Generator",
    "Geometry",
    "Ground",
    "Hit",
    "Options",
    "Polygon",
    "Snapshot",
    "Triangles",
    "World",
    "WorldFile",
    "WorldSummary",
    "bake",
    "contact_sheet",
    "decompose",
    "generate_world",
    "hull",
    "make_polygon",
    "merge_worlds",
    "simplify",
    "simplify_lines",
    "sprites",
]

__version__: str = _native.version

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(after_in_child=_native.forget_engines)
