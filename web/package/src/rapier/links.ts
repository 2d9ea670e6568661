// Copies the contacts and joints around the floaters into rows, for the library's search for loads.

import type { Collider, RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Vector3 } from '../space.js';
import { collidersOf } from './colliders.js';
import { massPropertiesOf, ZERO } from './math.js';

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
  readonly #numbers = new Map<RigidBody, number>();

  /** Visits each body once, and takes each link from the first of its ends. */
  constructor(world: World, floaters: Iterable<RigidBody>) {
    const [queue, visited] = [new Set(floaters), new Set<RigidBody | null>()];
    for (const body of queue) {
      visited.add(body);
      const ends = (other: RigidBody | null): number[] => {
        if (!other?.isDynamic()) return [this.#number(body), NONE];
        queue.add(other);
        return [this.#number(body), this.#number(other)];
      };
      world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => {
        const joint = world.impulseJoints.get(handle);
        const other = joint?.body1() === body ? joint.body2() : joint?.body1();
        if (joint && other && !visited.has(other))
          this.joints.push(...ends(other), Number(Number(joint.type()) === FIXED_JOINT));
      });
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

  /** In the order of their numbers. */
  get bodies(): RigidBody[] {
    return [...this.#numbers.keys()];
  }

  /** Rows of an index in the crowd, a pose, two velocities, a mass, G and an inertia tensor. */
  rows(indexOf: (body: RigidBody) => number | undefined): number[] {
    return this.bodies.flatMap((body) => {
      const [rotation, { mass, centerOfGravity, inertia }] = [body.rotation(), massPropertiesOf(body)];
      const pose = [...parts(body.translation()), ...parts(rotation), rotation.w];
      const velocities = [...parts(body.linvel()), ...parts(body.angvel())];
      return [indexOf(body) ?? NONE, ...pose, ...velocities, mass, ...parts(centerOfGravity), ...inertia];
    });
  }

  #number(body: RigidBody): number {
    const number = this.#numbers.get(body) ?? this.#numbers.size;
    this.#numbers.set(body, number);
    return number;
  }
}

function parts({ x, y, z }: Vector3): number[] {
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
