from __future__ import annotations

import os
import warnings
from collections.abc import Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

import numpy as np

from . import _native
from ._atlas import UNTRIMMED, Atlas, read_atlas
from ._geometry import Geometry
from ._keys import without_key
from ._options import Options
from ._samples import full_range_field_of, materials_of, pixels_of
from ._types import Array, Channel, ImageLike, Key, Place

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Frame(Geometry):
    """The shapes of one sprite, from the top left corner of the frame as it was drawn, before any packing.

    name: The atlas's, or the image's file name and the frame's number, or for an array only that number.
    rect: Its x, y, width and height in the sheet. A `rotated` frame takes `height` columns and `width` rows there.
    """

    def __init__(self, native: _native.Geometry, name: str, place: Place, sheet: Array) -> None:
        super().__init__(native)
        self.name = name
        self.rect, self.rotated, self._untrimmed = place
        self._sheet = sheet

    def __repr__(self) -> str:
        return f"<isohull.Frame {self.name!r} at {self.rect}, {self._native.shape_count()} shapes>"


def file_of(image: ImageLike) -> PurePath:
    return PurePath(image if isinstance(image, (str, os.PathLike)) else getattr(image, "filename", None) or "")


def make_names_unique(frames: list[Frame]) -> None:
    last_number: dict[str, int] = {}
    for frame in frames:
        wanted = frame.name
        while frame.name in last_number:
            last_number[wanted] += 1
            frame.name = f"{wanted}-{last_number[wanted]}"
        last_number[frame.name] = 1


def grid_places(
    sheet: Array, name: str, grid: int | Sequence[int] | None, margin: int, spacing: int
) -> list[tuple[str, Place]]:
    height, width = sheet.shape
    if grid is None:
        return [(name or "0", ((0, 0, width, height), False, UNTRIMMED))]
    sides = np.asarray(grid)
    if sides.dtype.kind not in "iu" or sides.shape not in ((), (2,)):
        raise TypeError(f"grid must be a frame's (width, height) in whole px, not {grid!r}")
    places = _native.grid_frames(width, height, np.broadcast_to(sides, 2).tolist(), margin, spacing)
    x, y, columns, rows = places[-1][0]
    if max(width - x - columns, height - y - rows) > margin + spacing:
        sizes = f"the sheet is {width} x {height} px, and the grid ends at {x + columns} x {y + rows}"
        warnings.warn(f"{sizes}; check grid, which is a frame's (width, height), margin and spacing", stacklevel=3)
    return [(f"{name}_{number}" if name else str(number), place) for number, place in enumerate(places)]


def warn_if_opaque(alpha: Array, key: Key | None) -> None:
    # One pixel settles it for most sheets.
    if alpha.size == 0 or alpha[0, 0] == 0 or not alpha.all():
        return
    lack = "no transparency" if key is None else "no pixel of the key's colour"
    advice = 'key="corner" leaves out a background colour, and channel="luma" reads a mask'
    warnings.warn(f"the sheet has {lack}, so each frame is its whole rectangle; {advice}", stacklevel=3)


def textures_to_bake(atlas: Atlas, sheet: ImageLike | None) -> list[tuple[ImageLike, list[tuple[str, Place]]]]:
    textures = read_atlas(atlas)
    if sheet is None:
        if not all(image.name for image, _ in textures):
            raise ValueError("the atlas does not name its image, so pass that too")
        return [(image, places) for image, places in textures]
    if len(textures) > 1:
        textures = [(image, places) for image, places in textures if image.name == file_of(sheet).name]
        if not textures:
            raise ValueError("the atlas has several textures: pass the path of one, or no image")
    return [(sheet, places) for _, places in textures]


def sprites(
    sheet: ImageLike | None = None,
    *,
    grid: int | Sequence[int] | None = None,
    margin: int = 0,
    spacing: int = 0,
    atlas: Atlas | None = None,
    channel: Channel | None = None,
    key: Key | None = None,
    materials: ImageLike | None = None,
    threads: int = 0,
    **options: Unpack[Options],
) -> list[Frame]:
    """Bakes each frame of a sheet alone, as `isohull sprites` does. With no grid or atlas, the image is one frame.

    sheet: What `bake` takes. It may be left out if the atlas names it.
    grid: The frames' (width, height), or one number for both. They go row by row, and empty ones are listed too.
        `margin` lies round them all, and `spacing` between them.
    atlas: The JSON of TexturePacker or Aseprite, as a path or as a dict. Trimming and rotation are undone.
    channel: The default is alpha, so an opaque image in colour is solid all over. A grey one is its own samples.
    key: A background colour to leave out, as for `bake`.
    options: As for `bake`, but the defaults are outline="sharp" and emit="contours,polygons".
    """
    if atlas is None and sheet is not None and file_of(sheet).suffix.lower() == ".json":
        atlas, sheet = file_of(sheet), None
    if atlas is not None and grid is not None:
        raise ValueError("give a grid or an atlas, not both")
    if grid is None and (margin or spacing):
        raise ValueError("margin and spacing need a grid")
    pages: Sequence[tuple[ImageLike, list[tuple[str, Place]] | None]]
    if atlas is not None:
        pages = textures_to_bake(atlas, sheet)
    elif sheet is not None:
        pages = [(sheet, None)]
    else:
        raise TypeError("sprites() needs a sheet or an atlas")
    options.setdefault("outline", "sharp")
    options.setdefault("emit", "contours,polygons")
    level = options.get("level")

    frames: list[Frame] = []
    for image, named in pages:
        pixels = pixels_of(image, channel == "index") if key is None else without_key(image, key)
        read: Channel = "alpha" if key is not None else channel or ("auto" if pixels.ndim == 2 else "alpha")
        samples, options["level"] = full_range_field_of(pixels, read, level)
        if named is None:
            named = grid_places(samples, file_of(image).stem, grid, margin, spacing)
        baked = _native.bake_frames(samples, materials_of(materials), [place for _, place in named], options, threads)
        frames += [Frame(shapes, name, place, pixels) for shapes, (name, place) in zip(baked, named, strict=True)]
        if read == "alpha" and channel is None:
            warn_if_opaque(samples, key)
    make_names_unique(frames)
    return frames
