import type { Pose, Vector2 } from 'metacenter';

export function plus(a: Vector2, b: Vector2, times = 1): Vector2 {
  return { x: a.x + times * b.x, y: a.y + times * b.y };
}

export function dot(a: Vector2, b: Vector2): number {
  return a.x * b.x + a.y * b.y;
}

export function cross(a: Vector2, b: Vector2): number {
  return a.x * b.y - a.y * b.x;
}

export function distance(a: Vector2, b: Vector2): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

export function turned({ x, y }: Vector2, angle: number): Vector2 {
  return { x: x * Math.cos(angle) - y * Math.sin(angle), y: x * Math.sin(angle) + y * Math.cos(angle) };
}

export function toWorld({ position, rotation }: Pose<2>, point: Vector2): Vector2 {
  return plus(position, turned(point, rotation));
}

export function toBody({ position, rotation }: Pose<2>, point: Vector2): Vector2 {
  return turned(plus(point, position, -1), -rotation);
}

/** From x and y by turns. */
export function pointsOf(flat: readonly number[]): Vector2[] {
  return flat.flatMap((x, index) => (index % 2 ? [] : [{ x, y: flat[index + 1] }]));
}
