import type { Object3D } from 'three';
import type { RawShape, RawTank, RawWater } from '../../generated/tank.js';
import { core } from '../core.js';
import { Handle } from '../handle.js';
import { guarded, rethrowing } from '../height-field.js';
import { LazyModule } from '../lazy-module.js';
import type { Load, ModelOptions, WaterOptions } from '../options.js';
import { type Repaired, shapeOfRepaired } from '../repaired.js';
import { asBox, meshOf, place, planarPoseOf, poseOf, positionOf, upOf } from '../scene-object.js';
import { Shape } from '../shape.js';
import type { Axis, Dimension } from '../space.js';
import { Water } from '../water.js';
import { WaveModel } from '../wave-model.js';
import { type BodyChanges, type SceneObject, TankBody } from './body.js';

const engine = new LazyModule(() =>
  Promise.all([import('../../generated/tank.js'), import('../../generated/tank-binary.js')]),
);

/** Left empty, this is an endless 3D sheet of flat, fresh water. */
export interface TankOptions<D extends Dimension = 3> {
  /** 3 unless told. Every shape in the tank has to match it. */
  dimension?: D;
  /** Flat, fresh water unless told. */
  water?: Water | WaterOptions;
  /** The height of a floor. */
  floor?: number;
  /** The distance from the origin of a wall on each side. */
  walls?: number;
  /** Steps a second: 120 unless told. */
  rate?: number;
}

/** A new body's load, model and state. */
export interface BodyOptions<D extends Dimension = 3> extends Load<D>, ModelOptions<D>, BodyChanges<D> {
  /** A Three.js object to move with a body that is given as a shape. The body starts where it is. In 2D it keeps its z. */
  object?: SceneObject;
  /** For a body that is given as an object: its own axis that is up. Unless told, the one nearest the sky as it stands. */
  up?: Axis;
}

/** A body that fails gets no force from the water for as long as that lasts, and the others carry on. */
export interface TankEvent<D extends Dimension = 3> {
  /** Whether it got wet, came clear of the water, or failed. */
  kind: 'entered' | 'left' | 'failed';
  /** What it happened to. */
  body: TankBody<D>;
  /** Why it failed. */
  message: string | null;
}

function withRaw<T>(water: Water, use: (raw: RawWater) => T): T {
  const raw = new engine.exports.RawWater(guarded(water.options));
  try {
    return use(raw);
  } finally {
    raw.free();
  }
}

function shapeOfObject(source: SceneObject, given: Axis | undefined, water: Water): Shape {
  const object = source as Object3D;
  const [mesh, up] = [meshOf(object), given ?? upOf(object, water.options.zUp)];
  const repaired = (): Repaired =>
    engine.exports.repair_mesh(mesh.vertices, mesh.triangles, { up }) as Repaired;
  return asBox(mesh, up) ?? shapeOfRepaired(repaired());
}

/**
 * A world with water, contacts between bodies, and a floor and walls if you want them.
 *
 * ```ts
 * const tank = await Tank.create({ floor: -5 });
 * const crate = tank.add(Shape.cuboid(1, 0.4, 1), { density: 650 });
 * tank.advance(1 / 60); // once a frame, with the time that has passed
 * console.log(crate.pose().position);
 * ```
 */
export class Tank<D extends Dimension = 3> {
  readonly #handle: Handle<RawTank>;
  /** In the order of their numbers. */
  readonly #bodies = new Map<number, TankBody<D>>();
  readonly #ownShapes = new Set<Shape<D>>();
  readonly #objects = new WeakSet<SceneObject>();
  #water: Water;
  #count = 0;

  private constructor(raw: RawTank, water: Water) {
    this.#handle = new Handle('tank', raw);
    this.#water = water;
  }

