import RAPIER from '@dimforge/rapier3d-compat';
import { Crowd, Floaters, init, Shape } from 'metacenter';
import { Buoyancy } from 'metacenter/rapier';
import { Tank } from 'metacenter/tank';
import { beforeAll, expect, test } from 'vitest';
import { expectWithin, run, vector } from './support.js';

beforeAll(() => Promise.all([init(), RAPIER.init()]));

const ORIGIN = vector(0, 0, 0);
const thruster = { at: vector(0, -0.25, 0), direction: vector(1, 0, 0), thrust: 2000, diameter: 0.4 };
const barge = () => Shape.cuboid(4, 1, 2);

test.each([Crowd, Floaters])(
  'a thruster is set and read back, and a bad change is refused whole',
  (Bodies) => {
    const bodies = new Bodies();
    const body = bodies.add(barge(), { mass: 4000, fittings: { thrusters: [thruster] } });
    bodies.setFitting(body, 'thrusters', 0, { throttle: -0.5 });
    expect(() => bodies.setFitting(body, 'thrusters', 0, { angle: 1, throttle: 2 })).toThrow(
      /a thruster's throttle/,
    );
    expect(() => bodies.setFitting(body, 'foils', 0, {})).toThrow(/one which the body has/);
    expect(() => bodies.set(body, { fittings: { foils: [{ at: ORIGIN }] } })).toThrow(/span must be given/);
    bodies.set(body, { fittings: bodies.fittings(body) });
    bodies.step(0, 1 / 60);
    expect(bodies.fittings(body).thrusters).toMatchObject([
      { angle: 0, throttle: -0.5, force: { x: -1000 } },
    ]);
    bodies.set(body, { fittings: { thrusters: [] } });
    expect(bodies.fittings(body).thrusters).toEqual([]);
  },
);

test('a tug in a tank tows a barge, and the line goes with the tug', async () => {
  const tank = await Tank.create({ rate: 30 });
  const resistance = { linearDrag: 1 };
  const tug = tank.add(barge(), { mass: 4000, resistance, applied: { force: vector(8000, 0, 0) } });
  const towed = tank.add(barge(), { mass: 4000, resistance, position: vector(-10, 0, 0) });
  expect(towed.tie({ at: ORIGIN, to: ORIGIN, length: 10, stiffness: 1e9 }, tug)).toBe(0);
  run(tank, 20);
  expectWithin(towed.fittings().lines[0].force.x, 4000, 0.01);
  expectWithin(tug.forces().fittings.force.x, -4000, 0.01);
  tank.remove(tug);
  tank.step();
  expect(tank.droppedLines).toEqual([{ body: towed, line: 0 }]);
  expect(towed.fittings().lines).toEqual([]);
});

test('a 2D body in the wind hangs on its anchor chain, whose slack lies on the floor', async () => {
  const tank = await Tank.create({
    dimension: 2,
    floor: -10,
    water: { wind: { velocity: { x: 20, y: 0 } } },
  });
  const lines = [{ at: { x: 0, y: 0 }, to: { x: 0, y: -10 }, length: 40, stiffness: 1e8, weight: 10 }];
  const options = {
    mass: 2000,
    position: { x: 35, y: 0 },
    resistance: { linearDrag: 1 },
    fittings: { lines },
  };
  const body = tank.add(Shape.rectangle(4, 1), options);
  run(tank, 200);
  const { x, y } = body.fittings().lines[0].force;
  expectWithin(-x, body.forces().wind.force.x, 0.01);
  // At the top of a grounded catenary the tension exceeds its level part by the weight of the depth.
  expectWithin(Math.hypot(x, y) + x, 10 * (10 + body.state().position.y), 0.01);
});

test('a floodable hull that is holed in play sinks', async () => {
  const tank = await Tank.create({ floor: -5 });
  const ship = tank.add(barge(), { mass: 4000, fittings: { floodable: true } });
  run(tank, 5);
  ship.set({ fittings: { leaks: [{ at: vector(0, -0.5, 0), area: 0.3 }] } });
  run(tank, 40);
  expect(ship.waterAboard()).toBeCloseTo(8, 3);
  expect(ship.state().position.y).toBeLessThan(-3);
});

test('a thruster wakes a body that sleeps in a Rapier world, and its line pulls another', async () => {
  const world = new RAPIER.World(vector(0, -9.81, 0));
  const buoyancy = new Buoyancy(world);
  const float = (x) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, 0, 0));
    world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 1).setDensity(500), body);
    return buoyancy.add(body);
  };
  const [tug, towed] = [await float(0), await float(-10)];
  const step = (count) => Array.from({ length: count }, () => buoyancy.step());
  step(300);
  expect([tug.body.isSleeping(), towed.body.isSleeping()]).toEqual([true, true]);
  tug.set({ fittings: { thrusters: [thruster] } });
  tug.tie({ at: ORIGIN, to: ORIGIN, length: 11, stiffness: 1e8 }, towed);
  step(1200);
  expect(towed.body.translation().x).toBeGreaterThan(0);
  expect(tug.body.translation().x - towed.body.translation().x).toBeCloseTo(11, 1);
  buoyancy.remove(towed.body);
  step(1);
  expect(buoyancy.droppedLines).toEqual([{ body: tug, line: 0 }]);
});
