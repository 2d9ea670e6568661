import type { RightingCurve } from 'metacenter';
import { element } from './dom';
import { clamped, DEGREE, length, range, significant } from './figures';

type Point = readonly [number, number];

export interface Axis {
  from: number;
  to: number;
  tick: number;
  unit?: string;
}

export interface Plot {
  x: Axis;
  y: Axis;
  line?: Point[];
  dots?: Point[];
  /** What it shows, for those who cannot see it. */
  summary: string;
}

const MARGIN = { left: 44, right: 16, top: 10, bottom: 22 };
const HEIGHT = 160;

function drawn(
  tag: string,
  attributes: Record<string, string | number>,
  ...children: (Node | string)[]
): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/** A round step that cuts `span` into at most `count` parts. */
export function tickFor(span: number, count: number): number {
  const power = 10 ** Math.floor(Math.log10(span / count));
  return [1, 2, 5, 10].map((factor) => factor * power).find((tick) => span / tick <= count) ?? span;
}

export class Chart {
  readonly root: HTMLElement;
  readonly #svg = drawn('svg', { role: 'img' });
  readonly #marker = drawn('g', { class: 'now' });
  readonly subtitle = element('span');
  #plot?: Plot;
  #marked?: [x: number, y?: number];
  #width = 300;

  constructor(title: string, subtitle: string) {
    this.subtitle.append(subtitle);
    const caption = element('figcaption', {}, title, this.subtitle);
    this.root = element('figure', { class: 'chart' }, caption, this.#svg);
    new ResizeObserver(([{ contentRect }]) => {
      this.#width = contentRect.width || this.#width;
      if (this.#plot) this.show(this.#plot);
    }).observe(this.root);
  }

  show(plot: Plot): void {
    this.#plot = plot;
    const { x, y, line = [], dots = [] } = plot;
    const ticks = ({ from, to, tick }: Axis): number[] => {
      const [first, last] = [Math.ceil(from / tick - 1e-9), Math.floor(to / tick + 1e-9)];
      return range(first, last, Math.max(last - first, 1)).map((index) => index * tick);
    };
    const path = (points: Point[]): string => points.map((point) => this.#place(point).join()).join('L');
    const rule = (at: number, ends: Point[]): SVGElement =>
      drawn('path', { class: at ? 'grid' : 'zero', d: `M${path(ends)}` });
    const label = (text: string, [left, top]: Point, anchor: string): SVGElement =>
      drawn('text', { x: left, y: top, 'text-anchor': anchor }, text);
    const parts = [
      ...ticks(x).flatMap((at) => [
        rule(at, [
          [at, y.from],
          [at, y.to],
        ]),
        label(significant(at) + (x.unit ?? ''), [this.#place([at, 0])[0], HEIGHT - 6], 'middle'),
      ]),
      ...ticks(y).flatMap((at) => [
        rule(at, [
          [x.from, at],
          [x.to, at],
        ]),
        label(significant(at) + (y.unit ?? ''), [MARGIN.left - 6, this.#place([0, at])[1] + 4], 'end'),
      ]),
      drawn('path', { class: 'dots', d: dots.map((dot) => `M${path([dot])}h0`).join('') }),
    ];
    if (line.length > 0) {
      parts.push(
        drawn('path', { class: 'area', d: `M${path([[line[0][0], 0], ...line, [line.at(-1)![0], 0]])}` }),
      );
      parts.push(drawn('path', { class: 'curve', d: `M${path(line)}` }));
    } else if (dots.length === 0) parts.push(label(plot.summary, [this.#width / 2, 40], 'middle'));
    this.#svg.ariaLabel = plot.summary;
    this.#svg.replaceChildren(...parts, this.#marker);
    if (this.#marked) this.mark(...this.#marked);
  }

  /** Marks the present. With no `y`, the mark lies on the line. */
  mark(x: number, y?: number): void {
    const plot = this.#plot;
    this.#marked = [x, y];
    const line = plot?.line ?? [];
    const after = Math.max(
      1,
      line.findIndex((point) => point[0] >= x),
    );
    const between = ([x0, y0]: Point, [x1, y1]: Point): number => y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
    const height =
      y ?? (line.length > 1 && x >= line[0][0] ? between(line[after - 1], line[after]) : undefined);
    if (!plot || height === undefined || x < plot.x.from || x > plot.x.to)
      return this.#marker.replaceChildren();
    const [cx, cy] = this.#place([x, clamped(height, plot.y.from, plot.y.to)]);
    const rule = drawn('line', { x1: cx, x2: cx, y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
    this.#marker.replaceChildren(rule, drawn('circle', { cx, cy, r: 5.5 }));
  }

  #place([x, y]: Point): Point {
    const share = (value: number, { from, to }: Axis): number => (value - from) / (to - from);
    return [
      MARGIN.left + share(x, this.#plot!.x) * (this.#width - MARGIN.left - MARGIN.right),
      HEIGHT - MARGIN.bottom - share(y, this.#plot!.y) * (HEIGHT - MARGIN.top - MARGIN.bottom),
    ];
  }
}

/** The axis reaches at least a hundredth of the body's `size`, so that rounding does not look like a curve. */
export function rightingPlot(x: Axis, curve: RightingCurve | undefined, size: number): Plot {
  const line = curve?.points.map(({ heel, gz }): Point => [heel / DEGREE, gz]) ?? [];
  const most = Math.max(...line.map(([, gz]) => Math.abs(gz)), 0);
  const summary = curve
    ? `The righting arm against heel. It is never more than ${length(most)}.`
    : 'It sinks, so it has no righting curve.';
  const reach = 1.1 * Math.max(most, 0.01 * size);
  return { x, y: { from: -reach, to: reach, tick: tickFor(2 * reach, 5) }, line, summary };
}
