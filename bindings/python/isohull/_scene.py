from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, cast, get_args

from . import _native
from ._backend import Backend, Body
from ._brush import Brush
from ._edits import Anchors, Debris, Edit, checked_material
from ._files import WorldFile
from ._generator import Generator
from ._records import EditReport
from ._types import Colour, Path, PointLike, Rect, expect
from ._world import USUAL_ANCHORS, World

if TYPE_CHECKING:
    import pymunk

UNBREAKABLE = 256

# In the order of SceneEvent::Kind.
EventKind = Literal[
    "ground_changed",
    "piece_made",
    "piece_changed",
    "piece_broken",
    "piece_settled",
    "piece_removed",
    "dust",
    "body_buried",
]
EVENT_KINDS = get_args(EventKind)


class Material(NamedTuple):
    """How one material behaves in a scene.

    density: In kg/m², for pieces.
    strength: The power that the blasts on it must add up to: 1 to 255, or `UNBREAKABLE`.
    """

    friction: float = 0.6
    restitution: float = 0
    density: float = 1
    strength: int = 1


class SceneEvent(NamedTuple):
    """Something that a game may want to draw or hear. Each piece is made once, and is then broken, settled or removed.

    piece, parent: The piece's id, and that of the one which it broke from, or None.
    area: What to draw again: in the world's px for the ground, and in its own for a piece that changed.
    debris: The piece or the dust, as it was then.
    body: The one that is in the ground, and could not be moved out.
    """

    kind: EventKind
    piece: int | None
    parent: int | None
    area: Rect
    debris: Debris | None
    body: Any


def backend_of(physics: object) -> Backend[Any]:
    if isinstance(physics, Backend):
        return physics
    engine = sys.modules.get("pymunk")
    if engine is None or not isinstance(physics, engine.Space):
        raise TypeError(f"expected pymunk.Space or isohull.Backend, not {type(physics).__name__}")
    from .pymunk import PymunkBackend

    return PymunkBackend(cast("pymunk.Space", physics))


