// The crate is 1 × 0.4 × 1 m. Each way of floating it has to get the same three things right.

import RAPIER from '@dimforge/rapier3d-compat';
import { applyBuoyancy, Floaters, init, Shape } from 'metacenter';
import { Buoyancy } from 'metacenter/rapier';
import { Tank } from 'metacenter/tank';
import { beforeAll, describe, expect, test } from 'vitest';
import { run, vector } from './support.js';

const [FLOOR, SECONDS, DT] = [-3, 30, 1 / 120];
const CORNERS = [
  vector(-0.5, -0.2, -0.5),
  vector(0.5, -0.2, -0.5),
  vector(-0.5, -0.2, 0.5),
  vector(0.5, -0.2, 0.5),
];

beforeAll(() => Promise.all([init(), RAPIER.init()]));

/** An engine of one body that only rises and falls. `lift` gives the water's force. */
function fall(density, y, lift) {
  let [speed, force] = [0, 0];
  for (let tick = 0; tick < SECONDS / DT; tick++) {
    force = lift(y, speed, tick * DT);
    speed += (force / (0.4 * density) - 9.81) * DT;
    y += speed * DT;
    if (y < FLOOR + 0.2) [y, speed] = [FLOOR + 0.2, 0];
  }
  return { y, force };
}

function withProbes(density, start) {
  return fall(density, start, (y, speed) => {
    let sum = 0;
    const body = { applyForceAtPoint: (force) => (sum += force.y), velocityAt: () => vector(0, speed, 0) };
    applyBuoyancy(
      body,
      CORNERS.map((at) => ({ ...at, y: at.y + y })),
      () => 0,
      0.4,
      0.4,
    );
    return sum;
  });
}

function withFloaters(density, start) {
  const floaters = new Floaters();
  floaters.add(Shape.cuboid(1, 0.4, 1), { density });
  return fall(density, start, (y, speed, time) => {
    [floaters.positions[1], floaters.velocities[1]] = [y, speed];
    floaters.step(time, DT);
    return floaters.forces[1];
  });
}

const inTank = (shape, options) => async (density, y) => {
  const tank = await Tank.create({ floor: FLOOR, dimension: shape().dimension });
  const crate = tank.add(shape(), { density, position: vector(0, y, 0), ...options });
  run(tank, SECONDS);
  return { y: crate.state().position.y, force: crate.forces().total.force.y };
};

async function inRapier(density, y) {
  const world = new RAPIER.World(vector(0, -9.81, 0));
  world.createCollider(RAPIER.ColliderDesc.cuboid(9, 1, 9).setTranslation(0, FLOOR - 1, 0));
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(0, y, 0));
  world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.2, 0.5).setDensity(density), body);
  const buoyancy = new Buoyancy(world);
  const crate = await buoyancy.add(body);
  for (let tick = 0; tick < SECONDS * 60; tick++) buoyancy.step();
  return { y: body.translation().y, force: crate.forces().total.force.y };
}

describe.each([
  ['applyBuoyancy', withProbes],
  ['Floaters', withFloaters],
  ['the Rapier adapter', inRapier],
  ['the 2D tank', inTank(() => Shape.rectangle(1, 0.4))],
  ...['exact', 'probes', 'vertical'].map((model) => [
    `the tank, ${model}`,
    inTank(() => Shape.cuboid(1, 0.4, 1), { model }),
  ]),
])('%s', (_, drop) => {
  test('650 kg/m³ settles with 65% of its height under', async () => {
    expect(Math.abs((await drop(650, 0.7)).y + 0.06)).toBeLessThan(1e-3);
  });

  test('1500 kg/m³ ends on the floor, lightened by its buoyancy', async () => {
    const { y, force } = await drop(1500, 0.7);
    expect(Math.abs(y - FLOOR - 0.2)).toBeLessThan(5e-3);
    expect(force / (400 * 9.81)).toBeCloseTo(1, 3);
  });

  test('1000 kg/m³, wholly under, stays where it is', async () => {
    const { y, force } = await drop(1000, -1.5);
    expect(Math.abs(y + 1.5)).toBeLessThan(1e-3);
    expect(force / (400 * 9.81)).toBeCloseTo(1, 5);
  });
});

test('each probe lifts and drags by its share, and no more when it is deep', () => {
  const applied = [];
  const body = {
    applyForceAtPoint: (force, point) => applied.push([force, point]),
    velocityAt: () => vector(1, 0, -2),
  };
  const probes = [vector(0, -0.1, 0), vector(1, -100, 0), vector(2, 0.7, 3)];
  applyBuoyancy(body, probes, (x, z) => 0.1 * x * z, 0.6, 0.4, 1025, 10, 3);
  const expected = (mass) => vector(...[-3 * mass, 10 * mass, 6 * mass].map((x) => expect.closeTo(x, 9)));
  expect(applied).toEqual([
    [expected(205 * 0.25), probes[0]],
    [expected(205), probes[1]],
  ]);
  expect(() => applyBuoyancy(body, [], 0, 1, 1)).toThrow('at least one probe');
  expect(() => applyBuoyancy(body, probes, () => NaN, 1, 1)).toThrow("a probe's depth");
  expect(() => applyBuoyancy(body, probes, 0, 1, 0)).toThrow("the probes' height");
});
