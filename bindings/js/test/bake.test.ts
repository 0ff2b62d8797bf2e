import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import {
  type Frame,
  type Image,
  type ImageOptions,
  IsohullError,
  load,
  type Point,
  type Sprites,
} from "isohull";
import { computePins } from "./pins.ts";
import { areaOf, commandLine, drawn, island, readPins, readPng, root, saved, toPng } from "./support.ts";

const isohull = await load();
const emit = ["contours", "hulls", "polygons", "chains", "triangles"] as const;
const wave = (x: number, y: number) => Math.sin(x / 7) * Math.cos(y / 5) + 0.3 * Math.sin((x * y) / 40);
const square = drawn(8, 8, (x, y) => (x > 1 && x < 6 && y > 1 && y < 6 ? 255 : 0));

test("the pins of every platform", () => {
  const pins = readPins();
  assert.deepEqual(computePins(isohull, pins), pins.hashes);
});

test("a bake is the command line's JSON", () => {
  const cases: ImageOptions[] = [
    {},
    { emit, epsilon: 0.3, max_vertices: 5, pixels_per_meter: 10, max_chain_vertices: 9 },
    { emit, outline: "sharp", invert: true, level: 20, min_area: 2000 },
    { emit, outline: "blocky" },
    { emit, max_points: 12 },
    { per_tile: true, tile: 50, emit: ["chains", "polygons", "triangles"], pixels_per_meter: 32 },
    { channel: "alpha", epsilon: 0 },
  ];
  for (const options of cases)
    assert.deepEqual(isohull.bake(readPng(island), options), commandLine(["bake", island], options));
});

test("real maps have the command line's hashes", { skip: !existsSync(join(root, "maps")) }, () => {
  for (const [index, name] of readdirSync(join(root, "maps")).entries()) {
    if (index % 4 !== 0) continue;
    const path = join(root, "maps", name);
    const options = { emit, outline: index % 8 === 0 ? "sharp" : "smooth", pixels_per_meter: 32 } as const;
    assert.equal(
      isohull.bake(readPng(path), options).hash,
      (commandLine(["bake", path], options) as Frame).hash,
      name,
    );
  }
});

// The module has another C++ library, whose sorts put ties in another order. Noise in few values is full of ties.
test("seeded noise has the command line's hashes", () => {
  let state = 1;
  const random = (count: number) => (state = (state * 48271) % 2147483647) % count;
  for (let round = 0; round < 36; ++round) {
    const [block, values] = [1 + random(4), 2 + random(3)];
    const cells = drawn(64, 64, () => Math.floor((255 * random(values)) / (values - 1)));
    const image = drawn(
      61,
      47,
      (x, y) => cells.data[64 * Math.floor(y / block) + Math.floor(x / block)] ?? 0,
    );
    const materials = drawn(61, 47, (x, y) => ((x >> 3) ^ (y >> 2)) % (1 + (round % 4)));
    const options: ImageOptions = {
      outline: (["smooth", "sharp", "blocky"] as const)[round % 3],
      epsilon: random(12) / 2,
      pixels_per_meter: 1 + random(90),
      max_vertices: 3 + random(6),
      ...(random(2)
        ? { emit }
        : { emit: ["polygons", "chains", "triangles"], per_tile: true, tile: 5 + random(30) }),
    };
    const flags = {
      ...options,
      size: "61x47",
      materials: saved(
        "materials.pgm",
        Buffer.concat([Buffer.from("P5 61 47 255 "), Buffer.from(materials.data)]),
      ),
    };
    const { hash } = commandLine(["bake", saved("noise.raw", Buffer.from(image.data))], flags) as Frame;
    assert.equal(isohull.bake(image, { ...options, materials }).hash, hash, JSON.stringify(options));
  }
});

test("materials", () => {
  const path = join(root, "assets/island-materials.png");
  const materials = isohull.takeChannel(readPng(path));
  assert.deepEqual(
    isohull.bake(readPng(island), { emit, materials }),
    commandLine(["bake", island], { emit, materials: path }),
  );
});

test("channels are chosen as on the command line", () => {
  const colours = (x: number, y: number) =>
    x < 9 ? [255, 0, 255] : [128 + 90 * wave(x, y), 3 * x, 128 - 90 * wave(y, x)];
  const opaque = drawn(80, 60, (x, y) => [...colours(x, y), 255]);
  const lateHole = drawn(80, 60, (x, y) => [...colours(x, y), y > 50 && x > 70 ? 0 : 255]);
  const cases = [
    {},
    { key: "corner" },
    { key: "#ff00ff" },
    ...["alpha", "luma", "red", "green", "blue"].map((channel) => ({ channel })),
  ];
  for (const options of cases as ImageOptions[]) {
    for (const image of [opaque, lateHole])
      assert.deepEqual(
        isohull.bake(image, options),
        commandLine(["bake", saved("colours.png", toPng(image))], options),
      );
    assert.deepEqual(isohull.bake(drawn(80, 60, colours), options), isohull.bake(opaque, options));
  }
  assert.deepEqual(
    [opaque, lateHole].map((image) => isohull.takeChannel(image).channel),
    ["luma", "alpha"],
  );
});

