// The compiled terrain, on any physics engine. glue/script_backend.hpp calls the back end.
import type { Debris } from "./debris.ts";
import { handleOf } from "./resource.ts";
import type { Handle } from "./runtime.ts";
import type { Changes, Point, Rect } from "./types.ts";
import type { World } from "./world.ts";

export interface Vector {
  x: number;
  y: number;
}

/** @internal */
export interface ShapeDefinition {
  kind: "polygon" | "chain" | "loop" | "edge";
  /** x and y in turn. */
  points: Float32Array;
  prev: Vector;
  next: Vector;
  material: number;
}

/** @internal */
export interface BodyDefinition {
  position: Vector;
  angle: number;
  isAwake: boolean;
  polygons: ShapeDefinition[];
  density: number;
  mass?: { mass: number; centre: Vector; inertia: number };
}

/** @internal The calls of isohull/physics_backend.hpp, which has their contracts. Handles are numbers over 0. */
export interface PhysicsBackend<Body, Shape> {
  readonly unitsPerMeter: number;
  handleOf(body: Body): number;
  bodyOf(handle: number): Body;
  handlesOf(shape: Shape): { body: number; shape: number };

  createStatic(position: Vector): number;
  createDynamic(definition: BodyDefinition): number;
  destroy(body: number): void;
  addShape(body: number, shape: ShapeDefinition): number;
  removeShape(body: number, shape: number): void;

  stateOf(body: number): {
    position: Vector;
    velocity: Vector;
    spin: number;
    toCentreOfMass: Vector;
    isAwake: boolean;
    isEnabled: boolean;
  };
  rotationOf(body: number): number;
  boxOf(body: number): { low: Vector; high: Vector };
  partsOf(body: number): { points: Vector[]; radius: number; categoryBits: number; maskBits: number }[];
  setPlace(body: number, position: Vector, angle: number): void;
  setMotion(body: number, velocity: Vector, spin: number): void;
  wake(body: number): void;
  setEnabled(body: number, isEnabled: boolean): void;

  bodiesIn(low: Vector, high: Vector): number[];
  movingBodies(): number[];
  bodiesRelyingOn(body: number): number[];
  disabledAmong(bodies: number[]): number[];
  shiftOrigin(origin: Vector): void;
}

export interface TerrainSettings {
  /** Which way y points in the physics world. With `up`, the default, the image's top stays on top. */
  y_axis?: "up" | "down";
  /** Where the image's top left corner is, in metres. */
  origin?: Vector;
  /** Chains, the default, have no seams to catch on. Polygons are solid inside. */
  list?: "chains" | "polygons";
  /** Disables dynamic bodies while their ground is not in the physics world. It is on by default. */
  holds_bodies?: boolean;
  /** Replaces only the edges that an edit has changed, so that bodies elsewhere keep their contacts. */
  keeps_contacts?: boolean;
}

/** @internal What the terrain must know of the settings that the back end gives its shapes. */
export interface ShapeSettings {
  categoryBits: number;
  maskBits: number;
  density: number;
  densities: { material: number; density: number }[];
}

/** Keeps a static body for each tile in step with a live world. No call may be made during a physics step. */
export abstract class BasicTerrain<Body, Shape> {
  readonly #backend: PhysicsBackend<Body, Shape>;
  readonly #world: World;
  readonly #shapes: ShapeSettings;
  readonly #handle: Handle;

  /** @internal */
  constructor(
    backend: PhysicsBackend<Body, Shape>,
    world: World,
    settings: TerrainSettings,
    shapes: ShapeSettings,
  ) {
    this.#backend = backend;
    this.#world = world;
    this.#shapes = shapes;
    const { y_axis = "up", origin = { x: 0, y: 0 }, list = "chains" } = settings;
    const given = { ...settings, ...shapes, y_axis, origin, list, backend, world: world.handle };
    this.#handle = world.handle.runtime.call("createTerrain", given) as Handle;
    this.setActiveRegions([world.bounds]);
  }

  /** Keeps shapes for the tiles that the regions touch, and no others. At first the whole world is active. */
  setActiveRegions(regions: readonly Rect[]): void {
    this.#call("setActiveRegions", { regions });
  }

  /**
   * Call it with the changes of each commit, before the next; otherwise it starts afresh. It wakes the bodies at
   * the edits, and returns those that are now buried. Pass each to `rescue`, or destroy it.
   */
  apply(changes: Changes): Body[] {
    return (this.#call("apply", { changes }) as number[]).map((body) => this.#backend.bodyOf(body));
  }

  /** Whether it is over 5 cm deep in the ground, or the middles of over a tenth of its area are inside. */
  isBuried(body: Body): boolean {
    return this.#callOn(body, "isBuried") as boolean;
  }

  /** Moves a buried body to the nearest place that is clear, by default within 256 px. False if there is none. */
  rescue(body: Body, maxDistance?: number): boolean {
    return this.#callOn(body, "rescue", { maxDistance }) as boolean;
  }

  /** Disables the bodies that are about to leave the active and loaded ground. Call it after each step. */
  holdStrays(): void {
    this.#call("holdStrays");
  }

  /** Whether the body is disabled until its ground is back. */
  isHeld(body: Body): boolean {
    return this.#callOn(body, "isHeld") as boolean;
  }

  /** Enables a held body at once. */
  letGo(body: Body): void {
    this.#callOn(body, "letGo");
  }

  /** The column and row of the tile that a body stands for, or null if it is not this terrain's. */
  tileOf(body: Body): Point | null {
    return this.#callOn(body, "tileOf") as Point | null;
  }

  /** What a shape was made from, or null if it is not this terrain's. Both may be called during a step. */
  partOf(shape: Shape): { tile: Point; id: string; material: number } | null {
    return this.#call("partOf", this.#backend.handlesOf(shape)) as ReturnType<typeof this.partOf>;
  }

  /** A dynamic body at the pose of the debris, and with its motion. The debris must have polygons. */
  createDebrisBody(debris: Debris): Body {
    const given = { ...this.#shapes, debris, piece: handleOf(debris) };
    return this.#backend.bodyOf(this.#call("createDebrisBody", given) as number);
  }

  /** Copies the body's pose and motion back. Do it before carving, stamping or encoding the debris. */
  updateDebris(debris: Debris, body: Body): void {
    Object.assign(debris, this.#callOn(body, "updateDebris", { debris, piece: handleOf(debris) }));
  }

  /** Takes the ground out of the physics world, and lets go of held bodies. Any later use throws. */
  destroy(): void {
    this.#call("destroyTerrain");
    this.#handle.dispose();
  }

  /** @internal Gives where the image's top left corner then is. */
  protected shift(origin: Vector): Point {
    return this.#call("shiftOrigin", { origin }) as Point;
  }

  #callOn(body: Body, name: string, given: object = {}): unknown {
    return this.#call(name, { body: this.#backend.handleOf(body), ...given });
  }

  #call(name: string, given: object = {}): unknown {
    const { handle } = this.#world;
    return handle.runtime.call(name, {
      terrain: this.#handle,
      backend: this.#backend,
      world: handle,
      ...given,
    });
  }
}
