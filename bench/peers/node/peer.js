// Our npm package and jolt-physics, each through its public API. `src/peer.rs` describes the protocol.

import { createInterface } from 'node:readline';
import { Floaters, init, Shape } from '../../../web/package/dist/index.js';

// The build of Jolt to load is the first argument.
const { default: initJolt } = await import(process.argv[2]);
const [Jolt] = await Promise.all([initJolt(), init()]);
const HEAD = 3;
const EACH = 13;
const seconds = (work, start = performance.now()) => (work(), (performance.now() - start) / 1000);
const eachBody = (given, use) => {
  for (let at = HEAD; at < given.length; at += EACH) use((at - HEAD) / EACH, given.slice(at, at + EACH));
};

function joltWorld() {
  const settings = new Jolt.JoltSettings();
  const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  return new Jolt.JoltInterface(settings).GetPhysicsSystem().GetBodyInterfaceNoLock();
}

const [world, bodies] = [joltWorld(), []];
const [place, turn, vector] = [new Jolt.RVec3(0, 0, 0), new Jolt.Quat(0, 0, 0, 1), new Jolt.Vec3(0, 0, 0)];
const [level, up, still, gravity] = [new Jolt.RVec3(0, 0, 0), ...[1, 0, -9.81].map((y) => new Jolt.Vec3(0, y, 0))];
const box = new Jolt.BoxShape(new Jolt.Vec3(0.5, 0.2, 0.5), 0);
const crate = new Jolt.BodyCreationSettings(box, place, turn, Jolt.EMotionType_Dynamic, 0);

function buoy(given) {
  const [dt, buoyancy, drag] = given;
  eachBody(given, (index, motion) => {
    const body = (bodies[index] ??= world.CreateBody(crate));
    place.Set(...motion.slice(0, 3));
    turn.Set(...motion.slice(3, 7));
    world.SetPositionAndRotation(body.GetID(), place, turn, Jolt.EActivation_DontActivate);
    vector.Set(...motion.slice(7, 10));
    body.SetLinearVelocity(vector);
    vector.Set(...motion.slice(10));
    body.SetAngularVelocity(vector);
  });
  const answer = [
    seconds(() => {
      for (const body of bodies) body.ApplyBuoyancyImpulse(level, up, buoyancy, 0.5 * drag, 0.01 * drag, still, gravity, dt);
    }),
  ];
  eachBody(given, (index, motion) => {
    const velocity = bodies[index].GetLinearVelocity();
    answer.push(velocity.GetX() - motion[7], velocity.GetY() - motion[8], velocity.GetZ() - motion[9]);
  });
  return answer;
}

let floaters;

function step(given) {
  eachBody(given, (index, motion) => {
    floaters.positions.set(motion.slice(0, 3), 3 * index);
    floaters.rotations.set(motion.slice(3, 7), 4 * index);
    floaters.velocities.set(motion.slice(7, 10), 3 * index);
    floaters.angularVelocities.set(motion.slice(10), 3 * index);
  });
  return [seconds(() => floaters.step(0, given[0])), ...floaters.forces.subarray(0, (3 * (given.length - HEAD)) / EACH)];
}

function restart(given) {
  const shape = Shape.cuboid(1, 0.4, 1);
  floaters?.free();
  floaters = new Floaters();
  eachBody(given, () => floaters.add(shape, { density: 650 }));
  return step(given);
}

for await (const line of createInterface({ input: process.stdin })) {
  const [request, ...numbers] = line.split(' ');
  console.log({ buoy, step, restart }[request](numbers.map(Number)).join(' '));
}
// Jolt's worker threads would keep the process alive.
process.exit();
