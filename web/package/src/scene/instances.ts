import type { BatchedMesh, BufferGeometry, InstancedMesh, Object3D } from 'three';
import { type Frame, isObject, split } from './frame.js';

export type Instanced = InstancedMesh | BatchedMesh;

export interface Instance extends Frame {
  index: number;
  /** Its part of the mesh's geometry. */
  range: BufferGeometry['drawRange'];
}

export function isInstanced(object: Object3D): object is Instanced {
  return 'isInstancedMesh' in object || 'isBatchedMesh' in object;
}

export function checkInstanced(mesh: unknown): Instanced {
  if (!isObject(mesh) || !isInstanced(mesh)) throw new Error('expected an InstancedMesh or a BatchedMesh');
  return mesh;
}

/** A `BatchedMesh` can only be asked whether it has an instance by asking for it. */
function rangeOf(mesh: Instanced, index: number): Instance['range'] | undefined {
  if (!('isBatchedMesh' in mesh))
    return Number.isInteger(index) && index >= 0 && index < mesh.count ? mesh.geometry.drawRange : undefined;
  try {
    return mesh.getGeometryRangeAt(mesh.getGeometryIdAt(index)) ?? undefined;
  } catch {
    return undefined;
  }
}

/** In the world, as that was last updated. */
export function instanceOf(mesh: Instanced, index: number): Instance | undefined {
  const [range, matrix] = [rangeOf(mesh, index), mesh.matrixWorld.clone()];
  if (!range) return undefined;
  mesh.getMatrixAt(index, matrix);
  return { index, range, ...split(matrix.premultiply(mesh.matrixWorld), mesh) };
}

export function instancesOf(mesh: Instanced): Instance[] {
  const [found, count] = [[] as Instance[], 'isBatchedMesh' in mesh ? mesh.instanceCount : mesh.count];
  mesh.updateWorldMatrix(true, false);
  for (
    let index = 0;
    found.length < count && index < ('isBatchedMesh' in mesh ? mesh.maxInstanceCount : count);
    index++
  ) {
    const instance = instanceOf(mesh, index);
    if (instance) found.push(instance);
  }
  return found;
}
