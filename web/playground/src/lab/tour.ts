import type { Vector2 } from 'metacenter';
import { button, element, setText } from '../dom';
import type { Settings } from '../settings';
import type { Easel } from './easel';
import { COLORS } from './paint';
import { plus } from './plane';
import type { Reading } from './reading';

export interface Stop {
  title: string;
  text: string;
  settings: Partial<Settings>;
  /** In degrees. */
  heel: number;
  height: number;
  /** Whether it starts with time stopped. */
  waits?: boolean;
  /** Whether it walks round the outline. */
  clips?: boolean;
}

const STOPS: Stop[] = [
  {
    title: 'Archimedes’ principle',
    text: 'Water pushes up with the weight of the water that the body has moved aside: the tinted part. The plank sinks until that matches its own weight. Oak is 70% as dense as water, so 70% of it ends up under. Push it down, and watch the green arrow outgrow the red one.',
    settings: { shape: 'plank', density: 700 },
    heel: 0,
    height: 1.2,
  },
  {
    title: 'Finding the wet part',
    text: 'Walk round the outline one edge at a time, keeping only what is under water. Each edge is one of four kinds. What is left is a new polygon: its area gives the lift, and its centroid is B, the centre of buoyancy.',
    settings: { shape: 'plank', density: 500 },
    heel: 25,
    height: 0,
    waits: true,
    clips: true,
  },
  {
    title: 'Why a plank lies flat',
    text: 'Tilt a plank, and a long wedge dips in on the low side, so B runs a long way toward it. The lift through B now passes above G, at the metacentre M, and the two forces twist the plank back. M shows what a small tilt will do, and the wider the waterline, the higher it is. Press Play to let it go.',
    settings: { shape: 'plank', density: 500 },
    heel: 8,
    height: 0,
    waits: true,
  },
  {
    title: 'Why a square turns on its corner',
    text: 'Half under and level, a square has a short waterline and a deep B, which leaves M below G: the least tilt grows. On its corner the waterline is the diagonal, and M rises above G. Press Play to see it. Then set the density under 211 or over 789, and it lies flat again.',
    settings: { shape: 'square', density: 500 },
    heel: 1,
    height: 0,
    waits: true,
  },
  {
    title: 'Why a slack tank is dangerous',
    text: 'Heel this barge, and the water in its tank runs to the low side. G follows it, so very little arm is left: the barge comes back slowly, and a light push heels it far. That is the free-surface effect. Press Play, and then add a bulkhead: two narrow tanks lose a quarter as much.',
    settings: { shape: 'barge', density: 300, fill: 0.4, bulkheads: 0 },
    heel: 12,
    height: -0.035,
    waits: true,
  },
];

const EDGES = [
  'is dry at both ends: keep nothing.',
  'goes in: keep the point where it crosses, and its end.',
  'comes out: keep only the point where it crosses.',
  'is wet at both ends: keep its end.',
];

export class Tour {
  readonly root = element('div');
  readonly #visit: (stop: Stop | undefined) => void;
  readonly #edgeText = element('p', { 'aria-live': 'polite' });
  #stop?: Stop;
  #edge = 0;

  /** `visit` sets the scene for a stop, or for the end of the tour. */
  constructor(visit: (stop: Stop | undefined) => void) {
    this.#visit = visit;
    this.#show(-1);
  }

  get stop(): Stop | undefined {
    return this.#stop;
  }

  close(): void {
    if (this.#stop) this.#go(-1);
  }

  /** Ends it, and leaves the scene and the focus as they are. */
  leave(): void {
    if (this.#stop) this.#show(-1);
  }

  /** Draws the walk round the outline, if that is the stop. */
  paint(easel: Easel, { outline }: Reading): void {
    if (!this.#stop?.clips) return;
    const current = this.#edge % outline.length;
    for (let index = 0; index <= current; index++) {
      const [from, to] = [outline[index], outline[(index + 1) % outline.length]];
      const kept: Vector2[] = to.y < 0 ? [to] : [];
      if (from.y < 0 !== to.y < 0) kept.push(plus(from, plus(to, from, -1), from.y / (from.y - to.y)));
      if (index === current) {
        easel.line([from, to], COLORS.edge, 6);
        easel.label(String(index + 1), plus(from, plus(to, from, -1), 0.15), [-10, 14], COLORS.edge);
        setText(this.#edgeText, `Edge ${index + 1} ${EDGES[2 * Number(from.y < 0) + Number(to.y < 0)]}`);
      }
      kept.forEach((point) => easel.dot(point, 8, { fill: COLORS.ink, stroke: '#ffffff', width: 2 }));
    }
  }

  #go(index: number): void {
    this.#show(index);
    this.#visit(this.#stop);
    this.root.querySelector<HTMLElement>('.primary')?.focus({ preventScroll: true });
  }

  #show(index: number): void {
    const stop = (this.#stop = STOPS[index] as Stop | undefined);
    this.#edge = 0;
    if (!stop)
      return this.root.replaceChildren(
        button('Take the tour: why things float', () => this.#go(0), { class: 'primary' }),
      );
    const buttons = [
      button(index + 1 < STOPS.length ? 'Next' : 'Finish', () => this.#go(index + 1), { class: 'primary' }),
      ...(stop.clips ? [button('Next edge', () => this.#edge++)] : []),
      ...(index ? [button('Back', () => this.#go(index - 1))] : []),
      button('Close', () => this.close()),
    ];
    this.root.replaceChildren(
      element(
        'section',
        { class: 'tour stack', 'aria-label': 'Tour' },
        element('h2', {}, `${index + 1}/${STOPS.length} · ${stop.title}`),
        element('p', {}, stop.text),
        ...(stop.clips ? [element('b', {}, this.#edgeText)] : []),
        element('div', { class: 'choices' }, ...buttons),
      ),
    );
  }
}
