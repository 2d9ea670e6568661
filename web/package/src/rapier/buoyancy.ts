import { bytesOf, decoded, encoded } from '../bytes.js';
import { core } from '../core.js';
import { Departed } from '../departed.js';
import { loadFiles } from '../files/module.js';
import { refuseOtherKeys } from '../keys.js';
import type { Load, ModelOptions, WaterOptions } from '../options.js';
import type { Splash } from '../results.js';
import { Attachment } from '../scene/attachment.js';
import { poseIn, type SceneObject } from '../scene/frame.js';
import { checkInstanced, instancesOf } from '../scene/instances.js';
import { Shape } from '../shape.js';
import type { Dimension, Pose } from '../space.js';
import type { Water } from '../water.js';
import { Colliders } from './colliders.js';
import { Coupling, MUST_WAKE } from './coupling.js';
import {
  checkBody,
  dimensionOf,
  type EventQueue,
  type PhysicsHooks,
  type RigidBody,
  type World,
} from './engine.js';
import { Entry, type EntryState } from './entry.js';
import { RapierFloater } from './floater.js';
import { Links } from './links.js';
import { lifted } from './math.js';
import { Pushes } from './pushes.js';
import { writeForces, writePose, writeVelocities } from './rows.js';

/** How to float a Rapier body. Its mass is Rapier's. */
export interface BuoyancyOptions<D extends Dimension = 3> extends ModelOptions<D> {
  /** A hull in the body's axes, in place of its colliders. */
  shape?: Shape<D>;
  /** A Three.js object to move with the body. In 2D it keeps its z. */
  object?: SceneObject;
  /** Its slack tanks. Their mass is on top of Rapier's. */
  liquids?: Load<D>['liquids'];
}

/** A floater that fails gets no force from the water for as long as that lasts, and the others carry on. */
export interface BuoyancyEvent<D extends Dimension = 3> {
  /** Whether it got wet, came clear of the water, or failed. */
  kind: 'entered' | 'left' | 'failed';
  /** What it happened to. */
  body: RapierFloater<D>;
  /** Why it failed. */
  message: string | null;
}

/** JavaScript's own part of a snapshot. A floater is its body's handle, its state, its colliders' hash and its shape's. */
interface Saved<D extends Dimension> {
  dimension: Dimension;
  clock: [time: number, owed: number, turn: number];
  water?: WaterOptions;
  linked: (number | null)[];
  floaters: [number, EntryState<D>, number, string][];
}

const OPTIONS = ['shape', 'object', 'model', 'probes', 'resistance', 'waveModel', 'fittings', 'liquids'];
/** Each step looks at the mass of every body, and at all else about this many of them, in turn. */
const LOOKED_AT = 256;
/** After a stall, no more than this many seconds are caught up. */
const LONGEST_CATCH_UP = 0.1;

/**
 * Water for the bodies of one Rapier world, in 3D or 2D. It takes its gravity from the world. Give colliders real
 * densities: Rapier's default of 1 kg/m³ is that of air.
 *
 * ```ts
 * const buoyancy = new Buoyancy(world, { sea: { significantHeight: 0.5, peakPeriod: 5 } });
 * await buoyancy.add(body);
 * buoyancy.step(); // in place of world.step()
 * ```
 */
export class Buoyancy<D extends Dimension = 3> {
  /** The waves' clock, in seconds. Each step moves it on. */
  time = 0;
  /** Called before each step, with its length in seconds: the place to steer, and to apply forces. */
  onStep?: (dt: number) => void;
  #world: World;
  readonly #coupling: Coupling<D>;
  readonly #pushes: Pushes<D>;
  #floaters = new Map<RigidBody, RapierFloater<D>>();
  readonly #departed = new Departed<RapierFloater<D>>();
  #events: BuoyancyEvent<D>[] = [];
  #splashes: Splash<RapierFloater<D>>[] = [];
  #dropped: Buoyancy<D>['droppedLines'] = [];
  #failure?: Error;
  /** Time that has passed and has not been stepped, and the share of a step by which objects are behind. */
  #owed = 0;
  #lag = 0;
  /** The place of the next floater to look at closely. */
  #turn = 0;

