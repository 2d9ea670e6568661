import { then, type TriangleMesh } from './recipe.js';
import { Shape } from './shape.js';
import type { Axis, Vector3 } from './space.js';

/** What the bindings hand back from a repair. */
export interface Repaired {
  mesh: TriangleMesh;
  rims: Vector3[][];
  volume: number;
  up: Axis;
  repairs: string[];
}

export function shapeOfRepaired({ mesh, rims, up, repairs }: Repaired): Shape {
  return Shape.of(
    3,
    (kit) => {
      const solid = then(kit.mesh(mesh.vertices, mesh.triangles), (raw) => raw.with_axes(up));
      return rims.reduce((shape, rim) => then(shape, (raw) => raw.with_rim(rim)), solid);
    },
    repairs,
  );
}
