// The two examples, each in a browser, from the packed tarball in a folder of its own.

import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch, visit } from '../../playground/test/browser.js';
import { install, read, ROOT } from './support.js';

let browser, folder;

beforeAll(async () => {
  browser = await launch();
  // The Rapier that @react-three/rapier pins.
  folder = install(
    ['three', 'react', 'react-dom', '@react-three/fiber', '@react-three/rapier'],
    '@dimforge/rapier3d-compat@0.19.2',
  );
});

afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const SERVER = { host: '127.0.0.1', port: 0 };

async function open(example, serve, look) {
  cpSync(new URL(`web/examples/${example}`, ROOT), folder, { recursive: true });
  const server = await serve({ root: folder, logLevel: 'error', server: SERVER, preview: SERVER });
  try {
    const page = await visit(browser, server.resolvedUrls.local[0], {
      viewport: { width: 480, height: 320 },
    });
    await look(page, (text) => page.locator('output', { hasText: text }).waitFor());
    expect(page.errors).toEqual([]);
    await page.close();
  } finally {
    await server.close();
  }
}

const built = (options) => build(options).then(() => preview(options));

test('the plain example, built, splashes its crates and fires at the wave under the pointer', () =>
  open('plain', built, async (page, shows) => {
    await shows(/^30 bodies, 3\d splashes/);
    await page.mouse.click(440, 280);
    await shows(/^31 bodies/);
  }));

test("the guide's React code runs", () =>
  open(
    'react',
    (options) => {
      writeFileSync(
        join(folder, 'main.tsx'),
        /```tsx\n(.*?)```/s
          .exec(read('docs/three.md'))[1]
          .replace('console.log', 'document.querySelector("output").append'),
      );
      return built(options);
    },
    (_, shows) => shows(/^a splash at [34]\.\d+ m/),
  ));

// Only a development build of React mounts twice in strict mode.
test('the React example floats its crates in strict mode, and through unmounting', () =>
  open(
    'react',
    async (options) => (await createServer(options)).listen(),
    async (page, shows) => {
      await shows(/^(2[89]|3[0-2])%, 6[3-7]% under water, after 2 splashes/);
      await page.mouse.click(240, 280);
      await shows(/^(2[89]|3[0-2])% under water/);
      await page.mouse.click(240, 280);
      await shows(/, 6[3-7]% under water, after 3 splashes/);
    },
  ));