  /** Loads whatever has not been loaded yet, so there is no need for `init`. */
  static async create<D extends Dimension = 3>(options: TankOptions<D> = {}): Promise<Tank<D>> {
    const [{ RawTank }] = await Promise.all([engine.load(), core.load()]);
    const water = Water.from(options.water);
    return new Tank(
      withRaw(water, (raw) => new RawTank(raw, options)),
      water,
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
    const { raw } = this.#handle;
    const isObject = typeof source === 'object' && source !== null && 'isObject3D' in source;
    if (!isObject && !(source instanceof Shape))
      throw new Error("expected a Shape or a Three.js object, such as a Mesh or a glTF file's scene");
    const { object = isObject ? source : undefined, up, ...others } = options ?? {};
    if (up !== undefined && !isObject)
      throw new Error('up is for an object: give a shape its axes with withAxes');
    if (object && this.#objects.has(object))
      throw new Error('this object is in the tank already: add a clone');
    const shape = isObject ? (shapeOfObject(source, up, this.#water) as Shape<D>) : Shape.check(source);
    try {
      const start = object && (shape.dimension === 3 ? poseOf : planarPoseOf)(object as Object3D);
      const kept = shape.keptIn<RawShape>(engine.exports.RawShape);
      const passed = WaveModel.passedIn(others, engine.exports.RawWaveModel);
      const warnings = raw.add(this.#count, kept, { ...start, ...passed }) as string[];
      const body = TankBody.of(this.#handle, this.#count++, shape, warnings, object);
      this.#bodies.set(body.number, body);
      if (isObject) this.#ownShapes.add(shape);
      if (object) this.#objects.add(object);
      return body;
    } catch (error) {
      if (isObject) shape.free();
      throw error;
    }
  }

  /** Takes a body out, if it is in. Its object stays in your scene. */
  remove(body: TankBody<D>): void {
    const { raw } = this.#handle;
    if (this.#bodies.get(body.number) !== body) return;
    raw.remove(body.number);
    this.#bodies.delete(body.number);
    if (body.object) this.#objects.delete(body.object);
    if (this.#ownShapes.delete(body.shape)) body.shape.free();
  }

  /**
   * Takes as many steps as fit in the time that has passed, carrying the rest over, and returns how many. After a
   * stall it catches up by at most 0.1 s. Then it moves each body's object to the body's pose.
   */
  advance(seconds: number): number {
    if (!Number.isFinite(seconds))
      throw new Error('the time that has passed must be a finite number of seconds');
    return rethrowing(() => {
      const steps = this.#handle.raw.advance(seconds);
      this.#placeObjects();
      return steps;
    });
  }

  /** Takes one step. */
  step(): void {
    rethrowing(() => {
      this.#handle.raw.step();
      this.#placeObjects();
    });
  }

  /** What happened in the last call to `advance` or `step`. */
  events(): TankEvent<D>[] {
    const events = this.#handle.raw.events() as (Omit<TankEvent<D>, 'body'> & { number: number })[];
    return events.map(({ kind, number, message }) => ({ kind, body: this.#bodies.get(number)!, message }));
  }

  /** The lines that were dropped in that call, for their other body had been removed, and the place that each had. */
  get droppedLines(): { body: TankBody<D>; line: number }[] {
    const dropped = this.#handle.raw.dropped_lines() as { number: number; line: number }[];
    return dropped.map(({ number, line }) => ({ body: this.#bodies.get(number)!, line }));
  }

  /** Frees its memory now, and not when it is collected. */
  free(): void {
    this.#handle.free();
    this.#ownShapes.forEach((shape) => shape.free());
    this.#ownShapes.clear();
    this.#bodies.clear();
  }

  #placeObjects(): void {
    let poses: Float64Array | undefined;
    let at = 0;
    for (const { object, shape } of this.#bodies.values()) {
      if (object) {
        poses ??= this.#handle.raw.poses();
        if (shape.dimension === 2) poses[at + 2] = positionOf(object as Object3D).z;
        place(object as Object3D, poses, at);
      }
      at += 7;
    }
  }
}
