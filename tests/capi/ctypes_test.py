"""The C API from Python. The arguments are the shared library, the isohull program and an image."""

import ctypes as c
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

LIBRARY, PROGRAM, IMAGE = sys.argv[1:]
lib = c.CDLL(LIBRARY)
lib.isohull_error.restype = c.c_char_p


def struct(*groups):
    fields = [(name, kind) for names, kind in groups for name in names.split()]
    return type("Struct", (c.Structure,), {"_fields_": fields})


def sized(kind, **members):
    return kind(size=c.sizeof(kind), **members)


U32, I32, U64 = c.c_uint32, c.c_int32, c.c_uint64
Point = struct(("x y", c.c_double))
Contour = struct(("first count hull_first hull_count", U32), ("parent hole", I32))
Field = struct(
    ("size type", U32),
    ("samples", c.c_void_p),
    ("width height", I32),
    ("rows step", c.c_int64),
    ("materials", c.c_void_p),
    ("level", c.c_double),
    ("has_level", I32),
    ("colours", c.c_void_p),
    ("colour_stride", c.c_int64),
)
View = struct(
    ("size", U32),
    ("points", c.POINTER(Point)),
    ("edge_materials", c.c_void_p),
    ("point_count edge_material_count", U32),
    ("contours", c.POINTER(Contour)),
    ("polygons polygon_materials chains", c.c_void_p),
    ("contour_count polygon_count chain_count", U32),
    ("meshes mesh_positions mesh_indices", c.c_void_p),
    ("mesh_count mesh_position_count mesh_index_count", U32),
    ("removed redraw redraw_tiles", c.c_void_p),
    ("removed_count redraw_count tiles_left", U32),
    ("from_version to_version hash dropped_shapes", U64),
    ("dropped_area", c.c_double),
    ("rings_over_max_points", U64),
    ("area", I32 * 4),
    ("width height", I32),
)
Plan = struct(("size x y width height", I32), ("region", I32 * 4), ("shard shards", I32))
Generator = struct(("size isa", U32), ("seed", U64), ("name", c.c_char_p), ("fill user noise recipe", c.c_void_p))
Edit = struct(
    ("size operation shape material", U32),
    ("x y x2 y2 radius", c.c_double),
    ("points", c.c_void_p),
    ("point_count", U32),
    ("stamp spare", c.c_void_p),
    ("spare_count colour power", U32),
    ("strengths", c.c_void_p),
    ("strength_count", U32),
)


def call(name, *arguments):
    passed = (c.byref(each) if isinstance(each, c.Structure) else each for each in arguments)
    if getattr(lib, f"isohull_{name}")(*passed) != 0:
        raise RuntimeError(lib.isohull_error().decode())


def make(name, *arguments):
    handle = c.c_void_p()
    call(name, *arguments, c.byref(handle))
    return handle


def program(*arguments):
    return subprocess.run([PROGRAM, *arguments], capture_output=True, check=True).stdout


def view_of(shapes):
    view = sized(View)
    call("shapes_view", shapes, view)
    return view


class CApi(unittest.TestCase):
    def test_a_bake_equals_the_programs(self):
        field, shapes = sized(Field), make("shapes_create")
        call("image_field", make("image_read", IMAGE.encode(), None), field, c.byref(c.c_double()))
        call("bake", None, field, None, shapes)
        view, expected = view_of(shapes), json.loads(program("bake", IMAGE))
        rings = [view.points[ring.first : ring.first + ring.count] for ring in view.contours[: view.contour_count]]
        self.assertEqual([[[p.x, p.y] for p in ring] for ring in rings], [e["points"] for e in expected["contours"]])
        self.assertEqual(f"{view.hash:016x}", expected["hash"])

    def test_a_world_is_generated_edited_and_saved(self):
        with tempfile.TemporaryDirectory() as folder:
            ours, theirs = Path(folder, "île.ihw"), Path(folder, "theirs.ihw")
            call("generate", None, bytes(ours), sized(Plan, width=900, height=600), None, sized(Generator, seed=4))
            program("generate", "--seed", "4", "--size", "900x600", "-o", theirs)
            self.assertEqual(ours.read_bytes(), theirs.read_bytes())

            world, changes = make("world_from_file", make("file_open", bytes(ours), 1, None)), make("shapes_create")
            call("world_load", world, (I32 * 4)(0, 0, 900, 600))
            call("world_edit", world, sized(Edit, x=400, y=300, radius=150), None)
            call("world_commit", world, None, c.c_size_t(0), changes)
            call("world_save", world)
            saved, untouched = (json.loads(program("inspect", path))["hash"] for path in (ours, theirs))
            self.assertEqual(f"{view_of(changes).hash:016x}", saved)
            self.assertNotEqual(saved, untouched)

    def test_a_failure_has_a_message(self):
        with self.assertRaisesRegex(RuntimeError, "nowhere.png: No such file"):
            make("image_read", b"nowhere.png", None)
        with self.assertRaisesRegex(
            RuntimeError, "options->size is 24, not .*; build with the headers of this library"
        ):
            make("image_read", IMAGE.encode(), (U32 * 6)(24))


unittest.main(argv=sys.argv[:1])
