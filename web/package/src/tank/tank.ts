import type { RawTank } from '../../generated/tank.js';
import { bytesOf, decoded, encoded } from '../bytes.js';
import { core } from '../core.js';
import { Departed } from '../departed.js';
import { Handle } from '../handle.js';
import { rethrowing } from '../height-field.js';
import { keptLoad, withLiquids } from '../load.js';
import type { Load, ModelOptions, ObjectOptions, WaterOptions } from '../options.js';
import type { Splash } from '../results.js';
import { Attachment } from '../scene/attachment.js';
import { isObject, poseIn, type SceneObject, upOf } from '../scene/frame.js';
import { checkInstanced, instancesOf, isInstanced } from '../scene/instances.js';
import { meshOf, meshOfInstance } from '../scene/triangles.js';
import { Shape } from '../shape.js';
import { SharedShapes } from '../shared-shapes.js';
import type { Axis, Dimension } from '../space.js';
import { warn } from '../warn.js';
import { Water } from '../water.js';
import { WaveModel } from '../wave-model.js';
import { type BodyChanges, type Material, TankBody } from './body.js';
import { engine, withRaw } from './module.js';
import { meshOfScenery, type SceneryMesh, shapeOfMesh } from './sources.js';

/** Left empty, this is an endless 3D sheet of flat, fresh water. */
export interface TankOptions<D extends Dimension = 3> {
  /** 3 by default. Every shape in the tank has to match it. */
  dimension?: D;
  /** Flat, fresh water by default. */
  water?: Water | WaterOptions;
  /** The height of a floor. */
  floor?: number;
  /** The distance from the origin of a wall on each side. */
  walls?: number;
  /** Steps a second: 120 by default. */
  rate?: number;
}

/** A new body's load, model and state. */
export interface BodyOptions<D extends Dimension = 3> extends Load<D>, ModelOptions<D>, BodyChanges<D> {
  /** A Three.js object to move with a body that is given as a shape. The body starts where it is. In 2D it keeps its z. */
  object?: SceneObject;
  /** For a body that is given as an object: its own axis that is up. By default, the one nearest the sky as it stands. */
  up?: Axis;
  /** For a body that is given as an object: whether its hidden meshes count. */
  hidden?: boolean;
}

/** The options of one instance's body. */
export type InstanceOptions<D extends Dimension = 3> = Omit<BodyOptions<D>, 'object' | 'hidden'> & {
  shape?: Shape<D>;
};

/** A body that fails gets no force from the water for as long as that lasts, and the others carry on. */
export interface TankEvent<D extends Dimension = 3> {
  /** Whether it got wet, came clear of the water, or failed. */
  kind: 'entered' | 'left' | 'failed';
  /** What it happened to. */
  body: TankBody<D>;
  /** Why it failed. */
  message: string | null;
}

/** JavaScript's own part of a snapshot. A body is its id, its shape's checksum, and its load. */
interface Saved<D extends Dimension> {
  dimension: Dimension;
  counts: [bodies: number, scenery: number];
  water?: WaterOptions;
  bodies: [number, string, Load<D>][];
}

const ALL_INSTANCES = 'its instances are one rigid body; for a body each, call addInstances';

/**
 * A world with water, contacts between bodies, and a floor, walls and scenery if you want them.
 *
 * ```ts
 * const tank = await Tank.create({ floor: -5 });
 * const crate = tank.add(Shape.cuboid(1, 0.4, 1), { density: 650 });
 * tank.advance(1 / 60); // once a frame, with the time that has passed
 * console.log(crate.pose().position);
 * ```
 */
export class Tank<D extends Dimension = 3> {
  /** Called before each step, with its length in seconds: the place to steer, and to apply forces. */
  onStep?: (dt: number) => void;
  readonly #handle: Handle<RawTank>;
  readonly #dimension: D;
  /** In the order of their ids. */
  #bodies = new Map<number, TankBody<D>>();
  readonly #departed = new Departed<TankBody<D>>();
  readonly #shapes = new SharedShapes<D>();
  /** The last body to be added with each object. */
  readonly #owners = new WeakMap<SceneObject, TankBody<D>>();
  #water: Water;
  #counts: Saved<D>['counts'] = [0, 0];

