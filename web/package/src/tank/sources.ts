// What a tank makes its bodies and its scenery from.

import { copyOfMesh, type TriangleMesh } from '../mesh.js';
import { currentFrameOf, isObject, type SceneObject } from '../scene/frame.js';
import { asBox, meshOf } from '../scene/triangles.js';
import { type Repaired, Shape } from '../shape.js';
import type { Axis, Dimension, Vector2 } from '../space.js';
import { warn } from '../warn.js';
import { engine } from './module.js';

/** Scenery in the world's coordinates: flat lists of triangles as for `Shape.mesh`, or in 2D a line through points. */
export type SceneryMesh<D extends Dimension = 3> = D extends 2
  ? readonly Vector2[]
  : { vertices: ArrayLike<number>; triangles?: ArrayLike<number> } | SceneObject;

export function shapeOfMesh(mesh: TriangleMesh, up: Axis): Shape {
  return (
    asBox(mesh, up) ??
    Shape.ofRepaired(engine.exports.repair_mesh(mesh.vertices, mesh.triangles, { up }) as Repaired)
  );
}

/** In 2D its `triangles` are edges. */
export function meshOfScenery(
  source: SceneryMesh<Dimension>,
  dimension: Dimension,
  withHidden?: boolean,
): TriangleMesh {
  if (dimension === 2) {
    if (!Array.isArray(source))
      throw new Error('in 2D, scenery is a list of points that a line runs through');
    const points = source as readonly Vector2[];
    return copyOfMesh(
      points.flatMap((point) => [point?.x ?? NaN, point?.y, 0]),
      points.slice(1).flatMap((_, at) => [at, at + 1]),
    );
  }
  if (!isObject(source)) {
    if (!(source && 'vertices' in source))
      throw new Error('expected a Three.js object, or { vertices, triangles }');
    return copyOfMesh(source.vertices, source.triangles);
  }
  const [mesh, { position, rotation, scale: point }] = [meshOf(source, withHidden), currentFrameOf(source)];
  for (let at = 0; at < mesh.vertices.length; at += 3)
    point.fromArray(mesh.vertices, at).applyQuaternion(rotation).add(position).toArray(mesh.vertices, at);
  mesh.warnings.forEach(warn);
  return mesh;
}
