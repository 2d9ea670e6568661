import type { RawFloaters } from '../generated/core.js';
import { core } from './core.js';
import type { FittingKinds, Fittings, FittingsState } from './fittings.js';
import { Handle } from './handle.js';
import { failuresIn, type RawFailure } from './height-field.js';
import type { BodySettings, Load, ModelOptions, WaterOptions } from './options.js';
import type { Failure, Forces } from './results.js';
import { Shape } from './shape.js';
import type { MassProperties } from './space.js';
import { Water } from './water.js';
import { WaveModel } from './wave-model.js';

/** What can be changed about a body of a batch. */
export interface FloaterChanges extends BodySettings {
  /**
   * Other bodies that move as one with it, such as cargo that is not sliding, in its own axes. A body much lighter
   * than its load needs this to be steady. Give each of them the force that makes it follow the `acceleration` in
   * `forcesOn`.
   */
  attached?: MassProperties | null;
  /** The mass of other bodies that hang from it, or roll or slide on it. */
  looseMass?: number;
  /** Bails it out or pours water in, until it has this many m³ aboard. */
  waterAboard?: number;
  /** Each list that is given takes the place of the one that it had. `setFitting` changes a single fitting. */
  fittings?: Fittings;
  /** A body that is asleep is left out of each step, and gets no force. */
  asleep?: boolean;
}

function grown(array: Float64Array, length: number): Float64Array {
  const longer = new Float64Array(length);
  longer.set(array);
  return longer;
}

/**
 * The water's force on the 3D bodies of your own engine, a batch at a time. Write each body's motion into the arrays,
 * call `step`, and hold the force and torque that come back for one step of semi-implicit Euler.
 *
 * Vectors are in the world's axes. `add` may replace the arrays with longer ones. `Crowd` does the same job faster,
 * in 32-bit numbers, and in 2D as well.
 *
 * ```ts
 * const floaters = new Floaters();
 * const crate = floaters.add(Shape.cuboid(1, 0.4, 1), { density: 650 });
 * floaters.positions.set([0, -0.1, 0], 3 * crate);
 * floaters.step(0, 1 / 60);
 * console.log(floaters.forces[3 * crate + 1]);
 * ```
 */
export class Floaters {
  #water: Water;
  readonly #handle: Handle<RawFloaters>;
  readonly #inUse: boolean[] = [];
  readonly #spare: number[] = [];
  #inputs: Float64Array[] = Array.from({ length: 6 }, () => new Float64Array());
  #results: Float64Array = new Float64Array();
  #outputs: Float64Array[] = [this.#results, this.#results, this.#results];

  constructor(water?: Water | WaterOptions) {
    this.#water = Water.from(water);
    this.#handle = new Handle('batch of floaters', new core.exports.RawFloaters());
  }

  /** Its water. */
  get water(): Water {
    return this.#water;
  }

  /** Changes the water. */
  set water(water: Water | WaterOptions) {
    this.#water = Water.from(water);
  }

  /** In: of each shape's origin, as x, y, z. */
  get positions(): Float64Array {
    return this.#inputs[0];
  }

  /** In: quaternions, as x, y, z, w. */
  get rotations(): Float64Array {
    return this.#inputs[1];
  }

  /** In: of each centre of gravity. */
  get velocities(): Float64Array {
    return this.#inputs[2];
  }

  /** In: in rad/s. */
  get angularVelocities(): Float64Array {
    return this.#inputs[3];
  }

  /** In: what else acts on each body in this step, gravity aside, so that added mass can resist it. */
  get appliedForces(): Float64Array {
    return this.#inputs[4];
  }

  /** In: the same for torques, about G. */
  get appliedTorques(): Float64Array {
    return this.#inputs[5];
  }

  /** Out: the force to hold at each centre of gravity. It leaves out the body's own weight. */
  get forces(): Float64Array {
    return this.#outputs[0];
  }

  /** Out: the torque about it. */
  get torques(): Float64Array {
    return this.#outputs[1];
  }

  /** Out: one number for each body, from 0 to 1. */
  get submergedFractions(): Float64Array {
    return this.#outputs[2];
  }

  /** Adds a body at rest at the origin, and returns its index. That of a removed body is used again. */
  add(shape: Shape, options: Load & ModelOptions & BodySettings): number {
    const index = this.#spare.at(-1) ?? this.#inUse.length;
    this.#handle.raw.add(index, Shape.check(shape).raw, WaveModel.passedIn(options), this.#water.raw);
    this.#spare.pop();
    this.#inUse[index] = true;
    if (index === this.submergedFractions.length) this.#grow(Math.ceil(1.25 * index) + 8);
    for (const array of this.#inputs) if (array !== this.rotations) array.fill(0, 3 * index, 3 * index + 3);
    this.rotations.set([0, 0, 0, 1], 4 * index);
    return index;
  }

  /** Takes a body out. */
  remove(index: number): void {
    this.#raw(index).remove(index);
    this.#inUse[index] = false;
    this.#spare.push(index);
  }

  /** Changes what is not in the arrays. */
  set(index: number, changes: FloaterChanges): void {
    this.#raw(index).set(index, changes);
  }

  /** Changes some values of one of a body's fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    index: number,
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds[Kind]>,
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
    const failed = this.stepQuietly(time, dt, substeps);
    if (failed.length === 0) return;
    const others = failed.length > 1 ? ` (and ${failed.length - 1} more)` : '';
    throw new Error(`body ${failed[0].index}${others}: ${failed[0].message}`, { cause: failed[0].cause });
  }

  /** @internal */
  stepQuietly(time: number, dt: number, substeps: number): Failure[] {
    const { raw } = this.#handle;
    const [positions, rotations, velocities, spins, forces, torques] = this.#inputs;
    raw.set_motion(positions, rotations, velocities, spins, forces, torques);
    return failuresIn(() =>
      raw.step(this.#water.raw, time, dt, substeps, this.#results) === 0
        ? []
        : (raw.failures() as RawFailure[]),
    );
  }

  /** The force on a body in its last step, term by term; `null` if that failed. */
  forcesOn(index: number): Forces | null {
    return this.#raw(index).forces(index) as Forces | null;
  }

  /** What a body is taken to weigh. Your engine has to agree. */
  massProperties(index: number): MassProperties {
    return this.#raw(index).mass_properties(index) as MassProperties;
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
    if (this.#inUse[index] !== true)
      throw new Error(`there is no body ${index}: it was removed, or never added`);
    return raw;
  }

  #grow(room: number): void {
    this.#inputs = this.#inputs.map((array, place) => grown(array, (place === 1 ? 4 : 3) * room));
    this.#results = new Float64Array(7 * room);
    this.#outputs = this.#outputs.map((old, place) => {
      const view = this.#results.subarray(3 * place * room, 3 * (place + 1) * room);
      view.set(old);
      return view;
    });
  }
}
