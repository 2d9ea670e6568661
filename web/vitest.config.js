import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['*/test/*.test.{js,ts}'],
    // The built package is tested as Node itself loads it.
    server: { deps: { external: [/package\/(dist|generated)/] } },
    maxWorkers: '100%',
    // WebGL may be drawn in software.
    testTimeout: 240_000,
    hookTimeout: 240_000,
  },
});
