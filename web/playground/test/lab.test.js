// What the 2D page shows, and that its picture, its words and its charts agree.

import { expect, test } from 'vitest';
import { drawn, press, skip } from './browser.js';
import { drop, MARKS, open, page, patchOf, PHONE, seen, touch, type } from './screen.js';

const svg = (shapes) => `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200">${shapes}</svg>`;
const chosen = (name) => page.getByRole('button', { name, pressed: true }).waitFor();
const focused = () => page.evaluate(() => document.activeElement.textContent);

/** The righting arm at the chart's dot, by the chart's own labels. */
function charted() {
  return page
    .locator('.chart svg')
    .first()
    .evaluate((chart) => {
      const labels = [...chart.querySelectorAll('[text-anchor=end]')];
      const [[low, bottom], [high, top]] = [labels[0], labels.at(-1)].map((label) => [
        Number(label.textContent.replace('−', '-')),
        label.getAttribute('y') - 4,
      ]);
      return (
        low +
        ((high - low) * (chart.querySelector('.now circle').getAttribute('cy') - bottom)) / (top - bottom)
      );
    });
}

test.each([
  ['a desktop', undefined],
  ['a phone', PHONE],
])('on %s, each stop of the tour shows what it names', async (_, size) => {
  await open(undefined, size);
  await press(page, 'Take the tour: why things float');
  await page.getByRole('button', { name: 'Play' }).waitFor();
  await press(page, 'Next');
  const clipping = await seen(MARKS);
  expect([clipping.B, clipping.G, clipping.arm]).not.toContain(null);
  expect(clipping.M).toBe(null);
  await press(page, 'Next');
  const tilted = await skip(page, 0);
  for (const tens of [0, 2]) {
    await skip(page, tens);
    const { M, G } = await seen(MARKS);
    expect(M.y).toBeLessThan(G.y - 0.2);
  }
  await press(page, 'Reset');
  expect(await skip(page, 0)).toBe(tilted);
  await press(page, 'Next');
  const level = await seen(MARKS);
  expect(level.M.y).toBeGreaterThan(level.G.y);
  expect(await skip(page, 4)).toMatch(/^At rest at 45.0°/);
  // Both charts have it heeled the same way.
  const [heeled, rests] = await page.evaluate(() =>
    [...document.querySelectorAll('.now circle')].map((dot) => [
      dot.getAttribute('cx') / dot.ownerSVGElement.clientWidth,
      Number(dot.getAttribute('cy')),
    ]),
  );
  expect([heeled[0] > 0.55, rests[1] < 30]).toEqual([true, true]);
  await type('Density', 847);
  expect(await skip(page, 9)).toMatch(/^At rest at (0|90).0°, 85% under. Stable/);
  await page.keyboard.press('Escape');
  expect(await focused()).toBe('Take the tour: why things float');
});

test('a slack tank takes its free surface from the GM, and a bulkhead gives three quarters of that back', async () => {
  await open({ shape: 'barge', density: 300 });
  // It displaces 2.358 m² with a GM of 0.798 m, and the tank's b³/12 is 1.829 m³.
  expect(await skip(page, 12)).toMatch(
    /M is 0.80 m above G, but free surface takes 0.78 m of that, and leaves 0.02 m/,
  );
  await type('Bulkheads', 1);
  expect(await skip(page, 4)).toMatch(/M is 0.80 m above G, but free surface takes 0.19 m/);
  expect((await seen({ liquid: patchOf('74,169,189') })).liquid.count).toBeGreaterThan(2000);
});

test('in waves, the chart, the picture and the words give the same arm', async () => {
  await open({ shape: 'plank', waves: 0.4 });
  for (const key of ['ArrowRight', 'ArrowLeft']) {
    await skip(page, 1);
    for (let count = 0; count < 8; count++) await page.locator('canvas').press(key);
    const [, said] = /to the wave: an arm of ([\d.]+) m turns it back/.exec(await skip(page, 0));
    const [dot, { G, arm }] = [await charted(), await seen(MARKS)];
    expect(dot).toBeCloseTo(key === 'ArrowRight' ? said : -said, 1.8);
    expect(Math.sign(arm.x - G.x)).toBe(Math.sign(dot));
  }
});

