import { BufferAttribute, BufferGeometry, type Object3D } from 'three';
import { init } from '../core.js';
import { repairMesh } from '../files/index.js';
import type { RepairOptions } from '../options.js';
import { asBox, meshOf, upOf } from '../scene-object.js';
import type { Shape } from '../shape.js';

/**
 * The shape of a geometry, or of every mesh in an object, repaired if need be. An object's shape is in the object's
 * own axes, at the size that it has in the world, and its up is the axis that is nearest to the world's y unless told.
 * Skinning and morph targets are left out.
 */
export async function shapeFrom(
  source: Object3D | BufferGeometry,
  options: RepairOptions = {},
): Promise<Shape> {
  const mesh = meshOf(source);
  await init();
  const { up = 'isBufferGeometry' in source ? 'y' : upOf(source), ...others } = options;
  const box = Object.keys(others).length === 0 ? asBox(mesh, up) : undefined;
  return box ?? repairMesh(mesh.vertices, mesh.triangles, { ...others, up });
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
