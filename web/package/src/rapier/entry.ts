import { WIDTHS } from '../arrays.js';
import { files } from '../files/module.js';
import type { Load, ModelOptions } from '../options.js';
import type { Hollow } from '../results.js';
import type { Attachment } from '../scene/attachment.js';
import { Shape } from '../shape.js';
import type { Dimension } from '../space.js';
import { Colliders } from './colliders.js';
import { type Coupling, IS_LADEN, MAY_STAY_ASLEEP } from './coupling.js';
import type { RigidBody } from './engine.js';
import type { Links } from './links.js';
import { SCRATCH, write } from './math.js';
import { ColliderWatch, hashOfSettings, settingsOf } from './watch.js';

const WAITING = 'it has no solid collider yet, and will float once it has one';
/** Rapier's `RigidBodyType.Dynamic`. */
const DYNAMIC: number = 0;

/** What an entry keeps from one step to the next, and so what a snapshot holds of it. */
export interface EntryState<D extends Dimension> {
  /** In the crowd, or −1 while it waits for its colliders. */
  index: number;
  /** From the coupling's last step. */
  flags: number;
  isAsleep: boolean;
  isWet: boolean;
  hasFailed: boolean;
  /** As they were when it last looked: in every step, and now and then. */
  mass: number;
  colliders: number;
  settings?: number;
  hasSubsteps: boolean;
  /** Of the colliders that its shape was made from. It has none if the shape is the user's. */
  key?: string;
  /** What `set` last gave it to weigh. */
  load?: Load<D>;
}

/** One floating body: what the crowd has been told about it. */
export class Entry<D extends Dimension> {
  body: RigidBody;
  state: EntryState<D> = {
    index: -1,
    flags: 0,
    isAsleep: false,
    isWet: false,
    hasFailed: false,
    mass: 0,
    colliders: 0,
    hasSubsteps: false,
  };
  readonly options: ModelOptions<D>;
  readonly optionsText: string;
  shape?: Shape<D>;
  warnings = [WAITING];
  attachment?: Attachment;
  /** Why its colliders give no shape, and why the crowd refused its mass. */
  shapeless?: Error;
  refused?: Error;
  /** Whether the crowd's arrays have its pose from before the last step. */
  hasStepped = false;
  isGone = false;
  readonly watch = new ColliderWatch();
  readonly coupling: Coupling<D>;
  /** While the module that its new shape needs is being fetched. */
  #isBehind = false;
  #hollows?: [Shape<D>, Hollow<D>[]];

  constructor(coupling: Coupling<D>, body: RigidBody, options: ModelOptions<D>, shape?: Shape<D>) {
    [this.coupling, this.body, this.options, this.shape] = [
      coupling,
      body,
      options,
      shape && coupling.shapes.retain(shape),
    ];
    this.optionsText = JSON.stringify(options);
    if (!shape) this.state.key = '';
  }

  get fault(): Error | undefined {
    return this.shapeless ?? this.refused;
  }

