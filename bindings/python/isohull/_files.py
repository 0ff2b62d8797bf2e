from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from . import _native
from ._edits import Debris
from ._generator import Generator, native_of
from ._geometry import Geometry
from ._options import Options
from ._records import Salvaged, WorldSummary
from ._types import Bytes, Path, Rect, Tile, expect, rect_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


def generate_world(
    path: Path,
    bounds: Sequence[int],
    generator: Generator,
    *,
    region: Rect | None = None,
    shard: tuple[int, int] = (0, 1),
    progress: Callable[[int, int], object] | None = None,
    threads: int = 0,
    **options: Unpack[Options],
) -> None:
    """Writes a world file of any size in a few megabytes of memory. After Ctrl-C, the same call goes on where it was.

    bounds: (width, height) or (x, y, width, height), in px.
    region: Stores only the tiles that this touches.
    shard: (k, n) makes only part k of n, from 0, for `merge_worlds`.
    progress: `progress(done, total)` is called in order, but on any thread.
    """
    source = expect(Generator, generator)._native
    _native.generate_world(path, rect_of(bounds), source, region, shard, progress, options, threads)


def merge_worlds(
    path: Path, shards: Iterable[Path], *, progress: Callable[[int, int], object] | None = None, threads: int = 0
) -> None:
    """Joins all shards of a world, in any order, into the file that one run would have made."""
    _native.merge_worlds(path, list(shards), progress, threads)


def backup_world(
    path: Path, world: Path, *, save: int | None = None, progress: Callable[[int, int], object] | None = None
) -> None:
    """Copies the file `world` to `path`, even while a server writes to it.

    save: One of the `held_saves` that `WorldFile.verify` lists, to go back to. The default is the latest.
    """
    _native.backup_world(path, world, save, progress)


def salvage_world(path: Path, damaged: Path, *, progress: Callable[[int, int], object] | None = None) -> Salvaged:
    """Writes to `path` a world of all that can still be read in the file `damaged`, which stays as it is."""
    return _native.salvage_world(path, damaged, progress)


def change_generator(
    path: Path,
    old_generator: Generator | None,
    new_generator: Generator,
    *,
    progress: Callable[[int, int], object] | None = None,
    threads: int = 0,
) -> list[Tile]:
    """Gives a closed file another generator. All that it stores stays, and is blended into the new ground.

    It returns the tiles where old meets new, which are now stored too.

    old_generator: None for the built-in one, or if you no longer have it.
    """
    new = expect(Generator, new_generator)._native
    return _native.change_generator(path, native_of(old_generator), new, progress, threads)


def prune_world(
    path: Path,
    generator: Generator | None = None,
    *,
    progress: Callable[[int, int], object] | None = None,
    threads: int = 0,
) -> None:
    """Drops the tiles of a closed file that are as its generator makes them, so that only edited ones are stored."""
    _native.prune_world(path, native_of(generator), progress, threads)


class WorldFile:
    """An open .ihw file, which reads only what is asked of it. Use it in a `with` statement, or close it.

    mode: "r+" lets `World.from_file` save to it. A file has one writer at a time. A forked child may read it
        as it was at the fork, but not write.
    generator: The one of your own that the file was made with. The built-in one need not be given.
    """

    def __init__(self, path: Path, mode: Literal["r", "r+"] = "r", *, generator: Generator | None = None) -> None:
        if mode not in ("r", "r+"):
            raise ValueError(f'mode must be "r" or "r+", not {mode!r}; WorldFile.create makes a new file')
        os.stat(path)  # For FileNotFoundError.
        self._is_writable = mode == "r+"
        self._generator = generator
        self._native = _native.WorldFile.open(path, self._is_writable, native_of(generator))

    @staticmethod
    def create(
        path: Path, bounds: Sequence[int], generator: Generator | None = None, **options: Unpack[Options]
    ) -> WorldFile:
        """A new file, open for writing. Its tiles are the generator's, or empty, until a world saves some."""
        if os.path.exists(path):
            raise FileExistsError(f"cannot create {os.fspath(path)}: it exists already")
        file = WorldFile.__new__(WorldFile)
        file._is_writable = True
        file._generator = generator
        file._native = _native.WorldFile.create(path, rect_of(bounds), options, native_of(generator))
        return file

    def close(self) -> None:
        """Writes that no `flush` or `World.save` has made permanent are discarded."""
        self._native.close()

    def __enter__(self) -> WorldFile:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def bounds(self) -> Rect:
        """The world's x, y, width and height."""
        return self._native.bounds()

    @property
    def options(self) -> Options:
        """Those of its shapes, with the defaults filled in."""
        return self._native.options()

    @property
    def generator_name(self) -> str | None:
        """That of the generator which stands in for the tiles that the file lacks."""
        return self._native.generator_name() or None

    def shapes(self, area: Rect | None = None) -> Geometry:
        """The shapes of the tiles that the area touches, or of all."""
        return Geometry(self._native.shapes(self.bounds if area is None else area))

    def read(self, area: Rect | None = None, step: int = 1) -> Bytes:
        """Every `step`th sample both ways, as a read-only array."""
        return self._native.read(self.bounds if area is None else area, step)

    def verify(self, *, threads: int = 0) -> WorldSummary:
        """Reads and checks the whole file. Damage raises ValueError."""
        return self._native.verify(threads)

    def game_data(self, tile: Tile) -> bytes:
        """The game's own bytes for a tile, by its column and row."""
        return self._native.game_data(tile)

    def set_game_data(self, tile: Tile, data: bytes) -> None:
        """Up to 16 MiB, which the next save or flush makes permanent."""
        self._native.set_game_data(tile, bytes(memoryview(data)))

    def debris(self) -> list[Debris]:
        """The live debris of the last save."""
        return [Debris(piece) for piece in self._native.debris()]

    def set_debris(self, debris: Iterable[Debris]) -> None:
        """Replaces all of it, also in the world that saves to this file."""
        self._native.set_debris([expect(Debris, piece)._placed for piece in debris])

    def flush(self) -> None:
        """Makes all writes permanent in one step."""
        self._native.flush()

    def compact(self, *, threads: int = 0) -> None:
        """Drops what saves have replaced. The file must be open for writing."""
        self._native.compact(threads)
