// Box2D 3 as WebAssembly. It has only the calls that let its solver judge baked shapes.
import loadBox2D from "box2d3-wasm";
import type { Chain, Point, Polygon } from "isohull";
import { pixels_per_meter, type Solver } from "./engines.ts";

export const box2d = await loadBox2D({ pthreadCount: 0 });

const vector = ([x, y]: Point) => new box2d.b2Vec2(x / pixels_per_meter, y / pixels_per_meter);
const toPixels = ({ x, y }: { x: number; y: number }): Point => [x * pixels_per_meter, y * pixels_per_meter];

/** It has no points if Box2D refuses the polygon. */
export function hullOf({ points }: Pick<Polygon, "points">, scale = pixels_per_meter) {
  return box2d.b2ComputeHull(points.map(([x, y]) => ({ x: x / scale, y: y / scale })));
}

function chainOf({ points, prev, next, loop }: Chain) {
  const definition = box2d.b2DefaultChainDef();
  definition.isLoop = loop;
  definition.SetPoints((loop ? points : [prev, ...points, next]).map(vector));
  return definition;
}

/** Its y points down. */
export function newBox2D3(): Solver<ReturnType<typeof box2d.b2CreateBody>> {
  const settings = box2d.b2DefaultWorldDef();
  settings.gravity = new box2d.b2Vec2(0, 10);
  const physics = box2d.b2CreateWorld(settings);
  return {
    addGround({ chains = [], polygons = [] }, list) {
      const ground = box2d.b2CreateBody(physics, box2d.b2DefaultBodyDef());
      if (list === "chains") for (const chain of chains) box2d.b2CreateChain(ground, chainOf(chain));
      else
        for (const polygon of polygons)
          box2d.b2CreatePolygonShape(
            ground,
            box2d.b2DefaultShapeDef(),
            box2d.b2MakePolygon(hullOf(polygon), 0),
          );
    },
    add({ at, isBall, radius = 8, angle = 0, velocity = [0, 0], friction = 0.6, isAlone }) {
      const definition = Object.assign(box2d.b2DefaultBodyDef(), {
        type: box2d.b2BodyType.b2_dynamicBody,
        position: vector(at),
        rotation: box2d.b2MakeRot(angle),
        linearVelocity: vector(velocity),
      });
      const [body, shape] = [box2d.b2CreateBody(physics, definition), box2d.b2DefaultShapeDef()];
      shape.material.friction = friction;
      shape.filter.groupIndex = isAlone ? -1 : 0;
      const size = radius / pixels_per_meter;
      const circle = Object.assign(new box2d.b2Circle(), { center: vector([0, 0]), radius: size });
      if (isBall) box2d.b2CreateCircleShape(body, shape, circle);
      else box2d.b2CreatePolygonShape(body, shape, box2d.b2MakeBox(size, size));
      return body;
    },
    step: () => box2d.b2World_Step(physics, 1 / 60, 4),
    stateOf: (body) => ({
      position: toPixels(box2d.b2Body_GetPosition(body)),
      velocity: toPixels(box2d.b2Body_GetLinearVelocity(body)),
      isAwake: box2d.b2Body_IsAwake(body),
      mass: box2d.b2Body_GetMass(body),
    }),
  };
}
