import type { Vector2 } from 'metacenter';
import { range } from '../figures';
import type { Settings } from '../settings';
import { pointsOf } from './plane';

interface Preset {
  outline: Vector2[];
  /** The turn, in degrees, after which it looks the same. */
  period: number;
  settings: Partial<Settings>;
}

function skin(halfBeam: number, depth: number): Vector2[] {
  return range(-Math.PI / 2, Math.PI / 2, 24).map((angle) => ({
    x: halfBeam * Math.sign(angle) * Math.abs(Math.sin(angle)) ** 0.75,
    y: 0.6 - depth * Math.max(Math.cos(angle), 0) ** 0.7,
  }));
}

export const PRESETS: Record<Exclude<Settings['shape'], 'drawn'>, Preset> = {
  plank: {
    outline: pointsOf([-1.6, -0.25, 1.6, -0.25, 1.6, 0.25, -1.6, 0.25]),
    period: 180,
    settings: { density: 500 },
  },
  square: { outline: pointsOf([-1, -1, 1, -1, 1, 1, -1, 1]), period: 90, settings: { density: 500 } },
  triangle: {
    outline: [-30, 90, 210].map((angle) => ({
      x: 1.5 * Math.cos((angle * Math.PI) / 180),
      y: 1.5 * Math.sin((angle * Math.PI) / 180),
    })),
    period: 120,
    settings: { density: 450 },
  },
  hull: {
    outline: [...skin(1.4, 1.3), ...skin(1.3, 1.17).reverse()],
    period: 360,
    settings: { density: 2700 },
  },
  iceberg: {
    outline: pointsOf([
      0.05, -1.5, 0.42, -1.2, 0.5, -0.82, 0.86, -0.45, 0.78, 0.05, 0.95, 0.42, 0.62, 0.78, 0.5, 1.08, 0.27,
      1.16, 0, 1.5, -0.28, 1.1, -0.52, 0.95, -0.6, 0.55, -0.92, 0.22, -0.76, -0.3, -0.8, -0.68, -0.42, -1,
    ]),
    period: 360,
    settings: { density: 917, fluid: 1025 },
  },
  barge: {
    outline: pointsOf([-1.5, -0.75, 1.5, -0.75, 1.5, 0.75, -1.5, 0.75]),
    period: 360,
    settings: { density: 300 },
  },
};

/** The barge's tank: its size, and the height of its middle. */
export const HOLD = { width: 2.8, height: 0.9, y: -0.2 };
