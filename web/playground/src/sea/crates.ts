import { Shape } from 'metacenter';
import type { Tank } from 'metacenter/tank';
import * as THREE from 'three';
import { densitySlider, hint, slider } from '../controls';
import { button, element } from '../dom';
import { fixed } from '../figures';
import type { Store } from '../settings';
import type { Exhibit, Host } from './exhibit';
import { BOARDS, colorFor } from './props';

const MOST = 5100;
const GOLDEN_ANGLE = 2.39996;
const PROPORTIONS = new THREE.Vector3(1, 0.6, 0.8);

export class Crates implements Exhibit {
  readonly panel: HTMLElement;
  readonly eye = new THREE.Vector3(6.5, 3.6, 9);
  readonly #look = new THREE.MeshStandardMaterial({ map: BOARDS, roughness: 0.8 });
  readonly #mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(), this.#look, MOST);
  readonly #addMany: HTMLButtonElement;
  #crates: THREE.Object3D[] = [];
  #tank!: Tank;

  constructor(store: Store, host: Host) {
    const one = (): void => {
      const [{ crateSize, crateDensity }, turn] = [store.now, this.#crates.length * GOLDEN_ANGLE];
      this.#add(crateSize, crateDensity, new THREE.Vector3(1.2 * Math.cos(turn), 3, 1.2 * Math.sin(turn)));
      host.redraw();
    };
    this.#addMany = button('Add 1,000', () => {
      this.#scatter(1000, (index) => [0.5 + (index % 5) * 0.1, 250 + (index % 7) * 90]);
      host.redraw();
    });
    this.#mesh.frustumCulled = false;
    this.panel = element(
      'div',
      { class: 'stack' },
      slider(store, 'crateSize', { label: 'Size', step: 0.1, say: (size) => `${fixed(size, 1)} m long` }),
      densitySlider(store, 'crateDensity'),
      element('div', { class: 'choices' }, button('Drop a crate', one, { class: 'primary' }), this.#addMany),
      hint('Red crates are denser than the sea. Swing the camera under the surface to see them land.'),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    [this.#tank, this.#crates] = [tank, []];
    props.add(this.#mesh);
    this.#scatter(14, (index) => [
      0.8 + ((index * 3) % 7) * 0.13,
      [450, 250, 700, 1500, 550, 150, 850][index % 7],
    ]);
  }

  describe(): string {
    this.#crates.forEach((crate, index) => {
      crate.updateMatrix();
      this.#mesh.setMatrixAt(index, crate.matrix);
    });
    this.#mesh.count = this.#crates.length;
    this.#mesh.instanceMatrix.needsUpdate = true;
    this.#addMany.disabled = this.#crates.length + 1000 > MOST;
    return `${this.#crates.length.toLocaleString('en')} crates`;
  }

  /** On a sunflower's spiral, which keeps them apart. `kind` gives each one's size and density. */
  #scatter(count: number, kind: (index: number) => [number, number]): void {
    for (let added = 0; added < count; added++) {
      const index = this.#crates.length;
      const [radius, turn] = [1.25 * Math.sqrt(index + 0.5), index * GOLDEN_ANGLE];
      this.#add(
        ...kind(index),
        new THREE.Vector3(radius * Math.cos(turn), 0.6 + (index % 4) * 0.4, radius * Math.sin(turn)),
      );
    }
  }

  #add(size: number, density: number, position: THREE.Vector3): void {
    const [crate, index] = [new THREE.Object3D(), this.#crates.length];
    if (index === MOST) return;
    crate.position.copy(position);
    crate.rotation.set(0.4 * Math.sin(index), index, 0.4 * Math.cos(2 * index));
    const { x, y, z } = crate.scale.copy(PROPORTIONS).multiplyScalar(size);
    const shape = Shape.cuboid(x, y, z);
    this.#tank.add(shape, { density, object: crate });
    this.#crates.push(crate);
    this.#mesh.setColorAt(index, colorFor(density));
    this.#mesh.instanceColor!.needsUpdate = true;
  }
}
