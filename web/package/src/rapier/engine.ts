// Rapier's types in either dimension. Its two packages differ only in their vectors, so the code here is written
// against the 3D one, and `math.ts` lifts 2D values into 3D and lowers them again.

/* eslint-disable @typescript-eslint/ban-ts-comment -- a project has only one of the two installed */
/** @ts-ignore */
import type * as Planar from '@dimforge/rapier2d-compat';
/** @ts-ignore */
import type * as Solid from '@dimforge/rapier3d-compat';
import type { Dimension } from '../space.js';

export type World<D extends Dimension = 3> = D extends 2 ? Planar.World : Solid.World;
export type RigidBody<D extends Dimension = 3> = D extends 2 ? Planar.RigidBody : Solid.RigidBody;
export type EventQueue<D extends Dimension = 3> = D extends 2 ? Planar.EventQueue : Solid.EventQueue;
export type PhysicsHooks<D extends Dimension = 3> = D extends 2 ? Planar.PhysicsHooks : Solid.PhysicsHooks;
export type Collider = Solid.Collider;

export function dimensionOf(world: World<Dimension>): Dimension {
  if (typeof world?.createRigidBody !== 'function')
    throw new Error('expected a Rapier world, as in new Buoyancy(world, water)');
  return typeof (world as Partial<World>).createVehicleController === 'function' ? 3 : 2;
}

export function checkBody(body: RigidBody, world: World): void {
  if (typeof body?.linvel !== 'function') {
    const isCollider = typeof body === 'object' && body !== null && 'shapeType' in body;
    throw new Error(
      isCollider
        ? "expected a rigid body, and not a collider: pass the collider's parent()"
        : 'expected a rigid body',
    );
  }
  if (!body.isValid() || world.bodies.get(body.handle) !== body)
    throw new Error('expected a rigid body that is in the world');
}

export function collidersOf(body: RigidBody): Collider[] {
  const colliders = [];
  for (let index = 0, count = body.numColliders(); index < count; index++)
    colliders.push(body.collider(index));
  return colliders;
}
