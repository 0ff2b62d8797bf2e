"""Times the Python package against the C++ call on maps, and against OpenCV on sprites.

usage: python bindings/python/bench/speed.py build/release/isohull maps/*.png

It needs Pillow and cv2. Each figure is the best of several rounds, in which the two sides take turns.
"""

import importlib
import re
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import isohull
import numpy as np

cv2 = importlib.import_module("cv2")
images = importlib.import_module("PIL.Image")

ROUNDS = 3
BAKES = 100


def seconds_of(work: Callable[[], object], count: int) -> float:
    work()
    return timeit.timeit(work, number=count) / count


def seconds_in_cpp(program: str, file: Path, threads: int) -> float:
    """The program repeats `Engine::bake` on one engine and one geometry. Its first, cold bake is left out."""

    def total(count: int) -> float:
        command = [program, "bake", str(file), "--threads", str(threads), "--repeat", str(count)]
        summary = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return count * float(re.findall(r"bake ([\d.]+) ms", summary)[0]) / 1000

    return (total(BAKES + 1) - total(1)) / BAKES


def bake_only(samples: Any, threads: int) -> object:
    return isohull.bake(samples, threads=threads)


def bake_and_list(samples: Any, threads: int) -> object:
    return isohull.bake(samples, threads=threads).contours


def time_maps(program: str, maps: list[str], threads: int) -> None:
    totals = np.zeros(3)
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "map.pgm"
        for name in maps:
            alpha = images.open(name).convert("RGBA").getchannel("A")
            alpha.save(file)
            samples = np.array(alpha)
            works = [partial(route, samples, threads) for route in (bake_only, bake_and_list)]
            rounds = [
                [seconds_in_cpp(program, file, threads), *(seconds_of(work, BAKES) for work in works)]
                for _ in range(ROUNDS)
            ]
            totals += np.min(rounds, axis=0)
    cpp, python, listed = totals / len(maps) * 1000
    print(f"a map, threads={threads}: C++ {cpp:.3f} ms, Python {python:.3f} ms ({python / cpp:.2f} x),", end=" ")
    print(f"with its list of contours {listed:.3f} ms ({listed / cpp:.2f} x)")


def make_sprite(seed: int) -> Any:
    """A lumpy blob of 64 px with a soft edge. Every fourth has a hole."""
    y, x = np.mgrid[-32:32, -32:32] + 0.5
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    phases = np.random.default_rng(seed).uniform(0, 2 * np.pi, 3)
    depth = (
        23 + sum(2.5 * np.sin(lobes * angle + phase) for lobes, phase in zip((2, 3, 7), phases, strict=True)) - radius
    )
    if seed % 4 == 0:
        depth = np.minimum(depth, radius - 6)
    return np.clip(128 + 255 * depth, 0, 255).astype(np.uint8)


def through_isohull(sprite: Any) -> object:
    return [(contour.points, contour.hull) for contour in isohull.bake(sprite, epsilon=1).contours]


def through_cv2(sprite: Any) -> object:
    _, mask = cv2.threshold(sprite if sprite.ndim == 2 else cv2.extractChannel(sprite, 3), 127, 255, cv2.THRESH_BINARY)
    contours, _ = cv2.findContours(mask, cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE)
    rings = [cv2.approxPolyDP(contour, 1, True) for contour in contours]
    return [(ring, cv2.convexHull(ring)) for ring in rings]


def time_sprites(kind: str, sprites: list[Any]) -> None:
    def do_all(route: Callable[[Any], object]) -> object:
        return [route(sprite) for sprite in sprites]

    routes = (through_isohull, through_cv2)
    rounds = [[seconds_of(partial(do_all, route), 10) for route in routes] for _ in range(10 * ROUNDS)]
    ours, theirs = np.min(rounds, axis=0) / len(sprites) * 1e6
    print(
        f"a 64 px sprite, {kind}: isohull {ours:.1f} us, cv2 {cv2.__version__} {theirs:.1f} us ({ours / theirs:.2f} x)"
    )


if __name__ == "__main__":
    masks = [make_sprite(seed) for seed in range(64)]
    time_sprites("grey", masks)
    time_sprites("RGBA", [np.dstack([mask] * 4) for mask in masks])
    for thread_count in (1, 0) if sys.argv[2:] else ():
        time_maps(sys.argv[1], sys.argv[2:], thread_count)
