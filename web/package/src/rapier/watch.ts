// Rapier does not say when a body changes, so the adapter looks.

import type { BodySettings } from '../options.js';
import type { Dimension } from '../space.js';
import { isPrimitive } from './colliders.js';
import { collidersOf, type RigidBody } from './engine.js';
import { Hash, lifted, massPropertiesOf } from './math.js';

/** Along x, y and z, and then about them. */
function locksOf(body: RigidBody, dimension: Dimension): boolean[] {
  const [{ x, y, z }, turning] = [lifted(body.effectiveInvMass()), body.effectiveWorldInvInertia()];
  if (dimension === 2) return [x === 0, y === 0, false, false, false, (turning as unknown) === 0];
  return [x, y, z, turning.m11, turning.m22, turning.m33].map((give) => give === 0);
}

/** What a crowd has to be told about a body. */
export function settingsOf<D extends Dimension>(body: RigidBody, dimension: D): Required<BodySettings<D>> {
  const [x, y, z, ...turning] = body.isDynamic() ? locksOf(body, dimension) : Array<boolean>(6).fill(false);
  return {
    massProperties: massPropertiesOf(body, dimension),
    lockedTranslation: { x, y, z },
    lockedRotation: { x: turning[0], y: turning[1], z: turning[2] },
    gravityScale: body.gravityScale(),
  };
}

export function hashOfSettings(body: RigidBody, dimension: Dimension): number {
  const hash = new Hash()
    .add(body.mass())
    .add(body.gravityScale())
    .addAll(body.localCom())
    .addAll(body.principalInertia());
  for (const isLocked of locksOf(body, dimension)) hash.add(Number(isLocked));
  return hash.value;
}

/** Notices changes to a body's colliders, without reading their meshes. */
export class ColliderWatch {
  hash = 0;
  /** Rapier keeps the object that describes a mesh until the collider is given another. */
  #meshes: unknown[] = [];

  /** `sizes` if they differ from when it last looked, `meshes` if only those may, and otherwise nothing. */
  look(body: RigidBody, dimension: Dimension): 'sizes' | 'meshes' | undefined {
    const [hash, meshes, before] = [new Hash(), [] as unknown[], this.#meshes];
    for (const collider of collidersOf(body)) {
      if (collider.isSensor() || !collider.isEnabled()) continue;
      const type = collider.shapeType();
      hash
        .add(type)
        .add(collider.density())
        .addAll(collider.translationWrtParent())
        .addAll(collider.rotationWrtParent());
      if (isPrimitive(type, dimension)) hash.add(collider.volume()).add(collider.roundRadius() ?? 0);
      else meshes.push(collider.shape);
    }
    const isResized = hash.value !== this.hash;
    [this.hash, this.#meshes] = [hash.value, meshes];
    if (isResized) return 'sizes';
    return meshes.some((mesh, at) => mesh !== before[at]) ? 'meshes' : undefined;
  }
}
