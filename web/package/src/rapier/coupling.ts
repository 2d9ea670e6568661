import type { RigidBody } from '@dimforge/rapier3d-compat';
import type { RawCoupling } from '../../generated/core.js';
import { core } from '../core.js';
import { Crowd } from '../crowd.js';
import { Handle } from '../handle.js';
import { rethrowing } from '../height-field.js';
import type { WaterOptions } from '../options.js';
import type { Forces } from '../results.js';
import type { Wrench } from '../space.js';
import type { Water } from '../water.js';
import type { Links } from './links.js';
import { vectorAt } from './math.js';

/** The numbers in a row of an index and two vectors. */
const ROW = 7;

/** A crowd, with the library's loads and sleep for it. */
export class Coupling {
  readonly crowd: Crowd;
  readonly #handle: Handle<RawCoupling>;
  /** Those of the last step's links. */
  #linked: RigidBody[] = [];

  constructor(water?: Water | WaterOptions) {
    this.crowd = new Crowd({ water });
    this.#handle = new Handle('crowd', new core.exports.RawCoupling());
  }

  /** Finds the loads and steps the crowd, whose arrays have been filled. */
  step(
    links: Links,
    indexOf: (body: RigidBody) => number | undefined,
    ...step: [time: number, dt: number, substeps: number]
  ): void {
    const [{ raw }, { crowd }] = [this.#handle, this];
    this.#linked.forEach(
      (body, number) => (body.isValid() && body.isEnabled()) || raw.release(crowd.raw, number),
    );
    this.#linked = links.bodies;
    const [bodies, contacts, joints] = [links.rows(indexOf), links.contacts, links.joints].map(
      (rows) => new Float64Array(rows),
    );
    const laden = raw.attach(crowd.raw, crowd.water.raw, bodies, contacts, joints);
    for (let at = 0; at < laden.length; at += ROW) {
      crowd.velocities.set(laden.subarray(at + 1, at + 4), 3 * laden[at]);
      crowd.angularVelocities.set(laden.subarray(at + 4, at + ROW), 3 * laden[at]);
    }
    crowd.step(...step);
    const { positions, rotations, velocities, angularVelocities, appliedForces, appliedTorques } = crowd;
    raw.record(
      crowd.water.raw,
      ...step,
      positions,
      rotations,
      velocities,
      angularVelocities,
      appliedForces,
      appliedTorques,
    );
  }

  /** The force and torque that make each attached body follow its floater. */
  *shares(): Generator<[RigidBody, Wrench]> {
    const rows = this.#handle.raw.shares(this.crowd.raw);
    for (let at = 0; at < rows.length; at += ROW)
      yield [this.#linked[rows[at]], { force: vectorAt(rows, at + 1), torque: vectorAt(rows, at + 4) }];
  }

  isLaden(index: number): boolean {
    return this.#handle.raw.is_laden(index);
  }

  maySleep(index: number): boolean {
    return this.#handle.raw.may_sleep(this.crowd.raw, index);
  }

  mayStayAsleep(index: number): boolean {
    return this.#handle.raw.may_stay_asleep(this.crowd.raw, index);
  }

  /** A body is watched from the first time that it is asked about. */
  terms(index: number, isNew: boolean): Forces | null {
    const terms = rethrowing(() => this.#handle.raw.terms(this.crowd.raw, index, isNew) as Forces | null);
    this.crowd.watch(index);
    return terms;
  }

  free(): void {
    this.#handle.free();
    this.crowd.free();
  }
}
