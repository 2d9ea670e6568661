import { defineConfig } from 'vite';

export default defineConfig({
  // The site works from any folder.
  base: './',
  worker: { format: 'es' },
  build: { chunkSizeWarningLimit: 3000, reportCompressedSize: false },
});
