// A live world in planck.js, with the toys and the debris that lie about in it.
import type { Debris, Edit, Isohull, Options, Point, World } from "isohull";
import { Terrain } from "isohull/planck";
import * as planck from "planck";
import type { Ground, Skin } from "./ground.ts";

export type Toy = "ball" | "crate";
export type Thing = { body: planck.Body } & ({ toy: Toy } | { debris: Debris; skin: Skin });

/** Half of a toy's width, in metres. */
export const toyRadius = 0.35;
const stepSeconds = 1 / 60;
const mostThings = 150;
const farthestRescue = 1024;
/** In m². planck lets heavier bodies press smaller debris through the ground. */
const leastDebrisArea = 0.02;

export class Simulation {
  things: Thing[] = [];
  /** There is none if the outlines are too long for planck. */
  readonly terrain: Terrain | null;
  readonly #ground: Ground;
  readonly #world: World;
  readonly #physics = new planck.World({ gravity: { x: 0, y: 10 } });
  #secondsOwed = 0;

  constructor(isohull: Isohull, ground: Ground, options: Options, hasPhysics: boolean) {
    this.#ground = ground;
    this.#world = isohull.world(ground.samples, { ...options, emit: ["chains"] });
    if (hasPhysics) this.#world.commit();
    this.terrain = hasPhysics ? new Terrain(this.#physics, this.#world, { y_axis: "down" }) : null;
  }

  /** Takes over the things of a simulation that had other options. */
  inherit({ things, terrain }: Simulation): void {
    if (!terrain) return;
    for (const thing of things) {
      if ("toy" in thing) {
        this.addToy(thing.toy, terrain.scale.toPixels(thing.body.getPosition()), thing.body.getAngle());
      } else {
        terrain.updateDebris(thing.debris, thing.body);
        this.#addDebris(this.#world.decodeDebris(thing.debris.encode()), thing.skin);
      }
    }
  }

  addToy(toy: Toy, place: Point, angle = 0): void {
    if (!this.terrain) return;
    const position = this.terrain.scale.toMeters(place);
    const body = this.#physics.createDynamicBody({ position, angle, angularDamping: 0.6 });
    const shape = toy === "ball" ? new planck.Circle(toyRadius) : new planck.Box(toyRadius, toyRadius);
    body.createFixture(shape, { density: 1, friction: 0.6, restitution: toy === "ball" ? 0.35 : 0.05 });
    if (this.terrain.isBuried(body)) this.terrain.rescue(body, farthestRescue);
    this.things.push({ body, toy });
  }

  /** Returns whether the ground changed. */
  dig(from: Point, to: Point, radius: number): boolean {
    const world = this.#world;
    const edit: Edit = {
      op: "carve",
      shape: "capsule",
      x: from[0],
      y: from[1],
      x2: to[0],
      y2: to[1],
      radius,
    };
    this.#carveDebris(edit);
    const before = world.snapshot();
    const { changed } = world.edit(edit);
    const severed = this.terrain ? world.cutSevered(before).debris : [];
    before.dispose();
    const changes = this.terrain && world.commit();
    this.#ground.update(world, changes?.redraw ?? (changed[2] > 0 ? [changed] : []));
    if (changes) for (const body of this.terrain.apply(changes)) this.terrain.rescue(body);
    for (const debris of severed)
      this.#addDebris(debris, this.#ground.skinOf(debris, debris.toWorld([0, 0])));
    return changed[2] > 0;
  }

  advance(seconds: number): void {
    this.#secondsOwed = Math.min(this.#secondsOwed + seconds, 4 * stepSeconds);
    for (; this.#secondsOwed >= stepSeconds; this.#secondsOwed -= stepSeconds)
      this.#physics.step(stepSeconds);
    const abyss = (3 * this.#world.bounds[3]) / this.#world.options.pixels_per_meter + 10;
    const oldest = this.things.length - mostThings;
    this.#remove((thing, index) => {
      const isCulled = index < oldest || thing.body.getPosition().y > abyss;
      if (isCulled && "debris" in thing) this.#world.discard(thing.debris);
      return isCulled;
    });
  }

  dispose(): void {
    this.#remove(() => true);
    this.#world.dispose();
  }

  #carveDebris(edit: Edit): void {
    for (const thing of [...this.things]) {
      if (!("debris" in thing)) continue;
      const { debris, body, skin } = thing;
      this.terrain?.updateDebris(debris, body);
      const { report, parts } = debris.carve(edit);
      if (report.removed === 0) {
        for (const part of parts) part.dispose();
        continue;
      }
      const [fromX, fromY] = debris.toWorld([0, 0]);
      const [cos, sin] = [Math.cos(debris.angle), Math.sin(debris.angle)];
      for (const part of parts) {
        const [toX, toY] = part.toWorld([0, 0]);
        const [x, y] = [toX - fromX, toY - fromY];
        const corner: Point = [skin.corner[0] + x * cos + y * sin, skin.corner[1] - x * sin + y * cos];
        this.#addDebris(part, this.#ground.skinOf(part, corner));
      }
      this.#remove((other) => other === thing);
    }
  }

  #addDebris(debris: Debris, skin: Skin): void {
    const isLarge = debris.area >= leastDebrisArea * this.#world.options.pixels_per_meter ** 2;
    if (!this.terrain || !isLarge || debris.geometry.polygons.length === 0) {
      this.#world.discard(debris);
      debris.dispose();
      return;
    }
    debris.is_asleep = false;
    this.things.push({ body: this.terrain.createDebrisBody(debris), debris, skin });
  }

  #remove(isUnwanted: (thing: Thing, index: number) => boolean): void {
    this.things = this.things.filter((thing, index) => {
      if (!isUnwanted(thing, index)) return true;
      this.#physics.destroyBody(thing.body);
      if ("debris" in thing) thing.debris.dispose();
      return false;
    });
  }
}
