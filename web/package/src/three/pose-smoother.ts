import { type Object3D, Quaternion, Vector3 } from 'three';
import { place } from '../scene/frame.js';
import type { Pose } from '../space.js';

/** Moves an object smoothly at any frame rate, between the poses of an engine that takes fixed steps. */
export class PoseSmoother {
  readonly #object: Object3D;
  #poses: { position: Vector3; rotation: Quaternion }[] = [];

  constructor(object: Object3D) {
    this.#object = object;
  }

  /** Call it after each step, with the body's pose in the world. */
  record({ position, rotation }: Pose): void {
    const { x, y, z, w } = rotation;
    const latest = { position: new Vector3().copy(position), rotation: new Quaternion(x, y, z, w) };
    this.#poses = [this.#poses.at(1) ?? latest, latest];
  }

  /** Call it before each frame, with the share of a step that has passed since the last: 0 to 1. */
  apply(share: number): void {
    if (this.#poses.length === 0) return;
    const [from, to] = this.#poses;
    const position = from.position.clone().lerp(to.position, share);
    const rotation = from.rotation.clone().slerp(to.rotation, share);
    place(this.#object, [...position.toArray(), ...rotation.toArray()], 0);
  }
}
