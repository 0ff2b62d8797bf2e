// What a terrain and a scene have in common.
import type { PhysicsBackend, Vector } from "./backend.ts";
import type { GroundSettings } from "./baked_bodies.ts";
import type { Handle } from "./runtime.ts";
import type { Placement, Scale } from "./scale.ts";
import type { Point, Strength } from "./types.ts";
import type { World } from "./world.ts";

export interface TerrainSettings extends GroundSettings {
  /** Disables dynamic bodies while their ground is not in the physics world. It is on by default. */
  holds_bodies?: boolean;
}

/** @internal What one physics engine supplies. */
export interface Setup<Body, Shape, EngineScale> {
  backend: PhysicsBackend<Body, Shape>;
  world: World;
  options: TerrainSettings & { materials?: Partial<Record<number, Strength>> };
  scaleAt: (placement: Placement) => EngineScale;
  /** Only for a scene that owns its physics world. */
  lockstep?: object;
}

/** What the module must know of the settings that the back end gives its shapes. */
function shapeSettingsOf<Body, Shape>({ backend, options }: Setup<Body, Shape, unknown>) {
  const materials = Object.entries(options.materials ?? {}).map(([key, given]) => {
    const { density, ...filter } = backend.settingsOf(Number(key));
    return { material: Number(key), ...filter, density: density || 1, strength: given?.strength };
  });
  let { categoryBits, maskBits } = backend.settingsOf();
  for (const material of materials) {
    categoryBits |= material.categoryBits;
    maskBits |= material.maskBits;
  }
  const { density } = backend.settingsOf();
  return { categoryBits: categoryBits >>> 0, maskBits: maskBits >>> 0, density, materials };
}

/** A static body for each tile of a live world. Unless it says so, no call may be made during a physics step. */
export abstract class TerrainBase<Body, Shape, EngineScale extends Scale> {
  readonly world: World;
  /** @internal */
  protected backend: PhysicsBackend<Body, Shape>;
  /** @internal */
  protected readonly shapeSettings: object;
  readonly #kind: "terrain" | "scene";
  readonly #handle: Handle;
  readonly #scaleAt: (origin: Vector) => EngineScale;
  #scale: EngineScale;

  /** @internal */
  constructor(kind: "terrain" | "scene", setup: Setup<Body, Shape, EngineScale>) {
    const { backend, world, options, lockstep } = setup;
    const { y_axis = "up", origin = { x: 0, y: 0 }, list = "chains", holds_bodies } = options;
    this.world = world;
    this.backend = backend;
    this.shapeSettings = shapeSettingsOf(setup);
    this.#kind = kind;
    this.#scaleAt = (shifted) => setup.scaleAt({ y_axis, origin: shifted });
    this.#scale = this.#scaleAt(origin);
    const given = { ...this.shapeSettings, y_axis, origin, list, holds_bodies, options, backend, lockstep };
    const create = kind === "scene" ? "createScene" : "createTerrain";
    this.#handle = world.handle.runtime.call(create, { ...given, world: world.handle }) as Handle;
  }

  /** Converts between px and the physics world. `shiftOrigin` replaces it. */
  get scale(): EngineScale {
    return this.#scale;
  }

  /** Whether it is over 5 cm deep in the ground, or the middles of over a tenth of its area are inside. */
  isBuried(body: Body): boolean {
    return this.callOn(body, "isBuried") as boolean;
  }

  /** Moves a buried body to the nearest place that is clear, by default within 256 px. False if there is none. */
  rescue(body: Body, maxDistance?: number): boolean {
    return this.callOn(body, "rescue", { maxDistance }) as boolean;
  }

  /** Whether the body is disabled until its ground is back. */
  isHeld(body: Body): boolean {
    return this.callOn(body, "isHeld") as boolean;
  }

  /** Enables a held body at once. */
  letGo(body: Body): void {
    this.callOn(body, "letGo");
  }

  /** The column and row of the tile that a body stands for, or null if it is not this ground's. */
  tileOf(body: Body): Point | null {
    return this.callOn(body, "tileOf") as Point | null;
  }

  /** What a shape was made from, or null if it is not this ground's. Both may be called during a step. */
  partOf(shape: Shape): { tile: Point; id: string; material: number } | null {
    return this.call("partOf", this.backend.handlesOf(shape)) as ReturnType<typeof this.partOf>;
  }

  /** Moves the origin of the whole physics world, every body in it included, to this position. */
  shiftOrigin(origin: Vector): void {
    this.noteOrigin(this.call("shiftOrigin", { origin }) as Point);
  }

  /** Takes its bodies out of the physics world, and lets go of held ones. Any later use throws. */
  destroy(): void {
    this.call("destroyPhysics");
    this.#handle.dispose();
  }

  /** @internal */
  protected noteOrigin([x, y]: Point): void {
    this.#scale = this.#scaleAt({ x, y });
  }

  /** @internal */
  protected callOn(body: Body, name: string, given: object = {}): unknown {
    return this.call(name, { body: this.backend.handleOf(body), ...given });
  }

  /** @internal */
  protected call(name: string, given: object = {}): unknown {
    const { handle } = this.world;
    const own = { [this.#kind]: this.#handle, backend: this.backend, world: handle };
    return handle.runtime.call(name, { ...own, ...given });
  }
}
