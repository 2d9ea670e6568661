import { core } from './core.js';
import type { Vector3 } from './space.js';

/** What `applyBuoyancy` needs of a body. Points and vectors are in the world's axes. */
export interface ProbedBody {
  /** Holds a force, in N, for the next step. */
  applyForceAtPoint(force: Vector3, point: Vector3): unknown;
  /** The velocity of the part of the body that is at this point. */
  velocityAt(point: Vector3): Vector3;
}

/**
 * The probe model, for any engine with y up: call it once before each step. Each probe stands for an equal share of
 * `volume`, and lies at the bottom of it. Its share is wholly under when the probe is `probeHeight` deep, and then
 * it lifts ρ·g·share and drags −ρ·share·drag·velocity.
 *
 * The forces are explicit, so a very light body needs a short step. `Floaters` has no such limit.
 *
 * @param probes In the world.
 * @param waterHeight The height of the surface, or a function that gives it at (x, z).
 */
export function applyBuoyancy(
  body: ProbedBody,
  probes: readonly Vector3[],
  waterHeight: number | ((x: number, z: number) => number),
  volume: number,
  probeHeight: number,
  rhoFluid = 1000,
  g = 9.81,
  drag = 2,
): void {
  const depths = new Float64Array(probes.length);
  const velocities = new Float64Array(3 * probes.length);
  probes.forEach((probe, index) => {
    if (!Number.isFinite(probe.x + probe.y + probe.z)) {
      throw new Error(`probe ${index} must have finite numbers for x, y and z`);
    }
    depths[index] =
      (typeof waterHeight === 'function' ? waterHeight(probe.x, probe.z) : waterHeight) - probe.y;
    if (depths[index] > 0) {
      const { x, y, z } = body.velocityAt(probe);
      velocities.set([x, y, z], 3 * index);
    }
  });
  const forces = core.exports.probe_forces(depths, velocities, volume, probeHeight, rhoFluid, g, drag);
  probes.forEach((probe, index) => {
    const [x, y, z] = forces.subarray(3 * index);
    if (depths[index] > 0) body.applyForceAtPoint({ x: x + 0, y: y + 0, z: z + 0 }, probe);
  });
}
