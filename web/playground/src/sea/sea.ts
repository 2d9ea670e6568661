import { Tank } from 'metacenter/tank';
import * as THREE from 'three';
import { checkbox, choices, Field, hint, legend, showCode, shownWhile, slider } from '../controls';
import { element, messageOf, notify, setText } from '../dom';
import { type OpenFiles, Playback, type View } from '../playback';
import type { Settings, Store } from '../settings';
import { Boat } from './boat';
import { Compare } from './compare';
import { Crates } from './crates';
import { Dropped } from './dropped';
import type { Exhibit, Host } from './exhibit';
import { clear } from './props';
import { limitSteepness, waterOf } from './sea-state';
import { Ship } from './ship';
import { FLOOR, Stage } from './stage';
import { Swamp } from './swamp';
import { Yacht } from './yacht';

const RATE = 60;
/** Drawing more arrows than this would hide the bodies. */
const MOST_FORCES = 40;
const NAMES = {
  crates: 'Crates',
  boat: 'Drive a boat',
  yacht: 'Sail a yacht',
  ship: 'Hole a ship',
  swamp: 'Swamp a boat',
  compare: 'Probes or exact',
  mesh: 'Your mesh',
};
const ARROWS: [string, string, string][] = [
  ['↓', 'weight', '#ff6b3d'],
  ['↑', 'buoyancy', '#35e0c2'],
  ['↗', 'all other forces, summed', '#ffd84d'],
  ['—', 'waterline', '#ffffff'],
];
const HEIGHT = { label: 'Wave height', unit: 'm', step: 0.05 };
const PERIOD = { label: 'Period', unit: 's', step: 0.1 };
const LOOKS: Record<string, [number, number, number] | undefined> = {
  ArrowLeft: [-0.15, 0, 1],
  ArrowRight: [0.15, 0, 1],
  ArrowUp: [0, -0.1, 1],
  ArrowDown: [0, 0.1, 1],
  '+': [0, 0, 0.85],
  '-': [0, 0, 1.18],
};

