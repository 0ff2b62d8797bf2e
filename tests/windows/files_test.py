"""Streams, formats, replacing files, and world files."""

import json
import signal

from wine import ART, BUILD, NAME, PATIENCE, WINDOWS, WINE_WITH_DLLS, WineTest


class Streams(WineTest):
    def test_standard_input_and_output_are_binary(self):
        picture = (self.folder / "map.png").read_bytes()
        self.assertIn(b"\r\n\x1a", picture)  # As text it would lose the first, and end at the last.
        expected = self.linux("bake", "map.png").stdout
        self.assertIn(b"\n", expected)
        self.assertEqual(self.windows("bake", "-", input=picture).stdout, expected)
        with open(self.folder / "map.png", "rb") as redirected:
            self.assertEqual(self.windows("bake", "-", stdin=redirected).stdout, expected)

    def test_output_can_be_thrown_away(self):
        self.windows("bake", "map.png", "-o", "NUL")
        self.assertEqual(self.names(), ["map.png"])


class Formats(WineTest):
    def test_pictures_are_read_as_on_linux(self):
        self.execute(["convert", "map.png", "-alpha", "extract", "grey.pgm"])
        for name in ("a.jpg", "a.tif", "a.tga", "a.webp"):
            with self.subTest(name):
                self.execute(["convert", "grey.pgm", name])
                self.assert_same_as_linux("bake", name)

    def test_a_damaged_picture_is_refused(self):
        """libpng and libjpeg leave by a long jump, out of DLLs that have another C library than the program."""
        for name in ("cut.png", "cut.jpg"):
            self.execute(["convert", "map.png", "-alpha", "extract", name])
            content = (self.folder / name).read_bytes()
            (self.folder / name).write_bytes(content[: len(content) // 2])
            self.assert_fails(["bake", name], "truncated")

    def test_a_file_whose_library_is_missing_is_refused_with_its_name(self):
        for name in ("a.gif", "a.jpg"):
            self.execute(["convert", ART / "crate.png", name])
        plain = (self.folder / "a.jpg").read_bytes()
        exif = b"Exif\0\0MM\0*" + bytes.fromhex("00000008 0001 0112 0003 00000001 00060000 00000000")  # Turned.
        segment = b"\xff\xe1" + (len(exif) + 2).to_bytes(2, "big") + exif
        (self.folder / "a.jpg").write_bytes(plain[:2] + segment + plain[2:])
        self.put("a.tmx", ART / "tiles.tmx")
        for name, library in {"a.gif": "giflib", "a.jpg": "libexif", "a.tmx": "pugixml"}.items():
            self.assert_fails(["bake", name], f"needs {library}")


class Replacing(WineTest):
    def test_an_output_is_replaced_even_if_it_is_read_only(self):
        for mode in (0o644, 0o444):
            self.put("a.json", "old").chmod(mode)
            self.assert_same_as_linux("bake", "map.png", "-o", "a.json")

    def test_a_failed_run_leaves_the_outputs(self):
        self.put("a.json", "old").chmod(0o444)
        self.assert_fails(["bake", "map.png", "-o", "a.json", "-o", "absent/b.json"], "cannot write")

    def test_an_input_is_never_replaced_under_another_spelling(self):
        self.put("é.png", ART / "crate.png")
        self.assert_fails(["bake", "é.png", "-o", ".\\É.PNG"], "would replace an input", status=2)

    def test_ctrl_c_leaves_no_unfinished_file(self):
        """The run waits with a.json unfinished, because nobody reads its standard output."""
        large = ["--epsilon", "0", "--emit", "contours,polygons,chains,triangles"]
        process = self.start([*WINDOWS, "bake", "map.png", *large, "-o", "a.json", "-o", "-"])
        self.assertEqual(process.stdout.read(1), b"{")
        self.assertEqual(len(self.names()), 2)
        process.send_signal(signal.SIGINT)
        process.wait(PATIENCE)
        self.assertEqual(self.names(), ["map.png"])


class Worlds(WineTest):
    """The bytes of a world file depend on the version of zstd, so Windows and Linux read each other's instead."""

    def hash_of(self, program, name):
        return json.loads(program("inspect", name).stdout)["hash"]

    def test_shards_from_both_systems_merge(self):
        generate = ("generate", "--seed", "7", "--size", "8192x4096")
        first, second, merged = (f"{part} {NAME}.ihw" for part in ("first", "second", "merged"))
        self.linux(*generate, "-o", "whole.ihw")
        self.linux(*generate, "--shard", "0/2", "-o", first)
        self.windows(*generate, "--shard", "1/2", "-o", second)
        self.windows("merge", first, second, "-o", merged)
        self.windows("compact", merged)
        self.assertEqual(self.hash_of(self.linux, merged), self.hash_of(self.windows, "whole.ihw"))
        self.assertEqual(self.names(), [first, "map.png", merged, second, "whole.ihw"])
        self.assert_same_as_linux("inspect", merged)
        self.assert_same_as_linux("export", merged, "--region", "900,700,900,900", "-o", "-", "-o", f"{NAME}.pgm")

    def test_a_picture_becomes_a_world(self):
        self.put(f"{NAME}.png", self.folder / "map.png")
        self.windows("bake", f"{NAME}.png", "-o", f"{NAME}.ihw")
        expected = json.loads(self.linux("bake", "map.png", "--per-tile").stdout)["hash"]
        self.assertEqual(self.hash_of(self.linux, f"{NAME}.ihw"), expected)

    def test_a_file_has_one_writer_and_any_readers(self):
        self.windows("generate", "--size", "512x512", "-o", "held.ihw")
        holder = self.start([*WINE_WITH_DLLS, BUILD / "open_files.exe", "hold"])
        self.assertEqual(holder.stdout.readline().strip(), b"holding")
        self.assert_fails(["compact", "held.ihw"], "another writer")
        self.assert_fails(["generate", "--size", "64x64", "-o", "held.ihw"], "another writer")
        self.windows("inspect", "held.ihw")
        holder.communicate(timeout=PATIENCE)
        self.windows("generate", "--size", "64x64", "-o", "held.ihw")
        self.assertEqual(json.loads(self.windows("inspect", "held.ihw").stdout)["width"], 64)
