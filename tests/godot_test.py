"""Godot 4 runs the add-on's tests and its demo, and loads the scenes that the program writes.

The arguments are Godot, the folder that tools/godot.sh has built, and the program.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

GODOT, BUILT, PROGRAM = (Path(path).resolve() for path in sys.argv[1:4])
ROOT = Path(__file__).resolve().parent.parent
TESTS = BUILT / "tests"
GIVEN = TESTS / "given"
NAME = "<a> & \"b\" 'é' \\ ]]> c.d:e/f\n"


def run(*command):
    places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(BUILT / "home"))
    done = subprocess.run(
        command, cwd=GIVEN, env=os.environ | places, capture_output=True, text=True, check=False, timeout=120
    )
    if done.returncode != 0:
        raise AssertionError(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def godot(project, script, *arguments):
    """With a fixed rate, Godot does not wait for the clock."""
    return run(GODOT, "--headless", "--fixed-fps", "60", "--path", project, "--script", TESTS / script, *arguments)


def write_recipes():
    pins = {}
    for number, case in enumerate(json.loads((ROOT / "tests/portable/recipes.json").read_text())["cases"]):
        text = (ROOT / case["file"]).read_text() if "file" in case else json.dumps(case["recipe"])
        (GIVEN / f"{number}.json").write_text(text)
        pins[f"res://given/{number}.json"] = {"area": case["area"], "hash": case["hash"]}
    (GIVEN / "pins.json").write_text(json.dumps(pins))
    shutil.copy(ROOT / "assets/props.png", GIVEN)
    props = {"picture": "props.png", "spacing": 4096, "on": "air", "where": "y < 200"}
    (GIVEN / "flat.json").write_text("// A comment.\n" + json.dumps({"ground": "y - 300", "structures": [props]}))


def setUpModule():
    GIVEN.mkdir(exist_ok=True)
    for name in ("field.pgm", "edits.jsonl", "pins.txt"):
        shutil.copy(ROOT / "tests/portable" / name, GIVEN)
    write_recipes()
    shutil.copy(TESTS / "override.cfg", BUILT / "demo")
    for world in ("island.ihw", "unscaled.ihw"):
        (GIVEN / world).unlink(missing_ok=True)
    recipe = ("--recipe", ROOT / "assets/recipes/island.json", "--seed", "7", "--size", "1024x1024")
    run(PROGRAM, "generate", *recipe, "--pixels-per-meter", "32", "-o", "island.ihw")
    run(PROGRAM, "generate", *recipe, "--emit", "chains", "-o", "unscaled.ihw")


class AddOn(unittest.TestCase):
    def assert_says(self, done, line):
        self.assertIn(line, done.stdout.splitlines())
        self.assertNotRegex(done.stderr, "ERROR|WARNING")

    def test_the_nodes_pass_their_tests(self):
        done = godot(TESTS, "run.gd")
        count = sum(script.read_text().count("\nfunc test_") for script in TESTS.glob("*_test.gd"))
        self.assertIn(f"{count} passed, 0 failed", done.stdout.splitlines())
        self.assertNotRegex(done.stderr, "leaked|still in use")

    def test_the_program_reads_what_godot_saves(self):
        godot(TESTS, "run.gd", "--", "a_save_holds")
        run(PROGRAM, "inspect", "saved.ihw")

    def test_the_analyser_refuses_an_untyped_script_of_an_add_on(self):
        script = TESTS / "addons/untyped.gd"
        self.addCleanup(script.unlink)
        script.write_text("extends SceneTree\nvar untyped = 1\n")
        with self.assertRaisesRegex(AssertionError, "has no static type"):
            godot(TESTS, script, "--check-only")

    def test_the_demo_plays(self):
        self.assert_says(godot(BUILT / "demo", "play_demo.gd"), "8 edits, 2 tanks stand")

    def test_the_terrain_is_drawn_and_collides_in_the_editor(self):
        done = godot(BUILT / "demo", "edit_demo.gd", "--editor", "res://game.tscn")
        self.assertIn("drawn, 1 hit, 4 nodes saved", done.stdout.splitlines())
        self.assertNotRegex(done.stderr, "SCRIPT ERROR|isohull")

    def test_the_zip_has_both_libraries_and_the_licences(self):
        with zipfile.ZipFile(BUILT / "isohull-godot.zip") as package:
            names = {name.removeprefix("addons/isohull/") for name in package.namelist()}
            notices = package.read("addons/isohull/THIRD-PARTY-NOTICES.txt").decode()
        self.assertLessEqual({"bin/isohull_godot.so", "bin/isohull_godot.dll", "LICENSE"}, names)
        for project in ("xsimd", "boost", "xxhash", "nlohmann", "mingw", "Godot Engine contributors"):
            self.assertIn(project, notices)

    def test_the_libraries_need_only_the_system_and_export_their_entry(self):
        for tools, flags, name, pattern, system in (
            (
                "",
                ["-p", "-T"],
                "isohull_godot.so",
                r"NEEDED +(\S+)",
                {"libc.so.6", "libm.so.6", "ld-linux-x86-64.so.2"},
            ),
            ("x86_64-w64-mingw32-", ["-p"], "isohull_godot.dll", r"DLL Name: (\S+)", {"KERNEL32.dll", "msvcrt.dll"}),
        ):
            headers = run(f"{tools}objdump", *flags, BUILT / "addons/isohull/bin" / name).stdout
            needed = set(re.findall(pattern, headers))
            self.assertTrue(needed and needed <= system, needed)
            self.assertIn("isohull_godot_start", headers)


class ExportedScenes(unittest.TestCase):
    def load(self, *arguments):
        """Give what the program prints, and the bodies that Godot finds in its scene."""
        printed = json.loads(run(PROGRAM, *arguments, "-o", "a.tscn", "-o", "-").stdout)
        self.assertEqual(godot(TESTS, "read_scene.gd", "--", "res://given/a.tscn").stderr, "")
        return printed, json.loads((GIVEN / "a.tscn.json").read_text())

    def assert_same_points(self, shapes, expected):
        found = [[[round(value * 256) / 256 for value in point] for point in shape["points"]] for shape in shapes]
        self.assertEqual(found, [shape["points"] for shape in expected])

    def test_godot_finds_every_polygon_of_an_atlas_convex(self):
        frames = {f"{NAME}{x}": {"frame": {"x": x, "y": 192, "w": 128, "h": 256}} for x in range(128, 896, 128)}
        trim = {"spriteSourceSize": {"x": 30001, "y": 20003}, "sourceSize": {"w": 40000, "h": 40000}}
        frames["far"] = {"frame": {"x": 500, "y": 325, "w": 2, "h": 2}, **trim}
        (GIVEN / "atlas.json").write_text(json.dumps({"frames": frames}))
        printed, bodies = self.load("sprites", ROOT / "assets/island.png", "--atlas", "atlas.json")
        self.assertEqual(bodies.keys(), frames.keys())
        for frame in printed["frames"]:
            self.assert_same_points(bodies[frame["name"]], frame["polygons"])
            self.assertEqual({shape["parts"] for shape in bodies[frame["name"]]}, {1})

    def test_godot_loads_a_level(self):
        printed, bodies = self.load("bake", ROOT / "assets/island.png", "--emit", "polygons")
        self.assert_same_points(bodies[""], printed["polygons"])


unittest.main(argv=sys.argv[:1] + sys.argv[4:])
