// A ready-made world, for those with no physics engine. Its WebAssembly is fetched by `Tank.create`.

export { type BodyChanges, type BodyState, type SceneObject, TankBody } from './body.js';
export { type BodyOptions, Tank, type TankEvent, type TankOptions } from './tank.js';
