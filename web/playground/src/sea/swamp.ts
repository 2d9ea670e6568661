import { Body } from 'metacenter';
import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import { hint } from '../controls';
import { button, element } from '../dom';
import { fixed } from '../figures';
import type { Exhibit, Host } from './exhibit';
import { box, loft } from './props';

const PLATE = 0.012;
const CARGO = { mass: 500, side: 0.5 };
/** Where each crate goes, along and across the hold. */
const BERTHS = [
  [0, 0.3],
  [0, -0.3],
  [0.62, 0.3],
  [-0.62, -0.3],
  [0.62, -0.3],
  [-0.62, 0.3],
  [1.24, 0.3],
  [-1.24, -0.3],
  [1.24, -0.3],
  [-1.24, 0.3],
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
  readonly eye = new THREE.Vector3(4.6, 3, 6.4);
  subject!: THREE.Object3D;
  #tank!: Tank;
  #props!: THREE.Group;
  #boat!: TankBody;
  #spare = 0;
  #loaded = 0;

  constructor(host: Host) {
    const act = (change: () => void) => (): void => {
      change();
      host.redraw();
    };
    const load = button(
      `Load ${CARGO.mass} kg`,
      act(() => this.#load()),
      { class: 'primary' },
    );
    const bail = button(
      'Bail it out',
      act(() => this.#boat.set({ waterAboard: 0 })),
    );
    const words =
      'Steel is nearly eight times as dense as water. This boat floats only because it keeps the water out, so load it until a wave comes over the rim.';
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(words),
      element('div', { class: 'choices' }, load, bail),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const look = { color: 0x93a1ad, metalness: 0.35, roughness: 0.5, flatShading: true };
    this.subject = new THREE.Mesh(punt(), new THREE.MeshStandardMaterial(look)).translateY(-0.2);
    props.add(this.subject);
    [this.#tank, this.#props, this.#loaded] = [tank, props, 0];
    this.#boat = tank.add(this.subject, { density: 'steel' });
    this.#spare = new Body(this.#boat.shape, { density: 'steel' }).spareLoadIn(tank.water.fluid);
  }

  describe(): string {
    const [litres, cargo] = [1000 * this.#boat.waterAboard(), this.#loaded * CARGO.mass];
    if (this.subject.position.y < -1.5) return `Swamped, and sunk under ${cargo} kg of cargo`;
    const state = litres >= 1 ? `${fixed(litres, 0)} litres aboard` : 'Dry';
    return `${state}, with ${cargo} kg of the ${fixed(this.#spare, 0)} kg that it can carry in a calm`;
  }

  #load(): void {
    const [crate, [x, z]] = [
      box([CARGO.side, CARGO.side, CARGO.side], 0xc9573b),
      BERTHS[this.#loaded % BERTHS.length],
    ];
    const height = 0.3 + 0.55 * Math.floor(this.#loaded++ / BERTHS.length);
    crate.position.copy(this.subject.localToWorld(new THREE.Vector3(x, height, z)));
    crate.quaternion.copy(this.subject.quaternion);
    this.#props.add(crate);
    this.#tank.add(crate, { mass: CARGO.mass, velocity: this.#boat.state().velocity });
  }
}
