import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load, type Rect } from "isohull";
import { commandLine, drawn, program, readPng, root, saved, scratch, toPng } from "./support.ts";

const isohull = await load();
const readJson = (path: string) => JSON.parse(readFileSync(join(root, path), "utf8")) as object;
const small = { width: 64, height: 64 };

test("every node and every bundled recipe gives its pinned ground", () => {
  const { cases } = readJson("tests/portable/recipes.json") as {
    cases: { name: string; hash: string; area: Rect; recipe?: object; file: string }[];
  };
  assert.ok(cases.length > 0);
  for (const { name, hash, area, recipe, file } of cases) {
    const [x, y, width, height] = area;
    using world = isohull.generatedWorld({
      recipe: recipe ?? readJson(file),
      seed: 2026,
      x,
      y,
      width,
      height,
    });
    world.load(area);
    assert.equal(world.stateHash(), hash, name);
  }
});

test("an endless world has the same ground as a small one, far from the origin", () => {
  const recipe = readJson("assets/recipes/overworld.json");
  const area: Rect = [-1_920_000, 256, 512, 1024];
  const [x, y, width, height] = area;
  using endless = isohull.generatedWorld({ recipe, x: -2_000_000, width: 4_000_000, height: 100_000 });
  using part = isohull.generatedWorld({ recipe, x, y, width, height });
  for (const world of [endless, part]) world.load(area);
  assert.deepEqual(endless.read(area), part.read(area));
  assert.ok(endless.commit().chains.length > 0);
  assert.ok(endless.edit({ op: "carve", shape: "circle", x: x + 256, y: 1200, radius: 120 }).removed > 0);
});

const withStatues = {
  ground: "y - 100",
  materials: [
    { name: "stone", colour: "#7c7f88" },
    { name: "gold", colour: "#f7ce3e", id: 9 },
  ],
  structures: [{ picture: "statue.png", spacing: [64, 256], scale: 4 }],
};
const statue = drawn(4, 6, (x, y) => (x <= y ? [250, 200, 60, 255] : [0, 0, 0, 0]));

test("materials have their names and colours, and pictures are stamped as on the command line", () => {
  const pictures = { "statue.png": statue };
  using world = isohull.generatedWorld({ recipe: withStatues, pictures, seed: 7n, width: 512, height: 256 });
  assert.deepEqual(world.materials, [
    { id: 0, name: "stone", colour: [0x7c, 0x7f, 0x88, 255] },
    { id: 9, name: "gold", colour: [0xf7, 0xce, 0x3e, 255] },
  ]);
  assert.deepEqual(isohull.generatedWorld(small).materials, []);
  world.load(world.bounds);
  const { data, materials } = world.read(world.bounds);
  const gold = materials.filter((id, index) => id === 9 && (data[index] ?? 0) > 127).length;
  assert.ok(gold > 0);
  assert.deepEqual([...world.readColours([5, 200, 1, 1]).data], [0x7c, 0x7f, 0x88, 255]);

  saved("statue.png", toPng(statue));
  const [file, picture] = [join(scratch, "statues.ihw"), join(scratch, "statues.png")];
  const recipe = saved("statues.json", JSON.stringify(withStatues));
  commandLine(["generate", "-o", file], { recipe, seed: 7, size: "512x256" });
  assert.equal((commandLine(["inspect", file]) as { materials: { gold: number } }).materials.gold, gold);
  commandLine(["export", file, "-o", picture]);
  assert.deepEqual([...readPng(picture).data.subarray(-4)], [...world.readColours([511, 255, 1, 1]).data]);
});

test("a mistake gets the message of the command line", () => {
  for (const recipe of [
    {},
    { ground: { type: "nois" } },
    { ground: "hills", define: { hills: { type: "noise", size: 2 } } },
    { ground: "y - (3" },
    { ground: "a", define: { a: "b", b: "a" } },
    { ground: "y", materials: [{ name: "é", colour: "red" }] },
    { ground: { type: "add", of: [1, null] } },
  ]) {
    const words = ["generate", "--size=64x64", "-o", join(scratch, "bad.ihw")];
    const path = saved("bad.json", JSON.stringify(recipe));
    const { stderr } = spawnSync(program, [...words, "--recipe", path], { encoding: "utf8" });
    const message = /bad\.json: (.+)/.exec(stderr)?.[1];
    assert.ok(message, stderr);
    assert.throws(() => isohull.generatedWorld({ recipe, ...small }), { code: "invalid_argument", message });
  }
});

test("what is no recipe is refused, with the cause", () => {
  const refuses = (landscape: object, message: RegExp) =>
    assert.throws(() => isohull.generatedWorld({ ...small, ...landscape }), {
      name: "IsohullError",
      message,
    });
  refuses({ recipe: '{"ground": "y"}' }, /^recipe must be an object/);
  refuses({ recipe: { ground: NaN } }, /^ground: a number must be within/);
  refuses({ recipe: { ground: "y" }, preset: "hills" }, /cannot have "preset"/);
  refuses({ recipe: withStatues }, /^structures\[0\]\.picture: pictures has no "statue\.png"/);
  refuses({ recipe: withStatues, pictures: { "statue.png": drawn(2, 2, () => 0) } }, /must be of RGBA bytes/);
  const loop: Record<string, unknown> = { type: "warp" };
  loop.of = loop;
  refuses({ recipe: { ground: loop } }, /nested over 64 deep/);
});
