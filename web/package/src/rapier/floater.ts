import type { RigidBody } from '@dimforge/rapier3d-compat';
import { Body } from '../body.js';
import type { Floaters } from '../floaters.js';
import { refuseOtherKeys } from '../keys.js';
import type { Forces, WaterSample } from '../results.js';
import type { Shape } from '../shape.js';
import type { MassProperties, Pose, Vector3 } from '../space.js';
import { collidersOf } from './colliders.js';
import { Carried } from './loads.js';
import { length, massPropertiesOf, plus, principalAxes, turned } from './math.js';

function write(array: Float64Array, index: number, { x, y, z }: Vector3): void {
  [array[3 * index], array[3 * index + 1], array[3 * index + 2]] = [x, y, z];
}

/** One Rapier body's link to the water. */
export class RapierFloater {
  /** What floats. */
  readonly body: RigidBody;
  /** In the body's axes. One that was made from the colliders is freed when the body is taken out. */
  readonly shape: Shape;
  /** @internal */
  readonly carried: Carried;
  readonly #floaters: Floaters;
  readonly #time: () => number;
  #index: number;
  #settings: unknown[] = [];

  private constructor(floaters: Floaters, index: number, body: RigidBody, shape: Shape, time: () => number) {
    [this.#floaters, this.#index, this.#time] = [floaters, index, time];
    this.body = body;
    this.carried = new Carried(body);
    this.shape = shape;
  }

  /** @internal */
  static of(
    floaters: Floaters,
    index: number,
    body: RigidBody,
    shape: Shape,
    time: () => number,
  ): RapierFloater {
    return new RapierFloater(floaters, index, body, shape, time);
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
    return this.#floaters.forcesOn(this.index);
  }

  /** The water in its open hollows, in m³. */
  waterAboard(): number {
    return this.#floaters.waterAboard(this.index);
  }

  /** Bails it out or pours water in, until it has this many m³ aboard. */
  set(changes: { waterAboard?: number }): void {
    refuseOtherKeys(changes, 'the changes', ['waterAboard']);
    this.#floaters.set(this.index, changes);
    this.body.wakeUp();
  }

  /** The water at a point in its own axes, with its velocity relative to that point: what a propeller meets. */
  waterAt(point: Vector3): WaterSample {
    const { position, rotation } = this.pose();
    const inWorld = plus(position, turned(point, rotation));
    const sample = this.#floaters.water.sample(inWorld, this.#time());
    return { ...sample, velocity: plus(sample.velocity, this.body.velocityAtPoint(inWorld), -1) };
  }

  /**
   * Sets the body's mass and G so that it floats level, with the water at `waterline` along its up axis and with
   * the metacentric height `gm`. Its colliders' densities become zero.
   */
  setFloatsAt(waterline: number, gm: number): void {
    void this.index;
    const load = { floatsAt: waterline, gm, fluid: this.#floaters.water.fluid };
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
    this.#floaters.remove(this.#index);
    this.#index = -1;
  }

  /** @internal Hands the body's state to the batch. */
  read(asleep: boolean): void {
    const [{ body }, index, floaters] = [this, this.#index, this.#floaters];
    // Rapier's matrix is a view of a buffer that its next call overwrites, so the entries are copied at once.
    const { m11, m22, m33 } = body.effectiveWorldInvInertia();
    const [slide, center] = [body.effectiveInvMass(), body.localCom()];
    const locks = [slide.x, slide.y, slide.z, m11, m22, m33].map((give) => give === 0);
    const settings = [body.mass(), center.x, center.y, center.z, length(body.principalInertia())];
    const [{ looseMass }, attached] = [this.carried, asleep ? null : this.carried.attached()];
    const all = [...settings, ...locks, body.gravityScale(), looseMass, attached, asleep];
    if (all.some((value, place) => value !== this.#settings[place])) {
      floaters.set(index, {
        ...(asleep ? {} : { massProperties: massPropertiesOf(body) }),
        lockedTranslation: { x: locks[0], y: locks[1], z: locks[2] },
        lockedRotation: { x: locks[3], y: locks[4], z: locks[5] },
        gravityScale: body.gravityScale(),
        looseMass,
        attached,
        asleep,
      });
      this.#settings = all;
    }
    const { x, y, z, w } = body.rotation();
    floaters.rotations.set([x, y, z, w], 4 * index);
    write(floaters.positions, index, body.translation());
    write(floaters.velocities, index, body.linvel());
    write(floaters.angularVelocities, index, body.angvel());
    write(floaters.appliedForces, index, body.userForce());
    write(floaters.appliedTorques, index, body.userTorque());
  }

  /** @internal Rapier lets a body sleep at speeds at which a floater is still well short of its rest. */
  isSettled(dt: number): boolean {
    const [{ body, shape, carried }, { water }] = [this, this.#floaters];
    const size = length(plus(shape.bounds.max, shape.bounds.min, -1));
    // Below this, single precision cannot move the body at all.
    const rounding = (1.2e-7 * (4 * Math.abs(body.translation()[water.options.zUp ? 'z' : 'y']) + size)) / dt;
    const slow = Math.max(3e-5 * Math.sqrt(water.gravity * size), rounding) * (carried.grounded ? 100 : 1);
    const drifts = !carried.grounded && length({ z: 0, ...(water.options.current ?? { x: 0, y: 0 }) }) > slow;
    return !drifts && length(body.linvel()) + 0.5 * size * length(body.angvel()) < slow;
  }
}
