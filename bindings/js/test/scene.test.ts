// What a game sees of a terrain and a scene, in each physics engine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type BasicScene, load, type SceneEvent, type WorldOptions } from "isohull";
import { engines, type Physics, pixels_per_meter, run } from "./engines.ts";
import { drawn, near } from "./support.ts";

const isohull = await load();
const [red, green] = [
  [200, 30, 30, 255],
  [30, 200, 30, 255],
];
/** A red beam from wall to wall, over a green floor. */
const hall = drawn(512, 256, (_, y) => {
  if (y >= 200) return green;
  return y >= 60 && y < 92 ? red : [0, 0, 0, 0];
});
const newHall = (options: WorldOptions = {}) =>
  isohull.world(hall, { pixels_per_meter, colours: true, ...options });
type Scene = BasicScene<unknown, unknown>;

function play(physics: Physics, scene: Scene, seconds: number): SceneEvent<unknown>[] {
  const events: SceneEvent<unknown>[] = [];
  run(physics, seconds, () => events.push(...scene.update()));
  return events;
}

const kindsOf = (events: SceneEvent<unknown>[]) =>
  events.map(({ kind }) => kind).filter((kind) => kind !== "ground_changed");

/** Cuts 160 px out of the beam, and gives that piece. */
function dropBeam(scene: Scene) {
  for (const x of [150, 330]) scene.blast({ shape: "rectangle", x, y: 50, width: 20, height: 50 });
  const [piece, ...others] = scene.pieces();
  assert.ok(piece && others.length === 0);
  return piece;
}