  constructor(world: World<D>, water?: Water | WaterOptions) {
    this.#coupling = new Coupling(dimensionOf(world) as D, water, () => this.time);
    [this.#world, this.#pushes] = [world as World, new Pushes(this.#coupling.crowd)];
    this.#followGravity();
  }

  /** Its water. */
  get water(): Water {
    return this.#coupling.crowd.water;
  }

  /** Changes the water, and wakes the bodies. */
  set water(water: Water | WaterOptions) {
    this.#coupling.crowd.water = water;
    this.#floaters.forEach((_, body) => body.isValid() && body.wakeUp());
  }

  /** The time that objects and `poses` show, at which to draw the waves: after `advance`, up to a step behind. */
  get drawingTime(): number {
    return this.time - this.#lag * this.#world.timestep;
  }

  /** Every body that it floats, the oldest first. */
  get floaters(): RapierFloater<D>[] {
    return [...this.#floaters.values()].filter(({ entry }) => entry.body.isValid());
  }

  /** The lines that were dropped in the last call to `advance` or `step`, for their other body had gone, and the place of each. */
  get droppedLines(): { body: RapierFloater<D>; line: number }[] {
    return this.#dropped;
  }

  /**
   * Floats a body, with the shape of its colliders now and as they change. One that has none yet waits for them. Meshes
   * are repaired, and colliders that touch are united, by a module that is fetched when first needed. A body that
   * floats already keeps its water aboard, and if the options are the same its floater too.
   */
  async add(
    body: RigidBody<D>,
    { shape: given, ...model }: BuoyancyOptions<D> = {},
  ): Promise<RapierFloater<D>> {
    const [own, { object, ...options }, { dimension }] = [body as RigidBody, model, this.#coupling.crowd];
    checkBody(own, this.#world);
    refuseOtherKeys(model, "the options of a body whose mass is Rapier's", OPTIONS);
    const [shape, attachment] = [given && Shape.check(given), object && new Attachment(object)];
    const colliders = shape ? undefined : new Colliders(own, dimension);
    if (colliders?.key && colliders.lacksFiles) {
      await loadFiles();
      checkBody(own, this.#world);
    }
    const known = this.#floaters.get(own);
    // A wave model is checked against the body's mass when it is added, so that takes a new floater.
    const floater =
      !options.waveModel && known?.entry.optionsText === JSON.stringify(options) ? known : undefined;
    const entry = floater?.entry ?? new Entry(this.#coupling, own, options, shape);
    if (floater && shape && (shape !== entry.shape || entry.state.key !== undefined))
      entry.reshape(this.#coupling.shapes.retain(shape));
    if (floater && !shape) entry.state.key ??= '';
    [entry.state.settings, entry.attachment] = [undefined, attachment ?? known?.attachment];
    try {
      entry.follow();
    } catch (error) {
      if (!floater) entry.leave();
      throw error;
    }
    if (entry.attachment) void entry.hollows;
    if (floater) return floater;
    if (known?.isFloating && entry.state.index >= 0) {
      const { crowd } = this.#coupling;
      // Whatever the new shape cannot hold is spilled, and needs no warning.
      crowd.raw.set(entry.state.index, { waterAboard: known.waterAboard() }, crowd.water.raw);
    }
    this.remove(body);
    this.#floaters.set(own, RapierFloater.of(entry));
    return this.#floaters.get(own)!;
  }

  /**
   * Floats a body for each instance of an `InstancedMesh` or a `BatchedMesh`, and moves the instances from then on.
   * `bodyFor` makes each body, with its colliders, at the pose that its instance has in the world.
   */
  async addInstances(
    mesh: SceneObject,
    bodyFor: (pose: Pose<D>, instance: number) => RigidBody<D>,
    options: Omit<BuoyancyOptions<D>, 'object'> = {},
  ): Promise<RapierFloater<D>[]> {
    if (typeof bodyFor !== 'function')
      throw new Error('expected a function that makes the rigid body of an instance');
    const floaters = [];
    for (const instance of instancesOf(checkInstanced(mesh))) {
      const floater = await this.add(
        bodyFor(poseIn(this.#coupling.crowd.dimension, instance), instance.index),
        options,
      );
      floater.attach(mesh, instance.index);
      floaters.push(floater);
    }
    return floaters;
  }

  /** Stops floating a body. One that is removed from the world is dropped without this. */
  remove(body: RigidBody<D>): void {
    const floater = this.#floaters.get(body as RigidBody);
    if (!floater) return;
    this.#pushes.undoFor(floater.entry);
    floater.entry.leave();
    this.#floaters.delete(body as RigidBody);
    this.#departed.keep(body.handle, floater, floater.attachment);
  }

  /**
   * Takes as many of the world's steps as fit in the time that has passed, carrying the rest over, and returns how many.
   * After a stall it catches up by at most 0.1 s. Then it moves each object to a pose between the last two steps.
   */
  advance(seconds: number, eventQueue?: EventQueue<D>, hooks?: PhysicsHooks<D>): number {
    if (!Number.isFinite(seconds))
      throw new Error('the time that has passed must be a finite number of seconds');
    const dt = this.#world.timestep;
    this.#owed += Math.min(Math.max(seconds, 0), Math.max(LONGEST_CATCH_UP, dt));
    // The margin keeps a frame from losing a step to the rounding of Rapier's 32-bit timestep.
    const steps = dt > 0 ? Math.floor(this.#owed / dt + 1e-6) : 0;
    this.#owed = dt > 0 ? Math.max(this.#owed - steps * dt, 0) : 0;
    this.#take(steps, dt > 0 && (steps > 0 || this.#lag > 0) ? 1 - this.#owed / dt : 0, eventQueue, hooks);
    return steps;
  }

  /**
   * Steps the world with the water's forces: call it in place of `world.step()`. If a body fails, for a NaN say, the
   * others take the step and then the error is thrown.
   */
  step(eventQueue?: EventQueue<D>, hooks?: PhysicsHooks<D>): void {
    this.#take(1, 0, eventQueue, hooks);
  }

  /** Adds the water's forces, for those who step the world themselves. Apply your own forces first. */
  beforeStep(): void {
    this.#finish();
    [this.#events, this.#splashes, this.#dropped] = [[], [], []];
    this.#push();
  }

  /** Takes the water's forces off again, leaves yours as they were, and moves the objects. */
  afterStep(): void {
    this.#pushes.undo();
    this.#place(0);
    this.#finish();
  }

  /** What happened in the last call to `advance` or `step`. */
  events(): BuoyancyEvent<D>[] {
    return [...this.#events];
  }

  /** The splashes and slams of that call. */
  splashes(): Splash<RapierFloater<D>>[] {
    return [...this.#splashes];
  }

  /** Seven numbers for each of `floaters`: where to draw it, and its quaternion. These arrays have the 3D form in 2D too. */
  poses(): Float64Array {
    return this.#rows(7, (rows, at, entry) => writePose(rows, at, entry, this.#lag));
  }

  /** Six numbers for each: its velocity and its angular velocity. */
  velocities(): Float64Array {
    return this.#rows(6, writeVelocities);
  }

  /** Six numbers for each: the water's whole force and torque in the last step. */
  totalForces(): Float64Array {
    return this.#rows(6, writeForces);
  }

  /** One number for each, from 0 to 1. */
  submergedFractions(): Float64Array {
    const { submergedFractions } = this.#coupling.crowd;
    return this.#rows(1, (rows, at, { state }) => (rows[at] = submergedFractions[state.index] ?? 0));
  }

  /**
   * Its state as bytes, to keep beside those of `world.takeSnapshot()`. They open in every later release. They hold the
   * water too, unless it has a height field or a height grid.
   */
  snapshot(): Uint8Array<ArrayBuffer> {
    this.#dropTheDeleted();
    const { raw, crowd, linked } = this.#coupling;
    const saved: Saved<D> = {
      dimension: crowd.dimension,
      clock: [this.time, this.#owed, this.#turn],
      water: this.water.saved,
      linked: linked.map((body) => (body?.isValid() ? body.handle : null)),
      floaters: this.floaters.map(({ entry }) => [
        entry.body.handle,
        entry.state,
        entry.watch.hash,
        entry.shape?.isFreed === false ? entry.shape.checksum : '',
      ]),
    };
    return raw.snapshot(crowd.raw, encoded(saved)) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Goes back to a snapshot, in the world that `World.restoreSnapshot` made from Rapier's own of that moment. From there
   * it repeats its steps bit for bit. Floaters keep their objects, and their `body` becomes that of the new world.
   */
  restore(snapshot: Uint8Array | ArrayBuffer, world: World<D>): void {
    const [coupling, bytes, { bodies }] = [
      this.#coupling,
      bytesOf(snapshot, 'a snapshot'),
      (world ?? {}) as World,
    ];
    if (!bodies)
      throw new Error('expected the Rapier world that was restored beside it, as in restore(bytes, world)');
    const saved = decoded<Saved<D>>(
      core.exports.RawCoupling.own_part(coupling.crowd.raw, bytes) as Uint8Array,
    );
    if (saved.dimension !== coupling.crowd.dimension || saved.dimension !== dimensionOf(world))
      throw new Error(`the snapshot is of a ${saved.dimension}D world, and this one is not`);
    if (saved.floaters.some(([handle]) => bodies.get(handle)?.handle !== handle))
      throw new Error(
        "the world lacks a body that floats in the snapshot: restore it from Rapier's snapshot of the same moment",
      );
    const water = this.water.restored(saved.water);
    coupling.raw.restore(coupling.crowd.raw, bytes);
    coupling.crowd.followRestored([]);
    const before = new Map([...this.#floaters].map(([body, floater]) => [body.handle, floater]));
    [this.#world, coupling.crowd.water] = [world as World, water];
    this.#floaters = new Map();
    for (const [handle, state, sizes, checksum] of saved.floaters) {
      const [body, known] = [bodies.get(handle)!, before.get(handle) ?? this.#departed.find(handle)];
      before.delete(handle);
      // Its options are not in the snapshot until it floats.
      if (!known && state.index < 0) continue;
      const floater = known ?? RapierFloater.of(new Entry(coupling, body, {}));
      floater.entry.resume(body, state, sizes, checksum);
      this.#floaters.set(body, floater);
    }
    for (const [handle, floater] of before) {
      floater.entry.drop();
      this.#departed.keep(handle, floater, floater.attachment);
    }
    coupling.linked = saved.linked.map((handle) => (handle === null ? null : bodies.get(handle)));
    [this.time, this.#owed, this.#turn] = saved.clock;
    [this.#events, this.#splashes, this.#dropped] = [[], [], []];
    this.#place(0);
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#floaters.forEach(({ entry }) => entry.drop());
    this.#floaters.clear();
    this.#coupling.free();
  }

  #take(steps: number, lag: number, eventQueue?: EventQueue<D>, hooks?: PhysicsHooks<D>): void {
    if (eventQueue && typeof eventQueue.drainCollisionEvents !== 'function')
      throw new Error(
        "expected Rapier's EventQueue or nothing: a step is as long as world.timestep, and advance takes a frame's time",
      );
    this.#finish();
    [this.#events, this.#splashes, this.#dropped] = [[], [], []];
    for (let step = 0; step < steps; step++) {
      this.onStep?.(this.#world.timestep);
      this.#push();
      this.#world.step(eventQueue as EventQueue, hooks);
      this.#pushes.undo(true);
    }
    this.#place(lag);
    this.#finish();
  }

  #push(): void {
    this.#followGravity();
    const [coupling, world, floaters] = [this.#coupling, this.#world, this.#floaters];
    const [dt, links, count] = [world.timestep, new Links(world), floaters.size];
    if (dt === 0) return;
    let place = count - (this.#turn % count);
    for (const { entry } of floaters.values()) {
      if (entry.body.isValid()) entry.read(links, place++ % count < LOOKED_AT);
      else this.remove(entry.body as RigidBody<D>);
    }
    this.#turn = (this.#turn + LOOKED_AT) % Math.max(count, 1);
    const flags = coupling.step(
      links,
      (body) => floaters.get(body)?.entry.state.index,
      dt,
      world.numSolverIterations,
    );
    const failures = new Map(coupling.crowd.failures.map((failure) => [failure.index, failure]));
    for (const floater of floaters.values()) {
      const { state, fault } = floater.entry;
      this.#report(floater, fault ?? (failures.size > 0 ? failures.get(state.index) : undefined));
      if (state.index < 0) continue;
      state.flags = flags[state.index];
      this.#pushes.onFloater(floater.entry, (state.flags & MUST_WAKE) !== 0);
    }
    for (const [load, share] of coupling.shares()) this.#pushes.onLoad(load, share);
    this.#name(coupling.splashes(), coupling.crowd.droppedLines);
    this.time += dt;
  }

  #report(floater: RapierFloater<D>, failure?: { message: string; cause?: unknown }): void {
    const { state, body } = floater.entry;
    if (failure) {
      this.#failure ??= new Error(`body ${body.handle}: ${failure.message}`, { cause: failure.cause });
      if (!state.hasFailed) this.#events.push({ kind: 'failed', body: floater, message: failure.message });
    } else if (state.index >= 0 && state.isWet !== this.#coupling.crowd.submergedFractions[state.index] > 0) {
      state.isWet = !state.isWet;
      this.#events.push({ kind: state.isWet ? 'entered' : 'left', body: floater, message: null });
    }
    state.hasFailed = failure !== undefined;
  }

  /** Keeps what the crowd has reported, with floaters in place of its indices. */
  #name(splashes: Splash<number>[], dropped: { index: number; line: number }[]): void {
    if (splashes.length + dropped.length === 0) return;
    const byIndex: RapierFloater<D>[] = [];
    for (const floater of this.#floaters.values()) byIndex[floater.entry.state.index] = floater;
    for (const splash of splashes) this.#splashes.push({ ...splash, body: byIndex[splash.body] });
    for (const { index, line } of dropped) this.#dropped.push({ body: byIndex[index], line });
  }

  #finish(): void {
    this.#pushes.undo();
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }

  #place(lag: number): void {
    const pose = new Float64Array(7);
    this.#lag = lag;
    for (const { entry } of this.#floaters.values()) {
      if (!entry.attachment?.isMoved || !entry.body.isValid()) continue;
      writePose(pose, 0, entry, lag);
      entry.attachment.place(pose, 0, this.#coupling.crowd.dimension);
    }
  }

  #rows(width: number, write: (rows: Float64Array, at: number, entry: Entry<D>) => unknown): Float64Array {
    const { floaters } = this;
    const rows = new Float64Array(width * floaters.length);
    floaters.forEach(({ entry }, place) => write(rows, width * place, entry));
    return rows;
  }

  #dropTheDeleted(): void {
    for (const body of this.#floaters.keys()) if (!body.isValid()) this.remove(body as RigidBody<D>);
  }

  #followGravity(): void {
    const { x, y, z } = lifted(this.#world.gravity);
    const [gravity, zUp] = [-Math.min(y, z), z < y];
    if (!(gravity > 0) || x !== 0 || y * z !== 0) {
      throw new Error(`gravity is (${x}, ${y}, ${z}), but water needs it to point along -y or -z`);
    }
    // A world from a snapshot has its gravity rounded to 32 bits, which is no change.
    if (
      Math.fround(gravity) !== Math.fround(this.water.gravity) ||
      zUp !== (this.water.options.zUp ?? false)
    ) {
      this.water = this.water.with({ gravity, zUp });
    }
  }
}
