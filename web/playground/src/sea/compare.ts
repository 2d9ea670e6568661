import type { Tank } from 'metacenter/tank';
import * as THREE from 'three';
import { hint, slider } from '../controls';
import { button, element } from '../dom';
import { degrees } from '../figures';
import type { Store } from '../settings';
import type { Exhibit, Host } from './exhibit';
import { box, signpost } from './props';

const SIDES = [
  { x: -2.4, model: 'probes', name: 'Probes', color: '#ffc95c' },
  { x: 2.4, model: 'exact', name: 'Exact', color: '#8fe3c9' },
] as const;

export class Compare implements Exhibit {
  readonly panel: HTMLElement;
  readonly eye = new THREE.Vector3(0, 4, 13);
  readonly subject = new THREE.Object3D();
  readonly #store: Store;
  readonly #signs = SIDES.map(({ name, color }) => signpost(name, color));
  #cubes: THREE.Object3D[] = [];

  constructor(store: Store, host: Host) {
    this.#store = store;
    store.watch(['probes'], () => host.restart());
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(
        'The same pine cube and plank, twice. Probes sample the water at a few points; the exact model integrates its pressure over the true shape. In still water a half-dense cube really floats corner up, 54.7° from level.',
      ),
      button('Calm the sea', () => store.set({ seaHeight: 0 })),
      slider(store, 'probes', { label: 'Probes', step: 1, say: (count) => `${count} × ${count} × ${count}` }),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    this.#cubes = SIDES.map(({ x, model, color }) => {
      const [cube, plank] = [box([1.3, 1.3, 1.3], color), box([2.6, 0.25, 0.9], color)];
      cube.position.set(x, 0.5, -1);
      plank.position.set(x, 0.8, 2.2);
      for (const object of [cube, plank]) {
        object.rotation.set(0.12, 0, 0.2);
        props.add(object);
        tank.add(object, {
          density: 'pine',
          model,
          probes: model === 'probes' ? this.#store.now.probes : undefined,
        });
      }
      return cube;
    });
    props.add(...this.#signs);
  }

  describe(): string {
    this.subject.position.lerpVectors(this.#cubes[0].position, this.#cubes[1].position, 0.5);
    const tilts = this.#cubes.map((cube, index) => {
      this.#signs[index].position.copy(cube.position).setY(1.9);
      const up = new THREE.Vector3(0, 1, 0).applyQuaternion(cube.quaternion.clone().invert());
      return degrees(Math.acos(Math.min(1, Math.max(...up.toArray().map(Math.abs)))), 0);
    });
    return `The cube is ${tilts[0]} from level with probes, and ${tilts[1]} exactly`;
  }
}
