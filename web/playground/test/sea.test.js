// What the 3D page shows.

import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { drawn, press, skip } from './browser.js';
import { drop, open, page, patchOf, PHONE, seen, touch, type } from './screen.js';

const RED = 'at()[0] > 1.6 * at()[1] && at()[0] > 90';
const WOOD = 'at()[0] > at()[2] + 50';
/** Near white, beside the dark blue that lies well below the horizon. */
const FOAM = 'Math.min(...at()) > 160 && at()[2] > at()[0] && at(0, 7)[0] < 70';
const calm = (exhibit, more, options) => open({ view: 'sea', exhibit, seaHeight: 0, ...more }, options);
const example = (name) => readFileSync(new URL(`../../../examples/shapes/${name}`, import.meta.url), 'utf8');
const caption = (text) => page.locator('.verdict', { hasText: text }).waitFor();
const figures = () => page.locator('dl').textContent();

function box(length, height, beam, faces = 6) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${length * (bits & 1)} ${height * ((bits >> 1) & 1)} ${beam * (bits >> 2)}`,
  );
  return [
    ...corners,
    ...['1 5 7 3', '2 4 8 6', '1 2 6 5', '1 3 4 2', '5 6 8 7', '3 7 8 4']
      .slice(0, faces)
      .map((face) => `f ${face}`),
  ].join('\n');
}

function expectInTheMiddle(spot) {
  expect(Math.hypot(spot.x - 0.5, spot.y - 0.5)).toBeLessThan(0.25);
}

test('after a slider has been dragged, the keys take the boat onto the plane and round a circle, and it anchors', async () => {
  await calm('boat');
  await page.getByRole('slider', { name: 'Direction' }).click();
  const direction = await page.getByRole('spinbutton', { name: 'Direction' }).inputValue();
  await page.keyboard.down('ArrowUp');
  expect(await skip(page, 2)).toMatch(
    /^[23]\d.\d knots, trimmed \d.\d° bow up, planing: speed lifts [5-9]\d%/,
  );
  expect(await page.getByRole('spinbutton', { name: 'Direction' }).inputValue()).toBe(direction);
  await page.keyboard.down('ArrowLeft');
  // One that spun on the spot would make no way.
  expect(parseFloat(await skip(page, 2))).toBeGreaterThan(10);
  const { hull, foam } = await seen({ hull: RED, foam: FOAM });
  expectInTheMiddle(hull);
  expect(foam.count).toBeGreaterThan(100);
  for (const key of ['ArrowUp', 'ArrowLeft']) await page.keyboard.up(key);
  await skip(page, 2);
  await press(page, 'Drop anchor');
  await page.keyboard.down('s');
  expect(await skip(page, 4)).toMatch(/^0.\d knots.*at anchor/);
});

test('a boat that backs into a steep sea is lost, and says so', async () => {
  await open({ view: 'sea', exhibit: 'boat', seaHeight: 2, seaPeriod: 3.5, seaDirection: 0 });
  await page.keyboard.down('s');
  expect(await skip(page, 9)).toMatch(/^It has (sunk|capsized). Press Reset/);
  await page.keyboard.up('s');
  await press(page, 'Reset');
  await caption('knots');
});

test('on a phone the pad drives the boat, and covers no button', async () => {
  await calm('boat', {}, PHONE);
  const [pad, transport] = await Promise.all(
    ['.pad', '.transport'].map((part) => page.locator(part).boundingBox()),
  );
  expect([pad.y + pad.height <= transport.y, transport.x + transport.width <= 320]).toEqual([true, true]);
  const hold = (down) => touch([{ x: pad.x + pad.width / 2, y: pad.y + down }], () => skip(page, 1));
  expect(await hold(70)).toMatch(/^[1-9].\d knots astern/);
  expect(parseFloat(await hold(20))).toBeGreaterThan(10);
});

test('the yacht makes way against the wind, heeled, with its sails in view', async () => {
  await calm('yacht');
  const [, speed, heel, wind] = /^(.*) knots, heeled (\d+)°, with the wind (\d+)° off the starboard/.exec(
    await skip(page, 3),
  );
  expect([speed > 2, heel > 3, wind < 90]).toEqual([true, true, true]);
  expect((await seen({ sails: WOOD })).sails.count).toBeGreaterThan(2000);
});

test('a holed ship shows its forces, its hole and its water, can be saved, and says when it has sunk', async () => {
  await calm('ship', { showForces: true });
  const arrows = await seen({
    weight: 'at()[0] > at()[2] + 60',
    lift: 'at()[1] > at()[2] && at()[1] > at()[0] + 60',
  });
  expect(arrows.lift.y).toBeLessThan(arrows.weight.y);
  expect(await page.locator('.key').innerText()).toMatch(/weight.*buoyancy/s);
  await page.getByLabel('Show the forces').uncheck();
  await press(page, 'Hole it');
  // Torricelli: 0.6 × 0.2 m² × √(2g × 0.7 m) for 10 s is 4.6 t, and a little more as it settles.
  expect(await skip(page, 1)).toMatch(/^Open to the sea by 0.2 m², with [45],\d+ kg aboard/);
  const { hole, water } = await seen({
    hole: patchOf('255,64,32'),
    water: 'at()[1] > at()[0] + 80 && at()[1] > 170',
  });
  expect([hole.count > 20, water.count > 300]).toEqual([true, true]);
  await press(page, 'Plug the holes');
  await press(page, 'Pump it out');
  expect(await skip(page, 1)).toBe('Watertight, with no water aboard');
  for (let count = 0; count < 5; count++) await press(page, 'Hole it');
  expect(await skip(page, 6)).toMatch(/^It has sunk/);
});

test('the steel boat carries what it says that it can, and its wreck stays in view', async () => {
  await calm('swamp');
  for (let count = 0; count < 7; count++) {
    await press(page, 'Load 500 kg');
    await skip(page, 1);
  }
  expect(await skip(page, 1)).toMatch(/with 3,500 kg of cargo. .* it can carry 3,79\d kg/);
  await press(page, 'Load 500 kg');
  expect(await skip(page, 3)).toMatch(/^Swamped, and sunk under 4,000 kg/);
  expect(await page.getByRole('button', { name: 'Load 500 kg' }).isDisabled()).toBe(true);
  expectInTheMiddle((await seen({ cargo: 'at()[0] > at()[1] + 10' })).cargo);
});

test('probes are drawn, and are plainly wrong in a calm', async () => {
  await calm('compare');
  const [, probed, exact] = /\((.*)° off\) with probes, and .* \((.*)° off\) with the exact/.exec(
    await skip(page, 9),
  );
  expect([probed > 5, exact < 0.3]).toEqual([true, true]);
  expect((await seen({ probes: RED })).probes.x).toBeLessThan(0.5);
  await expect.poll(async () => (await figures()).match(/[\d.]+ µs/g), { timeout: 60_000 }).toHaveLength(2);
});

test('crates stay in view for two minutes, a Skip ends with its exhibit, and a thousand show their step time', async () => {
  await open({ view: 'sea' });
  await skip(page, 12);
  expectInTheMiddle((await seen({ crates: WOOD })).crates);
  await press(page, 'Add 1,000');
  expect(await skip(page, 0)).toBe('1,014 crates');
  await press(page, 'Step');
  expect(await skip(page, 0)).toMatch(/^1,014 crates · [\d.]+ ms a step/);
  await page.evaluate(() =>
    ['Skip 10 s', 'Drive a boat'].forEach((name) =>
      [...document.querySelectorAll('button')].find((it) => it.textContent === name).click(),
    ),
  );
  await caption('knots');
  expect(await skip(page, 0)).toBe('0.0 knots, trimmed 0.0° bow up');
});

test('only a crate that is denser than the sea is red', async () => {
  await calm('crates', { crateDensity: 1010, crateSize: 2 });
  await skip(page, 1);
  const reds = async () => (
    await press(page, 'Drop a crate'),
    (await seen({ red: 'at()[0] > 1.8 * at()[1]' })).red?.count ?? 0
  );
  const lighter = await reds();
  await type('Density', 1030);
  expect(await reds()).toBeGreaterThan(lighter + 1000);
});

test('a mesh takes a waterline or a mass, shows its warnings, and scales the figures of the sea', async () => {
  await open({ view: 'sea', exhibit: 'mesh', meshDensity: 900 });
  await drop(['open.obj', box(36, 9, 25.5, 5)]);
  await page.locator('.warnings', { hasText: 'single skin' }).waitFor();
  expect(await page.locator('.warnings').textContent()).toContain('the file gives no unit');
  // Its diagonal is ten times that of the scene.
  expect(await page.getByRole('spinbutton', { name: 'Wave height' }).inputValue()).toBe('6');
  await page.getByText('Repairs (').click();
  expect(await page.locator('details li').first().innerText()).toMatch(/hole|open/);
  await press(page, 'Waterline');
  await type('Above its lowest point', 10);
  await page.locator('.problem', { hasText: 'it is only 9 m high' }).waitFor();
  await type('Above its lowest point', 3);
  await caption('open.obj is 33% under water');
  expect(await figures()).toContain('Mass2,820 tRestsUprightDraft3 m');
  await press(page, 'Mass');
  await type('Mass', 1e7);
  await page.getByText('It outweighs what it can displace').waitFor();
  expect(await page.locator('.panel .chart').count()).toBe(0);
});

test('a mesh that is unstable upright says which pose each figure is for', async () => {
  await calm('mesh', { meshDensity: 512.5, units: 'mm' });
  await drop(['log.obj', box(60, 20, 20)]);
  await caption('log.obj is 50% under water');
  // A square of side a has a GM of −a/12 when level, and of √2·a/6 on its corner.
  expect(await figures()).toContain(
    'Mass12.3 gGM upright−1.67 mm, so upright is unstableRests45.0° from uprightDraft at rest14.1 mmGM at rest4.71 mm',
  );
  await drop(['next.obj', box(4, 1, 2)]);
  await caption('next.obj');
  expect(await figures()).toContain('Length4 mBeam2 mHeight1 m');
});

test('a bad file loses nothing, and each mistake names its cure', async () => {
  await calm('mesh');
  await drop(['one.obj', box(4, 1, 2)], ['two.obj', box(1, 1, 1)]);
  await page.getByText('two.obj was left out').waitFor();
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri: 'hull.bin', byteLength: 36 }],
  };
  await drop(['hull.gltf', JSON.stringify(gltf)]);
  await page.locator('.problem', { hasText: '`hull.bin` too; drop or choose both files together' }).waitFor();
  expect(await skip(page, 0)).toBe('one.obj is 49% under water');
  expectInTheMiddle((await seen({ mesh: WOOD })).mesh);
  await page
    .getByLabel('Drop or choose a mesh file')
    .setInputFiles({ name: 'a.csv', mimeType: 'text/csv', buffer: Buffer.from(example('iceberg.csv')) });
  await page.getByRole('button', { name: 'Your shape', pressed: true }).waitFor();
});

test('a solved mesh shows its response beside the hull, with the present period marked', async () => {
  await open({ view: 'sea', exhibit: 'mesh', seaPeriod: 9 });
  await drop(['barge.obj', box(4, 1, 1.803)]);
  await press(page, 'Solve for waves');
  await page.getByText('Period of heave').waitFor();
  await drawn(page);
  const heave = page.locator('.charts .chart').first();
  const middleOf = async (part) =>
    part.boundingBox().then(({ x, y, width, height }) => [x + width / 2, y + height / 2]);
  // In a long wave it rises with the surface.
  const [long, one] = await Promise.all(
    [heave.locator('.now circle'), heave.getByText('1', { exact: true })].map(middleOf),
  );
  expect(Math.abs(long[1] - one[1])).toBeLessThan(4);
  // The marker is at 9 s by the chart's own labels, though the chart was first drawn while it was hidden.
  const [[zero], [five]] = await Promise.all(
    ['0 s', '5 s'].map((text) => middleOf(heave.getByText(text, { exact: true }))),
  );
  expect((5 * (long[0] - zero)) / (five - zero)).toBeCloseTo(9, 0.5);
  // The sea can be tuned to the body.
  await type('Period', /Period of heave([\d.]+)/.exec(await figures())[1]);
  await drawn(page);
  const [tuned, curve] = [
    await middleOf(heave.locator('.now circle')),
    await heave.locator('.curve').boundingBox(),
  ];
  expect([tuned[0] < long[0] - 30, tuned[1] < curve.y + 0.25 * curve.height]).toEqual([true, true]);
  // The steepest sea is 2 m high at 3.5 s, and its length goes with the square of its period.
  await type('Period', 1.4);
  expect(Number(await page.getByRole('spinbutton', { name: 'Wave height' }).inputValue())).toBeCloseTo(
    0.32,
    1.5,
  );
  expectInTheMiddle((await seen({ mesh: WOOD })).mesh);
});

test('every exhibit shows the code that is run as its sample', async () => {
  await calm('crates');
  const names = {
    Crates: 'crates',
    'Drive a boat': 'boat',
    'Sail a yacht': 'yacht',
    'Hole a ship': 'ship',
    'Swamp a boat': 'swamp',
    'Probes or exact': 'compare',
    'Your mesh': 'mesh',
    Stability: 'lab',
    'Slack tank': 'slack',
  };
  for (const [name, sample] of Object.entries(names)) {
    await press(page, name);
    await expect
      .poll(() => page.locator('.panel div:not([hidden]) > dialog pre').textContent(), { timeout: 60_000 })
      .toBe(readFileSync(new URL(`../src/samples/${sample}.ts`, import.meta.url), 'utf8'));
  }
  await press(page, 'Show the code');
  expect(await page.locator('pre:visible').evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
});
