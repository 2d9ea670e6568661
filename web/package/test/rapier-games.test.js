// What a game needs of the Rapier adapter.

import PLANAR from '@dimforge/rapier2d-compat';
import { Shape } from 'metacenter';
import { repairMesh } from 'metacenter/files';
import { Buoyancy } from 'metacenter/rapier';
import { WaterSurface } from 'metacenter/three';
import * as THREE from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Lake } from '../dist/react/lake.js';
import { pondIn, RAPIERS } from './rapiers.js';
import { expectWithin, read, vector } from './support.js';

const RIM = [
  [-2, -1],
  [2, -1],
  [2, 1],
  [-2, 1],
].map(([x, z]) => vector(x, 0.5, z));

describe.each(RAPIERS)('Rapier $name', ({ RAPIER }) => {
  const { ColliderDesc, RigidBodyDesc } = RAPIER;
  const pond = (...settings) => pondIn(RAPIER, ...settings);
  const crate = (density = 650) => ColliderDesc.cuboid(0.5, 0.2, 0.5).setDensity(density);
  /** 3 × 1 × 2 m outside. */
  const planks = () => [
    ColliderDesc.cuboid(1.5, 0.0625, 1).setTranslation(0, 0.0625, 0).setMass(1200),
    ...[1, -1].flatMap((side) => [
      ColliderDesc.cuboid(1.5, 0.4375, 0.0625)
        .setTranslation(0, 0.5625, 0.9375 * side)
        .setDensity(0),
      ColliderDesc.cuboid(0.0625, 0.4375, 0.875)
        .setTranslation(1.4375 * side, 0.5625, 0)
        .setDensity(0),
    ]),
  ];

  const [r, ball] = [0.2, (4 / 3) * Math.PI * 0.2 ** 3];
  const corners = Float32Array.from(
    [0, 1, 2, 3, 4, 5, 6, 7].flatMap((bits) => [bits & 1, (bits >> 1) & 1, bits >> 2]),
  );
  test.each([
    [
      'rounded cuboid',
      () => ColliderDesc.roundCuboid(0.5, 0.5, 0.5, r),
      1 + 6 * r + 3 * Math.PI * r * r + ball,
    ],
    ['rounded hull', () => ColliderDesc.roundConvexHull(corners, r), 1 + 6 * r + 3 * Math.PI * r * r + ball],
    [
      'rounded cylinder',
      () => ColliderDesc.roundCylinder(0.5, 1, r),
      Math.PI * (1 + 4 * r + (1 + Math.PI) * r * r) + ball,
    ],
    [
      'set of voxels',
      () => ColliderDesc.voxels(Int32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0), vector(1, 0.5, 2)).setMass(9),
      3,
    ],
  ])("a %s displaces its volume, by Steiner's formula", async (_, collider, volume) => {
    const { buoyancy, make } = pond();
    const body = make(0, collider());
    body.setAdditionalMass(100);
    expectWithin((await buoyancy.add(body)).shape.volume, volume, 0.003);
  });

  test.each([
    ['a new size', (body) => body.collider(0).setHalfExtents(vector(1, 0.2, 0.5)), 0.8],
    ['a new shape', (body) => body.collider(0).setShape(new RAPIER.Cylinder(0.2, 1)), 0.4 * Math.PI],
    ['one more collider', (body, world) => world.createCollider(crate().setTranslation(1, 0, 0), body), 0.8],
  ])('%s is followed, even on a body that sleeps', async (_, change, volume) => {
    const { world, buoyancy, make, run } = pond();
    // A union is found in the same step only once its module has loaded.
    await repairMesh(...Object.values(Shape.cuboid(1, 1, 1).toMesh()));
    const floater = await buoyancy.add(make(-0.06, crate()));
    run(3);
    change(floater.body, world);
    run(20);
    expect([floater.shape.volume, floater.body.translation().y]).toEqual([
      expect.closeTo(volume, 5),
      expect.closeTo(-0.06, 3),
    ]);
  });

  test('a boat keeps its water aboard and its speed when it gains a collider and is added again', async () => {
    const sailed = async (isChanged) => {
      const { world, buoyancy, make, run } = pond();
      const floater = await buoyancy.add(make(-0.3, ...planks()));
      floater.set({ waterAboard: 0.5 });
      floater.body.addForce(vector(1500, 0, 0), true);
      run(5);
      if (isChanged) {
        world.createCollider(ColliderDesc.ball(0.1).setTranslation(0, 1.5, 0).setDensity(0), floater.body);
        expect(await buoyancy.add(floater.body)).toBe(floater);
      }
      run(0.25);
      expect(floater.waterAboard()).toBeCloseTo(0.5, 6);
      return floater.body.linvel().x;
    };
    expectWithin(await sailed(true), await sailed(false), 0.01);
  });

  test("a body that is added again with another's shape keeps it when the other has gone", async () => {
    const { world, buoyancy, make, run } = pond();
    const [lender, borrower] = [
      await buoyancy.add(make(9, crate())),
      make(0, ColliderDesc.ball(0.3).setMass(260)),
    ];
    await buoyancy.add(borrower);
    const floater = await buoyancy.add(borrower, { shape: lender.shape });
    world.removeRigidBody(lender.body);
    run(20);
    expect(floater.shape.volume).toBeCloseTo(0.4, 6);
    expectWithin(borrower.translation().y, -0.06, 0.01);
  });

  test('a body that is added again with its own shape no longer follows its colliders', async () => {
    const { world, buoyancy, make, run } = pond();
    const floater = await buoyancy.add(make(0, crate()));
    await buoyancy.add(floater.body, { shape: floater.shape });
    world.createCollider(ColliderDesc.ball(0.3).setTranslation(0, 2, 0).setDensity(0), floater.body);
    run(0.1);
    expect(floater.shape.volume).toBeCloseTo(0.4, 6);
  });

  test("React's water blends to new weather, and changes at once to or from a height field", () => {
    const lake = new Lake();
    const buoyancy = lake.prepare(pond().world, () => undefined);
    const heightAfter = (water) => (
      lake.setWater(water, 10),
      buoyancy.water.sample(vector(0, 0, 0), 5).height
    );
    expect([{ level: 2 }, { heightField: { height: () => 3 } }, { level: 4 }].map(heightAfter)).toEqual([
      1, 3, 4,
    ]);
  });

  test('a body waits for colliders that come later', async () => {
    const { world, buoyancy, make, run } = pond();
    const floater = await buoyancy.add(make(0));
    run(0.1);
    expect([floater.isFloating, floater.warnings]).toEqual([
      false,
      [expect.stringContaining('no solid collider')],
    ]);
    expect(() => floater.waterAboard()).toThrow('waits for a solid collider');
    world.createCollider(crate(), floater.body);
    run(20);
    expect([floater.warnings, floater.body.translation().y]).toEqual([[], expect.closeTo(-0.06, 3)]);
  });

  test("Rapier's default density is warned of, and a body that cannot roll is not told that it will", async () => {
    const { buoyancy, make } = pond();
    const warnings = async (collider, options) => (await buoyancy.add(make(0, collider), options)).warnings;
    expect(await warnings(ColliderDesc.cuboid(0.5, 0.2, 0.5))).toEqual([
      expect.stringContaining("collider's default is 1"),
    ]);
    const cube = () => ColliderDesc.cuboid(0.5, 0.5, 0.5).setDensity(500);
    expect(await warnings(cube())).toEqual([expect.stringContaining('will roll over')]);
    expect(await warnings(cube(), { model: 'vertical' })).toEqual([]);
  });

  test('a body with additional solver iterations neither gains nor loses its bobbing', async () => {
    const { buoyancy, make, run } = pond(30);
    const body = make(0.1, ColliderDesc.cuboid(1, 0.25, 1).setDensity(500));
    body.setAdditionalSolverIterations(12);
    await buoyancy.add(body, { resistance: 'none' });
    run(10);
    expectWithin(
      Math.max(...Array.from({ length: 90 }, () => (buoyancy.step(), body.translation().y))),
      0.1,
      0.03,
    );
  });

  test('a light raft bears a load on a multibody joint', async () => {
    const { world, buoyancy, make, run } = pond(30);
    const raft = make(0.15, ColliderDesc.cuboid(1, 0.25, 1).setMass(20));
    const weight = make(-1.85, ColliderDesc.ball(0.2).setMass(600));
    world.createMultibodyJoint(
      RAPIER.JointData.spherical(vector(0, -0.25, 0), vector(0, 1.75, 0)),
      raft,
      weight,
      true,
    );
    await buoyancy.add(raft);
    run(30);
    expect([raft.translation().y, raft.linvel().y]).toEqual([
      expect.closeTo(0.25 - 620 / 4000, 2),
      expect.closeTo(0, 2),
    ]);
  });

  test('each link of a chain is looked at a fixed number of times', async () => {
    const looksFor = async (links) => {
      const { world, buoyancy, make } = pond();
      for (let [above, count] = [make(0, crate()), 0]; count < links; count++) {
        const link = make(-0.3 * count, ColliderDesc.ball(0.05).setDensity(7850));
        world.createImpulseJoint(
          RAPIER.JointData.spherical(vector(0, -0.15, 0), vector(0, 0.15, 0)),
          above,
          link,
          true,
        );
        await buoyancy.add((above = link));
      }
      const spy = vi.spyOn(world.impulseJoints, 'forEachJointHandleAttachedToRigidBody');
      buoyancy.step();
      return spy.mock.calls.length;
    };
    expect(await looksFor(60)).toBeLessThanOrEqual(2 * (await looksFor(30)));
  });

  test('a dropped ball enters and splashes once, at the speed of its fall', async () => {
    const { buoyancy, make } = pond(120);
    const floater = await buoyancy.add(make(5.5, ColliderDesc.ball(0.5).setDensity(700)));
    const [events, splashes] = [[], []];
    for (let frame = 0; frame < 150; frame++) {
      buoyancy.advance(1 / 30);
      events.push(...buoyancy.events());
      splashes.push(...buoyancy.splashes());
    }
    expect(events).toEqual([{ kind: 'entered', body: floater, message: null }]);
    const [speed, time] = [expect.closeTo(Math.sqrt(98.1), 0), expect.closeTo(Math.sqrt(10 / 9.81), 1)];
    expect(splashes).toEqual([
      {
        isSlam: false,
        body: floater,
        point: vector(...[0, 0, 0].map((x) => expect.closeTo(x, 3))),
        speed,
        time,
      },
    ]);
  });

  test('objects and instances are drawn between the last two steps', async () => {
    const { world, buoyancy, make } = pond(10, { level: -100 });
    const [object, mesh] = [
      new THREE.Object3D(),
      new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2),
    ];
    mesh.translateY(7).setMatrixAt(1, new THREE.Matrix4().makeScale(2, 2, 2).setPosition(0, 0, 9));
    const bodyFor = ({ position }) => {
      const body = world.createRigidBody(
        RigidBodyDesc.dynamic().setTranslation(position.x, position.y, position.z),
      );
      return world.createCollider(crate(), body).parent();
    };
    await buoyancy.addInstances(mesh, bodyFor);
    await buoyancy.add(make(-9, crate()), { object });
    for (const body of world.bodies.getAll()) body.setLinvel(vector(2, 0, 0), true);
    const steps = [];
    buoyancy.onStep = (dt) => steps.push(dt);
    expect([buoyancy.advance(0.1), buoyancy.advance(0.025), steps]).toEqual([1, 0, [expect.closeTo(0.1, 6)]]);
    expect([object.position.x, buoyancy.drawingTime]).toEqual([
      expect.closeTo(0.05, 5),
      expect.closeTo(0.025, 6),
    ]);
    const drawn = mesh.getMatrixAt(1, new THREE.Matrix4()).elements;
    expect([drawn[0], drawn[12], drawn[14]]).toEqual([2, 0.05, 9].map((x) => expect.closeTo(x, 5)));
    expect([buoyancy.poses()[7 + 2], buoyancy.velocities()[6], buoyancy.totalForces().length]).toEqual([
      9, 2, 18,
    ]);
  });

  test('a surface follows it, and keeps out of its boats', async () => {
    const { buoyancy, make } = pond();
    const surface = new WaterSurface({ segments: 1 });
    const floater = await buoyancy.add(make(0, ...planks()), { object: new THREE.Group() });
    surface.follow(buoyancy);
    expect(surface.children.length).toBe(1);
    buoyancy.remove(floater.body);
    surface.follow(buoyancy);
    expect(surface.children.length).toBe(0);
  });

  test('mass, point masses and resistance change in play', async () => {
    const { buoyancy, make, run } = pond();
    const barge = await buoyancy.add(make(0, ColliderDesc.cuboid(2, 0.5, 1).setMass(2000)));
    for (const [changes, mass] of [
      [{ pointMasses: [{ mass: 400, at: vector(0, 0, 0) }] }, 2400],
      [{ mass: 3600, resistance: { linearDrag: 3 } }, 4000],
    ]) {
      barge.set(changes);
      run(30);
      expect(barge.body.translation().y).toBeCloseTo(0.5 - mass / 8000, 3);
    }
  });

  async function harbor() {
    const { world, buoyancy, make } = pond(60, { sea: { significantHeight: 0.4, peakPeriod: 4 } });
    const boat = await buoyancy.add(make(0, ColliderDesc.cuboid(2, 0.5, 1).setMass(1500)), {
      shape: Shape.cuboid(4, 1, 2).withRim(RIM),
    });
    boat.set({
      waterAboard: 0.3,
      fittings: {
        thrusters: [{ at: vector(-2, -0.5, 0), direction: vector(1, 0, 0), thrust: 500, diameter: 0.3 }],
      },
    });
    for (const y of [0.8, 1.3]) await buoyancy.add(make(y, crate(300)));
    return { world, buoyancy };
  }

  test('a rollback replays exactly, through additions, removals and new weather, and so does a late joiner', async () => {
    const { world, buoyancy } = await harbor();
    const play = async (world, buoyancy) => {
      const run = () => Array.from({ length: 100 }, () => buoyancy.step());
      world.removeRigidBody(buoyancy.floaters[2].body);
      run();
      buoyancy.water = buoyancy.water.blendTo(
        { sea: { significantHeight: 0.8, peakPeriod: 5 } },
        buoyancy.time,
        2,
      );
      const body = world.createRigidBody(RigidBodyDesc.dynamic().setTranslation(0, 2, 5));
      await buoyancy.add(world.createCollider(crate(), body).parent());
      run();
      run();
      return [
        buoyancy.time,
        buoyancy.floaters[0].waterAboard(),
        ...buoyancy.poses(),
        ...buoyancy.velocities(),
      ];
    };
    for (let tick = 0; tick < 120; tick++) buoyancy.step();
    const [theirs, ours, floaters] = [world.takeSnapshot(), buoyancy.snapshot(), buoyancy.floaters];
    const expected = await play(world, buoyancy);
    for (const adapter of [buoyancy, pond().buoyancy]) {
      const restored = RAPIER.World.restoreSnapshot(theirs);
      adapter.restore(ours, restored);
      if (adapter === buoyancy)
        expect(floaters.map((floater) => adapter.floaters.indexOf(floater))).toEqual([0, 1, 2]);
      expect(adapter.floaters.map(({ shape }) => shape.enclosedVolume())).toEqual(
        [8, 0.4, 0.4].map((x) => expect.closeTo(x, 6)),
      );
      expect(await play(restored, adapter)).toEqual(expected);
    }
    expect(() => buoyancy.restore(ours, pond().world)).toThrow('lacks a body');
    expect(() => buoyancy.restore(theirs, world)).toThrow('not a snapshot');
  });

  test('the stored snapshot of version 1 opens whole', async () => {
    const [{ world }, { buoyancy }] = [await harbor(), pond()];
    buoyancy.restore(read('web/package/test/stored/buoyancy-1.snapshot'), world);
    const [boat] = buoyancy.floaters;
    expect([buoyancy.floaters.length, buoyancy.time, buoyancy.water.options.sea.peakPeriod]).toEqual([
      3, 77, 4,
    ]);
    expect([boat.waterAboard(), boat.fittings().thrusters[0].thrust]).toEqual([expect.closeTo(0.3, 9), 500]);
    buoyancy.step();
  });

  test('everyday mistakes say what to pass', async () => {
    const { buoyancy, make } = pond();
    expect(() => new Buoyancy()).toThrow('new Buoyancy(world, water)');
    expect(() => buoyancy.step(1 / 60)).toThrow("advance takes a frame's time");
    await expect(buoyancy.add(make(0, crate()).collider(0))).rejects.toThrow("the collider's parent()");
    await expect(buoyancy.add(pond().make(0, crate()))).rejects.toThrow('that is in the world');
  });
});