  /** Kept for drawing, which may outlast a shape of the user's. */
  get hollows(): Hollow<D>[] {
    if (this.shape && this.#hollows?.[0] !== this.shape) this.#hollows = [this.shape, this.shape.hollows()];
    return this.#hollows?.[1] ?? [];
  }

  /** Tells the crowd what has changed. It throws if a body that waited cannot be floated. */
  follow(): void {
    const [{ body, state }, { dimension }] = [this, this.coupling.crowd];
    const change = this.watch.look(body, dimension);
    // Rapier itself would find the new mass only inside its step, after our force was fixed for the old one.
    if (change === 'sizes' || state.index < 0) body.recomputeMassPropertiesFromColliders();
    const settings = hashOfSettings(body, dimension);
    [state.mass, state.colliders, state.hasSubsteps] = [
      body.mass(),
      body.numColliders(),
      body.additionalSolverIterations() > 0,
    ];
    const isNew = settings !== state.settings;
    if (state.key !== undefined && (change || isNew || this.#isBehind)) this.#followColliders();
    if (state.index < 0) return this.#enter();
    if (!isNew || !body.isDynamic()) return;
    [state.settings, this.refused] = [settings, undefined];
    body.wakeUp();
    try {
      this.coupling.crowd.set(state.index, settingsOf(body, dimension));
    } catch (error) {
      this.refused = error as Error;
    }
  }

  /** Takes this shape in place of its own, and keeps its memory and its water aboard. */
  reshape(shape: Shape<D>, key?: string): void {
    const { crowd, shapes } = this.coupling;
    try {
      if (this.state.index >= 0) crowd.raw.reshape(this.state.index, shape.raw);
    } catch (error) {
      shapes.release(shape);
      throw error;
    }
    shapes.release(this.shape);
    [this.shape, this.state.key, this.shapeless] = [shape, key, undefined];
    if (this.attachment) void this.hollows;
    this.body.wakeUp();
  }

  /** Copies the body's numbers into the crowd, and notes it if it may have a load. */
  read(links: Links, isThorough: boolean): void {
    // This runs for every body in every step, so it makes no lists.
    const { body, state } = this;
    const { crowd } = this.coupling;
    const isDynamic = Number(body.bodyType()) === DYNAMIC && body.isEnabled();
    const colliders = body.numColliders();
    const isSuspect =
      state.settings === undefined ||
      this.#isBehind ||
      colliders !== state.colliders ||
      body.mass() !== state.mass;
    if (isDynamic && (isThorough || isSuspect)) this.#followOrFail();
    const { index } = state;
    if (index < 0) return;
    const isFree = isDynamic && !this.fault;
    const isAsleep = !isFree || ((state.flags & MAY_STAY_ASLEEP) !== 0 && body.isSleeping());
    if (isAsleep !== state.isAsleep) crowd.setAsleep(index, (state.isAsleep = isAsleep));
    const { positions: linear, rotations: turn, torques: angular } = WIDTHS[crowd.dimension];
    write(crowd.positions, linear * index, linear, body.translation(SCRATCH));
    write(crowd.rotations, turn * index, turn, body.rotation(SCRATCH));
    write(crowd.velocities, linear * index, linear, body.linvel(SCRATCH));
    write(crowd.angularVelocities, angular * index, angular, body.angvel(SCRATCH));
    write(crowd.appliedForces, linear * index, linear, body.userForce(SCRATCH));
    write(crowd.appliedTorques, angular * index, angular, body.userTorque(SCRATCH));
    this.hasStepped = true;
    if (isFree && (!isAsleep || state.flags & IS_LADEN)) links.startFrom(body, colliders, state.hasSubsteps);
  }

  /** Takes it out of the crowd. */
  leave(): void {
    if (this.state.index >= 0) this.coupling.crowd.remove(this.state.index);
    this.drop();
  }

  drop(): void {
    this.coupling.shapes.release(this.shape);
    this.isGone = true;
  }

  /** Takes up its place in a crowd that has been restored. `sizes` is the hash of its colliders. */
  resume(body: RigidBody, state: EntryState<D>, sizes: number, checksum: string): void {
    const { crowd, shapes } = this.coupling;
    const isSame =
      this.shape?.isFreed === false &&
      this.shape.checksum === checksum &&
      state.key === this.state.key &&
      !(this.isGone && state.key !== undefined);
    if (state.index >= 0 && !isSame) {
      if (!this.isGone) shapes.release(this.shape);
      this.shape = shapes.take(() => Shape.of(crowd.raw.shape(state.index)), state.key || {});
    }
    [this.body, this.state, this.watch.hash, this.isGone, this.hasStepped] = [
      body,
      state,
      sizes,
      false,
      false,
    ];
    this.shapeless = this.refused = undefined;
    if (this.warnings[0] === WAITING && state.index >= 0) this.warnings = [];
    // What failed is found again in the next step.
    if (state.hasFailed) [state.settings, state.key] = [undefined, state.key && ''];
  }

  #followOrFail(): void {
    try {
      this.follow();
    } catch (error) {
      this.shapeless = error as Error;
    }
  }

  #followColliders(): void {
    const { crowd, shapes } = this.coupling;
    const colliders = new Colliders(this.body, crowd.dimension);
    this.watch.look(this.body, crowd.dimension);
    this.#isBehind = colliders.key !== '' && colliders.key !== this.state.key && colliders.lacksFiles;
    if (this.#isBehind) return void files.load().catch((error: Error) => (this.shapeless = error));
    if (colliders.key === '') {
      if (this.state.index >= 0)
        this.shapeless = new Error('the body has no solid collider left to take a shape from');
    } else if (colliders.key === this.state.key) this.shapeless = undefined;
    else
      this.reshape(
        shapes.take(() => colliders.shape(crowd.water.options.zUp) as Shape<D>, colliders.key),
        colliders.key,
      );
  }

  #enter(): void {
    const [{ body, shape, state }, { crowd }] = [this, this.coupling];
    if (!shape || (state.mass === 0 && state.colliders === 0)) return;
    state.index = crowd.add(shape, {
      ...this.options,
      mass: state.mass,
      ...settingsOf(body, crowd.dimension),
    });
    if (body.isDynamic()) state.settings = hashOfSettings(body, crowd.dimension);
    const repairs =
      state.key === undefined ? [] : shape.repairs.map((repair) => `in its colliders: ${repair}`);
    this.warnings = [...(crowd.raw.warnings(state.index, crowd.water.raw) as string[]), ...repairs];
    this.shapeless = undefined;
    body.wakeUp();
  }
}