for (const [name, newPhysics] of engines) {
  for (const setting of [{}, { y_axis: "down" }, { unitsPerMeter: 50 }] as const) {
    test(`a piece falls in its own colours and settles, in ${name} with ${JSON.stringify(setting)}`, () => {
      const [physics, world] = [newPhysics(setting), newHall()];
      const scene = physics.scene(world, { usual: { density: 3 } });
      assert.deepEqual(scene.update(), [{ kind: "ground_changed", area: world.bounds }]);
      const { id, body } = dropBeam(scene);
      assert.ok(scene.bodyOf(id) === body && scene.pieceOf(body) === id);
      near(physics.stateOf(body).mass, 15, 0.1);
      near(scene.scale.pixelsPerUnit, 32 / (setting.unitsPerMeter ?? 1), 0);
      const made = scene.update().find((event) => event.kind === "piece_made");
      assert.ok(made && "debris" in made && made.piece === id && made.parent === null);
      assert.deepEqual([...made.debris.readColours([80, 16, 1, 1]).data], red);

      assert.deepEqual(kindsOf(play(physics, scene, 1.5)), []);
      near(scene.pieces()[0]?.position[1] ?? 0, 184, 1);
      assert.deepEqual(kindsOf(play(physics, scene, 5)), ["piece_settled"]);
      assert.deepEqual([...world.readColours([250, 184, 1, 1]).data], red);
      assert.deepEqual([scene.pieces(), scene.bodyOf(id), scene.debrisOf(id)], [[], null, null]);
      scene.destroy();
      assert.equal(physics.bodyCount(), 0);
    });
  }

  test(`a piece is carved in place, painted, sliced, shattered, moved and removed, in ${name}`, () => {
    const physics = newPhysics();
    const scene = physics.scene(newHall(), { settles: false });
    const { id, body } = dropBeam(scene);
    play(physics, scene, 2);
    const { removed } = scene.blast([175, 168], 25);
    assert.deepEqual(kindsOf(scene.update()), ["piece_changed"]);
    assert.equal(scene.bodyOf(id), body);
    near(physics.stateOf(body).mass, 5 - removed / 32 ** 2, 0.05);
    scene.paint({ shape: "circle", x: 250, y: 184, radius: 9 }, "#0000ff");
    const debris = scene.debrisOf(id);
    assert.ok(debris);
    const [x, y] = debris.toLocal([250, 184]);
    assert.deepEqual([...debris.readColours([Math.floor(x), Math.floor(y), 1, 1]).data], [0, 0, 255, 255]);
    scene.update();

    scene.slice(id, [260, 100], [260, 230]);
    const sliced = scene.update();
    assert.deepEqual(kindsOf(sliced), ["piece_broken", "piece_made", "piece_made"]);
    assert.ok(sliced.every((event) => event.kind !== "piece_made" || event.parent === id));
    const [left, right] = scene.pieces().map((piece) => piece.id) as [number, number];
    scene.move(left, { position: [60, 130], angle: 0.5, velocity: [10, 0] });
    near(scene.pieces()[0]?.angle ?? 0, 0.5, 1e-6);
    near(physics.stateOf(scene.bodyOf(left)).velocity[0], 10, 1e-3);
    scene.remove(left);
    scene.shatter(right, scene.pieces()[0]?.position ?? [0, 0], 4);
    play(physics, scene, 2);
    assert.ok(scene.pieces().length >= 3 && scene.pieces().every(({ position }) => position[1] < 200));
    for (const piece of scene.pieces()) scene.settle(piece.id);
    assert.deepEqual(scene.pieces(), []);
    assert.throws(() => scene.remove(left), { code: "invalid_argument" });
  });

  test(`rock takes several hits, and an anchored region holds, in ${name}`, () => {
    const materials = drawn(512, 256, (x, y) => (y < 200 ? 0 : 1 + Math.floor(x / 256)));
    const scene = newPhysics().scene(newHall({ materials }), {
      materials: { 1: { strength: 3 }, 2: { strength: Infinity } },
      anchors: { regions: [[240, 60, 8, 8]] },
    });
    const hits = [scene.blast([100, 220], 10, 2), scene.blast({ x: 100, y: 220 }, 10)];
    assert.deepEqual(
      hits.map(({ removed, damaged }) => [removed > 0, damaged > 0]),
      [
        [false, true],
        [true, false],
      ],
    );
    assert.equal(scene.blast([400, 220], 10, 255).removed, 0);
    for (const x of [150, 330]) scene.blast([x, 76], 25);
    assert.deepEqual(scene.pieces(), []);
    scene.blast([244, 64], 8);
    assert.equal(scene.pieces().length, 1);
  });

  test(`a crate sleeps through a far crater, falls into a near one, and is dug out, in ${name}`, () => {
    const physics = newPhysics();
    const scene = physics.scene(newHall());
    const crate = physics.add({ at: [280, 190] });
    play(physics, scene, 4);
    scene.blast([350, 200], 15);
    play(physics, scene, 0.1);
    assert.equal(physics.stateOf(crate).isAwake, false);
    scene.blast([280, 200], 30);
    play(physics, scene, 2);
    near(physics.stateOf(crate).position[1], 220, 3);
    // Rapier's own queries do not know of a body until it has stepped.
    const fresh = physics.add({ at: [100, 190], isBall: true });
    scene.build({ shape: "rectangle", x: 60, y: 175, width: 260, height: 60 });
    play(physics, scene, 1);
    for (const body of [crate, fresh]) near(physics.stateOf(body).position[1], 167, 1);
  });

  test(`the ground follows a body, others wait, and a snapshot undoes it all, in ${name}`, () => {
    const physics = newPhysics();
    const scene = physics.scene(newHall(), { follow_distance: 32 });
    const [player, far] = [physics.add({ at: [40, 190] }), physics.add({ at: [470, 150] })];
    scene.follow(player);
    play(physics, scene, 0.5);
    assert.deepEqual([scene.isHeld(player), scene.isHeld(far)], [false, true]);
    physics.remove(player);
    scene.watch([scene.world.bounds]);
    play(physics, scene, 1);
    near(physics.stateOf(far).position[1], 192, 1);

    using before = scene.snapshot();
    const hash = scene.world.stateHash();
    dropBeam(scene);
    assert.notEqual(scene.world.stateHash(), hash);
    scene.restore(before);
    assert.deepEqual([scene.world.stateHash(), scene.pieces()], [hash, []]);
    scene.shiftOrigin({ x: 4, y: -2 });
    play(physics, scene, 0.5);
    assert.deepEqual(scene.scale.toPixels({ x: 0, y: 0 }), [128, 64]);
    near(physics.stateOf(far).position[1], 192 - 64, 1);
  });

  test(`two terrains share their bodies, and those that are collected leave them be, in ${name}`, async () => {
    const physics = newPhysics();
    const terrains = [0, 1].map(() => {
      const world = newHall();
      const terrain = physics.terrain(world);
      terrain.apply(world.commit());
      return terrain;
    });
    const crate = physics.add({ at: [470, 190] });
    const isHeld = () => terrains.some((terrain) => terrain.isHeld(crate));
    terrains[0]?.setActiveRegions([]);
    assert.equal(isHeld(), false);
    terrains[1]?.setActiveRegions([]);
    assert.equal(isHeld(), true);

    dropBeam(physics.scene(newHall()));
    const bodies = physics.bodyCount();
    terrains.shift();
    setFlagsFromString("--expose-gc");
    await setTimeout();
    (runInNewContext("gc") as () => void)();
    await setTimeout(10);
    assert.equal(physics.bodyCount(), bodies);
    terrains[0]?.setActiveRegions([[0, 0, 512, 256]]);
    run(physics, 1, () => terrains[0]?.holdStrays());
    near(physics.stateOf(crate).position[1], 192, 1);
  });

  test(`bad arguments are named, in ${name}`, () => {
    const physics = newPhysics();
    assert.throws(() => physics.scene(isohull.world(hall)), /pixels_per_meter/);
    assert.throws(() => physics.scene(newHall(), { settle_seconds: -1 }), /settle_seconds/);
    assert.throws(() => physics.scene(newHall(), { materials: { 1: { strength: 2 } } }), /materials/);
    assert.equal(physics.bodyCount(), 0);
    const scene = physics.scene(newHall());
    assert.throws(() => scene.blast([1, 1], 5, 300), /power/);
    assert.throws(() => scene.paint({ shape: "circle", x: 1, y: 1, radius: 5 }, "#12345"), /colour/);
    scene.destroy();
    assert.throws(() => scene.update(), /scene .* disposed/);
  });
}
