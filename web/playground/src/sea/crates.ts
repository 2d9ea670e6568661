import { densities } from 'metacenter';
import type { Tank } from 'metacenter/tank';
import * as THREE from 'three';
import { densitySlider, hint, slider } from '../controls';
import { button, element } from '../dom';
import { fixed, GOLDEN_ANGLE, whole } from '../figures';
import code from '../samples/crates?raw';
import type { Store } from '../settings';
import type { Exhibit, Host } from './exhibit';
import { BOARDS } from './props';
import { FLOOR } from './stage';

const MOST = 5100;

interface Crate {
  size: number;
  density: number;
  position: THREE.Vector3;
}

function colorFor(density: number, sea: number): THREE.Color {
  if (density >= sea) return new THREE.Color(density > sea ? 0xff2a10 : 0xd080ff);
  return new THREE.Color(0xf3cf8f).lerp(new THREE.Color(0x9c6230), density / sea);
}

export class Crates implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(6.5, 3.6, 9);
  readonly #buttons: HTMLButtonElement[];
  readonly #look = new THREE.MeshStandardMaterial({ map: BOARDS, roughness: 0.8 });
  /** Of each body of the tank. */
  #densities: number[] = [];
  #tank!: Tank;
  #props!: THREE.Group;

  constructor(store: Store, host: Host) {
    const { sea } = densities();
    const one = (): void => {
      const [{ crateSize: size, crateDensity: density }, turn] = [
        store.now,
        this.#densities.length * GOLDEN_ANGLE,
      ];
      // One that is as dense as the sea starts half way down, where it can be seen to hover.
      const position = new THREE.Vector3(
        1.2 * Math.cos(turn),
        density === sea ? FLOOR / 2 : 3,
        1.2 * Math.sin(turn),
      );
      this.#add([{ size, density, position: position.add(this.subject().center) }]);
    };
    const many = (): void =>
      this.#scatter(1000, (index) => [0.5 + (index % 5) * 0.1, 250 + (index % 7) * 90]);
    this.#buttons = [
      button('Drop a crate', () => (one(), host.redraw()), { class: 'primary' }),
      button('Add 1,000', () => (many(), host.retime(), host.redraw())),
    ];
    this.panel = element(
      'div',
      { class: 'stack' },
      slider(store, 'crateSize', { label: 'Size', unit: 'm long', step: 0.1 }),
      densitySlider(store, 'crateDensity', () => sea),
      element('div', { class: 'choices' }, ...this.#buttons),
      hint(
        `The sea is ${whole(sea)} kg/m³. Red crates are denser, and sink. Violet ones are just as dense, and hover. Swing the camera under the surface to see them.`,
      ),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    [this.#tank, this.#props, this.#densities] = [tank, props, []];
    this.#scatter(14, (index) => [
      0.8 + ((index * 3) % 7) * 0.13,
      [450, 250, 700, 1500, 550, 150, 850][index % 7],
    ]);
  }

  /** The crates that float, which drift with the waves. */
  subject(): THREE.Sphere {
    const [poses, { sea }] = [this.#tank.poses(), densities()];
    const places = this.#densities.flatMap((density, body) =>
      density < sea ? new THREE.Vector3(poses[7 * body], 0, poses[7 * body + 2]) : [],
    );
    const center = places.reduce(
      (sum, place) => sum.addScaledVector(place, 1 / places.length),
      new THREE.Vector3(),
    );
    return new THREE.Sphere().setFromPoints(places, center);
  }

  describe(stepTime?: number): string {
    const count = this.#densities.length;
    [1, 1000].forEach((added, index) => (this.#buttons[index].disabled = count + added > MOST));
    const cost = stepTime === undefined ? '' : ` · ${fixed(stepTime, stepTime < 1 ? 2 : 1)} ms a step`;
    return `${whole(count)} crates${cost}`;
  }

  /** On a sunflower's spiral, which keeps them apart. `kind` gives each one's size and density. */
  #scatter(count: number, kind: (index: number) => [number, number]): void {
    const { center } = this.subject();
    this.#add(
      Array.from({ length: count }, (_, added) => {
        const index = this.#densities.length + added;
        const [radius, turn, [size, density]] = [
          1.25 * Math.sqrt(index + 0.5),
          index * GOLDEN_ANGLE,
          kind(index),
        ];
        const position = new THREE.Vector3(
          radius * Math.cos(turn),
          0.6 + (index % 4) * 0.4,
          radius * Math.sin(turn),
        );
        return { size, density, position: position.add(center) };
      }),
    );
  }

  #add(crates: Crate[]): void {
    const sea = this.#tank.water.fluid;
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(1, 0.6, 0.8), this.#look, crates.length);
    crates.forEach(({ size, density, position }, instance) => {
      const index = this.#densities.push(density);
      const turn = new THREE.Quaternion().setFromEuler(
        new THREE.Euler(0.4 * Math.sin(index), index, 0.4 * Math.cos(2 * index)),
      );
      mesh.setMatrixAt(
        instance,
        new THREE.Matrix4().compose(position, turn, new THREE.Vector3().setScalar(size)),
      );
      mesh.setColorAt(instance, colorFor(density, sea));
    });
    this.#props.add(Object.assign(mesh, { frustumCulled: false }));
    this.#tank.addInstances(mesh, (instance) => ({ density: crates[instance].density }));
  }
}
