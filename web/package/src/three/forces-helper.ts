import {
  BufferAttribute,
  BufferGeometry,
  Color,
  LineBasicMaterial,
  LineSegments,
  Quaternion,
  Vector3,
} from 'three';
import type { Forces } from '../results.js';
import type { Shape } from '../shape.js';
import type { MassProperties, Pose } from '../space.js';
import type { Water } from '../water.js';

/** What `ForcesHelper` needs of a body. The tank's bodies and the Rapier adapter's have it. */
export interface DrawnBody {
  /** What floats. */
  readonly shape: Shape;
  /** Where to draw it. */
  pose(): Pose;
  /** What it weighs. */
  massProperties(): MassProperties;
  /** The water's force on it in its last step, if that was found. */
  forces(): Forces | null;
}

const WEIGHT = new Color(0xff6b3d);
const BUOYANCY = new Color(0x35e0c2);
const RESISTANCE = new Color(0xffd84d);
const WATERLINE = new Color(0xffffff);

/**
 * Draws, over everything else, each body's weight at G in orange, its buoyancy at B in green, the rest of the
 * water's force in yellow, and its waterline in white. A force equal to its weight is as long as the body.
 */
export class ForcesHelper extends LineSegments<BufferGeometry, LineBasicMaterial> {
  #points: number[] = [];
  #colors: number[] = [];

  constructor() {
    const look = { vertexColors: true, depthTest: false, transparent: true, toneMapped: false };
    super(new BufferGeometry(), new LineBasicMaterial(look));
    this.renderOrder = 3;
    this.frustumCulled = false;
  }

  /** Call it before each frame. In waves, the waterline is that of the surface's slope over G. */
  update(bodies: Iterable<DrawnBody>, water: Water, time: number): void {
    [this.#points, this.#colors] = [[], []];
    for (const body of bodies) this.#draw(body, water, time);
    this.geometry.dispose();
    this.geometry.setAttribute('position', new BufferAttribute(Float32Array.from(this.#points), 3));
    this.geometry.setAttribute('color', new BufferAttribute(Float32Array.from(this.#colors), 3));
  }

  /** Frees what it holds on the graphics card. */
  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  #draw(body: DrawnBody, water: Water, time: number): void {
    const [{ position, rotation }, massProperties, forces] = [
      body.pose(),
      body.massProperties(),
      body.forces(),
    ];
    const turn = new Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    const inWorld = (point: Pose['position']): Vector3 => vector(point).applyQuaternion(turn).add(position);
    const size = 0.6 * vector(body.shape.bounds.max).distanceTo(body.shape.bounds.min);
    const perNewton = size / (massProperties.mass * water.gravity);
    const gravity = inWorld(massProperties.centerOfGravity);
    const up = water.options.zUp ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
    this.#arrow(gravity, up.clone().multiplyScalar(-size), size, WEIGHT);
    if (!forces?.centerOfBuoyancy) return;

    const lift = vector(forces.buoyancy.force);
    const others = vector(forces.total.force).sub(lift);
    this.#arrow(vector(forces.centerOfBuoyancy), lift.multiplyScalar(perNewton), size, BUOYANCY);
    this.#arrow(gravity, others.multiplyScalar(perNewton), size, RESISTANCE);
    const { depth, normal } = water.sample(gravity, time);
    const waterline = gravity.clone().addScaledVector(up, depth).sub(position).dot(normal);
    for (const [from, to] of body.shape.waterlineSegments({
      up: vector(normal).applyQuaternion(turn.clone().invert()),
      waterline,
    })) {
      this.#line(inWorld(from), inWorld(to), WATERLINE);
    }
  }

  #arrow(from: Vector3, along: Vector3, size: number, color: Color): void {
    const tip = from.clone().add(along.clampLength(0, 3 * size));
    const head = 0.12 * Math.min(size, along.length());
    const neck = tip.clone().sub(along.setLength(head));
    this.#line(from, tip, color);
    for (const axis of [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)]) {
      const across = axis.clone().cross(along).multiplyScalar(0.4);
      this.#line(tip, neck.clone().add(across), color);
      this.#line(tip, neck.clone().sub(across), color);
      this.#line(
        from.clone().addScaledVector(axis, 0.04 * size),
        from.clone().addScaledVector(axis, -0.04 * size),
        color,
      );
    }
  }

  #line(from: Vector3, to: Vector3, { r, g, b }: Color): void {
    this.#points.push(...from, ...to);
    this.#colors.push(r, g, b, r, g, b);
  }
}

function vector(point: Pose['position']): Vector3 {
  return new Vector3().copy(point);
}
