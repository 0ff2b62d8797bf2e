// From isohull's shapes to Rapier's, and back.
import type * as RAPIER from "@dimforge/rapier2d-compat";
import type { BodyPart, ShapeDefinition, Vector } from "./backend.ts";
import type { Strength } from "./types.ts";

/** The module, as any of Rapier's 2D packages gives it. */
export type Rapier = Omit<typeof RAPIER, "default" | "init">;

/** Members of a `ColliderDesc`. */
export type ColliderOptions = Partial<
  Pick<
    RAPIER.ColliderDesc,
    | "density"
    | "friction"
    | "frictionCombineRule"
    | "restitution"
    | "restitutionCombineRule"
    | "collisionGroups"
    | "solverGroups"
    | "activeCollisionTypes"
    | "activeEvents"
    | "activeHooks"
    | "contactForceEventThreshold"
  >
>;

export interface ColliderSettings {
  /** For every collider. Friction is 0.6 and density 1 unless they are set. */
  collider?: ColliderOptions;
  /** By material, over those. The shapes must have materials. */
  materials?: Partial<Record<number, ColliderOptions & Strength>>;
}

type Part = Pick<BodyPart, "points" | "radius">;

const flat = (points: Vector[]) => new Float32Array(points.flatMap(({ x, y }) => [x, y]));

/** In metres. */
const stubLength = 0.002;

function towards(from: Vector, to: Vector, distance: number): Vector {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const share = distance / Math.sqrt(x * x + y * y); // Unlike `hypot`, it is the same in every browser.
  return { x: from.x + share * x, y: from.y + share * y };
}

/** The tangent of the least turn that Rapier is sure to keep, which is about 2 degrees. */
const leastTurn = 0.035;

/** Rapier drops a corner that is nearly straight, and refuses a sliver then. Triangles it takes as they are. */
function polygonOf(rapier: Rapier, points: Vector[]): RAPIER.ColliderDesc {
  const at = (index: number) => points[index % points.length] as Vector;
  const isNearlyStraight = (a: Vector, index: number) => {
    const [b, c] = [at(index + 1), at(index + 2)];
    const cross = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x);
    return cross < leastTurn * ((b.x - a.x) * (c.x - b.x) + (b.y - a.y) * (c.y - b.y));
  };
  if (!points.some(isNearlyStraight))
    return rapier.ColliderDesc.convexPolyline(flat(points)) as RAPIER.ColliderDesc;
  const fan = points.slice(2).map((point, index) => new rapier.Triangle(at(0), at(index + 1), point));
  return rapier.ColliderDesc.compound(
    fan,
    fan.map(() => ({ x: 0, y: 0 })),
    fan.map(() => 0),
  );
}

/**
 * @internal Rapier has no ghosts, but an oriented line allows only the normals of its own corners. So an edge
 * gets a stub of each neighbour, and then bodies neither catch on a seam nor slip past a corner.
 */
export function colliderOf(
  rapier: Rapier,
  shape: ShapeDefinition,
  unitsPerMeter: number,
): RAPIER.ColliderDesc {
  if (shape.kind === "polygon") return polygonOf(rapier, shape.points);
  const [prev, from, to, next] = shape.points;
  const stub = stubLength * unitsPerMeter;
  const line = [towards(from, prev, stub), from, to, towards(to, next, stub)];
  return rapier.ColliderDesc.polyline(flat(line), null, rapier.PolylineFlags.ORIENTED);
}

function placed(parts: Part[], position: Vector, angle: number): Part[] {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const place = ({ x, y }: Vector) => ({
    x: position.x + x * cos - y * sin,
    y: position.y + x * sin + y * cos,
  });
  return parts.map(({ points, radius }) => ({ points: points.map(place), radius }));
}

function pointsOf(numbers: Float32Array): Vector[] {
  const pointAt = (index: number) => ({ x: numbers[2 * index], y: numbers[2 * index + 1] }) as Vector;
  return Array.from({ length: numbers.length / 2 }, (_, index) => pointAt(index));
}

