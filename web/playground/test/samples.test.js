// The code that the exhibits show, run as plain JavaScript.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runIn } from '../../package/test/support.js';

const near = (value, share = 0.01) =>
  expect.toSatisfy((found) => Math.abs(found - value) <= share * Math.abs(value), `about ${value}`);
const over = (least) => expect.toSatisfy((found) => Math.abs(found) > least, `over ${least}`);

test.each([
  ['lab', [near(Math.PI / 4), near(Math.SQRT2 / 3)]],
  // It displaces 2.358 m², of which 1.008 m² is in the tank, 0.47 m below its middle. GM is KB + BM − KG.
  ['slack', [near(0.393 + (2.25 - 2.8 ** 3 / 12) / 2.358 - (0.75 - (1.008 * 0.47) / 2.358))]],
  ['crates', [near(0.65)]],
  ['boat', [over(0.5)]],
  ['yacht', [over(0.1)]],
  // Torricelli, for a head of 1 m, which stays so because it settles as fast as it fills.
  ['ship', [near(0.6 * 0.1 * Math.sqrt(2 * 9.81) * 10, 0.05)]],
  ['swamp', [near(2000 - 7850 * (2 - 1.98 * 0.99))]],
  // The wall-sided formula, with a GM of 0.0197 m, a BM of 0.320 m and a heeling moment of 2.4 kg·m.
  ['compare', [near(0.0495, 0.05), over(0.15)]],
  ['mesh', [near(0.8), over(0.5)]],
])('the %s sample prints what it says', (name, expected) => {
  const code = readFileSync(new URL(`../src/samples/${name}.ts`, import.meta.url), 'utf8');
  const printed = runIn(import.meta.dirname, 'node', '--input-type=module', '--eval', code);
  expect(printed.trim().split(' ').map(Number)).toEqual(expected);
});
