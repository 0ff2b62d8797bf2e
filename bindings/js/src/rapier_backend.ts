// Rapier 2D as a back end.
import type * as RAPIER from "@dimforge/rapier2d-compat";
import type { BodyDefinition, BodyMass, PhysicsBackend, ShapeDefinition, Vector } from "./backend.ts";
import { worldIdOf } from "./backend.ts";
import { handleOf, slotOf } from "./rapier_handles.ts";
import type { ColliderOptions, ColliderSettings, Rapier } from "./rapier_shapes.ts";
import {
  boxOfBody,
  colliderOf,
  collidersOf,
  filterOf,
  forgetReachOf,
  partsOfBody,
  roughBoxOf,
} from "./rapier_shapes.ts";

/** @internal */
export class RapierBackend implements PhysicsBackend<RAPIER.RigidBody, RAPIER.Collider> {
  readonly unitsPerMeter: number;
  readonly worldId: number;
  readonly handleOf: (body: RAPIER.RigidBody) => number = handleOf;
  /**
   * The tile's body for each collider of live ground. Those have no parent, because a change to any collider of
   * a body wakes all that rests on the others.
   */
  tiles?: Map<number, number>;
  readonly #rapier: Rapier;
  readonly #settings: ColliderSettings;
  #physics: RAPIER.World;

  constructor(rapier: Rapier, physics: RAPIER.World, settings: ColliderSettings) {
    this.unitsPerMeter = physics.lengthUnit;
    this.worldId = worldIdOf(physics);
    this.#rapier = rapier;
    this.#physics = physics;
    this.#settings = settings;
  }

  /** Gives the world that it had. */
  replaceWorld(physics: RAPIER.World): RAPIER.World {
    const old = this.#physics;
    worldIdOf(physics, this.worldId);
    this.#physics = physics;
    return old;
  }

  bodyOf(handle: number): RAPIER.RigidBody {
    return this.#physics.getRigidBody(slotOf(handle));
  }

  handlesOf(collider: RAPIER.Collider) {
    const shape = handleOf(collider);
    return { body: this.tiles?.get(shape) ?? 0, shape };
  }

  settingsOf(material?: number) {
    const { collisionGroups = 0xffff_ffff, density = 1 } = this.#optionsOf(material);
    return { ...filterOf(collisionGroups), density };
  }

