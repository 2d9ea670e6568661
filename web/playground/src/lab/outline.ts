import type { Vector2 } from 'metacenter';
import { notify } from '../dom';
import { MOST_CORNERS } from '../settings';
import { cross, distance, plus } from './plane';

/** An outline is shrunk to this if it is larger, so that it can turn in the tank. */
const LARGEST = 4;

export function area(ring: Vector2[]): number {
  return (
    Math.abs(ring.reduce((sum, point, index) => sum + cross(point, ring[(index + 1) % ring.length]), 0)) / 2
  );
}

/** With no more corners than a link holds. */
export function thinned(ring: Vector2[]): Vector2[] {
  const every = Math.ceil(ring.length / MOST_CORNERS);
  return ring.filter((_, index) => index % every === 0);
}

/** To the millimetre, about its middle, as a link holds it. It is enlarged by no more than `most`. */
export function fitted(ring: Vector2[], most: number): number[] {
  const middle = ring.reduce((sum, point) => plus(sum, point, 1 / ring.length), { x: 0, y: 0 });
  const scale = Math.min(most, (0.5 * LARGEST) / Math.max(...ring.map((point) => distance(point, middle))));
  return ring
    .flatMap(({ x, y }) => [x - middle.x, y - middle.y])
    .map((at) => Math.round(1000 * scale * at) / 1000);
}

/** The outside of the largest piece of an SVG drawing or a CSV list, at the tank's size. */
export async function outlineOf(file: File): Promise<number[]> {
  const shape = await (await import('metacenter/files')).readOutline(file.name, file);
  const rings = shape.toRings().sort((a, b) => area(b) - area(a));
  if (shape.repairs.length > 0) notify(`${file.name}: ${shape.repairs.join('; ')}.`);
  shape.free();
  if (rings.length > 1)
    notify(`${file.name} has holes or several pieces. Only its largest outline floats here.`);
  return fitted(thinned(rings[0]), Infinity);
}
