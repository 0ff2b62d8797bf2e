from __future__ import annotations

from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._samples import exact_bytes_of, world_samples_of
from ._types import Array, Rect, expect


class Generator:
    """Computes a world's samples.

    name: Says which samples it makes, so it should hold a version and the seed. A world file keeps it, with a
        fingerprint of the ground.
    fill: `fill(x, y)` gets a row of the columns and a column of the rows of some area. It returns their samples, as
        truth values or from 0 to 255, or a tuple of those and their materials. A sample may depend only on its place.
        Any thread may call it.
    """

    def __init__(self, name: str, fill: Callable[[Array, Array], ArrayLike | tuple[ArrayLike, ArrayLike]]) -> None:
        def fill_bytes(area: Rect) -> tuple[bytes, bytes]:
            left, top, width, height = area
            made = fill(np.arange(left, left + width)[None, :], np.arange(top, top + height)[:, None])
            planes = [np.broadcast_to(plane, (height, width)) for plane in (made if type(made) is tuple else (made,))]
            materials = exact_bytes_of(planes[1], "materials").tobytes() if len(planes) > 1 else b""
            return world_samples_of(planes[0]).tobytes(), materials

        self._fill = fill_bytes  # The native generator only borrows it.
        self._native = _native.Generator.of_function(name, fill_bytes)

    @staticmethod
    def noise(
        seed: int,
        height: int,
        preset: Literal["mixed", "hills", "caves", "islands"] = "mixed",
        *,
        surface: int | None = None,
        hill_height: int | None = None,
        hill_size: int | None = None,
        caves: int | None = None,
        cave_size: int | None = None,
        islands: int | None = None,
        island_size: int | None = None,
    ) -> Generator:
        """The generator of `isohull generate`, whose samples are the same on every machine and in every release.

        The preset is laid out for a world from y = 0 to `height`, and the keywords change it. `surface` is the y of
        the ground, `caves` and `islands` run from 0 to 100, and the others are in px.
        """
        if not 0 <= seed < 1 << 64:
            raise ValueError(f"the seed must be from 0 to 2**64 - 1, not {seed}")
        changes = [surface, hill_height, hill_size, caves, cave_size, islands, island_size]
        generator = Generator.__new__(Generator)
        generator._native = _native.Generator.noise(seed, preset, height, changes)
        return generator

    @property
    def name(self) -> str:
        """What a world file knows it by."""
        return self._native.name

    def __repr__(self) -> str:
        return f"<isohull.Generator {self.name!r}>"


def native_of(generator: Generator | None) -> _native.Generator | None:
    return None if generator is None else expect(Generator, generator)._native
