// Joins, repairs and lockstep.
import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier2d-compat";
import { type BasicLockstepScene, type Edit, load, type Rect, type World } from "isohull";
import * as inPlanck from "isohull/planck";
import * as inRapier from "isohull/rapier";
import * as planck from "planck";
import { engines, pixels_per_meter, run } from "./engines.ts";
import { island, near, readPng } from "./support.ts";

const isohull = await load();
const picture = readPng(island);
const newIsland = () => isohull.world(picture, { pixels_per_meter, colours: true });
const crater: Edit = { op: "carve", shape: "circle", x: 400, y: 280, radius: 40 };
const palm = [648, 112] as const;

test("a joiner with nothing, or with the map, gets the ground and its colours", () => {
  const server = newIsland();
  server.edit(crater);
  const whole = server.encodeJoin({ game_data: Uint8Array.of(1, 2) });
  const joiner = isohull.blankWorldFor(whole);
  assert.deepEqual(joiner.applyJoin(whole), { debris: [], game_data: Uint8Array.of(1, 2) });
  joiner.load(joiner.bounds);
  assert.equal(joiner.stateHash(), server.stateHash());
  assert.deepEqual(joiner.readColours(joiner.bounds), server.readColours(server.bounds));

  const difference = server.encodeJoin({ original: newIsland() });
  const owner = newIsland();
  owner.applyJoin(difference);
  assert.equal(owner.stateHash(), server.stateHash());
  assert.ok(difference.length < whole.length / 20, `${difference.length} of ${whole.length} bytes`);
});

test("regions of a large world arrive one by one", () => {
  const server = isohull.generatedWorld({ seed: 7, width: 1_000_000, height: 4096 });
  const regions: Rect[] = [
    [0, 1500, 600, 400],
    [900_000, 1500, 600, 400],
  ];
  let client: World | undefined;
  for (const area of regions) {
    const message = server.encodeJoin({ area });
    client ??= isohull.blankWorldFor(message);
    client.applyJoin(message);
    for (const world of [client, server]) {
      world.load(area);
      world.commit();
    }
    assert.ok(client.isCommitted(area));
    assert.equal(client.stateHash(area), server.stateHash(area));
  }
});

test("a repair mends just the tiles that differ", () => {
  const [server, player] = [newIsland(), newIsland()];
  player.edit({ ...crater, x: 440, y: 320, radius: 20 });
  const mended = [];
  for (let request = player.startRepair(player.bounds); request.length > 0;) {
    const { reply, repaired } = player.continueRepair(server.answerRepair(request));
    mended.push(...repaired);
    request = reply;
  }
  assert.deepEqual(mended, [[3, 2]]);
  assert.equal(player.stateHash(), server.stateHash());
});

test("bad messages and options are refused, and change nothing", () => {
  const [server, player] = [newIsland(), newIsland()];
  server.edit(crater);
  const [join, before] = [server.encodeJoin(), player.stateHash()];
  assert.throws(() => player.applyJoin(join.subarray(0, -1)), { code: "corrupt" });
  assert.throws(() => player.applyJoin(join, { max_bytes: 1000 }), { code: "too_large" });
  assert.throws(() => player.answerRepair(join), { name: "IsohullError" });
  assert.throws(() => isohull.blankWorld([0, 0, 64, 64]).applyJoin(join), { code: "invalid_argument" });
  assert.throws(() => server.encodeJoin({ gameData: join } as object), { message: /gameData/ });
  assert.throws(() => server.encodeJoin({ original: {} } as object), { message: /^original is not/ });
  assert.equal(player.stateHash(), before);
});

