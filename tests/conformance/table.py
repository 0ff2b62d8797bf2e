"""The cases that every language must read alike."""

from typing import NamedTuple

import numpy as np


class Case(NamedTuple):
    """file: The kind of file that holds the pixels for those who read files.

    same_as: An earlier case that must give the same shapes. All others must differ.
    refusal: A word that each language's error must have, if the case is to fail.
    """

    name: str
    pixels: np.ndarray
    file: str = "png"
    channel: str | None = None
    key: str | None = None
    level: float | None = None
    nodata: float | None = None
    atlas: dict | None = None
    same_as: str | None = None
    refusal: str | None = None


def with_stray(values, stray):
    """It takes the place of a sample that is far from any edge."""
    changed = values.copy()
    changed[0, 0] = stray
    return changed


def packed(x, y, **more):
    trim = {"spriteSourceSize": {"x": 3, "y": 2, "w": 16, "h": 12}, "sourceSize": {"w": 24, "h": 20}}
    return {"frame": {"x": x, "y": y, "w": 16, "h": 12}, **trim, **more}


Y, X = np.mgrid[:45, :61]
WAVES = np.where(X + Y < 6, -1, np.sin(X / 4 + np.cos(Y / 9)) * np.cos(Y / 5 + X / 31)).astype(np.float32)
GREY = (127.5 + 127.5 * WAVES).astype(np.uint8)
MASK = (WAVES > 0).astype(np.uint8)
UNIT = (WAVES / 2 + 0.5) ** 2
RGB = np.dstack([GREY, GREY[::-1], GREY[:, ::-1]])
RGBA = np.dstack([RGB, GREY[::-1, ::-1]])
OPAQUE = np.dstack([RGB, np.full_like(GREY, 255)])
KEYED = np.where(GREY[:, :, None] < 90, np.uint8([255, 0, 255]), RGB)
# Its transparent corner is black, and so are its opaque outlines.
OUTLINED = np.dstack([np.where(WAVES > 0.5, GREY, 0).astype(np.uint8)] * 3 + [MASK * 255])
FRAMES = {"b": packed(1, 2), "a": packed(20, 3, rotated=True), "whole": packed(30, 20, trimmed=False)}
LISTED = [{"filename": name, **frame} for name, frame in FRAMES.items()]

CASES = [
    Case("grey", GREY),
    *(Case(f"grey-{kind}", GREY.astype(kind), "npy", same_as="grey") for kind in ("u1", "u2", "f4", "i8", "f8")),
    Case("grey-level", GREY, level=60),
    Case("grey-level-f4", GREY.astype("f4"), "npy", level=60, same_as="grey-level"),
    Case("words", GREY.astype("u2") * 250),
    Case("words-f4", GREY.astype("f4") * 250, "tif", same_as="words"),
    Case("mask", MASK * 255),
    *(Case(f"mask-{kind}", MASK.astype(kind), "npy", same_as="mask") for kind in ("u1", "u2", "f4", "i8", "bool")),
    Case("unit", UNIT, "tif"),
    Case("unit-noise", with_stray(UNIT, -1e-7), "npy", same_as="unit"),
    Case("unit-stray", with_stray(UNIT, -3), "tif", refusal="level"),
    Case("unit-nodata", with_stray(UNIT, -3), "tif", nodata=-3, same_as="unit"),
    Case("density", WAVES - 0.2, "tif"),
    Case("mask-stray", with_stray(MASK, 255), "npy", refusal="level"),
    Case("labels", GREY // 64, "npy", refusal="level"),
    Case("heights", WAVES * 300 + 500, "npy", refusal="level"),
    Case("heights-level", WAVES * 300 + 500, "npy", level=650),
    Case("nodata", np.maximum(GREY, 100) | np.uint8(255) * (X > 50), nodata=255),
    Case("luma", RGB),
    Case("luma-opaque", OPAQUE, same_as="luma"),
    Case("luma-f4", OPAQUE.astype("f4"), "npy", same_as="luma"),
    Case("luma-chosen", RGBA, channel="luma", same_as="luma"),
    Case("red", RGBA, channel="red", same_as="grey"),
    Case("blue", RGB, channel="blue"),
    Case("alpha", RGBA),
    Case("alpha-grey", RGBA[:, :, 2:], same_as="alpha"),
    Case("alpha-u2", RGBA.astype("u2"), "npy", same_as="alpha"),
    Case("key", KEYED, key="ff00ff"),
    Case("key-corner", KEYED, key="corner", same_as="key"),
    Case("key-f4", KEYED.astype("f4"), "npy", key="ff00ff", same_as="key"),
    Case("key-transparent-corner", OUTLINED, key="corner", same_as="mask"),
    Case("atlas", RGBA, atlas={"frames": FRAMES}),
    Case("atlas-list", RGBA, atlas={"frames": LISTED}, same_as="atlas"),
    Case("atlas-textures", RGBA, atlas={"textures": [{"image": "a.png", "frames": LISTED}]}, same_as="atlas"),
    Case("atlas-f4", RGBA.astype("f4"), "npy", atlas={"frames": FRAMES}, same_as="atlas"),
    Case("atlas-key", KEYED, key="corner", atlas={"frames": FRAMES}),
    Case("atlas-outside", RGBA, atlas={"frames": [packed(50, 0)]}, refusal="outside"),
]
