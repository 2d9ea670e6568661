import type { Dimension, MassProperties, Quaternion, Vector2, Vector3 } from '../space.js';
import type { RigidBody } from './engine.js';

export const ZERO: Vector3 = { x: 0, y: 0, z: 0 };
const NAMES = ['x', 'y', 'z'] as const;
export const UNTURNED: Quaternion = { ...ZERO, w: 1 };
/** Newer releases of Rapier write a result into this, and make no object for it. */
export const SCRATCH = { x: 0, y: 0, z: 0, w: 1 };

/** A 2D vector lies in z = 0, and a 2D angular velocity or torque is about z. */
export function lifted(value: Vector2 | Vector3 | number): Vector3 {
  return typeof value === 'number'
    ? { x: 0, y: 0, z: value }
    : { x: value.x, y: value.y, z: (value as Vector3).z ?? 0 };
}

export function quaternionOf(rotation: Quaternion | number): Quaternion {
  return typeof rotation === 'number'
    ? { x: 0, y: 0, z: Math.sin(rotation / 2), w: Math.cos(rotation / 2) }
    : rotation;
}

/** Writes a vector, a quaternion or a number as the `width` numbers of a body in a flat array. */
export function write(
  array: Float32Array | Float64Array,
  at: number,
  width: number,
  value: Vector3 | Quaternion | number,
): void {
  if (typeof value === 'number') array[at] = value;
  else {
    array[at] = value.x;
    array[at + 1] = value.y;
    if (width > 2) array[at + 2] = value.z;
    if (width > 3) array[at + 3] = (value as Quaternion).w;
  }
}

export function vectorAt(array: ArrayLike<number>, start: number): Vector3 {
  return { x: array[start], y: array[start + 1], z: array[start + 2] };
}

export function plus(a: Vector3, b: Vector3, times = 1): Vector3 {
  return { x: a.x + times * b.x, y: a.y + times * b.y, z: a.z + times * b.z };
}

function cross(a: Vector3, b: Vector3): Vector3 {
  return { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x };
}

function dot(a: Vector3, b: Vector3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function inverse(rotation: Quaternion): Quaternion {
  return { ...rotation, w: -rotation.w };
}

export function turned(vector: Vector3, rotation: Quaternion): Vector3 {
  const swing = cross(rotation, vector);
  return plus(plus(vector, swing, 2 * rotation.w), cross(rotation, swing), 2);
}

/** The nine entries of a linear map. */
function tensorOf(map: (vector: Vector3) => Vector3): number[] {
  return NAMES.map((name) => map({ ...ZERO, [name]: 1 })).flatMap(({ x, y, z }) => [x, y, z]);
}

function times(tensor: number[], vector: Vector3): Vector3 {
  const [x, y, z] = [0, 3, 6].map((at) =>
    dot({ x: tensor[at], y: tensor[at + 1], z: tensor[at + 2] }, vector),
  );
  return { x, y, z };
}

export function massPropertiesOf<D extends Dimension>(body: RigidBody, dimension: D): MassProperties<D> {
  if (dimension === 3) return solidMassOf(body) as MassProperties<D>;
  const [mass, inertia] = [body.mass(), body.principalInertia()];
  return { mass, centerOfGravity: body.localCom(), inertia: inertia || mass } as unknown as MassProperties<D>;
}

function solidMassOf(body: RigidBody): MassProperties {
  const [mass, moments, frame] = [body.mass(), body.principalInertia(), body.principalInertiaLocalFrame()];
  const momentum = (spin: Vector3): Vector3 => {
    const along = turned(spin, inverse(frame));
    // To Rapier, no inertia means that the body cannot be turned, which shows as a lock.
    for (const name of NAMES) along[name] *= moments[name] || mass;
    return turned(along, frame);
  };
  return { mass, centerOfGravity: body.localCom(), inertia: tensorOf(momentum) };
}

/** The principal moments of a tensor, and the rotation from their axes to the body's, by Jacobi's method. */
export function principalAxes(inertia: number[]): { moments: Vector3; frame: Quaternion } {
  let frame = UNTURNED;
  const entry = (a: keyof Vector3, b: keyof Vector3): number => {
    const [p, q] = [a, b].map((name) => turned({ ...ZERO, [name]: 1 }, frame));
    return dot(p, times(inertia, q));
  };
  for (let round = 0; round < 24; round++) {
    const [about, a, b] = [0, 1, 2].map((offset) => NAMES[(round + offset) % 3]);
    const half = 0.25 * Math.atan((2 * entry(a, b)) / (entry(a, a) - entry(b, b))) || 0;
    const [axis, cos] = [{ ...ZERO, [about]: Math.sin(half) }, Math.cos(half)];
    frame = {
      ...plus(plus(cross(frame, axis), axis, frame.w), frame, cos),
      w: frame.w * cos - frame[about] * axis[about],
    };
  }
  return { moments: { x: entry('x', 'x'), y: entry('y', 'y'), z: entry('z', 'z') }, frame };
}

/** A 32-bit hash, to tell when Rapier's numbers have changed without keeping them. */
export class Hash {
  static readonly #number = new Float32Array(1);
  static readonly #bits = new Int32Array(Hash.#number.buffer);
  value = 0;

  add(number: number): this {
    Hash.#number[0] = number;
    const mixed = Math.imul(this.value ^ Hash.#bits[0], 0x9e3779b1);
    this.value = (mixed ^ (mixed >>> 15)) + 1;
    return this;
  }

  addAll(value: Vector2 | Vector3 | Quaternion | number | null): this {
    if (typeof value === 'number' || value === null) return this.add(value ?? 0);
    const { x, y, z = 0, w = 0 } = value as Quaternion;
    return this.add(x).add(y).add(z).add(w);
  }
}
