"""Call every function with each of its pointers null in turn, and the other arguments as sound as their types allow.

None may crash, and one that succeeds must speak of null in its comment. Without the image and file library, its
functions must say so. The arguments are the library and a C compiler.
"""

import ctypes as c
import os
import sys
import tempfile
from pathlib import Path

from c_headers import core, functions, io
from layout import measure

HERE = Path(__file__).resolve().parent
UNSUPPORTED = 4
SIDE = 8
ROOM = 1 << 16
SCALARS = {"double": c.c_double, "float": c.c_float, "size_t": c.c_size_t, "uint64_t": c.c_uint64}

lib = c.CDLL(sys.argv[1])
lib.isohull_error.restype = c.c_char_p
layout = {}
for line in measure(sys.argv[2]).splitlines():
    (name, size), *members = (word.split(":") for word in line.split())
    layout[name] = {"sizeof": int(size)} | {member: int(offset) for member, offset in members}
do_nothing = c.CFUNCTYPE(c.c_int32)(lambda: 0)
give_one = c.CFUNCTYPE(c.c_uint64)(lambda: 1)
samples = c.create_string_buffer(b"\xff" * SIDE * SIDE)


def struct(name, **members):
    memory = c.create_string_buffer(ROOM)
    if "size" in layout[name]:
        members["size"] = c.c_uint32(layout[name]["sizeof"])
    for member, value in members.items():
        c.memmove(c.addressof(memory) + layout[name][member], c.byref(value), c.sizeof(value))
    return memory


def made(function, *arguments):
    handle = c.c_void_p()
    assert getattr(lib, function)(*arguments, c.byref(handle)) == 0, lib.isohull_error()
    return handle


def field():
    side = c.c_int32(SIDE)
    return struct("IsohullField", samples=c.c_void_p(c.addressof(samples)), width=side, height=side)


def rect():
    return (c.c_int32 * 4)(0, 0, SIDE, SIDE)


def options():
    memory = struct("IsohullOptions")
    lib.isohull_options_init(memory, c.c_size_t(layout["IsohullOptions"]["sizeof"]))
    c.c_double.from_buffer(memory, layout["IsohullOptions"]["pixels_per_meter"]).value = 8
    c.c_uint32.from_buffer(memory, layout["IsohullOptions"]["emit"]).value = 12
    return memory


def shapes():
    handle = made("isohull_shapes_create")
    assert lib.isohull_bake(None, field(), options(), handle) == 0
    return handle


def world():
    return made("isohull_world_from_field", field(), None, options())


def debris():
    anchors = struct("IsohullAnchors", max_side=c.c_int32(64), max_area=c.c_uint64(4096))
    result = made("isohull_world_cut_islands", world(), None, rect(), c.c_size_t(1), anchors)
    pieces = c.cast(result, c.POINTER(c.POINTER(c.c_void_p)))[0]
    return c.c_void_p(pieces[0])


def new_path():
    return os.path.join(tempfile.mkdtemp(dir="."), "a.tmx").encode()


def source():
    return made("isohull_source_from_generator", struct("IsohullGenerator"), rect(), None)


def backend():
    """Each of its callbacks gives 1, and does nothing else."""
    members = layout["IsohullBackend"].keys() - {"sizeof", "size", "units_per_meter", "world_id", "user"}
    return struct("IsohullBackend", units_per_meter=c.c_double(1), **dict.fromkeys(members, give_one))


def scene():
    return made("isohull_scene_create", backend(), world(), None)


def art(name):
    return bytes(HERE.parent / "cli/art" / name)


MAKERS = {
    "IsohullBackend": backend,
    "IsohullCancellation": lambda: made("isohull_cancellation_create"),
    "IsohullCommit": lambda: made("isohull_world_start_commit", world(), c.c_size_t(0)),
    "IsohullDebris": debris,
    "IsohullEngine": lambda: made("isohull_engine_create", struct("IsohullEngineOptions", threads=c.c_int32(1))),
    "IsohullField": field,
    "IsohullFile": lambda: made("isohull_file_create", new_path(), rect(), None, None),
    "IsohullImage": lambda: made("isohull_image_from_field", field(), c.c_double(127.5)),
    "IsohullOptions": options,
    "IsohullReader": lambda: made("isohull_reader_expect", b"level", None),
    "IsohullRecipe": lambda: made("isohull_recipe_parse", b'{"ground": 1}', None, c.c_size_t(0)),
    "IsohullPreparedTile": lambda: made("isohull_tile_prepare", None, rect(), None, source(), 0, 0),
    "IsohullRect": rect,
    "IsohullScene": scene,
    "IsohullSceneSnapshot": lambda: made("isohull_scene_snapshot", scene()),
    "IsohullShapes": shapes,
    "IsohullSnapshot": lambda: made("isohull_world_snapshot", world()),
    "IsohullSource": source,
    "IsohullSprites": lambda: made("isohull_sprites_from_pixels", field(), 1, None),
    "IsohullStagedFile": lambda: made("isohull_staged_file_create", new_path(), None, c.c_size_t(0)),
    "IsohullSurface": lambda: made("isohull_surface_create", shapes()),
    "IsohullTerrain": lambda: made("isohull_terrain_create", backend(), world(), None),
    "IsohullTile": lambda: made("isohull_tile_create"),
    "IsohullTileMap": lambda: made("isohull_tile_map_read", art("tiles.tmx"), None),
    "IsohullWorld": world,
    "char": new_path,
}


def is_pointer(kind):
    return "*" in kind or kind.startswith("Isohull")


def argument(kind, name):
    """Counts are 1, so that arrays are looked at, and rooms are ample."""
    if not is_pointer(kind):
        value = {"room": ROOM // 16, "index": 0, "sheet": 0, "frame": 0, "column": 0, "row": 0}.get(name, 1)
        return SCALARS.get(kind, c.c_int32)(value)
    if "*" not in kind:
        return do_nothing
    base = kind.replace("const", "").strip("* ")
    if kind.count("*") == 1 and base in MAKERS:
        return MAKERS[base]()
    if kind.count("*") == 1 and base in layout:
        return struct(base)
    return c.create_string_buffer(ROOM)


def check_nulls(name, function):
    for place, (kind, parameter) in enumerate(function.parameters):
        if not is_pointer(kind):
            continue
        arguments = [None if index == place else argument(*each) for index, each in enumerate(function.parameters)]
        status = getattr(lib, name)(*arguments)
        if function.returns == "IsohullStatus" and status == 0 and "null" not in function.comment:
            yield f"{name} takes a null {parameter} without saying so"


def check_refusal(name, function):
    status = getattr(lib, name)(*(None if is_pointer(kind) else argument(kind, "") for kind, _ in function.parameters))
    if function.returns == "IsohullStatus":
        assert status == UNSUPPORTED, name
        assert lib.isohull_error().decode().startswith(f"{name} needs the image and file library"), name


def main():
    has_io = lib.isohull_has_io()
    working = functions(core() + io() if has_io else core())
    problems = [problem for name, function in working.items() for problem in check_nulls(name, function)]
    assert not problems, "\n".join(problems)
    for name, function in functions("" if has_io else io()).items():
        check_refusal(name, function)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
