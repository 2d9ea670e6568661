import { Body } from 'metacenter';
import { Chart, rightingPlot, tickFor } from '../chart';
import { element, setText } from '../dom';
import { DEGREE, range } from '../figures';
import type { Experiment } from './experiment';
import { PRESETS } from './presets';
import type { Reading } from './reading';

const HEEL = { from: -180, to: 180, tick: 90, unit: '°' };
const DENSITIES = 80;

export class Charts {
  readonly #righting = new Chart('Righting arm, GZ', 'metres, against heel in still water');
  readonly #rests = new Chart('Where it can rest', '');
  readonly root = element('div', { class: 'charts' }, this.#righting.root, this.#rests.root);
  #period = 360;
  #dots: [number, number][] = [];
  #densities: number[] = [];
  #densest = 1;

  showCurve({ curve, size }: Experiment): void {
    this.#righting.show(rightingPlot(HEEL, curve, size));
  }

  /** The rests are found a few at a time, by `update`. */
  restartRests({ shape, settings }: Experiment): void {
    this.#period = settings.shape === 'drawn' || settings.ballast > 0 ? 360 : PRESETS[settings.shape].period;
    const repeats = this.#period < 360 ? `; repeats every ${this.#period}°` : '';
    setText(this.#rests.subtitle, `against kg/m³${repeats}`);
    this.#densest = (settings.fluid * shape.enclosedVolume()) / shape.volume / (1 + settings.ballast);
    this.#densities = range(0, this.#densest, DENSITIES).slice(1, -1).reverse();
    this.#dots = [];
  }

  update(experiment: Experiment, { heel, arm }: Reading): void {
    if (this.#densities.length > 0) this.#findRests(experiment);
    // The arm that it has now, which leaves the curve while the body bobs.
    this.#righting.mark(heel / DEGREE, experiment.curve && arm);
    this.#rests.mark(experiment.settings.density, this.#folded(heel));
  }

  /** A heel at the very end of the range keeps its sign. */
  #folded(heel: number): number {
    const turns = Math.round(Math.abs(heel) / DEGREE / this.#period - 0.01);
    return heel / DEGREE - this.#period * Math.sign(heel) * turns;
  }

  #findRests(experiment: Experiment): void {
    const [{ shape, settings }, half, deadline] = [experiment, this.#period / 2, performance.now() + 6];
    if (experiment.isRound) this.#densities = [];
    while (this.#densities.length > 0 && performance.now() < deadline) {
      const density = this.#densities.pop()!;
      const body = new Body(shape, experiment.loadAt(density));
      if (body.outcomeIn(settings.fluid) === 'sinks') continue;
      for (const heel of body.allRestsIn(settings.fluid).map((rest) => this.#folded(rest.heel))) {
        this.#dots.push([density, heel]);
        if (Math.abs(heel) > half - 0.01) this.#dots.push([density, heel - Math.sign(heel) * this.#period]);
      }
    }
    this.#rests.show({
      x: { from: 0, to: this.#densest, tick: tickFor(this.#densest, 5) },
      y: { from: -1.08 * half, to: 1.08 * half, tick: this.#period > 100 ? half / 2 : 15, unit: '°' },
      dots: this.#dots,
      summary: experiment.isRound
        ? 'It can rest at any heel.'
        : 'Every heel at which the shape can rest, for each density at which it floats.',
    });
  }
}
