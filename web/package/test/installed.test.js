// The packed tarball, as a user gets it: installed in an empty folder.

import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, createServer } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launch, visit } from '../../playground/test/browser.js';
import { expectWithin, install, read, ROOT, runIn } from './support.js';

let folder;
const inFolder = (...words) => runIn(folder, ...words);
const examples = (text, fence = /^```(?:js|ts)\n(.*?)^```/gms) =>
  [...text.matchAll(fence)].map((match) => match[1]);
const crateExample = (readme) => examples(read(readme).toString()).find((code) => code.includes('THREE'));

beforeAll(() => {
  folder = install(['three', '@types/three', '@dimforge/rapier3d-compat']);
});

afterAll(() => rmSync(folder, { recursive: true }));

function runInNode(code) {
  writeFileSync(join(folder, 'example.js'), code);
  return inFolder(process.execPath, 'example.js');
}

test.each(['README.md', 'web/package/README.md'])('the Three.js crate of %s floats in Node', (readme) => {
  expect(runInNode(crateExample(readme))).toMatch(/^6[2-8]% under water/);
});

test('every example in the guide runs, and passes a strict type check', () => {
  const guide = examples(read('docs/three.md').toString());
  expect(guide.length).toBeGreaterThan(3);
  const names = guide.map((code, index) => {
    expect(runInNode(code)).not.toMatch(/NaN|undefined/);
    writeFileSync(join(folder, `guide${index}.ts`), code);
    return `guide${index}.ts`;
  });
  const tsc = fileURLToPath(new URL('web/node_modules/typescript/bin/tsc', ROOT));
  expect(
    inFolder(
      process.execPath,
      tsc,
      '--noEmit',
      '--strict',
      '--lib',
      'esnext,dom',
      '--module',
      'nodenext',
      ...names,
    ),
  ).toBe('');
});

test('every example in the types runs', () => {
  const dist = join(folder, 'node_modules/metacenter/dist');
  const types = readdirSync(dist, { recursive: true }).filter((name) => name.endsWith('.d.ts'));
  const found = types.flatMap((name) =>
    examples(readFileSync(join(dist, name), 'utf8'), /```ts\n(.*?)\* ```/gs),
  );
  const setting = `import RAPIER from '@dimforge/rapier3d-compat';
    import { Body, Crowd, Floaters, init, Shape, Water } from 'metacenter';
    import { readMesh } from 'metacenter/files';
    import { Buoyancy } from 'metacenter/rapier';
    import { Solver } from 'metacenter/seakeeping';
    import { Tank } from 'metacenter/tank';
    await Promise.all([init(), RAPIER.init()]);
    const file = new File([${JSON.stringify(read('examples/shapes/dinghy.obj').toString())}], 'dinghy.obj');
    const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
    world.createCollider(RAPIER.ColliderDesc.ball(1), body);`;
  expect(found.length).toBeGreaterThan(5);
  expect(runInNode(setting + found.map((code) => `{${code.replace(/^ *\*/gm, '')}}`).join('\n'))).not.toMatch(
    /NaN|undefined/,
  );
});

test('a model that was solved and saved is used without the solver', () => {
  const setting = `import { readFileSync, writeFileSync } from 'node:fs';
    import { Body, Crowd, init, Shape, WaveModel } from 'metacenter';
    import { Solver } from 'metacenter/seakeeping';
    await init();
    const barge = Shape.cuboid(4, 1, 2);`;
  runInNode(`${setting}
    const solver = await Solver.create(new Body(barge, { mass: 4000 }), {}, { panels: 100 });
    writeFileSync('barge.waves', solver.waveModel().toBytes());`);
  const binary = join(folder, 'node_modules/metacenter/generated/seakeeping-binary.js');
  renameSync(binary, `${binary}.away`);
  try {
    const lift = runInNode(`${setting}
      const crowd = new Crowd();
      crowd.add(barge, { mass: 4000, waveModel: WaveModel.fromBytes(readFileSync('barge.waves')) });
      crowd.step(0, 1 / 60);
      console.log(crowd.forces[1]);`);
    expectWithin(Number(lift), 4000 * 9.81, 1e-3);
  } finally {
    renameSync(`${binary}.away`, binary);
  }
});

test("the README's crate floats under Vite's server, with no configuration", async () => {
  writeFileSync(
    join(folder, 'main.js'),
    crateExample('README.md').replace('console.log', 'document.body.append'),
  );
  writeFileSync(
    join(folder, 'index.html'),
    '<link rel="icon" href="data:,"><script type="module" src="main.js"></script><body>',
  );
  const server = await (
    await createServer({ root: folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } })
  ).listen();
  const browser = await launch();
  try {
    const page = await visit(browser, server.resolvedUrls.local[0]);
    expect(await page.getByText('under water').textContent()).toMatch(/6[2-8]% under water/);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
});

/** The chunks of a bundle that uses all of these entry points. */
async function bundled(...entries) {
  const uses = entries.map(
    (entry, index) => `import * as m${index} from '${entry}'; console.log(m${index});`,
  );
  writeFileSync(join(folder, 'bundle.js'), uses.join('\n'));
  const { output } = await build({
    root: folder,
    logLevel: 'error',
    build: { write: false, rollupOptions: { input: join(folder, 'bundle.js') } },
  });
  return output;
}

test('only metacenter/seakeeping brings the solver into a bundle, as a chunk to fetch later', async () => {
  const solverIn = (chunks) => chunks.filter(({ fileName }) => fileName.includes('seakeeping-binary'));
  const others = ['', '/tank', '/files', '/three', '/rapier'].map((path) => `metacenter${path}`);
  expect(solverIn(await bundled(...others))).toEqual([]);
  expect(solverIn(await bundled('metacenter/seakeeping')).map((chunk) => chunk.isDynamicEntry)).toEqual([
    true,
  ]);
});

test('the whole core, bundled, is at most 560 kB gzipped', async () => {
  const output = await bundled('metacenter');
  const size = output.reduce((sum, { code }) => sum + gzipSync(code).length, 0);
  expect(size).toBeGreaterThan(50_000);
  expect(size).toBeLessThanOrEqual(560_000);
});
