"""The suite that tools/regress.sh gives to isohull bench, and the inputs that it needs."""

import json
import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

Case = dict[str, Any]
FITTED = {"per_tile": True, "pixels_per_meter": 32}
DUG_SIDE = 1024


def own_cases() -> list[Case]:
    cases: list[Case] = [
        {"name": f"{name}/contours", "bake": f"{name}.pgm"} for name in ("caves", "noise", "giant_contour")
    ]
    dug = {"replay": "small_caves.pgm", "options": FITTED}
    return [
        *cases,
        {"name": "caves/fitted_per_tile", "bake": "caves.pgm", "options": FITTED},
        {"name": "sprites/contours", "sprites": "sheet.pgm", "options": {"grid": "32x32", "channel": "luma"}},
        {"name": "world/edits", **dug, "edits": "craters.jsonl"},
        {"name": "world/islands", **dug, "edits": "craters.jsonl", "debris": True},
        {"name": "world/commits", **dug, "edits": "nicks.jsonl"},
        {"name": "world/generation", "generate": {"size": "4096x2048"}, "options": FITTED},
    ]


def map_cases(paths: list[Path]) -> list[Case]:
    files = []
    for path in paths:
        found = sorted(file for file in path.glob("*") if file.suffix.lower() in (".png", ".pgm"))
        files += found or [path]
    return [
        {"name": f"maps/{kind}/{file}", "bake": str(file.resolve()), "options": options}
        for kind, options in (("contours", {}), ("fitted_per_tile", FITTED))
        for file in dict.fromkeys(files)
    ]


def pgm(side: int, samples: bytes) -> bytes:
    return b"P5 %d %d 255\n" % (side, side) + samples


def comb(side: int) -> bytes:
    """One outline, with a ragged tooth every 16 rows."""
    dice = random.Random(1)
    solid = b"\xff" * side
    gap = b"\xff" * 8 + bytes(side - 8)
    ragged = bytes(255 * (value % 2) for value in range(256))
    edges = (b"\xff" * 8 + dice.randbytes(side - 8).translate(ragged) for _ in range(side // 16))
    return pgm(side, b"".join(solid * 7 + edge + gap * 8 for edge in edges))


def craters(radius: int) -> bytes:
    dice = random.Random(1)
    places = ({"x": DUG_SIDE * dice.random(), "y": DUG_SIDE * dice.random()} for _ in range(400))
    return "\n".join(json.dumps({"op": "carve", "shape": "circle", **at, "radius": radius}) for at in places).encode()


def write_suite(folder: Path, maps: list[Path], pattern: str, isohull: Callable[..., bytes]) -> Path:
    """Writes the cases whose names match, and only their inputs. `isohull` runs the program."""

    def caves(side: int, cave_size: int) -> bytes:
        world, image = folder / f"{side}.ihw", folder / "exported.pgm"
        isohull("generate", f"--size={side}x{side}", "--preset=caves", f"--cave-size={cave_size}", "-o", world)
        isohull("export", world, "-o", image)
        return image.read_bytes()

    inputs: dict[str, Callable[[], bytes]] = {
        "caves.pgm": lambda: caves(8192, 256),
        "small_caves.pgm": lambda: caves(DUG_SIDE, 128),
        "sheet.pgm": lambda: caves(3200, 32),
        "noise.pgm": lambda: pgm(2048, random.Random(1).randbytes(2048**2)),
        "giant_contour.pgm": lambda: comb(8192),
        "craters.jsonl": lambda: craters(24),
        "nicks.jsonl": lambda: craters(3),
    }
    offered = map_cases(maps) + own_cases()
    cases = [case for case in offered if re.search(pattern, case["name"])]
    if not cases:
        raise ValueError(f"no benchmark matches {pattern}; there are {', '.join(case['name'] for case in offered)}")
    for name, make in inputs.items():
        if any(name in case.values() for case in cases):
            (folder / name).write_bytes(make())
    suite = folder / "suite.json"
    suite.write_text(json.dumps({"cases": cases}))
    return suite
