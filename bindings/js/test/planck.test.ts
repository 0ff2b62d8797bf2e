import assert from "node:assert/strict";
import { test } from "node:test";
import { type Debris, type Edit, load, type Point, type World } from "isohull";
import { createBody, createGround, Scale, Terrain } from "isohull/planck";
import * as planck from "planck";
import { areaOf, drawn, island, near, readPng } from "./support.ts";

const isohull = await load();
const pixels_per_meter = 32;
const floor = drawn(1024, 256, (_, y) => (y >= 128 ? 255 : 0));
const crater = (x: number, y: number, radius: number): Edit => ({
  op: "carve",
  shape: "circle",
  x,
  y,
  radius,
});
const newPhysics = (y_axis = "up") => new planck.World({ gravity: { x: 0, y: y_axis === "up" ? -10 : 10 } });

function run(physics: planck.World, seconds: number): void {
  for (let step = 0; step < 60 * seconds; ++step) physics.step(1 / 60);
}

/** 16 px wide. */
function addCrate(physics: planck.World, scale: Scale, place: Point, friction = 0.6): planck.Body {
  const body = physics.createDynamicBody(scale.toMeters(place));
  body.createFixture(new planck.Box(0.25, 0.25), { density: 1, friction });
  return body;
}

function fixturesOf(body: planck.Body): planck.Fixture[] {
  const fixtures = [];
  for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) fixtures.push(fixture);
  return fixtures;
}

function groundFixtures(physics: planck.World, terrain: Terrain): planck.Fixture[] {
  const fixtures = [];
  for (let body = physics.getBodyList(); body; body = body.getNext())
    if (terrain.tileOf(body)) fixtures.push(...fixturesOf(body));
  return fixtures;
}

function assertHasOnly(
  world: World,
  fixtures: planck.Fixture[],
  terrain: Terrain,
  list: "chains" | "polygons",
) {
  assert.deepEqual(
    new Set(fixtures.map((fixture) => terrain.partOf(fixture)?.id)),
    new Set(world.shapesIn(world.bounds)[list].map(({ id }) => id)),
  );
}

for (const y_axis of ["up", "down"] as const) {
  for (const list of ["chains", "polygons"] as const) {
    test(`a sleeping crate falls into a crater, with ${list} and y ${y_axis}`, () => {
      const [physics, world] = [newPhysics(y_axis), isohull.world(floor, { pixels_per_meter })];
      const terrain = new Terrain(physics, world, { y_axis, list, origin: { x: -5, y: 3 } });
      terrain.apply(world.commit());
      const crate = addCrate(physics, terrain.scale, [256, 100]);
      run(physics, 3);
      near(terrain.scale.toPixels(crate.getPosition())[1], 120, 1);
      assert.equal(crate.isAwake(), false);
      world.edit(crater(256, 128, 50));
      assert.deepEqual(terrain.apply(world.commit()), []);
      run(physics, 3);
      near(terrain.scale.toPixels(crate.getPosition())[1], 169, 3);
      assertHasOnly(world, groundFixtures(physics, terrain), terrain, list);
    });
  }

  test(`a crate slides over seams and changes of material without catching, with y ${y_axis}`, () => {
    const materials = drawn(1024, 256, (x) => Math.floor(x / 50) % 2);
    const world = isohull.world(floor, { pixels_per_meter, tile: 64, materials });
    world.commit();
    const physics = newPhysics(y_axis);
    const { scale } = new Terrain(physics, world, { y_axis });
    const crate = addCrate(physics, scale, [30, 119.5], 0);
    crate.setLinearVelocity({ x: 5, y: 0 });
    run(physics, 5);
    near(crate.getLinearVelocity().x, 5, 1e-6);
    near(crate.getAngle(), 0, 0.01);
  });

  test(`debris falls, and its pose goes both ways, with y ${y_axis}`, () => {
    const image = drawn(256, 256, (_, y) => ((y >= 60 && y < 72) || y >= 200 ? 255 : 0));
    const [physics, world] = [newPhysics(y_axis), isohull.world(image, { pixels_per_meter })];
    const terrain = new Terrain(physics, world, { y_axis });
    const before = world.snapshot();
    for (const x of [40, 200]) world.edit(crater(x, 66, 15));
    const [debris] = world.cutSevered(before).debris as [Debris];
    terrain.apply(world.commit());
    Object.assign(debris, { angle: 0.2, velocity: [5, 9], spin: 0.1 });
    const body = terrain.createDebrisBody(debris);
    near(body.getMass(), debris.area / 32 ** 2, 1e-6);
    const tip = terrain.scale.toPixels(body.getWorldPoint({ x: 1, y: 0 }));
    near(tip[1], debris.toWorld([debris.centroid[0] + 32, debris.centroid[1]])[1], 1e-6);
    terrain.updateDebris(debris, body);
    near(
      Math.hypot(debris.angle - 0.2, debris.velocity[0] - 5, debris.velocity[1] - 9, debris.spin - 0.1),
      0,
      1e-9,
    );
    run(physics, 5);
    terrain.updateDebris(debris, body);
    near(debris.position[1], 194, 1);
    assert.ok(debris.is_asleep);
    assert.deepEqual([world.discard(debris), world.discard(debris)], [true, false]);
  });
}

