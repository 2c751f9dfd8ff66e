import { join } from 'node:path';
import { createProgress, layout, runStep } from '../../kernel-lib/setup/index.js';
import { capture, runQuietly } from '../../kernel-lib/setup/programs.js';
import { hasBrowser } from '../support/browser.js';
import { hasPostgres } from '../support/postgres.js';
import { hasSearx } from '../support/search-server.js';

const NO_POSTGRES = `PostgreSQL was not found, so every test that needs a server is skipped.
Install it (apt install postgresql, or brew install postgresql), or set ASKBOOK_POSTGRES_BIN.`;
const NO_SEARX = `searx was not found, so every test that needs a real search server is skipped.
Install it (apt install searx), which provides searx-run.`;
const NO_BROWSER = `Chromium was not found, so every test that needs a browser is skipped.
Install it (apt install chromium, or npx playwright-core install chromium), or set ASKBOOK_CHROMIUM.`;

/** A missing program fails CI. Elsewhere it is announced, before the tests and again after. */
export default async function setup() {
  const missing = [
    ...(hasPostgres || (await providePostgres()) ? [] : [NO_POSTGRES]),
    ...(hasBrowser ? [] : [NO_BROWSER]),
    ...(hasSearx ? [] : [NO_SEARX]),
  ];
  if (missing.length && process.env.CI)
    throw new Error(`CI may skip nothing. ${missing.join('\n')}`);
  const rule = '!'.repeat(80);
  const announce = () => missing.forEach((text) => console.warn(`\n${rule}\n${text}\n${rule}\n`));
  announce();
  return announce;
}

/** Installs conda-forge's PostgreSQL inside the checkout, if there is a program that can. */
export async function providePostgres(paths = layout()) {
  const prefix = join(paths.state, 'postgres');
  const programs = join(prefix, process.platform === 'win32' ? 'Library/bin' : 'bin');
  for (const conda of ['micromamba', 'mamba', 'conda']) {
    if (!(await capture([conda, '--version'])).ok) continue;
    const from = ['--override-channels', '--channel', 'conda-forge'];
    const command = [conda, 'create', '--yes', '--prefix', prefix, ...from, 'postgresql'];
    const context = { paths, progress: createProgress(), signal: new AbortController().signal };
    try {
      await runStep(context, {
        name: 'postgres',
        label: 'Installing PostgreSQL from conda-forge',
        sources: [],
        facts: [prefix],
        outputs: [programs],
        run: (signal) => runQuietly(command, { signal, remedy: 'The tests go on without it.' }),
      });
      process.env.ASKBOOK_POSTGRES_BIN = programs;
      return true;
    } catch (error) {
      console.warn((error as Error).message);
    }
  }
  return false;
}
