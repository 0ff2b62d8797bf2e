// planck.js as a back end of the compiled terrain.
import * as planck from "planck";
import { type BodyOptions, fixtureOptions } from "./planck_shapes.ts";
import type { BodyDefinition, PhysicsBackend, ShapeDefinition, Vector } from "./terrain.ts";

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

function toShape({ kind, points: numbers, prev, next }: ShapeDefinition): planck.Shape {
  const pointAt = (index: number) => ({ x: numbers[2 * index], y: numbers[2 * index + 1] }) as Vector;
  if (kind === "edge") return new planck.Edge(pointAt(0), pointAt(1)).setPrevVertex(prev).setNextVertex(next);
  const points = [];
  for (let index = 0; 2 * index < numbers.length; ++index) points.push(pointAt(index));
  if (kind === "polygon") return new planck.Polygon(points);
  const chain = new planck.Chain(points, kind === "loop");
  if (kind === "chain") {
    chain.setPrevVertex(new planck.Vec2(prev));
    chain.setNextVertex(new planck.Vec2(next));
  }
  return chain;
}

/** Numbers objects, and keeps none of them alive. */
class Numbering<Item extends object> {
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

/** @internal */
export class PlanckBackend implements PhysicsBackend<planck.Body, planck.Fixture> {
  readonly unitsPerMeter = 1;
  readonly #physics: planck.World;
  readonly #options: BodyOptions;
  readonly #bodies = new Numbering<planck.Body>();
  /** The terrain's own, by its bodies. */
  readonly #fixtures = new Map<number, Map<number, planck.Fixture>>();
  #latestFixture = 0;

  constructor(physics: planck.World, options: BodyOptions) {
    this.#physics = physics;
    this.#options = options;
  }

  handleOf(body: planck.Body): number {
    return this.#bodies.numberOf(body);
  }

  bodyOf(handle: number): planck.Body {
    return this.#bodies.find(handle) as planck.Body;
  }

  handlesOf(fixture: planck.Fixture) {
    const body = this.handleOf(fixture.getBody());
    const [shape] = [...(this.#fixtures.get(body) ?? [])].find(([, each]) => each === fixture) ?? [0];
    return { body, shape };
  }

  createStatic(position: Vector): number {
    const body = this.handleOf(this.#physics.createBody({ position }));
    this.#fixtures.set(body, new Map());
    return body;
  }

  createDynamic({ position, angle, isAwake, polygons, density, mass }: BodyDefinition): number {
    if (this.#physics.isLocked()) return 0;
    // While it is static, planck does not sum its mass again for each fixture.
    const body = this.#physics.createBody({ position, angle });
    for (const polygon of polygons)
      body.createFixture(toShape(polygon), { ...fixtureOptions(this.#options, polygon.material), density });
    body.setDynamic();
    if (mass) {
      // planck takes the inertia about the body's position.
      const I = mass.inertia + mass.mass * planck.Vec2.lengthSquared(mass.centre);
      body.setMassData({ mass: mass.mass, center: mass.centre, I });
    }
    body.setAwake(isAwake);
    return this.handleOf(body);
  }

  destroy(body: number): void {
    this.#physics.destroyBody(this.bodyOf(body));
    this.#fixtures.delete(body);
  }

  addShape(body: number, shape: ShapeDefinition): number {
    const fixture = this.bodyOf(body).createFixture(
      toShape(shape),
      fixtureOptions(this.#options, shape.material),
    );
    this.#fixtures.get(body)?.set(++this.#latestFixture, fixture);
    return this.#latestFixture;
  }

  removeShape(body: number, shape: number): void {
    const fixtures = this.#fixtures.get(body);
    this.bodyOf(body).destroyFixture(fixtures?.get(shape) as planck.Fixture);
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

  wake(body: number): void {
    this.bodyOf(body).setAwake(true);
  }

  setEnabled(body: number, isEnabled: boolean): void {
    this.bodyOf(body).setActive(isEnabled);
  }

  bodiesIn(low: Vector, high: Vector): number[] {
    const bodies = new Set<planck.Body>();
    this.#physics.queryAABB({ lowerBound: low, upperBound: high }, (fixture) => {
      bodies.add(fixture.getBody());
      return true;
    });
    return this.#dynamicOf([...bodies]);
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

  disabledAmong(bodies: number[]): number[] {
    const disabled = new Set<unknown>(this.#allBodies().filter((body) => !body.isActive()));
    return bodies.filter((body) => disabled.has(this.#bodies.find(body)));
  }

  shiftOrigin(origin: Vector): void {
    this.#physics.shiftOrigin(origin);
  }

  #allBodies(): planck.Body[] {
    return listFrom(this.#physics.getBodyList(), (body) => body.getNext());
  }

  #dynamicOf(bodies: planck.Body[]): number[] {
    return bodies.filter((body) => body.isDynamic()).map((body) => this.handleOf(body));
  }
}
