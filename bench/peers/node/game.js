// Whole steps of a game of 5,000 crates in one wave, ours and a baseline's. `src/peer.rs` describes the protocol.
// Each answer also has the crates' mean height, to show that both sides float them.

import { createInterface } from 'node:readline';
import RAPIER from '../../../web/node_modules/@dimforge/rapier3d-compat/dist/rapier.mjs';
import * as THREE from '../../../web/node_modules/three/build/three.module.js';
import { init } from '../../../web/package/dist/index.js';
import { Buoyancy } from '../../../web/package/dist/rapier/index.js';
import { Tank } from '../../../web/package/dist/tank/index.js';

const [COUNT, DT, DENSITY, SIZE] = [5000, 1 / 60, 650, [1, 0.4, 1]];
const wave = { amplitude: 0.1, wavelength: 20 };
const [NUMBER, VOLUME, HALF] = [(2 * Math.PI) / wave.wavelength, SIZE[0] * SIZE[1] * SIZE[2], SIZE.map((side) => side / 2)];
const phase = (x, time) => NUMBER * x - Math.sqrt(9.81 * NUMBER) * time;
const heightAt = (x, time) => wave.amplitude * Math.cos(phase(x, time));
const places = Array.from({ length: COUNT }, (_, index) => {
  const x = 3 * (index % 71) - 105;
  return [x, heightAt(x, 0), 3 * Math.floor(index / 71) - 105];
});
const meanOf = (ys) => ys.reduce((sum, y) => sum + y) / COUNT;

function rapierWorld() {
  const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  const bodies = places.map((place) => {
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(...place));
    world.createCollider(RAPIER.ColliderDesc.cuboid(...HALF).setDensity(DENSITY), body);
    return body;
  });
  return { world, bodies, mean: () => meanOf(bodies.map((body) => body.translation().y)) };
}

async function adapter() {
  const { world, bodies, mean } = rapierWorld();
  const buoyancy = new Buoyancy(world, { waves: [wave] });
  for (const body of bodies) await buoyancy.add(body);
  return { step: () => buoyancy.step(), mean };
}

// As a careful developer would write them: nothing is allocated.
function probes() {
  const { world, bodies, mean } = rapierWorld();
  const corners = [-1, 1].flatMap((x) => [-1, 1].map((z) => new THREE.Vector3(x * HALF[0], -HALF[1], z * HALF[2])));
  const [position, velocity, spin, arm, push, point] = Array.from({ length: 6 }, () => new THREE.Vector3());
  const [rotation, turn] = [{ x: 0, y: 0, z: 0, w: 1 }, new THREE.Quaternion()];
  let time = 0;
  const step = () => {
    for (const body of bodies) {
      body.translation(position);
      turn.copy(body.rotation(rotation));
      body.linvel(velocity);
      body.angvel(spin);
      body.resetForces(false);
      body.resetTorques(false);
      for (const corner of corners) {
        arm.copy(corner).applyQuaternion(turn);
        const depth = heightAt(position.x + arm.x, time) - position.y - arm.y;
        const displaced = 250 * VOLUME * Math.min(Math.max(depth / SIZE[1], 0), 1);
        push.crossVectors(spin, arm).add(velocity).multiplyScalar(-2 * displaced);
        push.y += 9.81 * displaced;
        body.addForceAtPoint(push, point.addVectors(position, arm), true);
      }
    }
    world.step();
    time += DT;
  };
  return { step, mean };
}

function crates() {
  const [mesh, matrix] = [new THREE.InstancedMesh(new THREE.BoxGeometry(...SIZE), undefined, COUNT), new THREE.Matrix4()];
  places.forEach((place, index) => mesh.setMatrixAt(index, matrix.makeTranslation(...place)));
  return { mesh, matrix, mean: () => meanOf(places.map((_, index) => mesh.instanceMatrix.array[16 * index + 13])) };
}

async function tank() {
  const [{ mesh, mean }, tank] = [crates(), await Tank.create({ water: { waves: [wave] }, rate: 1 / DT })];
  tank.addInstances(mesh, { density: DENSITY });
  return { step: () => tank.step(), mean };
}

async function jolt(build) {
  const [Jolt, { mesh, matrix, mean }] = [await (await import(build)).default(), crates()];
  const settings = new Jolt.JoltSettings();
  const [pairs, layers] = [new Jolt.ObjectLayerPairFilterTable(1), new Jolt.BroadPhaseLayerInterfaceTable(1, 1)];
  pairs.EnableCollision(0, 0);
  layers.MapObjectToBroadPhaseLayer(0, new Jolt.BroadPhaseLayer(0));
  settings.mObjectLayerPairFilter = pairs;
  settings.mBroadPhaseLayerInterface = layers;
  settings.mObjectVsBroadPhaseLayerFilter = new Jolt.ObjectVsBroadPhaseLayerFilterTable(layers, 1, pairs, 1);
  settings.mMaxWorkerThreads = 0;
  const world = new Jolt.JoltInterface(settings);
  const [shape, maker] = [new Jolt.BoxShape(new Jolt.Vec3(...HALF)), world.GetPhysicsSystem().GetBodyInterfaceNoLock()];
  const bodies = places.map((place) => {
    const pose = [new Jolt.RVec3(...place), new Jolt.Quat(0, 0, 0, 1)];
    const made = new Jolt.BodyCreationSettings(shape, ...pose, Jolt.EMotionType_Dynamic, 0);
    made.mAllowSleeping = false;
    const body = maker.CreateBody(made);
    maker.AddBody(body.GetID(), Jolt.EActivation_Activate);
    return body;
  });
  world.GetPhysicsSystem().OptimizeBroadPhase();
  const [surface, normal, still, gravity] = [new Jolt.RVec3(0, 0, 0), ...[1, 0, -9.81].map((y) => new Jolt.Vec3(0, y, 0))];
  const [position, rotation, scale] = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3(1, 1, 1)];
  const matrices = mesh.instanceMatrix.array;
  let time = 0;
  const step = () => {
    bodies.forEach((body, index) => {
      const [x, z] = [matrices[16 * index + 12], matrices[16 * index + 14]];
      const slope = -wave.amplitude * NUMBER * Math.sin(phase(x, time));
      const length = Math.sqrt(1 + slope * slope);
      surface.Set(x, heightAt(x, time), z);
      normal.Set(-slope / length, 1 / length, 0);
      body.ApplyBuoyancyImpulse(surface, normal, 1000 / DENSITY, 0.5, 0.01, still, gravity, DT);
    });
    world.Step(DT, 1);
    time += DT;
    bodies.forEach((body, index) => {
      const [at, turn] = [body.GetPosition(), body.GetRotation()];
      position.set(at.GetX(), at.GetY(), at.GetZ());
      rotation.set(turn.GetX(), turn.GetY(), turn.GetZ(), turn.GetW());
      mesh.setMatrixAt(index, matrix.compose(position, rotation, scale));
    });
  };
  return { step, mean };
}

// The argument is `probes`, or the build of Jolt to load.
await Promise.all([init(), RAPIER.init()]);
const baseline = process.argv[2];
const sides = baseline === 'probes' ? { ours: await adapter(), theirs: probes() } : { ours: await tank(), theirs: await jolt(baseline) };
for await (const line of createInterface({ input: process.stdin })) {
  const [[side, steps], start] = [line.split(' '), performance.now()];
  for (let count = 0; count < steps; count++) sides[side].step();
  console.log((performance.now() - start) / 1000 / steps, sides[side].mean());
}
// Jolt's worker threads would keep the process alive.
process.exit();
