// What a game needs of the tank, and of its objects.

import { Body, init, Shape, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { shapeFrom, WaterSurface } from 'metacenter/three';
import * as THREE from 'three';
import { beforeAll, expect, test } from 'vitest';
import { expectWithin, read, run, vector, warningsOf } from './support.js';

beforeAll(init);

const box = (...size) => new THREE.Mesh(new THREE.BoxGeometry(...size));
const closeTo = (numbers, digits) => [...numbers].map((number) => expect.closeTo(number, digits));
const dry = (options) => Tank.create({ water: { level: -100 }, ...options });
const PLANKS = [
  [3, 0.1, 2, 0, 0.05, 0],
  ...[1, -1].flatMap((side) => [
    [3, 0.9, 0.1, 0, 0.55, 0.95 * side],
    [0.1, 0.9, 1.8, 1.45 * side, 0.55, 0],
  ]),
];
const planked = () =>
  Shape.compound(PLANKS.map(([x, y, z, ...at]) => Shape.cuboid(x, y, z).translated(vector(...at))));

test("a speedboat's top speed rises smoothly with its thrust, to a few tens of m/s", async () => {
  const { ConvexGeometry } = await import('three/addons/geometries/ConvexGeometry.js');
  const section = (x) => [
    [x, 0, 0],
    [x, 0.25, 1],
    [x, 0.25, -1],
    [x, 0.9, 1.1],
    [x, 0.9, -1.1],
  ];
  const points = [...section(-3), ...section(1), [3, 0.9, 0], [2.4, 0.35, 0]].map(
    (point) => new THREE.Vector3(...point),
  );
  const [hull, speeds] = [await shapeFrom(new ConvexGeometry(points)), []];
  for (const thrust of [4500, 5000, 6000]) {
    const tank = await Tank.create();
    const boat = tank.add(hull, {
      mass: 1200,
      centerOfGravity: vector(-1.1, 0.4, 0),
      position: vector(0, -0.25, 0),
    });
    tank.onStep = () => {
      const { position, rotation } = boat.state();
      const turned = (...parts) => new THREE.Vector3(...parts).applyQuaternion(rotation);
      boat.applyForce(turned(thrust, 0, 0), turned(-3, -0.05, 0).add(position));
    };
    run(tank, 60);
    speeds.push(new THREE.Vector3().copy(boat.state().velocity).length());
  }
  expect(speeds[0]).toBeGreaterThan(15);
  expect(speeds[2]).toBeLessThan(60);
  // Drag that grows at least in proportion to the speed.
  expect(
    [speeds[1] / speeds[0], speeds[2] / speeds[1]].map((gain, at) => gain > 1 && gain < [5 / 4.5, 6 / 5][at]),
  ).toEqual([true, true]);
});

test('every cannonball hits its crate', async () => {
  for (let shot = 0; shot < 10; shot++) {
    const tank = await Tank.create();
    const target = tank.add(Shape.cuboid(1, 1, 1), { density: 200, position: vector(0, 0.3, 0) });
    tank.add(Shape.sphere(0.08), {
      density: 'steel',
      position: vector(-10 - 0.05 * shot, 0.55, 0),
      velocity: vector(60, 0, 0),
    });
    run(tank, 0.2);
    expect(target.state().velocity.x).toBeGreaterThan(2);
  }
});

test('five touching planks have the hollow of the same Three.js group, and keep it as bytes', async () => {
  const group = new THREE.Group();
  for (const [x, y, z, ...at] of PLANKS)
    group
      .add(box(x, y, z))
      .children.at(-1)
      .position.set(...at);
  const shapes = [planked(), await shapeFrom(group)];
  for (const shape of [...shapes, ...shapes.map((shape) => Shape.fromBytes(shape.toBytes()))])
    expect(shape.hollows().map(({ volume }) => volume)).toEqual(closeTo([2.8 * 0.9 * 1.8], 5));
  expect(
    Shape.fromBytes(read('crates/metacenter/tests/stored/open-box-1.shape')).hollows()[0].isInsideSkin,
  ).toBe(true);
  expect(() => Shape.fromBytes(shapes[0].toBytes().subarray(0, 99))).toThrow('cut short');
});

test('terrain holds a crate, ice lets it slide, and a ball bounces', async () => {
  const tank = await dry();
  const terrain = new THREE.Mesh(new THREE.PlaneGeometry(40, 40, 20, 20)).translateY(3).rotateX(-Math.PI / 2);
  const ground = tank.addScenery(terrain);
  const [rough, icy] = [0.5, 0].map((friction, z) =>
    tank.add(Shape.cuboid(1, 0.4, 1), {
      density: 500,
      friction,
      position: vector(0, 3.2, 4 * z),
      velocity: vector(3, 0, 0),
    }),
  );
  const ball = tank.add(Shape.sphere(0.5), { density: 500, position: vector(0.3, 5.5, -5.2) });
  ball.set({ restitution: 0.8 });
  run(tank, 1);
  expect([rough, icy].map((crate) => crate.state().position.x)).toEqual(closeTo([9 / 9.81, 3], 1));
  expect(ball.state().position.y - 3.5 + ball.state().velocity.y ** 2 / 19.62).toBeCloseTo(2 * 0.64, 1);
  tank.removeScenery(ground);
  run(tank, 1);
  expect(rough.state().velocity.y).toBeCloseTo(-9.81, 0);
  expect(() => tank.addScenery({ vertices: [0, 0, 0], triangles: [0, 1, 2] })).toThrow('index past');
  expect(() => ball.set({ restitution: 2 })).toThrow('restitution from 0 to 1');
});

test('in 2D, scenery is a line and an impulse turns a body', async () => {
  const tank = await dry({ dimension: 2 });
  tank.addScenery([-9, 0, 9].map((x) => ({ x, y: 0 })));
  const square = tank.add(Shape.rectangle(1, 1), { density: 600, position: { x: 0, y: 2 } });
  square.applyImpulse({ x: 0, y: 60 }, { x: 0.5, y: 2 });
  expect([square.state().velocity.y, square.state().angularVelocity]).toEqual(closeTo([0.1, 0.3], 5));
  run(tank, 5);
  expect(square.state().position.y).toBeCloseTo(0.5, 2);
});

test('mass, point masses and resistance change in play', async () => {
  const tank = await Tank.create();
  const barge = tank.add(Shape.cuboid(4, 1, 2), {
    density: 250,
    pointMasses: [{ mass: 0, at: vector(0, 0, 0) }],
  });
  for (const [changes, mass] of [
    [{ pointMasses: [{ mass: 400, at: vector(0, 0, 0) }] }, 2400],
    [{ mass: 3600, resistance: { linearDrag: 3 } }, 4000],
  ]) {
    barge.set(changes);
    run(tank, 30);
    expect(barge.state().position.y).toBeCloseTo(0.5 - mass / 8000, 3);
  }
  barge.set({ velocity: vector(1, 0, 0) });
  run(tank, 1);
  expectWithin(barge.state().velocity.x, Math.exp(-3), 0.05);
  expect(() => barge.set({ mass: -1 })).toThrow('mass');
  expect(barge.massProperties().mass).toBeCloseTo(4000, 2);
});

test.each([
  ['a mirror', (object) => object.scale.set(1, 1, -1)],
  ['a pivot', (object) => (object.pivot = new THREE.Vector3(2, 0.5, -1))],
  ['a mirrored parent', (object) => new THREE.Group().add(object).rotateY(1).scale.set(2, 2, -2)],
])('an object with %s stays as it was drawn, and moves as its body does', async (_, change) => {
  const [tank, object] = [await dry(), box(2, 0.4, 1).translateX(3).rotateY(0.7).rotateX(0.2)];
  change(object);
  const drawn = () => (object.updateWorldMatrix(true, false), object.matrixWorld.clone());
  const [before, body] = [
    drawn(),
    tank.add(object, { density: 500, gravityScale: 0, angularVelocity: vector(0, 1, 0) }),
  ];
  const frame = () =>
    new THREE.Matrix4().compose(
      body.pose().position,
      new THREE.Quaternion().copy(body.pose().rotation),
      vector(1, 1, 1),
    );
  const rest = frame().invert().multiply(before);
  run(tank, 1);
  expect(drawn().elements).toEqual(closeTo(frame().multiply(rest).elements, 5));
});

test('an LOD floats its finest level, and a hidden child only if it is asked for or alone', async () => {
  const [tank, lod, hidden] = [
    await dry(),
    new THREE.LOD(),
    () => Object.assign(box(1, 1, 1).translateX(5), { visible: false, name: 'proxy' }),
  ];
  lod.addLevel(box(2, 1, 1), 0).addLevel(box(3, 3, 3), 50).levels[0].object.visible = false;
  const added = (object, options) => tank.add(object, { density: 100, ...options });
  const bodies = [
    added(lod),
    added(box(2, 1, 2).add(hidden())),
    added(box(2, 1, 2).add(hidden()), { hidden: true }),
    added(new THREE.Group().add(hidden())),
  ];
  expect(bodies.map(({ shape }) => shape.volume)).toEqual(closeTo([2, 4, 5, 1], 6));
  expect(
    bodies.map(({ warnings }) => warnings.some((warning) => warning.includes("left out ('proxy')"))),
  ).toEqual([false, true, false, false]);
});

function batched() {
  const mesh = new THREE.BatchedMesh(9, 999, 999);
  const [cube, slab] = [1, 2].map((side) => mesh.addGeometry(new THREE.BoxGeometry(side, 0.4, side)));
  [cube, cube, slab].forEach((geometry) => mesh.addInstance(geometry));
  return mesh.deleteInstance(1);
}

test.each([
  [
    'an InstancedMesh',
    () => new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.4, 1), undefined, 3),
    [0.4, 0.4, 1.6],
  ],
  ['a BatchedMesh', batched, [0.4, 6.4]],
])('each instance of %s is a body, and bulk arrays agree with the bodies', async (_, make, volumes) => {
  const [tank, mesh] = [await Tank.create(), make().translateY(2)];
  mesh.setMatrixAt(2, new THREE.Matrix4().makeScale(2, 1, 2).setPosition(9, -2, 0));
  if (mesh.isInstancedMesh) mesh.setMatrixAt(1, new THREE.Matrix4().makeRotationY(1).setPosition(-9, -2, 0));
  const bodies = tank.addInstances(mesh, (instance) => ({ density: 400 + 100 * instance }));
  expect(bodies.map(({ shape }) => shape.volume)).toEqual(closeTo(volumes, 5));
  run(tank, 30);
  const [last, drawn] = [bodies.at(-1), mesh.getMatrixAt(2, new THREE.Matrix4()).elements];
  expect([drawn[0], drawn[12], drawn[13] + 2]).toEqual(closeTo([2, 9, 0.2 - 0.24], 3));
  expect([...tank.poses().slice(-7, -4)]).toEqual(Object.values(last.pose().position));
  expect([...tank.velocities().slice(-6, -3)]).toEqual(Object.values(last.state().velocity));
  expect(tank.submergedFractions().at(-1)).toBeCloseTo(0.6, 3);
  last.set({});
  tank.step();
  expectWithin(tank.totalForces().at(-5), last.forces().total.force.y, 1e-6);
  // Its draft of 0.24 m was held to 0.5 mm above.
  expectWithin(tank.totalForces().at(-5), 600 * volumes.at(-1) * 9.81, 0.0005 / 0.24);
});

