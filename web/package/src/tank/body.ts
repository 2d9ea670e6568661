import type { RawTank } from '../../generated/tank.js';
import type { FittingKinds, Fittings, FittingsState, Line } from '../fittings.js';
import type { Handle } from '../handle.js';
import { rethrowing } from '../height-field.js';
import type { BodySettings } from '../options.js';
import type { Forces, Hollow, WaterSample } from '../results.js';
import type { Shape } from '../shape.js';
import type { Angular, Dimension, MassProperties, Pose, Vector, Wrench } from '../space.js';

/** Any Three.js `Object3D`. */
export interface SceneObject {
  /** Three.js's own mark. */
  readonly isObject3D: true;
}

/** A body as it is after the last step. Vectors are in the world's axes. */
export interface BodyState<D extends Dimension = 3> extends Pose<D> {
  /** Of the centre of gravity. */
  velocity: Vector<D>;
  /** In rad/s. */
  angularVelocity: Angular<D>;
  /** The force and torque that you hold on it. */
  applied: Wrench<D>;
  /** What it weighs, and how that is spread. */
  massProperties: MassProperties<D>;
  /** The factor on its own weight. */
  gravityScale: number;
}

/** What can be changed about a body. Whatever is left out stays as it is. */
export interface BodyChanges<D extends Dimension = 3> extends Partial<Pose<D>>, BodySettings<D> {
  /** Of the centre of gravity. */
  velocity?: Vector<D>;
  /** In rad/s. */
  angularVelocity?: Angular<D>;
  /** A force and a torque to hold on it, such as thrust, until you set others. */
  applied?: Partial<Wrench<D>>;
  /** Each list that is given takes the place of the one that it had. `setFitting` changes a single fitting. */
  fittings?: Fittings<D>;
}

/** A body in a tank. */
export class TankBody<D extends Dimension = 3> {
  /** What floats. One that the tank made from an object is freed with the body. */
  readonly shape: Shape<D>;
  /** What the tank moves to match it, if anything. */
  readonly object: SceneObject | undefined;
  /** What is odd about it, if anything: an unlikely density, say, or that it will roll over. */
  readonly warnings: readonly string[];
  /** @internal */
  readonly number: number;
  /** @internal Kept here for drawing, which may outlast the shape. */
  readonly hollows: readonly Hollow<D>[];
  readonly #tank: Handle<RawTank>;

  private constructor(
    tank: Handle<RawTank>,
    number: number,
    shape: Shape<D>,
    warnings: string[],
    object?: SceneObject,
  ) {
    this.#tank = tank;
    this.number = number;
    this.shape = shape;
    this.warnings = warnings;
    this.object = object;
    this.hollows = object ? shape.hollows() : [];
  }

  /** @internal */
  static of<D extends Dimension>(
    tank: Handle<RawTank>,
    number: number,
    shape: Shape<D>,
    warnings: string[],
    object?: SceneObject,
  ): TankBody<D> {
    return new TankBody(tank, number, shape, warnings, object);
  }

  /** Where to draw it: blended between the last two steps, so that it moves smoothly at any frame rate. */
  pose(): Pose<D> {
    return this.#tank.raw.pose(this.number) as Pose<D>;
  }

  /** How it is after the last step. */
  state(): BodyState<D> {
    return this.#tank.raw.state(this.number) as BodyState<D>;
  }

  /** What it weighs, and how that is spread. */
  massProperties(): MassProperties<D> {
    return this.state().massProperties;
  }

  /** Moves it, pushes it or loads it. `waterAboard` bails it out or pours water in, to this many m³. */
  set(changes: BodyChanges<D> & { waterAboard?: number }): void {
    this.#tank.raw.set(this.number, changes);
  }

  /** Changes some values of one of its fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds<D>[Kind]>,
  ): void {
    this.#tank.raw.set_fitting(this.number, kind, fitting, changes);
  }

  /** Gives it a line to another body, in whose axes the line's `to` is. Returns its place among this body's lines. */
  tie(line: Line<D>, toBody: TankBody<D>): number {
    if (!(toBody instanceof TankBody) || toBody.#tank !== this.#tank)
      throw new Error('toBody must be another body of the same tank');
    return this.#tank.raw.tie(this.number, line, toBody.number);
  }

  /** Its fittings, with their forces in the last step. */
  fittings(): FittingsState {
    return this.#tank.raw.fittings(this.number) as FittingsState;
  }

  /** The water's force on it in its last step, term by term; `null` if that failed. */
  forces(): Forces<D> | null {
    return this.#tank.raw.forces(this.number) as Forces<D> | null;
  }

  /** The water in its hollows, in m³. */
  waterAboard(): number {
    return this.#tank.raw.water_aboard(this.number);
  }

  /** The water at a point in its own axes, with its velocity relative to that point: what a propeller meets. */
  waterAt(point: Vector<D>): WaterSample<D> {
    return rethrowing(() => this.#tank.raw.water_at(this.number, point) as WaterSample<D>);
  }
}
