import type { RawWater } from '../generated/core.js';
import { core } from './core.js';
import { Handle, snapshot } from './handle.js';
import { guarded, rethrowing } from './height-field.js';
import type { WaterOptions, Wave } from './options.js';
import type { WaterSample } from './results.js';
import type { Vector2, Vector3 } from './space.js';

/**
 * The water of a world, in 2D or 3D. It never changes: `with` makes another.
 *
 * ```ts
 * const water = new Water({ fluid: 'sea', sea: { significantHeight: 1.5, peakPeriod: 6 } });
 * console.log(water.sample({ x: 10, y: 0, z: 4 }, 60).height);
 * ```
 */
export class Water {
  /** What it was made from. */
  readonly options: Readonly<WaterOptions>;
  /** The fluid's density, in kg/m³. */
  declare readonly fluid: number;
  /** The height of the mean surface. */
  declare readonly level: number;
  /** In m/s². */
  declare readonly gravity: number;
  /** The seconds over which `waves` grow to their amplitudes, as (1 − cos(π·t / ramp)) / 2; 0 if they do not. */
  declare readonly ramp: number;
  /** Every wave, those of the random sea included, with its ω as seen when drifting with the current. */
  declare readonly waves: readonly Readonly<Required<Wave> & { angularFrequency: number }>[];
  readonly #handle: Handle<RawWater>;

  constructor(options: WaterOptions = {}) {
    this.options = snapshot(options);
    this.#handle = new Handle('water', new core.exports.RawWater(guarded(this.options)));
    Object.assign(this, this.raw.describe());
    // Hidden from the check for unknown keys, so that these waves can be given to other water.
    for (const wave of this.waves) Object.defineProperty(wave, 'angularFrequency', { enumerable: false });
  }

  /** @internal */
  static from(water: Water | WaterOptions = {}): Water {
    return water instanceof Water ? water : new Water(water);
  }

  /** The same water, but for these changes. */
  with(changes: WaterOptions): Water {
    return new Water({ ...this.options, ...changes });
  }

  /** The water at a point, at a time in seconds. A 2D point lies in z = 0. */
  sample(point: Vector2 | Vector3, time = 0): WaterSample {
    return rethrowing(() => this.raw.sample(point, time) as WaterSample);
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  get raw(): RawWater {
    return this.#handle.raw;
  }
}
