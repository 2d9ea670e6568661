import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { drawn, launch, press, skip } from './browser.js';
import { drop, goTo, linkTo, MARKS, open, page, seen, site, SMALL } from './screen.js';

test('the half-dense square turns to 45°, and lies flat when it is ice', async () => {
  await open();
  // On its corner, GM is √2/6 of its side of 2 m.
  expect(await skip(page, 4)).toBe('At rest at 45.0°, 50% under. Stable: M is 0.47 m above G.');
  await press(page, 'Ice');
  await press(page, 'Reset');
  expect(await skip(page, 6)).toMatch(/^At rest at 0.0°, 92% under/);
  await press(page, 'Steel');
  expect(await skip(page, 1)).toMatch(/^It is on the floor, which bears 87% of its weight/);
});

test('an outline drawn in one stroke comes to rest, and its link brings it back', async () => {
  await open({ density: 700 });
  await press(page, 'Draw your own');
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  // A lumpy loop that overshoots its start, as a hand does.
  for (let angle = 0; angle < 6.7; angle += 0.15) {
    const radius = 1 + 0.12 * Math.sin(3 * angle) + 0.1 * Math.cos(angle / 2 + 0.3);
    await page.mouse.move(
      x + width / 2 + 110 * radius * Math.cos(angle),
      y + height / 2 + 55 * radius * Math.sin(angle),
    );
    if (angle === 0) await page.mouse.down();
  }
  await page.mouse.up();
  const verdict = await skip(page, 6);
  expect(verdict).toMatch(/^At rest at .*, 70% under. Stable/);
  await press(page, 'Copy link');
  await page.reload();
  expect(await skip(page, 6)).toBe(verdict);
  expect(await page.getByRole('button', { name: 'Your shape' }).getAttribute('aria-pressed')).toBe('true');
});

test('an outline can be drawn and turned with the keyboard alone', async () => {
  await open();
  await page.getByRole('button', { name: 'Draw your own' }).press('Enter');
  for (const [key, times] of [
    ['Right', 10],
    ['Up', 2],
    ['Left', 10],
    ['Down', 0],
  ]) {
    await page.keyboard.press('Space');
    for (let count = 0; count < times; count++) await page.keyboard.press(`Arrow${key}`);
  }
  await page.keyboard.press('Enter');
  // A plank of 2 × 0.4 m, half under: BM is 4 / 2.4, and BG is 0.1.
  expect(await skip(page, 3)).toBe('At rest at 0.0°, 50% under. Stable: M is 1.57 m above G.');
  await page.locator('canvas').focus();
  for (let count = 0; count < 4; count++) await page.keyboard.press('ArrowRight');
  expect(await skip(page, 0)).toMatch(/^Heeled 10°: an arm of .* turns it back/);
});

test('the shape can be carried out of the water', async () => {
  await open({ shape: 'plank' }, { ...SMALL, reducedMotion: 'no-preference' });
  const { x, y, width, height } = await page.locator('canvas').boundingBox();
  await press(page, 'Skip 10 s');
  await page.getByText('At rest').first().waitFor();
  await page.mouse.move(x + width / 2, y + height * (await seen(MARKS)).G.y);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 10, { steps: 4 });
  await page.locator('.verdict', { hasText: 'In the air' }).waitFor();
  await page.mouse.up();
  expect(await skip(page, 3)).toMatch(/^At rest/);
});

test('the tour walks round the outline, and fits a phone', async () => {
  await open(undefined, { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true });
  await press(page, 'Take the tour: why things float');
  expect(await skip(page, 3)).toMatch(/^At rest at 0.0°, 70% under/);
  await press(page, 'Next');
  for (const kind of ['goes in', 'is wet at both ends', 'comes out', 'is dry at both ends']) {
    await drawn(page);
    expect(await page.locator('.tour b').textContent()).toContain(kind);
    await press(page, 'Next edge');
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test('a dropped file floats, and shows its draft, its GM and its righting curve', async () => {
  await open({ seaHeight: 0, meshDensity: 410 });
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${4 * (bits & 1)} ${(bits >> 1) & 1} ${2 * (bits >> 2)}`,
  );
  await drop([
    '<b>barge.obj',
    `${corners.join('\n')}\nf 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7\n`,
  ]);
  await page.locator('dl').waitFor();
  expect(await skip(page, 3)).toBe('<b>barge.obj is 40% under water');
  // BM is 2² / (12 × 0.4), and BG is 0.3.
  expect(await page.locator('dl').textContent()).toContain('Draft0.4 mGM0.533 m');
  expect((await page.locator('.chart .curve').getAttribute('d')).split('L')).toHaveLength(61);
});

test('a dropped outline floats on the 2D page', async () => {
  await open({ view: 'sea', density: 250 });
  await drop(['plank.csv', 'x,y\n0,0\n40,0\n40,5\n0,5\n']);
  await page.getByRole('button', { name: 'Your shape', pressed: true }).waitFor();
  expect(await skip(page, 3)).toMatch(/^At rest at 0.0°, 25% under/);
});

test('a bad file gets the message that the command gives', async () => {
  await open({ view: 'sea', exhibit: 'mesh' });
  const folder = mkdtempSync(join(tmpdir(), 'metacenter-'));
  const dinghy = readFileSync(new URL('../../../examples/shapes/dinghy.obj', import.meta.url), 'utf8');
  const files = {
    'nan.obj': dinghy.replace('v -1.5 ', 'v nan '),
    'cut.stl': 'solid a\nfacet normal 0',
    'a.txt': 'a',
    'sheet.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3',
  };
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text);
    const { stderr } = spawnSync(process.env.METACENTER_COMMAND, ['inspect', name], {
      cwd: folder,
      encoding: 'utf8',
    });
    await drop([name, text]);
    const shown = await page.locator('.problem', { hasText: name }).textContent();
    expect(`error: ${shown}\n`).toBe(stderr);
  }
  rmSync(folder, { recursive: true });
});

test('a damaged link gets a message, and a page that works', async () => {
  await goTo(linkTo({}).slice(0, site.url.length + 90));
  expect(await page.getByRole('alert').textContent()).toContain('This link is damaged');
  expect(await skip(page, 4)).toMatch(/^At rest at 45.0°/);
  await page.goto(linkTo({ shape: 'drawn', outline: [0, 0, 1, 1, 1, 0, 0, 2] }));
  await page.getByRole('alert').getByText('the outline crosses itself').waitFor();
  await page.goto(linkTo({ shape: 'plank' }));
  await page.locator('#notice').waitFor({ state: 'hidden' });
});

test('with no WebGL the sea says so, and the other page works', async () => {
  const plain = await launch(['--disable-3d-apis']);
  try {
    await goTo(linkTo({ view: 'sea' }), SMALL, plain);
    expect(await page.getByRole('alert').textContent()).toContain('needs WebGL 2');
    await press(page, 'Stability');
    expect(await skip(page, 4)).toMatch(/^At rest at 45.0°/);
  } finally {
    await plain.close();
  }
});
