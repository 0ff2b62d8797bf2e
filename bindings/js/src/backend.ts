// What the compiled terrain and scene need of a physics engine. glue/script_backend.hpp makes these calls.

export interface Vector {
  x: number;
  y: number;
}

/** @internal */
export type ShapeDefinition = {
  material: number;
  /** In place of the material's. */
  density?: number;
} & (
  | { kind: "polygon"; points: Vector[] }
  /** The solid is on its left. The first and last points are ghosts. */
  | { kind: "edge"; points: [prev: Vector, from: Vector, to: Vector, next: Vector] }
);

/** @internal The inertia is about the centre. */
export interface BodyMass {
  mass: number;
  centre: Vector;
  inertia: number;
}

/** @internal */
export interface BodyDefinition {
  position: Vector;
  angle: number;
  isAwake: boolean;
  polygons: ShapeDefinition[];
  mass?: BodyMass;
}

/** @internal */
export interface BodyState {
  position: Vector;
  velocity: Vector;
  spin: number;
  toCentreOfMass: Vector;
  isAwake: boolean;
  isEnabled: boolean;
  isDynamic: boolean;
  isKinematic: boolean;
}

/** @internal */
export interface Filter {
  categoryBits: number;
  maskBits: number;
}

/** @internal */
export interface BodyPart extends Filter {
  points: Vector[];
  radius: number;
}

/** @internal The calls of isohull/physics_backend.hpp, which has their contracts. Handles are numbers over 0. */
export interface PhysicsBackend<Body, Shape> {
  readonly unitsPerMeter: number;
  readonly worldId: number;
  handleOf(body: Body): number;
  bodyOf(handle: number): Body;
  handlesOf(shape: Shape): { body: number; shape: number };
  /** What the shapes of a material get, or without one, those of any other. */
  settingsOf(material?: number): Filter & { density: number };

  createStatic(position: Vector): number;
  createDynamic(definition: BodyDefinition): number;
  destroy(body: number): void;
  addShape(body: number, shape: ShapeDefinition): number;
  removeShape(body: number, shape: number): void;

  stateOf(body: number): BodyState;
  rotationOf(body: number): number;
  boxOf(body: number): { low: Vector; high: Vector };
  partsOf(body: number): BodyPart[];
  setPlace(body: number, position: Vector, angle: number): void;
  setMotion(body: number, velocity: Vector, spin: number): void;
  setMass(body: number, mass: BodyMass): void;
  setAwake(body: number, isAwake: boolean): void;
  setEnabled(body: number, isEnabled: boolean): void;

  bodiesIn(low: Vector, high: Vector): number[];
  movingBodies(): number[];
  bodiesRelyingOn(body: number): number[];
  /** No two bodies ever have one handle, so this takes the place of their generations. */
  doExist(bodies: number[]): boolean[];
  shiftOrigin(origin: Vector): void;
}

const worldIds = new WeakMap<object, number>();
let latestWorldId = 0;

/** @internal A world that takes the place of another is given that one's id. */
export function worldIdOf(physics: object, id = worldIds.get(physics) ?? ++latestWorldId): number {
  worldIds.set(physics, id);
  return id;
}

/** @internal Gives handles to an engine's objects, and keeps none of them alive. */
export class Numbering<Item extends object> {
  readonly #numbers = new WeakMap<Item, number>();
  readonly #items = new Map<number, WeakRef<Item>>();
  readonly #collector = new FinalizationRegistry<number>((number) => this.#items.delete(number));
  #latest = 0;

  numberOf(item: Item): number {
    const known = this.#numbers.get(item);
    if (known) return known;
    this.#numbers.set(item, ++this.#latest);
    this.#items.set(this.#latest, new WeakRef(item));
    this.#collector.register(item, this.#latest);
    return this.#latest;
  }

  find(number: number): Item | undefined {
    return this.#items.get(number)?.deref();
  }
}
