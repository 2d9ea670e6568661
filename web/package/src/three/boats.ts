import { type Material, type Matrix4, type Object3D, Vector3 } from 'three';
import type { Hollow } from '../results.js';
import type { Attachment } from '../scene/attachment.js';
import { matrixOf } from '../scene/frame.js';
import type { Shape } from '../shape.js';
import type { Pose, Vector3 as Point } from '../space.js';
import { Lid } from './lid.js';
import { Pond } from './pond.js';

/** A body of a tank or of a Rapier world. */
export interface Boat {
  readonly shape: Shape;
  readonly hollows: readonly Hollow[];
  readonly attachment?: Attachment;
  pose(): Pose;
  waterAboard(): number;
  waterlinesAboard(up: Point): Point[][][];
}

interface Cover {
  lid: Lid;
  pond?: Pond;
  hollows: readonly Hollow[];
}

/** A boat this full is drawn with the sea itself inside it. */
const SWAMPED = 0.95;
const ONE = new Vector3(1, 1, 1);

/** Keeps the sea out of open boats, and draws the water that they have aboard. */
export class Boats {
  readonly #surface: Object3D;
  readonly #size: number;
  readonly #stillMaterial: () => Material;
  readonly #covers = new Map<Object3D | Boat, Cover>();
  #followed = new Set<Boat>();

  constructor(surface: Object3D, size: number, stillMaterial: () => Material) {
    [this.#surface, this.#size, this.#stillMaterial] = [surface, size, stillMaterial];
  }

  follow(bodies: readonly Boat[]): void {
    const present = new Set(bodies.filter(({ hollows }) => hollows.length > 0));
    for (const boat of this.#followed) if (!present.has(boat)) this.uncover(boat);
    for (const boat of present) {
      const known = this.#covers.get(boat);
      const isLetIn = !known && this.#followed.has(boat);
      if (!isLetIn)
        this.#flood(
          boat,
          known?.hollows === boat.hollows ? known : this.cover(boat, boat.hollows, boat.shape),
        );
    }
    this.#followed = present;
  }

  cover(owner: Object3D | Boat, hollows: readonly Hollow[], { up }: Shape): Cover {
    this.uncover(owner);
    const cover = { lid: new Lid(follower(owner), hollows, up), hollows };
    cover.lid.renderOrder = this.#surface.renderOrder - 1;
    this.#covers.set(owner, cover);
    this.#surface.add(cover.lid);
    return cover;
  }

  uncover(owner: Object3D | Boat): void {
    const { lid, pond } = this.#covers.get(owner) ?? {};
    lid?.release();
    pond?.release();
    this.#covers.delete(owner);
  }

  /** With an object, the covers of that object and of its bodies. By default, all. */
  letIn(object?: Object3D): void {
    for (const owner of [...this.#covers.keys()])
      if (!object || object === ('isObject3D' in owner ? owner : owner.attachment?.object))
        this.uncover(owner);
  }

  #flood(boat: Boat, cover: Cover): void {
    const [{ lid }, aboard] = [cover, boat.waterAboard()];
    lid.visible = aboard < SWAMPED * lid.capacity;
    if (cover.pond) cover.pond.visible = false;
    if (aboard === 0 || !lid.visible) return;
    if (!cover.pond) lid.add((cover.pond = new Pond(follower(boat), this.#stillMaterial())));
    cover.pond.renderOrder = lid.renderOrder - 1;
    cover.pond.fill(boat.pose().rotation, (up) => boat.waterlinesAboard(up), this.#size);
  }
}

function follower(owner: Object3D | Boat): (matrix: Matrix4) => void {
  if ('isObject3D' in owner) return (matrix) => matrixOf(owner, matrix);
  return (matrix) => {
    const { object, instance, frame } = owner.attachment!;
    if (instance === undefined) matrixOf(object, matrix);
    else matrix.compose(frame.position, frame.rotation, ONE);
  };
}
