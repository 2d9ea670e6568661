import { Shape } from 'metacenter';
import { describe, expect, test } from 'vitest';
import { pondIn, RAPIERS } from './rapiers.js';
import { vector } from './support.js';

describe.each(RAPIERS)('Rapier $name', ({ RAPIER }) => {
  const { ColliderDesc } = RAPIER;

  const pond = (rate) => pondIn(RAPIER, rate);
  const cube = () => ColliderDesc.cuboid(0.5, 0.5, 0.5);
  const { vertices, triangles } = {
    vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1],
    triangles: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  };

  test.each([
    ['ball', () => [ColliderDesc.ball(1)], (4 * Math.PI) / 3],
    ['capsule', () => [ColliderDesc.capsule(1, 1)], (10 * Math.PI) / 3],
    ['cylinder', () => [ColliderDesc.cylinder(1, 1)], 2 * Math.PI],
    ['cone', () => [ColliderDesc.cone(1, 1)], (2 * Math.PI) / 3],
    ['convex hull', () => [ColliderDesc.convexHull(Float32Array.from([...vertices, 0.1, 0.1, 0.1]))], 1 / 6],
    ['mesh', () => [ColliderDesc.trimesh(Float32Array.from(vertices), Uint32Array.from(triangles))], 1 / 6],
    ['overlapping pair', () => [cube(), cube().setTranslation(0.5, 0, 0)], 1.5],
    [
      'pair apart, and a sensor',
      () => [cube(), ColliderDesc.ball(1).setTranslation(3, 0, 0), cube().setSensor(true)],
      1 + (4 * Math.PI) / 3,
    ],
  ])('a %s displaces its volume', async (_, colliders, volume) => {
    const { buoyancy, make } = pond();
    expect((await buoyancy.add(make(0, ...colliders()))).shape.volume).toBeCloseTo(volume, 6);
  });

  test('a collider that cannot float is named', async () => {
    const { buoyancy, make } = pond();
    const line = ColliderDesc.segment(vector(0, 0, 0), vector(1, 0, 0));
    await expect(buoyancy.add(make(0, cube(), line))).rejects.toThrow('collider 1: a Segment');
    await expect(buoyancy.add(make(0, cube()), { mass: 5 })).rejects.toThrow("unknown key 'mass'");
  });

  test('a barge falls asleep at its draft, and wakes when the water rises', async () => {
    const { buoyancy, make, run } = pond();
    const barge = make(0.2, ColliderDesc.cuboid(2, 0.5, 1).setMass(4000));
    await buoyancy.add(barge);
    run(60);
    expect([barge.isSleeping(), barge.translation().y]).toEqual([true, expect.closeTo(0, 3)]);
    buoyancy.water = { level: 0.3 };
    run(60);
    expect(barge.translation().y).toBeCloseTo(0.3, 3);
  });

  test("a deep sphere's added mass resists the user's force, which is left as it was", async () => {
    const { buoyancy, make, run } = pond();
    const ball = make(-9, ColliderDesc.ball(0.5).setDensity(1000));
    await buoyancy.add(ball, { resistance: { addedMass: 1 } });
    ball.addForce(vector(100, 0, 0), true);
    run(1);
    expect(ball.linvel().x / (100 / (1.5 * ball.mass()))).toBeCloseTo(1, 1);
    expect({ ...ball.userForce() }).toEqual(vector(100, 0, 0));
  });

  test.each(['x', 'z'])('a light raft that is tilted about %s comes level', async (axis) => {
    const { buoyancy, make, run } = pond(30);
    const raft = make(0.2, ColliderDesc.cuboid(2, 0.25, 2).setMass(200));
    raft.setRotation({ ...vector(0, 0, 0), [axis]: Math.sin(0.02), w: Math.cos(0.02) }, true);
    await buoyancy.add(raft);
    run(20);
    expect(raft.rotation()[axis]).toBeCloseTo(0, 4);
    expect(raft.translation().y).toBeCloseTo(0.25 - 200 / 16000, 3);
  });

  test('a body that may turn about z alone comes level about it', async () => {
    const { buoyancy, make, run } = pond();
    const plank = make(0, ColliderDesc.cuboid(1, 0.1, 0.5).setDensity(500));
    plank.setRotation({ ...vector(0, 0, Math.sin(0.1)), w: Math.cos(0.1) }, true);
    plank.setEnabledRotations(false, false, true, true);
    await buoyancy.add(plank);
    run(20);
    expect(plank.rotation().z).toBeCloseTo(0, 3);
    expect(plank.translation().y).toBeCloseTo(0, 3);
  });

  test('a light raft settles at the draft for itself and its load', async () => {
    const { buoyancy, make, run } = pond(30);
    const raft = make(0.2, ColliderDesc.cuboid(2, 0.25, 2).setMass(200));
    make(0.72, ColliderDesc.cuboid(0.5, 0.25, 0.5).setMass(3000));
    await buoyancy.add(raft);
    run(40);
    expect(raft.translation().y).toBeCloseTo(0.25 - 0.2, 3);
  });

  test('a lopsided boat floats level where it is told to, until it leaves the world', async () => {
    const { world, buoyancy, make, run } = pond();
    const body = make(0, cube());
    const shape = Shape.compound([
      Shape.cuboid(4, 1, 2),
      Shape.cuboid(1, 1, 1).translated(vector(3, 0.3, 1)),
    ]);
    const boat = await buoyancy.add(body, { shape });
    boat.setFloatsAt(0.1, 0.5);
    run(40);
    expect([body.translation().y, body.rotation().x, body.rotation().z]).toEqual(
      [-0.1, 0, 0].map((x) => expect.closeTo(x, 3)),
    );
    expect(boat.waterAt(vector(0, -0.5, 0)).depth).toBeCloseTo(0.6, 3);
    world.removeRigidBody(body);
    run(1);
    expect(buoyancy.floaters).toEqual([]);
    expect(() => boat.forces()).toThrow('taken out of the water');
  });

  test.each([
    ["a collider's density", (barge) => barge.collider(0).setDensity(600)],
    ['an added mass', (barge) => barge.setAdditionalMass(800, false)],
  ])('a sleeping barge wakes when %s changes', async (_, change) => {
    const { buoyancy, make, run } = pond();
    const barge = make(0, ColliderDesc.cuboid(2, 0.5, 1).setDensity(500));
    await buoyancy.add(barge);
    // Rapier 0.19 waits 2 s before it lets a body sleep.
    run(3);
    expect(barge.isSleeping()).toBe(true);
    change(barge);
    run(40);
    expect(barge.translation().y).toBeCloseTo(-0.1, 3);
  });

  test('a buoy rests over a chain of 30 links that float too', async () => {
    const { world, buoyancy, make, run } = pond();
    const buoy = make(0.2, ColliderDesc.cuboid(1, 0.25, 1).setMass(100));
    await buoyancy.add(buoy);
    for (let [above, count] = [buoy, 0]; count < 30; count++) {
      const link = make(-0.2 - 0.3 * count, ColliderDesc.capsule(0.1, 0.03).setDensity(7850));
      const joint = RAPIER.JointData.spherical(vector(0, count ? -0.15 : -0.25, 0), vector(0, 0.15, 0));
      world.createImpulseJoint(joint, above, link, true);
      await buoyancy.add((above = link));
    }
    run(20);
    const chain = 30 * Math.PI * 0.03 ** 2 * 0.24 * 6850;
    expect(0.25 - buoy.translation().y).toBeCloseTo((100 + chain) / 4000, 3);
    expect(buoy.linvel().y).toBeCloseTo(0, 3);
  });

  test('a light raft is not thrown when its load is deleted', async () => {
    const { world, buoyancy, make, run } = pond(30);
    const raft = make(0.2, ColliderDesc.cuboid(1, 0.2, 1).setMass(10));
    const load = make(0.66, ColliderDesc.cuboid(0.4, 0.25, 0.4).setMass(500));
    await buoyancy.add(raft);
    run(5);
    world.removeRigidBody(load);
    const heights = Array.from({ length: 300 }, () => (buoyancy.step(), raft.translation().y));
    expect(Math.max(...heights)).toBeLessThan(0.3);
    expect(heights.at(-1)).toBeCloseTo(0.2 - 10 / 4000, 3);
  });

  test('the first answer about forces is that of the last step', async () => {
    const { buoyancy, make, run } = pond();
    const floater = await buoyancy.add(make(0, ColliderDesc.cuboid(0.5, 0.2, 0.5).setDensity(650)));
    const unasked = await buoyancy.add(make(-9, ColliderDesc.ball(0.5).setDensity(1000)));
    expect(floater.forces().submergedFraction).toBe(0);
    run(20);
    expect(floater.forces().submergedFraction).toBeCloseTo(0.65, 3);
    expect(unasked.forces().buoyancy.force.y).toBeCloseTo((9810 * Math.PI) / 6, 0);
  });

  test('a body that loses its mass fails alone', async () => {
    const { buoyancy, make } = pond();
    const [bad, good] = [9, -9].map((y) => make(y, cube().setDensity(500)));
    await Promise.all([bad, good].map((body) => buoyancy.add(body)));
    bad.collider(0).setDensity(0);
    bad.recomputeMassPropertiesFromColliders();
    expect(() => buoyancy.step()).toThrow('mass');
    expect(good.linvel().y).toBeGreaterThan(0);
  });

  test('cargo lies on the floor of a dry boat, and gets no lift', async () => {
    const { buoyancy, make, run } = pond();
    const sides = [1, -1].flatMap((side) => [
      ColliderDesc.cuboid(1.5, 0.4375, 0.0625).setTranslation(0, 0.5625, 0.9375 * side),
      ColliderDesc.cuboid(0.0625, 0.4375, 0.875).setTranslation(1.4375 * side, 0.5625, 0),
    ]);
    const floor = ColliderDesc.cuboid(1.5, 0.0625, 1).setTranslation(0, 0.0625, 0).setMass(2400);
    const boat = make(-0.4, floor, ...sides.map((side) => side.setDensity(0)));
    await buoyancy.add(boat);
    const cargo = await buoyancy.add(make(-0.12, ColliderDesc.cuboid(0.5, 0.15, 0.5).setDensity(500)));
    run(30);
    expect(boat.translation().y).toBeCloseTo(-0.425, 3);
    expect(cargo.body.translation().y).toBeCloseTo(-0.15, 2);
    expect(cargo.forces().submergedFraction).toBe(0);
  });
});
