import { LazyModule } from './lazy-module.js';

/** @internal */
export const core = new LazyModule(() =>
  Promise.all([import('../generated/core.js'), import('../generated/core-binary.js')]),
);

/** Loads the engine. Wait for it once, before anything else; calling it again costs nothing. */
export async function init(): Promise<void> {
  await core.load();
}
