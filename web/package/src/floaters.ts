import type { RawFloaters } from '../generated/core.js';
import { type Arrays, arraysFor, reset } from './arrays.js';
import { core } from './core.js';
import type { FittingKinds, Fittings, FittingsState } from './fittings.js';
import { Handle } from './handle.js';
import { failuresIn, type RawFailure } from './height-field.js';
import { keptLoad, setOn, withLiquids } from './load.js';
import type { BodySettings, Load, LoadChanges, ModelOptions, WaterOptions } from './options.js';
import type { Failure, Forces } from './results.js';
import { Shape } from './shape.js';
import type { Dimension, MassProperties } from './space.js';
import { Water } from './water.js';
import { WaveModel } from './wave-model.js';

/** What can be changed about a body of a batch. */
export interface FloaterChanges<D extends Dimension = 3> extends BodySettings<D> {
  /**
   * Other bodies that move as one with it, such as cargo that is not sliding, in its own axes. A body much lighter
   * than its load needs this to be steady. Give each of them the force that makes it follow the `acceleration` in
   * `forcesOn`.
   */
  attached?: MassProperties<D> | null;
  /** The mass of other bodies that hang from it, or roll or slide on it. */
  looseMass?: number;
  /** Bails it out or pours water in, until it has this many m³ aboard. */
  waterAboard?: number;
  /** Each list that is given takes the place of the one that it had. `setFitting` changes a single fitting. */
  fittings?: Fittings<D>;
  /** A body that is asleep is left out of each step, and gets no force. */
  asleep?: boolean;
}

/** Its load and its resistance can change too. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- it adds to the declaration above
export interface FloaterChanges<D extends Dimension = 3> extends LoadChanges<D> {}

/**
 * The water's force on the bodies of your own engine, a batch at a time. Write each body's motion into the arrays,
 * call `step`, and hold the force and torque that come back for one step of semi-implicit Euler.
 *
 * Vectors are in the world's axes. `add` may replace the arrays with longer ones. They are laid out as those of
 * `Crowd` are, which does the same job faster, in 32-bit numbers.
 *
 * ```ts
 * const floaters = new Floaters();
 * const crate = floaters.add(Shape.cuboid(1, 0.4, 1), { density: 650 });
 * floaters.positions.set([0, -0.1, 0], 3 * crate);
 * floaters.step(0, 1 / 60);
 * console.log(floaters.forces[3 * crate + 1]);
 * ```
 */
export class Floaters<D extends Dimension = 3> {
  /** 2 or 3. */
  readonly dimension: D;
  #water: Water;
  readonly #handle: Handle<RawFloaters>;
  /** For each place that has a body. */
  readonly #loads: (Load<D> | undefined)[] = [];
  readonly #spare: number[] = [];
  #arrays: Arrays<Float64Array>;
  /** The three arrays of results are views of this one. */
  #results = new Float64Array();

  constructor(water?: Water | WaterOptions);
  constructor(water: Water | WaterOptions | undefined, options: { dimension: D });
  constructor(water?: Water | WaterOptions, options: { dimension?: D } = {}) {
    this.#water = Water.from(water);
    this.#handle = new Handle('batch of floaters', new core.exports.RawFloaters(options));
    this.dimension = options.dimension ?? (3 as D);
    this.#arrays = arraysFor(Float64Array, 0, this.dimension);
  }

  /** Its water. */
  get water(): Water {
    return this.#water;
  }

  /** Changes the water. */
  set water(water: Water | WaterOptions) {
    this.#water = Water.from(water);
  }

  /** In: of each shape's origin. */
  get positions(): Float64Array {
    return this.#arrays.positions;
  }

  /** In: quaternions as x, y, z, w, or angles in 2D. */
  get rotations(): Float64Array {
    return this.#arrays.rotations;
  }

  /** In: of each centre of gravity. */
  get velocities(): Float64Array {
    return this.#arrays.velocities;
  }

  /** In: in rad/s. */
  get angularVelocities(): Float64Array {
    return this.#arrays.angularVelocities;
  }

  /** In: what else acts on each body in this step, gravity aside, so that added mass can resist it. */
  get appliedForces(): Float64Array {
    return this.#arrays.appliedForces;
  }

  /** In: the same for torques, about G. */
  get appliedTorques(): Float64Array {
    return this.#arrays.appliedTorques;
  }

