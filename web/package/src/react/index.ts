// Water for `@react-three/fiber` and `@react-three/rapier`.

export { type FloatOptions, useBuoyancy, useFloat } from './hooks.js';
export { Water, type WaterProps } from './water.js';
