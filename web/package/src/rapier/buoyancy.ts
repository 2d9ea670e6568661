import type { EventQueue, PhysicsHooks, RigidBody, World } from '@dimforge/rapier3d-compat';
import { refuseOtherKeys } from '../keys.js';
import type { ModelOptions, WaterOptions } from '../options.js';
import type { Shape } from '../shape.js';
import type { Vector3, Wrench } from '../space.js';
import type { Water } from '../water.js';
import { shapeOf } from './colliders.js';
import { Coupling } from './coupling.js';
import { RapierFloater } from './floater.js';
import { Links } from './links.js';
import { massPropertiesOf, vectorAt } from './math.js';

/** How to float a Rapier body. Its mass is Rapier's. */
export interface BuoyancyOptions extends ModelOptions {
  /** A hull in the body's axes, in place of its colliders. */
  shape?: Shape;
}

/**
 * Water for the bodies of one Rapier world. It takes its gravity from the world. Give colliders real densities:
 * Rapier's default of 1 kg/m³ is that of air.
 *
 * ```ts
 * const buoyancy = new Buoyancy(world, { sea: { significantHeight: 0.5, peakPeriod: 5 } });
 * await buoyancy.add(body);
 * buoyancy.step(); // in place of world.step()
 * ```
 */
export class Buoyancy {
  /** The waves' clock, in seconds. Each step moves it on. */
  time = 0;
  readonly #world: World;
  readonly #coupling: Coupling;
  readonly #floaters = new Map<RigidBody, RapierFloater>();
  readonly #ownShapes = new Set<Shape>();
  /** The user's own force and torque on each body, from before ours were added to them. */
  #pushed: { body: RigidBody; force: Vector3; torque: Vector3 }[] = [];
  #failure?: Error;

  constructor(world: World, water?: Water | WaterOptions) {
    this.#world = world;
    this.#coupling = new Coupling(water);
    this.#followGravity();
  }

  /** Its water. */
  get water(): Water {
    return this.#coupling.crowd.water;
  }

  /** Changes the water, and wakes the bodies. */
  set water(water: Water | WaterOptions) {
    this.#coupling.crowd.water = water;
    this.#floaters.forEach(({ body }) => body.isValid() && body.wakeUp());
  }

  /** Every body that it floats. */
  get floaters(): RapierFloater[] {
    return [...this.#floaters.values()].filter(({ body }) => body.isValid());
  }

  /** The lines that were dropped just before the last step, for their other body had gone, and the place of each. */
  get droppedLines(): { floater: RapierFloater; line: number }[] {
    return this.#coupling.crowd.droppedLines.flatMap(({ index, line }) =>
      this.floaters.filter((floater) => floater.index === index).map((floater) => ({ floater, line })),
    );
  }

  /**
   * Floats a body. Meshes are repaired, and colliders that touch are united, by a module that is fetched when first
   * needed. Call it again when the body's colliders have changed.
   */
  async add(body: RigidBody, { shape: given, ...model }: BuoyancyOptions = {}): Promise<RapierFloater> {
    const check = (): void => {
      if (!body?.isValid?.()) throw new Error('expected a rigid body that is in the world');
    };
    check();
    refuseOtherKeys(model, "the options of a body whose mass is Rapier's", [
      'shape',
      'model',
      'probes',
      'resistance',
      'waveModel',
      'fittings',
    ]);
    const shape = given ?? (await shapeOf(body, this.water.options.zUp ?? false));
    check();
    body.recomputeMassPropertiesFromColliders();
    const massProperties = massPropertiesOf(body);
    const index = this.#coupling.crowd.add(shape, { ...model, mass: massProperties.mass, massProperties });
    this.remove(body);
    if (!given) this.#ownShapes.add(shape);
    const floater = RapierFloater.of(this.#coupling, index, body, shape, () => this.time);
    this.#floaters.set(body, floater);
    body.wakeUp();
    return floater;
  }

  /** Stops floating a body. One that is removed from the world is dropped without this. */
  remove(body: RigidBody): void {
    const floater = this.#floaters.get(body);
    if (!floater) return;
    floater.leave();
    this.#floaters.delete(body);
    if (this.#ownShapes.delete(floater.shape)) floater.shape.free();
  }

  /**
   * Steps the world with the water's forces: call it in place of `world.step()`. If a body fails, for a NaN say, the
   * others take the step and then the error is thrown.
   */
  step(eventQueue?: EventQueue, hooks?: PhysicsHooks): void {
    this.beforeStep();
    this.#world.step(eventQueue, hooks);
    this.afterStep();
  }

  /** Adds the water's forces, for those who step the world themselves. Apply your own forces first. */
  beforeStep(): void {
    this.afterStep();
    this.#followGravity();
    const [coupling, world, floaters] = [this.#coupling, this.#world, this.#floaters];
    const [{ crowd }, dt] = [coupling, world.timestep];
    if (dt === 0) return;
    for (const { body } of floaters.values()) if (!body.isValid()) this.remove(body);
    const links = new Links(
      world,
      [...floaters.values()].filter((floater) => floater.read()).map(({ body }) => body),
    );
    coupling.step(links, (body) => floaters.get(body)?.index, this.time, dt, world.numSolverIterations);
    for (const { body, index, fault } of floaters.values()) {
      const failure = fault ?? (index === crowd.failures[0]?.index ? crowd.failures[0] : undefined);
      if (failure)
        this.#failure ??= new Error(`body ${body.handle}: ${failure.message}`, { cause: failure.cause });
      const [force, torque] = [vectorAt(crowd.forces, 3 * index), vectorAt(crowd.torques, 3 * index)];
      if (force.x === 0 && force.y === 0 && force.z === 0) continue;
      if (!coupling.maySleep(index)) body.wakeUp();
      this.#push(body, { force, torque });
    }
    for (const [load, share] of coupling.shares()) this.#push(load, share);
    this.time += dt;
  }

  /** Takes the water's forces off again, and leaves yours as they were. */
  afterStep(): void {
    for (const { body, force, torque } of this.#pushed.splice(0).reverse()) {
      if (!body.isValid()) continue;
      body.resetForces(false);
      body.resetTorques(false);
      body.addForce(force, false);
      body.addTorque(torque, false);
    }
    const failure = this.#failure;
    this.#failure = undefined;
    if (failure) throw failure;
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    [...this.#floaters.keys()].forEach((body) => this.remove(body));
    this.#coupling.free();
  }

  /** As a user force, which Rapier applies through its substeps as it does gravity. */
  #push(body: RigidBody, { force, torque }: Wrench): void {
    this.#pushed.push({ body, force: body.userForce(), torque: body.userTorque() });
    body.addForce(force, false);
    body.addTorque(torque, false);
  }

  #followGravity(): void {
    const { x, y, z } = this.#world.gravity;
    const [gravity, zUp] = [-Math.min(y, z), z < y];
    if (!(gravity > 0) || x !== 0 || y * z !== 0) {
      throw new Error(`gravity is (${x}, ${y}, ${z}), but water needs it to point along -y or -z`);
    }
    if (gravity !== this.water.gravity || zUp !== (this.water.options.zUp ?? false)) {
      this.water = this.water.with({ gravity, zUp });
    }
  }
}
