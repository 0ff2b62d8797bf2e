"""Colour keys, by the rules of the command line's --key."""

import re

import numpy as np

from ._samples import pixels_of
from ._types import Bytes, ImageLike, Key

OPAQUE = 255


def rgba_of(pixels: Bytes) -> Bytes:
    """A copy of grey or coloured pixels, with or without alpha."""
    bands = np.atleast_3d(pixels)
    count = bands.shape[2]
    rgba = np.full((*bands.shape[:2], 4), OPAQUE, np.uint8)
    rgba[:, :, :3] = bands[:, :, : 3 if count >= 3 else 1]
    if count % 2 == 0:
        rgba[:, :, 3] = bands[:, :, -1]
    return rgba


def colour_of(key: Key) -> list[int]:
    if isinstance(key, str):
        if digits := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", key.strip().lower()):
            whole = digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1])
            return list(bytes.fromhex(whole))
    elif np.shape(key) == (3,) and all(0 <= part <= OPAQUE for part in key):
        return list(key)
    raise ValueError(f'key must be "corner", a colour such as "ff00ff", or (red, green, blue), not {key!r}')


def without_key(image: ImageLike, key: Key) -> Bytes:
    """The image as RGBA, transparent wherever it has the key's colour."""
    pixels = pixels_of(image)
    if pixels.dtype != np.uint8:
        raise ValueError(f"a key needs an image of 8 bits a colour, not of {pixels.dtype}")
    rgba = rgba_of(pixels)
    if not (isinstance(key, str) and key == "corner"):
        colour = colour_of(key)
    elif rgba.size and rgba[0, 0, 3] > 0:
        colour = rgba[0, 0, :3].tolist()
    else:
        return rgba
    rgba[(rgba[:, :, :3] == colour).all(axis=2), 3] = 0
    return rgba
