import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import speedboat from '../../../../examples/shapes/speedboat.obj?raw';
import { hint } from '../controls';
import { button, element } from '../dom';
import { DEGREE, degrees, percent, range, whole } from '../figures';
import code from '../samples/boat?raw';
import type { Exhibit, Host } from './exhibit';
import { Helm } from './helm';
import { box } from './props';
import { FLOOR } from './stage';
import { around, attitude, hasSunk, hullFrom, inWorld, knots } from './vessel';
import { Wake } from './wake';

const MASS = 3000;
const MOST_HELM = 20 * DEGREE;
/** The seconds in which the throttle and the helm follow the keys most of the way. */
const LAG = 0.4;
const PROPELLER = new THREE.Vector3(-0.1, -0.25, 0);
/** On the stem, just above the water. */
const BOW_EYE = new THREE.Vector3(7.7, 0.55, 0);
const FITTINGS = {
  thrusters: [{ at: PROPELLER, direction: { x: 1, y: 0, z: 0 }, thrust: 9000, diameter: 0.4, throttle: 0 }],
  // The leg of the outboard motor, which turns with it.
  foils: [{ at: PROPELLER, span: { x: 0, y: 0.5, z: 0 }, chord: { x: 0.2, y: 0, z: 0 } }],
};

/** With no deck. The tank closes it, and keeps its edge as the rim. */
function openHull(): THREE.Mesh<THREE.BufferGeometry> {
  const hull = hullFrom(speedboat, 0xe2492b);
  const { position, normal } = hull.geometry.attributes;
  hull.geometry.setIndex(
    Array.from({ length: position.count }, (_, corner) => corner).filter(
      (corner) => normal.getY(corner) < 0.9,
    ),
  );
  return hull;
}

function decoration(geometry: THREE.BufferGeometry): THREE.Object3D[] {
  const look = { color: 0xe9cfa0, roughness: 0.8, side: THREE.BackSide };
  const seats = [1.2, 3].map((x) => box([0.5, 0.06, 1.96], 0xb9783f).translateX(x).translateY(0.95));
  const motor = box([0.5, 0.6, 0.4], 0x27323c).translateX(-0.22).translateY(1.35);
  const leg = box([0.2, 1.6, 0.08], 0x27323c).translateX(-0.1).translateY(0.3);
  return [new THREE.Mesh(geometry, new THREE.MeshStandardMaterial(look)), ...seats, motor, leg];
}

export class Boat implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(-8, 4.5, 11);
  readonly #helm = new Helm();
  readonly overlay = this.#helm.pad;
  readonly #anchor: HTMLButtonElement;
  readonly #bail: HTMLButtonElement;
  readonly #rope = new THREE.Line(
    new THREE.BufferGeometry(),
    new THREE.LineBasicMaterial({ color: 0xffffff }),
  );
  readonly #hook = box([0.6, 0.5, 0.6], 0xffffff);
  #boat!: TankBody;
  #wake!: Wake;

  constructor(host: Host) {
    this.#anchor = button('', () => (this.#toggleAnchor(), host.redraw()));
    this.#bail = button('Bail it out', () => (this.#boat.set({ waterAboard: 0 }), host.redraw()));
    this.#rope.frustumCulled = false;
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(
        'Nothing here is tuned. The boat has a mass and a motor, and its shape gives its drag, its climb onto the plane and its turn. Waves slow it, so it planes best in a calm. Hold the buttons on the picture to drive.',
        'The arrow keys and W A S D work too.',
      ),
      element('div', { class: 'choices' }, this.#anchor, this.#bail),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const hull = openHull().translateX(-3).translateY(-0.45);
    this.#wake = new Wake(tank);
    props.add(hull, this.#rope, this.#hook, this.#wake);
    this.#boat = tank.add(hull, { mass: MASS, centerOfGravity: { x: 3, y: 0.6, z: 0 }, fittings: FITTINGS });
    // Added afterward, so that they are drawn and do not float.
    hull.add(...decoration(hull.geometry));
    for (const turn of range(0.3, 6, 9)) {
      const buoy = box([0.9, 0.5, 0.9], 0xffc83d);
      buoy.position.set((16 + 5 * turn) * Math.cos(turn), 0, (16 + 5 * turn) * Math.sin(turn));
      props.add(buoy);
      tank.add(buoy, { density: 200 });
    }
    let [throttle, angle] = [0, 0];
    tank.onStep = (dt) => {
      const { forward, turn } = this.#helm;
      throttle += (((forward < 0 ? -0.4 : forward || 0.3 * Math.abs(turn)) - throttle) * dt) / LAG;
      angle += ((MOST_HELM * turn - angle) * dt) / LAG;
      this.#boat.setFitting('thrusters', 0, { throttle, angle });
      this.#boat.setFitting('foils', 0, { angle });
      const { velocity } = this.#boat.state();
      const flecks = Math.min(3, Math.floor(Math.hypot(velocity.x, velocity.z) / 2));
      const propeller = inWorld(this.#boat, PROPELLER);
      for (let fleck = 0; fleck < flecks; fleck++) this.#wake.shed(propeller, velocity);
    };
  }

  subject(): THREE.Sphere {
    return around(this.#boat);
  }

  describe(): string {
    const [boat, line] = [this.#boat, this.#boat.fittings().lines.at(0)];
    const [isLost, { heel, trim }] = [hasSunk(boat), attitude(boat)];
    this.#anchor.textContent = line ? 'Weigh anchor' : 'Drop anchor';
    this.#anchor.disabled = this.#bail.disabled = isLost;
    this.#wake.update();
    this.#rope.visible = this.#hook.visible = Boolean(line);
    if (line) {
      this.#hook.position.copy(line.to);
      this.#rope.geometry.setFromPoints([inWorld(boat, line.at), this.#hook.position]);
    }
    if (isLost || Math.abs(heel) > Math.PI / 2)
      return `It has ${isLost ? 'sunk' : 'capsized'}. Press Reset for another boat`;
    const [lift, litres] = [
      (boat.forces()?.pressureDrag.force.y ?? 0) / (9.81 * MASS),
      1000 * boat.waterAboard(),
    ];
    const words = [knots(boat), `trimmed ${degrees(Math.abs(trim))} bow ${trim < 0 ? 'down' : 'up'}`];
    if (lift > 0.3 && new THREE.Vector3().copy(boat.state().velocity).length() > 5)
      words.push(`planing: speed lifts ${percent(lift)} of its weight`);
    if (line) words.push('at anchor');
    if (litres >= 1) words.push(`with ${whole(litres)} litres aboard`);
    return words.join(', ');
  }

  #toggleAnchor(): void {
    // 20 m of nylon rope.
    const rope = {
      at: BOW_EYE,
      to: inWorld(this.#boat, BOW_EYE).setY(FLOOR),
      length: 20,
      stiffness: 2e5,
      weight: 2,
    };
    this.#boat.set({ fittings: { lines: this.#boat.fittings().lines.length > 0 ? [] : [rope] } });
  }
}
