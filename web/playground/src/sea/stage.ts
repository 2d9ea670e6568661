import { ForcesHelper, WaterSurface } from 'metacenter/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** All in the lengths of the exhibit, which are metres for all but a dropped mesh. */
export const FLOOR = -5;
const HORIZON = 400;
const SEGMENTS = 200;
const HAZE = new THREE.Color(0xdcebec);
const DEEP = new THREE.Color(0x06394f);
const SUN = new THREE.Vector3(-0.6, 0.62, 0.2).normalize();

function sky(): THREE.Mesh {
  const geometry = new THREE.SphereGeometry(1, 32, 48);
  const { position } = geometry.attributes;
  const colors = Array.from({ length: position.count }, (_, index) => {
    const height = Math.max(0, position.getY(index));
    return HAZE.clone()
      .lerp(new THREE.Color(0x3f8ccb), Math.min(1, 1.5 * height ** 0.7))
      .toArray();
  });
  geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors.flat(), 3));
  const look = { vertexColors: true, side: THREE.BackSide, fog: false, depthWrite: false };
  return new THREE.Mesh(geometry, new THREE.MeshBasicMaterial(look));
}

/** Fine in the middle, where the bodies are, and coarse toward the horizon. */
function seaGrid(scale: number): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(2, 2, SEGMENTS, SEGMENTS).rotateX(-Math.PI / 2);
  const { array } = geometry.attributes.position;
  array.forEach((at, index) => (array[index] = scale * HORIZON * (0.06 * at + 0.94 * at ** 7)));
  return geometry;
}

function waterMaterial(): THREE.Material {
  const material = new THREE.MeshStandardMaterial({
    color: 0x04596e,
    roughness: 0.16,
    side: THREE.DoubleSide,
  });
  // Water is clear from above, and a mirror at a glance.
  material.onBeforeCompile = (shader) => {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <opaque_fragment>',
      `diffuseColor.a = mix(0.45, 1.0, pow(1.0 - abs(dot(normal, normalize(vViewPosition))), 2.5));
      #include <opaque_fragment>`,
    );
  };
  return material;
}

/** Sky, sea, floor and camera. */
export class Stage {
  readonly renderer: THREE.WebGLRenderer;
  readonly props = new THREE.Group();
  readonly surface = new WaterSurface({ segments: 1, material: waterMaterial() });
  readonly forces = new ForcesHelper();
  readonly camera = new THREE.PerspectiveCamera(42);
  readonly orbit: OrbitControls;
  readonly #scene = new THREE.Scene();
  readonly #sky = sky();
  readonly #floor = new THREE.Mesh(
    new THREE.PlaneGeometry(2 * HORIZON, 2 * HORIZON).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x2c7f86 }),
  );
  readonly #fog = new THREE.Fog(HAZE);
  #scale = 1;
  /** Whether the visitor has moved the camera, which then keeps its distance. */
  #isSteered = false;

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext('webgl2', { antialias: true, alpha: false });
    if (!context)
      throw new Error(
        'The sea needs WebGL 2, which this browser does not offer. The stability page works without it.',
      );
    this.renderer = new THREE.WebGLRenderer({ canvas, context });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.orbit = new OrbitControls(this.camera, canvas);
    this.orbit.enablePan = false;
    this.orbit.addEventListener('start', () => (this.#isSteered = true));
    const mirror = new THREE.PMREMGenerator(this.renderer);
    this.#scene.environment = mirror.fromScene(new THREE.Scene().add(sky()), 0, 0.1, 10, {
      size: 64,
    }).texture;
    this.#scene.environmentIntensity = 1.15;
    mirror.dispose();
    const sun = new THREE.DirectionalLight(0xfff1d8, 2.6);
    sun.position.copy(SUN);
    this.#scene.fog = this.#fog;
    this.#scene.add(this.#sky, sun, this.#floor, this.props, this.surface, this.forces);
  }

  /** Sizes everything for an exhibit whose lengths are `scale` metres, and looks at it from `eye`. */
  frame(scale: number, eye: THREE.Vector3): void {
    [this.#scale, this.#isSteered] = [scale, false];
    this.surface.geometry.dispose();
    this.surface.geometry = seaGrid(scale);
    this.#sky.scale.setScalar(2 * HORIZON * scale);
    this.#floor.scale.setScalar(scale);
    Object.assign(this.camera, { near: 0.3 * scale, far: 3 * HORIZON * scale });
    Object.assign(this.orbit, { minDistance: 2 * scale, maxDistance: 300 * scale });
    this.camera.position.copy(eye).multiplyScalar(scale);
    this.orbit.target.set(0, 0, 0);
    this.orbit.update();
  }

  /** Keeps it in the middle of the picture, and backs away until it fits. */
  track({ center, radius }: THREE.Sphere): void {
    const [{ camera, orbit }, swell] = [this, this.#scale];
    // The camera does not bob with the waves, but it does follow a wreck down.
    const height = THREE.MathUtils.clamp(orbit.target.y, center.y - swell, center.y + swell);
    const offset = camera.position.clone().sub(orbit.target);
    const needed =
      (0.8 * radius) / (Math.tan((camera.getEffectiveFOV() * Math.PI) / 360) * Math.min(camera.aspect, 1.5));
    if (!this.#isSteered) offset.clampLength(needed, Infinity);
    camera.position.copy(orbit.target.copy(center).setY(height)).add(offset);
    camera.position.y = Math.max(camera.position.y, (FLOOR + 0.5) * this.#scale);
    camera.lookAt(orbit.target);
  }

  /** Turns about the subject, and moves in or out by a factor. */
  look(around: number, down: number, zoom: number): void {
    const { camera, orbit } = this;
    const { radius, phi, theta } = new THREE.Spherical().setFromVector3(
      camera.position.clone().sub(orbit.target),
    );
    camera.position
      .setFromSpherical(new THREE.Spherical(radius * zoom, phi + down, theta + around).makeSafe())
      .add(orbit.target);
    this.#isSteered = true;
    orbit.update();
  }

  /** Call it before the surface is updated. */
  center(): void {
    const [{ x, z }, cell] = [this.orbit.target, (0.12 * HORIZON * this.#scale) / SEGMENTS];
    // By whole cells, so that the grid does not swim through the waves.
    this.surface.position.set(Math.round(x / cell) * cell, 0, Math.round(z / cell) * cell);
    this.#floor.position.set(x, FLOOR * this.#scale, z);
    this.#sky.position.set(x, 0, z);
  }

  draw(): void {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    if (!this.renderer.getSize(new THREE.Vector2()).equals(new THREE.Vector2(width, height))) {
      this.renderer.setSize(width, height, false);
    }
    this.camera.aspect = width / Math.max(height, 1);
    this.camera.zoom = Math.min(1, 0.75 * this.camera.aspect);
    this.camera.updateProjectionMatrix();
    const isUnder = this.camera.position.y < 0;
    this.#fog.color.copy(isUnder ? DEEP : HAZE);
    [this.#fog.near, this.#fog.far] = (isUnder ? [0, 45] : [25, 0.9 * HORIZON]).map((at) => at * this.#scale);
    this.#sky.visible = !isUnder;
    this.#scene.background = this.#fog.color;
    this.renderer.render(this.#scene, this.camera);
  }
}
