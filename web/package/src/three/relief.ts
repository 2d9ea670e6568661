import { type BufferAttribute, PlaneGeometry, type Vector3 } from 'three';
import type { Water } from '../water.js';

/** The surface's grid. It lies flat for a shader to move, or takes the heights of any water at its vertices. */
export class Relief {
  readonly geometry: PlaneGeometry;
  readonly spacing: number;
  /** The least and the greatest height that it has. */
  range: [number, number] = [0, 0];
  readonly #side: number;
  #points?: Float64Array;

  constructor(size: number, segments: number) {
    this.geometry = new PlaneGeometry(size, size, segments, segments).rotateX(-Math.PI / 2);
    [this.spacing, this.#side] = [size / segments, segments + 1];
  }

  /** `origin` is the middle of the grid, on the water's level. */
  raise(water: Water, time: number, origin: Vector3): void {
    const { array } = this.geometry.attributes.position;
    const points = (this.#points ??= new Float64Array(array.length));
    for (let at = 0; at < array.length; at += 3) {
      points[at] = origin.x + array[at];
      points[at + 1] = origin.y;
      points[at + 2] = origin.z + array[at + 2];
    }
    this.#shape(water.heights(points, time).map((height) => (height === -Infinity ? 0 : height - origin.y)));
  }

  flatten(): void {
    if (this.#points) this.#shape(new Float64Array(this.#side ** 2));
    this.#points = undefined;
  }

  #shape(heights: Float64Array): void {
    const [side, { position, normal }] = [
      this.#side,
      this.geometry.attributes as Record<string, BufferAttribute>,
    ];
    const slope = (at: number, place: number, stride: number): number => {
      const [back, on] = [Number(place > 0), Number(place + 1 < side)];
      return (heights[at + on * stride] - heights[at - back * stride]) / ((back + on) * this.spacing);
    };
    let [low, high] = [Infinity, -Infinity];
    for (let at = 0; at < heights.length; at++) {
      const [x, z] = [slope(at, at % side, 1), slope(at, Math.floor(at / side), side)];
      const scale = 1 / Math.sqrt(x * x + z * z + 1);
      position.setY(at, heights[at]);
      normal.setXYZ(at, -x * scale, scale, -z * scale);
      low = Math.min(low, heights[at]);
      high = Math.max(high, heights[at]);
    }
    this.range = [low, high];
    position.needsUpdate = normal.needsUpdate = true;
  }
}
