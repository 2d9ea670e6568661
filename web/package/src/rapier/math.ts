import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { MassProperties, Quaternion, Vector3 } from '../space.js';

export const ZERO: Vector3 = { x: 0, y: 0, z: 0 };
const NAMES = ['x', 'y', 'z'] as const;
export const UNTURNED: Quaternion = { ...ZERO, w: 1 };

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

export function massPropertiesOf(body: RigidBody): MassProperties {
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
