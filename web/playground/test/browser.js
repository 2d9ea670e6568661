import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function launch(args = ['--enable-unsafe-swiftshader']) {
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: [...QUIET, ...args] });
}

/** Serves the built playground on a free port of this machine. */
export async function serve() {
  const root = fileURLToPath(new URL('..', import.meta.url));
  const server = await preview({ root, logLevel: 'error', preview: { host: '127.0.0.1', port: 0 } });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** With less motion asked for, the playground starts paused, and draws only when something changes. */
export async function visit(browser, url, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(120_000);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  await page.goto(url);
  return page;
}

export async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
}

/** Waits for the next frame, and for the simulation to catch up. */
export async function drawn(page) {
  const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await page.locator('.verdict').waitFor();
  await page.evaluate(frames);
  await page.locator('.transport[aria-busy=false]').waitFor({ state: 'attached' });
  await page.evaluate(frames);
}

export async function skip(page, tens) {
  // All at once, because a real press waits for several frames, and WebGL may be drawn in software.
  await page
    .getByRole('button', { name: 'Skip 10 s' })
    .evaluate((button, tens) => Array.from({ length: tens }, () => button.click()), tens);
  await drawn(page);
  return page.locator('.verdict').textContent();
}
