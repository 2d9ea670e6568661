import { densities } from 'metacenter';
import { choices, densitySlider, hint, slider } from '../controls';
import { element } from '../dom';
import { fixed, percent } from '../figures';
import type { Settings, Store } from '../settings';
import { COLORS } from './paint';

export function controls(store: Store, pick: (shape: Settings['shape']) => void): HTMLElement[] {
  const { fresh, sea } = densities();
  const shapes = {
    plank: 'Plank',
    square: 'Square',
    triangle: 'Triangle',
    hull: 'Hull',
    iceberg: 'Iceberg',
    drawn: 'Draw your own',
  };
  return [
    choices(store, 'shape', 'Shape', shapes, pick),
    densitySlider(store, 'density'),
    slider(store, 'fluid', {
      label: 'Fluid',
      step: 5,
      say: (density) => `${density} kg/m³`,
      named: { Fresh: fresh, Sea: sea },
    }),
    slider(store, 'ballast', {
      label: 'Ballast',
      step: 0.05,
      say: (share) => `${percent(share)} of its mass`,
    }),
    slider(store, 'waves', {
      label: 'Waves',
      step: 0.01,
      say: (amplitude) => `${fixed(2 * amplitude, 2)} m high`,
    }),
    slider(store, 'drag', { label: 'Drag', step: 0.1, say: (factor) => `× ${fixed(factor, 1)}` }),
    slider(store, 'gravity', {
      label: 'Gravity',
      step: 0.1,
      say: (gravity) => `${gravity} m/s²`,
      named: { Moon: 1.62, Earth: 9.81 },
    }),
    hint(
      'Drag the shape to carry or throw it, or drag beside it to turn it. With keys: ← → spin, ↑ ↓ A D push, space pauses. You can also drop an SVG or CSV outline here.',
    ),
  ];
}

export function legend(): HTMLElement {
  const entries = [
    ['G', 'weight', COLORS.weight],
    ['B', 'buoyancy', COLORS.buoyancy],
    ['M', 'metacentre', COLORS.metacenter],
    ['GZ', 'righting arm', COLORS.arm],
  ];
  const entry = ([letter, name, color]: string[]): HTMLElement =>
    element('span', {}, element('b', { style: `color: ${color}` }, letter), name);
  return element('div', { class: 'legend' }, ...entries.map(entry));
}