/** The convex parts of a shape. Lines, height fields and the like have none. */
function partsOfShape(rapier: Rapier, shape: RAPIER.Shape): Part[] {
  const { radius = 0, borderRadius = 0 } = shape as { radius?: number; borderRadius?: number };
  const part = (...points: Vector[]) => ({ points, radius: radius + borderRadius });
  if (shape instanceof rapier.ConvexPolygon || shape instanceof rapier.RoundConvexPolygon)
    return [part(...pointsOf(shape.vertices))];
  if (shape instanceof rapier.Cuboid || shape instanceof rapier.RoundCuboid) {
    const { x, y } = shape.halfExtents;
    return [part({ x: -x, y: -y }, { x, y: -y }, { x, y }, { x: -x, y })];
  }
  if (shape instanceof rapier.Ball) return [part({ x: 0, y: 0 })];
  if (shape instanceof rapier.Capsule)
    return [part({ x: 0, y: -shape.halfHeight }, { x: 0, y: shape.halfHeight })];
  if (shape instanceof rapier.Segment) return [part(shape.a, shape.b)];
  if (shape instanceof rapier.Triangle || shape instanceof rapier.RoundTriangle)
    return [part(shape.a, shape.b, shape.c)];
  if (!(shape instanceof rapier.Compound)) return [];
  return shape.shapes.flatMap((each, index) =>
    placed(partsOfShape(rapier, each), shape.positions[index] as Vector, shape.rotations[index] as number),
  );
}

/** Polygons and compounds as Rapier gave them back. They cannot be resized, so they stay true. */
const polygonsRead = new WeakSet<RAPIER.Shape>();

/** A collider's `shape` starts as its description, which may be a cloud of points, or a size that has changed. */
function shapeOf(rapier: Rapier, collider: RAPIER.Collider): RAPIER.Shape {
  if (!polygonsRead.has(collider.shape)) collider.clearShapeCache();
  const { shape } = collider;
  if (shape instanceof rapier.ConvexPolygon || shape instanceof rapier.Compound) polygonsRead.add(shape);
  return shape;
}

/** @internal */
export function collidersOf(body: RAPIER.RigidBody): RAPIER.Collider[] {
  return Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
}

/** @internal Rapier keeps the groups that a collider is in above those that it meets. */
export function filterOf(groups: number) {
  return { categoryBits: groups >>> 16, maskBits: groups & 0xffff };
}

/** @internal They are placed by the body, because a collider learns of a move only in the next step. */
export function partsOfBody(rapier: Rapier, body: RAPIER.RigidBody): BodyPart[] {
  const [position, angle] = [body.translation(), body.rotation()];
  return collidersOf(body).flatMap((collider) => {
    if (collider.isSensor() || collider.shapeType() === rapier.ShapeType.Polyline) return [];
    const own = partsOfShape(rapier, shapeOf(rapier, collider));
    const onBody = placed(own, collider.translationWrtParent() as Vector, collider.rotationWrtParent() ?? 0);
    const filter = filterOf(collider.collisionGroups());
    return placed(onBody, position, angle).map((part) => ({ ...part, ...filter }));
  });
}

/** @internal */
export function boxOfBody(rapier: Rapier, body: RAPIER.RigidBody): { low: Vector; high: Vector } {
  const [low, high] = [body.worldCom(), body.worldCom()];
  for (const { points, radius } of partsOfBody(rapier, body)) {
    for (const { x, y } of points) {
      [low.x, low.y] = [Math.min(low.x, x - radius), Math.min(low.y, y - radius)];
      [high.x, high.y] = [Math.max(high.x, x + radius), Math.max(high.y, y + radius)];
    }
  }
  return { low, high };
}

/** How far each body's shapes reach from its position, while it has that many. */
const reaches = new WeakMap<RAPIER.RigidBody, { colliders: number; reach: number }>();

/** @internal */
export function forgetReachOf(body: RAPIER.RigidBody): void {
  reaches.delete(body);
}

/** @internal It holds the body however that turns. One collider is measured each time, as a game may resize it. */
export function roughBoxOf(rapier: Rapier, body: RAPIER.RigidBody): { low: Vector; high: Vector } {
  const [{ x, y }, colliders] = [body.translation(), body.numColliders()];
  let known = reaches.get(body);
  if (known?.colliders !== colliders || colliders === 1) {
    const { low, high } = boxOfBody(rapier, body);
    const reach = Math.hypot(Math.max(x - low.x, high.x - x), Math.max(y - low.y, high.y - y));
    reaches.set(body, (known = { colliders, reach }));
  }
  const { reach } = known;
  return { low: { x: x - reach, y: y - reach }, high: { x: x + reach, y: y + reach } };
}
