import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    license: { fileName: 'licences.md' },
    // MapLibre is one large chunk, loaded when a map is first shown.
    chunkSizeWarningLimit: 1_500,
    reportCompressedSize: false,
    // React libraries mark their modules "use client", which means nothing without server components.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
  },
  worker: { format: 'es' },
});
