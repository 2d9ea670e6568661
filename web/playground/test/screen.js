// One page of the built playground for each test, and what can be seen on it.

import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { toFragment } from '../src/link';
import { DEFAULTS } from '../src/settings';
import { drawn, launch, serve, visit } from './browser.js';

export const SMALL = { viewport: { width: 900, height: 600 } };
export const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };
export let browser, site, page;

beforeAll(async () => ([browser, site] = await Promise.all([launch(), serve()])));
afterAll(() => Promise.all([browser.close(), site.close()]));
afterEach(async () => {
  expect(page.errors).toEqual([]);
  await page.close();
});

export const linkTo = (settings) => site.url + toFragment({ ...DEFAULTS, ...settings });

export async function goTo(url, options = SMALL, other = browser) {
  page = await visit(other, url, options);
}

export async function open(settings, options) {
  await goTo(settings ? linkTo(settings) : site.url, options);
  await drawn(page);
}

/** Each file is a name and its text. */
export async function drop(...files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

export async function type(name, value) {
  const field = page.getByRole('spinbutton', { name });
  await field.fill(String(value));
  await field.press('Enter');
}

/** A real touch: down at the first point, through the others, and up unless `held` is given. */
export async function touch(points, held) {
  const session = await page.context().newCDPSession(page);
  const send = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  for (const [index, point] of points.entries()) await send(index ? 'touchMove' : 'touchStart', [point]);
  const result = await held?.();
  await send('touchEnd', []);
  return result;
}

/**
 * Looks at the picture as it is on screen, with all that lies over it. For each test, which is the source of a function
 * of `at(dx, dy)`, it gives the count of pixels that pass and their middle, from 0 to 1 across and down.
 */
export async function seen(tests) {
  await drawn(page);
  const png = (await page.locator('.stage').screenshot()).toString('base64');
  return page.evaluate(
    async ([png, tests]) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const [{ width, height }, found] = [image, {}];
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(image, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      for (const [name, source] of Object.entries(tests)) {
        const passes = new Function('at', `return ${source}`);
        let [count, across, down] = [0, 0, 0];
        for (let y = 8; y < height - 8; y++)
          for (let x = 8; x < width - 8; x++) {
            const at = (dx = 0, dy = 0) =>
              data.subarray(4 * ((y + dy) * width + x + dx), 4 * ((y + dy) * width + x + dx) + 3);
            if (passes(at)) [count, across, down] = [count + 1, across + x, down + y];
          }
        found[name] = count ? { count, x: across / count / width, y: down / count / height } : null;
      }
      return found;
    },
    [png, tests],
  );
}

export const patchOf = (rgb) => `at().join() === '${rgb}'`;

/** A dot of this colour in a white ring, which no arrow or letter is. Of its top and bottom, only `side` has to show. */
const dotOf = (rgb, side) =>
  `[[0, 0], [3, 0], [-3, 0], [0, ${3 * side}]].every((to) => at(...to).join() === '${rgb}') &&
   [[6, 0], [-6, 0], [0, ${6 * side}]].every((to) => Math.min(...at(...to)) > 190)`;

/** What the 2D page draws. */
export const MARKS = {
  G: dotOf('214,67,31', -1),
  B: dotOf('6,128,95', 1),
  M: dotOf('107,63,209', 1),
  arm: patchOf('179,18,122'),
  floor: patchOf('122,74,18'),
};
