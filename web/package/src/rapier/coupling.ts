import type { RawCoupling } from '../../generated/core.js';
import { core } from '../core.js';
import { Crowd } from '../crowd.js';
import { Handle } from '../handle.js';
import { rethrowing } from '../height-field.js';
import type { WaterOptions } from '../options.js';
import type { Forces, Splash } from '../results.js';
import { SharedShapes } from '../shared-shapes.js';
import type { Dimension, Wrench } from '../space.js';
import type { Water } from '../water.js';
import type { RigidBody } from './engine.js';
import type { Links } from './links.js';
import { vectorAt } from './math.js';

/** The bits of a body's flags. */
export const [MUST_WAKE, MAY_STAY_ASLEEP, IS_LADEN] = [1, 2, 4];
/** The numbers in a row of an index and two vectors. */
const ROW = 7;

/** A crowd, with the library's loads, sleep and splashes for it: all that the floaters of one world share. */
export class Coupling<D extends Dimension> {
  readonly crowd: Crowd<D>;
  readonly shapes = new SharedShapes<D>();
  readonly time: () => number;
  /** Those of the last step's links. */
  linked: (RigidBody | null)[] = [];
  readonly #handle: Handle<RawCoupling>;

  constructor(dimension: D, water: Water | WaterOptions | undefined, time: () => number) {
    [this.crowd, this.time] = [new Crowd({ dimension, water }), time];
    this.#handle = new Handle('crowd', new core.exports.RawCoupling(this.crowd.raw));
  }

  get raw(): RawCoupling {
    return this.#handle.raw;
  }

  /** Finds the loads and steps the crowd, whose arrays have been filled. Returns each body's flags. */
  step(
    links: Links,
    indexOf: (body: RigidBody) => number | undefined,
    dt: number,
    substeps: number,
  ): Uint8Array {
    const { raw, crowd } = this;
    this.linked.forEach(
      (body, number) => (body?.isValid() && body.isEnabled()) || raw.release(crowd.raw, number),
    );
    links.find();
    this.linked = links.bodies;
    const [bodies, contacts, joints] = [links.rows(crowd.dimension, indexOf), links.contacts, links.joints];
    raw.link(new Float64Array(bodies), new Float64Array(contacts), new Float64Array(joints));
    crowd.stepWith(
      (stepped, { positions, rotations, velocities, angularVelocities, appliedForces, appliedTorques }) =>
        raw.step(
          stepped,
          crowd.water.raw,
          this.time(),
          dt,
          substeps,
          positions,
          rotations,
          velocities,
          angularVelocities,
          appliedForces,
          appliedTorques,
        ),
    );
    return raw.flags();
  }

  /** The force and torque that make each attached body follow its floater. */
  *shares(): Generator<[RigidBody, Wrench]> {
    const rows = this.raw.shares();
    for (let at = 0; at < rows.length; at += ROW)
      yield [this.linked[rows[at]]!, { force: vectorAt(rows, at + 1), torque: vectorAt(rows, at + 4) }];
  }

  splashes(): Splash<number>[] {
    return this.raw.splashes() as Splash<number>[];
  }

  /** A body is watched from the first time that it is asked about. */
  terms(index: number, isNew: boolean): Forces<D> | null {
    const terms = rethrowing(() => this.raw.terms(this.crowd.raw, index, isNew) as Forces<D> | null);
    this.crowd.watch(index);
    return terms;
  }

  free(): void {
    this.#handle.free();
    this.crowd.free();
  }
}
