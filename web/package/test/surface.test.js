import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch, visit } from '../../playground/test/browser.js';

let browser, server, page;

beforeAll(async () => {
  const root = fileURLToPath(new URL('page', import.meta.url));
  server = await (
    await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  browser = await launch();
  page = await visit(browser, server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.boatColors);
});

afterAll(() => Promise.all([browser.close(), server.close()]));

const sea = { significantHeight: 1.5, peakPeriod: 6, direction: 1, seed: 7 };
const steep = [{ amplitude: 0.8, wavelength: 12, steepness: 0.8, direction: -0.6, phase: 2 }];

test.each([
  ['a random sea', { sea }, 12.3, 0, 0],
  ['a Gerstner wave on a sea, partway up their ramp', { sea, waves: steep, ramp: 10 }, 6, 0, 0],
  [
    'a Gerstner wave on a sea, in shallow, raised water',
    { sea, waves: steep, depth: 6, level: 1.5 },
    5,
    0,
    0,
  ],
  [
    'a sea on a current, 100 km away and 10 days on',
    { sea, current: { x: 0.7, y: 0, z: -0.2 } },
    864_000,
    1e5,
    -3e4,
  ],
])("the shader's heights are the physics' to 1 mm in %s", async (_, ...scene) => {
  const samples = await page.evaluate((scene) => window.heights(...scene), scene);
  const drawn = samples.map((sample) => sample.drawn);
  expect(Math.max(...drawn) - Math.min(...drawn)).toBeGreaterThan(0.4);
  expect(Math.max(...samples.map((sample) => Math.abs(sample.drawn - sample.physics)))).toBeLessThan(1e-3);
  expect(page.errors).toEqual([]);
});

test('the water is not drawn inside a boat until the boat is swamped', async () => {
  expect(await page.evaluate(() => window.boatColors(0))).toEqual(['boat', 'water']);
  expect(await page.evaluate(() => window.boatColors(9))).toEqual(['water', 'water']);
});
