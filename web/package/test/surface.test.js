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
  browser = await launch([
    '--enable-unsafe-swiftshader',
    '--enable-unsafe-webgpu',
    '--use-webgpu-adapter=swiftshader',
    '--enable-features=Vulkan',
  ]);
  page = await visit(browser, server.resolvedUrls.local[0]);
  await page.waitForFunction(() => window.boatColors);
});

afterAll(() => Promise.all([browser.close(), server.close()]));

const sea = { significantHeight: 1.5, peakPeriod: 6, direction: 1, seed: 7 };
const steep = [{ amplitude: 0.8, wavelength: 12, steepness: 0.8, direction: -0.6, phase: 2 }];

const blend = {
  sea: { ...sea, peakPeriod: 8 },
  level: 0.5,
  blend: { from: { sea, waves: steep }, start: 600, seconds: 10 },
};

async function expectDrawn(name, args, range, tolerance) {
  const samples = await page.evaluate(([name, args]) => window[name](...args), [name, args]);
  const drawn = samples.map((sample) => sample.drawn);
  expect(Math.max(...drawn) - Math.min(...drawn)).toBeGreaterThan(range);
  expect(Math.max(...samples.map((sample) => Math.abs(sample.drawn - sample.physics)))).toBeLessThan(
    tolerance,
  );
  expect(page.errors).toEqual([]);
}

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
  ['changing weather', blend, 604, 50, 0],
  ['a height function', null, 2, 7, -3],
])("the drawn heights are the physics' to 1 mm in %s", (_, ...scene) =>
  expectDrawn('heights', [false, ...scene], 0.4, 1e-3),
);

test("under WebGPURenderer the drawn heights are the physics' too, from the first frame", () =>
  expectDrawn('heights', [true, { sea: { ...sea, waveCount: 4 }, waves: steep }, 6, 100, -30], 0.4, 1e-3));

test.each([
  ['waves under WebGLRenderer', false, false],
  ['a height function under WebGLRenderer', false, true],
  ['waves under WebGPURenderer', true, false],
  ['a height function under WebGPURenderer', true, true],
])("a material with a normal map is shaded by Lambert's law on %s", (_, ...scene) =>
  expectDrawn('shading', scene, 0.4, 0.01),
);

test('spray is not painted over', async () => {
  expect(await page.evaluate(() => window.sprayColor())).toEqual([1, 0, 0, 1]);
});

test('a boat has only its own water inside it, up to the level of that', async () => {
  const colors = (aboard) => page.evaluate((aboard) => window.boatColors(aboard), aboard);
  expect(await colors(0)).toEqual(['boat', 'boat', 'water']);
  expect(await colors(0.02)).toEqual(['water', 'boat', 'water']);
  expect(await colors(Infinity)).toEqual(['water', 'water', 'water']);
});

test('a page that forbids WebAssembly is told what to allow', async () => {
  const strict = await browser.newPage();
  await strict.route(page.url(), async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      headers: { ...response.headers(), 'content-security-policy': "script-src 'self'" },
    });
  });
  await strict.goto(page.url());
  while (!(await strict.evaluate(() => 'sprayColor' in window))) await strict.waitForTimeout(50);
  await expect(strict.evaluate(() => window.sprayColor())).rejects.toThrow("add 'wasm-unsafe-eval'");
});
