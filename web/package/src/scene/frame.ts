// Where a Three.js object is. All of this folder uses objects' own methods, so that it does not import Three.js.

import type { Matrix4, Object3D, Quaternion, Vector3 } from 'three';
import { nearestAxis } from '../axes.js';
import type { Axis, Dimension, Pose } from '../space.js';

/** Any Three.js `Object3D`. */
export interface SceneObject {
  /** Three.js's own mark. */
  readonly isObject3D: true;
}

export function isObject(value: unknown): value is Object3D {
  return typeof value === 'object' && value !== null && 'isObject3D' in value;
}

export interface Frame {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

/** `like` lends its classes. */
export function split(matrix: Matrix4, like: Object3D): Frame {
  const frame = {
    position: like.position.clone(),
    rotation: like.quaternion.clone(),
    scale: like.scale.clone(),
  };
  matrix.decompose(frame.position, frame.rotation, frame.scale);
  return frame;
}

/** Three.js takes any mirror to be along x, and turns the rest to suit. So the object's own is taken out first. */
function frameOf(object: Object3D): Frame {
  const { x, y, z } = object.scale;
  const signs = object.scale.clone().set(x < 0 ? -1 : 1, y < 0 ? -1 : 1, z < 0 ? -1 : 1);
  return split(object.matrixWorld.clone().scale(signs), object);
}

/** The object's place in the world, without its scale: the frame that its shape is in. */
export function matrixOf(object: Object3D, target: Matrix4): Matrix4 {
  const { position, rotation, scale } = frameOf(object);
  return target.compose(position, rotation, scale.setScalar(1));
}

/** In 2D, as seen along z. */
export function poseIn<D extends Dimension>(dimension: D, { position, rotation }: Frame): Pose<D> {
  return {
    position,
    rotation: dimension === 2 ? 2 * Math.atan2(rotation.z, rotation.w) : rotation,
  } as unknown as Pose<D>;
}

export function currentFrameOf(object: Object3D): Frame {
  object.updateWorldMatrix(true, false);
  return frameOf(object);
}

/** The object's own axis that is nearest to the sky as it stands. */
export function upOf(object: Object3D, zUp = false): Axis {
  const sky = object.position.clone().set(0, Number(!zUp), Number(zUp));
  return nearestAxis(sky.applyQuaternion(currentFrameOf(object).rotation.invert()));
}

function isMoved(one: Object3D | null): boolean {
  if (one === null) return false;
  const { position, quaternion, scale } = one;
  const isScaled = scale.x !== 1 || scale.y !== 1 || scale.z !== 1;
  return (
    isScaled || position.lengthSq() > 0 || quaternion.w !== 1 || !one.matrixAutoUpdate || isMoved(one.parent)
  );
}

/** Puts an object at the position and quaternion that start at `pose[at]`, whatever its parent and its pivot. */
export function place(object: Object3D, pose: ArrayLike<number>, at: number): void {
  const { parent, position, quaternion } = object;
  position.set(pose[at], pose[at + 1], pose[at + 2]);
  quaternion.set(pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6]);
  if (parent && isMoved(parent)) {
    parent.worldToLocal(position);
    const { rotation, scale } = split(parent.matrixWorld, parent);
    const { x, y, z, w } = quaternion.premultiply(rotation.invert());
    if (scale.x < 0) quaternion.set(x, -y, -z, w);
  }
  // Older releases of Three.js have no pivot.
  const { pivot } = object as { pivot?: Vector3 | null };
  if (pivot) position.sub(pivot).add(pivot.clone().multiply(object.scale).applyQuaternion(quaternion));
  if (!object.matrixAutoUpdate) object.updateMatrix();
}
