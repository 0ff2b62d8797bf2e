// The adapter for planck.js. It needs no engine for shapes that were baked earlier, such as a JSON file's.
import * as planck from "planck";
import type { Debris } from "./debris.ts";
import { IsohullError } from "./error.ts";
import type { Chain, Changes, Point, Polygon, Rect, RoundedPolygon, Shapes } from "./types.ts";
import type { World } from "./world.ts";

export interface Placement {
  /** Which way y points in the physics world. With `up`, the default, the image's top stays on top. */
  y_axis?: "up" | "down";
  /** Where the image's top left corner is, in metres. */
  origin?: planck.Vec2Value;
}

export interface BodyOptions extends Placement {
  /** For every fixture. Friction is 0.6 and density 1 unless they are set. */
  fixture?: planck.FixtureOpt;
  /** By material, over those. The shapes must have been baked with materials. */
  materials?: Partial<Record<number, planck.FixtureOpt>>;
}

export interface GroundOptions extends BodyOptions {
  /** Chains, the default, have no seams to catch on. Polygons are solid inside. */
  list?: "chains" | "polygons";
}

const usualFixture = { friction: 0.6, density: 1 };
const leastBuriedShare = 0.1;

/** Converts between the image's px and the physics world's metres. */
export class Scale {
  readonly pixelsPerMeter: number;
  /** -1 if the physics world is mirrored, and else 1. Multiply angles by it. */
  readonly ySign: number;
  readonly #origin: planck.Vec2Value;

  constructor(
    pixelsPerMeter: number | undefined,
    { y_axis = "up", origin = { x: 0, y: 0 } }: Placement = {},
  ) {
    if (!pixelsPerMeter)
      throw new IsohullError("invalid_argument", "the shapes have no scale: set pixels_per_meter");
    this.pixelsPerMeter = pixelsPerMeter;
    this.ySign = y_axis === "up" ? -1 : 1;
    this.#origin = { x: origin.x, y: origin.y };
  }

