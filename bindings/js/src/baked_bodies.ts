// Bodies of baked shapes. It needs no module, so it also takes shapes from a JSON file.
import type { PhysicsBackend, ShapeDefinition, Vector } from "./backend.ts";
import { IsohullError } from "./error.ts";
import { type Placement, Scale } from "./scale.ts";
import type { Chain, Point, Polygon, Shapes } from "./types.ts";

export interface GroundSettings extends Placement {
  /** Chains, the default, have no seams to catch on. Polygons are solid inside. */
  list?: "chains" | "polygons";
}

/** `pivot` is the body's position in the shape's px. */
function definitionsOf(shape: Chain | Polygon, pivot: Point, scale: Scale): ShapeDefinition[] {
  const inOrder = (points: Point[]) => {
    const local = points.map(([x, y]) => scale.vectorToMeters([x - pivot[0], y - pivot[1]]));
    return scale.ySign < 0 ? local.reverse() : local;
  };
  if (!("loop" in shape))
    return [{ kind: "polygon", points: inOrder(shape.points), material: shape.material ?? 0 }];
  const { points, materials, prev, next, loop } = shape;
  const line = [prev, ...points, ...(loop ? points.slice(0, 2) : [next])];
  return line.slice(3).map((_, edge) => ({
    kind: "edge",
    points: inOrder(line.slice(edge, edge + 4)) as [Vector, Vector, Vector, Vector],
    material: materials?.[edge] ?? 0,
  }));
}

function missing(list: string): IsohullError {
  return new IsohullError("invalid_argument", `there are no ${list}: add them to emit`);
}

function made<Body>(backend: PhysicsBackend<Body, never>, handle: number): Body {
  if (handle === 0) throw new IsohullError("invalid_argument", "no body can be made during a physics step");
  return backend.bodyOf(handle);
}

/** @internal */
export function groundOf<Body>(
  backend: PhysicsBackend<Body, never>,
  shapes: Shapes,
  settings: GroundSettings,
): Body {
  const scale = new Scale(shapes.pixels_per_meter, settings, backend.unitsPerMeter);
  const list = settings.list ? shapes[settings.list] : (shapes.chains ?? shapes.polygons);
  if (!list) throw missing(settings.list ?? "chains or polygons");
  const handle = backend.createStatic(scale.toMeters([0, 0]));
  const body = made(backend, handle);
  for (const shape of list) {
    for (const definition of definitionsOf(shape, [0, 0], scale)) backend.addShape(handle, definition);
  }
  return body;
}

/** @internal */
export function spriteOf<Body>(
  backend: PhysicsBackend<Body, never>,
  shapes: Shapes,
  placement: Placement,
): Body {
  const pivot: Point = [shapes.width / 2, shapes.height / 2];
  const scale = new Scale(shapes.pixels_per_meter, placement, backend.unitsPerMeter);
  if (!shapes.polygons) throw missing("polygons");
  if (shapes.polygons.length === 0)
    throw new IsohullError("degenerate", "there is no solid part that is over 2 cm across at this scale");
  const polygons = shapes.polygons.flatMap((polygon) => definitionsOf(polygon, pivot, scale));
  const position = scale.toMeters(pivot);
  return made(backend, backend.createDynamic({ position, angle: 0, isAwake: true, polygons }));
}
