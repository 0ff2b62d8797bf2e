// Each solver judges the shapes of each style: nothing falls through them, catches on them, or is refused.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type ByteImage, load, type Options, type Point } from "isohull";
import { box2d, hullOf, newBox2D3 } from "./box2d3.ts";
import { engines, pixels_per_meter, run, type Solver } from "./engines.ts";
import { areaOf, drawn, island, near, randomOf, readPng, root } from "./support.ts";

const isohull = await load();
const styles = ["smooth", "sharp", "blocky"] as const;
/** In px: how far from the ground planck may keep a body. */
const skin = 0.02 * pixels_per_meter;
const islandImage = readPng(island);

/** Each makes a solver with the image's ground in it. */
type Maker = (image: ByteImage, options: Options, list: "chains" | "polygons") => Solver;

function baked(newSolver: () => Solver): Maker {
  return (image, options, list) => {
    const solver = newSolver();
    solver.addGround(isohull.bake(image, { pixels_per_meter, emit: [list], ...options }), list);
    return solver;
  };
}

const makers: [string, Maker][] = [["Box2D 3", baked(newBox2D3)]];
for (const [name, newPhysics] of engines) {
  makers.push([`${name}'s baked ground`, baked(newPhysics)]);
  makers.push([
    `${name}'s scene`,
    (image, options, list) => {
      const physics = newPhysics();
      physics.scene(isohull.world(image, { pixels_per_meter, ...options }), { list });
      return physics;
    },
  ]);
}

for (const [name, make] of makers) {
  for (const outline of styles) {
    test(`nothing falls through the ${outline} island, in ${name}`, () => {
      const judge = isohull.world(islandImage);
      for (const list of ["chains", "polygons"] as const) {
        const solver = make(islandImage, { outline, per_tile: true }, list);
        const bodies = Array.from({ length: 30 }, (_, index) => {
          const [isBall, velocity] = [index % 3 === 0, [0, index % 2 === 0 ? 0 : 400] as Point];
          return solver.add({
            at: [60 + 31 * index, 0],
            radius: 11,
            angle: index,
            isBall,
            velocity,
            isAlone: true,
          });
        });
        const places = () => bodies.map((body) => solver.stateOf(body).position);
        run(solver, 4, () =>
          assert.deepEqual(
            places().filter((place) => judge.groundAt(place)?.solid),
            [],
            list,
          ),
        );
        assert.ok(places().filter(([, y]) => y < islandImage.height).length >= 20);
      }
    });

    test(`bodies slide over the seams of a ${outline} floor and come to rest on it, in ${name}`, () => {
      const floor = drawn(1024, 96, (_, y) => (y >= 64 ? 255 : 0));
      const solver = make(floor, { outline, per_tile: true, tile: 16 }, "chains");
      const sliders = [20, 100, 240].flatMap((speed) =>
        [false, true].map((isBall) => {
          const body = solver.add({
            at: [40, 55.4],
            isBall,
            velocity: [speed, 0],
            friction: 0,
            isAlone: true,
          });
          return { body, speed };
        }),
      );
      const sleeper = solver.add({ at: [512, 40], isAlone: true });
      run(solver, 3.8);
      for (const { body, speed } of sliders) {
        near(solver.stateOf(body).velocity[0], speed, 0.2);
        near(solver.stateOf(body).position[1], 56, skin);
      }
      near(solver.stateOf(sleeper).position[1], 56, skin);
      assert.equal(solver.stateOf(sleeper).isAwake, false);
    });
  }

  test(`a ball rolls off a corner, and does not slip past it, in ${name}`, () => {
    const ledge = drawn(256, 256, (x, y) => (x < 128 && y >= 64 ? 255 : 0));
    const solver = make(ledge, { outline: "sharp" }, "chains");
    const ball = solver.add({ at: [131, 48], radius: 11, isBall: true });
    run(solver, 0.4);
    const [x, y] = solver.stateOf(ball).position;
    near(Math.hypot(x - 128, y - 64), 11, skin);
    assert.ok(x > 131.5 && y < 60, `it is at ${x}, ${y}`);
  });
}

function noise(seed: number, grain: number): ByteImage {
  const random = randomOf(seed);
  const cells = Array.from({ length: 96 * 96 }, () => Math.floor(256 * random()));
  return drawn(96, 96, (x, y) => cells[96 * Math.floor(y / grain) + Math.floor(x / grain)] ?? 0);
}

/** Those of tools/fetch-maps.sh, if it has been run. */
const maps = existsSync(join(root, "maps"))
  ? readdirSync(join(root, "maps")).filter((name) => name.endsWith(".png"))
  : [];
const images: [string, () => ByteImage][] = [
  ["the island", () => islandImage],
  ["fine noise", () => noise(1, 1)],
  ["coarse noise", () => noise(2, 3)],
  ...maps
    .filter((_, index) => index % 8 === 0)
    .map((name): [string, () => ByteImage] => [name, () => readPng(join(root, "maps", name))]),
];

for (const [name, read] of images) {
  test(`Box2D 3 takes every polygon of ${name} unchanged`, () => {
    const samples = isohull.takeChannel(read());
    for (const [index, outline] of styles.entries()) {
      for (const scale of [16, 100]) {
        const options = {
          outline,
          level: 127.5,
          pixels_per_meter: scale,
          per_tile: (index + scale) % 3 !== 1,
        };
        const { polygons } = isohull.bake(samples, { ...options, emit: ["polygons"] });
        assert.ok(polygons.length > 0);
        for (const polygon of polygons) {
          using hull = hullOf(polygon, scale);
          assert.equal(hull.count, polygon.points.length, JSON.stringify([options, polygon.points]));
          using shape = box2d.b2MakePolygon(hull, 0);
          using weight = box2d.b2ComputePolygonMass(shape, scale ** 2);
          near(weight.mass / areaOf([polygon]), 1, 1e-3);
        }
      }
    }
  });
}

test("Box2D 3 would refuse polygons that were not fitted to it", () => {
  const { polygons } = isohull.bake(noise(1, 1), { emit: ["polygons"] });
  assert.ok(polygons.some((polygon) => hullOf(polygon, 100).count !== polygon.points.length));
});
