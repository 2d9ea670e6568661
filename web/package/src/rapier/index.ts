// Water for a world of `@dimforge/rapier3d-compat`.

export { Buoyancy, type BuoyancyOptions } from './buoyancy.js';
export { RapierFloater } from './floater.js';
