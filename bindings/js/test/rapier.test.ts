// What only Rapier has. scene.test.ts and solvers.test.ts cover the rest.
import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier2d-compat";
import { load, type Point } from "isohull";
import { createBody, createGround, Scene } from "isohull/rapier";
import { areaOf, drawn, near } from "./support.ts";

await RAPIER.init();
const isohull = await load();
const pixels_per_meter = 32;
const floor = drawn(512, 256, (_, y) => (y >= 128 ? 255 : 0));
const { ColliderDesc, RigidBodyDesc } = RAPIER;

test("each kind of collider is buried by its lowest point, unless it does not meet the ground", () => {
  const physics = new RAPIER.World({ x: 0, y: -10 });
  const scene = new Scene(RAPIER, physics, isohull.world(floor, { pixels_per_meter }), {
    collider: { collisionGroups: 0x0004_ffff },
  });
  const corners = [
    { x: 0, y: -1 },
    { x: 1, y: 1 },
    { x: -1, y: 1 },
  ] as const;
  /** Each reaches 1 m down. */
  const kinds = [
    ColliderDesc.ball(1),
    ColliderDesc.capsule(0.75, 0.25),
    ColliderDesc.cuboid(1, 0.2).setRotation(Math.PI / 2),
    ColliderDesc.roundCuboid(0.2, 0.2, 0.3).setTranslation(0, -0.5),
    ColliderDesc.triangle(...corners),
    ColliderDesc.convexHull(new Float32Array([1, 1, 0, 0, 0, -1, -1, 1])) as RAPIER.ColliderDesc,
    ColliderDesc.compound([new RAPIER.Ball(0.5)], [{ x: 0, y: -0.5 }], [0]),
  ];
  const isBuriedAt = (kind: RAPIER.ColliderDesc, y: number) => {
    const body = physics.createRigidBody(RigidBodyDesc.dynamic().setTranslation(8, y));
    physics.createCollider(kind, body);
    return scene.isBuried(body);
  };
  for (const kind of kinds) {
    assert.deepEqual(
      [isBuriedAt(kind, -2.98), isBuriedAt(kind, -3.25)],
      [false, true],
      String(kind.shape.type),
    );
    assert.equal(isBuriedAt(kind.setCollisionGroups(0xffff_0003), -3.25), false);
  }
});

test("a ray says what ground it hit, which has its material's friction", () => {
  const physics = new RAPIER.World({ x: 0, y: -10 });
  const materials = drawn(512, 256, (x) => (x < 256 ? 0 : 3));
  const world = isohull.world(floor, { pixels_per_meter, materials });
  const scene = new Scene(RAPIER, physics, world, { materials: { 3: { friction: 0.25 } } });
  physics.step();
  const hit = physics.castRay(new RAPIER.Ray({ x: 10, y: 0 }, { x: 0, y: -1 }), 10, true);
  assert.ok(hit);
  assert.deepEqual(
    [hit.timeOfImpact, hit.collider.friction(), scene.partOf(hit.collider)?.material],
    [4, 0.25, 3],
  );
});

test("a sprite has its mass, and comes to rest on a level", () => {
  const physics = new RAPIER.World({ x: 0, y: -10 });
  const ground = createGround(RAPIER, physics, isohull.bake(floor, { pixels_per_meter, emit: ["chains"] }));
  const [frame] = isohull.sprites(
    drawn(32, 32, (x, y) => (x < 8 || y > 23 ? 255 : 0)),
    { pixels_per_meter },
  ).frames;
  assert.ok(frame);
  const body = createBody(RAPIER, physics, frame, { origin: { x: 9, y: 0 }, collider: { density: 16 } });
  for (let step = 0; step < 180; ++step) physics.step();
  near(body.mass(), 7, 1e-4);
  near(body.translation().y, -3.5, 0.02);
  physics.removeRigidBody(ground);
  assert.equal(physics.colliders.len(), body.numColliders());
});

test("polygons with nearly straight corners are taken whole", () => {
  const slivers: Point[][] = [
    [
      [0, 0],
      [140, 0],
      [40, 0.7],
    ],
    [
      [0, 0],
      [70, -0.5],
      [140, 0],
      [70, 0.5],
    ],
    [
      [0, 0],
      [300, -3],
      [600, 0],
      [300, 10],
    ],
  ];
  for (const points of slivers) {
    const shapes = { ...isohull.bake(floor, { pixels_per_meter }), polygons: [{ points, edges: [] }] };
    const body = createBody(RAPIER, new RAPIER.World({ x: 0, y: 0 }), shapes);
    near((body.mass() * pixels_per_meter ** 2) / areaOf(shapes.polygons), 1, 1e-3);
  }
});
