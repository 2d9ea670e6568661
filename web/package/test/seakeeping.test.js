// Expected figures are Capytaine's, for the same bodies with about 1,500 panels.

import { Body, init, Shape, Water } from 'metacenter';
import { Solver } from 'metacenter/seakeeping';
import { beforeAll, expect, test } from 'vitest';
import { expectWithin, vector } from './support.js';

const [BEAM, HEAD] = [Math.PI / 2, Math.PI];
let barge, solver;

beforeAll(async () => {
  await init();
  barge = new Body(Shape.cuboid(4, 1, 2), { mass: 4000 });
  solver = await Solver.create(barge);
});

test("the barge's natural periods are Capytaine's to 2%", () => {
  const { heave, roll, pitch } = solver.natural();
  expectWithin(heave.period, 2.1569, 0.02);
  expectWithin(roll.period, 2.4715, 0.02);
  expectWithin(pitch.period, 2.1316, 0.02);
  expect(Math.abs(heave.dampingRatio - 0.115)).toBeLessThan(0.01);
  expect(solver.warnings).toEqual([]);
  expectWithin(solver.panels, 500, 0.2);
});

test('matrices are six rows of six, in the order of the modes', () => {
  expect(solver.inertia.map((row) => row.length)).toEqual([6, 6, 6, 6, 6, 6]);
  expectWithin(solver.inertia[4][4], 5666.7, 0.01);
  expectWithin(solver.stiffness[3][3], 16350, 0.01);
  expectWithin(solver.addedMassInfinite[2][2], 6264.6, 0.05);
});

test('coefficients come for each period, with forces and motions for each heading', () => {
  const [short, long, ripple] = solver.coefficients([1.5, 10, 0.9 * solver.shortestPeriod], [BEAM, HEAD]);
  expectWithin(short.addedMass[2][2], 5181.6, 0.05);
  expectWithin(short.damping[1][1], 7346.8, 0.05);
  expectWithin(short.forces[0].sway.amplitude, 25931, 0.05);
  expectWithin(short.forces[0].sway.phase, (-108.2 * Math.PI) / 180, 0.05);
  // In a long wave it follows the surface and its slope.
  expectWithin(long.motions[1].heave.amplitude, 1, 0.01);
  expectWithin(long.motions[1].pitch.amplitude, (2 * Math.PI) / long.wavelength, 0.02);
  expect(long.motions[1].roll.amplitude).toBeCloseTo(0, 5);
  expect([short.isTooShort, ripple.isTooShort]).toEqual([false, true]);
  expect(long.error).toBeLessThan(0.1);
});

test('in a long sea it heaves as the surface does, and a point away from G adds the turns', () => {
  const [atG] = solver.inSea({ significantHeight: 2, peakPeriod: 14 }, [HEAD]);
  expectWithin(atG.motion.heave, 1, 0.02);
  expect(atG.unresolved).toBeLessThan(0.01);
  const chop = { significantHeight: 0.3, peakPeriod: 2.5, spread: 0 };
  const [[middle], [bow]] = [0, 2].map((x) => solver.inSea(chop, [HEAD], vector(x, 0, 0)));
  expect(bow.acceleration.z).toBeGreaterThan(1.2 * middle.acceleration.z);
});

test('a 2D section heaves and rolls, and does not pitch', async () => {
  const section = await Solver.create(new Body(Shape.rectangle(2, 1), { density: 500, gyradii: 0.7 }));
  const { heave, roll, pitch } = section.natural();
  expectWithin(heave.period, 2.2199, 0.02);
  expectWithin(roll.period, 2.6438, 0.02);
  expect(pitch).toBeNull();
  expectWithin(section.coefficients([1.5], [BEAM])[0].motions[0].sway.amplitude, 0.32296, 0.07);
  expect(section.inSea({ significantHeight: 1, peakPeriod: 8 }, [BEAM])[0].motion.surge).toBe(0);
  expect(() => section.coefficients([2], [HEAD])).toThrow('90 or 270 in 2D');
});

test('it takes the fluid, the gravity and its options, and warns of a depth', async () => {
  const water = new Water({ fluid: 'sea', gravity: 1.62, depth: 5 });
  const coarse = await Solver.create(barge, water, { panels: 60, leastDamping: 0, useSymmetry: false });
  expectWithin(coarse.stiffness[2][2], 8 * 1025 * 1.62, 1e-6);
  expect(coarse.panels).toBeLessThan(100);
  expect(coarse.warnings).toEqual([expect.stringContaining('deep water')]);
  coarse.free();
  expect(() => coarse.natural()).toThrow('this solver has been freed');
});

test('bad input is refused with its cause', async () => {
  await expect(Solver.create(barge.shape)).rejects.toThrow('expected a Body');
  await expect(Solver.create(new Body(barge.shape, { density: 1500 }))).rejects.toThrow('sinks');
  await expect(Solver.create(barge, {}, { panels: 1e6 })).rejects.toThrow('between 20 and 5000');
  await expect(Solver.create(barge, {}, { panel: 100 })).rejects.toThrow("unknown key 'panel'");
  await expect(Solver.create(barge, { panels: 100 })).rejects.toThrow("unknown key 'panels' in the water");
  expect(() => solver.coefficients(2, [HEAD])).toThrow('periods must be a list');
  expect(() => solver.coefficients([2])).toThrow('headings must be a list');
  expect(() => solver.coefficients([NaN], [HEAD])).toThrow('a period must be');
  expect(() => solver.inSea({ significantHeight: 1 }, [HEAD])).toThrow('peakPeriod must be given');
});
