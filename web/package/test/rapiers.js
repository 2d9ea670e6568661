// The newest Rapier, and the one that @react-three/rapier pins.

import NEWEST from '@dimforge/rapier3d-compat';
import { init } from 'metacenter';
import { Buoyancy } from 'metacenter/rapier';
import PINNED from 'rapier3d-0.19';
import { vector } from './support.js';

await Promise.all([init(), NEWEST.init(), PINNED.init()]);

export const RAPIERS = [NEWEST, PINNED].map((RAPIER) => ({ name: RAPIER.version(), RAPIER }));

export function pondIn(RAPIER, rate = 60, water = {}) {
  const world = new RAPIER.World(vector(0, -9.81, 0));
  world.timestep = 1 / rate;
  const buoyancy = new Buoyancy(world, water);
  const make = (y, ...colliders) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, y, 0));
    colliders.forEach((collider) => world.createCollider(collider, body));
    return body;
  };
  const run = (seconds) => Array.from({ length: seconds * rate }, () => buoyancy.step());
  return { world, buoyancy, make, run };
}
