"""Keeps a generated world, and lets players in browsers dig in it together. README.md describes the messages."""

import argparse
import asyncio
import json
import math
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import isohull
from aiohttp import WSCloseCode, WSMsgType, web

Point = tuple[int, int]
Rect = tuple[int, int, int, int]

HOST = "127.0.0.1"
RECIPE = Path(__file__).resolve().parents[2] / "assets/recipes/overworld.json"
SEED = 7
WIDTH, HEIGHT = 32_768, 2048
START = (WIDTH // 2, 100)
REGION_SIDE = 512
SIGHT = (768, 512)  # Further than a client shows, so that ground arrives before it is needed.
REGION, EDIT = b"R", b"E"

# The rules of the game, in px.
LONGEST_STEP = 256
REACH = 320
CRATER_RADIUS = 28

# What a client can make the server do.
MOST_PLAYERS = 16
MOST_REQUEST_BYTES = 64
MOST_WAITING_MESSAGES = 4096
SECONDS_BETWEEN_REQUESTS = 1 / 120
HEARTBEAT_SECONDS = 30
REQUEST = re.compile(r"(move|dig) ([0-9]{1,7}) ([0-9]{1,7})")

KEPT_BACKUPS = 5


class Refused(Exception):
    """A client has broken the rules."""


@dataclass
class Player:
    number: int
    place: Point = START
    regions: set[Rect] = field(default_factory=set)  # Those that it has been sent. Edits keep them up to date.
    outbox: asyncio.Queue[str | bytes] = field(default_factory=lambda: asyncio.Queue(MOST_WAITING_MESSAGES))
    has_fallen_behind: asyncio.Event = field(default_factory=asyncio.Event)

    def send(self, message: str | bytes) -> None:
        """It never waits, so all players get the edits in the same order, and a slow one holds nobody up."""
        if self.outbox.full():
            self.has_fallen_behind.set()
        elif not self.has_fallen_behind.is_set():
            self.outbox.put_nowait(message)


def regions_in_sight(place: Point) -> list[Rect]:
    def starts(middle: int, sight: int, side: int) -> range:
        first = max(middle - sight, 0) // REGION_SIDE * REGION_SIDE
        return range(first, min(middle + sight, side), REGION_SIDE)

    columns, rows = starts(place[0], SIGHT[0], WIDTH), starts(place[1], SIGHT[1], HEIGHT)
    return [(x, y, REGION_SIDE, REGION_SIDE) for y in rows for x in columns]


class Game:
    def __init__(self, file: isohull.WorldFile) -> None:
        self.world = isohull.World.from_file(file)
        self.colours = [material["colour"] for material in json.loads(RECIPE.read_bytes())["materials"]]
        self.players: dict[int, Player] = {}
        self.has_unsaved_edits = False

    def add_player(self) -> Player:
        free = [number for number in range(1, MOST_PLAYERS + 1) if number not in self.players]
        if not free:
            raise Refused(f"the server is full, with {MOST_PLAYERS} players")
        player = self.players[free[0]] = Player(free[0])
        player.send(json.dumps({"welcome": {"number": player.number, "place": START, "colours": self.colours}}))
        return player

    def remove_player(self, player: Player) -> None:
        del self.players[player.number]
        self.tell_places()

    def obey(self, player: Player, request: object) -> None:
        """Clients only ask. The server makes every edit, so a forged one cannot carve the whole world."""
        found = REQUEST.fullmatch(request) if isinstance(request, str) else None
        if not found:
            raise Refused("a request is the text 'move X Y' or 'dig X Y'")
        place = int(found[2]), int(found[3])
        if place[0] >= WIDTH or place[1] >= HEIGHT:
            raise Refused("that place is outside the world")
        act, limit = (self.move, LONGEST_STEP) if found[1] == "move" else (self.dig, REACH)
        if math.dist(player.place, place) > limit:
            raise Refused(f"a player may {found[1]} at most {limit} px away")
        act(player, place)

    def move(self, player: Player, place: Point) -> None:
        player.place = place
        for region in regions_in_sight(place):
            if region not in player.regions:
                player.regions.add(region)
                player.send(REGION + self.world.encode_join(area=region))
        self.tell_places()

    def dig(self, _: Player, place: Point) -> None:
        edit = isohull.Edit.carve(isohull.Brush.circle(place, CRATER_RADIUS))
        self.world.edit(edit)
        self.has_unsaved_edits = True
        self.tell_all(EDIT + edit.encode())

    def tell_places(self) -> None:
        self.tell_all(json.dumps({"players": {number: player.place for number, player in self.players.items()}}))

    def tell_all(self, message: str | bytes) -> None:
        for player in self.players.values():
            player.send(message)

    def save(self) -> bool:
        """Returns whether there was anything to save."""
        if not self.has_unsaved_edits:
            return False
        self.world.save()
        self.world.unload_except([])
        self.has_unsaved_edits = False
        print("Saved", flush=True)
        return True


async def play(game: Game, socket: web.WebSocketResponse) -> None:
    """Serves one player until it leaves, or raises `Refused`."""
    player = game.add_player()

    async def read() -> None:
        async for message in socket:
            if message.type == WSMsgType.ERROR:
                return
            game.obey(player, message.data)
            await asyncio.sleep(SECONDS_BETWEEN_REQUESTS)

    async def write() -> None:
        with suppress(ConnectionError):
            while True:
                message = await player.outbox.get()
                await (socket.send_str(message) if isinstance(message, str) else socket.send_bytes(message))

    async def watch() -> None:
        await player.has_fallen_behind.wait()
        raise Refused("the connection is too slow")

    tasks = [asyncio.create_task(job()) for job in (read, write, watch)]
    try:
        game.move(player, START)
        for ended in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
            ended.result()
    finally:
        for task in tasks:
            task.cancel()
        game.remove_player(player)


def make_site(game: Game, page: Path) -> web.Application:
    async def index(_: web.Request) -> web.FileResponse:
        return web.FileResponse(page / "index.html")

    async def connect(request: web.Request) -> web.WebSocketResponse:
        # A browser lets the page of any site open a socket to the loopback.
        if request.url.host not in (HOST, "localhost") or request.headers.get("Origin") != f"http://{request.host}":
            raise web.HTTPForbidden(text="only this server's own page may connect")
        socket = web.WebSocketResponse(max_msg_size=MOST_REQUEST_BYTES, heartbeat=HEARTBEAT_SECONDS, compress=False)
        await socket.prepare(request)
        try:
            await play(game, socket)
        except Refused as reason:
            await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=str(reason).encode())
        return socket

    site = web.Application()
    site.add_routes([web.get("/", index), web.get("/socket", connect), web.static("/", page)])
    return site


