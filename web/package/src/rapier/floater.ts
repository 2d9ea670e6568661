import { Body } from '../body.js';
import type { FittingKinds, Fittings, FittingsState, Line } from '../fittings.js';
import { refuseOtherKeys } from '../keys.js';
import { changedLoad, LOAD_KEYS } from '../load.js';
import type { Load, LoadChanges } from '../options.js';
import type { Forces, Hollow, WaterSample } from '../results.js';
import { Attachment } from '../scene/attachment.js';
import type { SceneObject } from '../scene/frame.js';
import { Shape } from '../shape.js';
import type { Dimension, MassProperties, Pose, Vector, Vector3 } from '../space.js';
import { collidersOf, type RigidBody } from './engine.js';
import type { Entry } from './entry.js';
import { lifted, massPropertiesOf, plus, principalAxes, quaternionOf, turned } from './math.js';

/** What can be changed about a floater. A mass, or any other part of a load, makes its colliders' densities zero. */
export interface RapierChanges<D extends Dimension = 3> extends LoadChanges<D> {
  /** Bails it out or pours water in, until it has this many m³ aboard. */
  waterAboard?: number;
  /** Each list that is given takes the place of the one that it had. */
  fittings?: Fittings<D>;
}

const CHANGES = ['waterAboard', 'fittings', 'resistance', 'liquids'];

/** One Rapier body's link to the water. */
export class RapierFloater<D extends Dimension = 3> {
  /** What floats. After a `restore` it is that of the new world. */
  declare readonly body: RigidBody<D>;
  /** In the body's axes. One that was made from the colliders follows them, and is freed when the body is taken out. */
  declare readonly shape: Shape<D>;
  /** @internal */
  readonly entry: Entry<D>;

  private constructor(entry: Entry<D>) {
    this.entry = entry;
    const shape = (): Shape<D> => {
      if (entry.state.index < 0) void this.#index;
      return entry.shape!;
    };
    Object.defineProperties(this, {
      body: { get: () => entry.body },
      shape: { get: shape },
      entry: { enumerable: false },
    });
  }

  /** @internal */
  static of<D extends Dimension>(entry: Entry<D>): RapierFloater<D> {
    return new RapierFloater(entry);
  }

  /** What is odd about it, if anything: an unlikely density, say, or that it waits for a collider. */
  get warnings(): readonly string[] {
    return this.entry.warnings;
  }

  /** Whether it is in the water: it is not while it waits for a collider, or once it has been taken out. */
  get isFloating(): boolean {
    return !this.entry.isGone && this.entry.state.index >= 0 && this.entry.body.isValid();
  }

  /** What is moved to match it, if anything. */
  get object(): SceneObject | undefined {
    return this.entry.attachment?.object;
  }

  /** @internal */
  get attachment(): Attachment | undefined {
    return this.entry.attachment;
  }

  /** @internal */
  get hollows(): readonly Hollow<D>[] {
    return this.entry.attachment && this.isFloating ? this.entry.hollows : [];
  }

  /** Has `Buoyancy` move this object, or this instance of it, to match the body from now on. */
  attach(object: SceneObject, instance?: number): void {
    this.entry.attachment = new Attachment(object, instance);
    void this.entry.hollows;
  }

  /** Where the body is. */
  pose(): Pose<D> {
    void this.#index;
    return { position: this.entry.body.translation(), rotation: this.entry.body.rotation() } as Pose<D>;
  }

