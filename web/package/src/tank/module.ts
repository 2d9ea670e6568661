import type { RawWater } from '../../generated/tank.js';
import { guarded } from '../height-field.js';
import { LazyModule } from '../lazy-module.js';
import type { Water } from '../water.js';

export const engine = new LazyModule(() =>
  Promise.all([import('../../generated/tank.js'), import('../../generated/tank-binary.js')]),
);

/** Lends a copy of the water in this module's memory. */
export function withRaw<T>(water: Water, use: (raw: RawWater) => T): T {
  const raw = new engine.exports.RawWater(guarded(water.options));
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}
