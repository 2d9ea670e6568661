import { readFileSync } from 'node:fs';
import { expect } from 'vitest';

export const ROOT = new URL('../../../', import.meta.url);

export function read(path) {
  return readFileSync(new URL(path, ROOT));
}

export function run(tank, seconds) {
  for (let frame = 0; frame < 20 * seconds; frame++) tank.advance(0.05);
}

export function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThanOrEqual(share);
}

export const vector = (x, y, z) => ({ x, y, z });
