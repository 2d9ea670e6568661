import type { RawTank } from '../../generated/tank.js';
import type { FittingKinds, Fittings, FittingsState, Line } from '../fittings.js';
import type { Handle } from '../handle.js';
import { rethrowing } from '../height-field.js';
import { setOn } from '../load.js';
import type { BodySettings, Load, LoadChanges } from '../options.js';
import type { Forces, Hollow, WaterSample } from '../results.js';
import { Attachment } from '../scene/attachment.js';
import type { SceneObject } from '../scene/frame.js';
import type { Shape } from '../shape.js';
import type { Angular, Dimension, MassProperties, Pose, Vector, Wrench } from '../space.js';
import { dryLand } from '../water.js';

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

/** How a surface grips and bounces. A contact has the geometric mean of the two frictions, and the greater restitution. */
export interface Material {
  /** Coulomb's coefficient: 0.5 by default. */
  friction?: number;
  /** The share of its speed that a body bounces back with: 0 by default. */
  restitution?: number;
}

/** Its load, its resistance and its material can change too. */
export interface BodyChanges<D extends Dimension = 3> extends LoadChanges<D>, Material {}

/** A body in a tank. */
export class TankBody<D extends Dimension = 3> {
  /** It counts up from 0 as bodies are added, and a snapshot keeps it. */
  readonly id: number;
  /** What floats. One that the tank made from an object is freed with the body. */
  declare readonly shape: Shape<D>;
  /** What the tank moves to match it, if anything. */
  readonly object: SceneObject | undefined;
  /** Which instance of that, if it is one. */
  readonly instance: number | undefined;
  /** What is odd about it, if anything: an unlikely density, say, or that it will roll over. */
  readonly warnings: readonly string[];
  /** @internal */
  attachment?: Attachment;
  /** @internal Kept here for drawing, which may outlast the shape. */
  hollows: readonly Hollow<D>[] = [];
  /** @internal */
  load: Load<D> = {};
  readonly #tank: Handle<RawTank>;

  private constructor(tank: Handle<RawTank>, id: number, warnings: string[]) {
    [this.#tank, this.id, this.warnings] = [tank, id, warnings];
  }

  /** @internal */
  static of<D extends Dimension>(tank: Handle<RawTank>, id: number, warnings: string[]): TankBody<D> {
    return new TankBody(tank, id, warnings);
  }

  /** @internal */
  take(shape: Shape<D>, attachment?: Attachment): void {
    Object.assign(this, { shape, attachment, object: attachment?.object, instance: attachment?.instance });
    void shape.checksum;
    this.hollows = attachment ? shape.hollows() : [];
  }

  /** Has the tank move this object, or this instance of it, to match the body from now on. */
  attach(object: SceneObject, instance?: number): void {
    this.take(this.shape, new Attachment(object, instance));
  }

  /** Where to draw it: blended between the last two steps, so that it moves smoothly at any frame rate. */
  pose(): Pose<D> {
    return this.#tank.raw.pose(this.id) as Pose<D>;
  }

  /** How it is after the last step. */
  state(): BodyState<D> {
    return this.#tank.raw.state(this.id) as BodyState<D>;
  }

  /** What it weighs, and how that is spread. */
  massProperties(): MassProperties<D> {
    return this.state().massProperties;
  }

  /** Moves it, pushes it or loads it. `waterAboard` bails it out or pours water in, to this many m³. */
  set(changes: BodyChanges<D> & { waterAboard?: number }): void {
    this.load = setOn(this.load, changes, (passed) => this.#tank.raw.set(this.id, passed));
  }

  /** Pushes it at a point of the world during the next step alone, in N. To go on pushing, call it in `onStep`. */
  applyForce(force: Vector<D>, point: Vector<D>): void {
    this.#tank.raw.push(this.id, false, force, point);
  }

  /** Gives it an impulse at a point of the world, in N·s. */
  applyImpulse(impulse: Vector<D>, point: Vector<D>): void {
    this.#tank.raw.push(this.id, true, impulse, point);
  }

  /** Changes some values of one of its fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds<D>[Kind]>,
  ): void {
    this.#tank.raw.set_fitting(this.id, kind, fitting, changes);
  }

  /** Gives it a line to another body, in whose axes the line's `to` is. Returns its place among this body's lines. */
  tie(line: Line<D>, toBody: TankBody<D>): number {
    if (!(toBody instanceof TankBody) || toBody.#tank !== this.#tank)
      throw new Error('toBody must be another body of the same tank');
    return this.#tank.raw.tie(this.id, line, toBody.id);
  }

  /** Its fittings, with their forces in the last step. */
  fittings(): FittingsState {
    return this.#tank.raw.fittings(this.id) as FittingsState;
  }

  /** The water's force on it in its last step, term by term; `null` if that failed. */
  forces(): Forces<D> | null {
    return this.#tank.raw.forces(this.id) as Forces<D> | null;
  }

  /** The water in its hollows, in m³. */
  waterAboard(): number {
    return this.#tank.raw.water_aboard(this.id);
  }

  /** The surface of the water aboard each hollow, and of each liquid, as segments to draw. All is in its own axes. */
  waterlinesAboard(up: Vector<D>): [Vector<D>, Vector<D>][][] {
    return this.#tank.raw.waterlines_aboard(this.id, up) as [Vector<D>, Vector<D>][][];
  }

  /** The water at a point in its own axes, with its velocity relative to that point: what a propeller meets. */
  waterAt(point: Vector<D>): WaterSample<D> {
    return rethrowing(() => (this.#tank.raw.water_at(this.id, point) ?? dryLand()) as WaterSample<D>);
  }
}
