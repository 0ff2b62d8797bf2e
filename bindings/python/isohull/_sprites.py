from __future__ import annotations

import importlib
import io
import itertools
import json
import os
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._geometry import Geometry
from ._options import Options
from ._samples import materials_of, picture_of, warn_of
from ._types import Bytes, Channel, ImageLike, Key, Path, Picture, Place

if TYPE_CHECKING:
    from typing_extensions import Unpack

INK = "#0f172a"


class Frame(Geometry):
    """The shapes of one sprite, from the top left corner of the frame as it was drawn, before any packing.

    name: The atlas's, or the image's file name and the frame's number, or for an array only that number.
    rect: Its x, y, width and height in the sheet. A `rotated` frame takes `height` columns and `width` rows there.
    """

    def __init__(
        self, native: _native.Geometry, name: str, place: Place, sheet: tuple[Picture, Bytes | None, Options]
    ) -> None:
        super().__init__(native)
        self.name = name
        self.rect, self.rotated = place[0], place[1]
        self._place = place
        self._sheet = sheet

    def __repr__(self) -> str:
        return f"<isohull.Frame {self.name!r} at {self.rect}, {self._native.shape_count()} shapes>"


def grid_of(grid: int | Sequence[int] | None, margin: int, spacing: int) -> tuple[int, int, int, int] | None:
    if grid is None:
        if margin or spacing:
            raise ValueError("margin and spacing need a grid")
        return None
    sides = np.asarray(grid)
    if sides.dtype.kind not in "iu" or sides.shape not in ((), (2,)):
        raise TypeError(f"grid must be a frame's (width, height) in whole px, not {grid!r}")
    width, height = np.broadcast_to(sides, 2).tolist()
    return width, height, margin, spacing


def sprites(
    sheet: ImageLike | None = None,
    *,
    grid: int | Sequence[int] | None = None,
    margin: int = 0,
    spacing: int = 0,
    atlas: Mapping[str, Any] | Path | None = None,
    channel: Channel | None = None,
    key: Key | None = None,
    solid: Sequence[int] = (),
    nodata: float | None = None,
    materials: ImageLike | None = None,
    threads: int = 0,
    **options: Unpack[Options],
) -> list[Frame]:
    """Bakes each frame of a sheet alone, as `isohull sprites` does. With no grid or atlas, the image is one frame.

    sheet: What `bake` takes, or the path of a folder or an atlas. It may be left out if the atlas names it.
    grid: The frames' (width, height), or one number for both. They go row by row, and empty ones are listed too.
        `margin` lies round them all, and `spacing` between them.
    atlas: The path of an atlas of TexturePacker, Aseprite, libGDX, Spine or Starling, or the JSON of one as a dict.
        Trimming and rotation are undone.
    channel: The default is alpha, so an opaque image is solid all over. An array of one channel is its own samples.
    key, solid, nodata: As for `bake`.
    options: As for `bake`, but the defaults are outline="sharp" and emit="contours,polygons".
    """
    if sheet is None and atlas is None:
        raise TypeError("sprites() needs a sheet or an atlas")
    options.setdefault("outline", "sharp")
    options.setdefault("emit", "contours,polygons")
    picture = picture_of("" if sheet is None else sheet, channel or "auto", key, solid, nodata, options.get("level"))
    if isinstance(atlas, (str, os.PathLike)):
        os.stat(atlas)
        atlas_file, atlas_text = atlas, ""
    else:
        atlas_file, atlas_text = "", "" if atlas is None else json.dumps(atlas, default=float)
    file_name = os.path.basename(os.fsdecode(getattr(sheet, "filename", None) or ""))
    own_materials = materials_of(materials)
    cells = grid_of(grid, margin, spacing)
    sheets, notes = _native.sprites(picture, file_name, cells, atlas_file, atlas_text, own_materials, options, threads)
    warn_of(notes)

    frames: list[Frame] = []
    for file, baked in sheets:
        source = (picture if file is None else (os.path.abspath(file), *picture[1:]), own_materials, options)
        frames += [Frame(shapes, name, place, source) for shapes, name, place in baked]
    return frames


def contact_sheet(frames: Sequence[Frame]) -> Any:
    """A Pillow image of the frames of `sprites`, each with its name, and its shapes on top.

    Call its `save` or `show`. It is the command line's picture, for which the sheets are read again.
    """
    if not frames:
        raise ValueError("there are no frames to show")
    try:
        images, drawing = (importlib.import_module(f"PIL.{module}") for module in ("Image", "ImageDraw"))
    except ImportError as error:
        raise ImportError("a contact sheet needs Pillow: pip install pillow") from error
    runs = [list(run) for _, run in itertools.groupby(frames, lambda frame: id(frame._sheet))]
    sheets = [(*run[0]._sheet, [frame._place for frame in run]) for run in runs]
    png, places = _native.contact_sheet(sheets)
    picture = images.open(io.BytesIO(png)).convert("RGB")
    pen = drawing.Draw(picture)
    for frame, (x, y) in zip(frames, places, strict=True):
        name = frame.name.encode("ascii", "replace").decode()  # Pillow's own font has little else.
        pen.text((x * picture.width, y * picture.width + 1), name, fill=INK)
    return picture
