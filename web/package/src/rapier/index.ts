// Water for a world of `@dimforge/rapier3d-compat` or `@dimforge/rapier2d-compat`.

export { Buoyancy, type BuoyancyEvent, type BuoyancyOptions } from './buoyancy.js';
export { type RapierChanges, RapierFloater } from './floater.js';
