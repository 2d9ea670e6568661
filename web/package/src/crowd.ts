import type { RawCrowd } from '../generated/core.js';
import { bytesOf, decoded, encoded } from './bytes.js';
import { type Arrays, arraysFor, reset } from './arrays.js';
import { core } from './core.js';
import type { FittingKinds, Fittings, FittingsState, Line } from './fittings.js';
import { Handle } from './handle.js';
import { failuresIn, type RawFailure } from './height-field.js';
import { keptLoad, setOn, withLiquids } from './load.js';
import type { BodySettings, Load, LoadChanges, ModelOptions, WaterOptions } from './options.js';
import type { Failure, Forces } from './results.js';
import { Shape } from './shape.js';
import type { Dimension, MassProperties, Vector } from './space.js';
import { Water } from './water.js';
import { WaveModel } from './wave-model.js';

/** Left empty, this is a 3D crowd on flat, fresh water. */
export interface CrowdOptions<D extends Dimension = 3> {
  /** 3 by default. Every shape in the crowd has to match it. */
  dimension?: D;
  /** Flat, fresh water by default. */
  water?: Water | WaterOptions;
  /** See `setOrigin`. */
  origin?: Vector<D>;
}

/** What can be changed about a body of a crowd. */
export interface CrowdChanges<D extends Dimension = 3> extends BodySettings<D>, LoadChanges<D> {
  /**
   * Other bodies that move as one with it, such as cargo that is not sliding, in its own axes. A body much lighter
   * than its load needs this to be steady. Give each of them the force that makes it follow the `acceleration` in
   * its `terms`.
   */
  attached?: MassProperties<D> | null;
  /** The mass of other bodies that hang from it, or roll or slide on it. */
  looseMass?: number;
  /** Bails it out or pours water in, until it has this many m³ aboard. */
  waterAboard?: number;
  /** Each list that is given takes the place of the one that it had. `setFitting` changes a single fitting. */
  fittings?: Fittings<D>;
  /** See `setAsleep`. */
  asleep?: boolean;
}

/**
 * The water's force on many bodies of your own engine, of any shapes, in 2D or 3D. Write each body's motion into the
 * arrays, call `step`, and hold the force and torque that come back for one step of semi-implicit Euler.
 *
 * Vectors are in the world's axes. In 2D a vector is x, y, and a rotation, an angular velocity or a torque is one
 * anticlockwise number. The arrays may have room to spare, and only `add` ever replaces them, with longer ones.
 *
 * ```ts
 * const crowd = new Crowd();
 * const crate = crowd.add(Shape.cuboid(1, 0.4, 1), { density: 650 });
 * crowd.positions.set([0, -0.1, 0], 3 * crate);
 * crowd.step(0, 1 / 60);
 * console.log(crowd.forces[3 * crate + 1]);
 * ```
 */
export class Crowd<D extends Dimension = 3> {
  /** 2 or 3. */
  readonly dimension: D;
  #water: Water;
  #handle: Handle<RawCrowd>;
  /** For each place that has a body. */
  #loads: (Load<D> | undefined)[] = [];
  #arrays: Arrays;
  #failures: readonly Failure[] = [];

  constructor(options: CrowdOptions<D> = {}) {
    this.#handle = new Handle('crowd', new core.exports.RawCrowd(options));
    this.#water = Water.from(options.water);
    this.dimension = options.dimension ?? (3 as D);
    this.#arrays = arraysFor(Float32Array, 0, this.dimension);
  }

  /** Its water. */
  get water(): Water {
    return this.#water;
  }

  /** Changes the water. */
  set water(water: Water | WaterOptions) {
    this.#water = Water.from(water);
  }

  /** How many bodies the arrays cover: one more than the greatest index so far. */
  get places(): number {
    return this.#loads.length;
  }

  /** In: of each shape's origin, from the crowd's origin. */
  get positions(): Float32Array {
    return this.#arrays.positions;
  }

  /** In: quaternions as x, y, z, w, or angles in 2D. */
  get rotations(): Float32Array {
    return this.#arrays.rotations;
  }

  /** In: of each centre of gravity. */
  get velocities(): Float32Array {
    return this.#arrays.velocities;
  }

  /** In: in rad/s. */
  get angularVelocities(): Float32Array {
    return this.#arrays.angularVelocities;
  }

  /** In: what else acts on each body in this step, gravity aside, so that added mass can resist it. */
  get appliedForces(): Float32Array {
    return this.#arrays.appliedForces;
  }

  /** In: the same for torques, about G. */
  get appliedTorques(): Float32Array {
    return this.#arrays.appliedTorques;
  }

  /** Out: the force to hold at each centre of gravity. It leaves out the body's own weight. */
  get forces(): Float32Array {
    return this.#arrays.forces;
  }

  /** Out: the torque about each centre of gravity. */
  get torques(): Float32Array {
    return this.#arrays.torques;
  }

  /** Out: one number for each body, from 0 to 1. */
  get submergedFractions(): Float32Array {
    return this.#arrays.submergedFractions;
  }

  /** The bodies that failed in the last step, in order, and why. */
  get failures(): readonly Failure[] {
    return this.#failures;
  }

  /** The lines that were dropped just before the last step, for their other body had gone: their body and their place. */
  get droppedLines(): { index: number; line: number }[] {
    return this.#handle.raw.dropped_lines() as { index: number; line: number }[];
  }

