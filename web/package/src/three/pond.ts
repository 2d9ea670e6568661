import {
  BufferAttribute,
  BufferGeometry,
  type Material,
  type Matrix4,
  Mesh,
  Quaternion,
  Vector3,
} from 'three';
import type { Vector3 as Point } from '../space.js';

/** A surface is filled in this many strips, each from one crossing of its edge to the next. */
const STRIPS = 48;
const SKY = new Vector3(0, 1, 0);

/** Triangles that fill a level outline, which is given as loose segments. */
function filled(segments: Vector3[][]): Vector3[] {
  const zs = segments.flat().map(({ z }) => z);
  const [low, high] = [
    zs.reduce((a, b) => Math.min(a, b), Infinity),
    zs.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  const [width, corners] = [(high - low) / STRIPS, [] as Vector3[]];
  for (let strip = 0; strip < STRIPS; strip++) {
    const middle = low + (strip + 0.5) * width;
    const across = ([from, to]: Vector3[]): Vector3[] =>
      [middle - width / 2, middle + width / 2].map((z) => {
        const share = Math.min(Math.max((z - from.z) / (to.z - from.z), 0), 1);
        return from.clone().lerp(to, share).setZ(z);
      });
    const sides = segments.filter(([from, to]) => from.z < middle !== to.z < middle).map(across);
    sides.sort((a, b) => a[0].x + a[1].x - b[0].x - b[1].x);
    for (let side = 0; side + 1 < sides.length; side += 2) {
      const [[a, b], [c, d]] = sides.slice(side);
      corners.push(a, b, d, a, d, c);
    }
  }
  return corners;
}

/** The surface of the water that a boat has aboard. */
export class Pond extends Mesh<BufferGeometry, Material> {
  readonly #turn = new Quaternion();

  /** `follow` writes the boat's place in the world. */
  constructor(follow: (matrix: Matrix4) => void, material: Material) {
    super(new BufferGeometry(), material);
    this.frustumCulled = false;
    this.onBeforeRender = () => follow(this.matrixWorld);
  }

  /** `waterlines` gives its edge in the boat's axes, for the sky in those axes. `size` is that of the sea's maps. */
  fill(rotation: Point & { w: number }, waterlines: (up: Point) => Point[][][], size: number): void {
    const [turn, up] = [this.#turn.copy(rotation), SKY.clone().applyQuaternion(this.#turn.clone().invert())];
    const level = (point: Point): Vector3 => new Vector3().copy(point).applyQuaternion(turn);
    const corners = waterlines(up).flatMap((segments) => filled(segments.map((ends) => ends.map(level))));
    const numbers = (width: number, of: (corner: Vector3) => number[]): BufferAttribute =>
      new BufferAttribute(Float32Array.from(corners.flatMap(of)), width);
    const back = turn.clone().invert();
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute(
        'uv',
        numbers(2, ({ x, z }) => [x / size, -z / size]),
      )
      .setAttribute(
        'normal',
        numbers(3, () => up.toArray()),
      )
      .setAttribute(
        'position',
        numbers(3, (corner) => corner.clone().applyQuaternion(back).toArray()),
      );
    this.visible = corners.length > 0;
  }

  override raycast(): void {}

  release(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }
}
