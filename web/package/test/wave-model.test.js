import RAPIER from '@dimforge/rapier3d-compat';
import { Body, Crowd, Floaters, init, Shape, Water, WaveModel } from 'metacenter';
import { Buoyancy } from 'metacenter/rapier';
import { Solver } from 'metacenter/seakeeping';
import { Tank } from 'metacenter/tank';
import { BoxGeometry, Mesh, Quaternion, Vector3 } from 'three';
import { beforeAll, expect, test } from 'vitest';
import { expectWithin, vector } from './support.js';

const [HEEL, DT, mass] = [(5 * Math.PI) / 180, 1 / 120, 4000];
const heeled = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), HEEL);
let barge, waveModel;

beforeAll(async () => {
  await Promise.all([init(), RAPIER.init()]);
  barge = Shape.cuboid(4, 1, 2);
  waveModel = (await Solver.create(new Body(barge, { mass }))).waveModel();
});

/** `step` returns the roll after one more step. Only the solved model has both this period and this damping. */
function expectFreeRoll(step, period) {
  const roll = Array.from({ length: 12 / DT }, step);
  const isPeak = (index) => roll[index] > roll[index - 1] && roll[index] >= roll[index + 1];
  const peaks = [...roll.keys()].filter(isPeak);
  expectWithin(((peaks[3] - peaks[0]) * DT) / 3, period, 0.03);
  const dampingRatio = Math.log(roll[peaks[0]] / roll[peaks[3]]) / (6 * Math.PI);
  expect(dampingRatio).toBeGreaterThan(0.04);
  expect(dampingRatio).toBeLessThan(0.08);
}

test('a solved barge in a tank rolls at its natural period', async () => {
  const tank = await Tank.create();
  const body = tank.add(new Mesh(new BoxGeometry(4, 1, 2)).rotateX(HEEL), { mass, waveModel });
  expectFreeRoll(() => (tank.step(), body.state().rotation.x), 2.47);
});

test.each([Crowd, Floaters])('a solved barge rolls at its natural period in %o', (Batch) => {
  const batch = new Batch();
  const { inertia } = batch.massProperties(batch.add(barge, { mass, waveModel }));
  const { positions, rotations, velocities, angularVelocities } = batch;
  let roll = HEEL;
  expectFreeRoll((_, tick) => {
    rotations.set([Math.sin(roll / 2), 0, 0, Math.cos(roll / 2)]);
    batch.step(tick * DT, DT);
    for (const axis of [1, 2]) {
      velocities[axis] += (batch.forces[axis] / mass - (axis === 1 ? 9.81 : 0)) * DT;
      positions[axis] += velocities[axis] * DT;
    }
    angularVelocities[0] += (batch.torques[0] / inertia[0]) * DT;
    return (roll += angularVelocities[0] * DT);
  }, 2.47);
});

test("a solved barge rolls at its natural period in Rapier, and is checked against Rapier's mass", async () => {
  const world = new RAPIER.World(vector(0, -9.81, 0));
  world.timestep = DT;
  const buoyancy = new Buoyancy(world);
  const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setRotation(heeled));
  world.createCollider(RAPIER.ColliderDesc.cuboid(2, 0.5, 1).setMass(mass), body);
  await buoyancy.add(body, { waveModel });
  expectFreeRoll(() => (buoyancy.step(), body.rotation().x), 2.47);
  body.collider(0).setMassProperties(mass, vector(0, 0, 0.2), vector(2e3, 6e3, 6e3), new Quaternion());
  await expect(buoyancy.add(body, { waveModel })).rejects.toThrow('another rest pose');
});

test('a solved 2D section rolls at its natural period', async () => {
  const [shape, load] = [Shape.rectangle(2, 1), { density: 500, gyradii: 0.7 }];
  const [solver, tank] = [await Solver.create(new Body(shape, load)), await Tank.create({ dimension: 2 })];
  const body = tank.add(shape, { ...load, waveModel: solver.waveModel(), rotation: HEEL });
  expectFreeRoll(() => (tank.step(), body.state().rotation), 2.6438);
});

