import type { Crowd } from '../crowd.js';
import type { Dimension, Vector3, Wrench } from '../space.js';
import type { RigidBody } from './engine.js';
import type { Entry } from './entry.js';

/** Rapier copies what it is given. */
const VECTOR = { x: 0, y: 0, z: 0 };

function isZero(array: Float32Array, index: number, width: number): boolean {
  for (let at = width * index; at < width * (index + 1); at++) if (array[at] !== 0) return false;
  return true;
}

/** A body's vector in a crowd's array, as Rapier takes it. A 2D torque is a number. */
function taken(array: Float32Array, index: number, width: number): Vector3 {
  if (width === 1) return array[index] as unknown as Vector3;
  VECTOR.x = array[width * index];
  VECTOR.y = array[width * index + 1];
  VECTOR.z = width > 2 ? array[width * index + 2] : 0;
  return VECTOR;
}

/** Our forces are user forces, which Rapier applies through its substeps as it does gravity. This takes them off again. */
export class Pushes<D extends Dimension> {
  readonly #crowd: Crowd<D>;
  readonly #linear: number;
  readonly #angular: number;
  /** The user's own force on each of these is in the crowd's arrays. */
  readonly #floaters: Entry<D>[] = [];
  readonly #loads: { body: RigidBody; force: Vector3; torque: Vector3 }[] = [];

  constructor(crowd: Crowd<D>) {
    [this.#crowd, this.#linear, this.#angular] = [crowd, crowd.dimension, crowd.dimension === 2 ? 1 : 3];
  }

  /** A body that the water does not push is not woken. */
  onFloater(entry: Entry<D>, mustWake: boolean): void {
    const { forces, torques } = this.#crowd;
    const { index } = entry.state;
    if (isZero(forces, index, this.#linear) && isZero(torques, index, this.#angular)) return;
    entry.body.addForce(taken(forces, index, this.#linear), mustWake);
    entry.body.addTorque(taken(torques, index, this.#angular), false);
    this.#floaters.push(entry);
  }

  onLoad(body: RigidBody, { force, torque }: Wrench): void {
    this.#loads.push({ body, force: body.userForce(), torque: body.userTorque() });
    body.addForce(force, false);
    body.addTorque(this.#angular === 1 ? (torque.z as unknown as Vector3) : torque, false);
  }

  /** `areValid` says that no body can have been removed since it was pushed. */
  undo(areValid = false): void {
    for (const { body, force, torque } of this.#loads.splice(0).reverse()) {
      if (!body.isValid()) continue;
      clear(body);
      body.addForce(force, false);
      body.addTorque(torque, false);
    }
    for (const entry of this.#floaters) if (areValid || entry.body.isValid()) this.#giveBack(entry);
    this.#floaters.length = 0;
  }

  /** For a floater that is taken out in the middle of a step, before the crowd forgets its numbers. */
  undoFor(entry: Entry<D>): void {
    const place = this.#floaters.indexOf(entry);
    if (place >= 0 && this.#floaters.splice(place, 1)[0].body.isValid()) this.#giveBack(entry);
  }

  #giveBack({ body, state: { index } }: Entry<D>): void {
    const { appliedForces: forces, appliedTorques: torques } = this.#crowd;
    clear(body);
    if (!isZero(forces, index, this.#linear)) body.addForce(taken(forces, index, this.#linear), false);
    if (!isZero(torques, index, this.#angular)) body.addTorque(taken(torques, index, this.#angular), false);
  }
}

function clear(body: RigidBody): void {
  body.resetForces(false);
  body.resetTorques(false);
}
