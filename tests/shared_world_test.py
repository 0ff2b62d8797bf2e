"""The limits of the example's server that take too long to reach over a socket. tools/web.sh test runs this."""

import asyncio
import sys
import tempfile
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "examples/shared_world"))

import server  # noqa: E402


class SilentSocket:
    """It never asks for anything. One that is stalled takes nothing either."""

    def __init__(self, is_stalled):
        self.is_stalled = is_stalled
        self.received = []

    def __aiter__(self):
        return self

    async def __anext__(self):
        await asyncio.Event().wait()

    async def send_str(self, message):
        if self.is_stalled:
            await asyncio.Event().wait()
        self.received.append(message)

    send_bytes = send_str


class SlowPlayers(unittest.IsolatedAsyncioTestCase):
    async def test_one_who_falls_behind_is_dropped_and_holds_nobody_up(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        game = server.Game(server.open_file(Path(folder, "world.ihw")))
        quick_socket = SilentSocket(is_stalled=False)
        slow = asyncio.create_task(server.play(game, SilentSocket(is_stalled=True)))
        quick = asyncio.create_task(server.play(game, quick_socket))
        await asyncio.sleep(0)
        news = [f"news {number}" for number in range(server.MOST_WAITING_MESSAGES + 10)]
        for number, message in enumerate(news):
            if number == len(news) // 2:
                self.assertEqual(list(game.players), [1, 2])
            game.tell_all(message)
            await asyncio.sleep(0)

        with self.assertRaisesRegex(server.Refused, "too slow"):
            await asyncio.wait_for(slow, timeout=60)
        self.assertEqual(list(game.players), [2])
        self.assertEqual([message for message in quick_socket.received if str(message).startswith("news")], news)
        quick.cancel()


if __name__ == "__main__":
    unittest.main()
