// A scene that owns its physics world, so that players can join at any time and still compute bit for bit.
import type { PhysicsBackend, Vector } from "./backend.ts";
import { IsohullError } from "./error.ts";
import type { Scale } from "./scale.ts";
import { BasicScene } from "./scene.ts";
import type { Setup } from "./terrain_base.ts";
import type { Point } from "./types.ts";

/** Every player must have the same. */
export interface LockstepSettings<Physics, Body> {
  /** Makes an empty physics world, at the start and at each restart. */
  makePhysics(): Physics;
  /** Makes a body of one of your own kinds, for `addBody` and at each restart. Its place is set afterwards. */
  makeBody?(physics: Physics, kind: number, key: number): Body;
}

/** @internal What one physics engine supplies. */
export interface LockstepEngine<Physics, Body, Shape, EngineScale> {
  /** An engine refuses the checkpoints of any other number. */
  number: number;
  setupOf(physics: Physics): Setup<Body, Shape, EngineScale>;
  free?(physics: Physics): void;
}

interface Simulation<Physics, Body, Shape, EngineScale> {
  physics: Physics;
  setup: Setup<Body, Shape, EngineScale>;
}

/** A restart has two physics worlds at once. glue/lockstep_calls.cpp makes these calls. */
class PhysicsWorlds<Physics, Body, Shape, EngineScale> {
  readonly engineNumber: number;
  readonly #engine: LockstepEngine<Physics, Body, Shape, EngineScale>;
  readonly #settings: LockstepSettings<Physics, Body>;
  readonly #byId = new Map<number, Simulation<Physics, Body, Shape, EngineScale>>();

  constructor(
    engine: LockstepEngine<Physics, Body, Shape, EngineScale>,
    settings: LockstepSettings<Physics, Body>,
  ) {
    this.engineNumber = engine.number;
    this.#engine = engine;
    this.#settings = settings;
  }

  find(id: number) {
    return this.#byId.get(id) as Simulation<Physics, Body, Shape, EngineScale>;
  }

  makeWorld(): PhysicsBackend<Body, Shape> {
    const physics = this.#settings.makePhysics();
    const setup = this.#engine.setupOf(physics);
    if (this.#byId.has(setup.backend.worldId))
      throw new IsohullError("invalid_argument", "makePhysics must make a new world each time");
    this.#byId.set(setup.backend.worldId, { physics, setup });
    return setup.backend;
  }

  backendOf(id: number): PhysicsBackend<Body, Shape> {
    return this.find(id).setup.backend;
  }

  makeBody(id: number, kind: number, key: number): number {
    const body = this.#settings.makeBody?.(this.find(id).physics, kind, key);
    return body ? this.backendOf(id).handleOf(body) : 0;
  }

  freeAllBut(keptId?: number): void {
    for (const [id, { physics }] of this.#byId) {
      if (id === keptId) continue;
      this.#engine.free?.(physics);
      this.#byId.delete(id);
    }
  }
}

/** Make your bodies with `addBody`, and keep their keys, because a restart replaces every body. */
export abstract class BasicLockstepScene<
  Physics,
  Body,
  Shape,
  EngineScale extends Scale = Scale,
> extends BasicScene<Body, Shape, EngineScale> {
  readonly #worlds: PhysicsWorlds<Physics, Body, Shape, EngineScale>;

  /** @internal */
  constructor(
    engine: LockstepEngine<Physics, Body, Shape, EngineScale>,
    settings: LockstepSettings<Physics, Body>,
  ) {
    const lockstep = new PhysicsWorlds(engine, settings);
    super({ ...lockstep.find(lockstep.makeWorld().worldId).setup, lockstep });
    this.#worlds = lockstep;
  }

  /** The physics world, to step and to query. `restart` replaces it, so ask again after that. */
  get physics(): Physics {
    return this.#worlds.find(this.backend.worldId).physics;
  }

  /** Adds a body from `makeBody` at a position of the physics world. Its key is the same for every player. */
  addBody(kind: number, position: Vector): number {
    return this.#call("addKeyedBody", { kind, position }) as number;
  }

  /** Destroys the body, if there is one. Never destroy it through the physics engine. */
  removeBody(key: number): void {
    this.#call("removeKeyedBody", { key });
  }

  bodyOfKey(key: number): Body | null {
    const body = this.#call("bodyOfKey", { key }) as number | null;
    return body === null ? null : this.backend.bodyOf(body);
  }

  /** Your own bodies, in the order in which they were added. */
  keyedBodies(): { key: number; kind: number; body: Body }[] {
    const all = this.#call("keyedBodies") as { key: number; kind: number; body: number }[];
    return all.map((one) => ({ ...one, body: this.backend.bodyOf(one.body) }));
  }

  /** The bodies, the pieces and what is followed. Players who are in lockstep get the same bytes. */
  checkpoint(): Uint8Array<ArrayBuffer> {
    return this.#call("checkpoint") as Uint8Array<ArrayBuffer>;
  }

  /** Replaces the physics world. Every player must do so between the same two steps, the sender too. */
  restart(checkpoint: Uint8Array): void {
    try {
      this.#call("restart", { checkpoint });
    } finally {
      const { worldId, origin } = this.#call("physicsInUse") as { worldId: number; origin: Point };
      this.backend = this.#worlds.backendOf(worldId);
      this.#worlds.freeAllBut(worldId);
      this.noteOrigin(origin);
    }
  }

  /** It frees the physics world too. */
  override destroy(): void {
    super.destroy();
    this.#worlds.freeAllBut();
  }

  #call(name: string, given: object = {}): unknown {
    return this.call(name, { lockstep: this.#worlds, ...given });
  }
}
