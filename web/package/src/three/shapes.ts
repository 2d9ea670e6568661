import { BufferAttribute, BufferGeometry, type Object3D } from 'three';
import { init } from '../core.js';
import { repairMesh } from '../files/index.js';
import type { ObjectOptions, RepairOptions } from '../options.js';
import { upOf } from '../scene/frame.js';
import { asBox, meshOf } from '../scene/triangles.js';
import type { Shape } from '../shape.js';

/**
 * The shape of a geometry, or of every mesh in an object, repaired if need be. An object's shape is in the object's
 * own axes, at the size that it has in the world, and by default its up is the axis that is nearest to the world's y.
 * Skinning and morph targets are left out.
 */
export function shapeFrom(source: Object3D | BufferGeometry, options?: RepairOptions): Promise<Shape>;
/** The same, with a choice of whether hidden meshes count. Its `repairs` name any that are left out. */
export function shapeFrom(source: Object3D, options: RepairOptions & ObjectOptions): Promise<Shape>;
export async function shapeFrom(
  source: Object3D | BufferGeometry,
  options: RepairOptions & ObjectOptions = {},
): Promise<Shape> {
  const { up = 'isBufferGeometry' in source ? 'y' : upOf(source), hidden, ...others } = options;
  const mesh = meshOf(source, hidden);
  await init();
  const box = Object.keys(others).length === 0 ? asBox(mesh, up) : undefined;
  const shape = box ?? (await repairMesh(mesh.vertices, mesh.triangles, { ...others, up }));
  return Object.assign(shape, { repairs: [...mesh.warnings, ...shape.repairs] });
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
