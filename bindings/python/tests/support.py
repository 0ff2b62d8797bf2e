"""What the tests share. $ISOHULL_PROGRAM is the command line that they compare the package with."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import isohull
import numpy as np

ROOT = Path(__file__).resolve().parents[3]
PROGRAM = Path(os.environ.get("ISOHULL_PROGRAM", ROOT / "build/release/isohull")).resolve()
ISLAND = ROOT / "assets/island.png"
EVERY_LIST = "contours,hulls,polygons,chains,triangles"


def waves(height=61, width=83):
    """Blobs with holes, as numbers from -1 to 1, with no symmetry."""
    y, x = np.mgrid[:height, :width]
    return np.sin(x / 4 + np.cos(y / 9)) * np.cos(y / 5 + x / 31)


def grey(height=61, width=83):
    return (127.5 + 127 * waves(height, width)).astype(np.uint8)


def area_of(points):
    x, y = np.asarray(points).T
    return (x * np.roll(y, -1) - y * np.roll(x, -1)).sum() / 2


class Case(unittest.TestCase):
    def setUp(self):
        # Tests of hints ask for them.
        warnings.simplefilter("ignore", isohull.BakeWarning)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_in_folder(self, *command):
        done = subprocess.run(list(map(str, command)), cwd=self.folder, capture_output=True, text=True, timeout=120)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def program(self, *arguments):
        return json.loads(self.run_in_folder(PROGRAM, *arguments))

    def python(self, code):
        return self.run_in_folder(sys.executable, "-W", "error", "-c", code)

    def saved(self, array):
        np.save(self.folder / "array.npy", np.ascontiguousarray(array))
        return "array.npy"
