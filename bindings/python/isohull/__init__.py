"""Terrain bitmaps and sprites to physics geometry.

    geometry = isohull.bake(array, epsilon=1)
    geometry.contours[0].points  # An N x 2 array of x and y.

Start with `bake`, `sprites`, `World`, `Scene` or `generate_world`. Places are pixels from the top left, with y down.
A bad argument or a damaged file raises ValueError or TypeError, and a file that cannot be read or written, OSError.
"""

import os as _os

from . import _native
from ._backend import Backend, BodyState
from ._brush import Brush
from ._edits import Anchors, Debris, Edit
from ._files import WorldFile, backup_world, change_generator, generate_world, merge_worlds, prune_world, salvage_world
from ._generator import Generator
from ._geometry import Geometry, bake
from ._native import BodyKind, SceneSnapshot, Snapshot
from ._options import Options
from ._points import convex_hull, decompose, hull, make_polygon, simplify, simplify_lines
from ._records import (
    Chain,
    Changes,
    Contour,
    ConvexPolygon,
    Dropped,
    EditReport,
    Ground,
    HeldSave,
    Hit,
    Polygon,
    Salvaged,
    ShapeDefinition,
    Triangles,
    WorldSummary,
)
from ._samples import BakeWarning
from ._scene import UNBREAKABLE, Material, Scene, SceneEvent
from ._sprites import Frame, contact_sheet, sprites
from ._world import World

__all__ = [
    "UNBREAKABLE",
    "Anchors",
    "Backend",
    "BakeWarning",
    "BodyKind",
    "BodyState",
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
    "HeldSave",
    "Hit",
    "Material",
    "Options",
    "Polygon",
    "Salvaged",
    "Scene",
    "SceneEvent",
    "SceneSnapshot",
    "ShapeDefinition",
    "Snapshot",
    "Triangles",
    "World",
    "WorldFile",
    "WorldSummary",
    "backup_world",
    "bake",
    "change_generator",
    "contact_sheet",
    "convex_hull",
    "decompose",
    "generate_world",
    "hull",
    "make_polygon",
    "merge_worlds",
    "prune_world",
    "salvage_world",
    "simplify",
    "simplify_lines",
    "sprites",
]

__version__: str = _native.version

if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )
