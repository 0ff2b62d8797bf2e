from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._brush import Brush
from ._colours import colours_of, room_for_colours
from ._edits import Anchors, Debris, Edit
from ._files import WorldFile
from ._generator import Generator, native_of
from ._geometry import Geometry
from ._options import Options
from ._points import points_of
from ._records import Changes, EditReport, Ground
from ._samples import bytes_of, materials_of, picture_of, warn_of, world_samples_of
from ._surface import Surface
from ._types import Bytes, Channel, Colour, ImageLike, Key, Path, Point, PointLike, Rect, expect, rect_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

USUAL_ANCHORS = Anchors()
USUAL_PIXELS_PER_METER = 32


class World(Surface):
    """Destructible ground. Edits change its samples at once, and `commit` brings its shapes up to date.

    It has no shapes, and so no ray hits, until its first commit. They always equal a per-tile bake of the samples.
    The arguments are those of `bake`, and the samples are copied. Threads that share a world take turns.

    colours: (height, width, 3 or 4) bytes of RGB or RGBA. `from_picture` takes them from the picture itself.
    """

    _source: Generator | WorldFile | None = None
    """Keeps alive the function that the native world calls for its tiles."""

    def __init__(
        self,
        samples: ImageLike,
        *,
        channel: Channel = "auto",
        key: Key | None = None,
        solid: Sequence[int] = (),
        nodata: float | None = None,
        materials: ImageLike | None = None,
        colours: ArrayLike | None = None,
        threads: int = 0,
        **options: Unpack[Options],
    ) -> None:
        picture = picture_of(samples, channel, key, solid, nodata, options.get("level"))
        field, options["level"] = bytes_of(picture, options.get("level"), options.get("invert", False))
        options.setdefault("with_materials", materials is not None)
        self._native = _native.World.of_samples(field, materials_of(materials), colours_of(colours), options)
        self._native.threads = threads

    @staticmethod
    def _of(native: _native.World, threads: int, source: Generator | WorldFile | None = None) -> World:
        world = World.__new__(World)
        world._source = source
        world._native = native
        native.threads = threads
        return world

    @staticmethod
    def from_picture(
        picture: ImageLike,
        *,
        channel: Channel = "auto",
        key: Key | None = None,
        solid: Sequence[int] = (),
        nodata: float | None = None,
        materials: ImageLike | None = None,
        threads: int = 0,
        **options: Unpack[Options],
    ) -> World:
        """A level for a `Scene`: a world that keeps the picture's colours. By default it has 32 px to a metre."""
        options.setdefault("pixels_per_meter", USUAL_PIXELS_PER_METER)
        options.setdefault("with_materials", materials is not None)
        given = picture_of(picture, channel, key, solid, nodata, options.get("level"))
        native, notes = _native.World.of_picture(given, materials_of(materials), options)
        warn_of(notes)
        return World._of(native, threads)

    @staticmethod
    def from_generator(
        bounds: Sequence[int], generator: Generator, *, threads: int = 0, **options: Unpack[Options]
    ) -> World:
        """A world with nothing loaded. Bounds are (width, height), or (x, y, width, height) from a tile's corner."""
        return World._of(_native.World.of_generator(rect_of(bounds), native_of(generator), options), threads, generator)

    @staticmethod
    def blank(bounds: Sequence[int], *, threads: int = 0, **options: Unpack[Options]) -> World:
        """The same with every tile empty until it is edited."""
        return World._of(_native.World.of_generator(rect_of(bounds), None, options), threads)

    @staticmethod
    def from_file(file: WorldFile, *, threads: int = 0) -> World:
        """A world with nothing loaded, which reads the file, and saves to it if that is open for writing.

        Such a file serves one world at a time, so `del` an earlier one first.
        """
        return World._of(_native.World.of_file(expect(WorldFile, file)._native, file._is_writable), threads, file)

    @property
    def bounds(self) -> Rect:
        """Its x, y, width and height."""
        return self._native.bounds()

    @property
    def options(self) -> Options:
        """Those of its shapes, with the defaults filled in."""
        return self._native.options()

    # Streaming and saving

    def load(self, area: Rect | None = None) -> None:
        """Loads what the shapes in the area, or in all of the world, need. Commit afterwards."""
        self._native.load(self.bounds if area is None else area)

    def unload_except(self, areas: Iterable[Rect]) -> None:
        """Unloads all that the shapes in the areas do not need. Edits are kept, in the file if there is one."""
        self._native.unload_except(list(areas))

    def save(self) -> None:
        """Writes the edited tiles and the live debris in one step, to the file of `save_as` or `from_file`."""
        self._native.save()

    def save_as(self, path: Path) -> WorldFile:
        """Saves a world that was made of samples, or blank, to a new file. `save` goes there too until it is closed."""
        file = WorldFile.create(path, self.bounds, **self.options)
        try:
            self._native.attach(file._native)
        except ValueError:
            file.close()
            os.remove(path)
            raise
        self.save()
        return file

    # Editing

    def edit(self, edit: Edit) -> EditReport:
        """Applies an edit, which loads what it touches. One that fails changes nothing."""
        return self._native.edit(expect(Edit, edit)._native)

    def carve(
        self, brush: Brush, spare: Iterable[int] = (), *, power: int = 1, strengths: Mapping[int, int] | None = None
    ) -> EditReport:
        """Applies `Edit.carve`."""
        return self.edit(Edit.carve(brush, spare, power=power, strengths=strengths))

    def fill(self, brush: Brush, material: int = 0, colour: Colour | None = None) -> EditReport:
        """Applies `Edit.fill`."""
        return self.edit(Edit.fill(brush, material, colour))

    def paint(self, brush: Brush, colour: Colour, spare: Iterable[int] = ()) -> EditReport:
        """Applies `Edit.paint`."""
        return self.edit(Edit.paint(brush, colour, spare))

    def write(
        self,
        top_left: Sequence[int],
        samples: ArrayLike,
        materials: ArrayLike | None = None,
        colours: ArrayLike | None = None,
    ) -> None:
        """Replaces a rectangle of samples with truth values, or numbers from 0 to 255."""
        x, y = top_left
        self._native.write(x, y, world_samples_of(samples), materials_of(materials), colours_of(colours))

    def commit(self, max_tiles: int = 0) -> Changes:
        """Rebuilds the shapes of the changed tiles, or of at most `max_tiles` of them."""
        return self._native.commit(max_tiles)

    def snapshot(self) -> _native.Snapshot:
        """The samples as they are now, for `restore` and `cut_severed`."""
        return self._native.snapshot()

    def restore(self, snapshot: _native.Snapshot) -> None:
        """An edit like any other: commit afterwards. All snapshots stay valid."""
        self._native.restore(snapshot)

    # Debris

    def cut_severed(self, before: _native.Snapshot, anchors: Anchors = USUAL_ANCHORS) -> list[Debris]:
        """Takes out the ground that the edits since `before` have cut off. This is an edit too."""
        return [Debris(piece) for piece in self._native.cut_severed(before, anchors)]

    def cut_islands(self, area: Rect | None = None, anchors: Anchors = USUAL_ANCHORS) -> list[Debris]:
        """The same for all ground in or beside the area that no anchor holds, even if no edit has touched it."""
        return [Debris(piece) for piece in self._native.cut_islands(self.bounds if area is None else area, anchors)]

    def stamp(self, debris: Debris) -> EditReport:
        """Makes the debris part of the ground again, at its position and angle."""
        return self._native.stamp(expect(Debris, debris)._placed)

    def debris(self) -> list[Debris]:
        """The live pieces: those that were cut or saved, and have been neither stamped nor discarded."""
        return [Debris(piece) for piece in self._native.debris()]

    def discard(self, debris: Debris) -> bool:
        """Gives a piece up for good, so that no save holds it. It returns whether the piece was live."""
        return self._native.discard(expect(Debris, debris)._placed)

    def set_debris(self, debris: Iterable[Debris]) -> None:
        """Makes these the live pieces, and discards all others."""
        self._native.set_debris([expect(Debris, piece)._placed for piece in debris])

    def decode_debris(self, message: bytes) -> Debris:
        """Undoes `Debris.encode`, with this world's options."""
        return Debris(self._native.decode_debris(bytes(memoryview(message))))

    # Samples, as edited so far

    def read(self, area: Rect | None = None) -> Bytes:
        """A copy of the samples of a loaded area, or of all of the world."""
        return self._read(area, with_materials=False)[0]

    def read_materials(self, area: Rect | None = None) -> Bytes:
        """The same for their materials."""
        return self._read(area, with_materials=True)[1]

    @property
    def has_colours(self) -> bool:
        """Whether it has been given any colour: by a picture, by paint, by a fill or by its file."""
        return self._native.has_colours()

    def read_colours(self, area: Rect | None = None) -> Bytes:
        """The same as (height, width, 4) bytes of RGBA. Ground without a colour has a plain one for its material."""
        area = self.bounds if area is None else area
        rgba = room_for_colours(area)
        self._native.read_colours(area, rgba)
        return rgba

    def read_damage(self, area: Rect | None = None) -> Bytes:
        """The same for the power of the carves that each sample has withstood."""
        area = self.bounds if area is None else area
        damage = np.empty((area[3], area[2]), np.uint8)
        self._native.read_damage(area, damage)
        return damage

    def _read(self, area: Rect | None, with_materials: bool) -> list[Bytes]:
        area = self.bounds if area is None else area
        planes = [np.empty((area[3], area[2]), np.uint8) for _ in range(1 + with_materials)]
        self._native.read(area, planes[0], planes[1] if with_materials else None)
        return planes

    def ground_at(self, point: PointLike) -> Ground | None:
        """What is at a point, or None if that is not loaded."""
        return self._native.ground_at(point)

    def nearest_empty(self, point: PointLike, max_distance: float) -> Point | None:
        """The point itself if it is empty, or else the nearest centre of an empty sample."""
        return self._native.nearest_empty(point, max_distance)

    def nearest_room(self, parts: Iterable[ArrayLike], max_distance: float, radius: float = 0) -> Point | None:
        """The shortest move that takes a body clear of the ground. It is all within `radius` of some convex parts."""
        return self._native.nearest_room([(points_of(part), radius) for part in parts], max_distance)

    def state_hash(self, area: Rect | None = None) -> str | None:
        """A digest of the loaded samples and materials, or of the area's tiles. None if those are not loaded."""
        return self._native.state_hash(area)

    # Shapes, as of the latest commit

    def geometry(self) -> Geometry:
        """A copy of all shapes."""
        return Geometry(self._native.geometry())

    def shapes_in(self, area: Rect) -> Changes:
        """The shapes of the tiles that the area touches, listed as additions."""
        return self._native.shapes_in(area)

    def is_committed(self, area: Rect) -> bool:
        """Whether every tile that the area touches has its shapes."""
        return self._native.is_committed(area)

    @property
    def _surface(self) -> _native.World:
        return self._native

    # Multiplayer

    def encode_join(
        self,
        original: World | Generator | WorldFile | None = None,
        *,
        area: Rect | None = None,
        debris: Iterable[Debris] = (),
        game_data: bytes = b"",
    ) -> bytes:
        """One compressed message that brings a late joiner up to date.

        original: What the joiner has already, such as a world made of the same map and not edited. Only what differs
            from it is sent. Without one, all is.
        """
        pieces = [expect(Debris, piece)._placed for piece in debris]
        return self._native.encode_join(self._as_original(original), area, pieces, bytes(memoryview(game_data)))

    def _as_original(self, original: World | Generator | WorldFile | None) -> object:
        if isinstance(original, World):
            area = (0, 0, *self.bounds[2:])
            colours = original.read_colours(area) if original.has_colours else None
            return (*original._read(area, with_materials=True), colours)
        if isinstance(original, (Generator, WorldFile)):
            return original._native
        if original is not None:
            raise TypeError(f"original must be a World, a Generator or a WorldFile, not {type(original).__name__}")
        return None

    @staticmethod
    def for_join(message: bytes, *, threads: int = 0) -> World:
        """A blank world with the sender's options, for a joiner that has nothing."""
        return World._of(_native.World.for_join(bytes(memoryview(message))), threads)

    def apply_join(self, message: bytes) -> tuple[list[Debris], bytes]:
        """An edit like any other. It returns the message's debris and game data."""
        debris, game_data = self._native.apply_join(bytes(memoryview(message)))
        return [Debris(piece) for piece in debris], game_data

    def start_repair(self, area: Rect | None = None) -> bytes:
        """The first request of a peer that is out of step, for the other's `answer_repair`."""
        return self._native.start_repair(self.bounds if area is None else area)

    def answer_repair(self, request: bytes) -> bytes:
        """The answer of the peer that is right, for the other's `continue_repair`."""
        return self._native.answer_repair(bytes(memoryview(request)))

    def continue_repair(self, answer: bytes) -> bytes:
        """An edit like any other. It returns the next request, which is empty when the repair is done."""
        return self._native.continue_repair(bytes(memoryview(answer)))

    def _repr_svg_(self) -> str | None:
        return self.geometry()._repr_svg_()

    def __repr__(self) -> str:
        return f"<isohull.World of {self.bounds[2]} x {self.bounds[3]} px>"