test("a transparent corner is no colour key", () => {
  const black = drawn(8, 8, (x, y) => [0, 0, 0, square.data[8 * y + x] ?? 0]);
  assert.deepEqual(isohull.bake(black, { key: "corner" }), isohull.bake(square));
});

test("a mask of 0 and 1 is solid in any type, and in a world", () => {
  const worldHash = (image: Image) => isohull.world(image).stateHash();
  for (const type of [Uint8Array, Uint16Array, Float32Array]) {
    const mask = { ...square, data: new type([...square.data].map((value) => value / 255)) };
    assert.deepEqual(isohull.bake(mask), isohull.bake(square));
    assert.equal(worldHash(mask), worldHash(square));
  }
});

test("16-bit and float samples, in a part of a larger buffer", () => {
  const values = Array.from({ length: 91 * 70 }, (_, index) => wave(index % 91, Math.floor(index / 91)));
  for (const [name, all] of [
    ["heights.r16", Uint16Array.from(values, (value) => 32768 + 20000 * value)],
    ["density.f32", Float32Array.from(values, (value, index) => (index % 97 === 0 ? NaN : value))],
  ] as const) {
    const data = all.subarray(91);
    const path = saved(name, new Uint8Array(data.buffer, data.byteOffset));
    assert.deepEqual(
      isohull.bake({ data, width: 91, height: 69 }),
      commandLine(["bake", path], { size: "91x69" }),
    );
  }
});

test("arrays of another realm, and pictures without pixels", () => {
  const data = runInNewContext("new Uint8ClampedArray(64)") as Uint8ClampedArray;
  data.set(square.data);
  assert.deepEqual(isohull.bake({ ...square, data }), isohull.bake(square));
  assert.deepEqual(isohull.bake({ data: new Uint8Array(), width: 0, height: 5 }).contours, []);
});

function spritesOfCommandLine(path: string, options: object): Sprites {
  const sprites = commandLine(["sprites", path], options) as Sprites<Frame & { image?: string }>;
  for (const frame of sprites.frames) delete frame.image;
  return sprites;
}

test("sprites, whole and on a grid", () => {
  const [image, name] = [readPng(island), "island"];
  assert.deepEqual(isohull.sprites(image, { name }), spritesOfCommandLine(island, {}));
  assert.deepEqual(
    isohull.sprites(image, { name, grid: { width: 100, height: 90, margin: 3, spacing: 2 }, epsilon: 2 }),
    spritesOfCommandLine(island, { grid: "100x90", margin: 3, spacing: 2, epsilon: 2 }),
  );
});

test("sprites of each kind of atlas", () => {
  const trimmed = {
    trimmed: true,
    spriteSourceSize: { x: 5, y: 7, w: 90, h: 140 },
    sourceSize: { w: 120, h: 160 },
  };
  const hash = {
    tree: { frame: { x: 70, y: 30, w: 90, h: 140 }, ...trimmed },
    castle: { frame: { x: 250, y: 160, w: 90, h: 140 }, rotated: true, ...trimmed },
    cloud: { frame: { x: 790, y: 50, w: 150, h: 80 }, trimmed: false },
  };
  const frames = Object.entries(hash).map(([filename, frame]) => ({ filename, ...frame }));
  const textures = [
    { image: "other.png", frames: [] },
    { image: "island.png", frames },
  ];
  for (const atlas of [{ frames: hash }, { frames }, { textures }]) {
    assert.deepEqual(
      isohull.sprites(readPng(island), { atlas, name: "island.png" }),
      spritesOfCommandLine(island, { atlas: saved("atlas.json", JSON.stringify(atlas)) }),
    );
  }
});

