import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sanitize from 'sanitize-html';
import { onTestFinished } from 'vitest';
import { openSession } from '../../../kernel-lib/src/session/index.js';
import { frozen } from '../../support/frozen-files.js';
import { scratchFolder } from '../../support/scratch-folder.js';

export const TODAY = '2026-03-15';

/**
 * 100 jobs a day from 8 February, 25 in each region. Each day 2 time out, 1 fails with no code, 1
 * with an unknown one, and 5 are skipped. From 10 March, 15 more time out in `region`.
 */
export function jobsCsv(region = 'West') {
  const lines = ['id,day,region,owner_email,status,code'];
  for (let day = 0; day < 35; day++) {
    const date = new Date(Date.UTC(2026, 1, 8 + day)).toISOString().slice(0, 10);
    for (let n = 0; n < 100; n++) {
      const place = ['North', 'South', 'East', region][n % 4];
      const turn = (n + day) % 100;
      const isHit = day >= 30 && n % 4 === 3 && n >= 5 && n < 65;
      const usual =
        turn < 2 ? 'TIMEOUT' : turn === 2 ? '' : turn === 3 ? 'ODD' : turn < 9 ? 'SKIP' : null;
      const code = usual ?? (isHit ? 'TIMEOUT' : null);
      const cells = [
        day * 100 + n,
        date,
        place,
        `owner${n}@example.test`,
        code === null ? 'ok' : 'failed',
        code ?? '',
      ];
      lines.push(
        cells
          .map((cell) => (/[,"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell))
          .join(),
      );
    }
  }
  return lines.join('\n');
}

export const RULES = frozen('project/taxonomy.yaml');

export const jobs = {
  'askbook.yaml': 'db: jobs.csv\nsearch: { trustedDomains: [vendor.example] }\n',
  'jobs.csv': jobsCsv(),
  'checks.yaml': 'checks:\n  - { name: ids, kind: duplicates, table: jobs, column: id }\n',
  'taxonomy.yaml': RULES,
};

/** A page's words, without its SQL. */
export const wordsOf = (html) =>
  sanitize(html.replace(/<\/(td|th|p|div|h\d)>/g, ' $&'), {
    allowedTags: [],
    nonTextTags: ['style', 'pre', 'title'],
  }).replace(/\s+/g, ' ');

export function readReports(folder) {
  const [plan, comparison] = ['action-plan', 'comparison'].map((name) =>
    readFileSync(join(folder, `${name}.html`), 'utf8'),
  );
  return { html: [plan, comparison], plan: wordsOf(plan), comparison: wordsOf(comparison) };
}

/** `files` replace the project's own, and an undefined one is left out. */
export function openJobs(files = {}, { env = {}, ...options } = {}) {
  const all = Object.entries({ ...jobs, ...files }).filter(([, text]) => text !== undefined);
  const cwd = options.cwd ?? scratchFolder(Object.fromEntries(all));
  const settings = {
    cwd,
    today: TODAY,
    model: 'none',
    env: { ASKBOOK_CACHE: scratchFolder(), ...env },
    ...options,
  };
  const session = openSession(settings);
  onTestFinished(() => session.close());
  return {
    ...{ cwd, session, settings },
    analyse: (input = {}, run = {}) => session.run('analysis', input, run),
    reports: () => readReports(join(cwd, 'askbook-reports')),
  };
}
