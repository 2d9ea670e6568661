import { Body, Crowd, Floaters, init, Shape, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { WaterSurface } from 'metacenter/three';
import { Raycaster, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { expectWithin, read, run, vector } from './support.js';

beforeAll(init);

const sea = { significantHeight: 1, peakPeriod: 4 };

test.each([
  ['a new period', { sea: { ...sea, peakPeriod: 4.01 } }],
  ['a current', { sea, current: vector(0.05, 0, 0) }],
])('%s blends in with no jump, and ends as itself', (_, next) => {
  const [from, point] = [new Water({ sea }), vector(3, 0, 1)];
  const blend = from.blendTo(next, 600, 10);
  const again = blend.blendTo({ level: 1 }, 605, 10);
  const jump = (a, b, time, later) => Math.abs(a.sample(point, time).height - b.sample(point, later).height);
  expect(jump(from, blend, 600, 600 + 1e-6)).toBeLessThan(1e-5);
  expect(jump(blend, again, 605, 605 + 1e-6)).toBeLessThan(1e-5);
  expect(jump(blend, new Water(next), 610 - 1e-6, 610)).toBeLessThan(1e-5);
  expect(again.sample(point, 615).height).toBe(1);
});

test('a height function has a velocity, a grid is bilinear, and a pool has its own level', async () => {
  const heightGrid = {
    heights: Float32Array.of(0, 1, 2, 5),
    columns: 2,
    spacing: 2,
    origin: [10, 0],
    velocities: [1, 0, 1, 0, 3, 0, 3, 0],
  };
  const grid = new Water({ heightGrid, level: 1 });
  expect([...grid.heights([11, 0, 1, 12, 0, 0])]).toEqual([3, 2]);
  expect(grid.sample(vector(11, 0, 1)).velocity.x).toBe(2);
  const river = { heightField: { height: () => 0, velocity: () => vector(0, 0, 1.5) } };
  const pools = [{ min: vector(-9, -9, -99), max: vector(9, 9, 99), water: { level: 2, ...river } }];
  const tank = await Tank.create({ water: { poolsOnly: true, pools } });
  const crate = tank.add(Shape.cuboid(1, 0.4, 1), {
    density: 650,
    position: vector(0, 2, 0),
    resistance: { linearDrag: 2 },
  });
  run(tank, 20);
  expect([crate.state().position.y, crate.state().velocity.z]).toEqual([
    expect.closeTo(1.94, 3),
    expect.closeTo(1.5, 3),
  ]);
  expect([tank.water.sample(vector(20, 0, 0)).depth, ...tank.water.heights([20, 0, 0])]).toEqual([
    -Infinity,
    -Infinity,
  ]);
  expect(() => new Water({ heightGrid, sea })).toThrow('only one');
  expect(() => new Water({ heightGrid: { ...heightGrid, columns: 3 } })).toThrow('whole rows');
  expect(() => grid.blendTo({}, 0, 1)).toThrow('cannot be blended');
});

test.each([
  ['waves', { level: 2, waves: [{ amplitude: 0.5, wavelength: 10 }] }],
  ['a height function', { level: 2, heightField: { height: (x) => 0.5 * Math.cos((Math.PI * x) / 5) } }],
])('a ray hits %s where they are, and from the side hits the first crest', (_, options) => {
  const surface = new WaterSurface({ size: 40, segments: 100 });
  surface.update(new Water(options), 0);
  const hit = (from, toward) =>
    new Raycaster(new Vector3(...from), new Vector3(...toward)).intersectObject(surface)[0];
  expect([0, 5].map((x) => hit([x, 9, 3], [0, -1, 0]).point.y)).toEqual([
    expect.closeTo(2.5, 6),
    expect.closeTo(1.5, 6),
  ]);
  expect(hit([-5, 2.25, 0], [1, 0, 0]).point.x).toBeCloseTo(-5 / 3, 6);
  expect([hit([0, 2.6, 0], [1, 0, 0]), hit([30, 9, 0], [0, -1, 0])]).toEqual([undefined, undefined]);
});

test('Floaters works in 2D', () => {
  const floaters = new Floaters({}, { dimension: 2 });
  const [level, heeled] = [0, 1].map(() =>
    floaters.add(Shape.rectangle(2, 1), { density: 500, resistance: 'none' }),
  );
  floaters.rotations[heeled] = 0.01;
  floaters.step(0, 1e-4);
  expectWithin(floaters.forces[2 * level + 1], 9810, 1e-6);
  // GM is b² / 12d − d / 2.
  expectWithin(floaters.torques[heeled], -9810 * (4 / 6 - 0.25) * 0.01, 1e-3);
});

function laden() {
  const crowd = new Crowd();
  crowd.add(Shape.cuboid(1, 1, 1), { mass: 100, pointMasses: [{ mass: 40, at: vector(0, 0, 0) }] });
  crowd.step(0, 1 / 60);
  return crowd;
}

test("a crowd's cargo is counted once after a rollback, and its stored snapshot of version 1 opens whole", () => {
  for (const snapshot of [laden().snapshot(), read('web/package/test/stored/crowd-1.snapshot')]) {
    const crowd = new Crowd();
    crowd.restore(snapshot);
    expect(crowd.submergedFractions[0]).toBeCloseTo(0.5, 1);
    crowd.set(0, { pointMasses: [{ mass: 60, at: vector(0, 0, 0) }] });
    expect(crowd.massProperties(0).mass).toBeCloseTo(160, 3);
  }
});

test('form coefficients, tipping angles and prints', () => {
  const { block, waterplane, midship } = Shape.sphere(1).formCoefficients(0);
  expect([block, waterplane, midship]).toEqual(
    [Math.PI / 6, Math.PI / 4, Math.PI / 4].map((x) => expect.closeTo(x, 3)),
  );
  // A square at half density has a rest on each corner, 90° apart.
  const log = new Body(Shape.rectangle(1, 1), { density: 500 });
  expect([log.tippingAngleIn('fresh'), log.tippingAngleIn('fresh', log.allRestsIn('fresh')[2])]).toEqual(
    [0, 1].map(() => expect.closeTo(Math.PI / 4, 6)),
  );
  const print = new Body(Shape.cuboid(0.1, 0.1, 0.1), {
    density: 'pla',
    print: { wall: 0.005, infill: 0.2 },
  });
  expectWithin(print.massProperties.mass, 1240 * (1e-3 - 0.8 * 0.09 ** 3), 0.01);
});
