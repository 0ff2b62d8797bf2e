import faulthandler
import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import isohull
import numpy as np
from support import Case, grey

# Each of these would take minutes, in little memory.
ENDLESS = np.broadcast_to(np.zeros(1 << 21, np.uint8), (1 << 21, 1 << 21))
NOISE = isohull.Generator.noise(1, 1 << 17, "caves")


def hash_of_map(threads=2):
    return isohull.bake(grey(700, 900), emit="polygons", threads=threads).hash


class Threads(Case):
    def setUp(self):
        super().setUp()
        faulthandler.dump_traceback_later(60, exit=True)  # For work that does not stop, and for deadlocks.
        self.addCleanup(faulthandler.cancel_dump_traceback_later)

    def assert_stops_at_ctrl_c(self, work):
        """The signal comes from a Python thread, which can run only if the work has released the GIL."""
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
        self.addCleanup(timer.cancel)
        with self.assertRaises(KeyboardInterrupt):
            timer.start()
            work()

    def test_ctrl_c_stops_baking(self):
        expected = hash_of_map()
        for threads in (1, 2):
            self.assert_stops_at_ctrl_c(lambda count=threads: isohull.bake(ENDLESS, threads=count))
            self.assert_stops_at_ctrl_c(
                lambda count=threads: isohull.bake(ENDLESS, per_tile=True, tile=4096, threads=count)
            )
            self.assertEqual(hash_of_map(threads), expected)

    def test_ctrl_c_stops_loading_and_generating(self):
        bounds = (130_000, 130_000)
        world = isohull.World.from_generator(bounds, NOISE)
        self.assert_stops_at_ctrl_c(world.load)
        self.assertIsNotNone(world.ground_at((0, 0)))
        self.assertIsNone(world.ground_at((0, 129_000)))
        self.assert_stops_at_ctrl_c(lambda: isohull.generate_world(self.folder / "big.ihw", bounds, NOISE))
        self.assertFalse((self.folder / "big.ihw").exists())

    def test_threads_bake_at_once_and_share_a_world(self):
        shared, alone = isohull.World(grey(300, 300), tile=32), isohull.World(grey(300, 300), tile=32)

        def dig(world, number):
            world.carve(isohull.Brush.circle((number * 7, number * 5), 9))
            world.commit()
            return world.ground_below((number, 0))

        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(set(pool.map(hash_of_map, [0, 1, 2, 3] * 2)), {hash_of_map()})
            list(pool.map(dig, [shared] * 40, range(40)))
        list(map(dig, [alone] * 40, range(40)))
        self.assertEqual(shared.geometry().hash, alone.geometry().hash)

    def test_a_forked_process_bakes(self):
        expected = hash_of_map()
        with multiprocessing.get_context("fork").Pool(1) as pool:
            self.assertEqual(pool.apply_async(hash_of_map).get(60), expected)

    def test_python_exits_while_a_daemon_thread_bakes(self):
        self.python("""if True:
            import isohull, numpy, threading, time
            def bake_forever():
                while True:
                    isohull.bake(numpy.zeros((500, 500), numpy.uint8))
            threading.Thread(target=bake_forever, daemon=True).start()
            time.sleep(0.1)
        """)
