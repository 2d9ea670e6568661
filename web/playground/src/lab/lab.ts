import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { button, element, messageOf, notify, setText } from '../dom';
import { DEGREE } from '../figures';
import { Playback, type View } from '../playback';
import { DEFAULTS, type Settings, type Store } from '../settings';
import { Charts } from './charts';
import { Easel } from './easel';
import { Experiment, FLOOR, WALLS } from './experiment';
import { Hand, nudge } from './hand';
import { outlineOf } from './outline';
import { paintBody, paintForces, paintTank } from './paint';
import { controls, legend } from './panel';
import { plus, pointsOf } from './plane';
import { PRESETS } from './presets';
import { read, type Reading } from './reading';
import { Sketch } from './sketch';
import { type Stop, Tour } from './tour';
import { verdict } from './verdict';

const HOW_TO_DRAW =
  'Draw in one stroke, or tap each corner. With keys: arrows move, space adds a corner, enter ends.';

/** The 2D page: one shape in a tank, with its forces and its curves. */
class Lab implements View {
  readonly root: HTMLElement;
  readonly #store: Store;
  readonly #easel = new Easel(
    element('canvas', {
      tabindex: '0',
      role: 'application',
      'aria-label': 'The tank. Arrow keys spin and push the shape.',
    }),
  );
  readonly #verdict = element('p', { class: 'verdict' });
  readonly #spoken = element('p', { class: 'spoken', 'aria-live': 'polite' });
  readonly #playback = new Playback(() => this.#experiment.drop());
  readonly #drawing = element('div', { class: 'transport', hidden: '' });
  readonly #charts = new Charts();
  readonly #tour = new Tour((stop) => this.#visit(stop));
  readonly #hand = new Hand();
  #experiment: Experiment;
  #sketch?: Sketch;

  constructor(store: Store, tank: Tank<2>) {
    this.#store = store;
    this.#experiment = this.#begin(tank);
    this.#drawing.append(
      button('Float it', () => this.#finishSketch(), { class: 'primary' }),
      button('Cancel', () => this.#setSketch()),
    );
    const overlays = [this.#verdict, this.#spoken, this.#playback.root, this.#drawing, legend()];
    const panel = element(
      'div',
      { class: 'panel' },
      legend(),
      this.#tour.root,
      ...controls(store, (shape) => this.#pick(shape)),
    );
    const stage = element('div', { class: 'stage' }, this.#easel.canvas, ...overlays);
    this.root = element('div', { class: 'view' }, stage, panel, this.#charts.root);
    store.watch(['shape', 'outline'], () => {
      this.#experiment.end();
      this.#experiment = this.#begin(tank);
    });
    store.watch(['density', 'fluid', 'drag', 'gravity', 'waves', 'ballast'], () =>
      this.#experiment.follow(store.now),
    );
    store.watch(['density', 'fluid', 'ballast'], () => this.#charts.showCurve(this.#experiment));
    store.watch(['fluid', 'ballast'], () => this.#charts.restartRests(this.#experiment));
    this.#listen(this.#easel.canvas);
  }

  frame(seconds: number): void {
    const [experiment, easel] = [this.#experiment, this.#easel];
    if (this.#sketch) {
      paintTank(easel, experiment.tank);
      return this.#sketch.paint(easel);
    }
    const moved = this.#playback.run(seconds, (slice) => {
      this.#hand.pull(experiment);
      experiment.tank.advance(slice);
    });
    if (!moved) this.#hand.place(experiment);
    const reading = read(experiment);
    if (!this.#hand.holds) this.#followBody(reading, seconds);
    paintBody(easel, experiment, reading, paintTank(easel, experiment.tank));
    if (!this.#tour.paint(easel, reading)) paintForces(easel, reading);
    this.#charts.update(experiment, reading);
    const words = verdict(reading);
    setText(this.#verdict, words);
    // A screen reader is told only what will stay true for a while.
    if (reading.isStill || !moved) setText(this.#spoken, words);
  }

  take([file]: File[]): void {
    outlineOf(file)
      .then((outline) => this.#float(outline))
      .catch((error: unknown) => notify(messageOf(error)));
  }

  #begin(tank: Tank<2>): Experiment {
    const { shape, outline } = this.#store.now;
    let settings = this.#store.now;
    try {
      if (shape === 'drawn') Shape.polygon(pointsOf(outline)).free();
    } catch (error) {
      notify(`The outline in this link cannot float: ${messageOf(error)}.`);
      settings = { ...settings, shape: DEFAULTS.shape };
      queueMicrotask(() => this.#store.set({ shape: DEFAULTS.shape, outline: [] }));
    }
    const experiment = new Experiment(tank, settings);
    this.#hand.release();
    this.#charts.showCurve(experiment);
    this.#charts.restartRests(experiment);
    return experiment;
  }

  #followBody({ gravity }: Reading, seconds: number): void {
    const target = { x: gravity.x, y: Math.min(0, Math.max(FLOOR + 1.7, gravity.y + 0.4)) };
    this.#easel.focus = plus(
      this.#easel.focus,
      plus(target, this.#easel.focus, -1),
      Math.min(1, 2 * seconds),
    );
  }

  #pick(shape: Settings['shape']): void {
    this.#setSketch(shape === 'drawn' ? new Sketch(this.#easel.focus) : undefined);
    if (shape === 'drawn') return this.#easel.canvas.focus();
    this.#store.set({ shape, fluid: DEFAULTS.fluid, ...PRESETS[shape].settings });
    this.#experiment.drop();
  }

  #setSketch(sketch?: Sketch): void {
    this.#sketch = sketch;
    this.#drawing.hidden = !sketch;
    this.#playback.root.hidden = Boolean(sketch);
    if (sketch) for (const place of [this.#verdict, this.#spoken]) setText(place, HOW_TO_DRAW);
  }

  #float(outline: number[]): void {
    Shape.polygon(pointsOf(outline)).free();
    this.#setSketch();
    this.#store.set({ shape: 'drawn', outline });
  }

  #finishSketch(): void {
    try {
      this.#float(this.#sketch!.outline());
    } catch (error) {
      this.#setSketch(new Sketch(this.#easel.focus));
      for (const place of [this.#verdict, this.#spoken])
        setText(place, `That outline cannot float. ${messageOf(error)}`);
    }
  }

  #visit(stop: Stop | undefined): void {
    this.#setSketch();
    this.#playback.paused = stop?.clips ?? false;
    if (!stop) return;
    const { fluid, drag, gravity, waves, ballast } = DEFAULTS;
    this.#store.set({ fluid, drag, gravity, waves, ballast, ...stop.settings });
    this.#experiment.drop(stop.heel * DEGREE, stop.height);
  }

  #isOnBody(event: PointerEvent): boolean {
    const [easel, { outline, displaced }] = [this.#easel, read(this.#experiment)];
    const [x, y] = easel.toScreen(easel.pointerAt(event)).map((at) => at * devicePixelRatio);
    const path = easel.path([outline, ...displaced]);
    easel.context.lineWidth = 24;
    return easel.context.isPointInPath(path, x, y) || easel.context.isPointInStroke(path, x, y);
  }

  #listen(canvas: HTMLCanvasElement): void {
    canvas.addEventListener('pointerdown', (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      if (this.#sketch) this.#sketch.press(this.#easel.pointerAt(event));
      else this.#hand.take(this.#experiment, this.#easel.pointerAt(event), this.#isOnBody(event));
    });
    canvas.addEventListener('pointermove', (event) => {
      if (!event.isPrimary) return;
      (this.#sketch ?? this.#hand).move(this.#easel.pointerAt(event));
      canvas.style.cursor = this.#sketch ? 'crosshair' : this.#hand.holds ? 'grabbing' : 'grab';
    });
    canvas.addEventListener('lostpointercapture', () => {
      this.#hand.release();
      if (this.#sketch?.lift()) this.#finishSketch();
    });
    canvas.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.#sketch && event.key === 'Enter') return this.#finishSketch();
      if (event.key === 'Escape') return this.#setSketch();
      const handled = this.#sketch
        ? this.#sketch.handles(event.key)
        : this.#playback.handles(event) || nudge(this.#experiment, event.key, this.#playback.paused);
      if (handled) event.preventDefault();
    });
  }
}

export async function openLab(store: Store): Promise<View> {
  return new Lab(store, await Tank.create({ dimension: 2, floor: FLOOR, walls: WALLS }));
}
