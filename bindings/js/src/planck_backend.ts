// planck.js as a back end.
import * as planck from "planck";
import type { BodyDefinition, BodyMass, PhysicsBackend, ShapeDefinition, Vector } from "./backend.ts";
import { Numbering, worldIdOf } from "./backend.ts";
import type { Strength } from "./types.ts";

export interface FixtureSettings {
  /** For every fixture. Friction is 0.6 and density 1 unless they are set. */
  fixture?: planck.FixtureOpt;
  /** By material, over those. The shapes must have materials. */
  materials?: Partial<Record<number, planck.FixtureOpt & Strength>>;
}

/** Walks one of planck's linked lists. */
function listFrom<Item>(
  first: Item | null | undefined,
  next: (item: Item) => Item | null | undefined,
): Item[] {
  const items = [];
  for (let item = first; item; item = next(item)) items.push(item);
  return items;
}

function solidFixturesOf(body: planck.Body): planck.Fixture[] {
  return listFrom(body.getFixtureList(), (each) => each.getNext()).filter((fixture) => !fixture.isSensor());
}

/**
 * planck's edges have two sides. At a concave corner it takes a polygon whose middle is past the line of the
 * other edge to be underneath, and pulls it through the ground. A ghost in line with the edge prevents that, and
 * allows the same normals on top.
 */
function toEdge(prev: Vector, from: Vector, to: Vector, next: Vector): planck.Edge {
  const along = planck.Vec2.sub(to, from);
  const isConvex = (ghost: Vector) => planck.Vec2.crossVec2Vec2(along, planck.Vec2.sub(ghost, from)) > 0;
  return new planck.Edge(from, to)
    .setPrevVertex(isConvex(prev) ? prev : planck.Vec2.sub(from, along))
    .setNextVertex(isConvex(next) ? next : planck.Vec2.add(to, along));
}

function toShape(shape: ShapeDefinition): planck.Shape {
  return shape.kind === "edge" ? toEdge(...shape.points) : new planck.Polygon(shape.points);
}

/** Terrains in one physics world must agree on the handle of a body. */
const bodies = new Numbering<planck.Body>();

/** @internal */
export class PlanckBackend implements PhysicsBackend<planck.Body, planck.Fixture> {
  readonly unitsPerMeter = planck.Settings.lengthUnitsPerMeter;
  readonly worldId: number;
  readonly #physics: planck.World;
  readonly #settings: FixtureSettings;
  readonly #fixtures = new WeakMap<planck.Body, Map<number, planck.Fixture>>();
  readonly #handles = new WeakMap<planck.Fixture, number>();
  #latestFixture = 0;

  constructor(physics: planck.World, settings: FixtureSettings) {
    this.worldId = worldIdOf(physics);
    this.#physics = physics;
    this.#settings = settings;
  }

  handleOf(body: planck.Body): number {
    return bodies.numberOf(body);
  }

  bodyOf(handle: number): planck.Body {
    return bodies.find(handle) as planck.Body;
  }

