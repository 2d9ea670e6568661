export { Body, densities } from './body.js';
export { init } from './core.js';
export { Floaters, type FloaterChanges } from './floaters.js';
export type * from './options.js';
export { applyBuoyancy, type ProbedBody } from './probes.js';
export type * from './results.js';
export { Shape } from './shape.js';
export type * from './space.js';
export { Water } from './water.js';
