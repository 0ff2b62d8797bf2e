// A scene in planck.js, with the toys that lie about in it.
import type { Brush, Edit, Point, SceneEvent, World } from "isohull";
import { Scene } from "isohull/planck";
import * as planck from "planck";

export type ToyKind = "ball" | "crate";
export interface Toy {
  kind: ToyKind;
  body: planck.Body;
}

/** Half of a toy's width, in metres. */
export const toyRadius = 0.35;
const stepSeconds = 1 / 60;
const mostStepsAtOnce = 4;
const mostToys = 100;
const farthestRescue = 1024;
/** Of a blast: in its radii, in metres a second, and the shards of a piece that it hits. */
const [blastReach, blastSpeed, shards] = [2.5, 7, 5];
const soot = [24, 14, 8, 64] as const;
/** In radii. Each ring darkens those inside it. */
const sootRings = [1.55, 1.4, 1.28, 1.18, 1.1];

export class Simulation {
  readonly world: World;
  /** There is none if the outlines are too long for planck. */
  readonly scene: Scene | null;
  toys: Toy[] = [];
  readonly #physics = new planck.World({ gravity: { x: 0, y: 10 } });
  #events: SceneEvent<planck.Body>[] = [];
  #secondsOwed = 0;

  constructor(world: World, hasPhysics: boolean) {
    this.world = world;
    this.scene = hasPhysics ? new Scene(this.#physics, world, { y_axis: "down", max_pieces: 100 }) : null;
    if (!hasPhysics) this.#events.push({ kind: "ground_changed", area: world.bounds });
  }

  addToy(kind: ToyKind, place: Point, angle = 0): void {
    if (!this.scene) return;
    const position = this.scene.scale.toMeters(place);
    const body = this.#physics.createDynamicBody({ position, angle, angularDamping: 0.6 });
    const shape = kind === "ball" ? new planck.Circle(toyRadius) : new planck.Box(toyRadius, toyRadius);
    body.createFixture(shape, { density: 1, friction: 0.6, restitution: kind === "ball" ? 0.35 : 0.05 });
    this.scene.rescue(body, farthestRescue);
    this.toys.push({ kind, body });
  }

  takeToysOf({ toys, scene }: Simulation): void {
    if (!scene) return;
    for (const { kind, body } of toys)
      this.addToy(kind, scene.scale.toPixels(body.getPosition()), body.getAngle());
  }

  /** Returns whether it did anything. */
  edit(edit: Edit): boolean {
    const { changed, removed } = (this.scene ?? this.world).edit(edit);
    const hasChanged = changed[2] > 0;
    if (hasChanged && !this.scene) this.#events.push({ kind: "ground_changed", area: changed });
    return hasChanged || removed > 0;
  }

  /** Shatters the pieces that it hits, and throws what is near. Gives the edits that did anything. */
  blast([x, y]: Point, radius: number): Edit[] {
    const circle = (radii: number): Brush => ({ shape: "circle", x, y, radius: radii * radius });
    for (const body of this.#bodiesNear([x, y], radius)) {
      const id = this.scene?.pieceOf(body);
      if (id) this.scene?.shatter(id, [x, y], shards);
    }
    const scorches = sootRings.map((radii): Edit => ({ op: "paint", ...circle(radii), colour: soot }));
    const edits = [...scorches, { op: "carve", ...circle(1) } as const].filter((edit) => this.edit(edit));
    this.#throwFrom([x, y], blastReach * radius);
    return edits;
  }

  /** Gives what has happened since the last call. */
  advance(seconds: number): SceneEvent<planck.Body>[] {
    this.#secondsOwed = Math.min(this.#secondsOwed + seconds, mostStepsAtOnce * stepSeconds);
    const events = [this.#events.splice(0), this.scene?.update(0) ?? []];
    for (; this.#secondsOwed >= stepSeconds; this.#secondsOwed -= stepSeconds) {
      this.#physics.step(stepSeconds);
      events.push(this.scene?.update(stepSeconds) ?? []);
    }
    this.#cullToys();
    return events.flat();
  }

  dispose(): void {
    this.scene?.destroy();
    this.world.dispose();
  }

  #bodiesNear([x, y]: Point, reach: number): Set<planck.Body> {
    const bodies = new Set<planck.Body>();
    if (!this.scene) return bodies;
    const { scale } = this.scene;
    const box = new planck.AABB(
      scale.toMeters([x - reach, y - reach]),
      scale.toMeters([x + reach, y + reach]),
    );
    this.#physics.queryAABB(box, (fixture) => {
      if (fixture.getBody().isDynamic()) bodies.add(fixture.getBody());
      return true;
    });
    return bodies;
  }

  #throwFrom(centre: Point, reach: number): void {
    if (!this.scene) return;
    const { scale } = this.scene;
    for (const body of this.#bodiesNear(centre, reach)) {
      const away = planck.Vec2.sub(body.getWorldCenter(), scale.toMeters(centre));
      const share = 1 - (away.normalize() * scale.pixelsPerUnit) / reach;
      if (share > 0) body.setLinearVelocity(away.mul(share * blastSpeed).add(body.getLinearVelocity()));
    }
  }

  #cullToys(): void {
    const abyss = (3 * this.world.bounds[3]) / this.world.options.pixels_per_meter + 10;
    const oldest = this.toys.length - mostToys;
    this.toys = this.toys.filter(({ body }, index) => {
      const stays = index >= oldest && body.getPosition().y <= abyss;
      if (!stays) this.#physics.destroyBody(body);
      return stays;
    });
  }
}
