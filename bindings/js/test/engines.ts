// planck.js and Rapier behind one face, in px at 32 to the metre, so that a test can run on both.
import RAPIER from "@dimforge/rapier2d-compat";
import type { BasicScene, Point, Shapes, World } from "isohull";
import * as inPlanck from "isohull/planck";
import * as inRapier from "isohull/rapier";
import * as planck from "planck";

await RAPIER.init();

export const pixels_per_meter = 32;

export interface Toy {
  at: Point;
  /** Otherwise it is a crate. */
  isBall?: boolean;
  /** Half of its width, by default 8 px. */
  radius?: number;
  angle?: number;
  velocity?: Point;
  friction?: number;
  /** It meets only the ground. */
  isAlone?: boolean;
}

export interface Solver<Body = unknown> {
  addGround(shapes: Shapes, list: "chains" | "polygons"): void;
  add(toy: Toy): Body;
  step(): void;
  stateOf(body: Body): { position: Point; velocity: Point; isAwake: boolean; mass: number };
}

/** What both engines' options spell alike. `usual` is `fixture` or `collider`. */
type Options = Omit<inPlanck.SceneOptions, "fixture"> & { usual?: { density: number } };
type Terrain<Body> = Pick<inPlanck.Terrain, "setActiveRegions" | "holdStrays" | "destroy" | "shiftOrigin"> & {
  apply(changes: ReturnType<World["commit"]>): Body[];
  isBuried(body: Body): boolean;
  isHeld(body: Body): boolean;
};

export interface Physics<Body = unknown> extends Solver<Body> {
  scene(world: World, options?: Options): BasicScene<Body, unknown>;
  terrain(world: World, options?: Options): Terrain<Body>;
  remove(body: Body): void;
  bodyCount(): number;
}

export interface Setting {
  y_axis?: "up" | "down";
  unitsPerMeter?: number;
}

const gravityOf = ({ y_axis = "up", unitsPerMeter = 1 }: Setting) => ({
  x: 0,
  y: (y_axis === "up" ? -10 : 10) * unitsPerMeter,
});

/** planck's unit is global, so only the latest of these may be used. */
export function newPlanck(setting: Setting = {}): Physics<planck.Body> {
  const { y_axis, unitsPerMeter = 1 } = setting;
  planck.Settings.lengthUnitsPerMeter = unitsPerMeter;
  const physics = new planck.World({ gravity: gravityOf(setting) });
  const scale = new inPlanck.Scale(pixels_per_meter, { y_axis });
  return {
    addGround: (shapes, list) => inPlanck.createGround(physics, shapes, { y_axis, list }),
    scene: (world, options) =>
      new inPlanck.Scene(physics, world, { y_axis, fixture: options?.usual, ...options }),
    terrain: (world, options) => new inPlanck.Terrain(physics, world, { y_axis, ...options }),
    add({ at, isBall, radius = 8, angle = 0, velocity = [0, 0], friction = 0.6, isAlone }) {
      const size = (radius * unitsPerMeter) / pixels_per_meter;
      const linearVelocity = scale.vectorToMeters(velocity);
      const body = physics.createDynamicBody({ position: scale.toMeters(at), angle, linearVelocity });
      const shape = isBall ? new planck.Circle(size) : new planck.Box(size, size);
      body.createFixture(shape, { density: 1, friction, filterGroupIndex: isAlone ? -1 : 0 });
      return body;
    },
    remove: (body) => physics.destroyBody(body),
    bodyCount: () => physics.getBodyCount(),
    step: () => physics.step(1 / 60),
    stateOf: (body) => ({
      position: scale.toPixels(body.getPosition()),
      velocity: scale.vectorToPixels(body.getLinearVelocity()),
      isAwake: body.isAwake(),
      mass: body.getMass() / unitsPerMeter ** 2,
    }),
  };
}

export function newRapier(setting: Setting = {}): Physics<RAPIER.RigidBody> {
  const { y_axis, unitsPerMeter = 1 } = setting;
  const physics = new RAPIER.World(gravityOf(setting));
  physics.lengthUnit = unitsPerMeter;
  const scale = new inRapier.Scale(pixels_per_meter, { y_axis }, unitsPerMeter);
  const meetsOnlyGround = 0x0002_0001;
  return {
    addGround: (shapes, list) => inRapier.createGround(RAPIER, physics, shapes, { y_axis, list }),
    scene: (world, options) =>
      new inRapier.Scene(RAPIER, physics, world, { y_axis, collider: options?.usual, ...options }),
    terrain: (world, options) => new inRapier.Terrain(RAPIER, physics, world, { y_axis, ...options }),
    add({ at, isBall, radius = 8, angle = 0, velocity = [0, 0], friction = 0.6, isAlone }) {
      const size = (radius * unitsPerMeter) / pixels_per_meter;
      const [translation, linvel] = [scale.toMeters(at), scale.vectorToMeters(velocity)];
      const description = Object.assign(RAPIER.RigidBodyDesc.dynamic(), { translation, linvel });
      const body = physics.createRigidBody(description.setRotation(angle));
      const shape = isBall ? RAPIER.ColliderDesc.ball(size) : RAPIER.ColliderDesc.cuboid(size, size);
      if (isAlone) shape.setCollisionGroups(meetsOnlyGround);
      physics.createCollider(
        shape.setFriction(friction).setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min),
        body,
      );
      return body;
    },
    remove: (body) => physics.removeRigidBody(body),
    bodyCount: () => physics.bodies.len(),
    step: () => physics.step(),
    stateOf: (body) => ({
      position: scale.toPixels(body.translation()),
      velocity: scale.vectorToPixels(body.linvel()),
      isAwake: !body.isSleeping(),
      mass: body.mass() / unitsPerMeter ** 2,
    }),
  };
}

export const engines: [name: string, (setting?: Setting) => Physics][] = [
  ["planck", newPlanck],
  ["Rapier", newRapier],
];

export function run(solver: Pick<Solver, "step">, seconds: number, afterStep?: () => void): void {
  for (let step = 0; step < 60 * seconds; ++step) {
    solver.step();
    afterStep?.();
  }
}
