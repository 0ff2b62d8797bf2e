"""Windows gives the same geometry as every other platform."""

import json
import re

from pins import PORTABLE, pins
from wine import BUILD, ROOT, WineTest, instruction_sets


class SameBits(WineTest):
    def test_the_pins_hold_with_every_instruction_set_and_with_threads(self):
        for path in PORTABLE.iterdir():
            self.put(path.name, path)
        for name, arguments, pinned in pins():
            for isa in instruction_sets():
                for threads in ("1", "3"):
                    with self.subTest(name, isa=isa, threads=threads):
                        done = self.windows(*arguments, "--isa", isa, "--threads", threads)
                        if arguments[0] == "generate":
                            done = self.windows("inspect", arguments[arguments.index("-o") + 1])
                        self.assertEqual(json.loads(done.stdout)["hash"], pinned)

    def test_a_map_that_is_large_enough_to_share_among_threads(self):
        self.execute(["convert", "map.png", "-alpha", "extract", "-resize", "2400x", "-depth", "16", "large.pgm"])
        for route in (["--emit", "contours,hulls,polygons,chains,triangles"], ["--per-tile"]):
            arguments = ["bake", "large.pgm", "--pixels-per-meter", "32", *route]
            expected = self.linux(*arguments).stdout
            for isa in instruction_sets():
                with self.subTest(route=route, isa=isa):
                    done = self.windows(*arguments, "--isa", isa, "--threads", "4", "--repeat", "3")
                    self.assertTrue(done.stdout == expected)
                    self.assertIn(f"({isa}, ", done.stderr.decode())

    def test_the_widest_instruction_set_and_the_threads_are_used(self):
        said = self.windows("generate", "--size", "16384x4096", "--threads", "3", "-o", "a.ihw").stderr.decode()
        self.assertRegex(said, rf"\({instruction_sets()[-1]}, [23] threads\)")

    def test_the_kernels_need_no_aligned_stack_and_export_only_their_table(self):
        """A misaligned spill crashes only with some depths of the stack, so running cannot rule it out."""
        objects = list(BUILD.glob("engine/CMakeFiles/isohull_kernels_avx*/simd/*.obj"))
        self.assertEqual(len(objects), 2)
        for path in objects:
            code = self.execute(["x86_64-w64-mingw32-objdump", "--disassemble", path]).stdout.decode()
            wide_on_stack = re.findall(r"\t(v\w+) (?=.*%[yz]mm).*\(%r[sb]p", code)
            self.assertTrue(wide_on_stack)
            self.assertEqual({name for name in wide_on_stack if re.match("vmov(ap|dqa|nt)", name)}, set())
        listed = ";".join(map(str, objects))
        script = ROOT / "tests/kernel_symbols.cmake"
        self.execute(["cmake", "-DNM=x86_64-w64-mingw32-nm", f"-DOBJECTS={listed}", "-P", script])
