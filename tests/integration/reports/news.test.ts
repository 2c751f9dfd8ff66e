import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/scratch-folder.js';
import { openJobs } from './jobs.js';

const csv = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, at) => row(at))].join('\n');

async function analyseOnce(cwd, today?) {
  const { analyse, reports, session } = openJobs({}, { cwd, ...(today && { today }) });
  const { figures, status, text } = await analyse();
  expect(status, text).toBe('answered');
  await session.close();
  return { changed: figures.changed, words: reports().comparison };
}

test('a second fault behind a check that is red already is news, and drift is not', async () => {
  const cwd = scratchFolder({
    'askbook.yaml': 'db: jobs.csv',
    'checks.yaml': 'checks:\n  - { kind: nulls, table: jobs, columns: [a, b] }',
  });
  const after = (a, b) => {
    const row = (at) => `${at},${at < a ? '' : 1},${at < b ? '' : 1}`;
    writeFileSync(join(cwd, 'jobs.csv'), csv(b < 0 ? 'id,a,c' : 'id,a,b', 100, row));
    return analyseOnce(cwd);
  };
  const news = (words) => ({ changed: true, words: expect.stringContaining(words) });
  await after(2, 0);
  expect((await after(3, 0)).changed).toBe(false);
  expect(await after(3, 1)).toEqual(news('now also b'));
  expect(await after(60, 1)).toEqual(news('60 rows fail, up from 3'));
  expect(await after(60, -1)).toEqual(news('it can no longer run'));
});

test.for([
  [
    'lasts',
    200,
    /Amber: 1.*a usual 2%\. It has been so for weeks.*Lasting Timeouts: it has not come back.*Lasting .*jobs: it has not come back/,
  ],
  ['ends', 77, /Better Timeouts: above usual → normal.*Better .*jobs: red → green/],
])('a rise that %s is told as such when it no longer stands out', async ([, end, words]) => {
  const row = (at) => {
    const day = Math.floor(at / 100);
    const date = new Date(Date.UTC(2026, 0, 1 + day)).toISOString().slice(0, 10);
    return `${at},${date},${at % 100 < (day >= 70 && day < end ? 20 : 2) ? 'failed' : 'ok'}`;
  };
  const cwd = scratchFolder({
    'askbook.yaml': 'db: jobs.csv',
    'jobs.csv': csv('id,day,status', 11_200, row),
    'checks.yaml': `checks:\n  - { kind: sql, table: jobs, fails_when: "status = 'failed'", red: { rise: 100% } }`,
    'taxonomy.yaml': `version: 1\ncube: jobs\nfailures: status = 'failed'\ncategories:\n  - { name: Timeouts, when: id >= 0 }`,
  });
  await analyseOnce(cwd, '2026-03-19');
  expect((await analyseOnce(cwd, '2026-04-23')).words).toMatch(words);
});
