from __future__ import annotations

import json
import os
from collections.abc import Callable, Mapping
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._samples import exact_bytes_of, world_samples_of
from ._types import Array, Path, Rect, expect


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
        changes = [surface, hill_height, hill_size, caves, cave_size, islands, island_size]
        generator = Generator.__new__(Generator)
        generator._native = _native.Generator.noise(_checked_seed(seed), preset, height, changes)
        return generator

    @staticmethod
    def recipe(recipe: Path | Mapping[str, object], seed: int = 0) -> Generator:
        """The generator of `isohull generate --recipe`, from a JSON file or from what `json.load` gives for one.

        A file's pictures are relative to its folder, and those of a dict to the current folder. A world file holds
        its recipe, so it opens without this generator. docs/recipes.md describes recipes.
        """
        generator = Generator.__new__(Generator)
        if isinstance(recipe, Mapping):
            generator._native = _native.Generator.of_recipe_json(
                json.dumps(recipe, default=_plain_value, allow_nan=False), _checked_seed(seed)
            )
        else:
            generator._native = _native.Generator.of_recipe_file(os.fspath(recipe), _checked_seed(seed))
        return generator

    @property
    def materials(self) -> dict[str, int]:
        """The number that samples and shapes hold for each material of its recipe. It is empty without a recipe."""
        return dict(self._native.materials())

    @property
    def name(self) -> str:
        """What a world file knows it by."""
        return self._native.name

    def __repr__(self) -> str:
        return f"<isohull.Generator {self.name!r}>"


def _checked_seed(seed: int) -> int:
    if not 0 <= seed < 1 << 64:
        raise ValueError(f"the seed must be from 0 to 2**64 - 1, not {seed}")
    return seed


def _plain_value(value: object) -> object:
    """What JSON has in place of a path, another kind of mapping, or NumPy's numbers and arrays."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    raise TypeError(f"a recipe cannot hold a {type(value).__name__}")


def native_of(generator: Generator | None) -> _native.Generator | None:
    return None if generator is None else expect(Generator, generator)._native