test('an InstancedMesh that is added whole is one body, with a warning that names the other call', async () => {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.4, 1), undefined, 2);
  mesh.setMatrixAt(1, new THREE.Matrix4().setPosition(3, 0, 0));
  const { shape, warnings } = (await Tank.create()).add(mesh, { density: 500 });
  expect([shape.volume, warnings]).toEqual([
    expect.closeTo(0.8, 5),
    [expect.stringContaining('addInstances')],
  ]);
});

async function harbor() {
  const tank = await Tank.create({ water: { sea: { significantHeight: 0.4, peakPeriod: 4 } }, floor: -3 });
  tank.addScenery(box(2, 9, 2).translateX(2.6));
  tank.add(planked(), { mass: 900, position: vector(0, -0.2, 0) }).set({ waterAboard: 0.2 });
  tank.add(box(0.5, 0.5, 0.5).translateY(0.5), { density: 700 });
  tank.add(box(1, 0.4, 1).translateZ(4), { density: 400, restitution: 0.3 });
  tank.time = 600;
  return tank;
}

test('a rollback replays exactly, through additions, removals and new weather, and so does a late joiner', async () => {
  const [tank, joiner] = [await harbor(), await Tank.create()];
  const play = (tank) => {
    tank.remove(tank.bodies[1]);
    tank.water = tank.water.blendTo({ current: vector(0.5, 0, 0) }, tank.time, 2);
    run(tank, 1);
    tank.add(Shape.sphere(0.3), { density: 900, position: vector(0, 2, 0) });
    tank.bodies[0].set({ pointMasses: [{ mass: 50, at: vector(1, 0, 0) }] });
    run(tank, 2);
    return [tank.time, tank.bodies.map(({ id }) => id), ...tank.poses(), ...tank.velocities()];
  };
  run(tank, 2);
  const [snapshot, cargo] = [tank.snapshot(), tank.bodies[1]];
  const [place, expected] = [cargo.object.position.toArray(), play(tank)];
  tank.restore(snapshot);
  expect(tank.bodies[1]).toBe(cargo);
  expect([cargo.object.position.toArray(), cargo.shape.enclosedVolume()]).toEqual([place, 0.125]);
  joiner.restore(snapshot);
  expect([play(tank), play(joiner)]).toEqual([expected, expected]);
  expect(() => tank.restore(snapshot.subarray(0, 500))).toThrow('cut short');
  await expect(async () => (await Tank.create({ dimension: 2 })).restore(snapshot)).rejects.toThrow(
    '3D tank',
  );
});