  /** What Rapier says that it weighs. */
  massProperties(): MassProperties<D> {
    void this.#index;
    return massPropertiesOf(this.entry.body, this.#crowd.dimension);
  }

  /** The water's force on it in its last step, term by term; `null` if that failed. */
  forces(): Forces<D> | null {
    const [index, { fault, coupling, hasStepped }] = [this.#index, this.entry];
    return fault ? null : coupling.terms(index, !hasStepped);
  }

  /** The water in its hollows, in m³. */
  waterAboard(): number {
    return this.#crowd.waterAboard(this.#index);
  }

  /** The surface of the water aboard each hollow, and of each liquid, as segments to draw. All is in its own axes. */
  waterlinesAboard(up: Vector<D>): [Vector<D>, Vector<D>][][] {
    return this.#crowd.waterlinesAboard(this.#index, up);
  }

  /** Bails it out or pours water in, until it has this many m³ aboard. */
  set(changes: { waterAboard?: number }): void;
  /** Changes its load, its resistance or its fittings. Whatever is left out stays as it is. */
  set(changes: RapierChanges<D>): void;
  set(changes: RapierChanges<D>): void {
    refuseOtherKeys(changes, 'the changes', [...CHANGES, ...LOAD_KEYS]);
    const [index, { state, body }, { waterAboard, fittings, resistance, liquids }] = [
      this.#index,
      this.entry,
      changes,
    ];
    const { mass, centerOfGravity } = this.massProperties();
    const load = changedLoad(state.load ?? { mass, centerOfGravity }, changes);
    const weighed = load && this.#weighed(load);
    this.#crowd.set(index, { waterAboard, fittings, resistance, liquids });
    if (weighed) this.#give(weighed, load);
    body.wakeUp();
  }

  /** Changes some values of one of its fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds<D>[Kind]>,
  ): void {
    this.#crowd.setFitting(this.#index, kind, fitting, changes);
    this.entry.body.wakeUp();
  }

  /** Gives it a line to another floater, in whose axes the line's `to` is. Returns its place among this one's lines. */
  tie(line: Line<D>, toBody: RapierFloater<D>): number {
    if (!(toBody instanceof RapierFloater) || toBody.#crowd !== this.#crowd)
      throw new Error('toBody must be another floater of the same water, as `add` returned it');
    const place = this.#crowd.addLine(this.#index, { ...line, toBody: toBody.#index });
    [this, toBody].forEach(({ entry }) => entry.body.wakeUp());
    return place;
  }

  /** Its fittings, with their forces in the last step. */
  fittings(): FittingsState {
    return this.#crowd.fittings(this.#index);
  }

  /** The water at a point in its own axes, with its velocity relative to that point: what a propeller meets. */
  waterAt(point: Vector<D>): WaterSample<D> {
    const [{ position, rotation }, { body, coupling }] = [this.pose(), this.entry];
    const inWorld = plus(lifted(position), turned(lifted(point), quaternionOf(rotation)));
    const sample = this.#crowd.water.sample(inWorld, coupling.time());
    return {
      ...sample,
      velocity: plus(sample.velocity, lifted(body.velocityAtPoint(inWorld)), -1),
    };
  }

  /**
   * Sets the body's mass and G so that it floats level, with the water at `waterline` along its up axis and with
   * the metacentric height `gm`. Its colliders' densities become zero.
   */
  setFloatsAt(waterline: number, gm: number): void {
    const load = { floatsAt: waterline, gm };
    this.#give(this.#weighed(load), load);
  }

  get #crowd(): Entry<D>['coupling']['crowd'] {
    return this.entry.coupling.crowd;
  }

  get #index(): number {
    const { entry } = this;
    if (entry.isGone || !entry.body.isValid()) throw new Error('this body has been taken out of the water');
    if (entry.state.index < 0) entry.follow();
    if (entry.state.index < 0) throw new Error('this body does not float yet: it waits for a solid collider');
    return entry.state.index;
  }

  #weighed(load: Load<D>): MassProperties<D> {
    const shape = Shape.of<D>(this.#crowd.raw.shape(this.#index));
    try {
      return new Body(shape, { ...load, fluid: this.#crowd.water.fluid }).massProperties;
    } finally {
      shape.free();
    }
  }

  #give({ mass, centerOfGravity, inertia }: MassProperties<D>, load: Load<D>): void {
    const { body, state } = this.entry;
    const { moments, frame } =
      typeof inertia === 'number' ? { moments: inertia, frame: true } : principalAxes(inertia);
    collidersOf(body).forEach((collider) => collider.setDensity(0));
    // In 2D the moment is one number, and whether to wake comes next.
    body.setAdditionalMassProperties(
      mass,
      centerOfGravity as Vector3,
      moments as Vector3,
      frame as Pose['rotation'],
      true,
    );
    state.load = load;
    body.recomputeMassPropertiesFromColliders();
    this.entry.follow();
  }
}
