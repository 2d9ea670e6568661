import { expect, test } from 'vitest';
import { fromFragment, toFragment } from '../src/link';
import { DEFAULTS } from '../src/settings';
import stored from './links.json';

test.each(stored)('a stored link opens whole: $fragment', ({ fragment, settings }) => {
  expect(fromFragment(fragment)).toMatchObject(settings);
});

test('settings come back from their link', () => {
  const settings = { ...DEFAULTS, shape: 'drawn', outline: [0, 0, 1.25, 0, 0, -1.001], ballast: 0.35 };
  expect(fromFragment(toFragment(settings))).toEqual(settings);
  expect(fromFragment(`${toFragment(settings)}).`)).toEqual(settings);
});

test('a link that is cut short or has a wrong letter is refused', () => {
  const whole = toFragment(DEFAULTS);
  for (let at = 2; at < whole.length; at++) {
    expect(() => fromFragment(whole.slice(0, at))).toThrow('damaged');
    expect(() =>
      fromFragment(whole.slice(0, at) + (whole[at] === 'a' ? 'b' : 'a') + whole.slice(at + 1)),
    ).toThrow('damaged');
  }
});

test('a link from the future, or with an impossible setting, says so', () => {
  expect(() => fromFragment(toFragment(DEFAULTS).replace('#1', '#2'))).toThrow('newer');
  for (const wrong of [
    { density: -1 },
    { shape: 'toString' },
    { outline: [1] },
    { constructor: true },
    { probes: 1.5 },
  ]) {
    expect(() => fromFragment(toFragment({ ...DEFAULTS, ...wrong }))).toThrow(Object.keys(wrong)[0]);
  }
});
