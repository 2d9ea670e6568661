import { Body, Crowd, type ModelOptions, Shape } from 'metacenter';
import type { Tank, TankBody } from 'metacenter/tank';
import * as THREE from 'three';
import { figureList, hint, slider } from '../controls';
import { button, element } from '../dom';
import { degrees, significant } from '../figures';
import code from '../samples/compare?raw';
import type { Store } from '../settings';
import type { Exhibit, Host } from './exhibit';
import { box, IN_FRONT, signpost } from './props';
import { attitude } from './vessel';

const SIZE: [number, number, number] = [2.6, 1.2, 1.52];
/** A pontoon with little stability, and a small weight on one side of its deck. */
const WEIGHT = { mass: 4, at: { x: 0, y: 0.7, z: 0.6 } };
const LOAD = { density: 510, pointMasses: [WEIGHT] };
const TIMINGS = 5;
const SIDES = [
  { z: 2, name: 'Probes', color: '#ffc95c' },
  { z: -2, name: 'Exact', color: '#8fe3c9' },
];

/** At the middle of each cell. */
function drawnProbes(count: number): THREE.Object3D {
  const look = { color: 0xd6431f, ...IN_FRONT };
  const probes = new THREE.InstancedMesh(
    new THREE.SphereGeometry(0.055),
    new THREE.MeshBasicMaterial(look),
    count ** 3,
  );
  for (let probe = 0; probe < count ** 3; probe++) {
    const [x, y, z] = SIZE.map(
      (side, axis) => side * (((Math.floor(probe / count ** axis) % count) + 0.5) / count - 0.5),
    );
    probes.setMatrixAt(probe, new THREE.Matrix4().setPosition(x, y, z));
  }
  return Object.assign(probes, { renderOrder: 3 });
}

/** The microseconds that one body's forces take, in the quickest steps of a crowd in about 30 ms. */
function cost(model: ModelOptions): number {
  const [crowd, shape, bodies] = [new Crowd({ water: { fluid: 'sea' } }), Shape.cuboid(...SIZE), 256];
  for (let body = 0; body < bodies; body++) crowd.add(shape, { density: LOAD.density, ...model });
  let least = Infinity;
  for (let round = 0; round < 6; round++) {
    let [steps, taken] = [0, 0];
    // A browser's clock is coarse, so each round has to last a while.
    for (const start = performance.now(); taken < 5; taken = performance.now() - start, steps++)
      crowd.step(0, 1 / 60);
    least = Math.min(least, taken / steps);
  }
  crowd.free();
  shape.free();
  return (1000 * least) / bodies;
}

export class Compare implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(9.5, 2, 0.5);
  readonly #store: Store;
  readonly #figures = element('div');
  #bodies: TankBody[] = [];
  #trueHeel = 0;
  #timer = 0;

  constructor(store: Store, host: Host) {
    this.#store = store;
    store.watch(['probes'], () => host.restart());
    this.panel = element(
      'div',
      { class: 'stack' },
      hint(
        'The same pontoon twice, each with 4 kg on one side of its deck. Probes sample the water at the red points, so they miss the edges of the waterline, where most stability comes from. The exact model integrates the pressure over the true shape.',
      ),
      button('Calm the sea', () => store.set({ seaHeight: 0 })),
      slider(store, 'probes', { label: 'Probes', unit: 'along each side', step: 1 }),
      this.#figures,
      hint(
        'Probes cost more here because they take one body at a time, while exact boxes are stepped many at once. Their error does not fall steadily with their number: it depends on where the waterline lies between them.',
      ),
    );
  }

  setUp(tank: Tank, props: THREE.Group): void {
    const [shape, { probes }] = [Shape.cuboid(...SIZE), this.#store.now];
    const models: ModelOptions[] = [{ model: 'probes', probes }, { model: 'exact' }];
    this.#bodies = SIDES.map(({ z, name, color }, side) => {
      const object = box(SIZE, color).translateZ(z);
      object.add(box([0.2, 0.2, 0.2], 0x27323c).translateOnAxis(new THREE.Vector3().copy(WEIGHT.at), 1));
      if (side === 0) object.add(drawnProbes(probes));
      props.add(object, signpost(name, color).translateY(1.9).translateZ(z));
      // Moored, so that they stay side by side.
      return tank.add(shape, {
        ...LOAD,
        ...models[side],
        object,
        lockedTranslation: { x: true, z: true },
        lockedRotation: { y: true },
      });
    });
    this.#trueHeel = new Body(shape, LOAD).restIn(tank.water.fluid).heel;
    this.#time(models, TIMINGS, [Infinity, Infinity]);
  }

  /** The browser optimises WebAssembly only once it has run for a while, so the best of several timings is kept. */
  #time(models: ModelOptions[], times: number, best: number[]): void {
    clearTimeout(this.#timer);
    const costs = models.map((model, side) => Math.min(best[side], cost(model)));
    const [probed, exact] = costs.map((each) => (times > 1 ? 'timing…' : `${significant(each)} µs a step`));
    this.#figures.replaceChildren(
      figureList({
        'True heel in a calm': degrees(this.#trueHeel),
        'Cost of probes, here': probed,
        'Cost of exact, here': exact,
      }),
    );
    if (times > 1) this.#timer = setTimeout(() => this.#time(models, times - 1, costs), 300);
  }

  subject(): THREE.Sphere {
    return new THREE.Sphere(new THREE.Vector3(), 0);
  }

  describe(): string {
    const [probed, exact] = this.#bodies.map((body) => {
      const { heel } = attitude(body);
      return (
        degrees(heel) +
        (this.#store.now.seaHeight > 0 ? '' : ` (${degrees(Math.abs(heel - this.#trueHeel))} off)`)
      );
    });
    return `It heels ${probed} with probes, and ${exact} with the exact model`;
  }
}
