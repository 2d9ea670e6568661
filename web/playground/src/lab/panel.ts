import { densities } from 'metacenter';
import { choices, densitySlider, hint, legend, showCode, shownWhile, slider } from '../controls';
import { element } from '../dom';
import code from '../samples/lab?raw';
import slackCode from '../samples/slack?raw';
import type { Settings, Store } from '../settings';
import { COLORS } from './paint';

const SHAPES = {
  plank: 'Plank',
  square: 'Square',
  triangle: 'Triangle',
  hull: 'Hull',
  iceberg: 'Iceberg',
  barge: 'Slack tank',
  drawn: 'Your shape',
};

/** `sources` are the ways to a shape of one's own. */
export function controls(
  store: Store,
  pick: (shape: Settings['shape']) => void,
  sources: HTMLElement[],
): HTMLElement[] {
  const { fresh, sea } = densities();
  const shapes = choices(store, 'shape', 'Shape', SHAPES, pick);
  shownWhile(store, 'outline', ({ outline }) => outline.length > 0, shapes.lastElementChild as HTMLElement);
  const tank = element(
    'div',
    { class: 'stack' },
    slider(store, 'fill', { label: 'Tank', unit: '% full', times: 100, step: 0.01 }),
    slider(store, 'bulkheads', { label: 'Bulkheads', step: 1 }),
  );
  return [
    shapes,
    element('div', { class: 'choices' }, ...sources),
    shownWhile(store, 'shape', ({ shape }) => shape === 'barge', tank),
    densitySlider(store, 'density', ({ fluid }) => fluid),
    slider(store, 'fluid', { label: 'Fluid', unit: 'kg/m³', step: 5, named: { Fresh: fresh, Sea: sea } }),
    slider(store, 'ballast', { label: 'Ballast', unit: '% of its mass', times: 100, step: 0.05 }),
    slider(store, 'waves', { label: 'Waves', unit: 'm high', times: 2, step: 0.01 }),
    slider(store, 'drag', { label: 'Drag', unit: '×', step: 0.1 }),
    slider(store, 'gravity', {
      label: 'Gravity',
      unit: 'm/s²',
      step: 0.1,
      named: { Moon: 1.62, Earth: 9.81 },
    }),
    hint(
      'Drag the shape to carry or throw it, or drag beside it to turn it.',
      'With keys: ← → spin, ↑ ↓ A D push, space pauses. You can also drop an SVG or CSV outline here.',
    ),
    shownWhile(store, 'shape', ({ shape }) => shape !== 'barge', showCode(code)),
    shownWhile(store, 'shape', ({ shape }) => shape === 'barge', showCode(slackCode)),
  ];
}

export function letters(): HTMLElement {
  return legend([
    ['G', 'weight', COLORS.weight],
    ['B', 'buoyancy', COLORS.buoyancy],
    ['M', 'metacentre', COLORS.metacenter],
    ['GZ', 'righting arm', COLORS.arm],
  ]);
}