  /** Adds a body at rest at the origin, and returns its index. That of a removed body is used again. */
  add(shape: Shape<D>, options: Load<D> & ModelOptions<D> & BodySettings<D>): number {
    const index = this.#handle.raw.add(
      Shape.check(shape).raw,
      WaveModel.passedIn(withLiquids(options)),
      this.#water.raw,
    );
    this.#loads[index] = keptLoad(options);
    if (index >= this.submergedFractions.length)
      this.#arrays = arraysFor(Float32Array, Math.ceil(1.25 * index) + 8, this.dimension, this.#arrays);
    reset(this.#arrays, this.dimension, index);
    return index;
  }

  /** Takes a body out. Other bodies keep their indices. */
  remove(index: number): void {
    this.#raw(index).remove(index);
    this.#loads[index] = undefined;
    reset(this.#arrays, this.dimension, index);
  }

  /** Changes what is not in the arrays. If any of the changes is refused, none is made. */
  set(index: number, changes: CrowdChanges<D>): void {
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

  /** Gives a body one more line, and returns its place among that body's. */
  addLine(index: number, line: Line<D>): number {
    return this.#raw(index).add_line(index, line);
  }

  /** A body's fittings, with their forces in the last step. */
  fittings(index: number): FittingsState {
    return this.#raw(index).fittings(index) as FittingsState;
  }

  /**
   * A body that is asleep gets no force, and keeps its submerged fraction and its terms. Its pose is still read, for
   * it may shelter others in its hollow.
   */
  setAsleep(index: number, asleep: boolean): void {
    this.#raw(index).set_asleep(index, asleep);
  }

  /** Asks for a body's `terms` from the next step on, or stops asking. */
  watch(index: number, watched = true): void {
    this.#raw(index).watch(index, watched);
  }

  /** Places the origin of the positions in the water's coordinates, for worlds too large for 32-bit numbers. */
  setOrigin(origin: Vector<D>): void {
    this.#handle.raw.set_origin(origin);
  }

  /** Forgets what contacts did to a body. Call it when its load is deleted. */
  forgetContacts(index: number): void {
    this.#raw(index).forget_contacts(index);
  }

  /**
   * Finds the forces for the step of `dt` seconds that starts at `time`. Call it once for each step of your engine.
   * `substeps` is how many parts the engine takes that step in, holding the force.
   *
   * A fault in one body, such as a NaN, throws nothing: that body gets no force, and is listed in `failures`.
   */
  step(time: number, dt: number, substeps = 1): void {
    this.stepWith((raw, arrays) =>
      raw.step(
        this.#water.raw,
        time,
        dt,
        substeps,
        arrays.positions,
        arrays.rotations,
        arrays.velocities,
        arrays.angularVelocities,
        arrays.appliedForces,
        arrays.appliedTorques,
      ),
    );
  }

  /** @internal `step` returns how many bodies failed. */
  stepWith(step: (raw: RawCrowd, arrays: Arrays) => number): void {
    const [{ raw }, arrays] = [this.#handle, this.#arrays];
    this.#failures = failuresIn(() => (step(raw, arrays) === 0 ? [] : (raw.failures() as RawFailure[])));
    raw.copy_results(arrays.forces, arrays.torques, arrays.submergedFractions);
  }

  /** The force on a watched body in its last step, term by term; `null` if it was not watched, or failed. */
  terms(index: number): Forces<D> | null {
    return this.#raw(index).terms(index) as Forces<D> | null;
  }

  /** What a body is taken to weigh. Your engine has to agree. */
  massProperties(index: number): MassProperties<D> {
    return this.#raw(index).mass_properties(index) as MassProperties<D>;
  }

  /** The water in a body's hollows, in m³. */
  waterAboard(index: number): number {
    return this.#raw(index).water_aboard(index);
  }

  /** The surface of the water aboard each hollow, and of each liquid, as segments to draw in the body's own axes. */
  waterlinesAboard(index: number, up: Vector<D>): [Vector<D>, Vector<D>][][] {
    return this.#raw(index).waterlines_aboard(index, up) as [Vector<D>, Vector<D>][][];
  }

  /** A copy to roll back to, with arrays of its own and all that each body remembers. It shares the water. */
  clone(): Crowd<D> {
    const handle = new Handle('crowd', this.#handle.raw.duplicate());
    const copy = new Crowd({ dimension: this.dimension, water: this.#water });
    copy.free();
    copy.#handle = handle;
    copy.#loads = [...this.#loads];
    copy.#arrays = arraysFor(Float32Array, this.submergedFractions.length, this.dimension, this.#arrays);
    copy.#failures = this.#failures;
    return copy;
  }

  /** Its bodies as bytes, with their shapes and all that they remember. The arrays and the water are yours to keep. */
  snapshot(): Uint8Array<ArrayBuffer> {
    return this.#handle.raw.snapshot_with(encoded(this.#loads)) as Uint8Array<ArrayBuffer>;
  }

  /** Takes the bodies of a snapshot in place of its own. Like `add`, it may replace the arrays with longer ones. */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    this.followRestored(decoded(this.#handle.raw.restore_with(bytesOf(snapshot, 'a snapshot'))));
  }

  /** @internal */
  followRestored(loads: (Load<D> | null)[]): void {
    this.#loads = Array.from(this.#handle.raw.places(), (isUsed, index) =>
      isUsed ? (loads[index] ?? {}) : undefined,
    );
    if (this.places > this.submergedFractions.length)
      this.#arrays = arraysFor(Float32Array, this.places, this.dimension, this.#arrays);
    this.#handle.raw.copy_results(this.forces, this.torques, this.submergedFractions);
    this.#failures = [];
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
  }

  /** @internal */
  get raw(): RawCrowd {
    return this.#handle.raw;
  }

  #raw(index: number): RawCrowd {
    const { raw } = this.#handle;
    if (!this.#loads[index]) throw new Error(`there is no body ${index}: it was removed, or never added`);
    return raw;
  }
}
