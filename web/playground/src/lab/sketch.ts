import type { Vector2 } from 'metacenter';
import { notify } from '../dom';
import type { Easel } from './easel';
import { area, fitted } from './outline';
import { COLORS } from './paint';
import { cross, distance, plus } from './plane';

const SPACING = 0.07;
const STRIDE = 0.2;
const ARROWS: Record<string, Vector2 | undefined> = {
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
};

/** A hand overshoots where it began. Wherever the line crosses itself, the larger of its two loops is kept. */
function untangled(ring: Vector2[]): Vector2[] {
  for (let first = 0; first < ring.length; first++) {
    for (let second = first + 2; second < ring.length - (first ? 0 : 1); second++) {
      const [along, other] = [first, second].map((index) =>
        plus(ring[(index + 1) % ring.length], ring[index], -1),
      );
      const apart = plus(ring[second], ring[first], -1);
      const [here, there] = [
        cross(apart, other) / cross(along, other),
        cross(apart, along) / cross(along, other),
      ];
      if (!(here >= 0 && here <= 1 && there >= 0 && there <= 1)) continue;
      const crossing = plus(ring[first], along, here);
      const inner = [crossing, ...ring.slice(first + 1, second + 1)];
      const outer = [crossing, ...ring.slice(second + 1), ...ring.slice(0, first + 1)];
      const kept = area(inner) > area(outer) ? inner : outer;
      return untangled(
        kept.filter((point, index) => distance(point, kept[(index + 1) % kept.length]) > 0.003),
      );
    }
  }
  return ring;
}

/** An outline being drawn: in one stroke, or corner by corner with taps or keys. */
export class Sketch {
  readonly #points: Vector2[] = [];
  #cursor: Vector2;
  #stroke?: number;

  constructor(start: Vector2) {
    this.#cursor = start;
  }

  press(point: Vector2): void {
    this.#stroke = 0;
    this.#add(point);
  }

  move(point: Vector2): void {
    this.#cursor = point;
    if (this.#stroke !== undefined && this.#add(point)) this.#stroke++;
  }

  /** Whether that ends the outline: a long stroke does, and so does a tap on the first corner. */
  lift(): boolean {
    const [drawn, points] = [this.#stroke ?? 0, this.#points];
    this.#stroke = undefined;
    if (drawn > 5) return true;
    const closes = points.length > 3 && distance(points[0], this.#cursor) < STRIDE;
    if (closes) points.pop();
    return closes;
  }

  handles(key: string): boolean {
    const way = ARROWS[key];
    if (way) this.#cursor = plus(this.#cursor, way, STRIDE);
    else if (key === ' ') this.#add(this.#cursor);
    else if (key === 'Backspace') this.#points.pop();
    return way !== undefined || key === ' ' || key === 'Backspace';
  }

  outline(): number[] {
    const ring = untangled(this.#points);
    if (ring.length < 3 || area(ring) < 0.02)
      throw new Error('Draw at least three corners, around some area.');
    if (Math.abs(area(this.#points) / area(ring) - 1) > 0.1)
      notify('The line crossed itself, so only its largest loop floats.');
    return fitted(ring, 1);
  }

  paint(easel: Easel): void {
    easel.shape([this.#points], { fill: '#f6cf8e99' });
    easel.line(this.#points, COLORS.ink, 2.5);
    const [first] = this.#points as (Vector2 | undefined)[];
    if (first) {
      easel.line([this.#points.at(-1)!, this.#cursor], COLORS.ink, 1.5, [4, 5]);
      easel.dot(first, 7, { fill: '#ffffff', stroke: COLORS.ink });
    }
    easel.dot(this.#cursor, 4, { fill: COLORS.weight });
  }

  #add(point: Vector2): boolean {
    this.#cursor = point;
    const isNew = this.#points.length === 0 || distance(this.#points.at(-1)!, point) > SPACING;
    if (isNew) this.#points.push(point);
    return isNew;
  }
}
