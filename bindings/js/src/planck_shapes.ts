// Baked shapes in planck.js. It needs no engine, so it also takes shapes from a JSON file.
import * as planck from "planck";
import { IsohullError } from "./error.ts";
import type { Chain, Point, Polygon, Shapes } from "./types.ts";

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

/** @internal */
export function fixtureOptions({ fixture, materials }: BodyOptions, material?: number): planck.FixtureOpt {
  return { ...usualFixture, ...fixture, ...(material === undefined ? {} : materials?.[material]) };
}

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
): void {
  const local = ([x, y]: Point) => scale.vectorToMeters([x - pivot[0], y - pivot[1]]);
  const inOrder = (points: Point[]) => (scale.ySign < 0 ? points.map(local).reverse() : points.map(local));
  const add = (made: planck.Shape, material = 0) =>
    body.createFixture(made, fixtureOptions(options, material));
  if (!("loop" in shape)) {
    add(new planck.Polygon(inOrder(shape.points)), shape.material);
    return;
  }
  for (const run of runsOf(shape)) {
    const chain = new planck.Chain(inOrder(run.points), run.loop);
    if (!run.loop) {
      chain.setPrevVertex(local(scale.ySign < 0 ? run.next : run.prev));
      chain.setNextVertex(local(scale.ySign < 0 ? run.prev : run.next));
    }
    add(chain, run.material);
  }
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

/** A dynamic body of a sprite's polygons. Its position is the middle of the frame. */
export function createBody(physics: planck.World, shapes: Shapes, options: BodyOptions = {}): planck.Body {
  const pivot: Point = [shapes.width / 2, shapes.height / 2];
  const scale = new Scale(shapes.pixels_per_meter, options);
  if (!shapes.polygons) throw missing("polygons");
  if (shapes.polygons.length === 0)
    throw new IsohullError("degenerate", "there is no solid part that is over 2 cm across at this scale");
  // While it is static, planck does not sum its mass again for each fixture.
  const body = physics.createBody({ position: scale.toMeters(pivot) });
  for (const polygon of shapes.polygons) addFixtures(body, polygon, pivot, scale, options);
  return body.setDynamic();
}