describe('Rapier in 2D', async () => {
  await PLANAR.init();
  const { ColliderDesc } = PLANAR;
  const pond = () => pondIn(PLANAR);
  const triangle = Float32Array.of(0, 0, 2, 0, 0, 1);

  test.each([
    ['ball', () => [ColliderDesc.ball(1)], Math.PI],
    ['capsule', () => [ColliderDesc.capsule(1, 1)], Math.PI + 4],
    ['convex hull', () => [ColliderDesc.convexHull(triangle)], 1],
    ['triangle', () => [ColliderDesc.triangle({ x: 0, y: 0 }, { x: 2, y: 0 }, { x: 0, y: 1 })], 1],
    ['mesh', () => [ColliderDesc.trimesh(triangle, Uint32Array.of(0, 1, 2))], 1],
    ['rounded cuboid', () => [ColliderDesc.roundCuboid(0.5, 0.5, 0.1)], 1.4 + 0.01 * Math.PI],
    ['overlapping pair', () => [0, 0.5].map((x) => ColliderDesc.cuboid(0.5, 0.5).setTranslation(x, 0)), 1.5],
  ])('a %s displaces its area', async (_, colliders, area) => {
    const { buoyancy, make } = pond();
    expect((await buoyancy.add(make(0, ...colliders()))).shape.volume).toBeCloseTo(area, 3);
  });

  test('a square log floats on its corner, and moves its object', async () => {
    const { buoyancy, make, run } = pond();
    const [log, object] = [
      make(0, ColliderDesc.cuboid(0.5, 0.5).setDensity(500)),
      new THREE.Object3D().translateZ(3),
    ];
    log.setRotation(0.05, true);
    const floater = await buoyancy.add(log, { object });
    run(90);
    expect([Math.abs(log.rotation()), Math.abs(object.rotation.z), object.position.z]).toEqual(
      [Math.PI / 4, Math.PI / 4, 3].map((x) => expect.closeTo(x, 2)),
    );
    expect(floater.waterAt({ x: 0, y: 0 }).depth).toBeCloseTo(0, 3);
  });

  test('a light raft settles under its load, takes a new mass, and is restored', async () => {
    const { world, buoyancy, make, run } = pond();
    const raft = await buoyancy.add(make(0.2, ColliderDesc.cuboid(2, 0.25).setMass(50)));
    make(0.72, ColliderDesc.cuboid(0.5, 0.25).setMass(750));
    run(30);
    expect(raft.body.translation().y).toBeCloseTo(0.25 - 0.2, 3);
    raft.set({ mass: 250 });
    const saved = [buoyancy.snapshot(), world.takeSnapshot()];
    run(30);
    const { y } = raft.body.translation();
    expect(y).toBeCloseTo(0, 3);
    buoyancy.restore(saved[0], PLANAR.World.restoreSnapshot(saved[1]));
    run(30);
    expect(raft.body.translation().y).toBe(y);
  });
});