test('the stored snapshot of version 1 opens whole', async () => {
  const tank = await Tank.create();
  tank.restore(read('web/package/test/stored/tank-1.snapshot'));
  expect([tank.time, tank.water.options.sea.peakPeriod, tank.bodies[0].waterAboard()]).toEqual([
    600,
    4,
    expect.closeTo(0.2, 9),
  ]);
  const fresh = await harbor();
  [tank, fresh].forEach((each) => run(each, 1));
  expect([...tank.poses()]).toEqual(closeTo(fresh.poses(), 4));
});

test('what is cut or ignored is warned of, and a wrong argument says what to pass', async () => {
  const [tank, surface] = [await Tank.create(), new WaterSurface({ segments: 1 })];
  const boat = tank.add(planked(), { mass: 900 });
  expect(await warningsOf(() => boat.set({ waterAboard: 20 }))).toEqual([
    expect.stringContaining('hold only 4.536 m³'),
  ]);
  expect(await warningsOf(() => boat.set({ waterAboard: Infinity }))).toEqual([]);
  expect(await warningsOf(() => tank.step(1 / 30))).toEqual([expect.stringContaining('call advance')]);
  expect(await warningsOf(() => surface.update(new Water()))).toEqual([expect.stringContaining('no time')]);
  expect(() => surface.update(tank)).toThrow('call follow');
  expect(() => surface.follow(tank.water)).toThrow('call update');
  expect(tank.add(Shape.cuboid(1, 1, 1), { density: 500, model: 'vertical' }).warnings).toEqual([]);
});

