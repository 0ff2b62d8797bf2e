// isohull in planck.js.
import * as planck from "planck";
import { groundOf, type GroundSettings, spriteOf } from "./baked_bodies.ts";
import { BasicLockstepScene, type LockstepSettings } from "./lockstep.ts";
import { type FixtureSettings, PlanckBackend } from "./planck_backend.ts";
import { Scale as BasicScale, type Placement } from "./scale.ts";
import { BasicScene, type SceneSettings } from "./scene.ts";
import { BasicTerrain } from "./terrain.ts";
import type { TerrainSettings } from "./terrain_base.ts";
import type { Point, Shapes } from "./types.ts";
import type { World } from "./world.ts";

export type { Placement };
export type BodyOptions = FixtureSettings & Placement;
export type GroundOptions = FixtureSettings & GroundSettings;
export type TerrainOptions = FixtureSettings & TerrainSettings;
export type SceneOptions = FixtureSettings & SceneSettings;

/** It gives planck's vectors, in the units of its `lengthUnitsPerMeter`. */
export class Scale extends BasicScale {
  constructor(pixelsPerMeter: number | undefined, placement?: Placement) {
    super(pixelsPerMeter, placement, planck.Settings.lengthUnitsPerMeter);
  }

  override toMeters(pixels: Point): planck.Vec2 {
    return new planck.Vec2(super.toMeters(pixels));
  }

  override vectorToMeters(pixels: Point): planck.Vec2 {
    return new planck.Vec2(super.vectorToMeters(pixels));
  }
}

function setupOf(physics: planck.World, world: World, options: TerrainOptions) {
  const scaleAt = (placement: Placement) => new Scale(world.options.pixels_per_meter, placement);
  return { backend: new PlanckBackend(physics, options), world, options, scaleAt };
}

/** A whole destructible level in planck.js: its ground, and the pieces that fall from it. */
export class Scene extends BasicScene<planck.Body, planck.Fixture, Scale> {
  constructor(physics: planck.World, world: World, options: SceneOptions = {}) {
    super(setupOf(physics, world, options));
  }
}

const engineNumber = 4;

/** A scene that owns its physics world, for players in lockstep. They need the same `Math.sin`, as one browser has. */
export class LockstepScene extends BasicLockstepScene<planck.World, planck.Body, planck.Fixture, Scale> {
  constructor(world: World, options: SceneOptions & LockstepSettings<planck.World, planck.Body>) {
    super({ number: engineNumber, setupOf: (physics) => setupOf(physics, world, options) }, options);
  }
}

/** The ground alone. It starts with the shapes that the world has committed. */
export class Terrain extends BasicTerrain<planck.Body, planck.Fixture, Scale> {
  constructor(physics: planck.World, world: World, options: TerrainOptions = {}) {
    super(setupOf(physics, world, options));
  }
}

/** One static body for a whole baked level. It takes polygons if there are no chains. */
export function createGround(
  physics: planck.World,
  shapes: Shapes,
  options: GroundOptions = {},
): planck.Body {
  return groundOf(new PlanckBackend(physics, options), shapes, options);
}

/** A dynamic body of a sprite's polygons. Its position is the middle of the frame. */
export function createBody(physics: planck.World, shapes: Shapes, options: BodyOptions = {}): planck.Body {
  return spriteOf(new PlanckBackend(physics, options), shapes, options);
}
