// Draws the water surface, and reads back what was drawn.

import { init, Water } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { WaterSurface } from 'metacenter/three';
import * as THREE from 'three';
import { positionView, vec4 } from 'three/tsl';
import { MeshBasicNodeMaterial, WebGPURenderer } from 'three/webgpu';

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

const nodeRenderer = new WebGPURenderer();

/** Where the browser has no WebGPU, that renderer draws the same nodes with WebGL. */
async function nodePixels(scene, camera) {
  const target = new THREE.RenderTarget(SIDE, SIDE, { type: THREE.FloatType });
  (await nodeRenderer.init()).setRenderTarget(target);
  nodeRenderer.render(scene, camera);
  const numbers = await nodeRenderer.readRenderTargetPixelsAsync(target, 0, 0, SIDE, SIDE);
  return Array.from({ length: SIDE * SIDE }, (_, index) => numbers.subarray(4 * index, 4 * index + 4));
}

const FIELD = { heightField: { height: (x, z, time) => 0.4 * Math.sin(0.5 * x + time) * Math.cos(0.3 * z) } };

/** The first frame, and one after the nodes have come. */
async function framesOf(isNodes, scene, camera, surface, update) {
  update();
  if (!isNodes) return [pixels(scene, camera)];
  const first = await nodePixels(scene, camera);
  while (!surface.material.positionNode) await new Promise((done) => setTimeout(done, 20));
  update();
  return [first, await nodePixels(scene, camera)];
}

function fromAbove(x = 0, z = 0) {
  const camera = new THREE.OrthographicCamera(-10, 10, 10, -10, 0, 20).rotateX(-Math.PI / 2);
  camera.position.set(x, 10, z);
  return camera;
}

/** Seen from above, each pixel's colour is the place of the surface there, relative to the camera. */
window.heights = async (isNodes, options, time, x, z) => {
  await init();
  const material = isNodes
    ? new MeshBasicNodeMaterial({ fragmentNode: vec4(positionView, 1), blending: THREE.NoBlending })
    : new THREE.ShaderMaterial({
        vertexShader: `varying vec3 seen;
          void main() {
            #include <begin_vertex>
            #include <project_vertex>
            seen = mvPosition.xyz;
          }`,
        fragmentShader: 'varying vec3 seen; void main() { gl_FragColor = vec4(seen, 1.0); }',
        blending: THREE.NoBlending,
      });
  const [water, surface] = [
    new Water(options ?? FIELD),
    new WaterSurface({ size: 24, segments: 400, material }),
  ];
  surface.position.set(x + 0.3, 0, z);
  const frames = await framesOf(isNodes, new THREE.Scene().add(surface), fromAbove(x, z), surface, () =>
    surface.update(water, time),
  );
  return frames.flat().map(([right, up, back]) => ({
    drawn: 10 + back,
    physics: water.sample({ x: x + right, y: 0, z: z - up }, time).height,
  }));
};

/** Along the middle row: the red of a white surface with a level normal map, lit from +x at 45°, and what it should be. */
window.shading = async (isNodes, isField) => {
  await init();
  const normalMap = new THREE.DataTexture(
    Float32Array.of(0.5, 0.5, 1, 1),
    1,
    1,
    THREE.RGBAFormat,
    THREE.FloatType,
  );
  normalMap.needsUpdate = true;
  const surface = new WaterSurface({
    size: 24,
    segments: 200,
    material: new THREE.MeshLambertMaterial({ normalMap }),
  });
  const height = (x) => 0.6 * Math.cos((Math.PI * x) / 5);
  const water = new Water(
    isField ? { heightField: { height } } : { waves: [{ amplitude: 0.6, wavelength: 10 }] },
  );
  const scene = new THREE.Scene().add(surface, new THREE.DirectionalLight(0xffffff, Math.PI).translateX(1));
  const frames = await framesOf(isNodes, scene, fromAbove(), surface, () => surface.update(water, 0));
  return frames.flatMap((frame) =>
    frame.slice((SIDE * SIDE) / 2, (SIDE * SIDE) / 2 + SIDE).map(([drawn], column) => {
      const { normal } = water.sample({ x: (20 * (column + 0.5)) / SIDE - 10, y: 0, z: 0 });
      return { drawn, physics: (normal.x + normal.y) * Math.SQRT1_2 };
    }),
  );
};

/** The colour in the middle of a red sprite that writes no depth, over blue water. */
window.sprayColor = async () => {
  await init();
  const surface = new WaterSurface({
    segments: 4,
    material: new THREE.MeshBasicMaterial({ color: 0x0000ff }),
  });
  const spray = new THREE.Sprite(new THREE.SpriteMaterial({ color: 0xff0000, depthWrite: false })).translateY(
    1,
  );
  surface.update(new Water(), 0);
  return [...pixels(new THREE.Scene().add(spray, surface), fromAbove())[(SIDE * (SIDE + 1)) / 2]];
};

/** The colour in the middle of a red boat in blue water, half way up its side, and beside it. */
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
  const camera = new THREE.PerspectiveCamera(60).translateY(3).translateZ(0.01);
  camera.lookAt(0, 0, 0);
  const seen = pixels(new THREE.Scene().add(boat, surface), camera);
  return [0, 9, 30]
    .map((left) => (SIDE * (SIDE + 1)) / 2 - left)
    .map((index) => (seen[index][0] > 0.5 ? 'boat' : seen[index][2] > 0.5 ? 'water' : 'nothing'));
};