test('a slack tank takes its free surface off the GM, and its liquid lies level', async () => {
  const liquids = [{ space: Shape.rectangle(2, 0.5), fill: 0.5, density: 'fresh' }];
  const hull = Shape.rectangle(4, 1);
  // KB + BM − KG, less the tank's b³/12 over the displaced volume.
  const gm = 0.25 + 64 / 24 - (0.5 - 0.125 / 4) - 8 / 24;
  expect(new Body(hull, { mass: 1500, liquids }).uprightGmIn('fresh')).toBeCloseTo(gm, 9);
  const tank = await Tank.create({ dimension: 2 });
  const barge = tank.add(hull, { mass: 1500, liquids });
  run(tank, 20);
  expect(barge.state().position.y).toBeCloseTo(0, 3);
  expect(barge.waterlinesAboard({ x: 0, y: 1 })[0][0].map(({ x, y }) => [Math.abs(x), y])).toEqual([
    closeTo([1, 0], 6),
    closeTo([1, 0], 6),
  ]);
});

test('a shape that a second body borrows outlasts either of them', async () => {
  const tank = await dry();
  const first = tank.add(box(1, 2, 3), { density: 500 });
  tank.remove(tank.add(first.shape, { density: 500 }));
  expect(() => tank.add(first.shape, { density: -1 })).toThrow('density');
  expect(first.shape.enclosedVolume()).toBeCloseTo(6, 9);
});

test('cargo is added to the mass properties that were last set', async () => {
  const body = (await dry()).add(Shape.cuboid(1, 1, 1), { density: 500 });
  body.set({ massProperties: { ...body.massProperties(), mass: 200 } });
  body.set({ pointMasses: [{ mass: 40, at: vector(0, 0, 0) }] });
  expect(body.massProperties().mass).toBeCloseTo(240, 3);
});

test("a restored body has the snapshot's shape, where another of the same volume had its id", async () => {
  const [ours, theirs] = [await dry(), await dry()];
  ours.add(Shape.cuboid(1, 2, 3), { density: 500 });
  theirs.add(Shape.cuboid(3, 2, 1), { density: 500 });
  ours.restore(theirs.snapshot());
  expect(ours.bodies[0].shape.bounds.max.x).toBe(1.5);
});

test('a dry hollow keeps its place among the waterlines aboard', async () => {
  const liquids = [
    { space: Shape.cuboid(1, 0.05, 1).translated(vector(0, 0.05, 0)), fill: 0.5, density: 900 },
  ];
  const boat = (await dry()).add(planked(), { mass: 900, liquids });
  expect(boat.waterlinesAboard(vector(0, 1, 0)).map(({ length }) => length > 0)).toEqual([false, true]);
});