test("a loop of two materials keeps its edges and its ghosts, and each its friction", () => {
  const materials = drawn(1024, 256, (x) => (x < 512 ? 0 : 1));
  const shapes = isohull.bake(floor, { pixels_per_meter, emit: ["chains"], outline: "sharp", materials });
  const ground = createGround(newPhysics(), shapes, {
    fixture: { friction: 0.9 },
    materials: { 1: { friction: 0.1 } },
  });
  const edges = fixturesOf(ground).map((fixture) => {
    const edge = fixture.getShape();
    assert.ok(edge instanceof planck.Edge);
    assert.equal(fixture.getFriction(), edge.m_vertex1.x + edge.m_vertex2.x < 32 ? 0.9 : 0.1);
    const along = planck.Vec2.sub(edge.m_vertex2, edge.m_vertex1);
    const toGhosts = [
      planck.Vec2.sub(edge.m_vertex1, edge.m_vertex0),
      planck.Vec2.sub(edge.m_vertex3, edge.m_vertex2),
    ];
    const directions = [toGhosts[0], along, toGhosts[1]].map((way) =>
      String(planck.Vec2.normalize(way as planck.Vec2)),
    );
    return { from: String(edge.m_vertex1), to: String(edge.m_vertex2), directions };
  });
  assert.equal(edges.length, shapes.chains[0]?.points.length);
  for (const { to, directions } of edges)
    assert.deepEqual(edges.find(({ from }) => from === to)?.directions.slice(0, 2), directions.slice(1));
});

test("planck takes every piece of a map unchanged", () => {
  const shapes = isohull.bake(readPng(island), { pixels_per_meter, emit: ["polygons"] });
  const body = createBody(newPhysics(), shapes, { fixture: { density: 2 } });
  near(body.getMass(), (2 * areaOf(shapes.polygons)) / 32 ** 2, 1e-6);
  const counts = fixturesOf(body)
    .map((fixture) => fixture.getShape())
    .map((shape) => shape instanceof planck.Polygon && shape.m_count);
  assert.deepEqual(
    counts.reverse(),
    shapes.polygons.map(({ points }) => points.length),
  );
});

test("a sprite comes to rest on a level", () => {
  const physics = newPhysics();
  createGround(physics, isohull.bake(floor, { pixels_per_meter, emit: ["polygons"] }));
  const [frame] = isohull.sprites(
    drawn(32, 32, (x, y) => (x < 8 || y > 23 ? 255 : 0)),
    { pixels_per_meter },
  ).frames;
  assert.ok(frame);
  const body = createBody(physics, frame, { origin: { x: 9, y: 0 } });
  run(physics, 3);
  near(new Scale(pixels_per_meter).toPixels(body.getPosition())[1], 112, 1);
});

test("buried bodies are reported and rescued, also after a commit was skipped", () => {
  const [physics, world] = [newPhysics(), isohull.world(floor, { pixels_per_meter })];
  const terrain = new Terrain(physics, world);
  const first = world.commit();
  terrain.apply(first);
  const [crate, other] = [
    addCrate(physics, terrain.scale, [300, 119]),
    addCrate(physics, terrain.scale, [360, 119]),
  ];
  world.edit({ op: "fill", shape: "circle", x: 300, y: 120, radius: 30 });
  world.commit();
  world.edit(crater(700, 128, 20));
  assert.ok(terrain.apply(world.commit()).every((body) => body === crate) && !terrain.isBuried(crate));
  assert.deepEqual(terrain.apply(first), []);
  assertHasOnly(world, groundFixtures(physics, terrain), terrain, "chains");
  assert.ok(terrain.rescue(crate));
  run(physics, 3);
  assert.ok(!terrain.isBuried(crate) && !terrain.isBuried(other));
  world.edit({ op: "fill", shape: "circle", x: 360, y: 120, radius: 12 });
  assert.ok(terrain.apply(world.commit()).includes(other));
  terrain.destroy();
  assert.equal(physics.getBodyCount(), 2);
});

