import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { type Debris, type Edit, type Geometry, load, type Rect } from "isohull";
import { commandLine, drawn, island, readPng, saved, scratch } from "./support.ts";

const isohull = await load();
const floor = drawn(256, 128, (_, y) => (y >= 64 ? 255 : 0));
const bridge = drawn(256, 128, (_, y) => (y >= 60 && y < 72 ? 255 : 0));
const crater = (x: number, y: number, radius: number): Edit => ({
  op: "carve",
  shape: "circle",
  x,
  y,
  radius,
});
const edits: Edit[] = [
  crater(300.5, 240.25, 40),
  { op: "fill", shape: "capsule", x: 400, y: 100, x2: 560, y2: 190, radius: 9, material: 2 },
  {
    op: "carve",
    shape: "polygon",
    points: [
      [420, 80],
      [600, 130],
      [500, 330],
    ],
    spare: [2],
  },
];

test("edits give the command line's replay, and changes add up to the same shapes", () => {
  const options = {
    tile: 64,
    pixels_per_meter: 32,
    with_materials: true,
    emit: ["chains", "polygons", "triangles"],
  } as const;
  const world = isohull.world(readPng(island), options);
  const all: Edit[] = [...edits, { op: "fill", shape: "rectangle", x: 20, y: 100, width: 16, height: 9 }];
  const ids = new Set<string>();
  for (const edit of all) {
    world.edit(edit);
    for (let left = 1; left > 0;) {
      const { removed, polygons, chains, triangles, tiles_left } = world.commit(30);
      for (const { id } of removed) assert.ok(ids.delete(id));
      for (const { id } of [...polygons, ...chains, ...triangles]) ids.add(id);
      left = tiles_left;
    }
  }
  const path = saved("edits.jsonl", all.map((edit) => JSON.stringify(edit)).join("\n"));
  assert.deepEqual(world.geometry(), commandLine(["replay", island], { ...options, edits: path }));
  const { polygons, chains, triangles } = world.shapesIn(world.bounds);
  assert.deepEqual(ids, new Set([...polygons, ...chains, ...triangles].map(({ id }) => id)));
});

test("edits survive encoding, and damage is noticed", () => {
  const stamp: Edit = { op: "fill", shape: "stamp", x: 3, y: 4.5, image: drawn(5, 3, (x) => 60 * x) };
  for (const edit of [...edits, stamp]) assert.deepEqual(isohull.decodeEdit(isohull.encodeEdit(edit)), edit);
  const bytes = isohull.encodeEdit(crater(1, 2, 3));
  for (const damaged of [bytes.subarray(0, -1), bytes.with(5, 99), new Uint8Array()])
    assert.throws(() => isohull.decodeEdit(damaged), { code: "corrupt" });
  assert.throws(() => isohull.encodeEdit(crater(NaN, 2, 3)), { code: "invalid_argument" });
  assert.throws(
    () => isohull.encodeEdit({ ...crater(1, 2, 3), op: "dig" } as never),
    /op must be carve, fill or paint/,
  );
});

test("queries", () => {
  const world = isohull.world(floor, { materials: drawn(256, 128, () => 3) });
  assert.equal(world.isCommitted(world.bounds), false);
  const { chains } = world.commit();
  assert.equal(world.isCommitted(world.bounds), true);
  const hit = world.rayCast([100, 0], { x: 100, y: 128 });
  assert.deepEqual([hit?.point, hit?.normal[1], hit?.fraction, hit?.material], [[100, 64], -1, 0.5, 3]);
  assert.ok(chains.some(({ id }) => id === hit?.shape));
  assert.equal(world.rayCast([100, 0], [100, 60]), null);
  assert.equal(world.circleCast([100, 0], [100, 128], 4)?.distance, 60);
  assert.equal(world.nearestSurface([100, 70])?.distance, -6);
  assert.equal(world.nearestSurface([100, 70], 5), null);
  assert.deepEqual(world.groundBelow([30, 10])?.point, [30, 64]);
  assert.deepEqual(world.groundAt([30, 70]), { solid: true, material: 3 });
  assert.deepEqual(world.nearestEmpty([30.5, 70], 20), [30.5, 63.5]);
  assert.ok((world.nearestRoom([{ points: [[100, 70]], radius: 5 }], 50)?.[1] ?? 0) <= -11);
  assert.deepEqual([world.isInside([9, 65]), world.isInside([9, 63])], [true, false]);
  assert.deepEqual([world.overlapsCircle([50, 60], 5), world.overlapsCircle([50, 60], 3)], [true, false]);
  assert.deepEqual(
    [world.overlapsBox([50, 55], [20, 2], 1), world.overlapsBox([50, 55], [20, 2])],
    [true, false],
  );
});