function forcesInWaves(options, afterAdding = () => {}) {
  const crowd = new Crowd({ water: { waves: [{ amplitude: 0.1, wavelength: 9, direction: 1 }] } });
  crowd.add(barge, { mass, ...options });
  afterAdding();
  for (let tick = 0; tick < 20; tick++) crowd.step(tick * DT, DT);
  return [...crowd.forces, ...crowd.torques];
}

test('a model that is saved and loaded gives the same bits, and its bodies outlive it', () => {
  const bytes = waveModel.toBytes();
  const loaded = WaveModel.fromBytes(bytes.buffer);
  bytes.fill(0);
  expect(Buffer.compare(loaded.toBytes(), waveModel.toBytes())).toBe(0);
  expect(loaded.fitError).toBe(waveModel.fitError);
  expect(loaded.fitError).toBeLessThan(0.05);
  expect(forcesInWaves({ waveModel: loaded }, () => loaded.free())).toEqual(forcesInWaves({ waveModel }));
  expect(forcesInWaves({})).not.toEqual(forcesInWaves({ waveModel }));
  loaded.free();
  expect(() => forcesInWaves({ waveModel: loaded })).toThrow('this wave model has been freed');
});

test('bytes that are not a whole model are refused', () => {
  const [whole, damaged] = [waveModel.toBytes(), waveModel.toBytes()];
  damaged[1000] ^= 1;
  for (const bytes of [new Uint8Array(), whole.subarray(0, 1000), damaged])
    expect(() => WaveModel.fromBytes(bytes)).toThrow('wave model');
  expect(() => WaveModel.fromBytes('barge.waves')).toThrow('a Uint8Array or an ArrayBuffer');
});

test('a model is refused by any body but its own', async () => {
  for (const world of [new Crowd(), new Floaters(), await Tank.create()]) {
    const adding = (shape, options) => () => world.add(shape, { mass, waveModel, ...options });
    expect(adding(Shape.cuboid(4, 1, 2.1))).toThrow('solved for another shape');
    expect(adding(barge, { mass: 3000 })).toThrow('solved at another draft');
    expect(adding(barge, { model: 'probes' })).toThrow('needs the exact model');
    expect(adding(barge, { waveModel: waveModel.toBytes() })).toThrow('WaveModel.fromBytes');
    expect(adding(barge, { resistance: 'solved' })).toThrow(/write waveModel: .*'metacenter\/seakeeping'/);
    expect(adding(barge)).not.toThrow();
  }
  const section = () => new Crowd({ dimension: 2 }).add(Shape.rectangle(2, 1), { density: 500, waveModel });
  expect(section).toThrow('solved for a 3D shape');
});

test('gyradii set the inertia about the axes of the shape', () => {
  const { inertia } = new Body(barge, { mass, gyradii: vector(0.5, 1, 2) }).massProperties;
  expect([inertia[0], inertia[4], inertia[8]]).toEqual([1000, 4000, 16000]);
  expect(() => new Body(barge, { mass, gyradii: vector(0, 1, 1) })).toThrow('a radius of gyration');
});

test('waves grow over their ramp', () => {
  const full = new Water({ waves: [{ amplitude: 0.5, wavelength: 20 }] });
  const [ramped, point] = [full.with({ ramp: 6 }), vector(1, 0, 0)];
  const share = (time) => ramped.sample(point, time).height / full.sample(point, time).height;
  expect([0, 2, 6, 9].map(share)).toEqual([0, 0.25, 1, 1].map((value) => expect.closeTo(value, 9)));
  expect([full.ramp, ramped.ramp]).toEqual([0, 6]);
  expect(() => full.with({ ramp: -1 })).toThrow('the ramp must be');
});
