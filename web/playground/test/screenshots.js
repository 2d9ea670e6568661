// Takes the README's picture: the two pages, side by side.

import { fileURLToPath } from 'node:url';
import { drawn, launch, press, serve, skip, visit } from './browser.js';

const [browser, site] = await Promise.all([launch(), serve()]);
const page = await visit(browser, site.url, { viewport: { width: 1080, height: 720 } });
const shot = async (clip) => (await page.screenshot({ clip })).toString('base64');

await press(page, 'Hull');
await skip(page, 2);
await page.locator('canvas').focus();
for (let count = 0; count < 8; count++) await page.keyboard.press('ArrowRight');
await page.locator('canvas').blur();
await page.waitForTimeout(2000);
await drawn(page);
const lab = await shot();

await press(page, 'The sea');
await page.getByText('Sea state').waitFor();
await skip(page, 1);
const sea = await shot({ x: 20, y: 58, width: 704, height: 662 });

await page.setViewportSize({ width: 1790, height: 720 });
await page.setContent(
  `<body style="display:flex;align-items:end;margin:0;background:#f7f4ec">${[lab, sea].map((png) => `<img src="data:image/png;base64,${png}">`).join('')}`,
);
await page.screenshot({
  path: fileURLToPath(new URL('../../../docs/images/playground.jpg', import.meta.url)),
  quality: 88,
});
await Promise.all([browser.close(), site.close()]);
