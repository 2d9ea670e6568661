import type { Vector2 } from 'metacenter';
import simplify from 'simplify-js';
import { MOST_CORNERS } from '../settings';
import { cross, distance, plus } from './plane';

/** An outline is shrunk to this if it is larger, so that it can turn in the tank. */
const LARGEST = 4;
/** How far, in metres, an outline may be moved so that a link can hold it. The least that will do is taken. */
const TOLERANCES = [0.0005, 0.001, 0.002, 0.004];

export function area(ring: Vector2[]): number {
  return (
    Math.abs(ring.reduce((sum, point, index) => sum + cross(point, ring[(index + 1) % ring.length]), 0)) / 2
  );
}

function simplified(ring: Vector2[]): Vector2[] {
  for (const tolerance of TOLERANCES) {
    const kept = simplify([...ring, ring[0]], tolerance, true).slice(0, -1);
    if (kept.length <= MOST_CORNERS) return kept;
  }
  throw new Error(
    `It needs more than ${MOST_CORNERS} corners to keep its shape, which is the most that this page takes.`,
  );
}

/** To the millimetre, about its middle, as a link holds it. It is enlarged by no more than `most`. */
export function fitted(ring: Vector2[], most: number): number[] {
  const middle = ring.reduce((sum, point) => plus(sum, point, 1 / ring.length), { x: 0, y: 0 });
  const reach = ring.reduce((farthest, point) => Math.max(farthest, distance(point, middle)), 0);
  const scale = Math.min(most, (0.5 * LARGEST) / reach);
  return simplified(ring.map((point) => plus({ x: 0, y: 0 }, plus(point, middle, -1), scale)))
    .flatMap(({ x, y }) => [x, y])
    .map((at) => Math.round(1000 * at) / 1000);
}

/** The outside of the largest piece of an SVG drawing or a CSV list, at the tank's size, and what was changed. */
export async function outlineOf(file: File): Promise<{ outline: number[]; notes: string[] }> {
  const shape = await (await import('metacenter/files')).readOutline(file.name, file);
  const rings = shape.toRings().sort((a, b) => area(b) - area(a));
  const notes = shape.repairs.map((repair) => `${file.name}: ${repair}.`);
  shape.free();
  if (rings.length > 1)
    notes.push(`${file.name} has holes or several pieces. Only its largest outline floats here.`);
  return { outline: fitted(rings[0], Infinity), notes };
}
