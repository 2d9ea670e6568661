import { Body, densities, type Load, type Rest, type Shape, WaveModel } from 'metacenter';
import { warningsAbout } from 'metacenter/files';
import type { Tank, TankBody } from 'metacenter/tank';
import { geometryFrom } from 'metacenter/three';
import * as THREE from 'three';
import { Chart, rightingPlot } from '../chart';
import {
  checkbox,
  choices,
  densitySlider,
  Field,
  figureList,
  filePicker,
  hint,
  select,
  shownWhile,
} from '../controls';
import { button, element, messageOf } from '../dom';
import { clamped, DEGREE, length, percent, range, significant } from '../figures';
import type { OpenFiles } from '../playback';
import code from '../samples/mesh?raw';
import { DEFAULTS, RANGES, type Settings, type Store } from '../settings';
import type { Exhibit, Host } from './exhibit';
import { type Loaded, readFirst } from './mesh-files';
import { Response } from './response';
import { axis, bottomOf, figuresOf, levelDraft, restOf, sizeOf } from './survey';
import { around, inOwnAxes } from './vessel';

const HEEL = { from: 0, to: 180, tick: 45, unit: '°' };
const LOADS = { density: 'Density', mass: 'Mass', waterline: 'Waterline' };

function loadOf({ meshLoad, meshDensity, meshMass, meshDraft, meshGm }: Settings, shape: Shape): Load {
  const height = sizeOf(shape)[2];
  if (meshLoad === 'waterline' && meshDraft >= height)
    throw new Error(
      `it is only ${length(height)} high, so lower the waterline, or load it by its density or its mass`,
    );
  const weights = {
    density: { density: meshDensity },
    mass: { mass: meshMass },
    waterline: { floatsAt: bottomOf(shape) + meshDraft },
  };
  return { ...weights[meshLoad], ...(meshGm > 0 && { gm: meshGm }) };
}

function list(lines: readonly string[], attributes: Record<string, string> = {}): HTMLElement {
  return element('ul', attributes, ...lines.map((line) => element('li', {}, line)));
}

/** A mesh file of the visitor's own. It is read on this machine, and goes nowhere. */
export class Dropped implements Exhibit {
  readonly panel: HTMLElement;
  readonly code = code;
  readonly eye = new THREE.Vector3(4.5, 2.8, 6);
  readonly #response = new Response();
  readonly charts = this.#response.root;
  scale = 1;
  readonly #store: Store;
  readonly #host: Host;
  readonly #problem = element('p', { class: 'problem', role: 'alert' });
  readonly #results = element('div', { class: 'stack' });
  readonly #chart = new Chart('Righting arm, GZ', 'metres, heeled from upright');
  readonly #solve = button('Solve for waves', () => void this.#solveForWaves(), { class: 'primary' });
  #files: File[] = [];
  #loaded?: Loaded;
  #reading?: object;
  /** What the visitor has just asked for, which on a phone may be off the screen. */
  #awaited?: HTMLElement;
  #floating?: { body: Body; load: Load; rest?: Rest; afloat: TankBody };

