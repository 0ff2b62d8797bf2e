"""A picture of sprites with their shapes on top."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._keys import rgba_of
from ._samples import import_pillow
from ._sprites import Frame
from ._types import Bytes

PAPER, BEHIND_FRAMES, INK, OUTER_RING, HOLE = "#f8fafc", "#dbe2ec", "#1e293b", "#dc2626", "#2563eb"
GAP, NAME_HEIGHT = 8, 14
SMALLEST_CELL, LARGEST_SIDE = 128, 4096


def art_of(frame: Frame) -> Bytes:
    """What the packer kept of the frame, upright. Samples that are no bytes show only where they are not 0."""
    x, y, width, height = frame.rect
    columns, rows = (height, width) if frame.rotated else (width, height)
    pixels = frame._sheet[y : y + rows, x : x + columns]
    if pixels.dtype != np.uint8:
        pixels = np.where(pixels > 0, 255, 0).astype(np.uint8)
    return rgba_of(np.rot90(pixels) if frame.rotated else pixels)


def draw_frame(frame: Frame, zoom: float) -> Any:
    images, drawing = import_pillow("Image", "a contact sheet"), import_pillow("ImageDraw", "a contact sheet")
    cell = images.new("RGB", (max(frame.width, 1), max(frame.height, 1)), BEHIND_FRAMES)
    if (art := art_of(frame)).size:
        kept = images.fromarray(art)
        cell.paste(kept, (-frame._untrimmed[0], -frame._untrimmed[1]), kept)
    cell = cell.resize([max(1, round(side * zoom)) for side in cell.size], images.NEAREST)
    pen = drawing.Draw(cell)
    for polygon in frame.polygons:
        pen.polygon((polygon.points * zoom).ravel().tolist(), outline=INK)
    for contour in frame.contours:
        pen.polygon((contour.points * zoom).ravel().tolist(), outline=HOLE if contour.hole else OUTER_RING)
    return cell


def contact_sheet(frames: Sequence[Frame]) -> Any:
    """A Pillow image of the frames of `sprites`, each with its name, and its polygons and contours on top.

    Call its `save` or `show`. Small frames are enlarged, and many or large ones reduced to about 4,096 px a side.
    """
    if not frames:
        raise ValueError("there are no frames to show")
    columns = math.ceil(math.sqrt(len(frames)))
    rows = math.ceil(len(frames) / columns)
    width, height = max(frame.width for frame in frames), max(frame.height for frame in frames)
    side = max(width, height, 1)
    zoom = min(math.ceil(SMALLEST_CELL / side), LARGEST_SIDE / (columns * side))
    across, down = round(width * zoom) + GAP, round(height * zoom) + NAME_HEIGHT + GAP
    sheet = import_pillow("Image", "a contact sheet").new("RGB", (GAP + columns * across, GAP + rows * down), PAPER)
    pen = import_pillow("ImageDraw", "a contact sheet").Draw(sheet)
    for number, frame in enumerate(frames):
        left, top = GAP + number % columns * across, GAP + number // columns * down
        sheet.paste(draw_frame(frame, zoom), (left, top))
        name = frame.name.encode("ascii", "replace").decode()  # Pillow's own font has little else.
        pen.text((left, top + round(height * zoom) + 1), name, fill=INK)
    return sheet
