// Our npm package and jolt-physics, each through its public API. `src/peer.rs` describes the protocol.

import { createInterface } from 'node:readline';
import { Crowd, Floaters, init, Shape } from '../../../web/package/dist/index.js';

// The arguments are the class of ours to time, and the build of Jolt to load.
const Ours = { Crowd, Floaters }[process.argv[2]];
const { default: initJolt } = await import(process.argv[3]);
const [Jolt] = await Promise.all([initJolt(), init()]);
const HEAD = 4;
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
let size, density, ours;

function box(given) {
  size = given;
  return [0];
}

// Every body is the same box, of the same density.
function create(given) {
  const shape = new Jolt.BoxShape(new Jolt.Vec3(...size.map((side) => side / 2)), 0);
  const settings = new Jolt.BodyCreationSettings(shape, place, turn, Jolt.EMotionType_Dynamic, 0);
  density = given[1];
  while (2 * bodies.length < given.length) bodies.push(world.CreateBody(settings));
  return [0];
}

function buoy(given) {
  const [, dt, drag] = given;
  const buoyancy = 1000 / density;
  eachBody(given, (index, motion) => {
    const body = bodies[index];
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

function restart() {
  const shape = Shape.cuboid(...size);
  ours?.free();
  ours = new Ours();
  bodies.forEach(() => ours.add(shape, { density }));
}

function step(given) {
  const [time, dt, , substeps] = given;
  if (time === 0) restart();
  eachBody(given, (index, motion) => {
    ours.positions.set(motion.slice(0, 3), 3 * index);
    ours.rotations.set(motion.slice(3, 7), 4 * index);
    ours.velocities.set(motion.slice(7, 10), 3 * index);
    ours.angularVelocities.set(motion.slice(10), 3 * index);
  });
  const taken = seconds(() => ours.step(time, dt, substeps));
  return [taken, ...[ours.forces, ours.torques].flatMap((all) => [...all.subarray(0, 3 * bodies.length)])];
}

for await (const line of createInterface({ input: process.stdin })) {
  const [request, ...numbers] = line.split(' ');
  console.log({ box, bodies: create, buoy, step }[request](numbers.map(Number)).join(' '));
}
// Jolt's worker threads would keep the process alive.
process.exit();
