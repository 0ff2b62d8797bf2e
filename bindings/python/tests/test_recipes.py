"""Recipes, from files and from dicts."""

import json

import isohull
import numpy as np
from isohull import Generator, World, WorldFile
from support import PROGRAM, ROOT, Case

OVERWORLD = ROOT / "assets/recipes/overworld.json"


class Recipes(Case):
    def test_pins(self):
        for case in json.loads((ROOT / "tests/portable/recipes.json").read_text())["cases"]:
            recipe = ROOT / case["file"] if "file" in case else case["recipe"]
            world = World.from_generator(case["area"], Generator.recipe(recipe, seed=2026))
            world.load()
            self.assertEqual(world.state_hash(), case["hash"], case["name"])

    def test_a_file_holds_its_recipe(self):
        ours, theirs = self.folder / "ours.ihw", self.folder / "theirs.ihw"
        generator = Generator.recipe(json.loads(OVERWORLD.read_text()), seed=7)
        isohull.generate_world(ours, (600, 900), generator)
        self.run_in_folder(PROGRAM, "generate", "--recipe", OVERWORLD, "--seed", "7", "--size", "600x900", "-o", theirs)
        self.assertEqual(ours.read_bytes(), theirs.read_bytes())

        WorldFile.create(self.folder / "bare.ihw", (600, 900), generator=generator).close()
        with WorldFile(self.folder / "bare.ihw") as file:
            world = World.from_file(file)
            world.load()
        grass = (world.read() > 127) & (world.read_materials() == generator.materials["grass"])
        self.assertEqual(grass.sum(), self.program("inspect", theirs)["materials"]["grass"])
        with WorldFile(theirs) as file:
            counts = file.verify().materials
        named = {name: counts[number] for name, number in generator.materials.items() if number in counts}
        self.assertEqual(named, self.program("inspect", theirs)["materials"])

    def test_mistakes(self):
        self.assertEqual(Generator.recipe({"ground": np.float32(2)}).name, Generator.recipe({"ground": 2}).name)
        self.assertRaisesRegex(
            ValueError, 'ground: .*did you mean "noise"', Generator.recipe, {"ground": {"type": "nois"}}
        )
        self.assertRaises(OSError, Generator.recipe, self.folder / "absent.json")
        self.assertRaises(TypeError, Generator.recipe, {"ground": object()})
        self.assertRaises(ValueError, Generator.recipe, OVERWORLD, seed=-1)
