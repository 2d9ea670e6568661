import { Body, type Shape } from 'metacenter';
import { readMesh } from 'metacenter/files';
import type { Tank, TankBody } from 'metacenter/tank';
import { geometryFrom } from 'metacenter/three';
import * as THREE from 'three';
import { Chart, rightingPlot } from '../chart';
import { checkbox, densitySlider, hint, select } from '../controls';
import { element, messageOf } from '../dom';
import { degrees, percent, range, significant } from '../figures';
import type { Store } from '../settings';
import type { Exhibit, Host } from './exhibit';

const MESH_FILE = /\.(stl|obj|gltf|glb|ply|3mf|dae|gdf|mar|dat)(\.gz)?$/i;
const HEEL = { from: 0, to: 180, tick: 45, unit: '°' };

function metres(length: number): string {
  return `${significant(length)} m`;
}

/** A mesh file of the visitor's own. It is read on this machine, and goes nowhere. */
export class Dropped implements Exhibit {
  readonly panel: HTMLElement;
  readonly eye = new THREE.Vector3(4.5, 2.8, 6);
  scale = 1;
  subject?: THREE.Object3D;
  readonly #store: Store;
  readonly #host: Host;
  readonly #problem = element('p', { class: 'problem', role: 'alert' });
  readonly #figures = element('dl');
  readonly #repairs = hint('');
  readonly #chart = new Chart('Righting arm, GZ', 'metres, against heel');
  readonly #results = element(
    'div',
    { class: 'stack', hidden: '' },
    this.#figures,
    this.#chart.root,
    this.#repairs,
  );
  #files: File[] = [];
  #loaded?: { name: string; shape: Shape };
  #reading?: object;
  #afloat?: TankBody;

  constructor(store: Store, host: Host) {
    [this.#store, this.#host] = [store, host];
    const input = element('input', { type: 'file', multiple: '' });
    input.addEventListener('change', () => {
      this.take([...(input.files ?? [])]);
      input.value = '';
    });
    this.panel = element(
      'div',
      { class: 'stack' },
      element('label', { class: 'button drop' }, 'Drop or choose a mesh file', input),
      hint(
        'STL, OBJ, glTF, GLB, PLY, 3MF, COLLADA, WAMIT or Nemoh. It stays on your machine, and is not part of the link.',
      ),
      this.#problem,
      this.#results,
      densitySlider(store, 'meshDensity'),
      select(store, 'units', 'Units'),
      select(store, 'up', 'Up'),
      checkbox(store, 'mirror', 'Mirror a half hull'),
    );
    store.watch(['units', 'up', 'mirror'], () => this.take(this.#files));
    let timer = 0;
    store.watch(['meshDensity'], () => {
      clearTimeout(timer);
      timer = setTimeout(() => host.restart(), 200);
    });
  }

  take(files: File[]): void {
    if (files.length > 0) void this.#read((this.#files = files));
  }

  setUp(tank: Tank, props: THREE.Group): void {
    this.#afloat = this.subject = undefined;
    this.#results.hidden = !this.#loaded;
    if (!this.#loaded) return;
    const [{ shape, name }, density] = [this.#loaded, this.#store.now.meshDensity];
    const look = { color: 0xf0b25e, roughness: 0.55, flatShading: true };
    const mesh = new THREE.Mesh(geometryFrom(shape), new THREE.MeshStandardMaterial(look));
    try {
      const body = new Body(shape, { density });
      const rest = body.outcomeIn('sea') === 'sinks' ? undefined : body.restIn('sea');
      // It starts just over its rest, as it would be after rolling there slowly.
      const up = rest
        ? new THREE.Vector3().copy(rest.up)
        : new THREE.Vector3(0, Number(shape.up === 'y'), Number(shape.up === 'z'));
      mesh.quaternion.setFromUnitVectors(up, new THREE.Vector3(0, 1, 0));
      mesh.position.copy(shape.centroid).applyQuaternion(mesh.quaternion).negate();
      if (rest?.surface) mesh.position.y = 0.05 * this.scale - rest.surface.waterline;
      this.#afloat = tank.add(shape, { density, object: mesh });
      this.subject = new THREE.Object3D();
      this.subject.position.copy(shape.centroid);
      props.add(mesh.add(this.subject));
      const size = new THREE.Vector3().copy(shape.bounds.max).sub(shape.bounds.min);
      const rows = {
        Size: `${size.toArray().map(significant).join(' × ')} m`,
        Mass: `${significant(body.massProperties.mass)} kg`,
        ...(rest && { Draft: rest.draft === null ? 'It hovers' : metres(rest.draft), GM: metres(rest.gm) }),
        ...(rest && { 'Rests at': `${degrees(rest.tilt)} from upright${rest.swamped ? ', swamped' : ''}` }),
      };
      this.#figures.replaceChildren(
        ...Object.entries(rows).flatMap(([key, value]) => [element('dt', {}, key), element('dd', {}, value)]),
      );
      this.#repairs.textContent = shape.repairs.length
        ? `Repairs (${shape.repairs.length}): ${shape.repairs.slice(0, 3).join('; ')}.`
        : '';
      this.#chart.show(rightingPlot(HEEL, undefined, 'It has no righting curve.'));
      if (rest) this.#chart.show(rightingPlot(HEEL, body.rightingCurveIn('sea', range(0, Math.PI, 60)), ''));
      this.#problem.textContent = '';
    } catch (error) {
      this.#problem.textContent = `${name}: ${messageOf(error)}`;
    }
  }

  describe(): string {
    if (this.#reading) return 'Reading…';
    if (!this.#loaded || !this.#afloat) return 'Drop a mesh file anywhere on the page';
    return `${this.#loaded.name} is ${percent(this.#afloat.forces()?.submergedFraction ?? 0)} under water`;
  }

  async #read(files: File[]): Promise<void> {
    const [{ units, up, mirror }, reading] = [this.#store.now, (this.#reading = {})];
    const file = files.find(({ name }) => MESH_FILE.test(name)) ?? files[0];
    const siblings = Object.fromEntries(
      files.filter((other) => other !== file).map((other) => [other.name, other]),
    );
    const options = {
      units: units === 'auto' ? undefined : units,
      up: up === 'auto' ? undefined : up,
      mirror,
      siblings,
    };
    this.#host.redraw();
    const outcome = await readMesh(file.name, file, options).catch(messageOf);
    if (reading !== this.#reading) return;
    this.#loaded?.shape.free();
    this.#loaded = this.#reading = undefined;
    this.scale = 1;
    if (typeof outcome === 'string') this.#problem.textContent = outcome;
    else {
      this.#loaded = { name: file.name, shape: outcome };
      this.scale = new THREE.Vector3().copy(outcome.bounds.max).distanceTo(outcome.bounds.min) / 4.5;
    }
    this.#host.restart();
  }
}