  private constructor(raw: RawTank, water: Water, dimension: D) {
    [this.#handle, this.#water, this.#dimension] = [new Handle('tank', raw), water, dimension];
  }

  /** Loads whatever has not been loaded yet, so there is no need for `init`. */
  static async create<D extends Dimension = 3>(options: TankOptions<D> = {}): Promise<Tank<D>> {
    const [{ RawTank }] = await Promise.all([engine.load(), core.load()]);
    const water = Water.from(options.water);
    return new Tank(
      withRaw(water, (raw) => new RawTank(raw, options)),
      water,
      options.dimension ?? (3 as D),
    );
  }

  /** Its water. */
  get water(): Water {
    return this.#water;
  }

  /** Changes the water, gravity included, and wakes the bodies. */
  set water(water: Water | WaterOptions) {
    const next = Water.from(water);
    withRaw(next, (raw) => this.#handle.raw.set_water(raw));
    this.#water = next;
  }

  /** The time of the last step's end, in seconds. */
  get time(): number {
    return this.#handle.raw.time();
  }

  /** Sets the waves' clock, so that a late joiner sees the same waves. */
  set time(time: number) {
    this.#handle.raw.set_time(time);
  }

  /** The time that poses show, at which to draw the waves: up to a step behind. */
  get drawingTime(): number {
    return this.#handle.raw.drawing_time();
  }

  /** Its bodies, the oldest first. */
  get bodies(): TankBody<D>[] {
    return [...this.#bodies.values()];
  }

  /**
   * Adds a shape, or any Three.js object. An object floats as its triangles do, repaired if need be. It starts
   * where it is, and the tank moves it from then on.
   */
  add(source: Shape<D> | (D extends 3 ? SceneObject : never), options: BodyOptions<D>): TankBody<D> {
    if (!isObject(source) && !(source instanceof Shape))
      throw new Error("expected a Shape or a Three.js object, such as a Mesh or a glTF file's scene");
    const { object = isObject(source) ? source : undefined, up, hidden, ...others } = options ?? {};
    const owner = object && this.#owners.get(object);
    if (owner && this.#has(owner) && owner.object === object)
      throw new Error('this object is in the tank already: add a clone');
    const attachment = object && new Attachment(object);
    if (!isObject(source)) {
      if (up !== undefined || hidden !== undefined)
        throw new Error(`${up ? 'up' : 'hidden'} is for an object: give a shape its axes with withAxes`);
      return this.#add(this.#shapes.retain(Shape.check(source)), others, attachment, []);
    }
    const mesh = meshOf(source, hidden);
    const shape = this.#shapes.take(
      () => shapeOfMesh(mesh, up ?? upOf(source, this.#water.options.zUp)) as Shape<D>,
    );
    const isMany = isInstanced(source) && instancesOf(source).length > 1;
    return this.#add(shape, others, attachment, isMany ? [ALL_INSTANCES, ...mesh.warnings] : mesh.warnings);
  }

  /**
   * Adds a body for each instance of an `InstancedMesh` or a `BatchedMesh`, and moves them from then on. Each floats as
   * its own triangles do, with the geometry's y up, unless the options have a `shape`. If one is refused, none is added.
   */
  addInstances(
    mesh: SceneObject,
    options: InstanceOptions<D> | ((instance: number) => InstanceOptions<D>),
  ): TankBody<D>[] {
    const [instanced, added] = [checkInstanced(mesh), [] as TankBody<D>[]];
    const kinds = new Map<string, symbol>();
    try {
      for (const instance of instancesOf(instanced)) {
        const sky = this.#water.options.zUp ? 'z' : 'y';
        const {
          shape,
          up = sky,
          ...others
        } = (typeof options === 'function' ? options(instance.index) : options) ?? {};
        // A matrix of 32-bit numbers gives each turned instance a slightly different scale.
        instance.scale.fromArray(instance.scale.toArray().map((factor) => Number(factor.toPrecision(5))));
        const kind = [instance.range.start, up, ...instance.scale].join();
        if (!kinds.has(kind)) kinds.set(kind, Symbol());
        const make = (): Shape<D> => shapeOfMesh(meshOfInstance(instanced, instance), up) as Shape<D>;
        const hull = shape
          ? this.#shapes.retain(Shape.check(shape))
          : this.#shapes.take(make, kinds.get(kind));
        added.push(this.#add(hull, others, new Attachment(mesh, instance.index), []));
      }
    } catch (error) {
      added.forEach((body) => this.remove(body));
      throw error;
    }
    return added;
  }

  /** Takes a body out, if it is in. Its object stays in your scene. */
  remove(body: TankBody<D>): void {
    const { raw } = this.#handle;
    if (!this.#has(body)) return;
    raw.remove(body.id);
    this.#bodies.delete(body.id);
    this.#seeOff(body);
  }

  /**
   * Adds fixed scenery, such as terrain or a pier, and returns its number. Any mesh will do, open or closed. It stops
   * bodies, and not the water.
   */
  addScenery(source: SceneryMesh<D>, options: Material & ObjectOptions = {}): number {
    const { hidden, ...material } = options;
    const { vertices, triangles } = meshOfScenery(source, this.#dimension, hidden);
    this.#handle.raw.add_scenery(this.#counts[1], vertices, triangles, material);
    return this.#counts[1]++;
  }

  /** Takes scenery out, if it is in. */
  removeScenery(scenery: number): void {
    if (!Number.isInteger(scenery)) throw new Error('expected the number that addScenery returned');
    this.#handle.raw.remove_scenery(scenery);
  }

  /**
   * Takes as many steps as fit in the time that has passed, carrying the rest over, and returns how many. After a
   * stall it catches up by at most 0.1 s. Then it moves each body's object to the body's pose.
   */
  advance(seconds: number): number {
    if (!Number.isFinite(seconds))
      throw new Error('the time that has passed must be a finite number of seconds');
    const steps = this.#handle.raw.steps_due(seconds);
    this.#take(steps);
    return steps;
  }

  /** Takes one step. */
  step(): void {
    if (arguments.length > 0)
      warn("tank.step takes no time: it is one step at the tank's rate. For a frame's time, call advance");
    this.#handle.raw.steps_due(0);
    this.#take(1);
  }

  /** What happened in the last call to `advance` or `step`. */
  events(): TankEvent<D>[] {
    const events = this.#handle.raw.events() as (Omit<TankEvent<D>, 'body'> & { number: number })[];
    return events.map(({ kind, number, message }) => ({ kind, body: this.#bodies.get(number)!, message }));
  }

  /** The splashes and slams of that call. */
  splashes(): Splash<TankBody<D>>[] {
    const splashes = this.#handle.raw.splashes() as Splash<number>[];
    return splashes.map((splash) => ({ ...splash, body: this.#bodies.get(splash.body)! }));
  }

  /** The lines that were dropped in that call, for their other body had been removed, and the place that each had. */
  get droppedLines(): { body: TankBody<D>; line: number }[] {
    const dropped = this.#handle.raw.dropped_lines() as { number: number; line: number }[];
    return dropped.map(({ number, line }) => ({ body: this.#bodies.get(number)!, line }));
  }

  /** Seven numbers for each of `bodies`: where to draw it, and its quaternion. These arrays have the 3D form in 2D too. */
  poses(): Float64Array {
    return this.#handle.raw.poses();
  }

  /** Six numbers for each: its velocity and its angular velocity. */
  velocities(): Float64Array {
    return this.#handle.raw.velocities();
  }

  /** Six numbers for each: the water's whole force and torque in the last step. */
  totalForces(): Float64Array {
    return this.#handle.raw.total_forces();
  }

  /** One number for each, from 0 to 1. */
  submergedFractions(): Float64Array {
    return this.#handle.raw.submerged_fractions();
  }

  /**
   * The whole tank as bytes: to roll back to, to save, or to send to a late joiner. They open in every later release.
   * They hold the water too, unless it has a height field or a height grid.
   */
  snapshot(): Uint8Array<ArrayBuffer> {
    const bodies = this.bodies.map((body): Saved<D>['bodies'][0] => [
      body.id,
      body.shape.checksum,
      body.load,
    ]);
    const saved: Saved<D> = {
      dimension: this.#dimension,
      counts: this.#counts,
      water: this.#water.saved,
      bodies,
    };
    return this.#handle.raw.snapshot(encoded(saved)) as Uint8Array<ArrayBuffer>;
  }

  /**
   * Becomes the tank of a snapshot, and from there repeats its steps bit for bit. Bodies that were added since are gone.
   * Those that were removed come back with their objects. One that this tank never had has no object until you `attach` one.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    const [{ raw }, bytes] = [this.#handle, bytesOf(snapshot, 'a snapshot')];
    const saved = decoded<Saved<D>>(engine.exports.RawTank.own_part(bytes) as Uint8Array);
    if (saved.dimension !== this.#dimension)
      throw new Error(`the snapshot is of a ${saved.dimension}D tank, and this one is not`);
    const [water, before] = [this.#water.restored(saved.water), this.#bodies];
    if (water !== this.#water) this.water = water;
    raw.restore(bytes);
    this.#bodies = new Map();
    this.#counts = saved.counts;
    for (const [id, checksum, load] of saved.bodies) {
      const isKept = before.get(id)?.shape.checksum === checksum;
      const known = isKept ? before.get(id) : this.#departed.find(id);
      const body = known?.shape.checksum === checksum ? known : TankBody.of<D>(this.#handle, id, []);
      if (isKept) before.delete(id);
      else
        body.take(
          this.#shapes.take(() => Shape.fromBytes(raw.shape(id))),
          body.attachment,
        );
      body.load = load;
      this.#bodies.set(id, body);
    }
    before.forEach((body) => this.#seeOff(body));
    this.#placeObjects();
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
    this.#bodies.forEach((body) => this.#shapes.release(body.shape));
    this.#bodies.clear();
  }

  #has(body: TankBody<D>): boolean {
    return this.#bodies.get(body?.id) === body;
  }

  #add(
    shape: Shape<D>,
    options: BodyOptions<D>,
    attachment: Attachment | undefined,
    warnings: string[],
  ): TankBody<D> {
    try {
      const [id, start] = [this.#counts[0], attachment && poseIn(shape.dimension, attachment.frame)];
      const passed = WaveModel.passedIn(withLiquids(options), engine.exports.RawWaveModel);
      const found = this.#handle.raw.add(id, shape.keptIn(engine.exports.RawShape), {
        ...start,
        ...passed,
      }) as string[];
      const body = TankBody.of<D>(this.#handle, id, [...warnings, ...found]);
      body.take(shape, attachment);
      body.load = keptLoad(options);
      this.#counts[0]++;
      this.#bodies.set(id, body);
      if (attachment) this.#owners.set(attachment.object, body);
      return body;
    } catch (error) {
      this.#shapes.release(shape);
      throw error;
    }
  }

  #seeOff(body: TankBody<D>): void {
    this.#departed.keep(body.id, body, body.attachment);
    this.#shapes.release(body.shape);
  }

  #take(steps: number): void {
    rethrowing(() => {
      for (let step = 0; step < steps; step++) {
        this.onStep?.(this.#handle.raw.dt());
        this.#handle.raw.take_step();
      }
      this.#placeObjects();
    });
  }

  #placeObjects(): void {
    let [poses, at] = [undefined as Float64Array | undefined, 0];
    for (const { attachment } of this.#bodies.values()) {
      attachment?.place((poses ??= this.poses()), at, this.#dimension);
      at += 7;
    }
  }
}
