// With Rapier's own snapshot, a scene rolls back and replays exactly.
import assert from "node:assert/strict";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier2d-compat";
import { load, type Point } from "isohull";
import { Scene } from "isohull/rapier";
import { drawn, randomOf } from "./support.ts";

await RAPIER.init();
const isohull = await load();

/** Beams on thin posts, so that most blasts bring something down. */
const scaffold = drawn(640, 320, (x, y) => {
  const isFrame = x > 40 && x < 600 && y > 90 && (y % 70 > 52 || x % 110 > 98);
  return y >= 280 || (isFrame && x % 220 > 14) ? [x % 256, y % 256, 90, 255] : [0, 0, 0, 0];
});

class Game {
  physics = new RAPIER.World({ x: 0, y: -10 });
  readonly scene: Scene;
  readonly kindsSeen = new Set<string>();
  readonly #seed: number;

  constructor(seed: number) {
    this.#seed = seed;
    const world = isohull.world(scaffold, { pixels_per_meter: 32, colours: true, tile: 64 });
    const options = { settle_seconds: 0.2, max_pieces: 24, follow_distance: 200 };
    this.scene = new Scene(RAPIER, this.physics, world, options);
    const crates = [100, 300, 560].map((x) => this.#addCrate([x, 60]));
    if (seed % 3 === 0) this.scene.follow(crates[1] as RAPIER.RigidBody);
  }

  /** What it does depends only on the frame and the branch. Gives all that a player could see afterwards. */
  play(frame: number, branch = 0): string {
    const { scene, physics } = this;
    const random = randomOf((this.#seed * 7 + branch) * 1000 + frame);
    const [choice, x, y] = [random(), 640 * random(), 90 + 200 * random()];
    const pieces = scene.pieces();
    const piece = pieces[Math.floor(pieces.length * random())];
    if (choice < 0.16) scene.blast([x, y], 12 + 25 * random());
    else if (choice < 0.18) scene.build({ shape: "circle", x, y, radius: 14 });
    else if (choice < 0.19) this.#addCrate([x, 40]);
    else if (choice < 0.21) scene.paint({ shape: "circle", x, y, radius: 30 }, [0, 0, 0, 99]);
    else if (choice < 0.24 && piece) scene.shatter(piece.id, piece.position, 4);
    physics.step();
    const events = scene.update().flatMap((event) => {
      this.kindsSeen.add(event.kind);
      if (!("debris" in event)) return [];
      event.debris.dispose();
      return [event.kind, event.piece];
    });
    const bodies = physics.bodies.getAll().sort((a, b) => a.handle - b.handle);
    const states = bodies.map((body) => [
      body.translation(),
      body.rotation(),
      body.linvel(),
      body.isSleeping(),
    ]);
    return JSON.stringify([scene.stateHash(), events, states]);
  }

  #addCrate(place: Point): RAPIER.RigidBody {
    const { x, y } = this.scene.scale.toMeters(place);
    const body = this.physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y));
    this.physics.createCollider(RAPIER.ColliderDesc.cuboid(0.25, 0.25), body);
    return body;
  }
}

const framesFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => first + index);

test("a replay is exact, also after another future was tried", () => {
  const kindsReplayed = new Map<string, number>();
  const seeds = Number(process.env.SEEDS ?? 12);
  for (let seed = 0; seed < seeds; ++seed) {
    const game = new Game(seed);
    const span = framesFrom(40 + 5 * (seed % 12), 180);
    for (const frame of framesFrom(0, span[0] as number)) game.play(frame);
    using snapshot = game.scene.snapshot();
    const bytes = game.physics.takeSnapshot();
    const rollBack = () => {
      const restored = RAPIER.World.restoreSnapshot(bytes);
      game.scene.rollBack(snapshot, restored);
      game.physics.free();
      game.physics = restored;
    };
    // The first update after going back also tells the game what to draw again.
    const withoutEvents = (state: string) => state.replace(/,\[[^[\]]*\],/, "");

    const first = span.map((frame) => game.play(frame));
    rollBack();
    for (const frame of span.slice(0, 40)) game.play(frame, 1);
    rollBack();
    game.kindsSeen.clear();
    for (const [index, frame] of span.entries()) {
      const seen = index === 0 ? withoutEvents : String;
      assert.equal(seen(game.play(frame)), seen(first[index] as string), `seed ${seed}, frame ${frame}`);
      if (index === 0) game.kindsSeen.clear();
    }
    for (const kind of game.kindsSeen) kindsReplayed.set(kind, (kindsReplayed.get(kind) ?? 0) + 1);
    const ground = game.physics.colliders.getAll().filter((collider) => !collider.parent());
    assert.ok(ground.length > 0 && ground.every((collider) => game.scene.partOf(collider)));
    game.scene.destroy();
    assert.ok(game.physics.colliders.getAll().every((collider) => collider.parent()?.isDynamic()));
    game.physics.free();
  }
  for (const kind of ["ground_changed", "piece_made", "piece_changed", "piece_broken", "piece_settled"])
    assert.ok(
      (kindsReplayed.get(kind) ?? 0) >= seeds / 2,
      `${kind} was in ${String(kindsReplayed.get(kind))} replays`,
    );
});

test("a snapshot of another scene is refused, and the scene keeps its physics world", () => {
  const [game, other] = [new Game(1), new Game(1)];
  const restored = RAPIER.World.restoreSnapshot(other.physics.takeSnapshot());
  assert.throws(() => game.scene.rollBack(other.scene.snapshot(), restored), /another scene/);
  restored.free();
  for (const frame of framesFrom(0, 60)) assert.equal(game.play(frame), other.play(frame));
});
