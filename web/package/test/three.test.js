import { Shape, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { ForcesHelper, geometryFrom, PoseSmoother, shapeFrom, WaterSurface } from 'metacenter/three';
import * as THREE from 'three';
import { expect, test } from 'vitest';
import { run, vector } from './support.js';

const box = (...size) => new THREE.Mesh(new THREE.BoxGeometry(...size));

test('an object has the shape of all its meshes, at their size in the world', async () => {
  const group = new THREE.Group().add(box(1, 1, 1), box(1, 1, 1).translateX(0.5));
  new THREE.Group().add(group.translateZ(7).rotateY(1)).scale.setScalar(2);
  group.children[1].scale.x = -1;
  const shape = await shapeFrom(group);
  expect([shape.volume, shape.bounds.max.x]).toEqual([expect.closeTo(12, 6), expect.closeTo(2, 6)]);
  expect((await shapeFrom(geometryFrom(shape))).volume).toBeCloseTo(12, 5);
  await expect(shapeFrom(new THREE.Group())).rejects.toThrow('no triangles');
  await expect(shapeFrom(new THREE.PlaneGeometry())).rejects.toThrow('only a sheet');
});

test("Three.js's own geometries float, seams and all", async () => {
  const prism = 0.5 * 32 * Math.sin((2 * Math.PI) / 32);
  expect((await shapeFrom(new THREE.CylinderGeometry(1, 1, 2, 32))).volume).toBeCloseTo(2 * prism, 5);
  expect((await shapeFrom(new THREE.SphereGeometry(1, 128, 64))).volume).toBeCloseTo((4 * Math.PI) / 3, 1);
  expect((await shapeFrom(new THREE.TorusGeometry(2, 0.5, 64, 128))).volume).toBeCloseTo(Math.PI ** 2, 1);
  expect(await shapeFrom(new THREE.BoxGeometry(1, 2, 3).translate(1, 0, 0))).toMatchObject({
    triangleCount: 0,
    centroid: { x: 1 },
  });
});

test('the tank moves an object in the world, whatever its parent', async () => {
  const [tank, crate, parent] = [await Tank.create(), box(0.5, 0.2, 0.5), new THREE.Group()];
  parent.add(crate).translateY(1).translateX(3).rotateZ(0.2).scale.setScalar(2);
  const body = tank.add(crate, { density: 650 });
  run(tank, 30);
  expect(crate.getWorldPosition(new THREE.Vector3()).y).toBeCloseTo(-0.06, 3);
  expect(new THREE.Vector3(0, 1, 0).transformDirection(crate.matrixWorld).y).toBeCloseTo(1, 5);

  const helper = new ForcesHelper();
  helper.update([body], tank.water, tank.time);
  helper.geometry.computeBoundingBox();
  // The two forces are equal and opposite, from G and from B.
  const { min, max } = helper.geometry.boundingBox;
  expect(min.y + max.y).toBeCloseTo(-0.06 - 0.13, 2);
});

test('poses are blended between steps', async () => {
  const [tank, crate] = [await Tank.create({ rate: 10 }), box(1, 1, 1).translateY(50)];
  tank.add(crate, { mass: 1, gravityScale: 0, velocity: vector(1, 0, 0) });
  [0.1, 0.1, 0.03].forEach((seconds) => tank.advance(seconds));
  expect([crate.position.x, tank.drawingTime]).toEqual([expect.closeTo(0.13, 6), expect.closeTo(0.13, 9)]);

  const smoother = new PoseSmoother(crate);
  [0, 1, 3].forEach((x) => smoother.record({ position: vector(x, 0, 0), rotation: new THREE.Quaternion() }));
  smoother.apply(0.25);
  expect(crate.position.x).toBe(1.5);
});

test('a steel boat made of five plates floats dry, and sinks when it is full', async () => {
  const boat = new THREE.Group().add(box(2, 0.005, 1).translateY(0.0025));
  for (const side of [-1, 1]) {
    boat.add(
      box(2, 0.5, 0.005)
        .translateY(0.25)
        .translateZ(0.4975 * side),
      box(0.005, 0.5, 1)
        .translateY(0.25)
        .translateX(0.9975 * side),
    );
  }
  const tank = await Tank.create({ floor: -3 });
  const body = tank.add(boat, { density: 'steel' });
  run(tank, 30);
  expect([boat.position.y, body.waterAboard()]).toEqual([expect.closeTo(-0.097342, 3), 0]);
  body.set({ waterAboard: 1 });
  run(tank, 30);
  expect(boat.position.y).toBeLessThan(-2);
});

test('an object is upright as it stands, by default', async () => {
  const tank = await Tank.create();
  const barge = box(6, 2, 1).rotateX(-Math.PI / 2);
  const body = tank.add(barge, { floatsAt: 0.25, gm: 0.5 });
  expect([body.shape.up, body.massProperties().mass, body.warnings]).toEqual([
    'z',
    expect.closeTo(9000, 2),
    [],
  ]);
  run(tank, 60);
  expect(barge.position.y).toBeCloseTo(-0.25, 3);

  const dome = () =>
    new THREE.Mesh(new THREE.SphereGeometry(1, 16, 8, 0, 2 * Math.PI, 0, Math.PI / 2)).rotateX(Math.PI);
  const hollows = (options) => tank.add(dome(), { mass: 500, ...options }).shape.hollows().length;
  expect([hollows(), hollows({ up: 'y' }), (await shapeFrom(dome())).up]).toEqual([1, 0, '-y']);
});

test('in 2D an object starts where it is, and keeps its layer', async () => {
  const [tank, object] = [await Tank.create({ dimension: 2 }), new THREE.Group().rotateZ(0.3)];
  object.position.set(2, 9, 4);
  tank.add(Shape.circle(1), { density: 500, gravityScale: 0, object });
  tank.advance(0.05);
  expect([...object.position, object.rotation.z]).toEqual(
    [2, 9, 4, 0.3].map((value) => expect.closeTo(value, 5)),
  );
});

test('a change to a body leaves the rest as it is', async () => {
  const tank = await Tank.create();
  const body = tank.add(box(1, 1, 1).translateY(50), {
    mass: 6,
    lockedRotation: { x: true },
    applied: { force: vector(6, 0, 0) },
  });
  body.set({ lockedRotation: { z: true }, applied: { torque: vector(1, 1, 1) } });
  run(tank, 1);
  const { velocity, angularVelocity } = body.state();
  expect([velocity.x, angularVelocity]).toEqual([
    expect.closeTo(1, 3),
    vector(expect.closeTo(0, 5), expect.closeTo(1, 3), expect.closeTo(0, 5)),
  ]);
});

test('everyday mistakes are named', async () => {
  const [tank, crate] = [await Tank.create(), box(1, 1, 1)];
  expect(() => tank.add(crate, { desnity: 3 })).toThrow('desnity');
  expect(() => tank.add(crate.geometry, { mass: 3 })).toThrow('or a Three.js object');
  expect(() => tank.add(new THREE.BatchedMesh(1, 9, 9), { mass: 3 })).toThrow('BatchedMesh');
  tank.add(crate, { mass: 300 });
  expect(() => tank.add(crate, { mass: 300 })).toThrow('in the tank already');
  expect(() => new WaterSurface({ sise: 3 })).toThrow("unknown key 'sise'");
  expect(() => new WaterSurface({ size: NaN })).toThrow('size must be');
  await expect(Tank.create({ walls: -1 })).rejects.toThrow('above 0');
  await expect(Tank.create({ dimension: '2d' })).rejects.toThrow('2 or 3');
  await expect(Tank.create({ water: { fluid: 'oak' } })).rejects.toThrow(
    "one of fresh, sea, but it is 'oak'",
  );
});

test('the waves of one water can be given to another', () => {
  const sea = new Water({ sea: { significantHeight: 1, peakPeriod: 6 } });
  const [ours, copied] = [sea, new Water({ waves: sea.waves })].map((water) =>
    water.sample(vector(3, 0, 1), 7),
  );
  expect(copied.height).toBeCloseTo(ours.height, 9);
});
