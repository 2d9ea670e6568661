import { BufferAttribute, BufferGeometry, type Object3D } from 'three';
import { init } from '../core.js';
import { repairMesh } from '../files/index.js';
import type { RepairOptions } from '../options.js';
import { asBox, meshOf } from '../scene-object.js';
import type { Shape } from '../shape.js';

/**
 * The shape of a geometry, or of every mesh in an object, repaired if need be. An object's shape is in the object's
 * own axes, at the size that it has in the world. Skinning and morph targets are left out.
 */
export async function shapeFrom(source: Object3D | BufferGeometry, options?: RepairOptions): Promise<Shape> {
  const mesh = meshOf(source);
  await init();
  return (options ? undefined : asBox(mesh)) ?? repairMesh(mesh.vertices, mesh.triangles, options);
}

/** A shape's surface, to draw with `flatShading`. */
export function geometryFrom(shape: Shape): BufferGeometry {
  const { vertices, triangles } = shape.toMesh();
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(triangles, 1));
  geometry
    .setAttribute('position', new BufferAttribute(Float32Array.from(vertices), 3))
    .computeVertexNormals();
  return geometry;
}