  /** Out: the force to hold at each centre of gravity. It leaves out the body's own weight. */
  get forces(): Float64Array {
    return this.#arrays.forces;
  }

  /** Out: the torque about it. */
  get torques(): Float64Array {
    return this.#arrays.torques;
  }

  /** Out: one number for each body, from 0 to 1. */
  get submergedFractions(): Float64Array {
    return this.#arrays.submergedFractions;
  }

  /** Adds a body at rest at the origin, and returns its index. That of a removed body is used again. */
  add(shape: Shape<D>, options: Load<D> & ModelOptions<D> & BodySettings<D>): number {
    const index = this.#spare.at(-1) ?? this.#loads.length;
    this.#handle.raw.add(
      index,
      Shape.check(shape).raw,
      WaveModel.passedIn(withLiquids(options)),
      this.#water.raw,
    );
    this.#spare.pop();
    this.#loads[index] = keptLoad(options);
    if (index === this.submergedFractions.length) this.#grow(Math.ceil(1.25 * index) + 8);
    reset(this.#arrays, this.dimension, index);
    return index;
  }

  /** Takes a body out. */
  remove(index: number): void {
    this.#raw(index).remove(index);
    this.#loads[index] = undefined;
    this.#spare.push(index);
  }

  /** Changes what is not in the arrays. */
  set(index: number, changes: FloaterChanges<D>): void {
    const raw = this.#raw(index);
    this.#loads[index] = setOn(this.#loads[index]!, changes, (passed) =>
      raw.set(index, passed, this.#water.raw),
    );
  }

  /** Changes some values of one of a body's fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    index: number,
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds<D>[Kind]>,
  ): void {
    this.#raw(index).set_fitting(index, kind, fitting, changes);
  }

  /** A body's fittings, with their forces in the last step. A line between two bodies needs a `Crowd`. */
  fittings(index: number): FittingsState {
    return this.#raw(index).fittings(index) as FittingsState;
  }

  /** Forgets what contacts did to a body. Call it when its load is deleted. */
  forgetContacts(index: number): void {
    this.#raw(index).forget_contacts(index);
  }

  /**
   * Finds the forces for the step of `dt` seconds that starts at `time`. Call it once for each step of your engine.
   * `substeps` is how many parts the engine takes that step in, holding the force.
   *
   * A body that fails, for a NaN say, gets no force. The others get theirs, and then the error is thrown.
   */
  step(time: number, dt: number, substeps = 1): void {
    const failed = this.#stepQuietly(time, dt, substeps);
    if (failed.length === 0) return;
    const others = failed.length > 1 ? ` (and ${failed.length - 1} more)` : '';
    throw new Error(`body ${failed[0].index}${others}: ${failed[0].message}`, { cause: failed[0].cause });
  }

  #stepQuietly(time: number, dt: number, substeps: number): Failure[] {
    const { raw } = this.#handle;
    const { positions, rotations, velocities, angularVelocities, appliedForces, appliedTorques } =
      this.#arrays;
    raw.set_motion(positions, rotations, velocities, angularVelocities, appliedForces, appliedTorques);
    return failuresIn(() =>
      raw.step(this.#water.raw, time, dt, substeps, this.#results) === 0
        ? []
        : (raw.failures() as RawFailure[]),
    );
  }

  /** The force on a body in its last step, term by term; `null` if that failed. */
  forcesOn(index: number): Forces<D> | null {
    return this.#raw(index).forces(index) as Forces<D> | null;
  }

  /** What a body is taken to weigh. Your engine has to agree. */
  massProperties(index: number): MassProperties<D> {
    return this.#raw(index).mass_properties(index) as MassProperties<D>;
  }

  /** The water in a body's hollows, in m³. */
  waterAboard(index: number): number {
    return this.#raw(index).water_aboard(index);
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }

  #raw(index: number): RawFloaters {
    const { raw } = this.#handle;
    if (!this.#loads[index]) throw new Error(`there is no body ${index}: it was removed, or never added`);
    return raw;
  }

  #grow(room: number): void {
    const arrays = arraysFor(Float64Array, room, this.dimension, this.#arrays);
    this.#results = new Float64Array([...arrays.forces, ...arrays.torques, ...arrays.submergedFractions]);
    let start = 0;
    for (const name of ['forces', 'torques', 'submergedFractions'] as const)
      arrays[name] = this.#results.subarray(start, (start += arrays[name].length));
    this.#arrays = arrays;
  }
}