  toMeters(pixels: Point): planck.Vec2 {
    return this.vectorToMeters(pixels).add(this.#origin);
  }

  toPixels({ x, y }: planck.Vec2Value): Point {
    return this.vectorToPixels({ x: x - this.#origin.x, y: y - this.#origin.y });
  }

  /** For a distance or a velocity, which the origin does not affect. */
  vectorToMeters([x, y]: Point): planck.Vec2 {
    return new planck.Vec2(x / this.pixelsPerMeter, (this.ySign * y) / this.pixelsPerMeter);
  }

  vectorToPixels({ x, y }: planck.Vec2Value): Point {
    return [x * this.pixelsPerMeter, this.ySign * y * this.pixelsPerMeter];
  }
}

/** A fixture has one friction, so a chain is cut wherever its material changes. */
function runsOf(chain: Chain): (Chain & { material?: number })[] {
  const { points, materials } = chain;
  if (!materials?.some((material) => material !== materials[0]))
    return [{ ...chain, material: materials?.[0] }];
  const line = [chain.prev, ...points, ...(chain.loop ? points.slice(0, 2) : [chain.next])];
  const runs = [];
  for (let first = 0, end = 1; end <= materials.length; ++end) {
    if (materials[end] === materials[first]) continue;
    const [prev, next] = [line[first], line[end + 2]] as [Point, Point];
    runs.push({
      points: line.slice(first + 1, end + 2),
      loop: false,
      prev,
      next,
      material: materials[first],
    });
    first = end;
  }
  return runs;
}

/** `pivot` is the body's position in the shape's px. */
function addFixtures(
  body: planck.Body,
  shape: Chain | Polygon,
  pivot: Point,
  scale: Scale,
  options: BodyOptions,
): planck.Fixture[] {
  const local = ([x, y]: Point) => scale.vectorToMeters([x - pivot[0], y - pivot[1]]);
  const inOrder = (points: Point[]) => (scale.ySign < 0 ? points.map(local).reverse() : points.map(local));
  const add = (made: planck.Shape, material = 0) =>
    body.createFixture(made, {
      ...usualFixture,
      ...options.fixture,
      ...options.materials?.[material],
    });
  if (!("loop" in shape)) return [add(new planck.Polygon(inOrder(shape.points)), shape.material)];
  return runsOf(shape).map((run) => {
    const chain = new planck.Chain(inOrder(run.points), run.loop);
    if (!run.loop) {
      chain.setPrevVertex(local(scale.ySign < 0 ? run.next : run.prev));
      chain.setNextVertex(local(scale.ySign < 0 ? run.prev : run.next));
    }
    return add(chain, run.material);
  });
}

function missing(list: string): IsohullError {
  return new IsohullError("invalid_argument", `there are no ${list}: add them to emit`);
}

/** One static body for a whole level. It takes polygons if there are no chains. */
export function createGround(
  physics: planck.World,
  shapes: Shapes,
  options: GroundOptions = {},
): planck.Body {
  const scale = new Scale(shapes.pixels_per_meter, options);
  const list = options.list ? shapes[options.list] : (shapes.chains ?? shapes.polygons);
  if (!list) throw missing(options.list ?? "chains or polygons");
  const body = physics.createBody({ position: scale.toMeters([0, 0]) });
  for (const shape of list) addFixtures(body, shape, [0, 0], scale, options);
  return body;
}

function dynamicBody(physics: planck.World, shapes: Shapes, pivot: Point, options: BodyOptions): planck.Body {
  const scale = new Scale(shapes.pixels_per_meter, options);
  if (!shapes.polygons) throw missing("polygons");
  if (shapes.polygons.length === 0)
    throw new IsohullError("degenerate", "there is no solid part that is over 2 cm across at this scale");
  // While it is static, planck does not sum its mass again for each fixture.
  const body = physics.createBody({ position: scale.toMeters(pivot) });
  for (const polygon of shapes.polygons) addFixtures(body, polygon, pivot, scale, options);
  return body.setDynamic();
}

/** A dynamic body of a sprite's polygons. Its position is the middle of the frame. */
export function createBody(physics: planck.World, frame: Shapes, options: BodyOptions = {}): planck.Body {
  return dynamicBody(physics, frame, [frame.width / 2, frame.height / 2], options);
}

/** Keeps a static body in step with a live world. No call may be made during a physics step. */
export class Terrain {
  readonly body: planck.Body;
  readonly scale: Scale;
  readonly #world: World;
  readonly #options: GroundOptions;
  readonly #fixtures = new Map<string, planck.Fixture[]>();
  #version = 0;

  /** It starts with the shapes that the world has committed. */
  constructor(physics: planck.World, world: World, options: GroundOptions = {}) {
    const { list = "chains" } = options;
    if (!world.options.emit.includes(list)) throw missing(list);
    this.scale = new Scale(world.options.pixels_per_meter, options);
    this.#world = world;
    this.#options = { ...options, list };
    this.body = physics.createBody({ position: this.scale.toMeters([0, 0]) });
    this.#add(world.shapesIn(world.bounds));
  }

  /**
   * Call it with the changes of every commit; if one was skipped, it starts afresh. It wakes the bodies at
   * the edits, and returns those that are now buried. Pass each to `rescue`, or destroy it.
   */
  apply(changes: Changes): planck.Body[] {
    if (changes.to_version <= this.#version) return [];
    const isNext = changes.from_version === this.#version;
    for (const id of isNext ? changes.removed.map((shape) => shape.id) : [...this.#fixtures.keys()]) {
      for (const fixture of this.#fixtures.get(id) ?? []) this.body.destroyFixture(fixture);
      this.#fixtures.delete(id);
    }
    this.#add(isNext ? changes : this.#world.shapesIn(this.#world.bounds));

    const side = this.#world.options.tile;
    const added = changes[this.#options.list ?? "chains"];
    const squares = added.map(({ tile }): Rect => [tile[0] * side, tile[1] * side, side, side]);
    const edited = this.#bodiesIn(isNext ? changes.redraw : [this.#world.bounds]);
    for (const body of edited) body.setAwake(true);
    return [...new Set([...edited, ...this.#bodiesIn(squares)])].filter((body) => this.isBuried(body));
  }

  /** Whether the middles of over a tenth of its area are in the ground, where a chain no longer pushes it out. */
  isBuried(body: planck.Body): boolean {
    const mass = { mass: 0, center: new planck.Vec2(), I: 0 };
    let [whole, buried] = [0, 0];
    for (const shape of solidShapesOf(body)) {
      shape.computeMass(mass, 1);
      whole += mass.mass;
      if (this.#world.isInside(this.scale.toPixels(body.getWorldPoint(mass.center)))) buried += mass.mass;
    }
    return buried > leastBuriedShare * whole;
  }

  /** Moves a body to the nearest place that is clear of the ground, within so many px. False if there is none. */
  rescue(body: planck.Body, maxDistance = 256): boolean {
    const parts = solidShapesOf(body).map((shape): RoundedPolygon => {
      const core = shape instanceof planck.Circle ? [shape.getCenter()] : shape.m_vertices;
      const points = core.map((point) => this.scale.toPixels(body.getWorldPoint(point)));
      return { points, radius: shape.getRadius() * this.scale.pixelsPerMeter };
    });
    const offset = this.#world.nearestRoom(parts, maxDistance);
    if (!offset) return false;
    body.setPosition(this.scale.vectorToMeters(offset).add(body.getPosition()));
    body.setLinearVelocity({ x: 0, y: 0 });
    body.setAngularVelocity(0);
    body.setAwake(true);
    return true;
  }

  /** A dynamic body at the pose of the debris, and with its motion. The debris must have polygons. */
  createDebrisBody(debris: Debris): planck.Body {
    const { scale } = this;
    const body = dynamicBody(this.body.getWorld(), debris.geometry, debris.centroid, this.#options);
    body.setTransform(scale.toMeters(debris.position), scale.ySign * debris.angle);
    body.setAngularVelocity(scale.ySign * debris.spin);
    // planck wants the velocity of the centre of mass, which materials may move from the centroid.
    const lever = planck.Vec2.sub(body.getWorldCenter(), body.getPosition());
    body.setLinearVelocity(
      scale.vectorToMeters(debris.velocity).add(planck.Vec2.crossNumVec2(body.getAngularVelocity(), lever)),
    );
    body.setAwake(!debris.asleep);
    return body;
  }

  /** Copies the body's pose and motion back. Do it before carving, stamping or encoding the debris. */
  updateDebris(debris: Debris, body: planck.Body): void {
    debris.position = this.scale.toPixels(body.getPosition());
    debris.angle = this.scale.ySign * body.getAngle();
    debris.velocity = this.scale.vectorToPixels(body.getLinearVelocityFromWorldPoint(body.getPosition()));
    debris.spin = this.scale.ySign * body.getAngularVelocity();
    debris.asleep = !body.isAwake();
  }

  /** Takes the ground out of the physics world. */
  destroy(): void {
    this.body.getWorld().destroyBody(this.body);
  }

  #add(changes: Changes): void {
    for (const shape of changes[this.#options.list ?? "chains"])
      this.#fixtures.set(shape.id, addFixtures(this.body, shape, [0, 0], this.scale, this.#options));
    this.#version = changes.to_version;
  }

  #bodiesIn(areas: readonly Rect[]): Set<planck.Body> {
    const bodies = new Set<planck.Body>();
    for (const [x, y, width, height] of areas) {
      const box = new planck.AABB();
      box.combinePoints(this.scale.toMeters([x, y]), this.scale.toMeters([x + width, y + height]));
      this.body.getWorld().queryAABB(box, (fixture) => {
        if (fixture.getBody().isDynamic()) bodies.add(fixture.getBody());
        return true;
      });
    }
    return bodies;
  }
}

function solidShapesOf(body: planck.Body): (planck.Circle | planck.Polygon)[] {
  const shapes = [];
  for (let fixture = body.getFixtureList(); fixture; fixture = fixture.getNext()) {
    const shape = fixture.getShape();
    if (!fixture.isSensor() && (shape instanceof planck.Circle || shape instanceof planck.Polygon))
      shapes.push(shape);
  }
  return shapes;
}
