import type { Axis, Vector3 } from './space.js';

export function nearestAxis(direction: Vector3): Axis {
  const name = (['x', 'y', 'z'] as const).reduce((a, b) =>
    Math.abs(direction[b]) > Math.abs(direction[a]) ? b : a,
  );
  return direction[name] < 0 ? `-${name}` : name;
}