  constructor(store: Store, host: Host, openFiles: OpenFiles) {
    [this.#store, this.#host] = [store, host];
    const weights = {
      density: densitySlider(store, 'meshDensity', () => densities().sea),
      mass: new Field(store, 'meshMass', { label: 'Mass', unit: 'kg' }).root,
      waterline: new Field(store, 'meshDraft', { label: 'Above its lowest point', unit: 'm' }).root,
    };
    this.panel = element(
      'div',
      { class: 'stack' },
      filePicker('Drop or choose a mesh file', openFiles),
      hint(
        'STL, OBJ, glTF, GLB, PLY, 3MF, COLLADA, WAMIT or Nemoh. It stays on your machine, and is not part of the link.',
      ),
      this.#problem,
      choices(store, 'meshLoad', 'Load it by', LOADS, (kind) => this.#loadBy(kind)),
      ...Object.entries(weights).map(([kind, control]) =>
        shownWhile(store, 'meshLoad', ({ meshLoad }) => meshLoad === kind, control),
      ),
      new Field(store, 'meshGm', { label: 'GM, to place G', unit: 'm', placeholder: 'none' }).root,
      this.#results,
      select(store, 'units', 'Units'),
      select(store, 'up', 'Up'),
      checkbox(store, 'mirror', 'Mirror a half hull'),
    );
    store.watch(['units', 'up', 'mirror'], () => void this.#read());
    let timer = 0;
    store.watch(['meshLoad', 'meshDensity', 'meshMass', 'meshDraft', 'meshGm'], () => {
      clearTimeout(timer);
      this.#response.forget();
      timer = setTimeout(() => this.#reload(), 200);
    });
  }

  /** It starts at its rest in still water, which a sea that was already there would not match. */
  get ramp(): number {
    return 3 * Math.sqrt(this.scale);
  }

  /** What was said of one file is not said of the next. */
  take(files: File[]): void {
    const [{ units, up, mirror, meshLoad, meshGm }, isAnother] = [
      DEFAULTS,
      this.#files.length > 0 && this.#files[0].name !== files[0].name,
    ];
    this.#files = [];
    if (isAnother) this.#store.set({ units, up, mirror });
    this.#files = files;
    void this.#read(isAnother ? { meshLoad, meshGm } : {});
  }

  setUp(tank: Tank, props: THREE.Group): void {
    this.#floating = undefined;
    this.#results.replaceChildren();
    try {
      if (this.#loaded) this.#float(tank, props, this.#loaded);
    } catch (error) {
      this.#problem.textContent = `${this.#loaded?.name}: ${messageOf(error)}`;
    }
    if (this.#floating) this.#awaited?.scrollIntoView({ block: 'nearest' });
    this.#awaited = undefined;
  }

  subject(): THREE.Sphere {
    return this.#floating ? around(this.#floating.afloat) : new THREE.Sphere(new THREE.Vector3(), 0);
  }

  describe(): string {
    if (this.#reading) return 'Reading…';
    if (!this.#loaded) return 'Drop a mesh file anywhere on the page';
    if (!this.#floating) return `${this.#loaded.name} cannot float with this load`;
    const [{ afloat, rest }, { seaDirection, seaPeriod }] = [this.#floating, this.#store.now];
    const waves = inOwnAxes(afloat, {
      x: Math.cos(seaDirection * DEGREE),
      y: 0,
      z: Math.sin(seaDirection * DEGREE),
    });
    const forward = axis(afloat.shape.forward).projectOnPlane(
      new THREE.Vector3().copy(rest?.up ?? axis(afloat.shape.up)),
    );
    const port = new THREE.Vector3().crossVectors(rest?.up ?? axis(afloat.shape.up), forward);
    this.#response.update(Math.atan2(waves.dot(port), waves.dot(forward)), seaPeriod * Math.sqrt(this.scale));
    this.#solve.disabled = this.#response.isSolving;
    this.#solve.textContent = this.#response.isSolving ? 'Solving…' : 'Solve for waves';
    return `${this.#loaded.name} is ${percent(afloat.forces()?.submergedFraction ?? 0)} under water`;
  }

  #float(tank: Tank, props: THREE.Group, { shape, notes }: Loaded): void {
    const [load, { solution }] = [loadOf(this.#store.now, shape), this.#response];
    const body = new Body(shape, { ...load, fluid: 'sea' });
    const [rest, look] = [restOf(body), { color: 0xf0b25e, roughness: 0.55, flatShading: true }];
    const object = new THREE.Mesh(geometryFrom(shape), new THREE.MeshStandardMaterial(look));
    // It starts at its rest, as it would be after rolling there slowly.
    object.quaternion.setFromUnitVectors(
      rest ? new THREE.Vector3().copy(rest.up) : axis(shape.up),
      THREE.Object3D.DEFAULT_UP,
    );
    object.position.copy(shape.centroid).applyQuaternion(object.quaternion).negate();
    if (rest)
      object.position.y = rest.surface ? -rest.surface.waterline : object.position.y - 2.5 * this.scale;
    const afloat = tank.add(shape, {
      ...load,
      object,
      ...(solution && { waveModel: WaveModel.fromBytes(solution.model) }),
    });
    if (rest?.swamped) afloat.set({ waterAboard: Infinity });
    props.add(object);
    this.#floating = { body, load, rest, afloat };

    const periods = Object.entries(solution?.natural ?? {}).flatMap(
      ([mode, natural]: [string, { period: number } | null]) =>
        natural ? [[`Period of ${mode}`, `${significant(natural.period)} s`] as const] : [],
    );
    const warnings = list([...notes, ...afloat.warnings, ...(solution?.warnings ?? [])], {
      class: 'warnings',
    });
    void warningsAbout(body, 'sea').then((found) => warnings.prepend(...list(found).children));
    this.#results.append(
      warnings,
      element('h2', {}, 'In still water'),
      figureList({ ...figuresOf(body, rest), ...Object.fromEntries(periods) }),
    );
    if (rest) {
      this.#chart.show(rightingPlot(HEEL, body.rightingCurveIn('sea', range(0, Math.PI, 60)), this.scale));
      this.#results.append(this.#chart.root, ...(solution || !rest.surface ? [] : [this.#solve]));
    }
    if (shape.repairs.length > 0)
      this.#results.append(
        element(
          'details',
          {},
          element('summary', {}, `Repairs (${shape.repairs.length})`),
          list(shape.repairs),
        ),
      );
  }

  /** It starts from what the body has now, so that nothing jumps. */
  #loadBy(meshLoad: Settings['meshLoad']): void {
    const { body, rest } = this.#floating ?? {};
    const rounded = (value: number, [least, most]: readonly [number, number]): number =>
      clamped(Number(value.toPrecision(4)), least, most);
    if (!body) return this.#store.set({ meshLoad });
    this.#store.set({
      meshLoad,
      meshMass: rounded(body.massProperties.mass, RANGES.meshMass),
      meshDraft: rounded(levelDraft(body.shape, rest), RANGES.meshDraft),
    });
  }

  #reload(): void {
    this.#problem.textContent = '';
    this.#host.restart();
  }

  async #solveForWaves(): Promise<void> {
    if (!this.#floating) return;
    try {
      const solving = this.#response.solve(this.#floating.body, this.#floating.load, this.scale);
      this.#host.redraw();
      await solving;
      this.#awaited = this.charts;
      this.#reload();
    } catch (error) {
      this.#problem.textContent = `It cannot be solved: ${messageOf(error)}`;
      this.#host.redraw();
    }
  }

  /** A file that cannot be read leaves the last good one afloat. */
  async #read(changes: Partial<Settings> = {}): Promise<void> {
    if (this.#files.length === 0) return;
    const reading = (this.#reading = {});
    this.#host.redraw();
    const outcome = await readFirst(this.#files, this.#store.now).catch(messageOf);
    if (reading !== this.#reading) return;
    this.#reading = undefined;
    this.#host.redraw();
    if (typeof outcome === 'string') return void (this.#problem.textContent = outcome);
    if (outcome.name !== this.#loaded?.name) this.#awaited = this.#results;
    this.#loaded = outcome;
    this.scale =
      new THREE.Vector3().copy(outcome.shape.bounds.max).distanceTo(outcome.shape.bounds.min) / 4.5;
    this.#store.set(changes);
    this.#response.forget();
    this.#reload();
  }
}
