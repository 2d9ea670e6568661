import { Body } from 'metacenter';
import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import { hint } from '../controls';
import { button, element } from '../dom';
import { whole } from '../figures';
import code from '../samples/swamp?raw';
import type { Exhibit, Host } from './exhibit';
import { box, loft } from './props';
import { around, hasSunk, inWorld } from './vessel';

const PLATE = 0.012;
const LOAD = 500;
const SIDE = 0.4;
/** Along and across the hold. Each load is two crates, one here and one opposite, so that the boat stays level. */
const BERTHS = [
  [0, 0.25],
  [0.45, 0.25],
  [0.45, -0.25],
  [0.9, 0.25],
  [0.9, -0.25],
  [1.35, 0.25],
  [1.35, -0.25],
];

/** An open punt of steel plate: round the outside from the middle of its bottom, over the rim, and back inside. */
function punt(): THREE.BufferGeometry {
  const ring = (halfLength: number, halfBeam: number, y: number): THREE.Vector3[] =>
    [
      [1, 1],
      [-1, 1],
      [-1, -1],
      [1, -1],
      [1, 1],
    ].map(([x, z]) => new THREE.Vector3(x * halfLength, y, z * halfBeam));
  const inner = [
    ring(2 - PLATE, 0.95 - PLATE, 0.8),
    ring(1.6 - PLATE, 0.8 - PLATE, PLATE),
    ring(0, 0, PLATE),
  ];
  return loft([ring(0, 0, 0), ring(1.6, 0.8, 0), ring(2, 0.95, 0.8), ...inner]);
}

export class Swamp implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(4.6, 3, 6.4);
  readonly #buttons: HTMLButtonElement[];
  #tank!: Tank;
  #props!: THREE.Group;
  #boat!: TankBody;
  #spare = 0;
  #loads = 0;

  constructor(host: Host) {
    this.#buttons = [
      button(`Load ${LOAD} kg`, () => (this.#load(), host.redraw()), { class: 'primary' }),
      button('Bail it out', () => (this.#boat.set({ waterAboard: 0 }), host.redraw())),
    ];
    const words =
      'Steel is nearly eight times as dense as water. This boat floats only because it keeps the water out, so load it until water comes over the rim.';
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(words),
      element('div', { class: 'choices' }, ...this.#buttons),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const look = { color: 0x93a1ad, metalness: 0.35, roughness: 0.5, flatShading: true };
    const hull = new THREE.Mesh(punt(), new THREE.MeshStandardMaterial(look)).translateY(-0.2);
    props.add(hull);
    [this.#tank, this.#props, this.#loads] = [tank, props, 0];
    this.#boat = tank.add(hull, { density: 'steel' });
    this.#spare = new Body(this.#boat.shape, { density: 'steel' }).spareLoadIn(tank.water.fluid);
  }

  subject(): THREE.Sphere {
    return around(this.#boat);
  }

  describe(): string {
    const [litres, cargo, isLost] = [
      1000 * this.#boat.waterAboard(),
      whole(this.#loads * LOAD),
      hasSunk(this.#boat),
    ];
    for (const each of this.#buttons) each.disabled = isLost;
    if (isLost) return `Swamped, and sunk under ${cargo} kg of cargo. Press Reset for another boat`;
    const state = litres >= 1 ? `${whole(litres)} litres aboard` : 'Dry';
    return `${state}, with ${cargo} kg of cargo. Loaded gently in a calm, it can carry ${whole(this.#spare)} kg`;
  }

  #load(): void {
    const [[x, z], tier] = [BERTHS[this.#loads % BERTHS.length], Math.floor(this.#loads++ / BERTHS.length)];
    for (const side of [1, -1]) {
      const crate = box([SIDE, SIDE, SIDE], 0xc9573b);
      crate.position.copy(
        inWorld(this.#boat, { x: side * x, y: PLATE + (tier + 0.5) * SIDE + 0.005, z: side * z }),
      );
      crate.quaternion.copy(this.#boat.pose().rotation);
      this.#props.add(crate);
      this.#tank.add(crate, { mass: LOAD / 2, velocity: this.#boat.state().velocity });
    }
  }
}
