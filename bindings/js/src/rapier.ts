// isohull in Rapier 2D. Rapier comes in several packages, so each call takes the module that the game uses.
import type { Collider, RigidBody, World as PhysicsWorld } from "@dimforge/rapier2d-compat";
import { groundOf, type GroundSettings, spriteOf } from "./baked_bodies.ts";
import { BasicLockstepScene, type LockstepSettings } from "./lockstep.ts";
import { RapierBackend } from "./rapier_backend.ts";
import type { ColliderOptions, ColliderSettings, Rapier } from "./rapier_shapes.ts";
import { handleOf } from "./resource.ts";
import { type Placement, Scale } from "./scale.ts";
import { BasicScene, type SceneSettings, type SceneSnapshot } from "./scene.ts";
import { BasicTerrain } from "./terrain.ts";
import type { TerrainSettings } from "./terrain_base.ts";
import type { Shapes } from "./types.ts";
import type { World } from "./world.ts";

export { type ColliderOptions, type Placement, Scale };
export type BodyOptions = ColliderSettings & Placement;
export type GroundOptions = ColliderSettings & GroundSettings;
export type TerrainOptions = ColliderSettings & TerrainSettings;
export type SceneOptions = ColliderSettings & SceneSettings;

function setupOf(rapier: Rapier, physics: PhysicsWorld, world: World, options: TerrainOptions) {
  const backend = new RapierBackend(rapier, physics, options);
  backend.tiles = new Map();
  const scaleAt = (placement: Placement) =>
    new Scale(world.options.pixels_per_meter, placement, backend.unitsPerMeter);
  return { backend, world, options, scaleAt };
}

/** A whole destructible level in Rapier: its ground, and the pieces that fall from it. */
export class Scene extends BasicScene<RigidBody, Collider> {
  readonly #backend: RapierBackend;
  readonly #tilesAt = new WeakMap<SceneSnapshot, Map<number, number>>();

  constructor(rapier: Rapier, physics: PhysicsWorld, world: World, options: SceneOptions = {}) {
    const setup = setupOf(rapier, physics, world, options);
    super(setup);
    this.#backend = setup.backend;
  }

  override snapshot(): SceneSnapshot {
    const snapshot = super.snapshot();
    this.#tilesAt.set(snapshot, new Map(this.#backend.tiles));
    return snapshot;
  }

  /**
   * Goes back to a snapshot, after which the same calls replay exactly.
   * @param physics Restored from a snapshot that Rapier took straight after the scene's. The scene uses it from
   * now on, and you may free the old one.
   */
  rollBack(snapshot: SceneSnapshot, physics: PhysicsWorld): void {
    const old = this.#backend.replaceWorld(physics);
    try {
      this.call("rollBackScene", { snapshot: handleOf(snapshot) });
    } catch (error) {
      this.#backend.replaceWorld(old);
      throw error;
    }
    this.#backend.tiles = new Map(this.#tilesAt.get(snapshot));
  }
}

const engineNumber = 5;

/** A scene that owns its physics world, for players in lockstep. It frees each world that it replaces. */
export class LockstepScene extends BasicLockstepScene<PhysicsWorld, RigidBody, Collider> {
  constructor(
    rapier: Rapier,
    world: World,
    options: SceneOptions & LockstepSettings<PhysicsWorld, RigidBody>,
  ) {
    const engine = {
      number: engineNumber,
      setupOf: (physics: PhysicsWorld) => setupOf(rapier, physics, world, options),
      free: (physics: PhysicsWorld) => physics.free(),
    };
    super(engine, options);
  }
}

/** The ground alone. It starts with the shapes that the world has committed. */
export class Terrain extends BasicTerrain<RigidBody, Collider> {
  constructor(rapier: Rapier, physics: PhysicsWorld, world: World, options: TerrainOptions = {}) {
    super(setupOf(rapier, physics, world, options));
  }
}

/** One fixed body for a whole baked level. It takes polygons if there are no chains. */
export function createGround(
  rapier: Rapier,
  physics: PhysicsWorld,
  shapes: Shapes,
  options: GroundOptions = {},
): RigidBody {
  return groundOf(new RapierBackend(rapier, physics, options), shapes, options);
}

/** A dynamic body of a sprite's polygons. Its position is the middle of the frame. */
export function createBody(
  rapier: Rapier,
  physics: PhysicsWorld,
  shapes: Shapes,
  options: BodyOptions = {},
): RigidBody {
  return spriteOf(new RapierBackend(rapier, physics, options), shapes, options);
}
