// The water that the settings ask for.

import type { WaterOptions } from 'metacenter';
import { DEGREE } from '../figures';
import type { Settings, Store } from '../settings';
import type { Exhibit } from './exhibit';

/** Short waves to catch the light, as wavelength and angle to the sea. They lift the bodies too. */
const RIPPLES = [
  [3.1, 0.9],
  [2.3, -0.7],
  [1.7, 0.25],
  [1.13, -1.3],
  [0.83, 1.7],
];
/** The height over the square of the period, for a sea that is about a tenth as high as its waves are long. */
const STEEPEST = 2 / 3.5 ** 2;

/** A shorter period lowers the sea, and a greater height lengthens it, so that it is never too steep to exist. */
export function limitSteepness(store: Store): void {
  const isTooSteep = (): boolean => store.now.seaHeight > STEEPEST * store.now.seaPeriod ** 2 * (1 + 1e-9);
  const lower = (): void => {
    if (isTooSteep()) store.set({ seaHeight: Math.floor(100 * STEEPEST * store.now.seaPeriod ** 2) / 100 });
  };
  store.watch(['seaPeriod'], lower);
  store.watch(['seaHeight'], () => {
    if (isTooSteep())
      store.set({ seaPeriod: Math.ceil(10 * Math.sqrt(store.now.seaHeight / STEEPEST)) / 10 });
  });
  lower();
}

/** The sea is scaled with the exhibit, by Froude's law. */
export function waterOf(
  { seaHeight, seaPeriod, seaDirection }: Settings,
  { scale = 1, wind, ramp }: Exhibit,
): WaterOptions {
  const [significantHeight, peakPeriod] = [seaHeight * scale, seaPeriod * Math.sqrt(scale)];
  const direction = seaDirection * DEGREE;
  const waves = RIPPLES.map(([wavelength, turn]) => ({
    wavelength: wavelength * scale,
    amplitude: 0.0075 * wavelength * scale * Math.min(1, 2 * seaHeight),
    direction: direction + turn,
    steepness: 1,
  }));
  return {
    fluid: 'sea',
    wind,
    ramp,
    waves,
    sea: { significantHeight, peakPeriod, direction, waveCount: 11 },
  };
}