def back_up(path: Path) -> None:
    """It reads the latest save, so the game goes on meanwhile."""
    backup = path.with_name(time.strftime("backup-%Y%m%dT%H%M%SZ.ihw", time.gmtime()))
    isohull.backup_world(backup, path)
    for old in sorted(path.parent.glob("backup-*.ihw"))[:-KEPT_BACKUPS]:
        old.unlink()
    print(f"Backed up to {backup}", flush=True)


async def keep(game: Game, file: isohull.WorldFile, path: Path, arguments: argparse.Namespace) -> None:
    """Saves and backs up for ever. What fails, as on a full disk, is tried again."""
    backed_up_at, needs_backup = time.monotonic(), False
    while True:
        await asyncio.sleep(arguments.save_every)
        try:
            needs_backup |= game.save()
            if needs_backup and time.monotonic() - backed_up_at >= arguments.back_up_every:
                await asyncio.to_thread(back_up, path)
                backed_up_at, needs_backup = time.monotonic(), False
                await asyncio.to_thread(file.compact)  # Only now, because it drops the earlier saves.
        except (OSError, ValueError) as error:
            print(f"Cannot keep the world: {error}", file=sys.stderr)


def open_file(path: Path) -> isohull.WorldFile:
    if path.exists():
        return isohull.WorldFile(path, "r+")
    path.parent.mkdir(parents=True, exist_ok=True)
    return isohull.WorldFile.create(path, (WIDTH, HEIGHT), isohull.Generator.recipe(RECIPE, SEED), tile=64)


async def serve(arguments: argparse.Namespace) -> None:
    stopped = asyncio.Event()
    for number in signal.SIGINT, signal.SIGTERM:
        asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    path = arguments.folder / "world.ihw"
    file = open_file(path)
    game = Game(file)
    runner = web.AppRunner(make_site(game, arguments.page), shutdown_timeout=1)
    await runner.setup()
    await web.TCPSite(runner, HOST, arguments.port).start()
    print(f"Serving {path} at http://{HOST}:{runner.addresses[0][1]}/", flush=True)
    keeper = asyncio.create_task(keep(game, file, path, arguments))
    await stopped.wait()
    keeper.cancel()
    await runner.cleanup()
    game.save()


def seconds(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError("it must be over 0")
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--page", type=Path, required=True, help="the folder of the built client")
    parser.add_argument("--folder", type=Path, required=True, help="where the world and its backups are kept")
    parser.add_argument("--port", type=int, default=8000, help="0 takes any that is free")
    parser.add_argument("--save-every", type=seconds, default=10, metavar="SECONDS")
    parser.add_argument("--back-up-every", type=seconds, default=600, metavar="SECONDS")
    try:
        asyncio.run(serve(parser.parse_args()))
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")


if __name__ == "__main__":
    main()
