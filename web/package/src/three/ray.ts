import { type Box3, type Raycaster, Vector3 } from 'three';
import type { Water } from '../water.js';

const MOST_SAMPLES = 4096;
/** Samples are asked for this many at a time, since most rays end soon. */
const RUN = 64;

/** The distance at which a ray first crosses the surface inside a box, looking at it every `spacing` metres. */
export function distanceTo(
  water: Water,
  time: number,
  { ray, near, far }: Raycaster,
  box: Box3,
  spacing: number,
): number | undefined {
  let [from, to] = [near, far];
  for (const axis of ['x', 'y', 'z'] as const) {
    const ends = [box.min, box.max].map((corner) => (corner[axis] - ray.origin[axis]) / ray.direction[axis]);
    [from, to] = [Math.max(from, Math.min(...ends)), Math.min(to, Math.max(...ends))];
  }
  if (!(from < to)) return undefined;
  const point = new Vector3();
  const areUnder = (distances: number[]): boolean[] => {
    const points = distances.flatMap((distance) => ray.at(distance, point).setY(water.level).toArray());
    return Array.from(water.heights(points, time), (height, at) => ray.at(distances[at], point).y < height);
  };
  const count = Math.min(Math.ceil((to - from) / spacing), MOST_SAMPLES);
  for (let first = 0; first < count; first += RUN) {
    const distances = Array.from(
      { length: Math.min(RUN, count - first) + 1 },
      (_, at) => from + ((to - from) * (first + at)) / count,
    );
    const sides = areUnder(distances);
    const past = sides.indexOf(!sides[0]);
    if (past < 0) continue;
    let [before, after] = distances.slice(past - 1);
    for (let round = 0; round < 30; round++) {
      const middle = (before + after) / 2;
      [before, after] = areUnder([middle])[0] === sides[0] ? [middle, after] : [before, middle];
    }
    return after;
  }
  return undefined;
}
