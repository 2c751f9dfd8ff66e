import { defineConfig } from 'vitest/config';
import usual from './vitest.config.js';

// Apart from `npm test`, because it installs everything afresh, twice.
export default defineConfig({
  root: usual.root,
  test: {
    include: ['tests/install/**/*.test.ts'],
    globalSetup: ['tests/config/own-environment.ts'],
    reporters: ['verbose'],
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
