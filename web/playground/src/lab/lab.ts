import { Shape } from 'metacenter';
import { Tank } from 'metacenter/tank';
import { filePicker } from '../controls';
import { button, element, messageOf, notify, prefersStillness, setText } from '../dom';
import { clamped, DEGREE, wrapped } from '../figures';
import { type OpenFiles, Playback, type View } from '../playback';
import { DEFAULTS, RANGES, type Settings, type Store } from '../settings';
import { Charts } from './charts';
import { Easel } from './easel';
import { Experiment, FLOOR, WALLS } from './experiment';
import { Hand, nudge } from './hand';
import { outlineOf } from './outline';
import { paintBody, paintForces, paintTank, WEIGHT } from './paint';
import { controls, letters } from './panel';
import { plus, pointsOf, toWorld } from './plane';
import { PRESETS } from './presets';
import { isPoised, read, type Reading } from './reading';
import { Sketch } from './sketch';
import { type Stop, Tour } from './tour';
import { verdict } from './verdict';

const HOW_TO_DRAW =
  'Draw in one stroke, or tap each corner. With keys: arrows move, space adds a corner, enter ends.';
/** The heights, in metres, that are always in sight, and the highest M that the picture is widened for. */
const SIGHT = { bottom: -1.8, top: 1.8, highest: 5 };
const UPRIGHT = { heel: DEFAULTS.heel, height: DEFAULTS.height, waterAboard: 0 };
/** In rad/s. Nothing real is ever quite still, so nothing stays poised where it is unstable. */
const TREMOR = 0.02;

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
  readonly #playback = new Playback(() => this.#restart());
  readonly #drawing = element('div', { class: 'transport', hidden: '' });
  readonly #charts = new Charts();
  readonly #tour = new Tour((stop) => this.#visit(stop));
  readonly #hand = new Hand();
  readonly #draw = button('Draw your own', () =>
    this.#setSketch(this.#draft ?? new Sketch(this.#easel.focus)),
  );
  #experiment: Experiment;
  #sketch?: Sketch;
  /** A sketch that was left unfinished. */
  #draft?: Sketch;
  #slices = 0;

  constructor(store: Store, tank: Tank<2>, openFiles: OpenFiles) {
    this.#store = store;
    this.#experiment = this.#begin(tank);
    this.#drawing.append(
      button('Float it', () => this.#finishSketch(), { class: 'primary' }),
      button('Cancel', () => this.#endSketch()),
    );
    const overlays = [this.#verdict, this.#spoken, this.#playback.root, this.#drawing, letters()];
    const panel = element(
      'div',
      { class: 'panel' },
      letters(),
      this.#tour.root,
      ...controls(store, (shape) => this.#pick(shape), [this.#draw, filePicker('Open a file', openFiles)]),
    );
    const stage = element('div', { class: 'stage' }, this.#easel.canvas, ...overlays);
    this.root = element('div', { class: 'view' }, stage, panel, this.#charts.root);
    store.watch(['shape', 'outline'], () => {
      this.#experiment.end();
      this.#experiment = this.#begin(tank);
    });
    store.watch(['density', 'fluid', 'drag', 'gravity', 'waves', 'ballast', 'fill', 'bulkheads'], () => {
      const wasRound = this.#experiment.isRound;
      this.#experiment.follow(store.now);
      this.#charts.showCurve(this.#experiment);
      if (wasRound !== this.#experiment.isRound) this.#charts.restartRests(this.#experiment);
    });
    store.watch(['fluid', 'ballast', 'fill', 'bulkheads'], () => this.#charts.restartRests(this.#experiment));
    store.watch(['heel'], () => this.#takePose());
    this.root.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') return this.#sketch ? this.#endSketch() : this.#tour.close();
    });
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
      if (++this.#slices % 30 === 0 && isPoised(read(experiment)))
        experiment.afloat.set({ angularVelocity: TREMOR });
      experiment.tank.advance(slice);
    });
    if (!moved) this.#hand.place(experiment);
    const reading = read(experiment);
    if (!this.#hand.holds) this.#followBody(reading, this.#playback.paused ? 1 : Math.min(1, 2 * seconds));
    paintBody(easel, experiment, reading, paintTank(easel, experiment.tank));
    this.#tour.paint(easel, reading);
    // At that stop the tilt is too large for M to mean much, and the tour has yet to explain it.
    paintForces(easel, this.#tour.stop?.clips ? { ...reading, metacenter: undefined } : reading);
    this.#charts.update(experiment, reading);
    const words = verdict(reading);
    setText(this.#verdict, words);
    // A screen reader is told only what will stay true for a while.
    if (reading.isStill || !moved) setText(this.#spoken, words);
    if (reading.isStill && moved) this.savePose();
  }

  take([file, ...others]: File[]): void {
    const left = others.map(({ name }) => `${name} was left out: one file floats at a time.`);
    outlineOf(file)
      .then(({ outline, notes }) => {
        this.#float(outline);
        notify([...notes, ...left].join(' '));
      })
      .catch((error: unknown) => notify(messageOf(error)));
  }

  savePose(): void {
    const [{ afloat, shape }, state] = [this.#experiment, this.#experiment.afloat.state()];
    this.#store.set({
      heel: Number((wrapped(-state.rotation) / DEGREE).toFixed(1)),
      height: clamped(Number(toWorld(state, shape.centroid).y.toFixed(3)), ...RANGES.height),
      waterAboard: Math.floor(1000 * afloat.waterAboard()) / 1000,
    });
  }

  /** From a link that was pasted over this one. */
  #takePose(): void {
    const [{ now }, { rotation }] = [this.#store, this.#experiment.afloat.state()];
    if (Math.abs(wrapped(now.heel * DEGREE + rotation)) > DEGREE) this.#experiment.takePose(now);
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
    this.#playback.cancelSkip();
    this.#charts.showCurve(experiment);
    this.#charts.restartRests(experiment);
    return experiment;
  }

  #followBody({ gravity, outline, footing, lift }: Reading, share: number): void {
    const [easel, heights] = [this.#easel, outline.map(({ y }) => y)];
    const top = Math.max(
      SIGHT.top,
      Math.min(SIGHT.highest, this.#experiment.metacenterHeight + 0.5),
      ...heights,
    );
    const bottom = Math.min(
      SIGHT.bottom,
      gravity.y - WEIGHT,
      footing ? FLOOR - WEIGHT * (1 - lift) : 0,
      ...heights,
    );
    easel.focus = plus(easel.focus, plus({ x: gravity.x, y: (top + bottom) / 2 }, easel.focus, -1), share);
    easel.height += (top - bottom - easel.height) * share;
  }

  #pick(shape: Settings['shape']): void {
    this.#draft = this.#sketch ?? this.#draft;
    this.#setSketch();
    this.#tour.leave();
    notify('');
    this.#store.set({
      shape,
      ...UPRIGHT,
      ...(shape === 'drawn' ? this.#forOwnShape() : { fluid: DEFAULTS.fluid, ...PRESETS[shape].settings }),
    });
    this.#playback.cancelSkip();
    this.#experiment.drop();
  }

  #setSketch(sketch?: Sketch): void {
    this.#sketch = sketch;
    this.#drawing.hidden = !sketch;
    this.#playback.root.hidden = Boolean(sketch);
    if (!sketch) return;
    for (const place of [this.#verdict, this.#spoken]) setText(place, HOW_TO_DRAW);
    this.#easel.canvas.focus();
  }

  #endSketch(): void {
    this.#draft = undefined;
    this.#setSketch();
    this.#draw.focus({ preventScroll: true });
  }

  #float(outline: number[]): void {
    Shape.polygon(pointsOf(outline)).free();
    this.#setSketch();
    this.#tour.leave();
    this.#store.set({ shape: 'drawn', outline, ...UPRIGHT, ...this.#forOwnShape() });
  }

  #finishSketch(): void {
    try {
      notify('');
      this.#float(this.#sketch!.outline());
      this.#draft = undefined;
      this.#easel.canvas.focus();
    } catch (error) {
      this.#setSketch(new Sketch(this.#easel.focus));
      for (const place of [this.#verdict, this.#spoken])
        setText(place, `That outline cannot float. ${messageOf(error)}`);
    }
  }

  #visit(stop: Stop | undefined): void {
    this.#setSketch();
    this.#playback.cancelSkip();
    this.#playback.paused = stop?.waits ?? prefersStillness();
    if (!stop) return;
    const { fluid, drag, gravity, waves, ballast } = DEFAULTS;
    this.#store.set({ fluid, drag, gravity, waves, ballast, ...stop.settings });
    this.#restart();
  }

  #restart(): void {
    const { stop } = this.#tour;
    this.#experiment.drop(stop && stop.heel * DEGREE, stop?.height);
  }

  /** A preset's own density, such as the hull's aluminium, would sink a shape of the visitor's. */
  #forOwnShape(): Partial<Settings> {
    const { shape, density } = this.#store.now;
    return shape !== 'drawn' && density === PRESETS[shape].settings.density
      ? { density: DEFAULTS.density }
      : {};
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
      const handled = this.#sketch
        ? this.#sketch.handles(event.key)
        : this.#playback.handles(event) || nudge(this.#experiment, event.key, this.#playback.paused);
      if (handled) event.preventDefault();
    });
  }
}

export async function openLab(store: Store, openFiles: OpenFiles): Promise<View> {
  return new Lab(store, await Tank.create({ dimension: 2, floor: FLOOR, walls: WALLS }), openFiles);
}
