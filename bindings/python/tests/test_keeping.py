"""A persistent server: forks, saves with debris, backups and salvaging."""

import gc
import multiprocessing
import threading
import weakref

import isohull
import numpy as np
from isohull import Brush
from support import Case

FORK = multiprocessing.get_context("fork")
CAVES = isohull.Generator.noise(3, 512, "caves")


def floor_at(height, name="floor"):
    return isohull.Generator(name, lambda x, y: y >= height)


class Keeping(Case):
    def setUp(self):
        super().setUp()
        self.path = self.folder / "world.ihw"

    def start_child(self, work):
        child = FORK.Process(target=work)
        child.start()
        self.addCleanup(child.kill)
        return child

    def assert_ends_well(self, child):
        child.join(60)
        self.assertEqual(child.exitcode, 0)

    def test_children_read_while_the_parent_saves_and_cannot_write(self):
        isohull.generate_world(self.path, (1024, 512), CAVES)
        file = isohull.WorldFile(self.path, "r+")
        world = isohull.World.from_file(file)
        expected = file.read()
        closed = FORK.Event()

        def read():
            while not closed.is_set():
                np.testing.assert_array_equal(file.read(), expected)
            world.carve(Brush.circle((9, 9), 99))
            self.assertRaisesRegex(OSError, "fork", world.save)

        children = [self.start_child(read) for _ in range(2)]
        for step in range(40):
            world.carve(Brush.circle((25 * step, 250), 30))
            world.fill(Brush.circle((25 * step, 250), 9))
            world.save()
        world.load()
        file.close()
        with isohull.WorldFile(self.path, "r+") as again:
            np.testing.assert_array_equal(again.read(), world.read())
            self.assertEqual(again.verify().saves, 40)
        closed.set()
        for child in children:
            self.assert_ends_well(child)

    def test_a_fork_waits_for_a_call_of_another_thread(self):
        world = isohull.World(np.ones((512, 512), bool))
        done = threading.Event()

        def dig():
            while not done.is_set():
                world.carve(Brush.circle((256, 256), 200))
                world.fill(Brush.circle((256, 256), 210))
                world.commit()

        thread = threading.Thread(target=dig)
        thread.start()
        self.addCleanup(thread.join)
        self.addCleanup(done.set)
        for _ in range(10):
            self.assert_ends_well(self.start_child(lambda: self.assertTrue(world.ground_at((5, 5)).solid)))

    def test_a_child_is_told_of_a_call_that_never_ended(self):
        inside, leave = threading.Event(), threading.Event()

        def fill(x, y):
            inside.set()
            return leave.wait()

        world = isohull.World.from_generator((64, 64), isohull.Generator("waits", fill))
        thread = threading.Thread(target=world.load)
        thread.start()
        inside.wait()
        child = self.start_child(lambda: self.assertRaisesRegex(RuntimeError, "forked", world.state_hash))
        leave.set()
        thread.join()
        self.assert_ends_well(child)
        self.assertTrue(world.ground_at((5, 5)).solid)

    def test_a_file_serves_one_world(self):
        with isohull.WorldFile.create(self.path, (64, 64)) as file:
            first = isohull.World.from_file(file)
            self.assertRaisesRegex(ValueError, "one world", isohull.World.from_file, file)
            del first
            isohull.World.from_file(file)

    def test_debris_is_saved_with_no_extra_call(self):
        samples = np.zeros((64, 128), bool)
        samples[10:20, 10:30] = samples[10:20, 50:70] = samples[10:20, 90:110] = True
        world = isohull.World(samples)
        moved, stamped, dropped = world.cut_islands()
        moved.position, moved.tag = (40, 50), 7
        with world.save_as(self.path) as file:
            self.assertEqual(file.verify().debris, 3)
            world.stamp(stamped)
            self.assertTrue(world.discard(dropped))
            world.save()
        with isohull.WorldFile(self.path, "r+") as file:
            world = isohull.World.from_file(file)
            (piece,) = world.debris()
            self.assertEqual((piece.position, piece.tag, (file.read() > 127).sum()), ((40, 50), 7, 200))
            piece.carve(Brush.rectangle((39, 0, 2, 64)))
            world.save()
            self.assertEqual(len(file.debris()), 2)
            world.set_debris([])
            world.save()
            self.assertEqual(file.debris(), [])

    def test_backups_and_salvaging(self):
        with isohull.WorldFile.create(self.path, (256, 128)) as file:
            world = isohull.World.from_file(file)
            states = [file.read()]
            for x in (50, 200):
                world.fill(Brush.circle((x, 60), 20))
                world.save()
                states.append(file.read())
            held = file.verify().held_saves
            isohull.backup_world(self.folder / "first.ihw", self.path, save=1)
        self.assertEqual([save.number for save in held], [0, 1, 2])
        np.testing.assert_array_equal(isohull.WorldFile(self.folder / "first.ihw").read(), states[1])

        damaged = bytearray(self.path.read_bytes())
        damaged[held[1].bytes + 25] ^= 1
        self.path.write_bytes(damaged)
        self.assertRaisesRegex(ValueError, "salvage", isohull.WorldFile(self.path).verify)
        salvaged = isohull.salvage_world(self.folder / "new.ihw", self.path)
        self.assertEqual((salvaged.save, salvaged.lost_tiles), (2, {(1, 0): None}))
        np.testing.assert_array_equal(isohull.WorldFile(self.folder / "new.ihw").read(), states[1])

    def test_a_generator_is_checked_and_changed(self):
        isohull.generate_world(self.path, (1024, 256), floor_at(100), region=(0, 0, 256, 256))
        self.assertRaisesRegex(ValueError, "other ground", isohull.WorldFile, self.path, generator=floor_at(140))
        self.assertIn((2, 0), isohull.change_generator(self.path, floor_at(100), floor_at(140)))
        with isohull.WorldFile(self.path, generator=floor_at(140)) as file:
            surface = (file.read() > 127).argmax(axis=0)
        self.assertEqual((surface[255], surface[400], np.diff(surface).max()), (100, 140, 1))

        isohull.generate_world(self.path, (1024, 256), floor_at(100))
        isohull.prune_world(self.path, floor_at(100))
        self.assertEqual(isohull.WorldFile(self.path).verify().tiles, 0)

    def test_the_owner_of_a_world_and_its_generator_is_collected(self):
        class Server:
            def __init__(self, path):
                generator = isohull.Generator("own", self.fill)
                self.file = isohull.WorldFile.create(path, (64, 64), generator)
                self.worlds = [isohull.World.from_file(self.file), isohull.World.from_generator((64, 64), generator)]

            def fill(self, x, y):
                return y > 9

        server = Server(self.path)
        watch, worlds = weakref.ref(server), server.worlds
        del server
        while worlds:
            gc.collect()
            worlds[-1].load()
            self.assertTrue(worlds.pop().ground_at((5, 20)).solid)
        gc.collect()
        self.assertIsNone(watch())
        isohull.WorldFile(self.path, "r+").close()

    def test_python_exits_while_daemon_threads_are_inside_its_callbacks(self):
        code = """if True:
            import threading, time, isohull
            inside = threading.Semaphore(0)
            def stay(*arguments):
                inside.release()
                while True:
                    time.sleep(0.0001)
            def slowly(x, y):
                time.sleep(0.0001)
                return y > 5
            world = isohull.World.from_generator((64, 64), isohull.Generator("stays", stay))
            slow, size = isohull.Generator("slow", slowly), (1 << 16, 1 << 16)
            for work in (
                world.load,
                lambda: isohull.generate_world("a.ihw", size, slow, progress=stay),
                lambda: isohull.generate_world("b.ihw", size, slow, progress=lambda *_: inside.release(), threads=3),
            ):
                threading.Thread(target=work, daemon=True).start()
                inside.acquire()
            class Lingers:
                def __del__(self, sleep=time.sleep):
                    sleep(0.1)
            lingers = Lingers()
        """
        self.python(code)
