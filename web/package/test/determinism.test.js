import { Crowd, Floaters, init, Shape } from 'metacenter';
import { expect, test } from 'vitest';
import { read, vector } from './support.js';

const [at, ahead] = [vector(0, 0, 0), vector(0.25, 0, 0)];
const fittings = {
  thrusters: [{ at, direction: ahead, thrust: 500, diameter: 0.25, angle: 0.25 }],
  foils: [{ at, span: vector(0, 0.5, 0), chord: ahead, angle: 0.25 }],
  lines: Array(2).fill({ at, to: vector(180, -8, -63), length: 13, stiffness: 1e6, weight: 4 }),
  leaks: [{ at, area: 0.01 }],
  ballast: [{ at, volume: 0.01, fill: 0.5 }],
  floodable: true,
};

/** The scene of `crates/metacenter/src/motion/determinism.rs`. */
function hashOf(Bodies, count, water) {
  const tetrahedron = Shape.mesh(
    [0, 0, 0, 1.5, 0, 0, 0, 1, 0, 0, 0, 1],
    [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  );
  const shapes = [Shape.cuboid(1, 0.4, 1), Shape.sphere(0.5), Shape.capsule(0.3, 1), tetrahedron];
  const [bodies, dt] = [Bodies === Crowd ? new Crowd({ water }) : new Floaters(water), 1 / 64];
  const masses = Array.from({ length: count }, (_, index) => {
    const isCrate = index >= 72;
    const model = isCrate ? 'exact' : ['exact', 'probes', 'vertical'][index % 3];
    const [shape, density] = [shapes[isCrate ? 0 : index % 4], 5 + 10 * index];
    bodies.add(shape, { density, model });
    bodies.positions.set([3 * index, 0.25, -index], 3 * index);
    bodies.rotations.set([0.5, 0.1, -0.5, 0.7], 4 * index);
    bodies.angularVelocities.set([0.25, 0, -0.5], 3 * index);
    if (index === 63) {
      bodies.rotations.set([0, 0, 0, 1], 4 * index);
      bodies.velocities.set([9, -6, 0], 3 * index);
      bodies.set(index, { fittings });
    }
    return density * shape.volume;
  });
  let hash = 0x811c9dc5;
  for (let tick = 0; tick < 40; tick++) {
    bodies.step(tick * dt, dt, 4);
    const totalOf = (_, index) =>
      [bodies.forces, bodies.torques].flatMap((all) => [...all.subarray(3 * index, 3 * index + 3)]);
    const results =
      Bodies === Crowd
        ? Float32Array.of(...bodies.forces.subarray(0, 3 * count), ...bodies.torques.subarray(0, 3 * count))
        : Float64Array.from(masses.flatMap(totalOf));
    for (const byte of new Uint8Array(results.buffer)) hash = Math.imul(hash ^ byte, 0x01000193);
    masses.forEach((mass, index) => {
      bodies.velocities[3 * index + 1] += (bodies.forces[3 * index + 1] / mass - 9.81) * dt;
      bodies.positions[3 * index + 1] += bodies.velocities[3 * index + 1] * dt;
    });
  }
  return hash >>> 0;
}

test('WebAssembly gives the hashes that are pinned for native code', async () => {
  await init();
  const [, list] = /const PINNED: .* = \[(.*)\]/.exec(
    read('crates/metacenter/src/motion/determinism.rs').toString(),
  );
  const waves = [{ amplitude: 0.3, wavelength: 9, steepness: 0.6, direction: 0.5 }];
  const waters = [{ sea: { significantHeight: 0.8, peakPeriod: 5 }, waves }, {}];
  const hashes = [
    ...waters.map((water) => hashOf(Floaters, 96, water)),
    ...waters.map((water) => hashOf(Crowd, 300, water)),
  ];
  expect(hashes).toEqual(list.replaceAll('_', '').split(',').map(Number));
});
