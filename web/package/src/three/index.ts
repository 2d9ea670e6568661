// Helpers for Three.js. The tank moves objects by itself; `PoseSmoother` does that for another engine.

export { ForcesHelper, type DrawnBody } from './forces-helper.js';
export { PoseSmoother } from './pose-smoother.js';
export { shapeFrom, geometryFrom } from './shapes.js';
export { WaterSurface, type WaterSurfaceOptions } from './water-surface.js';