test('any density can be typed, and a body as dense as the water hovers clear of the floor', async () => {
  await open();
  await type('Density', 650);
  expect(await skip(page, 5)).toMatch(/65% under/);
  await type('Density', 9000);
  expect(await skip(page, 0)).toMatch(/65% under/);
  await type('Density', 1000);
  expect(await skip(page, 3)).toBe('It hovers: it weighs just what it displaces.');
  await type('Density', 1500);
  expect(await skip(page, 2)).toMatch(/^It is on the floor, which bears 33%/);
  const { floor, G } = await seen(MARKS);
  expect(floor.y).toBeGreaterThan(G.y);
});

test('a dropped outline keeps its shape, and an error clears', async () => {
  await open();
  await drop(['bad.svg', 'not a drawing']);
  await page.locator('#notice', { hasText: 'bad.svg' }).waitFor();
  const hulls = '<circle cx="40" cy="120" r="30"/><circle cx="160" cy="120" r="30"/>';
  await drop([
    'twin.svg',
    svg(`${hulls}<rect x="20" y="80" width="160" height="25"/><rect x="75" y="40" width="50" height="45"/>`),
  ]);
  await chosen('Your shape');
  expect(await skip(page, 4)).toMatch(/^At rest at 0.0°/);
  expect(await page.getByText('bad.svg').count()).toBe(0);
});

test('a circle rests at any heel, and as ice it is aground', async () => {
  await open();
  await page.getByLabel('Open a file').setInputFiles({
    name: 'log.svg',
    mimeType: 'image/svg+xml',
    buffer: Buffer.from(svg('<circle cx="99" cy="99" r="90"/>')),
  });
  await chosen('Your shape');
  expect(await skip(page, 4)).toMatch(/50% under. Neutral/);
  await page.getByText('It can rest at any heel.').waitFor();
  expect((await page.locator('.chart .curve').boundingBox()).height).toBeLessThan(10);
  await press(page, 'Ice');
  // A circle of radius 2 in 3 of water has 80.4% under, which lifts 87.7% of its weight.
  expect(await skip(page, 3)).toMatch(/^It is on the floor, which bears 12%/);
});

test('a drawing outlasts a preset, Float it can be read, and Cancel gives the focus back', async () => {
  await open({ shape: 'drawn', outline: [-1, -0.2, 1, -0.2, 1, 0.2, -1, 0.2] });
  await press(page, 'Take the tour: why things float');
  await press(page, 'Hull');
  expect(await page.locator('.tour').count()).toBe(0);
  // At the density of the hull's metal it would sink.
  await press(page, 'Your shape');
  expect(await skip(page, 3)).toMatch(/M is 1.57 m above G/);
  await press(page, 'Draw your own');
  const colors = await page
    .getByRole('button', { name: 'Float it' })
    .evaluate((it) => [getComputedStyle(it).color, getComputedStyle(it).backgroundColor]);
  expect(colors).toEqual(['rgb(255, 255, 255)', 'rgb(18, 41, 58)']);
  await press(page, 'Cancel');
  expect(await focused()).toBe('Draw your own');
});

test('with less motion asked for, nothing moves until a finger drags it, and never into the floor', async () => {
  await open({ shape: 'plank' }, PHONE);
  const before = await seen(MARKS);
  expect(await seen(MARKS)).toEqual(before);
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  const from = { x: x + before.G.x * width, y: y + before.G.y * height };
  await touch(
    [0, 20, 100, 300].map((down) => ({ x: from.x, y: from.y + down })),
    () => drawn(page),
  );
  expect(await skip(page, 0)).toMatch(/^It is wholly under/);
  const { sand, G } = await seen({ ...MARKS, sand: patchOf('182,166,126') });
  expect(G.y).toBeLessThan(sand.y);
  expect(await skip(page, 3)).toMatch(/^At rest/);
});

test('a link to a capsized shape opens capsized', async () => {
  await open({ shape: 'barge', density: 300, fill: 0, heel: 175 });
  const verdict = await skip(page, 3);
  expect(verdict).toMatch(/^At rest at 180.0°/);
  await press(page, 'Copy link');
  await page.reload();
  expect(await skip(page, 3)).toBe(verdict);
});