test("decompose, simplify and hull", () => {
  const points: Point[] = [
    [0, 0],
    [9.1, 0],
    [9.1, 9],
    [5, 6.3],
    [0, 9],
  ];
  const holes = [
    [
      { x: 2, y: 2 },
      { x: 4, y: 2 },
      { x: 3, y: 4 },
    ],
  ];
  const pieces = isohull.decompose(points, { holes, max_vertices: 4 });
  assert.deepEqual(
    pieces,
    commandLine(["decompose", saved("shape.json", JSON.stringify({ points, holes }))], { max_vertices: 4 }),
  );
  assert.ok(Math.abs(areaOf(pieces.polygons) - (areaOf([{ points }]) - 2)) < 1e-9);
  assert.deepEqual(
    isohull.simplify([
      [0, 0],
      [5, 0.5],
      [10, 0],
      [10, 10],
    ]),
    [
      [0, 0],
      [10, 0],
      [10, 10],
    ],
  );
  assert.deepEqual(isohull.convexHull(points), [
    [9.1, 0],
    [9.1, 9],
    [0, 9],
    [0, 0],
  ]);
  // Only integers of many words can tell that the middle point is off the line.
  assert.equal(
    isohull.convexHull([
      [-1e300, -1e300],
      [1e-300, 2e-300],
      [1e300, 1e300],
    ]).length,
    3,
  );
  assert.equal(
    isohull.convexHull([
      [-1e20, -1e20],
      [1e-9, 1e-9],
      [1e20, 1e20],
    ]).length,
    2,
  );
});

test("errors name their cause, and leave the engine usable", () => {
  const bake = (image: unknown, options?: unknown) => () => isohull.bake(image as never, options as never);
  const atlas = (frame: object) => () => isohull.sprites(square, { atlas: { frames: { a: frame } } });
  const cases: [() => unknown, RegExp][] = [
    [bake(square, { epsilon: -1 }), /^epsilon must be a number of at least 0$/],
    [bake(square, { epsilon: "1" }), /^epsilon must be a number$/],
    [bake(square, { max_vertices: 4.5 }), /^max_vertices must be a whole number$/],
    [bake(square, { tile: 2 ** 32 + 64 }), /^tile must be from/],
    [bake(square, { pixelsPerMeter: 32 }), /^options cannot have "pixelsPerMeter", only .*pixels_per_meter/],
    [bake(square, { outline: "round" }), /^outline must be smooth, sharp or blocky$/],
    [bake(square, { emit: ["shapes"] }), /^emit must be chains, contours/],
    [bake(square, { key: "pink" }), /^key must be a colour such as/],
    [bake(drawn(8, 8, (x) => x)), /^give a level/],
    [bake(square, { materials: drawn(2, 2, () => 1) }), /^the materials are 2 x 2 px/],
    [bake(undefined), /^image must be an object$/],
    [bake({ ...square, data: [...square.data] }), /^data must be a Uint8Array/],
    [bake({ ...square, width: 9 }), /^data has 64 values, but 9 x 8 px need 72, or as RGBA 288$/],
    [bake({ data: new Uint8Array(65536), width: 65537, height: 65536 }), /px need 4295032832/],
    [
      () =>
        isohull.decompose([
          [0, 0],
          [2, 2],
          [2, 0],
          [0, 2],
        ]),
      /\(1, 1\)/,
    ],
    [() => isohull.sprites(square, { grid: { width: 9, height: 9 } }), /holds no frame of 9 x 9/],
    [() => isohull.sprites(square, { atlas: {} }), /^the atlas: "frames" is missing$/],
    [atlas({ frame: { x: 0, y: 0, w: 4 } }), /^frame "a", "frame": "h" is missing$/],
    [atlas({ frame: { x: 5, y: 0, w: 4, h: 4 } }), /"a" of the atlas reaches outside/],
  ];
  const before = isohull.bake(square);
  for (const [call, message] of cases) {
    assert.throws(call, IsohullError);
    assert.throws(call, { code: "invalid_argument", message });
  }
  const rude = {
    get epsilon(): number {
      throw new RangeError("mine");
    },
  };
  for (let count = 0; count < 5000; ++count) assert.throws(bake(square, rude), RangeError);
  assert.deepEqual(isohull.bake(square), before);
});

test("memory grows, and running out of it is an ordinary error", async () => {
  const own = await load();
  const large = { data: new Uint8Array(8192 * 8192).fill(255, 8192 * 4096), width: 8192, height: 8192 };
  const rectangle = [
    [0, 4096],
    [8192, 4096],
    [8192, 8192],
    [0, 8192],
  ];
  assert.deepEqual(own.bake(large, { outline: "sharp" }).contours[0]?.points, rectangle);
  // The system gives these pages only when they are touched.
  const untouched = new Uint8Array(65536 * 32768);
  for (const height of [32768, 32760]) {
    const huge = { data: untouched.subarray(0, 65536 * height), width: 65536, height };
    assert.throws(() => own.takeChannel(huge), { code: "out_of_memory" });
  }
  assert.deepEqual(own.bake(square), isohull.bake(square));
});

test("loading says what is wrong", async () => {
  await assert.rejects(load(join(root, "none.wasm")), /cannot load .*none\.wasm: ENOENT/);
  await assert.rejects(load(new Uint8Array(9)), IsohullError);
});
