import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    setupFiles: ['test/support/environment.ts'],
    // Only a guard against hangs: many tests start real processes, servers or a browser.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
