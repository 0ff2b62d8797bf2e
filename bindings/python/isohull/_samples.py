"""From arrays, Pillow's images and paths to what the library reads, by the command line's rules for files."""

import importlib
import os
from collections.abc import Iterator
from typing import Any, get_args

import numpy as np

from . import _native
from ._types import Array, Bytes, Channel, Path, Picture

UINT8 = np.dtype(np.uint8)
CHANNELS = get_args(Channel)
LUMA_WEIGHTS = (19595, 38470, 7471)  # BT.601, in 65536ths.


def open_picture(path: Path) -> Any:
    try:
        images, operations = importlib.import_module("PIL.Image"), importlib.import_module("PIL.ImageOps")
    except ImportError as error:
        raise ImportError(f"reading {os.fspath(path)} needs Pillow: pip install pillow, or pass an array") from error
    with images.open(os.fspath(path)) as image:
        image.load()
        return operations.exif_transpose(image) if image.format == "JPEG" else image


def pixels_of_image(image: Any, wants_indices: bool) -> Array:
    if image.mode == "I" and image.format in ("PNG", "PPM"):  # Older Pillows widen 16 bits.
        return np.asarray(image).astype(np.uint16)
    if image.mode.startswith(("I", "F")) or (wants_indices and image.mode in ("P", "L")):
        return np.asarray(image)
    if image.mode not in ("1", "L", "LA", "RGB", "RGBA") or "transparency" in image.info:
        return np.asarray(image.convert("RGBA"))
    return np.asarray(image.convert("L") if image.mode == "1" else image)


def pixels_of(picture: Picture, wants_indices: bool = False) -> Array:
    """Gives an array of shape (height, width) or (height, width, 2 to 4)."""
    if isinstance(picture, (str, os.PathLike)):
        picture = open_picture(picture)
    if hasattr(picture, "getbands"):
        picture = pixels_of_image(picture, wants_indices)
    pixels = picture if isinstance(picture, np.ma.MaskedArray) else np.asarray(picture)
    if pixels.dtype.kind not in "buif":
        given = pixels.dtype if isinstance(picture, np.ndarray) else type(picture).__name__
        raise TypeError(f"samples must be an array of truth values or real numbers, an image or a path, not {given}")
    if pixels.ndim != 2 and not (pixels.ndim == 3 and 1 <= pixels.shape[2] <= 4):
        raise ValueError(f"the shape must be (height, width) or (height, width, 1 to 4), not {pixels.shape}")
    return pixels[:, :, 0] if pixels.shape[2:] == (1,) else pixels


