// Draws the water surface, and reads back what was drawn.

import { init, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { WaterSurface } from 'metacenter/three';
import * as THREE from 'three';

const SIDE = 64;
const renderer = new THREE.WebGLRenderer();
const target = new THREE.WebGLRenderTarget(SIDE, SIDE, { type: THREE.FloatType });

function pixels(scene, camera) {
  const numbers = new Float32Array(4 * SIDE * SIDE);
  renderer.setRenderTarget(target);
  renderer.render(scene, camera);
  renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, numbers);
  return Array.from({ length: SIDE * SIDE }, (_, index) => numbers.subarray(4 * index, 4 * index + 4));
}

/** Seen from above, each pixel's colour is the place of the surface there, relative to the camera. */
window.heights = async (options, time, x, z) => {
  await init();
  const material = new THREE.ShaderMaterial({
    vertexShader: `varying vec3 seen;
      void main() {
        #include <begin_vertex>
        #include <project_vertex>
        seen = mvPosition.xyz;
      }`,
    fragmentShader: 'varying vec3 seen; void main() { gl_FragColor = vec4(seen, 1.0); }',
    blending: THREE.NoBlending,
  });
  const [water, surface] = [new Water(options), new WaterSurface({ size: 24, segments: 400, material })];
  const camera = new THREE.OrthographicCamera(-10, 10, 10, -10, 0, 20).rotateX(-Math.PI / 2);
  camera.position.set(x, 10, z);
  surface.position.set(x + 0.3, 0, z);
  surface.update(water, time);
  return pixels(surface, camera).map(([right, up, back]) => ({
    drawn: 10 + back,
    physics: water.sample({ x: x + right, y: 0, z: z - up }, time).height,
  }));
};

/** The colour in the middle of a red boat in blue water, and beside it. */
window.boatColors = async (waterAboard) => {
  const skin = new THREE.CylinderGeometry(1, 0.01, 1, 24, 1, true);
  const boat = new THREE.Mesh(skin, new THREE.MeshBasicMaterial({ color: 0xff0000, side: THREE.DoubleSide }));
  const surface = new WaterSurface({
    segments: 4,
    material: new THREE.MeshBasicMaterial({ color: 0x0000ff }),
  });
  const tank = await Tank.create();
  tank.add(boat.translateY(-0.2), { floatsAt: 0.2 }).set({ waterAboard });
  surface.follow(tank);
  const camera = new THREE.PerspectiveCamera(60).translateY(3).translateZ(1);
  camera.lookAt(0, 0, 0);
  const seen = pixels(new THREE.Scene().add(boat, surface), camera);
  return [(SIDE * (SIDE + 1)) / 2, SIDE * (SIDE / 2) + 2].map((index) =>
    seen[index][0] > 0.5 ? 'boat' : seen[index][2] > 0.5 ? 'water' : 'nothing',
  );
};
