import type { RawWater } from '../generated/core.js';
import { core } from './core.js';
import { copyOf } from './copy.js';
import { Handle } from './handle.js';
import { guarded, rethrowing } from './height-field.js';
import type { WaterOptions, Wave } from './options.js';
import type { WaterSample } from './results.js';
import type { Vector2, Vector3 } from './space.js';

export function dryLand(zUp = false): WaterSample {
  const [normal, velocity] = [
    { x: 0, y: Number(!zUp), z: Number(zUp) },
    { x: 0, y: 0, z: 0 },
  ];
  return { height: -Infinity, depth: -Infinity, normal, velocity, pressure: 0, density: 0 };
}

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
    this.options = copyOf(options);
    this.#handle = new Handle('water', new core.exports.RawWater(guarded(this.options)));
    const { frequencies, ...described } = this.raw.describe() as { frequencies: number[] };
    Object.assign(this, described);
    // Hidden from the check for unknown keys, so that these waves can be given to other water.
    this.waves.forEach((wave, index) =>
      Object.defineProperty(wave, 'angularFrequency', { value: frequencies[index] }),
    );
  }

  /** @internal */
  static from(water: Water | WaterOptions = {}): Water {
    return water instanceof Water ? water : new Water(water);
  }

  /** The same water, but for these changes. */
  with(changes: WaterOptions): Water {
    return new Water({ ...this.options, ...changes });
  }

  /**
   * Water that goes smoothly from this one to the next in the `seconds` after the time `start`, and is exactly the next
   * from then on. The waves, the level, the fluid, the current and the wind all blend. A height field cannot.
   */
  blendTo(next: Water | WaterOptions, start: number, seconds: number): Water {
    const { heightField, heightGrid } = this.options;
    const from = { ...(this.raw.held_at(start) as WaterOptions), heightField, heightGrid };
    return new Water({ ...(next instanceof Water ? next.options : next), blend: { from, start, seconds } });
  }

  /** The water at a point, at a time in seconds. A 2D point lies in z = 0. */
  sample(point: Vector2 | Vector3, time = 0): WaterSample {
    return rethrowing(
      () => (this.raw.sample(point, time) as WaterSample | null) ?? dryLand(this.options.zUp),
    );
  }

  /** The surface's height over or under each point, from a flat list of x, y and z. It is −Infinity on dry land. */
  heights(points: ArrayLike<number>, time = 0): Float64Array {
    if (typeof points?.length !== 'number' || typeof (points[0] ?? 0) !== 'number')
      throw new Error('points must be a flat list of numbers: x, y and z for each');
    return rethrowing(() => this.raw.heights(points as Float64Array, time));
  }

  /** The waves frozen at a time, as far grown and blended as they then are: all that a shader of your own needs. */
  wavesAt(time: number): Required<Wave>[] {
    return this.raw.waves_at(time) as Required<Wave>[];
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  levelAt(time: number): number {
    return (this.raw.held_at(time) as { level: number }).level;
  }

  /** @internal The options to put in a snapshot. A surface of the user's own stays theirs to keep. */
  get saved(): WaterOptions | undefined {
    const isPlain = ({ heightField, heightGrid, pools = [] }: WaterOptions): boolean =>
      !heightField && !heightGrid && pools.every((pool) => isPlain(pool.water));
    return isPlain(this.options) ? this.options : undefined;
  }

  /** @internal */
  restored(saved: WaterOptions | undefined): Water {
    return !saved || JSON.stringify(saved) === JSON.stringify(this.saved) ? this : new Water(saved);
  }

  /** @internal */
  get raw(): RawWater {
    return this.#handle.raw;
  }
}
