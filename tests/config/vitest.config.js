import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  test: {
    include: ['tests/{unit,integration,browser}/**/*.test.ts'],
    globalSetup: [
      'tests/config/own-environment.ts',
      'tests/config/needed-programs.ts',
      'tests/config/trino-cluster.ts',
    ],
    // Its modules name each other without an extension, which only a bundler resolves.
    server: { deps: { inline: ['dt-sql-parser'] } },
    // Loading the library again for each file, and warming it up, would take minutes in all.
    isolate: false,
    setupFiles: ['tests/config/between-files.ts'],
    // One more than two cores, since some tests only wait.
    maxWorkers: 3,
    // Parsing and compiling make much short-lived garbage.
    execArgv: ['--max-semi-space-size=64'],
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
