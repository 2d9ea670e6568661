// Helpers for Three.js. The tank and the Rapier adapter move objects by themselves; `PoseSmoother` does that for another engine.

export { ForcesHelper, type DrawnBody } from './forces-helper.js';
export { PoseSmoother } from './pose-smoother.js';
export { shapeFrom, geometryFrom } from './shapes.js';
export { type DrawnWorld, WaterSurface, type WaterSurfaceOptions } from './water-surface.js';
