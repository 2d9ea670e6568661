// Instanced crates beside an island, in the tank. A click fires a cannonball at the wave under the pointer.

import { Tank } from 'metacenter/tank';
import { WaterSurface } from 'metacenter/three';
import * as THREE from 'three';

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.setSize(innerWidth, innerHeight);
document.querySelector('main')!.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera(50, innerWidth / innerHeight).translateY(6).translateZ(14);
camera.lookAt(0, 0, 0);

const matte = (color: string): THREE.Material => new THREE.MeshStandardMaterial({ color });
const island = new THREE.Mesh(new THREE.ConeGeometry(7, 5, 24, 1, true), matte('khaki')).translateX(-8);
const crates = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.6, 1), matte('peru'), 30);
for (let crate = 0; crate < crates.count; crate++)
  crates.setMatrixAt(
    crate,
    new THREE.Matrix4().setPosition(1.6 * (crate % 6) - 2, 1 + 0.05 * crate, 1.6 * Math.floor(crate / 6) - 4),
  );
const sea = new WaterSurface({ size: 60, segments: 128 });
const sun = new THREE.DirectionalLight('white', 2.5).translateX(3).translateZ(-2);
const scene = new THREE.Scene().add(
  island,
  crates,
  sea,
  sun,
  new THREE.HemisphereLight('white', 'gray', 1.5),
);

const tank = await Tank.create({ water: { sea: { significantHeight: 0.4, peakPeriod: 4 } }, floor: -6 });
tank.addScenery(island, { friction: 0.9 });
tank.addInstances(crates, { density: 400 });

renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(
    new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight),
    camera,
  );
  const [hit] = raycaster.intersectObject(sea);
  if (!hit) return;
  const ball = new THREE.Mesh(new THREE.SphereGeometry(0.15), matte('black'));
  ball.position.copy(camera.position).y -= 1;
  scene.add(ball);
  tank.add(ball, { density: 'steel', velocity: hit.point.sub(ball.position).setLength(60) });
});

const spray = new Set<THREE.Sprite>();
let [last, splashes] = [performance.now(), 0];
renderer.setAnimationLoop((now) => {
  const seconds = Math.max(now - last, 0) / 1000;
  last = now;
  tank.advance(seconds);
  for (const puff of spray)
    if ((puff.material.opacity -= 2 * seconds) <= 0 && spray.delete(puff))
      puff.removeFromParent().material.dispose();
  for (const { point, speed } of tank.splashes()) {
    const puff = new THREE.Sprite(new THREE.SpriteMaterial({ opacity: 0.7, depthWrite: false }));
    puff.position.copy(point);
    puff.scale.setScalar(0.3 * Math.sqrt(speed));
    spray.add(puff);
    scene.add(puff);
    splashes++;
  }
  sea.follow(tank);
  renderer.render(scene, camera);
  document.querySelector('output')!.value =
    `${tank.bodies.length} bodies, ${splashes} splashes. Click to fire.`;
});
