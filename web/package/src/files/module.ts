import { core } from '../core.js';
import { LazyModule } from '../lazy-module.js';

export const files = new LazyModule(() =>
  Promise.all([import('../../generated/files.js'), import('../../generated/files-binary.js')]),
);

export async function loadFiles(): Promise<typeof files.exports> {
  return (await Promise.all([files.load(), core.load()]))[0];
}