test("a body is held while its ground is away, with what is jointed to it, and then goes on", () => {
  const [physics, world] = [newPhysics(), isohull.world(floor, { pixels_per_meter })];
  const terrain = new Terrain(physics, world);
  terrain.apply(world.commit());
  const [crate, trailer, doomed] = [800, 100, 900].map((x) =>
    addCrate(physics, terrain.scale, [x, 119], 0),
  ) as [planck.Body, planck.Body, planck.Body];
  physics.createJoint(new planck.RopeJoint({ maxLength: 100 }, crate, trailer, crate.getPosition()));
  crate.setLinearVelocity({ x: 1, y: 0 });
  terrain.setActiveRegions([[0, 0, 256, 256]]);
  run(physics, 1);
  assert.ok([crate, trailer, doomed].every((body) => terrain.isHeld(body)));
  physics.destroyBody(doomed);
  terrain.shiftOrigin({ x: 20, y: -3 });
  terrain.setActiveRegions([world.bounds]);
  assert.ok(crate.isActive() && trailer.isActive());
  near(terrain.scale.toPixels(crate.getPosition())[0], 800, 1e-9);
  assert.equal(crate.getLinearVelocity().x, 1);

  terrain.setActiveRegions([[0, 0, 896, 256]]);
  for (let step = 0; step < 600; ++step) {
    physics.step(1 / 60);
    terrain.holdStrays();
  }
  assert.ok(terrain.isHeld(crate));
  near(terrain.scale.toPixels(crate.getPosition())[1], 120, 1);
  terrain.letGo(crate);
  assert.ok(crate.isActive());
});

test("a crate sleeps through a crater in its tile, and the ground says what it is", () => {
  const materials = drawn(1024, 256, () => 3);
  const [physics, world] = [newPhysics(), isohull.world(floor, { pixels_per_meter, materials })];
  const terrain = new Terrain(physics, world, { materials: { 3: { friction: 0.25 } } });
  terrain.apply(world.commit());
  const crate = addCrate(physics, terrain.scale, [280, 119]);
  run(physics, 3);
  world.edit(crater(350, 128, 15));
  terrain.apply(world.commit());
  run(physics, 0.1);
  assert.equal(crate.isAwake(), false);
  const ground = crate.getContactList()?.contact.getFixtureA();
  assert.ok(ground);
  assert.equal(ground.getFriction(), 0.25);
  assert.equal(terrain.partOf(ground)?.material, 3);
  assert.ok(world.shapesIn(world.bounds).chains.some(({ id }) => id === terrain.partOf(ground)?.id));
  assert.equal(terrain.partOf(fixturesOf(crate)[0] as planck.Fixture), null);
});

test("only what collides with the ground is buried, and a long body is buried by one end", () => {
  const [physics, world] = [newPhysics(), isohull.world(floor, { pixels_per_meter })];
  const terrain = new Terrain(physics, world, { fixture: { filterCategoryBits: 4 } });
  terrain.apply(world.commit());
  const ghost = physics.createDynamicBody(terrain.scale.toMeters([600, 110]));
  ghost.createFixture(new planck.Circle(0.25), { density: 1, filterMaskBits: 3 });
  const beam = physics.createDynamicBody(terrain.scale.toMeters([500, 110]));
  beam.createFixture(new planck.Box(3, 0.25), { density: 1 });
  world.edit({ op: "fill", shape: "circle", x: 600, y: 110, radius: 30 });
  const buried = terrain.apply(world.commit());
  assert.ok(buried.length === 1 && buried[0] === beam);
});

test("debris is weighed by its materials", () => {
  const image = drawn(128, 128, (x, y) => (x >= 32 && x < 96 && y >= 32 && y < 64 ? 255 : 0));
  const materials = drawn(128, 128, (x) => (x < 64 ? 0 : 1));
  const world = isohull.world(image, { pixels_per_meter, materials });
  const terrain = new Terrain(newPhysics(), world, { materials: { 1: { density: 3, friction: 0.1 } } });
  const body = terrain.createDebrisBody(world.cutIslands(world.bounds)[0] as Debris);
  near(body.getMass(), 4, 0.1);
  near(body.getLocalCenter().x, 0.25, 0.02);
  assert.deepEqual(new Set(fixturesOf(body).map((fixture) => fixture.getFriction())), new Set([0.6, 0.1]));
});

test("a terrain refuses to work once it is destroyed, or its world is disposed", () => {
  const [physics, world] = [newPhysics(), isohull.world(floor, { pixels_per_meter })];
  const [first, second] = [new Terrain(physics, world), new Terrain(physics, world)];
  const changes = world.commit();
  second.apply(changes);
  first.destroy();
  assert.throws(() => first.apply(changes), /terrain .* disposed/);
  world.dispose();
  assert.throws(() => second.apply(changes), /world .* disposed/);
  second.destroy();
  assert.equal(physics.getBodyCount(), 0);
  assert.throws(() => new Terrain(physics, isohull.world(floor)), /pixels_per_meter/);
});

test("shapes that planck cannot take are refused", () => {
  const physics = newPhysics();
  assert.throws(
    () => createGround(physics, isohull.bake(floor, { emit: ["chains"] })),
    /set pixels_per_meter/,
  );
  assert.throws(() => createGround(physics, isohull.bake(floor, { pixels_per_meter })), /add them to emit/);
  const empty = isohull.bake(
    drawn(4, 4, () => 0),
    { pixels_per_meter, emit: ["polygons"] },
  );
  assert.throws(() => createBody(physics, empty), { code: "degenerate" });
  assert.equal(physics.getBodyCount(), 0);
});
