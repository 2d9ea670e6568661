// Every floater's numbers in one flat array, in the 3D form in 2D too.

import type { Dimension } from '../space.js';
import type { Entry } from './entry.js';
import { lifted, quaternionOf, SCRATCH, vectorAt, write } from './math.js';

const EARLIER = new Float64Array(4);

/** A position and a quaternion. `lag` is the share of the last step by which it is behind the body. */
export function writePose(poses: Float64Array, at: number, entry: Entry<Dimension>, lag: number): void {
  const { body, state } = entry;
  const { dimension, positions, rotations } = entry.coupling.crowd;
  write(poses, at, dimension, body.translation(SCRATCH));
  write(poses, at + 3, 4, quaternionOf(body.rotation(SCRATCH)));
  if (lag === 0 || !entry.hasStepped) return;
  for (let axis = 0; axis < dimension; axis++)
    poses[at + axis] += lag * (positions[dimension * state.index + axis] - poses[at + axis]);
  if (dimension === 2) write(EARLIER, 0, 4, quaternionOf(rotations[state.index]));
  let [along, length] = [0, 0];
  for (let part = 0; part < 4; part++) {
    if (dimension === 3) EARLIER[part] = rotations[4 * state.index + part];
    along += EARLIER[part] * poses[at + 3 + part];
  }
  for (let part = 0; part < 4; part++) {
    // A quaternion and its negative are one rotation, and the nearer of them is the short way round.
    poses[at + 3 + part] += lag * ((along < 0 ? -EARLIER[part] : EARLIER[part]) - poses[at + 3 + part]);
    length += poses[at + 3 + part] ** 2;
  }
  for (let part = 0; part < 4; part++) poses[at + 3 + part] /= Math.sqrt(length);
}

export function writeVelocities(rows: Float64Array, at: number, { body }: Entry<Dimension>): void {
  write(rows, at, 3, lifted(body.linvel(SCRATCH)));
  write(rows, at + 3, 3, lifted(body.angvel(SCRATCH)));
}

export function writeForces(
  rows: Float64Array,
  at: number,
  { state: { index }, coupling: { crowd } }: Entry<Dimension>,
): void {
  if (index < 0) return;
  write(rows, at, crowd.dimension, vectorAt(crowd.forces, crowd.dimension * index));
  write(
    rows,
    at + 3,
    3,
    crowd.dimension === 2 ? lifted(crowd.torques[index]) : vectorAt(crowd.torques, 3 * index),
  );
}
