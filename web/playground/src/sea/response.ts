import type { Body, Load } from 'metacenter';
import { Chart, tickFor } from '../chart';
import { element } from '../dom';
import { DEGREE, range, significant } from '../figures';
import { RANGES } from '../settings';
import type { Job, Solution } from './solve.worker';

const HEADINGS = range(0, 2 * Math.PI, 24).slice(0, -1);
const MODES = [
  { mode: 'heave', title: 'Heave', unit: 'm', times: 1 },
  { mode: 'roll', title: 'Roll', unit: 'degrees', times: 1 / DEGREE },
  { mode: 'pitch', title: 'Pitch', unit: 'degrees', times: 1 / DEGREE },
] as const;

/** A body's response curves, for the waves that it meets now. */
export class Response {
  readonly #charts = MODES.map(
    ({ title, unit }) => new Chart(title, `${unit} per metre of wave, against period`),
  );
  readonly root = element('div', { class: 'charts', hidden: '' }, ...this.#charts.map(({ root }) => root));
  solution?: Solution;
  #worker?: Worker;
  #heading = -1;

  get isSolving(): boolean {
    return this.#worker !== undefined;
  }

  /** `scale` is that of the sea. What is forgotten meanwhile never settles. */
  async solve({ shape }: Body, load: Load, scale: number): Promise<void> {
    this.forget();
    const periods = range(Math.log(RANGES.seaPeriod[0]), Math.log(RANGES.seaPeriod[1] * 1.02), 36).map(
      (at) => Math.exp(at) * Math.sqrt(scale),
    );
    const worker = (this.#worker = new Worker(new URL('./solve.worker.ts', import.meta.url), {
      type: 'module',
    }));
    worker.postMessage({ shape: shape.toBytes(), load, periods, headings: HEADINGS } satisfies Job);
    const answer = await new Promise<Solution | string>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<Solution | string>) => resolve(data);
      worker.onerror = () => resolve('the solver could not be started');
    });
    this.forget();
    if (typeof answer === 'string') throw new Error(answer);
    [this.solution, this.root.hidden] = [answer, false];
  }

  forget(): void {
    this.#worker?.terminate();
    [this.#worker, this.solution, this.#heading, this.root.hidden] = [undefined, undefined, -1, true];
  }

  /** `heading` is where the waves travel, from the bow toward port. */
  update(heading: number, period: number): void {
    const [rows, nearest] = [
      this.solution?.rows ?? [],
      (Math.round(heading / HEADINGS[1]) + HEADINGS.length) % HEADINGS.length,
    ];
    if (rows.length === 0) return;
    if (nearest !== this.#heading) this.#plot(rows, nearest);
    for (const chart of this.#charts) chart.mark(period);
  }

  #plot(rows: Solution['rows'], heading: number): void {
    MODES.forEach(({ mode, title, times }, index) => {
      const amplitudes = rows.flatMap(({ motions }) =>
        motions.map((motion) => times * motion[mode].amplitude),
      );
      const [most, longest] = [1.1 * Math.max(...amplitudes, 0.01), rows.at(-1)!.period];
      this.#charts[index].show({
        x: { from: 0, to: longest, tick: tickFor(longest, 4), unit: ' s' },
        y: { from: 0, to: most, tick: tickFor(most, 4) },
        line: rows.map(({ period, motions }) => [period, times * motions[heading][mode].amplitude]),
        summary: `${title} against the period of the waves, up to ${significant(longest)} s.`,
      });
    });
    this.#heading = heading;
  }
}