test("snapshots, reading and writing", () => {
  const world = isohull.world(floor);
  const [before, hash] = [world.snapshot(), world.stateHash()];
  const report = world.edit({
    op: "carve",
    shape: "polygon",
    points: [
      [10, 0],
      [20, 0],
      [20, 70],
      [10, 70],
    ],
  });
  assert.deepEqual([report.removed, report.removed_by_material, report.added], [60, [60], 0]);
  assert.notEqual(world.stateHash(), hash);
  const copy = isohull.blankWorld(world.bounds);
  assert.equal(copy.stateHash(copy.bounds), null);
  copy.write(0, 0, world.read(world.bounds));
  assert.equal(copy.stateHash(), world.stateHash());
  world.restore(before);
  assert.deepEqual(world.read(world.bounds).data, floor.data);
  assert.throws(() => copy.restore(before), { code: "invalid_argument" });
  assert.throws(() => world.read([0, 0, 65536, 65536]), /too large/);
});

test("debris", () => {
  const world = isohull.world(bridge, { pixels_per_meter: 32 });
  const before = world.snapshot();
  world.edit(crater(40, 66, 15));
  world.edit(crater(200, 66, 15));
  const [cut, whole] = [world.snapshot(), world.stateHash()];
  assert.equal(world.cutSevered(before, { max_side: 50 }).too_large.length, 1);
  assert.equal(world.cutIslands(world.bounds).length, 1);
  world.restore(cut);
  const [piece] = world.cutSevered(before).debris as [Debris];
  assert.ok(Math.abs(piece.area - 131 * 12) < 20 && Math.abs(piece.position[0] - 120) < 0.1);
  assert.equal(world.groundAt([120, 66])?.solid, false);
  world.stamp(piece);
  assert.equal(world.stateHash(), whole);

  Object.assign(piece, {
    position: [100, 100],
    angle: Math.PI / 2,
    velocity: [3, 4],
    spin: 1,
    tag: 2n ** 64n - 1n,
  });
  const sent = world.decodeDebris(piece.encode());
  assert.deepEqual({ ...(sent as object), handle: 0 }, { ...(piece as object), handle: 0 });
  const [x, y] = piece.toWorld([piece.centroid[0] + 10, piece.centroid[1]]);
  assert.ok(Math.hypot(x - 100, y - 110) < 1e-9);
  assert.deepEqual(
    piece.carve(crater(100, 120, 10)).parts.map(({ tag }) => tag),
    [piece.tag, piece.tag],
  );
});

test("the far corner of the largest world is the command line's", () => {
  const [side, seed, preset] = [2 ** 22, 2n ** 64n - 5n, "caves"] as const;
  const region: Rect = [side - 512, side - 384, 512, 384];
  const options = { pixels_per_meter: 32, outline: "sharp" } as const;
  const world = isohull.generatedWorld({ width: side, height: side, seed, preset, cave_size: 100 }, options);
  world.load(region);
  world.commit();
  const path = join(scratch, "far.ihw");
  commandLine(["generate", "-o", path], {
    size: `${side}x${side}`,
    seed,
    preset,
    cave_size: 100,
    region,
    ...options,
  });
  assert.equal(world.geometry().hash, (commandLine(["inspect", path]) as Geometry).hash);
  assert.ok(world.nearestSurface([side - 200, side - 200]));
  world.unloadExcept([]);
  assert.ok(world.commit().removed.length > 0);
  for (const bad of [-1, 0.5, 2 ** 53, -1n, 2n ** 64n])
    assert.throws(
      () => isohull.generatedWorld({ width: 9, height: 9, seed: bad }),
      /seed must be a whole number/,
    );
});

