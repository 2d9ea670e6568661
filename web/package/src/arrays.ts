// The flat arrays through which bodies pass to WebAssembly and back.

import type { Dimension } from './space.js';

function widthsIn(dimension: Dimension): Record<keyof Arrays, number> {
  const [vector, rotation, angular] = dimension === 2 ? [2, 1, 1] : [3, 4, 3];
  return {
    positions: vector,
    rotations: rotation,
    velocities: vector,
    angularVelocities: angular,
    appliedForces: vector,
    appliedTorques: angular,
    forces: vector,
    torques: angular,
    submergedFractions: 1,
  };
}

/** How many numbers a body has in each array. */
export const WIDTHS = { 2: widthsIn(2), 3: widthsIn(3) };

type Input =
  'positions' | 'rotations' | 'velocities' | 'angularVelocities' | 'appliedForces' | 'appliedTorques';

export type Arrays<T = Float32Array> = Record<Input | 'forces' | 'torques' | 'submergedFractions', T>;

function namesAndWidths(dimension: Dimension): [keyof Arrays, number][] {
  return Object.entries(WIDTHS[dimension]) as [keyof Arrays, number][];
}

/** New arrays with room for this many bodies, which start with the numbers of the old ones. */
export function arraysFor<T extends Float32Array | Float64Array>(
  Kind: new (length: number) => T,
  room: number,
  dimension: Dimension,
  old?: Arrays<T>,
): Arrays<T> {
  const entries = namesAndWidths(dimension).map(([name, width]) => {
    const array = new Kind(room * width);
    if (old) array.set(old[name]);
    return [name, array];
  });
  return Object.fromEntries(entries) as Arrays<T>;
}

/** Puts a body's numbers at rest at the origin, with no force. */
export function reset(
  arrays: Arrays<Float32Array | Float64Array>,
  dimension: Dimension,
  index: number,
): void {
  for (const [name, width] of namesAndWidths(dimension))
    arrays[name].fill(0, width * index, width * (index + 1));
  if (dimension === 3) arrays.rotations[4 * index + 3] = 1;
}
