import type { RawShape, RawSolver } from '../../generated/seakeeping.js';
import { Body } from '../body.js';
import { copyOf } from '../copy.js';
import { Handle } from '../handle.js';
import { LazyModule } from '../lazy-module.js';
import type { SeaState, WaterOptions } from '../options.js';
import type { Dimension, Vector } from '../space.js';
import { Water } from '../water.js';
import { WaveModel } from '../wave-model.js';
import type { Coefficients, ModeMatrix, NaturalPeriods, SeaResponse } from './results.js';

const engine = new LazyModule(() =>
  Promise.all([import('../../generated/seakeeping.js'), import('../../generated/seakeeping-binary.js')]),
);

/** Nothing here has to be set. */
export interface SolverOptions {
  /** About how many panels to cut, from 20 to 5,000. By default 500, or 100 in 2D. */
  panels?: number;
  /**
   * Heave, roll and pitch are given at least this share of critical damping, which stands for the eddies that the
   * theory leaves out. By default 0.05. It changes the motions and the wave model alone.
   */
  leastDamping?: number;
  /** Whether to look for planes of symmetry, which make a solution several times as quick. By default, yes. */
  useSymmetry?: boolean;
}

function numbers(list: ArrayLike<number>, name: string, unit: string): Float64Array {
  if (typeof list !== 'object' || typeof list?.length !== 'number')
    throw new Error(`${name} must be a list of numbers, in ${unit}`);
  return Float64Array.from(list);
}

/**
 * A body at its rest, with its wet surface cut into panels: linear potential flow in deep water, at zero speed. Its
 * methods work on the calling thread, and may take seconds.
 *
 * A heading is the direction in which waves travel, in radians from forward toward port, so π is a head sea. In 2D it
 * is π/2 or 3π/2.
 *
 * ```ts
 * const solver = await Solver.create(new Body(Shape.cuboid(4, 1, 2), { mass: 4000 }));
 * console.log(solver.natural().heave?.period); // 2.16 s
 * ```
 */
export class Solver<D extends Dimension = 3> {
  /** How many panels were cut. */
  declare readonly panels: number;
  /** What you should know about the answers, a sentence each. */
  declare readonly warnings: readonly string[];
  /** The period of the shortest wave that the panels resolve. Answers for shorter ones cannot be trusted. */
  declare readonly shortestPeriod: number;
  /** M. */
  declare readonly inertia: ModeMatrix;
  /** C, from the exact hydrostatics. */
  declare readonly stiffness: ModeMatrix;
  /** The added mass at infinite frequency, which is what a blow meets. */
  declare readonly addedMassInfinite: ModeMatrix;
  readonly #handle: Handle<RawSolver>;
  readonly #centerOfGravity: Vector<D>;

  private constructor(raw: RawSolver, centerOfGravity: Vector<D>) {
    this.#handle = new Handle('solver', raw);
    this.#centerOfGravity = centerOfGravity;
    Object.assign(this, raw.describe());
  }

  /** At the rest that the body rolls to from upright. Of `water` it takes the fluid and the gravity. */
  static async create<D extends Dimension = 3>(
    body: Body<D>,
    water: Water | WaterOptions = {},
    options: SolverOptions = {},
  ): Promise<Solver<D>> {
    if (!(body instanceof Body)) throw new Error('expected a Body, such as new Body(shape, { mass: 4000 })');
    const given = copyOf([water instanceof Water ? water.options : water, options]);
    const { RawShape, RawSolver } = await engine.load();
    const raw = new RawSolver(body.shape.keptIn<RawShape>(RawShape), body.load, given[0], given[1]);
    return new Solver(raw, copyOf(body.massProperties.centerOfGravity));
  }

  /** The longest periods at which it heaves, rolls and pitches freely. */
  natural(): NaturalPeriods {
    return this.#handle.raw.natural() as NaturalPeriods;
  }

  /** Added mass, damping, wave forces and motions at each of these periods, for waves of each heading. */
  coefficients(periods: ArrayLike<number>, headings: ArrayLike<number>): Coefficients[] {
    return this.#handle.raw.coefficients(
      numbers(periods, 'periods', 'seconds'),
      numbers(headings, 'headings', 'radians'),
    ) as Coefficients[];
  }

  /**
   * Significant motions in this sea for each heading, which takes the place of the sea's own direction, and the
   * acceleration at a point in the shape's axes: G by default. A 2D body meets a sea with no spread.
   */
  inSea(sea: SeaState, headings: ArrayLike<number>, point: Vector<D> = this.#centerOfGravity): SeaResponse[] {
    return this.#handle.raw.in_sea(sea, numbers(headings, 'headings', 'radians'), point) as SeaResponse[];
  }

  /** Fits the model that a body takes as the option `waveModel`. Each call solves it again. */
  waveModel(): WaveModel {
    return WaveModel.fromBytes(this.#handle.raw.wave_model());
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }
}