test("what is disposed gives its memory back, and refuses further use", async () => {
  const own = await load();
  const { data } = drawn(1024, 128, (x, y) => (x * y) % 251);
  const image = {
    data: new Uint8Array(2 ** 22).map((_, index) => data[index % data.length] ?? 0),
    width: 1024,
    height: 4096,
  };
  own.world(image).dispose();
  const resident = process.memoryUsage.rss();
  for (let count = 0; count < 50; ++count) own.world(image).dispose();
  assert.ok(process.memoryUsage.rss() - resident < 50e6);

  const world = own.world(floor);
  const snapshot = world.snapshot();
  assert.throws(() => isohull.world(floor).restore(snapshot), /snapshot is not one that isohull made/);
  world[Symbol.dispose]();
  world.dispose();
  snapshot.dispose();
  assert.throws(() => world.commit(), /world .* has been disposed/);
});

test("colours follow paint, fills and debris, and damage adds up", () => {
  const colours = drawn(256, 128, (x) => [x, 10, 20, 255]);
  const world = isohull.world(bridge, { colours, pixels_per_meter: 32 });
  const colourAt = (x: number, y: number) => [...world.readColours([x, y, 1, 1]).data];
  assert.deepEqual([world.hasColours, isohull.world(bridge).hasColours], [true, false]);
  assert.deepEqual([colourAt(99, 66), colourAt(99, 20)[3]], [[99, 10, 20, 255], 0]);
  world.edit({ op: "paint", shape: "circle", x: 10, y: 66, radius: 9, colour: "#0102ff" });
  world.edit({ op: "fill", shape: "circle", x: 10, y: 20, radius: 9, colour: [4, 5, 6] });
  assert.deepEqual(
    [colourAt(10, 66), colourAt(10, 20)],
    [
      [1, 2, 255, 255],
      [4, 5, 6, 255],
    ],
  );

  const hit = {
    op: "carve",
    shape: "circle",
    x: 60,
    y: 66,
    radius: 12,
    power: 2,
    strengths: { 0: 3 },
  } as const;
  const scorch: Edit = { op: "paint", shape: "circle", x: 1, y: 2, radius: 3, colour: [9, 8, 7, 6] };
  for (const edit of [hit, scorch]) assert.deepEqual(isohull.decodeEdit(isohull.encodeEdit(edit)), edit);
  using before = world.snapshot();
  assert.equal(world.edit(hit).removed, 0);
  assert.deepEqual([...world.readDamage([60, 66, 1, 1]).data], [2]);
  for (const edit of [hit, crater(200, 66, 12)]) assert.ok(world.edit(edit).removed > 0);
  const [debris] = world.cutSevered(before).debris as [Debris];
  const { data, width } = debris.readColours();
  const [x, y] = debris.toLocal([130, 66]).map(Math.round) as [number, number];
  assert.deepEqual([...data.subarray(4 * (y * width + x)).subarray(0, 4)], [130, 10, 20, 255]);

  const areasOf = ({ parts }: { parts: Debris[] }) => parts.map(({ area }) => area);
  assert.equal(debris.slice([130, 0], [130, 128]).parts.length, 2);
  assert.deepEqual(areasOf(debris.shatter([130, 66], 5, 1)), areasOf(debris.shatter([130, 66], 5, 1)));
  assert.notDeepEqual(areasOf(debris.shatter([130, 66], 5, 1)), areasOf(debris.shatter([130, 66], 5, 2)));
  assert.equal(debris.carve(crater(80, 60, 4)).kept, 0);
  assert.throws(() => isohull.world(bridge, { colours: bridge }), /colours must be of RGBA/);
  assert.throws(() => world.edit({ ...hit, strengths: { 300: 1 } }), /strengths must have materials/);
});
