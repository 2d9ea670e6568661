import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Body } from '../body.js';
import type { FittingKinds, Fittings, FittingsState, Line } from '../fittings.js';
import { refuseOtherKeys } from '../keys.js';
import type { Forces, WaterSample } from '../results.js';
import type { Shape } from '../shape.js';
import type { MassProperties, Pose, Vector3 } from '../space.js';
import { collidersOf } from './colliders.js';
import type { Coupling } from './coupling.js';
import { massPropertiesOf, plus, principalAxes, turned } from './math.js';

function write(array: Float32Array, index: number, { x, y, z }: Vector3): void {
  array[3 * index] = x;
  array[3 * index + 1] = y;
  array[3 * index + 2] = z;
}

/** One Rapier body's link to the water. */
export class RapierFloater {
  /** What floats. */
  readonly body: RigidBody;
  /** In the body's axes. One that was made from the colliders is freed when the body is taken out. */
  readonly shape: Shape;
  /** @internal Why the crowd refused its mass, if it did. */
  fault?: Error;
  readonly #coupling: Coupling;
  readonly #time: () => number;
  #index: number;
  /** As the crowd has them, once the body has been in a step. */
  #settings?: number[];
  #isAsleep = false;

  private constructor(coupling: Coupling, index: number, body: RigidBody, shape: Shape, time: () => number) {
    [this.#coupling, this.#index, this.#time] = [coupling, index, time];
    this.body = body;
    this.shape = shape;
  }

  /** @internal */
  static of(
    coupling: Coupling,
    index: number,
    body: RigidBody,
    shape: Shape,
    time: () => number,
  ): RapierFloater {
    return new RapierFloater(coupling, index, body, shape, time);
  }

  /** Where the body is. */
  pose(): Pose {
    void this.index;
    return { position: this.body.translation(), rotation: this.body.rotation() };
  }

  /** What Rapier says that it weighs. */
  massProperties(): MassProperties {
    void this.index;
    return massPropertiesOf(this.body);
  }

  /** The water's force on it in its last step, term by term; `null` if that failed. */
  forces(): Forces | null {
    return this.fault ? null : this.#coupling.terms(this.index, !this.#settings);
  }

  /** The water in its hollows, in m³. */
  waterAboard(): number {
    return this.#coupling.crowd.waterAboard(this.index);
  }

  /** Bails it out or pours water in, until it has this many m³ aboard. */
  set(changes: { waterAboard?: number }): void {
    refuseOtherKeys(changes, 'the changes', ['waterAboard']);
    this.#coupling.crowd.set(this.index, changes);
    this.body.wakeUp();
  }

  /** Gives it these lists of fittings, each in place of the one that it had. */
  setFittings(fittings: Fittings): void {
    this.#coupling.crowd.set(this.index, { fittings });
    this.body.wakeUp();
  }

  /** Changes some values of one of its fittings, such as a throttle. */
  setFitting<Kind extends keyof FittingKinds>(
    kind: Kind,
    fitting: number,
    changes: Partial<FittingKinds[Kind]>,
  ): void {
    this.#coupling.crowd.setFitting(this.index, kind, fitting, changes);
    this.body.wakeUp();
  }

  /** Gives it a line to another floater, in whose axes the line's `to` is. Returns its place among this one's lines. */
  tie(line: Line, toBody: RapierFloater): number {
    if (!(toBody instanceof RapierFloater) || toBody.#coupling !== this.#coupling)
      throw new Error('toBody must be another floater of the same water, as `add` returned it');
    return this.#coupling.crowd.addLine(this.index, { ...line, toBody: toBody.index });
  }

  /** Its fittings, with their forces in the last step. */
  fittings(): FittingsState {
    return this.#coupling.crowd.fittings(this.index);
  }

  /** The water at a point in its own axes, with its velocity relative to that point: what a propeller meets. */
  waterAt(point: Vector3): WaterSample {
    const { position, rotation } = this.pose();
    const inWorld = plus(position, turned(point, rotation));
    const sample = this.#coupling.crowd.water.sample(inWorld, this.#time());
    return { ...sample, velocity: plus(sample.velocity, this.body.velocityAtPoint(inWorld), -1) };
  }

  /**
   * Sets the body's mass and G so that it floats level, with the water at `waterline` along its up axis and with
   * the metacentric height `gm`. Its colliders' densities become zero.
   */
  setFloatsAt(waterline: number, gm: number): void {
    void this.index;
    const load = { floatsAt: waterline, gm, fluid: this.#coupling.crowd.water.fluid };
    const { mass, centerOfGravity, inertia } = new Body(this.shape, load).massProperties;
    const { moments, frame } = principalAxes(inertia);
    collidersOf(this.body).forEach((collider) => collider.setDensity(0));
    this.body.setAdditionalMassProperties(mass, centerOfGravity, moments, frame, true);
    this.body.recomputeMassPropertiesFromColliders();
  }

  /** @internal */
  get index(): number {
    if (this.#index < 0 || !this.body.isValid()) throw new Error('this body has been taken out of the water');
    return this.#index;
  }

  /** @internal */
  leave(): void {
    this.#coupling.crowd.remove(this.#index);
    this.#index = -1;
  }

  /** @internal Copies the body's numbers into the crowd, and returns whether it may have a load in this step. */
  read(): boolean {
    const [{ body }, index, { crowd }] = [this, this.#index, this.#coupling];
    const isDynamic = body.isDynamic() && body.isEnabled();
    if (isDynamic) this.#followSettings();
    const isFree = isDynamic && !this.fault;
    const isAsleep = !isFree || (body.isSleeping() && this.#coupling.mayStayAsleep(index));
    if (isAsleep !== this.#isAsleep) crowd.setAsleep(index, (this.#isAsleep = isAsleep));
    const { x, y, z, w } = body.rotation();
    crowd.rotations.set([x, y, z, w], 4 * index);
    write(crowd.positions, index, body.translation());
    write(crowd.velocities, index, body.linvel());
    write(crowd.angularVelocities, index, body.angvel());
    write(crowd.appliedForces, index, body.userForce());
    write(crowd.appliedTorques, index, body.userTorque());
    return isFree && (!isAsleep || this.#coupling.isLaden(index));
  }

  /** Passes on any change of its mass, its locks or its gravity scale, and wakes it for that. */
  #followSettings(): void {
    const { body } = this;
    // Rapier's matrix is a view of a buffer that its next call overwrites, so the entries are copied at once.
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    const [slide, center, moments] = [body.effectiveInvMass(), body.localCom(), body.principalInertia()];
    const locks = [slide.x, slide.y, slide.z, m11, m22, m33].map((give) => give === 0);
    const masses = [body.mass(), center.x, center.y, center.z, moments.x, moments.y, moments.z];
    const settings = [...masses, body.gravityScale(), ...locks.map(Number)];
    if (this.#settings?.every((value, place) => Object.is(value, settings[place]))) return;
    [this.#settings, this.fault] = [settings, undefined];
    body.wakeUp();
    try {
      this.#coupling.crowd.set(this.#index, {
        massProperties: massPropertiesOf(body),
        lockedTranslation: { x: locks[0], y: locks[1], z: locks[2] },
        lockedRotation: { x: locks[3], y: locks[4], z: locks[5] },
        gravityScale: body.gravityScale(),
      });
    } catch (error) {
      this.fault = error as Error;
    }
  }
}
