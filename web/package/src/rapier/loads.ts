// Finds what a floater carries. A light raft under a heavy load moves as the two together, and the step has to know
// that to be both steady and right.

import type { RigidBody, World } from '@dimforge/rapier3d-compat';
import type { Forces } from '../results.js';
import type { MassProperties, Vector3, Wrench } from '../space.js';
import { collidersOf } from './colliders.js';
import { cross, dot, inverse, length, momentumOf, plus, tensorOf, turned, ZERO } from './math.js';

/** The search through a stack or a chain stops at this many bodies. */
const MOST_BODIES = 32;
/** Contact points that hold a resting body against turning. */
const FIRM_FOOTING = 3;
/** Rapier's `JointType.Fixed`. */
const FIXED_JOINT: number = 1;

/** Whether a load neither slides nor tumbles, beside the speed of a fall through its own height. */
function keepsItsPlace(load: RigidBody, on: RigidBody, normal: Vector3): boolean {
  const reach = length(plus(load.worldCom(), on.worldCom(), -1));
  const relative = plus(load.linvel(), on.velocityAtPoint(load.worldCom()), -1);
  const slip = length(plus(relative, normal, -dot(relative, normal)));
  return slip + 0.2 * reach * length(plus(load.angvel(), on.angvel(), -1)) < 0.5 * Math.sqrt(reach);
}

/** Each body that presses on this one or is jointed to it (`null` for none), and whether the two move as one. */
function neighbors(world: World, body: RigidBody): [RigidBody | null, boolean][] {
  const found: [RigidBody | null, boolean][] = [];
  world.impulseJoints.forEachJointHandleAttachedToRigidBody(body.handle, (handle) => {
    const joint = world.impulseJoints.get(handle);
    if (joint)
      found.push([
        joint.body1() === body ? joint.body2() : joint.body1(),
        Number(joint.type()) === FIXED_JOINT,
      ]);
  });
  for (const collider of collidersOf(body)) {
    const near: (typeof collider)[] = [];
    world.contactPairsWith(collider, (other) => other && near.push(other));
    for (const other of near) {
      let [points, impulse, normal] = [0, 0, ZERO];
      world.contactPair(collider, other, (manifold) => {
        for (let point = 0; point < manifold.numContacts(); point++)
          impulse += manifold.contactImpulse(point);
        [points, normal] = [points + manifold.numSolverContacts(), manifold.normal()];
      });
      const load = other.parent();
      if (impulse > 0)
        found.push([load, load !== null && points >= FIRM_FOOTING && keepsItsPlace(load, body, normal)]);
    }
  }
  return found;
}

function momentumInWorld(body: RigidBody, spin: Vector3): Vector3 {
  return turned(momentumOf(body, turned(spin, inverse(body.rotation()))), body.rotation());
}

export class Carried {
  /** Whether the floater touches, or is jointed to, something that does not move. */
  grounded = false;
  looseMass = 0;
  readonly #floater: RigidBody;
  #all: RigidBody[] = [];
  #firm: RigidBody[] = [];
  /** This floater's share of a load that several bear. */
  #share = 1;

  constructor(floater: RigidBody) {
    this.#floater = floater;
  }

  get hasLostABody(): boolean {
    return this.#all.some((body) => !body.isValid());
  }

  /** `floats` tells the bodies that the water holds up, which share a load and are not part of one. */
  find(world: World, floats: (body: RigidBody) => boolean): void {
    const [carried, bearers] = [new Map([[this.#floater, true]]), new Set([this.#floater])];
    this.grounded = false;
    for (const [here, isFirm] of carried) {
      for (const [other, holds] of neighbors(world, here)) {
        if (!other?.isDynamic()) this.grounded ||= here === this.#floater;
        else if (carried.has(other) || carried.size === MOST_BODIES) continue;
        else if (!floats(other)) carried.set(other, isFirm && holds);
        else if (here !== this.#floater) bearers.add(other);
      }
    }
    this.#share = 1 / bearers.size;
    this.#all = [...carried.keys()].slice(1);
    this.#firm = this.#all.filter((body) => carried.get(body));
    this.looseMass = this.#all.reduce(
      (sum, body) => sum + (carried.get(body) ? 0 : this.#share * body.mass()),
      0,
    );
  }

  /** What moves as one with the floater, in the floater's axes. */
  attached(): MassProperties | null {
    const mass = this.#firm.reduce((sum, body) => sum + body.mass(), 0);
    if (mass === 0) return null;
    const center = this.#firm.reduce((sum, body) => plus(sum, body.worldCom(), body.mass() / mass), ZERO);
    const rotation = this.#floater.rotation();
    const inertia = tensorOf((local) => {
      const spin = turned(local, rotation);
      const momentum = this.#firm.reduce((sum, body) => {
        const arm = plus(body.worldCom(), center, -1);
        return plus(
          sum,
          plus(momentumInWorld(body, spin), cross(arm, cross(spin, arm)), body.mass()),
          this.#share,
        );
      }, ZERO);
      return turned(momentum, inverse(rotation));
    });
    const centerOfGravity = turned(plus(center, this.#floater.translation(), -1), inverse(rotation));
    return { mass: this.#share * mass, centerOfGravity, inertia };
  }

  /** The force and torque that make each attached body follow the floater. */
  shares(forces: () => Forces): [RigidBody, Wrench][] {
    return this.#firm.map((body) => {
      const { acceleration, angularAcceleration: turning } = forces();
      const swing = cross(turning, plus(body.worldCom(), this.#floater.worldCom(), -1));
      const force = plus(ZERO, plus(acceleration, swing), this.#share * body.mass());
      return [body, { force, torque: plus(ZERO, momentumInWorld(body, turning), this.#share) }];
    });
  }
}