class Scene(Generic[Body]):
    """A whole destructible level in a physics engine: its ground, and the pieces that fall from it.

    Places are in the world's px. A piece is named by its id, which is the `tag` of its debris. Push its body, but never
    remove it. The bodies stay in the engine until `close`, or the end of a `with` statement.

    physics: A pymunk Space, or the Backend of any engine.
    world: It needs `pixels_per_meter`, which `World.from_picture` sets.
    materials: By their numbers, for a world that has materials.
    max_pieces: Near this budget, pieces settle sooner. At it, the smallest turn to dust.
    settles, settle_seconds: Whether pieces that rest on the ground become part of it, and after how long.
    follow_distance: How far round a followed body the ground is kept ready.
    y_up, origin: Which way the engine's y axis points, and where the world's top left corner is, in its units.
    holds_bodies: Stops bodies while their ground is missing. Turn it off if something else may carry them.
    """

    def __init__(
        self,
        physics: pymunk.Space | Backend[Body],
        world: World,
        *,
        materials: Mapping[int, Material] | None = None,
        anchors: Anchors = USUAL_ANCHORS,
        max_pieces: int = 256,
        settles: bool = True,
        settle_seconds: float = 2,
        follow_distance: float = 1024,
        y_up: bool = False,
        origin: PointLike = (0, 0),
        holds_bodies: bool = True,
    ) -> None:
        self._world = expect(World, world)
        # The native scene only borrows it.
        self._backend: Backend[Body] = backend_of(physics)
        self._refuse_in_step()
        scale = world.options["pixels_per_meter"]
        if not scale:
            raise ValueError("a scene needs a world with a scale: make it with pixels_per_meter=32, or from_picture")
        if max_pieces < 0:
            raise ValueError(f"max_pieces must be at least 0, not {max_pieces}")
        unit = self._backend.units_per_meter or scale
        table = [(checked_material(number), *expect(Material, each)) for number, each in (materials or {}).items()]
        lists = self._backend.has_edges, self._backend.has_polygons
        terrain = _native.TerrainOptions.of(*lists, y_up, origin, holds_bodies, table)
        timing = settles, settle_seconds, follow_distance
        self._native = _native.Scene.create(
            world._native, self._backend, unit, self._backend.world_id(), terrain, anchors, max_pieces, *timing
        )

    def _refuse_in_step(self) -> None:
        if self._backend.is_stepping():
            raise RuntimeError(
                "a scene cannot change during a step or a collision callback; make the call afterwards, such as from "
                "space.add_post_step_callback"
            )

    @property
    def _between_steps(self) -> _native.Scene:
        self._refuse_in_step()
        return self._native

    def _number_of(self, body: Body) -> int:
        number = self._backend.number_of(body)
        if self._backend.generation_of(number) == 0:
            raise ValueError("the body is not in the scene's physics world; add it first")
        return number

    @property
    def world(self) -> World:
        """To query and to draw."""
        return self._world

    def close(self) -> None:
        """Destroys its bodies. The pieces stay live in the world, for a save or another scene."""
        self._between_steps.close()

    def __enter__(self) -> Scene[Body]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Edits

    def blast(self, where: PointLike | Brush, radius: float | None = None, *, power: int = 1) -> EditReport:
        """Carves a brush, or a centre and a radius, out of the ground and the pieces. What is severed falls."""
        if isinstance(where, Brush) and radius is None:
            return self.edit(Edit.carve(where, power=power))
        if isinstance(where, Brush) or radius is None:
            raise TypeError("blast takes either a brush, or a centre and a radius")
        return self.edit(Edit.carve(Brush.circle(where, radius), power=power))

    def build(self, brush: Brush, material: int = 0, colour: Colour | None = None) -> EditReport:
        """Adds ground, and moves out the bodies that it buries."""
        return self.edit(Edit.fill(brush, material, colour))

    def paint(self, brush: Brush, colour: Colour) -> EditReport:
        """Blends a colour over the ground and the pieces, such as a scorch mark."""
        return self.edit(Edit.paint(brush, colour))

    def edit(self, edit: Edit) -> EditReport:
        """Any edit, such as one from another player. One that lists no strengths gets those of the materials."""
        return self._between_steps.edit(expect(Edit, edit)._native)

    # Each frame

    def update(self, seconds: float = 1 / 60) -> list[SceneEvent]:
        """Call it after each physics step, with that step's length. It gives the events since the last call."""
        scene = self._between_steps
        self._backend.prepare_next_step()
        if not self._backend.has_continuous_collision:
            for number, share in scene.steps_to_shorten(seconds):
                self._backend.shorten_next_step(number, share)
        return [
            SceneEvent(
                EVENT_KINDS[kind],
                piece or None,
                parent or None,
                area,
                None if debris is None else Debris(debris),
                self._backend.body_of(body) if body else None,
            )
            for kind, piece, parent, area, debris, body in scene.update(seconds)
            if not body or self._backend.generation_of(body)
        ]

    def follow(self, body: Body) -> None:
        """Keeps the ground round a body ready. Once a scene follows or watches anything, far bodies wait."""
        self._between_steps.follow(self._number_of(body))

    def unfollow(self, body: Body) -> None:
        """It does nothing to a body that is not followed."""
        self._native.unfollow(self._backend.number_of(body))

    def watch(self, areas: Iterable[Rect]) -> None:
        """Keeps these areas ready too, such as the view of a camera, in place of those of the last call."""
        self._between_steps.watch(list(areas))

    def is_held(self, body: Body) -> bool:
        """Whether the body stands still until its ground is back."""
        return self._native.is_held(self._number_of(body))

    def rescue(self, body: Body, max_distance: float = 256) -> bool:
        """Moves a body out of the ground, such as a new one. It returns False if there is no room within reach."""
        return self._between_steps.rescue(self._number_of(body), max_distance)

    # Pieces

    def pieces(self) -> list[Debris]:
        """The live pieces by rising id, as they are now. They are copies, so use `move` to move one."""
        return [Debris(piece) for piece in self._native.pieces()]

    def piece(self, piece: int) -> Debris | None:
        """One of them, or None."""
        found = self._native.piece(piece)
        return None if found is None else Debris(found)

    def body_of(self, piece: int) -> Body | None:
        """The body of a piece, or None."""
        number = self._native.body_of(piece)
        return None if number is None else self._backend.body_of(number)

    def piece_of(self, body: Body) -> int | None:
        """The piece of a body, or None. A collision callback may ask this."""
        return self._native.piece_of(self._backend.number_of(body))

    def shatter(self, piece: int, centre: PointLike, shards: int) -> None:
        """Breaks a piece into about this many shards round a point."""
        self._between_steps.shatter(piece, centre, shards)

    def slice(self, piece: int, start: PointLike, end: PointLike) -> None:
        """Cuts a piece along a segment."""
        self._between_steps.slice(piece, start, end)

    def move(
        self, piece: int, position: PointLike, angle: float = 0, velocity: PointLike = (0, 0), spin: float = 0
    ) -> None:
        """Puts a piece there, such as where a server has it."""
        self._between_steps.move(piece, position, angle, velocity, spin)

    def settle(self, piece: int) -> None:
        """Makes a piece ground again now, where it is."""
        self._between_steps.settle(piece)

    def remove(self, piece: int) -> None:
        """Takes a piece away for good, such as one that a player has picked up."""
        self._between_steps.remove(piece)

    # Saving, going back and joining

    def save(self) -> None:
        """`World.save`, with every piece where it is now. A scene of `World.from_file` goes on from there."""
        self._native.save()

    def save_as(self, path: Path) -> WorldFile:
        """The same for `World.save_as`."""
        file = self._world.save_as(path)
        self.save()
        return file

    def snapshot(self) -> _native.SceneSnapshot:
        """Notes the ground and the pieces. It is cheap enough for every frame."""
        return self._between_steps.snapshot()

    def restore(self, snapshot: _native.SceneSnapshot) -> None:
        """Undoes everything since a snapshot. The game's own bodies stay where they are."""
        self._between_steps.restore(snapshot)

    def roll_back(self, snapshot: _native.SceneSnapshot) -> None:
        """For an engine that can restore its own state, as pymunk cannot: put that back first, and then call this."""
        self._between_steps.roll_back(snapshot)

    def state_hash(self) -> str:
        """A digest of the loaded ground and the pieces, with their places and motion."""
        return self._native.state_hash()

    def encode_join(
        self,
        original: World | Generator | WorldFile | None = None,
        *,
        area: Rect | None = None,
        game_data: bytes = b"",
    ) -> bytes:
        """`World.encode_join`, with all the pieces as they are now."""
        return self._between_steps.encode_join(self._world._as_original(original), area, bytes(memoryview(game_data)))

    def apply_join(self, message: bytes) -> bytes:
        """Takes the ground and the pieces of such a message, and returns its game data."""
        return self._between_steps.apply_join(bytes(memoryview(message)))
