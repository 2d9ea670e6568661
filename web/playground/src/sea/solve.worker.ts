// The panel solver takes seconds, so it runs off the page's thread.

import { Body, init, type Load, Shape } from 'metacenter';
import { type Coefficients, type NaturalPeriods, Solver } from 'metacenter/seakeeping';

export interface Job {
  shape: Uint8Array;
  load: Load;
  periods: number[];
  headings: number[];
}

export interface Solution {
  natural: NaturalPeriods;
  rows: Coefficients[];
  model: Uint8Array;
  warnings: readonly string[];
}

async function solve({ shape, load, periods, headings }: Job): Promise<Solution> {
  await init();
  const solver = await Solver.create(
    new Body(Shape.fromBytes(shape), { ...load, fluid: 'sea' }),
    { fluid: 'sea' },
    { panels: 300 },
  );
  const rows = solver.coefficients(
    periods.filter((period) => period > solver.shortestPeriod),
    headings,
  );
  return { natural: solver.natural(), rows, model: solver.waveModel().toBytes(), warnings: solver.warnings };
}

addEventListener('message', ({ data }: MessageEvent<Job>) => {
  solve(data).then(postMessage, (error: Error) => postMessage(error.message));
});
