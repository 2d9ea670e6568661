import { core } from './core.js';
import { copyOf } from './copy.js';
import { withLiquids } from './load.js';
import type { DensityName, Fluid, Load } from './options.js';
import type { Criterion, Outcome, Rest, RightingCurve } from './results.js';
import { Shape } from './shape.js';
import type { Dimension, MassProperties } from './space.js';

/** Common materials, and their densities in kg/m³. */
export function densities(): Record<DensityName, number> {
  return core.exports.densities() as Record<DensityName, number>;
}

/**
 * A shape with a mass and a centre of gravity: all that decides how it floats. Angles are in radians. Every
 * question but `outcomeIn` throws for a body that sinks.
 *
 * ```ts
 * const log = new Body(Shape.rectangle(1, 1), { density: 'pine' });
 * console.log(log.restIn('fresh').heel); // π/4: it floats on its corner
 * ```
 */
export class Body<D extends Dimension = 3> {
  /** Its shape, which has to outlive it. */
  readonly shape: Shape<D>;
  /** Its mass, G and inertia, for a physics engine. */
  readonly massProperties: MassProperties<D>;
  readonly #load: Load<D>;

  /** `fluid` is what the load's `floatsAt` and `gm` refer to: fresh water by default. */
  constructor(shape: Shape<D>, load: Load<D> & { fluid?: Fluid }) {
    this.shape = Shape.check(shape);
    this.#load = copyOf(withLiquids(load));
    this.massProperties = shape.raw.mass_properties(this.#load) as MassProperties<D>;
  }

  /** What it does when it is let go upright. */
  outcomeIn(fluid: Fluid): Outcome {
    return this.shape.raw.outcome_in(this.#load, fluid) as Outcome;
  }

  /** The rest that it rolls to from upright. */
  restIn(fluid: Fluid): Rest<D> {
    return this.shape.raw.rest_in(this.#load, fluid) as Rest<D>;
  }

  /** Every rest, the lowest in energy first. A neutral family is there once. */
  allRestsIn(fluid: Fluid): Rest<D>[] {
    return this.shape.raw.all_rests_in(this.#load, fluid) as Rest<D>[];
  }

  /** The least metacentric height at zero heel: upright is unstable where it is negative. */
  uprightGmIn(fluid: Fluid): number {
    return this.shape.raw.upright_gm_in(this.#load, fluid);
  }

  /** How far it can be tipped in any direction and still come back dry: from one of its rests, or else `restIn`'s. */
  tippingAngleIn(fluid: Fluid, rest?: Rest<D>): number {
    return this.shape.raw.tipping_angle_in(this.#load, fluid, rest?.up);
  }

  /** The most mass that can be added at G, in kg, before a rim goes under or it sinks. */
  spareLoadIn(fluid: Fluid): number {
    return this.shape.raw.spare_load_in(this.#load, fluid);
  }

  /** Its righting curve at these heels, from −π to π. A fixed trim stays as it is upright. */
  rightingCurveIn(fluid: Fluid, heels: ArrayLike<number>, trim: 'free' | 'fixed' = 'free'): RightingCurve {
    if (typeof heels?.length !== 'number') throw new Error('heels must be a list of angles in radians');
    return this.shape.raw.righting_curve_in(
      this.#load,
      fluid,
      Float64Array.from(heels),
      trim,
    ) as RightingCurve;
  }

  /** The general criteria of the IMO's 2008 Intact Stability Code. This is a design aid, and no approval. */
  imoCriteriaIn(fluid: Fluid, trim: 'free' | 'fixed' = 'free'): Criterion[] {
    return this.shape.raw.imo_criteria_in(this.#load, fluid, trim) as Criterion[];
  }

  /** @internal */
  get load(): Load<D> {
    return this.#load;
  }
}
