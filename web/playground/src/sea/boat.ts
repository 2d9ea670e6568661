import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import { hint } from '../controls';
import { button, element } from '../dom';
import { fixed, range } from '../figures';
import type { Exhibit } from './exhibit';
import { box, loft } from './props';

const THRUST = 2600;
const HELM = 0.45;
const PROPELLER = new THREE.Vector3(-2.2, 0, 0);
const WAYS = {
  ahead: ['↑', 'ArrowUp', 'w'],
  port: ['←', 'ArrowLeft', 'a'],
  astern: ['↓', 'ArrowDown', 's'],
  starboard: ['→', 'ArrowRight', 'd'],
};
type Way = keyof typeof WAYS;

/** A single skin with no deck, bow toward +x. The tank closes it, and keeps its edge as the rim. */
function skin(): THREE.BufferGeometry {
  const section = (along: number, fullness: number): THREE.Vector3[] => {
    const halfBeam = 0.95 * (1 - (Math.max(0, along - 0.3) / 0.7) ** 2.4);
    const [keel, sheer] = [0.75 * along ** 7, 0.95 + 0.35 * along ** 2];
    return range(-Math.PI / 2, Math.PI / 2, 16).map((angle) => {
      const [out, down] = [
        Math.sign(angle) * Math.abs(Math.sin(angle)) ** 0.8,
        Math.max(0, Math.cos(angle)) ** 0.8,
      ];
      return new THREE.Vector3(4.6 * along - 2.2, sheer - (sheer - keel) * down * fullness, halfBeam * out);
    });
  };
  return loft([section(0, 0), section(0, 1), ...range(0, 1, 24).map((along) => section(along, 1))]);
}

function fittings(geometry: THREE.BufferGeometry): THREE.Object3D[] {
  const look = { color: 0xe9cfa0, roughness: 0.8, side: THREE.BackSide };
  const seats = [-1.3, 0.2].map((x) => box([0.35, 0.05, 1.78], 0xb9783f).translateX(x).translateY(0.72));
  const motor = box([0.4, 0.45, 0.32], 0x27323c).translateX(-2.38).translateY(1.05);
  const leg = box([0.12, 0.9, 0.08], 0x27323c).translateX(-2.34).translateY(0.4);
  return [new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(look)), ...seats, motor, leg];
}

export class Boat implements Exhibit {
  readonly panel = element(
    'div',
    { class: 'stack' },
    hint(
      'Drive with the arrow keys or W A S D, or hold the buttons on the picture. Nothing here is tuned: the hull’s shape gives its drag, its keel and its roll, and the propeller bites only under water.',
    ),
  );
  readonly overlay = element('div', { class: 'pad' });
  readonly eye = new THREE.Vector3(-7.5, 3, 6);
  readonly #held = new Set<Way>();
  subject?: THREE.Object3D;
  #boat!: TankBody;

  constructor() {
    (Object.keys(WAYS) as Way[]).forEach((way, index) => {
      const [arrow, ...keys] = WAYS[way];
      const pad = button(arrow, () => undefined, {
        'aria-label': way,
        style: `grid-area: ${'abcd'[index]}`,
        tabindex: '-1',
      });
      pad.addEventListener('pointerdown', (event) => {
        pad.setPointerCapture(event.pointerId);
        this.#held.add(way);
      });
      pad.addEventListener('lostpointercapture', () => this.#held.delete(way));
      this.overlay.append(pad);
      const isOurs = ({ key }: KeyboardEvent): boolean =>
        keys.includes(key) || keys.includes(key.toLowerCase());
      addEventListener('keydown', (event) => {
        const isForControl =
          event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.shiftKey;
        if (!isOurs(event) || isForControl || !this.overlay.isConnected) return;
        this.#held.add(way);
        event.preventDefault();
      });
      addEventListener('keyup', (event) => isOurs(event) && this.#held.delete(way));
    });
    addEventListener('blur', () => this.#held.clear());
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const hull = new THREE.Mesh(skin(), new THREE.MeshStandardMaterial({ color: 0xe2492b, roughness: 0.4 }));
    props.add((this.subject = hull.translateY(-0.3)));
    this.#boat = tank.add(hull, { floatsAt: 0.32, gm: 0.75 });
    // Added afterward, so that they are drawn and do not float.
    hull.add(...fittings(hull.geometry));
    for (const turn of range(0.3, 6, 9)) {
      const buoy = box([0.9, 0.5, 0.9], 0xffc83d);
      buoy.position.set((9 + 2 * turn) * Math.cos(turn), 0, (9 + 2 * turn) * Math.sin(turn));
      props.add(buoy);
      tank.add(buoy, { density: 200 });
    }
  }

  beforeStep(): void {
    const held = (way: Way): number => Number(this.#held.has(way));
    const helm = HELM * (held('port') - held('starboard'));
    const throttle = held('ahead') - 0.4 * held('astern') || (helm ? 0.4 : 0);
    const { rotation, massProperties } = this.#boat.state();
    const turn = new THREE.Quaternion(rotation.x, rotation.y, rotation.z, rotation.w);
    const thrust = this.#boat.waterAt(PROPELLER).depth > 0 ? THRUST * throttle : 0;
    const force = new THREE.Vector3(Math.cos(helm), 0, Math.sin(helm))
      .multiplyScalar(thrust)
      .applyQuaternion(turn);
    const torque = PROPELLER.clone().sub(massProperties.centerOfGravity).applyQuaternion(turn).cross(force);
    this.#boat.set({ applied: { force, torque } });
  }

  describe(): string {
    const [{ x, z }, litres] = [this.#boat.state().velocity, 1000 * this.#boat.waterAboard()];
    return `${fixed(Math.hypot(x, z) * 1.944, 1)} knots${litres >= 1 ? `, with ${fixed(litres, 0)} litres aboard` : ''}`;
  }
}
