"""Runs the build for Windows under Wine, beside the one for Linux. tools/windows.sh sets the variables."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ART = ROOT / "tests/cli/art"
BUILD = Path(os.environ["ISOHULL_WINDOWS_BUILD"])
PACKAGE = BUILD / "isohull"
WINE = ["/usr/lib/wine/wine64"]
WINE_WITH_DLLS = ["env", f"WINEPATH=Z:{PACKAGE}/bin", *WINE]  # For programs that are not in the package's folder.
WINDOWS = [*WINE, PACKAGE / "bin/isohull.exe"]
LINUX = [os.environ["ISOHULL_LINUX_PROGRAM"]]
PATIENCE = 120  # Seconds, after which a program counts as hung.

# No old code page has all of these letters, and the last takes two units of UTF-16.
NAME = "é Ж 地図 🌋"


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def instruction_sets():
    """Those that Linux says the CPU has, narrowest first."""
    flags = set(Path("/proc/cpuinfo").read_text().split())
    avx2 = {"avx2", "fma", "bmi1", "bmi2"}
    avx512 = avx2 | {"avx512f", "avx512cd", "avx512dq", "avx512bw", "avx512vl"}
    return ["scalar", "sse2"] + [name for name, needs in (("avx2", avx2), ("avx512", avx512)) if needs <= flags]


class WineTest(unittest.TestCase):
    """Each test has a folder of its own, with the bundled map as map.png."""

    def setUp(self):
        self.top = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder = self.top / f"in {NAME}"
        self.folder.mkdir()
        self.put("map.png", ROOT / "assets/island.png")

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.read_bytes() if isinstance(content, Path) else content.encode())
        return path

    def names(self):
        return sorted(files_in(self.folder))

    def execute(self, command, status=0, **how):
        how = {"cwd": self.folder, **({} if "input" in how else {"stdin": subprocess.DEVNULL}), **how}
        done = subprocess.run(command, capture_output=True, timeout=PATIENCE, **how)
        self.assertEqual(done.returncode, status, f"{command}: {done.stderr.decode(errors='replace')}")
        return done

    def start(self, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        process = self.enterContext(subprocess.Popen(command, cwd=self.folder, **pipes))
        self.addCleanup(process.kill)
        return process

    def windows(self, *arguments, **how):
        return self.execute([*WINDOWS, *arguments], **how)

    def linux(self, *arguments, **how):
        return self.execute([*LINUX, *arguments], **how)

    def assert_fails(self, arguments, words, status=1, **how):
        """The failure must name its cause, and change no file."""
        before = files_in(self.folder)
        self.assertIn(words, self.windows(*arguments, status=status, **how).stderr.decode())
        self.assertTrue(files_in(self.folder) == before, "a file was changed")

    def assert_same_as_linux(self, *arguments):
        """Each program runs in its own copy of the folder. All files and the standard output must then agree."""
        twin = self.top / "twin" / self.folder.name
        shutil.rmtree(twin, ignore_errors=True)
        shutil.copytree(self.folder, twin)
        before = files_in(twin)
        expected = {"standard output": self.linux(*arguments, cwd=twin).stdout, **files_in(twin)}
        found = {"standard output": self.windows(*arguments).stdout, **files_in(self.folder)}
        self.assertTrue(any(content and before.get(name) != content for name, content in expected.items()))
        self.assertEqual(sorted(found), sorted(expected))
        self.assertEqual([name for name in found if found[name] != expected[name]], [])
