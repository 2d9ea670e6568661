import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import wigley from '../../../../examples/shapes/wigley.obj?raw';
import { hint } from '../controls';
import { button, element } from '../dom';
import { mass, significant } from '../figures';
import code from '../samples/ship?raw';
import type { Exhibit, Host } from './exhibit';
import { box, IN_FRONT } from './props';
import { around, hasSunk, hullFrom, inOwnAxes } from './vessel';

const DRAFT = 1.5;
/** In m². */
const HOLE = 0.2;
/** Along the side that faces the camera. */
const PLACES = [4, -3, 1, -6, 7].map((x) => new THREE.Vector3(x, 0.8, 1.96 * (1 - (x / 12) ** 2)));

export class Ship implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(6, 3, 11);
  readonly scale = 2.5;
  readonly #buttons: HTMLButtonElement[];
  readonly #marks = PLACES.map((place) =>
    new THREE.Mesh(
      new THREE.SphereGeometry(0.3),
      new THREE.MeshBasicMaterial({ color: 0xff4020, ...IN_FRONT }),
    ).translateOnAxis(place, 1),
  );
  readonly #floodwater = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({ color: 0x5ff0ff, opacity: 0.6, side: THREE.DoubleSide, ...IN_FRONT }),
  );
  #ship!: TankBody;
  #density = 0;
  #holes = 0;

  constructor(host: Host) {
    this.#buttons = [
      button('Hole it', () => (this.#hole(this.#holes + 1), host.redraw()), { class: 'primary' }),
      button('Plug the holes', () => (this.#hole(0), host.redraw())),
      button('Pump it out', () => (this.#ship.set({ waterAboard: 0 }), host.redraw())),
    ];
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(
        'A ship of 24 m, with no bulkheads. Water comes in as fast as its depth drives it, and then runs to the low side. The holes are red, and the surface of the water inside is pale blue.',
      ),
      element('div', { class: 'choices' }, ...this.#buttons),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const hull = hullFrom(wigley, 0x5d6b78).translateY(-DRAFT);
    hull.geometry.scale(0.24, 0.24, 0.5);
    props.add(hull);
    this.#ship = tank.add(hull, { floatsAt: DRAFT, gm: 0.9 });
    const house = box([5, 1.8, 2.8], 0xffffff).translateX(-3).translateY(3.3);
    hull.add(house.add(box([1, 1.6, 1], 0xe2492b).translateY(1.7)), this.#floodwater, ...this.#marks);
    for (const part of [this.#floodwater, ...this.#marks])
      [part.renderOrder, part.frustumCulled] = [3, false];
    this.#density = tank.water.fluid;
    this.#hole(0);
  }

  subject(): THREE.Sphere {
    return around(this.#ship);
  }

  describe(): string {
    const [isLost, aboard] = [hasSunk(this.#ship), this.#density * this.#ship.waterAboard()];
    this.#buttons.forEach(
      (each, index) => (each.disabled = isLost || (index === 0 && this.#holes === PLACES.length)),
    );
    this.#drawFloodwater();
    if (isLost) return 'It has sunk. Press Reset for another ship';
    const state = this.#holes > 0 ? `Open to the sea by ${significant(HOLE * this.#holes)} m²` : 'Watertight';
    return `${state}, with ${aboard >= 1 ? mass(aboard) : 'no water'} aboard`;
  }

  /** Its outline is convex, so triangles from one of its points fill it. */
  #drawFloodwater(): void {
    const edges = this.#ship.waterlinesAboard(inOwnAxes(this.#ship, THREE.Object3D.DEFAULT_UP)).flat();
    const corners = edges.flatMap((edge) => [edges[0][0], ...edge]).flatMap(({ x, y, z }) => [x, y, z]);
    this.#floodwater.geometry.dispose();
    this.#floodwater.geometry.setAttribute('position', new THREE.Float32BufferAttribute(corners, 3));
  }

  #hole(count: number): void {
    this.#holes = Math.min(count, PLACES.length);
    this.#marks.forEach((mark, index) => (mark.visible = index < count));
    // A plugged hole stays, so that the water that came through it does.
    this.#ship.set({
      fittings: {
        floodable: true,
        leaks: PLACES.map((at, index) => ({ at, area: index < count ? HOLE : 0 })),
      },
    });
  }
}