  handlesOf(fixture: planck.Fixture) {
    return { body: this.handleOf(fixture.getBody()), shape: this.#handles.get(fixture) ?? 0 };
  }

  settingsOf(material?: number) {
    const { filterCategoryBits = 1, filterMaskBits = 0xffff, density = 1 } = this.#optionsOf(material);
    return { categoryBits: filterCategoryBits, maskBits: filterMaskBits, density };
  }

  createStatic(position: Vector): number {
    return this.#physics.isLocked() ? 0 : this.handleOf(this.#physics.createBody({ position }));
  }

  createDynamic({ position, angle, isAwake, polygons, mass }: BodyDefinition): number {
    if (this.#physics.isLocked()) return 0;
    const body = this.#physics.createBody({ position, angle });
    const handle = this.handleOf(body);
    for (const polygon of polygons) this.addShape(handle, polygon);
    body.setDynamic();
    if (mass) this.setMass(handle, mass);
    body.setAwake(isAwake);
    return handle;
  }

  destroy(body: number): void {
    this.#physics.destroyBody(this.bodyOf(body));
  }

  addShape(handle: number, shape: ShapeDefinition): number {
    const body = this.bodyOf(handle);
    const { density = 1, ...options } = this.#optionsOf(shape.material);
    // A fixture that is made with a density has planck sum the mass of all the others again.
    const fixture = body.createFixture(toShape(shape), options);
    fixture.setDensity(shape.density ?? density);
    const fixtures = this.#fixtures.get(body) ?? new Map<number, planck.Fixture>();
    this.#fixtures.set(body, fixtures.set(++this.#latestFixture, fixture));
    this.#handles.set(fixture, this.#latestFixture);
    return this.#latestFixture;
  }

  removeShape(handle: number, shape: number): void {
    const body = this.bodyOf(handle);
    const fixtures = this.#fixtures.get(body);
    body.destroyFixture(fixtures?.get(shape) as planck.Fixture);
    fixtures?.delete(shape);
  }

  stateOf(handle: number) {
    const body = this.bodyOf(handle);
    return {
      position: body.getPosition(),
      velocity: body.getLinearVelocity(),
      spin: body.getAngularVelocity(),
      toCentreOfMass: planck.Vec2.sub(body.getWorldCenter(), body.getPosition()),
      isAwake: body.isAwake(),
      isEnabled: body.isActive(),
      isDynamic: body.isDynamic(),
      isKinematic: body.isKinematic(),
    };
  }

  rotationOf(body: number): number {
    return this.bodyOf(body).getAngle();
  }

  boxOf(handle: number) {
    const body = this.bodyOf(handle);
    const [all, box] = [new planck.AABB(body.getWorldCenter(), body.getWorldCenter()), new planck.AABB()];
    for (const fixture of solidFixturesOf(body)) {
      fixture.getShape().computeAABB(box, body.getTransform(), 0);
      all.combine(box);
    }
    return { low: all.lowerBound, high: all.upperBound };
  }

  partsOf(handle: number) {
    const body = this.bodyOf(handle);
    const fixtures = solidFixturesOf(body).filter((fixture) => fixture.getType() !== "chain");
    return fixtures.map((fixture) => {
      const core = new planck.DistanceProxy();
      core.set(fixture.getShape(), 0);
      return {
        points: Array.from({ length: core.getVertexCount() }, (_, index) =>
          body.getWorldPoint(core.getVertex(index)),
        ),
        radius: fixture.getShape().getRadius(),
        categoryBits: fixture.getFilterCategoryBits() >>> 0,
        maskBits: fixture.getFilterMaskBits() >>> 0,
      };
    });
  }

  setPlace(body: number, position: Vector, angle: number): void {
    this.bodyOf(body).setTransform(position, angle);
  }

  setMotion(body: number, velocity: Vector, spin: number): void {
    this.bodyOf(body).setLinearVelocity(velocity);
    this.bodyOf(body).setAngularVelocity(spin);
  }

  setMass(body: number, { mass, centre, inertia }: BodyMass): void {
    // planck takes the inertia about the body's position.
    const I = inertia + mass * planck.Vec2.lengthSquared(centre);
    this.bodyOf(body).setMassData({ mass, center: centre, I });
  }

  setAwake(body: number, isAwake: boolean): void {
    this.bodyOf(body).setAwake(isAwake);
  }

  setEnabled(body: number, isEnabled: boolean): void {
    this.bodyOf(body).setActive(isEnabled);
  }

  bodiesIn(low: Vector, high: Vector): number[] {
    const found = new Set<planck.Body>();
    this.#physics.queryAABB({ lowerBound: low, upperBound: high }, (fixture) => {
      found.add(fixture.getBody());
      return true;
    });
    return [...found].map((body) => this.handleOf(body));
  }

  movingBodies(): number[] {
    return this.#dynamicOf(this.#allBodies().filter((body) => body.isAwake()));
  }

  bodiesRelyingOn(handle: number): number[] {
    const body = this.bodyOf(handle);
    const joints = listFrom(body.getJointList(), (edge) => edge.next);
    const sleepers = listFrom(body.getContactList(), (edge) => edge.next).filter(({ contact, other }) => {
      const isSensor = contact.getFixtureA().isSensor() || contact.getFixtureB().isSensor();
      return contact.isTouching() && !isSensor && !other?.isAwake();
    });
    return this.#dynamicOf([...joints, ...sleepers].flatMap(({ other }) => other ?? []));
  }

  doExist(handles: number[]): boolean[] {
    const all = new Set<unknown>(this.#allBodies());
    return handles.map((handle) => all.has(bodies.find(handle)));
  }

  shiftOrigin(origin: Vector): void {
    this.#physics.shiftOrigin(origin);
  }

  #optionsOf(material?: number): planck.FixtureOpt {
    const { fixture, materials } = this.#settings;
    return { friction: 0.6, ...fixture, ...(material === undefined ? {} : materials?.[material]) };
  }

  #allBodies(): planck.Body[] {
    return listFrom(this.#physics.getBodyList(), (body) => body.getNext());
  }

  #dynamicOf(some: planck.Body[]): number[] {
    return some.filter((body) => body.isDynamic()).map((body) => this.handleOf(body));
  }
}
