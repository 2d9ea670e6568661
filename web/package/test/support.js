import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, vi } from 'vitest';

export const ROOT = new URL('../../../', import.meta.url);

export function read(path) {
  return readFileSync(new URL(path, ROOT));
}

export function run(tank, seconds) {
  for (let frame = 0; frame < 20 * seconds; frame++) tank.advance(0.05);
}

export function expectWithin(actual, expected, share) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThanOrEqual(share);
}

export const vector = (x, y, z) => ({ x, y, z });

export function runIn(folder, program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: folder, encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

/** A new folder with the packed tarball, these packages at the versions of our lock file, and any others. */
export function install(locked, ...others) {
  const folder = mkdtempSync(join(tmpdir(), 'metacenter-'));
  const [{ version }, { packages }] = ['web/package/package.json', 'web/package-lock.json'].map((path) =>
    JSON.parse(read(path)),
  );
  const peers = locked.map((name) => `${name}@${packages[`node_modules/${name}`].version}`);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  runIn(
    folder,
    'npm',
    'install',
    '--prefer-offline',
    fileURLToPath(new URL(`dist/metacenter-${version}.tgz`, ROOT)),
    ...peers,
    ...others,
  );
  return folder;
}

/** Calls `work`, and returns what it warned of. */
export async function warningsOf(work) {
  const spy = vi.spyOn(console, 'warn').mockImplementation(() => {});
  try {
    await work();
    return spy.mock.calls.flat();
  } finally {
    spy.mockRestore();
  }
}
