"""Python's answers. run.py describes them."""

import json
import warnings
from pathlib import Path

import isohull
import numpy as np


def answer(image, atlas, options):
    try:
        if atlas is None:
            return isohull.bake(image, **options).hash
        return ",".join(frame.hash for frame in isohull.sprites(image, atlas=atlas, **options))
    except ValueError as error:
        return f"error: {error}"


warnings.simplefilter("ignore", isohull.BakeWarning)
for line in Path("cases.txt").read_text().splitlines():
    words = [None if word == "-" else word for word in line.split()]
    name, kind, width, height, channels, channel, key, level, nodata, file, atlas = words
    options = {"channel": channel or "auto", "key": key, "level": level and float(level)}
    options["nodata"] = nodata and float(nodata)
    pixels = np.fromfile(f"{name}.pixels", kind).reshape(int(height), int(width), int(channels))
    print(name, "path", answer(file, atlas, options))
    print(name, "bytes", answer(Path(file).read_bytes(), atlas, options))
    print(name, "pixels", answer(pixels, atlas and json.loads(Path(atlas).read_text()), options))