  createStatic({ x, y }: Vector): number {
    return handleOf(this.#physics.createRigidBody(this.#rapier.RigidBodyDesc.fixed().setTranslation(x, y)));
  }

  createDynamic({ position, angle, isAwake, polygons, mass }: BodyDefinition): number {
    const description = this.#rapier.RigidBodyDesc.dynamic().setTranslation(position.x, position.y);
    const body = this.#physics.createRigidBody(description.setRotation(angle).setSleeping(!isAwake));
    for (const polygon of polygons)
      this.#physics.createCollider(this.#describe(polygon, polygon.density), body);
    if (mass) this.setMass(handleOf(body), mass);
    return handleOf(body);
  }

  destroy(body: number): void {
    if (this.bodyOf(body).isFixed())
      for (const [shape, tile] of this.tiles ?? []) if (tile === body) this.removeShape(body, shape);
    this.#physics.removeRigidBody(this.bodyOf(body));
  }

  addShape(handle: number, shape: ShapeDefinition): number {
    const body = this.bodyOf(handle);
    const description = this.#describe(shape, 0); // Rapier would add its mass to the one that is set afterwards.
    forgetReachOf(body);
    if (!this.tiles || !body.isFixed()) return handleOf(this.#physics.createCollider(description, body));
    description.translation = body.translation();
    const collider = handleOf(this.#physics.createCollider(description));
    this.tiles.set(collider, handle);
    return collider;
  }

  removeShape(_body: number, shape: number): void {
    this.#physics.removeCollider(this.#physics.getCollider(slotOf(shape)), true);
    this.tiles?.delete(shape);
  }

  stateOf(handle: number) {
    const body = this.bodyOf(handle);
    const [position, centre] = [body.translation(), body.worldCom()];
    return {
      position,
      velocity: body.linvel(),
      spin: body.angvel(),
      toCentreOfMass: { x: centre.x - position.x, y: centre.y - position.y },
      isAwake: !body.isSleeping(),
      isEnabled: body.isEnabled(),
      isDynamic: body.isDynamic(),
      isKinematic: body.isKinematic(),
    };
  }

  rotationOf(body: number): number {
    return this.bodyOf(body).rotation();
  }

  boxOf(body: number) {
    return boxOfBody(this.#rapier, this.bodyOf(body));
  }

  partsOf(body: number) {
    return partsOfBody(this.#rapier, this.bodyOf(body));
  }

  setPlace(body: number, position: Vector, angle: number): void {
    this.bodyOf(body).setTranslation(position, false);
    this.bodyOf(body).setRotation(angle, false);
  }

  setMotion(handle: number, velocity: Vector, spin: number): void {
    const isMoving = velocity.x !== 0 || velocity.y !== 0 || spin !== 0;
    this.bodyOf(handle).setLinvel(velocity, isMoving);
    this.bodyOf(handle).setAngvel(spin, isMoving);
  }

  setMass(handle: number, { mass, centre, inertia }: BodyMass): void {
    const body = this.bodyOf(handle);
    const [before, { x, y }, spin] = [body.worldCom(), body.linvel(), body.angvel()];
    for (const collider of collidersOf(body)) if (collider.density() > 0) collider.setDensity(0);
    body.setAdditionalMassProperties(mass, centre, inertia, false);
    body.recomputeMassPropertiesFromColliders();
    const after = body.worldCom();
    body.setLinvel({ x: x - spin * (after.y - before.y), y: y + spin * (after.x - before.x) }, false);
  }

  setAwake(body: number, isAwake: boolean): void {
    if (isAwake) this.bodyOf(body).wakeUp();
    else this.bodyOf(body).sleep();
  }

  setEnabled(body: number, isEnabled: boolean): void {
    this.bodyOf(body).setEnabled(isEnabled);
  }

  /** Rapier's own queries miss what has been made or moved since the last step, so this looks at every body. */
  bodiesIn(low: Vector, high: Vector): number[] {
    const meets = (box: { low: Vector; high: Vector }) =>
      box.low.x <= high.x && box.high.x >= low.x && box.low.y <= high.y && box.high.y >= low.y;
    const isInBox = (body: RAPIER.RigidBody) =>
      meets(roughBoxOf(this.#rapier, body)) && body.isEnabled() && meets(boxOfBody(this.#rapier, body));
    return this.#physics.bodies.getAll().filter(isInBox).map(handleOf);
  }

  movingBodies(): number[] {
    const isMoving = (body: RAPIER.RigidBody) => body.isDynamic() && !body.isSleeping();
    return this.#physics.bodies.getAll().filter(isMoving).map(handleOf);
  }

  bodiesRelyingOn(handle: number): number[] {
    const [physics, body] = [this.#physics, this.bodyOf(handle)];
    const others: (RAPIER.RigidBody | null)[] = [];
    physics.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (joint) =>
      others.push(physics.getImpulseJoint(joint).body1(), physics.getImpulseJoint(joint).body2()),
    );
    for (const collider of collidersOf(body)) {
      physics.contactPairsWith(collider, (other: RAPIER.Collider | null) => {
        // Until its next step, Rapier still lists the contacts of a body that has been removed.
        const parent = other?.parent();
        if (!other || !parent?.isValid() || !parent.isSleeping()) return;
        physics.contactPair(collider, other, (manifold) => {
          if (manifold.numSolverContacts() > 0) others.push(parent);
        });
      });
    }
    return others.flatMap((other) => (other !== body && other?.isDynamic() ? handleOf(other) : []));
  }

  doExist(handles: number[]): boolean[] {
    return handles.map((handle) => {
      const body = this.#physics.bodies.get(slotOf(handle));
      return body !== null && handleOf(body) === handle;
    });
  }

  shiftOrigin(origin: Vector): void {
    const shifted = ({ x, y }: Vector) => ({ x: x - origin.x, y: y - origin.y });
    for (const body of this.#physics.bodies.getAll()) body.setTranslation(shifted(body.translation()), false);
    for (const collider of this.#physics.colliders.getAll())
      if (!collider.parent()) collider.setTranslation(shifted(collider.translation()));
  }

  #optionsOf(material?: number): ColliderOptions {
    const { collider, materials } = this.#settings;
    return { friction: 0.6, ...collider, ...(material === undefined ? {} : materials?.[material]) };
  }

  #describe(shape: ShapeDefinition, density?: number): RAPIER.ColliderDesc {
    const description = colliderOf(this.#rapier, shape, this.unitsPerMeter);
    Object.assign(description, this.#optionsOf(shape.material));
    return description.setDensity(density ?? description.density);
  }
}