/** The 3D page: one exhibit at a time, in one sea. */
class Sea implements View, Host {
  readonly root: HTMLElement;
  readonly #store: Store;
  readonly #canvas = element('canvas', {
    tabindex: '0',
    role: 'application',
    'aria-label': 'The sea. Shift and the arrow keys look around.',
  });
  readonly #stage = new Stage(this.#canvas);
  readonly #caption = element('p', { class: 'verdict backed' });
  readonly #playback = new Playback(() => this.restart());
  readonly #slots = {
    panel: element('div', { class: 'stack' }),
    overlay: element('div'),
    charts: element('div', { class: 'slot' }),
  };
  readonly #exhibits: Record<Settings['exhibit'], Exhibit> & { mesh: Dropped };
  readonly #fields: { height: Field; period: Field };
  #running?: { tank: Tank; exhibit: Exhibit };
  #stepTime?: number;
  #isStale = true;

  constructor(store: Store, openFiles: OpenFiles) {
    this.#store = store;
    limitSteepness(store);
    this.#exhibits = {
      crates: new Crates(store, this),
      boat: new Boat(this),
      yacht: new Yacht(),
      ship: new Ship(this),
      swamp: new Swamp(this),
      compare: new Compare(store, this),
      mesh: new Dropped(store, this, openFiles),
    };
    this.#fields = {
      height: new Field(store, 'seaHeight', HEIGHT),
      period: new Field(store, 'seaPeriod', PERIOD),
    };
    const panel = element(
      'div',
      { class: 'panel' },
      choices(store, 'exhibit', 'Exhibit', NAMES),
      this.#slots.panel,
      element('h2', {}, 'Sea state'),
      slider(store, 'seaHeight', HEIGHT, this.#fields.height),
      slider(store, 'seaPeriod', PERIOD, this.#fields.period),
      slider(store, 'seaDirection', { label: 'Direction', unit: '°', step: 5 }),
      checkbox(store, 'showForces', 'Show the forces'),
      shownWhile(
        store,
        'showForces',
        ({ showForces }) => showForces,
        element('div', { class: 'key' }, legend(ARROWS)),
      ),
      hint('Drag to look around, and pinch or scroll to zoom.', 'With keys: shift and the arrows, + and −.'),
    );
    const stage = element(
      'div',
      { class: 'stage' },
      this.#canvas,
      this.#caption,
      this.#playback.root,
      this.#slots.overlay,
    );
    this.root = element('div', { class: 'view' }, stage, panel, this.#slots.charts);

    store.watch(['exhibit'], () => this.restart());
    store.watch(['seaHeight', 'seaPeriod', 'seaDirection', 'showForces'], () => {
      if (this.#running) this.#running.tank.water = waterOf(store.now, this.#running.exhibit);
      this.redraw();
    });
    this.#stage.orbit.addEventListener('change', () => this.redraw());
    new ResizeObserver(() => this.redraw()).observe(this.#canvas);
    this.#canvas.addEventListener('webglcontextlost', () =>
      notify('The browser has taken WebGL away. Reload the page if the sea does not come back.'),
    );
    this.#canvas.addEventListener('webglcontextrestored', () => this.redraw());
    this.#canvas.addEventListener(
      'keydown',
      (event) => (this.#playback.handles(event) || this.#look(event)) && event.preventDefault(),
    );
  }

  redraw(): void {
    this.#isStale = true;
  }

  retime(): void {
    this.#stepTime = undefined;
  }

  restart(): void {
    this.start().catch((error: unknown) => notify(messageOf(error)));
  }

  take(files: File[]): void {
    this.#exhibits.mesh.take(files);
  }

  async start(): Promise<void> {
    const exhibit = this.#exhibits[this.#store.now.exhibit];
    const scale = exhibit.scale ?? 1;
    this.#playback.cancelSkip();
    const tank = await Tank.create({
      water: waterOf(this.#store.now, exhibit),
      floor: FLOOR * scale,
      rate: RATE / Math.min(1, Math.sqrt(scale)),
    });
    this.#stage.frame(scale, exhibit.eye);
    [this.#fields.height.times, this.#fields.period.times] = [scale, Math.sqrt(scale)];
    if (exhibit !== this.#running?.exhibit) {
      this.#slots.panel.replaceChildren(exhibit.panel, showCode(exhibit.code));
      this.#slots.overlay.replaceChildren(exhibit.overlay ?? '');
      this.#slots.charts.replaceChildren(exhibit.charts ?? '');
    }
    this.#running?.tank.free();
    clear(this.#stage.props);
    [this.#running, this.#stepTime] = [{ tank, exhibit }, undefined];
    exhibit.setUp(tank, this.#stage.props);
    // So that there are forces to show while it is paused.
    tank.step();
    this.redraw();
  }

  frame(seconds: number): void {
    if (!this.#running) return;
    const [{ tank, exhibit }, stage] = [this.#running, this.#stage];
    const moved = this.#playback.run(seconds, (slice) => this.#advance(tank, slice));
    if (!moved && !this.#isStale) return;
    this.#isStale = false;
    setText(this.#caption, exhibit.describe(this.#stepTime));
    stage.track(exhibit.subject());
    stage.center();
    stage.surface.follow(tank);
    stage.forces.update(
      this.#store.now.showForces ? tank.bodies.slice(0, MOST_FORCES) : [],
      tank.water,
      tank.drawingTime,
    );
    stage.draw();
  }

  #advance(tank: Tank, seconds: number): void {
    const start = performance.now();
    const steps = tank.advance(seconds);
    if (steps === 0) return;
    const each = (performance.now() - start) / steps;
    this.#stepTime = THREE.MathUtils.lerp(this.#stepTime ?? each, each, 0.1);
  }

  #look({ key, shiftKey }: KeyboardEvent): boolean {
    const look = LOOKS[key];
    if (!look || (key.startsWith('Arrow') && !shiftKey)) return false;
    this.#stage.look(...look);
    return true;
  }
}

export async function openSea(store: Store, openFiles: OpenFiles): Promise<View> {
  const sea = new Sea(store, openFiles);
  await sea.start();
  return sea;
}
