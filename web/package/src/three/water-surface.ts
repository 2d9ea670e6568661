import {
  type BufferGeometry,
  DoubleSide,
  type Material,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  Vector3,
} from 'three';
import { refuseOtherKeys } from '../keys.js';
import type { Hollow } from '../results.js';
import type { Shape } from '../shape.js';
import type { Axis } from '../space.js';
import type { TankBody } from '../tank/body.js';
import type { Tank } from '../tank/tank.js';
import type { Water } from '../water.js';
import { Lid } from './lid.js';
import { WaveShader } from './wave-shader.js';

/** How to draw the water. */
export interface WaterSurfaceOptions<M extends Material = MeshStandardMaterial> {
  /** The side of the square: 100 m unless told. */
  size?: number;
  /** Squares along each side: 256 unless told, and at most 2048. Allow twenty to the shortest wave that matters. */
  segments?: number;
  /** Any of Three.js's mesh materials. It is changed to follow the waves, and made transparent. */
  material?: M;
}

/** A boat this full is drawn as swamped, with the sea inside it. */
const SWAMPED = 0.35;
const MOST_SEGMENTS = 2048;

/**
 * The surface of the water, from the same list of waves as the physics, so that what is drawn is what floats. Move
 * it in x and z as you like, to stay under the camera, but do not turn or scale it.
 */
export class WaterSurface<M extends Material = MeshStandardMaterial> extends Mesh<BufferGeometry, M> {
  readonly #shader = new WaveShader();
  readonly #lids = new Map<Object3D, Lid>();
  #known = new Set<TankBody>();

  constructor(options: WaterSurfaceOptions<M> = {}) {
    refuseOtherKeys(options, "the surface's options", ['size', 'segments', 'material']);
    const { size = 100, segments = 256, material } = options;
    if (!(size > 0 && size < Infinity)) throw new Error(`size must be a positive number, but it is ${size}`);
    if (!(Number.isInteger(segments) && segments >= 1 && segments <= MOST_SEGMENTS))
      throw new Error(`segments must be a whole number from 1 to ${MOST_SEGMENTS}, but it is ${segments}`);
    const look: Material =
      material ??
      new MeshStandardMaterial({ color: 0x2b7fa6, roughness: 0.3, opacity: 0.8, side: DoubleSide });
    super(new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2), look as M);
    // That puts it after every opaque object, and the order below puts it after the lids.
    look.transparent = true;
    look.forceSinglePass = true;
    this.renderOrder = 2;
    this.frustumCulled = false;
    this.#shader.attachTo(look);
  }

  /** Shows this water at this time, in seconds. Call it before each frame. */
  update(water: Water, time: number): void {
    if (water.options.heightField || water.options.zUp) {
      throw new Error('a WaterSurface draws flat water and waves with y up, and no height field');
    }
    this.position.y = water.level;
    this.#shader.update(water, time, this.getWorldPosition(new Vector3()));
  }

  /** Shows a tank's water, and keeps it out of each open boat there until that is swamped. In place of `update`. */
  follow(tank: Tank): void {
    this.update(tank.water, tank.drawingTime);
    const present = new Set(tank.bodies);
    for (const body of this.#known)
      if (!present.has(body) && body.object) this.letIn(body.object as Object3D);
    for (const body of present) {
      const object = body.object as Object3D | undefined;
      if (!object) continue;
      if (!this.#known.has(body) && body.hollows.length > 0) this.#cover(object, body.hollows, body.shape.up);
      const lid = this.#lids.get(object);
      if (lid) lid.visible = body.waterAboard() < SWAMPED * lid.capacity;
    }
    this.#known = present;
  }

  /** Stops drawing the water inside the open hollows of an object that has this shape. */
  keepOut(object: Object3D, shape: Shape): void {
    this.#cover(object, shape.hollows(), shape.up);
  }

  /** Draws it there again. */
  letIn(object: Object3D): void {
    this.#lids.get(object)?.release();
    this.#lids.delete(object);
  }

  /** Frees what it holds on the graphics card. */
  override dispose(): void {
    [...this.#lids.keys()].forEach((object) => this.letIn(object));
    this.#shader.dispose();
    this.geometry.dispose();
    this.material.dispose();
  }

  #cover(object: Object3D, hollows: readonly Hollow[], up: Axis): void {
    this.letIn(object);
    const lid = new Lid(object, hollows, up);
    lid.renderOrder = this.renderOrder - 1;
    this.#lids.set(object, lid);
    this.add(lid);
  }
}
