"""From arrays, Pillow's images and paths to what the library reads, by the command line's rules for files."""

import importlib
import math
import os
from collections.abc import Iterator
from typing import Any, get_args

import numpy as np

from . import _native
from ._types import Array, Bytes, Channel, ImageLike, Path

UINT8 = np.dtype(np.uint8)
# By the letter of a dtype. The others hold either an image from 0 to 1, or a density.
WHITES = {"?": 1, "B": 255, "H": 65535}
LIBRARY_TYPES: dict[str, np.dtype[Any]] = {"?": UINT8, "B": UINT8, "H": np.dtype(np.uint16), "f": np.dtype(np.float32)}
JUST_UNDER_2 = 2 - 2**-23
LUMA_UNIT = 65536
RED_WEIGHT, GREEN_WEIGHT, BLUE_WEIGHT = 19595, 38470, 7471  # BT.601's, in those units.
WIDENING = 257  # From 8 bits to 16.
PIXELS_PER_BAND = 1 << 17
CHANNELS = get_args(Channel)


def import_pillow(module: str, purpose: str) -> Any:
    try:
        return importlib.import_module(f"PIL.{module}")
    except ImportError as error:
        raise ImportError(f"{purpose} needs Pillow: pip install pillow") from error


def open_image(path: Path) -> Any:
    images, operations = (import_pillow(module, f"reading {os.fspath(path)}") for module in ("Image", "ImageOps"))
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


def array_of(image: ImageLike, wants_indices: bool) -> Array:
    """It is a plain array unless some of it is masked."""
    if isinstance(image, (str, os.PathLike)):
        image = open_image(image)
    if hasattr(image, "getbands"):
        return pixels_of_image(image, wants_indices)
    return image if isinstance(image, np.ma.MaskedArray) and image.mask.any() else np.asarray(image)


def pixels_of(image: ImageLike, wants_indices: bool = False) -> Array:
    """Gives an array of shape (height, width) or (height, width, 2 to 4)."""
    pixels = image if type(image) is np.ndarray else array_of(image, wants_indices)
    if pixels.dtype.kind not in "buif":
        given = pixels.dtype if isinstance(image, np.ndarray) else type(image).__name__
        raise TypeError(f"samples must be an array of truth values or real numbers, an image or a path, not {given}")
    if pixels.ndim != 2 and not (pixels.ndim == 3 and 1 <= pixels.shape[2] <= 4):
        raise ValueError(f"the shape must be (height, width) or (height, width, 1 to 4), not {pixels.shape}")
    return pixels[:, :, 0] if pixels.shape[2:] == (1,) else pixels


