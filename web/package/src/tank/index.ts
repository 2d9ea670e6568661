// A ready-made world, for those with no physics engine. Its WebAssembly is fetched by `Tank.create`.

export type { SceneObject } from '../scene/frame.js';
export { type BodyChanges, type BodyState, type Material, TankBody } from './body.js';
export type { SceneryMesh } from './sources.js';
export { type BodyOptions, type InstanceOptions, Tank, type TankEvent, type TankOptions } from './tank.js';
