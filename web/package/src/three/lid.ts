import { BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, type Matrix4, Vector3 } from 'three';
import type { Hollow } from '../results.js';
import type { Axis } from '../space.js';

/**
 * An unseen cover over a boat's hollows. It is drawn after the boat and before the water, and writes only depth, so
 * the water under it is hidden and the inside of the boat is not.
 */
export class Lid extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** What the hollows hold, in m³. */
  readonly capacity: number;

  /** `follow` writes the boat's place in the world. */
  constructor(follow: (matrix: Matrix4) => void, all: readonly Hollow[], up: Axis) {
    const hollows = all.filter(({ rim }) => rim.length > 2);
    const axis = up.slice(-1) as 'x' | 'y' | 'z';
    const lower = up.length === 1 ? Math.min : Math.max;
    const corners = hollows.flatMap((hollow) => {
      const rim = hollow.rim.map((point) => new Vector3().copy(point));
      const middle = rim.reduce((sum, point) => sum.addScaledVector(point, 1 / rim.length), new Vector3());
      // Dished, so that a line of sight that passes into it never comes out again to meet the open sea.
      middle[axis] = rim.reduce((lowest, point) => lower(lowest, point[axis]), middle[axis]);
      return rim.flatMap((point, index) => [middle, point, rim[(index + 1) % rim.length]]);
    });
    const material = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide, transparent: true });
    super(new BufferGeometry().setFromPoints(corners), material);
    this.capacity = hollows.reduce((sum, { volume }) => sum + volume, 0);
    this.frustumCulled = false;
    this.onBeforeRender = () => follow(this.matrixWorld);
  }

  override raycast(): void {}

  release(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }
}