def bands_of(array: Array) -> Iterator[slice]:
    """Runs of rows that fit in the cache. Ctrl-C is noticed between them."""
    rows = max(1, PIXELS_PER_BAND // max(1, array.shape[1]))
    return (slice(top, top + rows) for top in range(0, len(array) if array.size else 0, rows))


def library_type_of(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return LIBRARY_TYPES.get(dtype.char, LIBRARY_TYPES["f"])


def in_library_type(values: Array) -> Array:
    dtype = values.dtype
    if dtype.kind == "b":
        as_bytes = values.view(UINT8)
        # Pillow makes truth values whose bytes are 255.
        return (as_bytes != 0).view(UINT8) if _native.has_sample_outside(as_bytes, 0, 1) else as_bytes
    wanted = library_type_of(dtype)
    if dtype == wanted and values.flags.aligned:
        return values if dtype is wanted else values.view(wanted)
    converted = np.empty(values.shape, wanted)
    with np.errstate(over="ignore"):
        for band in bands_of(values):
            converted[band] = values[band]
    return converted


def luma_of(pixels: Array) -> Array:
    luma = np.empty(pixels.shape[:2], library_type_of(pixels.dtype))
    wide: Any = np.float64 if luma.dtype.kind == "f" else np.uint32
    for band in bands_of(pixels):
        red, green, blue = (in_library_type(pixels[band, :, index]).astype(wide) for index in range(3))
        step: Any = 1
        if luma.dtype == np.uint16:  # An 8-bit colour that was widened keeps its luma.
            step = np.where(red % WIDENING + green % WIDENING + blue % WIDENING == 0, wide(WIDENING), wide(1))
            red, green, blue = red // step, green // step, blue // step
        with np.errstate(invalid="ignore"):
            total = red * RED_WEIGHT + green * GREEN_WEIGHT + blue * BLUE_WEIGHT
        luma[band] = total / LUMA_UNIT if luma.dtype.kind == "f" else (total + LUMA_UNIT // 2) // LUMA_UNIT * step
    return luma


def channel_of(pixels: Array, channel: Channel) -> Array:
    count = 1 if pixels.ndim == 2 else pixels.shape[2]
    white = WHITES.get(pixels.dtype.char)
    if count % 2 == 0 and channel in ("auto", "alpha"):
        alpha = in_library_type(pixels[:, :, -1])
        if channel == "alpha" or _native.has_sample_outside(alpha, white or 1, white or math.inf):
            return alpha
    if channel == "alpha":
        return np.broadcast_to(np.array(white or 1, library_type_of(pixels.dtype)), pixels.shape[:2])
    if count < 3:
        return in_library_type(pixels if count == 1 else pixels[:, :, 0])
    if channel == "index":
        raise ValueError('channel="index" needs an image with a palette, or a grey one')
    if channel in ("auto", "luma"):
        return luma_of(pixels)
    return in_library_type(pixels[:, :, ("red", "green", "blue").index(channel)])


def field_of(image: ImageLike, channel: Channel, level: float | None) -> tuple[Array, float | None]:
    """Gives the samples and their level. They are a view if they are uint8, uint16, float32 or truth values."""
    if type(image) is np.ndarray and image.dtype is UINT8 and image.ndim == 2 and channel == "auto":
        return image, level
    if channel not in CHANNELS:
        raise ValueError(f"channel must be one of {', '.join(CHANNELS)}, not {channel!r}")
    pixels = pixels_of(image, channel == "index")
    if channel == "index" and level is None:  # All but 0 are solid, with edges midway between pixels.
        pixels = pixels != 0
    if type(pixels) is np.ndarray:
        samples = channel_of(pixels, channel)
    else:
        samples = channel_of(np.asarray(pixels), channel).astype(np.float32)
        samples[np.atleast_3d(np.ma.getmaskarray(pixels)).any(axis=2)] = np.nan
    if level is None:
        white = WHITES.get(pixels.dtype.char)
        is_density = white is None and _native.has_sample_outside(samples, 0, JUST_UNDER_2)
        level = 0 if is_density else (white or 1) / 2
    return samples, level


def full_range_field_of(image: ImageLike, channel: Channel, given_level: float | None) -> tuple[Array, float | None]:
    """The same with true as 255, for where the library adds samples of its own."""
    pixels = pixels_of(image, channel == "index")
    samples, level = field_of(pixels, channel, given_level)
    is_truth = pixels.dtype.kind == "b" or (channel == "index" and given_level is None)
    if is_truth and samples.dtype == UINT8:
        return samples * np.uint8(255), 255 * (level or 0)
    return samples, level


def bytes_of(image: ImageLike, channel: Channel, level: float | None, invert: bool) -> tuple[Bytes, float | None]:
    """The same as a world takes them. Other types are scaled so that no sample changes side."""
    samples, level = full_range_field_of(image, channel, level)
    return (samples, level) if samples.dtype == UINT8 else _native.to_bytes(samples, level, invert)


def exact_bytes_of(values: Array, what: str) -> Bytes:
    if values.dtype == UINT8:
        return values
    if values.dtype.kind not in "bui" or values.min(initial=0) < 0 or values.max(initial=0) > 255:
        raise ValueError(f"{what} must be whole numbers from 0 to 255")
    return values.astype(UINT8)


def materials_of(image: ImageLike | None) -> Bytes | None:
    if image is None:
        return None
    materials = pixels_of(image, wants_indices=True)
    if materials.ndim != 2:
        raise ValueError("materials must be a 2-D array, or an image that is grey or has a palette")
    return exact_bytes_of(np.asarray(materials), "materials")


def world_samples_of(values: Any) -> Bytes:
    """For samples that go into a world as they are. True is 255."""
    samples = np.asarray(values)
    if samples.ndim != 2:
        raise ValueError(f"the shape must be (height, width), not {samples.shape}")
    return samples * np.uint8(255) if samples.dtype.kind == "b" else exact_bytes_of(samples, "a world's samples")


def stamp_of(image: ImageLike) -> Bytes:
    """The bytes of a brush that covers what `bake` would find solid in the image."""
    return bytes_of(image, "auto", None, False)[0]
