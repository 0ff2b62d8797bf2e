"""Names for the types that many calls take."""

import os
from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[Any]
Bytes: TypeAlias = NDArray[np.uint8]
Points: TypeAlias = NDArray[np.float64]
Point: TypeAlias = tuple[float, float]
PointLike: TypeAlias = Sequence[float] | Array
Rect: TypeAlias = tuple[int, int, int, int]
Place: TypeAlias = tuple[Rect, bool, Rect, bool, list[list[Point]]]  # As a FramePlace of frames.hpp.
Tile: TypeAlias = tuple[int, int]
Path: TypeAlias = str | os.PathLike[str]
Channel: TypeAlias = Literal["auto", "alpha", "luma", "red", "green", "blue", "index"]
Key: TypeAlias = str | Sequence[int]
Colour: TypeAlias = str | Sequence[int]
# An array, a path or a file's bytes; white, or 0 if the values must tell it; channel, key, solid and nodata.
Picture: TypeAlias = tuple[Array | str | bytes, int, Channel, str | None, Sequence[int], float | None]
# A sheet's file if the library read it, and each frame's native geometry, name and place.
BakedSheet: TypeAlias = tuple[Path | None, list[tuple[Any, str, Place]]]
Checked = TypeVar("Checked")


class PillowImage(Protocol):
    """The package does not depend on Pillow, so it knows its images by their looks."""

    def getbands(self) -> tuple[str, ...]: ...


ImageLike: TypeAlias = ArrayLike | PillowImage | Path | bytes


def expect(kind: type[Checked], value: Checked) -> Checked:
    if not isinstance(value, kind):
        raise TypeError(f"expected isohull.{kind.__name__}, not {type(value).__name__}")
    return value


def rect_of(bounds: Sequence[int]) -> Rect:
    if len(bounds) == 2:
        return (0, 0, bounds[0], bounds[1])
    if len(bounds) == 4:
        return (bounds[0], bounds[1], bounds[2], bounds[3])
    raise ValueError(f"bounds must be (width, height) or (x, y, width, height), not {bounds!r}")
