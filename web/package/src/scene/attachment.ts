import type { Matrix4, Object3D } from 'three';
import type { Dimension } from '../space.js';
import { currentFrameOf, type Frame, isObject, place, type SceneObject } from './frame.js';
import { checkInstanced, type Instanced, instanceOf } from './instances.js';

/** What is found once for all of a mesh's instances, each time that they are placed. */
class Sheet {
  readonly matrix: Matrix4;
  readonly #mesh: Instanced;
  #toMesh?: Matrix4;
  #poses?: unknown;

  constructor(mesh: Instanced) {
    this.#mesh = mesh;
    this.matrix = mesh.matrixWorld.clone();
    // Three.js finds the bounds once, and would cull instances that have floated out of them.
    mesh.computeBoundingSphere();
    if (mesh.boundingSphere) mesh.boundingSphere.radius = Infinity;
  }

  /** Gives an instance `matrix`, which is in the world. */
  write(instance: number, poses: unknown): void {
    const mesh = this.#mesh;
    if (poses !== this.#poses) {
      mesh.updateWorldMatrix(true, false);
      const isMoved = mesh.matrixWorld.elements.some((entry, at) => entry !== Number(at % 5 === 0));
      [this.#poses, this.#toMesh] = [poses, isMoved ? mesh.matrixWorld.clone().invert() : undefined];
      if ('instanceMatrix' in mesh) mesh.instanceMatrix.needsUpdate = true;
    }
    mesh.setMatrixAt(instance, this.#toMesh ? this.matrix.premultiply(this.#toMesh) : this.matrix);
  }
}

const sheets = new WeakMap<Instanced, Sheet>();

/** An object, or one instance of a mesh, that is moved to match a body. */
export class Attachment {
  readonly object: Object3D;
  readonly instance?: number;
  /** As it was when it was attached, until an instance is placed. */
  readonly frame: Frame;
  /** Whether we move it. React's Rapier moves its own. */
  isMoved = true;
  readonly #sheet?: Sheet;

  constructor(object: SceneObject, instance?: number) {
    if (!isObject(object)) throw new Error('expected a Three.js object, such as a Mesh or a Group');
    [this.object, this.instance] = [object, instance];
    this.frame = currentFrameOf(object);
    if (instance === undefined) return;
    const [mesh, found] = [checkInstanced(object), instanceOf(checkInstanced(object), instance)];
    if (!found) throw new Error(`the mesh has no instance ${instance}`);
    this.frame = found;
    sheets.set(mesh, (this.#sheet = sheets.get(mesh) ?? new Sheet(mesh)));
  }

  /** To the position and quaternion that start at `poses[at]`. Each frame needs a new array. In 2D it keeps its z. */
  place(poses: Float64Array, at: number, dimension: Dimension): void {
    const sheet = this.#sheet;
    if (dimension === 2) poses[at + 2] = (sheet ? this.frame : currentFrameOf(this.object)).position.z;
    if (!sheet) return place(this.object, poses, at);
    const { position, rotation, scale } = this.frame;
    sheet.matrix.compose(position.fromArray(poses, at), rotation.fromArray(poses, at + 3), scale);
    sheet.write(this.instance!, poses);
  }
}
