"""From arrays, Pillow's images, paths and bytes to what the library takes. It alone decides what is solid."""

import math
import os
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import _native
from ._types import Array, Bytes, Channel, ImageLike, Key, Picture

UINT8 = np.dtype(np.uint8)
LIBRARY_TYPES = (UINT8, np.dtype(np.uint16), np.dtype(np.float32))
# By the letter of a dtype, for Pillow's images.
WHITES = {"B": 255, "H": 65535}


class BakeWarning(UserWarning):
    """One of the command line's warnings, notes and hints, about a likely mistake."""


def warn_of(notes: Sequence[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, BakeWarning, stacklevel)


def array_of_image(image: Any, wants_indices: bool) -> Array:
    if image.mode == "I" and image.format in ("PNG", "PPM"):  # Older Pillows widen 16 bits.
        return np.asarray(image).astype(np.uint16)
    if image.mode.startswith(("I", "F")) or (wants_indices and image.mode in ("P", "L")):
        return np.asarray(image)
    if image.mode not in ("1", "L", "LA", "RGB", "RGBA") or "transparency" in image.info:
        return np.asarray(image.convert("RGBA"))
    return np.asarray(image.convert("L") if image.mode == "1" else image)


def in_library_type(values: Array, has_level: bool) -> Array:
    if values.dtype.kind == "b":
        # Pillow makes truth values whose bytes are 255, which matters only at a level of the caller's.
        as_bytes = values.view(UINT8)
        return np.minimum(as_bytes, 1) if has_level and as_bytes.max(initial=0) > 1 else as_bytes
    if values.dtype in LIBRARY_TYPES and values.flags.aligned:
        return values
    with np.errstate(over="ignore"):
        return values.astype(np.uint16 if values.dtype.char == "H" else np.float32)


def key_text(key: Key | None) -> str | None:
    if key is None or isinstance(key, str):
        return key
    if np.shape(key) != (3,) or not all(0 <= part <= 255 for part in key):
        raise ValueError(f'key must be "corner", a colour such as "ff00ff", or (red, green, blue), not {key!r}')
    return bytes(map(int, key)).hex()


def picture_of(
    image: ImageLike,
    channel: Channel = "auto",
    key: Key | None = None,
    solid: Sequence[int] = (),
    nodata: float | None = None,
    level: float | None = None,
) -> Picture:
    if type(image) is np.ndarray and image.dtype is UINT8 and key is None:
        return image, 0, channel, None, solid, nodata
    if isinstance(image, (str, os.PathLike)):
        if os.fspath(image) not in ("", "-"):
            os.stat(image)  # It raises the kind of OSError that Python's programs expect.
        return os.fsdecode(image), 0, channel, key_text(key), solid, nodata
    if isinstance(image, (bytes, bytearray)):
        return bytes(image), 0, channel, key_text(key), solid, nodata

    is_image = hasattr(image, "getbands")
    values = array_of_image(image, channel == "index" or len(solid) > 0) if is_image else np.asarray(image)
    if values.dtype.kind not in "buif":
        given = values.dtype if isinstance(image, np.ndarray) else type(image).__name__
        raise TypeError(f"samples must be an array of truth values or real numbers, an image or a path, not {given}")
    if isinstance(image, np.ma.MaskedArray) and image.mask.any() and values.ndim > 1:
        values = np.where(np.atleast_3d(image.mask).any(axis=2, keepdims=True), np.nan, np.atleast_3d(values))
        nodata = math.nan if nodata is None else nodata
    white = WHITES.get(values.dtype.char, 0) if is_image else 0
    return in_library_type(values, level is not None), white, channel, key_text(key), solid, nodata


def bytes_of(picture: Picture, level: float | None = None, invert: bool = False) -> tuple[Bytes, float]:
    """The samples as a world takes them, and their level."""
    samples, level, notes = _native.to_bytes(picture, level, invert)
    warn_of(notes, stacklevel=4)
    return samples, level


def exact_bytes_of(values: Array, what: str) -> Bytes:
    if values.dtype == UINT8:
        return values
    if values.dtype.kind not in "bui" or values.min(initial=0) < 0 or values.max(initial=0) > 255:
        raise ValueError(f"{what} must be whole numbers from 0 to 255")
    return values.astype(UINT8)


def materials_of(image: ImageLike | None) -> Bytes | None:
    if image is None:
        return None
    if isinstance(image, (str, os.PathLike)):
        os.stat(image)
        return _native.read_materials(image)
    materials = array_of_image(image, wants_indices=True) if hasattr(image, "getbands") else np.asarray(image)
    if materials.ndim != 2 and materials.shape[2:] != (1,):
        raise ValueError("materials must be a 2-D array, or an image that is grey or has a palette")
    return exact_bytes_of(materials.reshape(materials.shape[:2]), "materials")


def world_samples_of(values: Any) -> Bytes:
    """For samples that go into a world as they are. True is 255."""
    samples = np.asarray(values)
    if samples.ndim != 2:
        raise ValueError(f"the shape must be (height, width), not {samples.shape}")
    return samples * np.uint8(255) if samples.dtype.kind == "b" else exact_bytes_of(samples, "a world's samples")


def stamp_of(image: ImageLike) -> Bytes:
    """The bytes of a brush that covers what `bake` would find solid in the image."""
    return bytes_of(picture_of(image))[0]