for (const [name, newPhysics] of engines) {
  test(`a save and a join of a scene have its falling pieces, in ${name}`, () => {
    const physics = newPhysics();
    const scene = physics.scene(newIsland());
    scene.blast(palm, 24);
    run(physics, 0.2, () => scene.update());
    const [piece] = scene.pieces();
    assert.ok(piece);

    const joiner = newPhysics().scene(newIsland());
    const join = scene.encodeJoin({ original: joiner.world, game_data: Uint8Array.of(9) });
    assert.deepEqual(joiner.applyJoin(join), Uint8Array.of(9));
    for (const other of [joiner, newPhysics().scene(isohull.worldFromBytes(scene.toBytes()))]) {
      assert.equal(other.world.stateHash(), scene.world.stateHash());
      assert.equal(other.pieces()[0]?.id, piece.id);
      near(other.pieces()[0]?.position[1] ?? 0, piece.position[1], 0.01);
      near(other.pieces()[0]?.velocity[1] ?? 0, piece.velocity[1], 0.01);
    }
  });
}

const gravity = { x: 0, y: -10 };
const crate = 3;

interface Player {
  scene: BasicLockstepScene<unknown, unknown, unknown>;
  step(): void;
}

function planckPlayer(): Player {
  const scene = new inPlanck.LockstepScene(newIsland(), {
    makePhysics: () => new planck.World({ gravity }),
    makeBody(physics, kind) {
      assert.equal(kind, crate);
      return physics.createDynamicBody().createFixture(new planck.Box(0.25, 0.25), 1).getBody();
    },
  });
  return { scene, step: () => scene.physics.step(1 / 60) };
}

function rapierPlayer(): Player {
  const scene = new inRapier.LockstepScene(RAPIER, newIsland(), {
    makePhysics: () => new RAPIER.World(gravity),
    makeBody(physics, kind) {
      assert.equal(kind, crate);
      const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
      physics.createCollider(RAPIER.ColliderDesc.cuboid(0.25, 0.25), body);
      return body;
    },
  });
  return { scene, step: () => scene.physics.step() };
}

function hashAfter(player: Player, seconds: number): string {
  run(player, seconds, () => player.scene.update());
  return player.scene.stateHash();
}

for (const [name, newPlayer, newStranger] of [
  ["planck", planckPlayer, rapierPlayer],
  ["Rapier", rapierPlayer, planckPlayer],
] as const) {
  test(`a late joiner stays in lockstep, in ${name}`, () => {
    const [server, joiner] = [newPlayer(), newPlayer()];
    const keys = [0, 1, 2, 3].map((index) =>
      server.scene.addBody(crate, { x: 12 + index / 8, y: -3 - index }),
    );
    server.scene.removeBody(keys.shift() as number);
    server.scene.blast(palm, 24);
    server.scene.shiftOrigin({ x: 8, y: 0 });
    hashAfter(server, 1);

    const checkpoint = server.scene.checkpoint();
    const join = server.scene.encodeJoin({ game_data: checkpoint });
    const old = server.scene.physics;
    server.scene.restart(checkpoint);
    joiner.scene.restart(joiner.scene.applyJoin(join));
    assert.notEqual(server.scene.physics, old);
    assert.equal(joiner.scene.scale.toMeters([0, 0]).x, -8);
    const expected = keys.map((key) => ({ key, kind: crate, body: joiner.scene.bodyOfKey(key) }));
    assert.deepEqual(joiner.scene.keyedBodies(), expected);

    const atStart = joiner.scene.stateHash();
    for (let round = 0; round < 4; ++round) {
      for (const { scene } of [server, joiner]) scene.blast([400 + 20 * round, 280], 30);
      assert.equal(hashAfter(joiner, 1), hashAfter(server, 1));
    }
    assert.notEqual(joiner.scene.stateHash(), atStart);

    assert.throws(() => joiner.scene.restart(checkpoint), { message: /ground/ });
    assert.throws(() => joiner.scene.addBody(crate + 1, gravity), { name: "AssertionError" });
    assert.throws(() => newStranger().scene.restart(checkpoint), { message: /another physics engine/ });
    assert.equal(hashAfter(joiner, 1), hashAfter(server, 1));
    joiner.scene.destroy();
    assert.throws(() => joiner.scene.checkpoint(), { code: "invalid_argument" });
  });
}
