import {
  Box3,
  type BufferGeometry,
  DoubleSide,
  type Intersection,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  type Raycaster,
  Vector3,
} from 'three';
import { refuseOtherKeys } from '../keys.js';
import type { Shape } from '../shape.js';
import type { Tank } from '../tank/tank.js';
import { warn } from '../warn.js';
import { Water } from '../water.js';
import { type Boat, Boats } from './boats.js';
import { distanceTo } from './ray.js';
import { Relief } from './relief.js';
import { WaveShader } from './wave-shader.js';

/** What `WaterSurface.follow` needs of the Rapier adapter's `Buoyancy`. */
export interface DrawnWorld {
  /** Its water. */
  readonly water: Water;
  /** The time that its objects show. */
  readonly drawingTime: number;
  /** Its bodies. */
  readonly floaters: readonly object[];
}

/** How to draw the water. */
export interface WaterSurfaceOptions<M extends Material = MeshStandardMaterial> {
  /** The side of the square: 100 m by default. */
  size?: number;
  /** Squares along each side: 256 by default, and at most 2048. Allow twenty to the shortest wave that matters. */
  segments?: number;
  /** Any of Three.js's mesh materials. It is changed to follow the waves, and made transparent. */
  material?: M;
}

const MOST_SEGMENTS = 2048;

/**
 * The surface of the water, from the same waves or heights as the physics, so that what is drawn is what floats. It
 * works under `WebGLRenderer` and `WebGPURenderer`. Move it in x and z as you like, to stay under the camera, but do
 * not turn or scale it.
 */
export class WaterSurface<M extends Material = MeshStandardMaterial> extends Mesh<BufferGeometry, M> {
  readonly #shader = new WaveShader();
  readonly #relief: Relief;
  readonly #boats: Boats;
  readonly #size: number;
  #shown?: { water: Water; time: number; crest: number };

  constructor(options: WaterSurfaceOptions<M> = {}) {
    refuseOtherKeys(options, "the surface's options", ['size', 'segments', 'material']);
    const { size = 100, segments = 256, material } = options;
    if (!(size > 0 && size < Infinity)) throw new Error(`size must be a positive number, but it is ${size}`);
    if (!(Number.isInteger(segments) && segments >= 1 && segments <= MOST_SEGMENTS))
      throw new Error(`segments must be a whole number from 1 to ${MOST_SEGMENTS}, but it is ${segments}`);
    const look: Material =
      material ??
      new MeshStandardMaterial({ color: 0x2b7fa6, roughness: 0.3, opacity: 0.8, side: DoubleSide });
    const relief = new Relief(size, segments);
    super(relief.geometry, look as M);
    [this.#relief, this.#size] = [relief, size];
    this.#boats = new Boats(this, size, () => this.#shader.stillMaterial());
    // That puts it after every opaque object. The order puts it after the lids, and before spray and smoke.
    look.transparent = true;
    look.forceSinglePass = true;
    this.renderOrder = -1;
    this.frustumCulled = false;
    this.#shader.attachTo(look);
  }

  /** Shows this water at this time, in seconds. Call it before each frame. It draws no pools: give each its own. */
  update(water: Water, time: number): void {
    if (!(water instanceof Water))
      throw new Error('update takes a Water and a time; for a tank or a Buoyancy, call follow');
    if (water.options.zUp) throw new Error('a WaterSurface draws water with y up');
    if (time === undefined)
      warn('surface.update was given no time, so its waves stand still: pass the seconds as well');
    else if (!Number.isFinite(time))
      throw new Error(`the time must be a finite number of seconds, but it is ${time}`);
    time ??= 0;
    const [{ blend, heightField, heightGrid }, waves] = [water.options, water.wavesAt(time)];
    this.position.y = blend ? water.levelAt(time) : water.level;
    this.#shown = { water, time, crest: waves.reduce((sum, { amplitude }) => sum + amplitude, 0) };
    const origin = this.getWorldPosition(new Vector3());
    if (heightField ?? heightGrid) this.#relief.raise(water, time, origin.setY(water.level));
    else this.#relief.flatten();
    this.#shader.update(waves, origin);
  }

  /** Shows a tank's water, keeps it out of each open boat there, and draws the water aboard. In place of `update`. */
  follow(tank: Tank): void;
  /** The same for a Rapier world's `Buoyancy`, and the floaters that have objects. */
  follow(world: Tank | DrawnWorld): void;
  follow(world: Tank | DrawnWorld): void {
    if (!(world?.water instanceof Water))
      throw new Error('follow takes a tank or a Buoyancy; for a Water, call update');
    this.update(world.water, world.drawingTime);
    this.#boats.follow(('bodies' in world ? world.bodies : world.floaters) as Boat[]);
  }

  /** Stops drawing the water inside the open hollows of an object that has this shape. */
  keepOut(object: Object3D, shape: Shape): void {
    this.#boats.cover(object, shape.hollows(), shape);
  }

  /** Draws it there again. */
  letIn(object: Object3D): void {
    this.#boats.letIn(object);
  }

  /** A ray hits it where the wave is. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    if (!this.#shown) return super.raycast(raycaster, intersections);
    const [{ water, time, crest }, { range, spacing }, half] = [this.#shown, this.#relief, this.#size / 2];
    // A height field may pass its range between two vertices.
    const margin = crest + (range[1] - range[0]) / 2;
    const box = new Box3(
      new Vector3(-half, range[0] - margin, -half),
      new Vector3(half, range[1] + margin, half),
    );
    box.translate(this.getWorldPosition(new Vector3()).setY(this.position.y)).expandByScalar(1e-3 * spacing);
    const distance = distanceTo(water, time, raycaster, box, spacing);
    if (distance === undefined) return;
    const point = raycaster.ray.at(distance, new Vector3());
    intersections.push({
      distance,
      point,
      normal: new Vector3().copy(water.sample(point, time).normal),
      object: this,
    });
  }

  /** @internal Until its nodes have been fetched, `WebGPURenderer` is given the waves in the mesh itself. */
  override onBeforeRender(renderer: object): void {
    if (!('isWebGPURenderer' in renderer) || this.#shader.hasNodes) return;
    void this.#shader.loadNodes();
    if (!this.#shown || this.#shown.crest === 0) return;
    const origin = this.getWorldPosition(new Vector3()).setY(this.position.y);
    this.#relief.raise(this.#shown.water, this.#shown.time, origin);
  }

  /** Frees what it holds on the graphics card. */
  override dispose(): void {
    this.#boats.letIn();
    this.#shader.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }
}
