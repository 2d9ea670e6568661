import { Floaters, init, Shape } from 'metacenter';
import { expect, test } from 'vitest';
import { read } from './support.js';

/** The scene of `crates/metacenter/src/force/determinism.rs`. */
function hashOf(water) {
  const tetrahedron = Shape.mesh(
    [0, 0, 0, 1.5, 0, 0, 0, 1, 0, 0, 0, 1],
    [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  );
  const shapes = [Shape.cuboid(1, 0.4, 1), Shape.sphere(0.5), Shape.capsule(0.3, 1), tetrahedron];
  const [floaters, dt] = [new Floaters(water), 1 / 64];
  const masses = Array.from({ length: 96 }, (_, index) => {
    const isCrate = index >= 72;
    const model = isCrate ? 'exact' : ['exact', 'probes', 'vertical'][index % 3];
    floaters.add(shapes[isCrate ? 0 : index % 4], { density: 5 + 10 * index, model });
    floaters.positions.set([3 * index, 0.25, -index], 3 * index);
    floaters.rotations.set([0.5, 0.1, -0.5, 0.7], 4 * index);
    floaters.angularVelocities.set([0.25, 0, -0.5], 3 * index);
    return floaters.massProperties(index).mass;
  });
  let hash = 0x811c9dc5;
  for (let tick = 0; tick < 40; tick++) {
    floaters.step(tick * dt, dt, 4);
    masses.forEach((mass, index) => {
      const total = [floaters.forces, floaters.torques].flatMap((all) => [
        ...all.subarray(3 * index, 3 * index + 3),
      ]);
      for (const byte of new Uint8Array(Float64Array.from(total).buffer))
        hash = Math.imul(hash ^ byte, 0x01000193);
      floaters.velocities[3 * index + 1] += (total[1] / mass - 9.81) * dt;
      floaters.positions[3 * index + 1] += floaters.velocities[3 * index + 1] * dt;
    });
  }
  return hash >>> 0;
}

test('WebAssembly gives the hashes that are pinned for native code', async () => {
  await init();
  const [, list] = /const PINNED: .* = \[(.*)\]/.exec(
    read('crates/metacenter/src/force/determinism.rs').toString(),
  );
  const waves = [{ amplitude: 0.3, wavelength: 9, steepness: 0.6, direction: 0.5 }];
  const waters = [{ sea: { significantHeight: 0.8, peakPeriod: 5 }, waves }, {}];
  expect(waters.map(hashOf)).toEqual(list.replaceAll('_', '').split(',').map(Number));
});
