"""From Python's colours and pictures to the RGBA that the library takes."""

import re

import numpy as np
from numpy.typing import ArrayLike

from ._samples import exact_bytes_of
from ._types import Bytes, Colour, Rect

OPAQUE = 255


def rgba_of(colour: Colour) -> tuple[int, int, int, int]:
    if isinstance(colour, str):
        digits = re.fullmatch(r"#?((?:[0-9a-fA-F]{2}){3,4})", colour)
        parts = list(bytes.fromhex(digits[1])) if digits else []
    else:
        parts = list(colour)
    if len(parts) not in (3, 4) or not all(part in range(256) for part in parts):
        raise ValueError(f'a colour must be 3 or 4 whole numbers from 0 to 255, or such as "#ff8000", not {colour!r}')
    red, green, blue, alpha, *_ = map(int, [*parts, OPAQUE])
    return red, green, blue, alpha


def colours_of(picture: ArrayLike | None) -> Bytes | None:
    if picture is None:
        return None
    pixels = np.asarray(picture)
    if pixels.shape[2:] not in ((3,), (4,)):
        raise ValueError(f"the shape of colours must be (height, width, 3 or 4), not {pixels.shape}")
    rgba = np.full((*pixels.shape[:2], 4), OPAQUE, np.uint8)
    rgba[..., : pixels.shape[2]] = exact_bytes_of(pixels, "colours")
    return rgba


def room_for_colours(area: Rect) -> Bytes:
    return np.empty((area[3], area[2], 4), np.uint8)
