"""The JSON of TexturePacker, as a hash, an array or Phaser's list of textures, and that of Aseprite."""

import json
import os
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, TypeAlias

from ._types import Path, Place

Atlas: TypeAlias = Mapping[str, Any] | Path
Texture: TypeAlias = tuple[PurePath, list[tuple[str, Place]]]

UNTRIMMED = (0, 0, 0, 0)
LONGEST_SIDE = 1 << 22


def numbers_in(members: Mapping[str, Any], keys: str) -> list[int]:
    numbers = [int(members[key]) for key in keys]
    if any(abs(number) > LONGEST_SIDE for number in numbers):
        raise ValueError(f"a size or place in the atlas is over {LONGEST_SIDE} px")
    return numbers


def place_of(frame: Mapping[str, Any]) -> Place:
    x, y, width, height = numbers_in(frame["frame"], "xywh")
    untrimmed = UNTRIMMED
    if frame.get("trimmed", True) and "spriteSourceSize" in frame and "sourceSize" in frame:
        left, top = numbers_in(frame["spriteSourceSize"], "xy")
        whole_width, whole_height = numbers_in(frame["sourceSize"], "wh")
        untrimmed = (-left, -top, whole_width, whole_height)
    return (x, y, width, height), bool(frame.get("rotated")), untrimmed


def texture_of(folder: PurePath, image: str | None, frames: Any) -> Texture:
    if isinstance(frames, Mapping):
        named = list(frames.items())
    else:
        named = [(frame.get("filename") or number, frame) for number, frame in enumerate(frames)]
    path = folder / image.replace("\\", "/") if image else PurePath()
    if not os.path.exists(path) and os.path.exists(folder / path.name) and image:  # It may be the artist's own path.
        path = folder / path.name
    return path, [(str(name), place_of(frame)) for name, frame in named]


def read_atlas(atlas: Atlas) -> list[Texture]:
    """Gives each image's path, which is empty if the atlas does not name it, and its frames with their names."""
    folder = PurePath()
    if isinstance(atlas, (str, os.PathLike)):
        folder = PurePath(atlas).parent
        with open(atlas, "rb") as file:
            document = json.load(file)
    else:
        document = atlas
    try:
        textures = [texture_of(folder, page.get("image"), page["frames"]) for page in document.get("textures", [])]
        return textures or [texture_of(folder, document.get("meta", {}).get("image"), document["frames"])]
    except KeyError as error:
        raise ValueError(f"the atlas lacks a member {error}") from None
    except (AttributeError, OverflowError, TypeError) as error:
        raise ValueError(f"the atlas is not the JSON of TexturePacker or Aseprite: {error}") from None
