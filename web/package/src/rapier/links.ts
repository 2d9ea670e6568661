// Copies the contacts and joints around the floaters into rows, for the library's search for loads.

import type { Dimension, Vector3 } from '../space.js';
import { type Collider, collidersOf, type RigidBody, type World } from './engine.js';
import { lifted, massPropertiesOf, quaternionOf, ZERO } from './math.js';

/** Rapier's `JointType.Fixed`. */
const FIXED_JOINT: number = 1;
/** In a row: no index in the crowd, or something that is not dynamic. */
const NONE = -1;

/** The dynamic bodies that are linked to the floaters, however distantly, and the links between them. */
export class Links {
  /** Rows of two bodies, a count of points and a normal. */
  readonly contacts: number[] = [];
  /** Rows of two bodies, and 1 for a fixed joint. */
  readonly joints: number[] = [];
  readonly #world: World;
  readonly #numbers = new Map<RigidBody, number>();
  readonly #queue = new Set<RigidBody>();
  readonly #hasJoints: boolean;
  readonly #chained = new Map<RigidBody, RigidBody[]>();
  #isNear = false;
  readonly #noteNear = (): void => void (this.#isNear = true);

  constructor(world: World) {
    [this.#world, this.#hasJoints] = [world, world.impulseJoints.len() > 0];
    if (world.multibodyJoints.len() > 0) this.#findChains();
  }

  /** In the order of their numbers. */
  get bodies(): RigidBody[] {
    return [...this.#numbers.keys()];
  }

  /** Starts the search from a floater too, if anything is near it or joined to it, or it has substeps of its own. */
  startFrom(body: RigidBody, colliders: number, hasSubsteps: boolean): void {
    const { narrowPhase, impulseJoints } = this.#world;
    this.#isNear = this.#chained.size > 0 && this.#chained.has(body);
    for (let index = 0; index < colliders; index++)
      narrowPhase.contactPairsWith(body.collider(index).handle, this.#noteNear);
    if (this.#hasJoints) impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, this.#noteNear);
    if (this.#isNear) this.#queue.add(body);
    if (hasSubsteps) this.#number(body);
  }

  /** Visits each body once, and takes each link from the first of its ends. */
  find(): void {
    const [world, visited] = [this.#world, new Set<RigidBody | null>()];
    for (const body of this.#queue) {
      visited.add(body);
      const ends = (other: RigidBody | null): number[] => {
        if (!other?.isDynamic()) return [this.#number(body), NONE];
        this.#queue.add(other);
        return [this.#number(body), this.#number(other)];
      };
      world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => {
        const joint = world.impulseJoints.get(handle);
        const other = joint?.body1() === body ? joint.body2() : joint?.body1();
        if (joint && other && !visited.has(other))
          this.joints.push(...ends(other), Number(Number(joint.type()) === FIXED_JOINT));
      });
      for (const other of this.#chained.get(body) ?? [])
        if (!visited.has(other)) this.joints.push(...ends(other), 0);
      for (const collider of collidersOf(body)) {
        const near: Collider[] = [];
        world.contactPairsWith(
          collider,
          (other) => other && !visited.has(other.parent()) && near.push(other),
        );
        for (const other of near) {
          const { impulse, points, normal } = contactBetween(world, collider, other);
          if (impulse > 0) this.contacts.push(...ends(other.parent()), points, ...parts(normal));
        }
      }
    }
  }

  /** Rows of an index in the crowd, a pose, two velocities, a mass, G, an inertia tensor and extra substeps. */
  rows(dimension: Dimension, indexOf: (body: RigidBody) => number | undefined): number[] {
    return this.bodies.flatMap((body) => {
      const [rotation, { mass, centerOfGravity, inertia }] = [
        quaternionOf(body.rotation()),
        massPropertiesOf(body, dimension),
      ];
      const pose = [...parts(body.translation()), ...parts(rotation), rotation.w];
      const velocities = [...parts(body.linvel()), ...parts(body.angvel())];
      const tensor = typeof inertia === 'number' ? [inertia, 0, 0, 0, inertia, 0, 0, 0, inertia] : inertia;
      return [
        indexOf(body) ?? NONE,
        ...pose,
        ...velocities,
        mass,
        ...parts(centerOfGravity),
        ...tensor,
        body.additionalSolverIterations(),
      ];
    });
  }

  #number(body: RigidBody): number {
    const number = this.#numbers.get(body) ?? this.#numbers.size;
    this.#numbers.set(body, number);
    return number;
  }

  /** A multibody joint does not name its bodies, but each body names its joints. */
  #findChains(): void {
    const firstEnds = new Map<number, RigidBody>();
    const join = (body: RigidBody, other: RigidBody): unknown =>
      this.#chained.set(body, [...(this.#chained.get(body) ?? []), other]);
    this.#world.bodies.forEach((body) =>
      this.#world.multibodyJoints.forEachJointHandleAttachedToRigidBody(body.handle, (joint) => {
        const other = firstEnds.get(joint);
        if (!other) return void firstEnds.set(joint, body);
        join(body, other);
        join(other, body);
      }),
    );
  }
}

function parts(value: Parameters<typeof lifted>[0]): number[] {
  const { x, y, z } = lifted(value);
  return [x, y, z];
}

interface Contact {
  impulse: number;
  points: number;
  normal: Vector3;
}

function contactBetween(world: World, collider: Collider, other: Collider): Contact {
  const contact = { impulse: 0, points: 0, normal: ZERO };
  world.contactPair(collider, other, (manifold) => {
    for (let point = 0; point < manifold.numContacts(); point++)
      contact.impulse += manifold.contactImpulse(point);
    contact.points += manifold.numSolverContacts();
    contact.normal = manifold.normal();
  });
  return contact;
}
