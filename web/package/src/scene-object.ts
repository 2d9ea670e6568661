// Works on Three.js objects through their own methods, so that the tank does not have to import Three.js.

import type { BufferGeometry, InstancedMesh, Matrix4, Mesh, Object3D } from 'three';
import { nearestAxis } from './axes.js';
import type { TriangleMesh } from './recipe.js';
import { Shape } from './shape.js';
import type { Axis, Pose, Vector3 } from './space.js';

function isInstanced(object: Object3D): object is InstancedMesh {
  return 'isInstancedMesh' in object;
}

export function positionOf(object: Object3D): Vector3 {
  return object.getWorldPosition(object.position.clone());
}

export function poseOf(object: Object3D): Pose {
  return {
    position: positionOf(object),
    rotation: object.getWorldQuaternion(object.quaternion.clone()),
  };
}

/** As seen along z. */
export function planarPoseOf(object: Object3D): Pose<2> {
  const { position, rotation } = poseOf(object);
  return { position, rotation: 2 * Math.atan2(rotation.z, rotation.w) };
}

/** The object's own axis that is nearest to the sky as it stands. */
export function upOf(object: Object3D, zUp = false): Axis {
  const sky = object.position.clone().set(0, Number(!zUp), Number(zUp));
  return nearestAxis(sky.applyQuaternion(object.getWorldQuaternion(object.quaternion.clone()).invert()));
}

/** The object's place in the world, without its scale: the frame that its shape is in. */
export function frameOf(object: Object3D, target: Matrix4): Matrix4 {
  const [position, rotation, scale] = [
    object.position.clone(),
    object.quaternion.clone(),
    object.scale.clone(),
  ];
  object.matrixWorld.decompose(position, rotation, scale);
  return target.compose(position, rotation, scale.setScalar(1));
}

/** Puts an object at the position and quaternion that start at `pose[at]`, whatever its parent. */
export function place(object: Object3D, pose: ArrayLike<number>, at: number): void {
  const { parent, position, quaternion } = object;
  position.set(pose[at], pose[at + 1], pose[at + 2]);
  quaternion.set(pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6]);
  const moved = (one: Object3D | null): boolean =>
    one !== null &&
    (one.position.lengthSq() > 0 ||
      one.quaternion.w !== 1 ||
      one.scale.x !== 1 ||
      one.scale.y !== 1 ||
      one.scale.z !== 1 ||
      !one.matrixAutoUpdate ||
      moved(one.parent));
  if (parent && moved(parent)) {
    quaternion.premultiply(parent.getWorldQuaternion(quaternion.clone()).invert());
    parent.worldToLocal(position);
  }
  if (!object.matrixAutoUpdate) object.updateMatrix();
}

/** Every triangle of a geometry, or of an object and its descendants in the object's frame. */
export function meshOf(source: Object3D | BufferGeometry): TriangleMesh {
  const vertices: number[] = [];
  const triangles: number[] = [];
  const add = (geometry: BufferGeometry, matrix?: Matrix4): void => {
    const positions = geometry.attributes.position as BufferGeometry['attributes'][string] | undefined;
    if (!positions) return;
    const m = matrix?.elements ?? [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
    const first = vertices.length / 3;
    for (let index = 0; index < positions.count; index++) {
      const [x, y, z] = [positions.getX(index), positions.getY(index), positions.getZ(index)];
      for (let row = 0; row < 3; row++)
        vertices.push(m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row]);
    }
    const { start, count } = geometry.drawRange;
    const corners = matrix && matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    for (let at = start; at + 3 <= Math.min(start + count, (geometry.index ?? positions).count); at += 3) {
      for (const corner of corners)
        triangles.push(first + (geometry.index?.getX(at + corner) ?? at + corner));
    }
  };
  if ('isBufferGeometry' in source) add(source);
  else {
    source.updateWorldMatrix(true, true);
    const toFrame = frameOf(source, source.matrixWorld.clone()).invert();
    source.traverse((part) => {
      if (!('isMesh' in part)) return;
      if ('isBatchedMesh' in part)
        throw new Error('a BatchedMesh is not one body: give each of its parts a shape');
      const [{ geometry }, matrix] = [part as Mesh, toFrame.clone().multiply(part.matrixWorld)];
      if (!isInstanced(part)) return add(geometry, matrix);
      const own = matrix.clone();
      for (let index = 0; index < part.count; index++) {
        part.getMatrixAt(index, own);
        add(geometry, own.premultiply(matrix));
      }
    });
  }
  if (triangles.length === 0)
    throw new Error('the object has no triangles: it needs a mesh, itself or below it');
  return { vertices: Float64Array.from(vertices), triangles: Uint32Array.from(triangles) };
}

/** The same solid as a box, which is much quicker, if the mesh is closed and fills its bounds. */
export function asBox(mesh: TriangleMesh, up: Axis): Shape | undefined {
  if (mesh.triangles.length !== 36) return undefined;
  let solid: Shape;
  try {
    solid = Shape.mesh(mesh.vertices, mesh.triangles);
  } catch {
    return undefined;
  }
  solid.free();
  const { min, max } = solid.bounds;
  const [x, y, z] = [max.x - min.x, max.y - min.y, max.z - min.z];
  if (solid.volume < x * y * z * (1 - 1e-9)) return undefined;
  const centered = Shape.cuboid(x, y, z);
  const moved = centered.translated(solid.centroid);
  const box = moved.withAxes(up);
  centered.free();
  moved.free();
  return box;
}