def bands_of(array: Array) -> Iterator[slice]:
    """Runs of rows that fit in the cache. Between them, a search can end early and Ctrl-C is noticed."""
    rows = max(1, (1 << 17) // max(1, array.shape[1]))
    return (slice(top, top + rows) for top in range(0, len(array) if array.size else 0, rows))


def white_of(dtype: np.dtype[Any]) -> float | None:
    """Types that have no white hold either a picture from 0 to 1, or a density."""
    if dtype.kind == "b":
        return 1
    return np.iinfo(dtype).max if dtype.kind == "u" and dtype.itemsize <= 2 else None


def in_library_type(values: Array) -> Array:
    if values.dtype.kind == "b":
        as_bytes = values.view(UINT8)
        # Pillow makes truth values whose bytes are 255.
        return as_bytes if as_bytes.max(initial=0) <= 1 else (as_bytes != 0).view(UINT8)
    is_short = values.dtype.kind == "u" and values.dtype.itemsize <= 2
    wanted = np.dtype(f"u{values.dtype.itemsize}" if is_short else np.float32)
    if values.dtype == wanted and values.flags.aligned:
        return values.view(wanted)
    converted = np.empty(values.shape, wanted)
    with np.errstate(over="ignore"):
        for band in bands_of(values):
            converted[band] = values[band]
    return converted


def luma_of(pixels: Array) -> Array:
    luma = np.empty(pixels.shape[:2], in_library_type(pixels[:0]).dtype)
    for band in bands_of(pixels):
        colours = in_library_type(pixels[band, :, :3])
        step: Any = 1
        if luma.dtype == np.uint16:  # An 8-bit colour that was widened keeps its luma.
            step = np.where((colours % 257 == 0).all(axis=2), 257, 1).astype(np.uint32)
            colours = colours // step[:, :, None]
        wide: Any = np.float64 if luma.dtype.kind == "f" else np.uint32
        red, green, blue = (colours[:, :, index].astype(wide) * wide(LUMA_WEIGHTS[index]) for index in range(3))
        total: Array = red + green + blue
        luma[band] = total / 65536 if luma.dtype.kind == "f" else ((total + 0x8000) >> 16) * step
    return luma


def channel_of(pixels: Array, channel: Channel) -> Array:
    count = 1 if pixels.ndim == 2 else pixels.shape[2]
    opaque = white_of(pixels.dtype) or 1
    if count % 2 == 0 and channel in ("auto", "alpha"):
        alpha = in_library_type(pixels[:, :, -1])
        if channel == "alpha" or any(np.fmin.reduce(alpha[band], axis=None) < opaque for band in bands_of(alpha)):
            return alpha
    if channel == "alpha":
        return np.broadcast_to(np.array(opaque, in_library_type(pixels[:0]).dtype), pixels.shape[:2])
    if count < 3:
        return in_library_type(pixels if count == 1 else pixels[:, :, 0])
    if channel == "index":
        raise ValueError('channel="index" needs a picture with a palette, or a grey one')
    if channel in ("auto", "luma"):
        return luma_of(pixels)
    return in_library_type(pixels[:, :, ("red", "green", "blue").index(channel)])


def finite_range_of(samples: Array) -> tuple[float, float]:
    """It always holds 0."""
    low, high = float(samples.min(initial=0)), float(samples.max(initial=0))
    return (low, high) if np.isfinite(high - low) else finite_range_of(samples[np.isfinite(samples)])


def is_density(samples: Array) -> bool:
    ranges = (finite_range_of(samples[band]) for band in bands_of(samples))
    return any(low < 0 or high >= 2 for low, high in ranges)


def field_of(picture: Picture, channel: Channel, level: float | None) -> tuple[Array, float | None]:
    """Gives the samples and their level. They are a view if they are uint8, uint16, float32 or truth values."""
    if type(picture) is np.ndarray and picture.dtype is UINT8 and picture.ndim == 2 and channel == "auto":
        return picture, level
    if channel not in CHANNELS:
        raise ValueError(f"channel must be one of {', '.join(CHANNELS)}, not {channel!r}")
    pixels = pixels_of(picture, channel == "index")
    samples = channel_of(np.asarray(pixels), channel)
    if isinstance(pixels, np.ma.MaskedArray) and pixels.mask.any():
        samples = samples.astype(np.float32)
        samples[pixels.mask.reshape(*samples.shape, -1).any(axis=2)] = np.nan
    if level is None:
        white = 1 if channel == "index" else white_of(pixels.dtype)
        level = white / 2 if white else 0 if is_density(samples) else 0.5
    return samples, level


def full_range_field_of(picture: Picture, channel: Channel, level: float | None) -> tuple[Array, float | None]:
    """The same with true as 255, for where the library adds samples of its own."""
    pixels = pixels_of(picture, channel == "index")
    samples, level = field_of(pixels, channel, level)
    if pixels.dtype.kind == "b" and samples.dtype == UINT8:
        return samples * np.uint8(255), 255 * (level or 0)
    return samples, level


def bytes_of(picture: Picture, channel: Channel, level: float | None, invert: bool) -> tuple[Bytes, float | None]:
    """The same as a world takes them. Other types are scaled so that no sample changes side."""
    samples, level = full_range_field_of(picture, channel, level)
    return (samples, level) if samples.dtype == UINT8 else _native.to_bytes(samples, level, invert)


def exact_bytes_of(values: Array, what: str) -> Bytes:
    if values.dtype == UINT8:
        return values
    if values.dtype.kind not in "bui" or values.min(initial=0) < 0 or values.max(initial=0) > 255:
        raise ValueError(f"{what} must be whole numbers from 0 to 255")
    return values.astype(UINT8)


def materials_of(picture: Picture | None) -> Bytes | None:
    if picture is None:
        return None
    materials = pixels_of(picture, wants_indices=True)
    if materials.ndim != 2:
        raise ValueError("materials must be a 2-D array, or a picture that is grey or has a palette")
    return exact_bytes_of(np.asarray(materials), "materials")


def world_samples_of(values: Any) -> Bytes:
    """For samples that go into a world as they are. True is 255."""
    samples = np.asarray(values)
    if samples.ndim != 2:
        raise ValueError(f"the shape must be (height, width), not {samples.shape}")
    return samples * np.uint8(255) if samples.dtype.kind == "b" else exact_bytes_of(samples, "a world's samples")
